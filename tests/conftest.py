"""Settings for the whole suite, and a guard against testing the wrong build."""

import importlib.util
import os
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from support.effort import SANITIZED, scaled

import carom

SOURCE = Path(__file__).parents[1] / "src"
MODE = "compiled" if carom.compiled else "pure"

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("MPLBACKEND", "Agg")

if importlib.util.find_spec("hypothesis"):
    from hypothesis import HealthCheck, settings

    settings.register_profile(
        "repeatable",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=scaled(100, 25),
        suppress_health_check=[HealthCheck.too_slow],
    )
    # `--hypothesis-profile=explore` hunts for new failures.
    settings.register_profile(
        "explore", settings.get_profile("repeatable"), derandomize=False, max_examples=2000, print_blob=True
    )
    settings.load_profile("repeatable")


def compiled_modules():
    for source in sorted(SOURCE.rglob("*.py")):
        files = [file for file in (source, source.with_suffix(".pxd")) if file.exists()]
        if len(files) == 2 and not any(file.read_bytes().startswith(b"# header only") for file in files):
            yield importlib.util.find_spec(".".join(source.relative_to(SOURCE).with_suffix("").parts))


def pytest_sessionstart():
    expected = os.environ.get("CAROM_EXPECT")
    if not expected:
        return
    if expected != MODE:
        raise pytest.UsageError(f"CAROM_EXPECT is {expected!r}, but {carom.__file__} is the {MODE} build")
    for origin in {module.origin for module in compiled_modules()}:
        if origin.endswith(tuple(EXTENSION_SUFFIXES)) != carom.compiled:
            raise pytest.UsageError(f"{origin} does not belong in a {MODE} build")
        if SANITIZED and b"__asan_init" not in Path(origin).read_bytes():
            raise pytest.UsageError(f"{origin} was built without the sanitizers")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"carom: {'sanitized' if SANITIZED else MODE} build in {Path(carom.__file__).parent}")
