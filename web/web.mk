# The browser build. The Makefile includes this file.

.PHONY: web serve test-web bench-web

NPM_INSTALL := npm install --prefix web --no-package-lock --no-audit --no-fund --ignore-scripts
WASM_PYTEST := build/wasm/pytest

web: $(VENV)/web.group
	PYTHONPATH=src $(PY) -m web.site

serve: web
	PYTHONPATH=src $(PY) -m carom serve build/web $(ARGS)

test-web: web $(VENV)/test.group $(VENV)/browser.group web/node_modules/.tools $(WASM_PYTEST)/.installed
	CAROM_EXPECT=pure PYTHONPATH=$(CURDIR)/src:$(CURDIR) $(PY) -m pytest -q -n 2 --dist loadfile --no-loadscope-reorder tests/web $(ARGS)
	CAROM_EXPECT=pure PYTHONPATH=$(CURDIR)/src $(PY) -m pytest -q tests/drawing/test_painters.py tests/drawing/test_canvas_images.py

bench-web: web $(VENV)/browser.group web/node_modules/.tools
	PYTHONPATH=src $(PY) -m web.bench $(ARGS)

web/node_modules/.tools: web/package.json
	$(NPM_INSTALL)
	@touch $@

# The test tools that run inside Pyodide. The platform and version are those of the Pyodide in package.json.
$(WASM_PYTEST)/.installed: web/package.json | $(VENV)/browser.group
	rm -rf $(WASM_PYTEST)
	$(PIP) --target $(WASM_PYTEST) --no-compile --only-binary :all: \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 "pytest>=9" hypothesis
	@touch $@
