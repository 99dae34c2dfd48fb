PYTHON ?= python3
BIN := .venv/bin
CATALOG_OPTION = $(if $(CATALOG),--catalog "$(CATALOG)")

.PHONY: run train test lint bench screenshots

run: .venv/default-installed $(if $(NO_ENCODER),,.venv/semantic-installed)
	$(if $(NO_ENCODER),,@$(BIN)/python -m copilot embed --optional)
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

train: .venv/train-installed
	$(BIN)/python -m training.reader
	$(BIN)/python -m training.situations
	$(BIN)/python -m training.ranking $(CATALOG_OPTION) --sessions $(SESSIONS) --rated $(RATED) \
		$(if $(RATED_CATALOG),--rated-catalog "$(RATED_CATALOG)") $(ARGS)

screenshots: .venv/dev-installed
	$(BIN)/python -m scripts.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Python 3.11 to 3.14 is needed; name one, as in: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/default-installed: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	@touch $@

# The app works without these. If they cannot be had, `embed` says so in a line, and the next run tries again.
.venv/semantic-installed: requirements-semantic.txt | .venv/default-installed
	@$(BIN)/python -m pip install --disable-pip-version-check --only-binary :all: --retries 0 --timeout 10 \
		-r requirements-semantic.txt 2>.venv/semantic.log && touch $@ || true

.venv/dev-installed: $(wildcard requirements*.txt) | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	@touch $@ .venv/default-installed .venv/semantic-installed

.venv/train-installed: requirements-train.txt .venv/dev-installed
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-train.txt
	@touch $@
