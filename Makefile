PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000

.PHONY: serve build test test-engines test-recipes lint bench bench-results picture browser

serve: .venv/installed
	$(BIN)/accuracy-lesson serve --port $(PORT)

build: .venv/installed
	$(BIN)/accuracy-lesson build

test: browser
	$(BIN)/python -m pytest

test-engines: .venv/installed-for-tests
	tests/browser/engines/install.sh
	PATH="$$PATH:$(CURDIR)/.venv/gecko/bin" xvfb-run -a $(BIN)/python -m pytest -n0 tests/browser/engines

test-recipes: .venv/installed-for-tests
	tests/recipes/tools/install.sh
	PATH="$$PATH:$(CURDIR)/.venv/r/bin" $(BIN)/python -m pytest -n0 tests/recipes/tools

lint: .venv/installed-for-tests node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint pycore
	npm run --silent lint

bench: browser
	$(BIN)/python -m tests.benchmarks.speed $(ONLY)

bench-results: browser
	$(BIN)/python -m tests.benchmarks.results

picture: browser build
	$(BIN)/python -m tests.browser.readme_picture

browser: .venv/installed-for-tests
	$(BIN)/python tests/browser/chromium.py

node_modules/installed: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@
