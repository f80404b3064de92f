# Every target installs what it needs, in .venv and node_modules.
PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4
CHECK_VERSION := -c 'import sys; sys.exit(sys.version_info < (3, 11))'

.PHONY: build serve study test test-fast test-browsers lint format bench browser

build: .venv/has-base
	$(BIN)/unrepeatable build --force

serve: .venv/has-base
	$(BIN)/unrepeatable serve

# CORPUS is a directory or zip of traces. The default is synthetic.
study: .venv/has-study
	$(BIN)/unrepeatable study $(if $(CORPUS),"$(CORPUS)") --out build/study

test: browser
	$(PYTEST)

test-fast: .venv/has-test
	$(PYTEST) -m fast

test-browsers: browser
	$(BIN)/python -m tests.engines.install
	$(BIN)/pytest tests/engines

lint: .venv/has-lint node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc --project site_src/js/jsconfig.json
	$(BIN)/python -m tests.support.page.browser_support

format: .venv/has-lint node_modules/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(NODE_BIN)/biome check --write

# ONLY selects benchmarks, as in `make bench ONLY="page commands"`.
bench: browser node_modules/.installed
	$(BIN)/python -m benchmarks $(ONLY)

browser: .venv/has-test
	$(BIN)/python -m tests.support.page.chromium

# --clear replaces a .venv that an unsupported Python created.
.venv/has-python:
	@$(PYTHON) $(CHECK_VERSION) || { \
	  echo "Expected Python 3.11 or later, got $$($(PYTHON) --version 2>&1). Try: make PYTHON=python3.11" >&2; \
	  exit 1; }
	$(BIN)/python $(CHECK_VERSION) 2>/dev/null && $(BIN)/python -m pip --version >/dev/null \
	  || $(PYTHON) -m venv --clear .venv
	touch $@

.venv/has-base: pyproject.toml .venv/has-python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/has-study .venv/has-test .venv/has-lint: .venv/has-%: pyproject.toml .venv/has-python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
