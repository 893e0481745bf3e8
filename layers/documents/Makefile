# `sam build` runs this from the repository's root.
SITE = $(ARTIFACTS_DIR)/python

build-ArmDocumentsLayer: MACHINE = aarch64
build-X86DocumentsLayer: MACHINE = x86_64
build-ArmDocumentsLayer build-X86DocumentsLayer:
	python3.13 -m pip install --quiet --requirement requirements-documents.txt --target "$(SITE)" --no-deps \
		--no-compile --only-binary :all: --platform manylinux2014_$(MACHINE) --platform manylinux_2_28_$(MACHINE)
# What no writer uses.
	rm -rf "$(SITE)/bin" "$(SITE)"/pylopdf_fonts_ko/NotoSerif* "$(SITE)"/lxml/objectify* "$(SITE)/lxml/includes"
# Lambda cannot write .pyc files, and zipping changes the file times that ordinary ones are checked against.
	python3.13 -m compileall -q -j 0 --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /opt "$(SITE)"
