PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test lint format openapi bench

run: $(VENV)/runtime.stamp  ## Serve the API on http://127.0.0.1:8000
	$(BIN)/mundap serve $(ARGS)

test: lint  ## Every check that CI runs; changes no file
	$(BIN)/pytest -n auto $(ARGS)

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

bench: $(VENV)/dev.stamp  ## The figures of docs/benchmarks.md
	$(BIN)/python benchmarks/reading.py
	$(BIN)/python benchmarks/turns.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/runtime.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

$(VENV)/dev.stamp: requirements-dev.txt $(VENV)/runtime.stamp
	$(BIN)/python -m pip install --quiet -r requirements.txt -r requirements-dev.txt
	touch $@
