PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
AI_SDK := tests/e2e/ai_sdk
SAM := .venv-sam
BUILT := .aws-sam/test
DEPLOYED := template.yaml requirements.txt requirements-documents.txt \
	$(shell find functions layers shared -name __pycache__ -prune -o -type f -print)

# Where .ci/run puts Lambda's Python on a machine that lacks it.
export PATH := $(CURDIR)/.python3.13:$(PATH)

.PHONY: run test lint format openapi bench live local-aws ai-sdk built

run: $(VENV)/runtime.stamp  ## Serve the API on http://127.0.0.1:8000
	$(BIN)/mundap serve $(ARGS)

test: lint ai-sdk built  ## Every check that CI runs; changes no tracked file
	$(BIN)/pytest -n auto -ra $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cfn-lint template.yaml

format: $(VENV)/dev.stamp
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

openapi: $(VENV)/runtime.stamp  ## Regenerate docs/openapi.json from the handlers
	$(BIN)/mundap openapi > docs/openapi.json

bench: $(VENV)/dev.stamp built  ## Run every benchmark
	set -e; for name in $(filter-out bare,$(basename $(notdir $(wildcard benchmarks/[a-z]*.py)))); do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name; \
	done

live: $(VENV)/dev.stamp  ## Try the prompts on the real Claude API; needs ANTHROPIC_API_KEY, and spends tokens
	$(BIN)/pytest tests/live --live $(ARGS)

local-aws: $(VENV)/dev.stamp  ## Emulate DynamoDB and S3 on http://127.0.0.1:5050, for events/
	$(BIN)/python -m mundap_local.emulator $(ARGS)

ifneq ($(shell command -v node >/dev/null && command -v npm),)
ai-sdk: $(AI_SDK)/node_modules/installed.stamp
else
ai-sdk:
	@echo "Node.js with npm was not found, so the AI SDK client tests will be skipped."
endif

ifneq ($(CI)$(shell [ "$$(uname)" = Linux ] && PATH="$(PATH)" python3.13 -c 'import ensurepip; print(1)' 2>/dev/null),)
built: $(BUILT)/template.yaml
else
built:
	@echo "This is not Linux with python3.13, so the tests of the built functions will be skipped."
endif

$(BUILT)/template.yaml: $(DEPLOYED) $(SAM)/sam.stamp
	SAM_CLI_TELEMETRY=0 AWS_EC2_METADATA_DISABLED=true $(SAM)/bin/sam build --build-dir $(BUILT) --region ap-northeast-2

# The SAM CLI pins another boto3, so it has an environment of its own.
$(SAM)/sam.stamp: requirements-sam.txt
	python3.13 -m venv $(SAM)
	$(SAM)/bin/python -m pip install --quiet -r requirements-sam.txt
	touch $@

$(AI_SDK)/node_modules/installed.stamp: $(AI_SDK)/package.json
	cd $(AI_SDK) && npm install --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@

# pip is the last thing that venv makes, so an attempt that failed halfway is tried again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: set PYTHON.")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/runtime.stamp: pyproject.toml requirements.txt requirements-documents.txt requirements-local.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet -r requirements.txt -r requirements-documents.txt -r requirements-local.txt -e .
	touch $@

$(VENV)/dev.stamp: requirements-dev.txt $(VENV)/runtime.stamp
	$(BIN)/python -m pip install --quiet -r requirements.txt -r requirements-dev.txt
	touch $@
