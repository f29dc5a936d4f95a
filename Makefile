PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint pytest

# uv installs no bytecode, so Python must be free to save it. Otherwise each crawl that a test starts compiles Scrapy.
unexport PYTHONDONTWRITEBYTECODE

# make run WANT="nurse near Dallas". Without WANT, a new home asks for it.
run: .venv/installed
	@$(BIN)/jobspiders init $${WANT:+--} $${WANT:+"$$WANT"}
	@$(BIN)/jobspiders run --minutes 5
	@echo 'To have the jobspiders command in this shell: . $(BIN)/activate'

demo: .venv/installed
	@$(BIN)/python -m standin.demo $${WANT:+"$$WANT"}

test: .venv/installed-dev
	@$(MAKE) --no-print-directory --jobs 2 --keep-going lint pytest

lint: .venv/installed-dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

pytest: .venv/installed-dev
	$(BIN)/pytest -n 4 --dist worksteal

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "jobspiders needs Python 3.11 to 3.14. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[demo]'
	@touch $@

# uv is several times as fast as pip, but does not read pip's settings, such as a mirror.
.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[dev]' || $(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed
