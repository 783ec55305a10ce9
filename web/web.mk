# The browser build. The Makefile includes this file.

.PHONY: web serve test-web bench-web chromium

NPM_INSTALL := npm install --prefix web --no-package-lock --no-audit --no-fund --ignore-scripts
WASM_PYTEST := build/wasm/pytest

web: $(VENV)/web.group web/node_modules/.runtime
	$(PY) -m web.site

serve: web
	PYTHONPATH=src $(PY) -m carom serve build/web $(ARGS)

test-web: web chromium $(VENV)/test.group $(VENV)/browser.group web/node_modules/.tools $(WASM_PYTEST)/.installed
	CAROM_EXPECT=pure PYTHONPATH=$(CURDIR)/src:$(CURDIR) $(PY) -m pytest -q -n 2 --dist loadfile --no-loadscope-reorder tests/web $(ARGS)
	CAROM_EXPECT=pure PYTHONPATH=$(CURDIR)/src $(PY) -m pytest -q tests/drawing/test_painters.py tests/drawing/test_canvas_images.py

bench-web: web chromium $(VENV)/browser.group web/node_modules/.tools
	$(PY) -m web.bench $(ARGS)

web/node_modules/.runtime: web/package.json
	$(NPM_INSTALL) --omit=dev
	@rm -f web/node_modules/.tools
	@touch $@

web/node_modules/.tools: web/node_modules/.runtime
	$(NPM_INSTALL) --include=dev
	@touch $@

# The test tools that run inside Pyodide. The platform and version are those of the Pyodide in package.json.
$(WASM_PYTEST)/.installed: web/package.json | $(VENV)/browser.group
	rm -rf $(WASM_PYTEST)
	$(PIP) --target $(WASM_PYTEST) --no-compile --only-binary :all: \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 "pytest>=9" hypothesis
	@touch $@

# Installs Debian's Chromium when there is none and make runs as root, as it does in CI.
chromium:
	@[ -n "$$CHROMIUM" ] || command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
	|| command -v google-chrome >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -qq -y --no-install-recommends chromium; } \
	|| { echo "Install Chromium, or set CHROMIUM to the path of Chrome."; exit 1; }
