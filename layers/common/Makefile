# `sam build` runs this from the repository's root, and copies nothing but what is named here.
SITE = $(ARTIFACTS_DIR)/python
X86_SITE = $(ARTIFACTS_DIR)/x86_64

pip-install = python3.13 -m pip install --quiet --requirement requirements.txt --target "$(2)" \
	--no-deps --no-compile --only-binary :all: --platform manylinux2014_$(1) --platform manylinux_2_28_$(1)

build-CommonLayer:
	$(call pip-install,aarch64,$(SITE))
# The architecture is chosen at deployment, after the build, so the layer carries the compiled modules
# of both. That holds as long as each one has the architecture in its file name, which is checked here.
	! find "$(SITE)" -name '*.so' ! -name '*-aarch64-linux-gnu.so' | grep .
	$(call pip-install,x86_64,$(X86_SITE))
	cd "$(X86_SITE)" && find . -name '*.so' | tar -cf - -T - | tar -xf - -C "$(SITE)"
	rm -rf "$(X86_SITE)" "$(SITE)/bin"
	cp -R layers/common/mundap shared/mundap_shared "$(SITE)"
	install -m 755 layers/common/stream-bootstrap "$(ARTIFACTS_DIR)"
	find "$(SITE)" -name __pycache__ -prune -exec rm -r {} +
# Lambda cannot write .pyc files, and zipping changes the file times that ordinary ones are checked against.
	python3.13 -m compileall -q -j 0 --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /opt "$(SITE)"
