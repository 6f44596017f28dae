# Every target sets up what it needs, in .venv, .tools and node_modules.

BIN := .venv/bin
NODE_BIN := node_modules/.bin
SETUP := sh scripts/setup.sh
COMPILE := uv pip compile --quiet --universal --generate-hashes --python-version 3.11 \
	--no-annotate --custom-compile-command "make pin"

.PHONY: help install run test check wheel bench catalogue pictures pin
.NOTPARALLEL:

help:
	@echo "make run     start the bot; with no token, a page to play on"
	@echo "make install  set up what it needs, as after git pull, and start nothing"
	@echo "make test    run the tests; ARGS='-k fence' goes to pytest"
	@echo "make check   lint, and check types and imports"
	@echo "make wheel   check that a built wheel plays, away from this folder"
	@echo "make bench   measure speed and memory"
	@echo "make catalogue  list new texts for translators; ARGS=uk starts a language"
	@echo "make pictures   draw the pictures in the docs again"
	@echo "make pin     pin the requirements; ARGS=--upgrade takes newer releases"

install: .venv/.run
	@$(SETUP) redis_unless_configured

run: install
	@exec $(BIN)/nardy run

# The tests start Python many times, so bytecode is kept even where the machine says not to.
# They often wait, so three workers finish sooner than two even on two cores.
test: .venv/.test
	@$(SETUP) test_programs
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest --numprocesses 3 --dist worksteal $(ARGS)

# The pictures' script is typed against Playwright. Only this target needs Node.
check: export PATH := $(CURDIR)/.tools/node/bin:$(PATH)
check: .venv/.check .venv/.test node_modules/.check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/hadolint Dockerfile
	$(NODE_BIN)/tsc
	$(NODE_BIN)/biome check --error-on-warnings

wheel: .venv/.run
	@$(SETUP) redis
	$(BIN)/python -m scripts.wheel

bench: .venv/.test
	@$(SETUP) redis
	$(BIN)/python -m benchmarks $(ARGS)

catalogue: .venv/.run
	$(BIN)/python -m scripts.catalogue $(ARGS)

pictures: .venv/.test
	@$(SETUP) test_programs
	$(BIN)/python -m scripts.pictures

# Each list is held to those before it, because they share one environment.
pin: export PATH := $(PATH):$(CURDIR)/$(BIN)
pin:
	@$(SETUP) uv_tool
	$(COMPILE) $(ARGS) pyproject.toml -o requirements/run.txt
	$(COMPILE) $(ARGS) --group test -c requirements/run.txt -o requirements/test.txt
	$(COMPILE) $(ARGS) --group check -c requirements/run.txt -c requirements/test.txt \
		-o requirements/check.txt
	$(COMPILE) $(ARGS) --group build -c requirements/run.txt -c requirements/test.txt \
		-c requirements/check.txt -o requirements/build.txt

.venv/.run: pyproject.toml requirements/build.txt requirements/run.txt
	@$(SETUP) venv
	@$(SETUP) requirements build run
	@$(SETUP) project
	@touch $@

.venv/.test .venv/.check: .venv/.%: requirements/%.txt .venv/.run
	@$(SETUP) requirements $*
	@touch $@

node_modules/.check: package-lock.json
	@$(SETUP) node_packages
	@touch $@
