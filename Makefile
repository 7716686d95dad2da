# Each target does its own set-up, in .venv and node_modules.

PYTHON ?= python3
BIN := .venv/bin
# One more than two cores, as tests with servers often wait.
JOBS ?= 3
PYTEST = $(BIN)/python -m pytest --numprocesses $(JOBS) --dist loadfile --no-loadscope-reorder
# Without bytecode, each test process would compile all sources and tests anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-quick lint bench messages requirements

## Serves the site. Options go in ARGS, as in ARGS="--host 0.0.0.0 --port 8080".
run: .venv/run.stamp
	@exec $(BIN)/python manage.py serve $(ARGS)

## Runs the tests, on SQLite; with STACK=postgres, on PostgreSQL and Redis.
test: .venv/dev.stamp
	@command -v chromium >/dev/null || command -v chromium-headless-shell >/dev/null \
		|| $(BIN)/playwright install chromium || true
	@! command -v npm >/dev/null || $(MAKE) --silent node_modules/.stamp
	$(PYTEST) $(ARGS)

## Runs the tests that need no browser and no server.
test-quick: JOBS = 2
test-quick: .venv/dev.stamp
	$(PYTEST) -m "not browser and not server" $(ARGS)

lint: .venv/dev.stamp node_modules/.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	KINGSITE_DATA=.venv/data $(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/lychee --offline --include-fragments --no-progress *.md docs tests/releases/README.md
	npx prettier --check --log-level warn "**/*.{js,ts,css}"
	npx eslint
	npx tsc
	npx tsc --project bench/peers

## Measures. ARGS names the benchmarks to run; without it, all do.
bench: .venv/dev.stamp
	@! command -v npm >/dev/null || $(MAKE) --silent node_modules/.stamp
	$(BIN)/python -m bench $(ARGS)

## Updates and compiles the catalogs. Needs gettext.
messages: .venv/run.stamp
	$(BIN)/python manage.py makemessages
	cd frontend && ../$(BIN)/python ../manage.py compilemessages

## Pins what pyproject.toml declares. Add ARGS=--upgrade for newer versions.
requirements: .venv/dev.stamp
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --output-file requirements-dev.txt --extra dev --constraint requirements.txt

COMPILE = $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-annotate --custom-compile-command "make requirements" $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kingsite needs Python 3.11 or newer: name one with PYTHON=")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement $<
	@touch $@

.venv/dev.stamp: requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement $<
	@touch $@

node_modules/.stamp: package-lock.json
	npm ci --silent
	@touch $@
