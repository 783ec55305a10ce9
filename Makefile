# Each target makes what it needs inside .venv. Pass options in ARGS: make test ARGS="-k sector"

PYTHON ?= python3
VENV ?= .venv
PY := $(abspath $(VENV))/bin/python
PIP := $(PY) -m pip --disable-pip-version-check install --quiet --no-warn-conflicts
PYTEST := $(PY) -m pytest -q -n auto --dist loadfile

SOURCES := setup.py pyproject.toml $(shell find src/carom -name __pycache__ -prune -o -type f -print)
# Depend on $(INSTALLED) for carom itself in the environment, and on $(VENV)/NAME.group for a dependency group.
INSTALLED := $(VENV)/carom.installed

.PHONY: demo test test-compiled test-python test-classic-pygame test-sanitized test-install lint bench clean
.NOTPARALLEL:

demo: $(INSTALLED) $(VENV)/demo.group
	$(PY) -m carom demo --save build/demo.png $(ARGS)

test: test-compiled test-python test-classic-pygame

test-compiled: $(INSTALLED) $(VENV)/test.group $(VENV)/arcade.group
	CAROM_EXPECT=compiled PYTHONPATH= $(PYTEST) $(ARGS)

test-python: $(INSTALLED) $(VENV)/test.group $(VENV)/arcade.group
	CAROM_EXPECT=pure PYTHONPATH=$(CURDIR)/src $(PYTEST) $(ARGS)

CLASSIC := $(abspath $(VENV))/classic-pygame
test-classic-pygame: $(INSTALLED) $(VENV)/test.group $(VENV)/classic-pygame.group
	CAROM_EXPECT=compiled CAROM_EXPECT_PYGAME=classic PYTHONPATH=$(CLASSIC) $(PYTEST) \
	tests/drawing/test_sprites.py tests/drawing/test_bodies.py tests/drawing/test_pictures.py tests/drawing/test_painters.py \
	tests/maps/test_trace.py tests/maps/test_map_commands.py -k "not (matplotlib or svg or canvas or pyglet or arcade)"

# Python itself is not instrumented, so the runtime is preloaded, and the C++ library with it for the sake of
# extensions that throw. Leak reports are off because the interpreter never frees everything.
SANITIZED := build/sanitized
test-sanitized: $(VENV)/build.group $(VENV)/test.group
	CAROM_BUILD=sanitized CC=gcc $(PY) setup.py -q build --build-base $(SANITIZED) --build-lib $(SANITIZED)/lib
	CAROM_EXPECT=compiled CAROM_SANITIZED=1 PYTHONPATH=$(CURDIR)/$(SANITIZED)/lib PYTHONMALLOC=malloc \
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=5 UBSAN_OPTIONS=print_stacktrace=1 \
	$(PYTEST) --capture=sys $(ARGS)

test-install: $(INSTALLED) $(VENV)/install.group
	$(PY) -m pytest -q --durations=5 tests/install $(ARGS)

lint: $(VENV)/lint.group
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	PYTHONPATH=src $(VENV)/bin/lint-imports

bench: $(INSTALLED) $(VENV)/bench.group $(VENV)/arcade.group
	$(PY) -m benchmarks $(ARGS)

clean:
	rm -rf build dist $(VENV) src/*.egg-info

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/%.group: pyproject.toml | $(VENV)/pyvenv.cfg
	$(PIP) "pip>=25.1"
	$(PIP) $(GROUP_OPTIONS) --group $*
	@touch $@

$(VENV)/arcade.group: GROUP_OPTIONS := --no-deps
$(VENV)/classic-pygame.group: GROUP_OPTIONS := --upgrade --target $(CLASSIC)

# Without isolation the build folder is reused, so only changed modules are compiled again.
$(INSTALLED): $(SOURCES) $(VENV)/build.group
	@echo "Installing carom. The first compile takes a minute or two."
	$(PIP) --no-build-isolation --no-deps --force-reinstall .
	@touch $@

-include web/web.mk ports/ports.mk
