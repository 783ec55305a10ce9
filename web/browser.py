"""A headless Chromium and a `carom serve`, for the tests and the benchmark."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from . import CACHE, ROOT

# With no graphics card, drawing on the processor is far quicker than the emulated card that is the default.
FLAGS = ["--disable-gpu"]
FLAGS += ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_path() -> str:
    names = (
        [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else ["chromium", "chromium-browser", "google-chrome"]
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise FileNotFoundError(f"found none of {names}; install Chromium, or set CHROMIUM to its path")
    return path


@contextmanager
def chromium() -> Iterator[Browser]:
    path = chromium_path()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=FLAGS) as browser:
        yield browser


@contextmanager
def served(folder: Path, installed: list[Path] | None = None) -> Iterator[str]:
    """Runs `carom serve` on a free port, and gives its address. Without an `installed` command, it runs the source."""
    command = [*(installed or [sys.executable, "-m", "carom"]), "serve", folder, "--port", "0"]
    environment = os.environ | {"PYTHONPATH": "" if installed else str(ROOT / "src"), "CAROM_CACHE": str(CACHE)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            if address is None:
                raise RuntimeError(f"carom serve did not start in {folder}")
            yield address.group()
        finally:
            server.terminate()
