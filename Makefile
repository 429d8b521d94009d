PYTHON ?= python3
BIN := .venv/bin
SCRIPTS := '{game,embed}/**/*.{js,mjs}' '*.js'
INSTALLED := .venv/installed

# Some container images set this. The tests start Python many times, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve build test browsers lint format messages tools

serve: $(INSTALLED)
	$(BIN)/dots-and-boxes serve $(if $(PORT),--port $(PORT))

build: $(INSTALLED)
	$(BIN)/dots-and-boxes build --out dist

test: $(INSTALLED)-dev
	$(BIN)/python -m tests.prepare
	sh tests/loopback.sh $(BIN)/pytest -n 3 --dist worksteal $(ARGS)

browsers: $(INSTALLED)-dev
	$(BIN)/python -m tests.prepare
	sh tests/loopback.sh xvfb-run -a $(BIN)/python -m tests.browser.other_browsers $(ARGS)

lint: $(INSTALLED)-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	npx --no-install eslint .
	npx --no-install prettier --check $(SCRIPTS)
	npx --no-install tsc --checkJs

format: $(INSTALLED)-dev node_modules/.package-lock.json
	$(BIN)/ruff format .
	npx --no-install prettier --write --log-level warn $(SCRIPTS)

messages: $(INSTALLED)-dev
	$(BIN)/python -m tools.messages

tools:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Python 3.11 or newer is missing. Install it, or name it: make PYTHON=python3.12"; exit 1; }

$(INSTALLED): pyproject.toml | tools
	@$(PYTHON) -m venv .venv || { echo "Python's venv module is missing. On Debian: apt install python3-venv"; exit 1; }
	$(BIN)/pip install --quiet --no-compile --editable .
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

$(INSTALLED)-dev: $(INSTALLED)
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	@touch $@
