"""The Pythons that `make test-windows` and `make test-arm` set up, each with carom's wheel installed."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
WINE = ROOT / "ports/wine"
WINDOWS = ROOT / "build/ports/windows"
PYTHONS = {
    "here": [sys.executable],
    "windows": [WINE, WINDOWS / "Scripts/python.exe"],
    "arm": [ROOT / "build/ports/linux-aarch64/bin/emulated"],
}
ELSEWHERE = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "CAROM_"))}


def run(system, *arguments, cwd):
    environment = None if system == "here" else ELSEWHERE
    command = [*PYTHONS[system], *arguments]
    done = subprocess.run(command, cwd=cwd, env=environment, input=b"", capture_output=True, timeout=600, check=False)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode()
