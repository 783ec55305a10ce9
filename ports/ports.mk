# Wheels for other machines, built by Zig, and their tests under Wine and QEMU. The Makefile includes this file.

.PHONY: wheels wheel-win-64 wheel-linux-64 wheel-linux-aarch64 test-windows test-windows-part test-arm test-arm-part

PORTS := $(CURDIR)/build/ports
# The wheels are for the version of Python that builds them.
MINOR = $(shell $(PY) -c "import sys; print(sys.version_info.minor)")

wheels: wheel-win-64 wheel-linux-64 wheel-linux-aarch64

# By conda's name for the platform: Python's name, the wheel's tag, and the end of the binary's name.
PLATFORM.win-64 = win-amd64
PLATFORM.linux-64 = linux-x86_64
PLATFORM.linux-aarch64 = linux-aarch64
TAG.win-64 = win_amd64
TAG.linux-64 = manylinux_2_17_x86_64
TAG.linux-aarch64 = manylinux_2_17_aarch64
SUFFIX.win-64 = .cp3$(MINOR)-win_amd64.pyd
SUFFIX.linux-64 = .cpython-3$(MINOR)-x86_64-linux-gnu.so
SUFFIX.linux-aarch64 = .cpython-3$(MINOR)-aarch64-linux-gnu.so

wheel-win-64 wheel-linux-64 wheel-linux-aarch64: wheel-%: $(VENV)/ports.group $(PORTS)/%/.python
	rm -f dist/carom-*-cp3$(MINOR)-$(TAG.$*).whl
	CAROM_BUILD=compiled CAROM_CROSS_PYTHON=$(PORTS)/$* _PYTHON_HOST_PLATFORM=$(PLATFORM.$*) \
	SETUPTOOLS_EXT_SUFFIX=$(SUFFIX.$*) \
	$(PY) -m build --quiet --no-isolation --wheel --config-setting=--build-option=--plat-name=$(TAG.$*)

# The platform's own Python, whose headers the build needs. QEMU also needs ARM's C library.
$(PORTS)/linux-aarch64/.python: LIBRARIES := sysroot_linux-aarch64
$(PORTS)/%/.python: $(VENV)/pyvenv.cfg
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches Python for $*." >&2; exit 1; }
	rm -rf $(@D)
	micromamba create --quiet --yes --prefix $(@D) --platform $* --channel conda-forge python=3.$(MINOR) $(LIBRARIES)
	@touch $@

# uv can choose packages for another platform. pip would read their conditions as if for this one.
UV_INSTALL = $(PY) -m uv pip install --quiet --python $(PY) --only-binary :all: --link-mode copy
# What CI has time for.
PART := tests/world/test_same_bits.py tests/geometry/test_shape_bits.py tests/test_stored.py tests/maps/test_stored_levels.py
OTHER_SYSTEM = CAROM_BUILD=pure PYTHONPATH=$(CURDIR)/src $(PY) -m pytest -q tests/ports

WINDOWS := $(PORTS)/windows
WINDOWS_PYTHON := ports/wine $(WINDOWS)/Scripts/python.exe

test-windows-part: TESTS := $(PART)
test-windows test-windows-part: wheel-win-64 $(WINDOWS)/.tools
	$(WINDOWS_PYTHON) -m pip install --quiet --no-index --force-reinstall dist/carom-*-cp3$(MINOR)-$(TAG.win-64).whl
	CAROM_EXPECT=compiled PYTHONPATH= $(WINDOWS_PYTHON) -m pytest -q -n auto --dist loadfile $(TESTS) $(ARGS)
	$(OTHER_SYSTEM) -k windows

$(WINDOWS)/.tools: $(PORTS)/win-64/.python $(VENV)/ports.group
	.ci/debian-packages wine wine64
	rm -rf $(WINDOWS)
	ports/wine winecfg -v win10
	ports/wine $(PORTS)/win-64/python.exe -m venv $(WINDOWS)
	$(UV_INSTALL) --python-platform x86_64-pc-windows-msvc --target $(WINDOWS)/Lib/site-packages --group test
	@touch $@

ARM := $(PORTS)/linux-aarch64
ARM_INSTALL = $(UV_INSTALL) --python-platform aarch64-manylinux_2_34 --target $(ARM)/lib/python3.$(MINOR)/site-packages

# Under QEMU the long runs are shortened. Its system has no X11, so no test opens a window.
test-arm-part: TESTS := $(PART)
test-arm test-arm-part: wheel-linux-aarch64 $(ARM)/.tools
	$(ARM_INSTALL) --compile-bytecode --reinstall dist/carom-*-cp3$(MINOR)-$(TAG.linux-aarch64).whl
	CAROM_EXPECT=compiled CAROM_SHORT_RUNS=1 PYTHONPATH= $(ARM)/bin/emulated -m pytest -q -n auto --dist loadfile \
	-k "not (pyglet or arcade or window)" $(TESTS) $(ARGS)
	$(OTHER_SYSTEM) -k "pickle and arm"

$(ARM)/.tools: $(ARM)/.python $(VENV)/ports.group
	.ci/debian-packages qemu-user-static
	ln -sf $(CURDIR)/ports/arm-python $(ARM)/bin/emulated
	$(ARM_INSTALL) --group test
	$(PY) -m compileall -qq -j 0 $(ARM)/lib/python3.$(MINOR) || true # far quicker here than under QEMU
	@touch $@
