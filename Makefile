PYTHON ?= python3
BIN := .venv/bin
CATALOG_OPTION = $(if $(CATALOG),--catalog "$(CATALOG)")

.PHONY: run test lint bench screenshots

run: .venv/default-installed
	$(BIN)/python -m copilot serve $(CATALOG_OPTION) $(if $(PORT),--port $(PORT))

test: .venv/dev-installed
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/default-installed
	$(BIN)/python -m benchmarks $(CATALOG_OPTION) $(ARGS)

screenshots: .venv/dev-installed
	$(BIN)/python -m scripts.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or later is needed; name one, as in: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/default-installed: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/dev-installed: $(wildcard requirements*.txt) | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	@touch $@ .venv/default-installed
