"""Fetches what a build needs with the user's own npm and pip, so that their mirrors and proxies apply."""

import importlib.metadata
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from .._cython import zig
from . import BuildError, cache

PYODIDE = "pyodide@314.0.8"
COMPILER = ("Cython>=3.3,<3.4", "setuptools>=77", zig.REQUIREMENT)
WHEEL_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")  # of that Pyodide
QUOTED_LINES = 15  # of a failed command's output


def report(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def run(command: list[str | Path], failure: str, cwd: Path | None = None, **variables: str) -> None:
    """Run a command quietly. If it fails, raise `failure` with the end of what the command printed."""
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )
    if done.returncode:
        lines = done.stdout.decode(errors="replace").strip().splitlines()[-QUOTED_LINES:]
        raise BuildError("\n    ".join([failure, *(line[:300] for line in lines)]))


def node_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BuildError(f"{name} is not on the PATH; install Node.js 18 or later, with npm, from https://nodejs.org")


def python_headers() -> Path:
    folder = Path(sysconfig.get_path("include"))
    if not (folder / "Python.h").is_file():
        raise BuildError(
            f"Python's headers are not in {folder}; install them (python3-dev on Debian, python3-devel on Fedora)"
        )
    return folder


def pip() -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if path := shutil.which("pip") or shutil.which("pip3"):  # uv makes environments without pip
        return [path, "--python", sys.executable]
    raise BuildError(f"this Python has no pip; install it with `{sys.executable} -m ensurepip`")


def pyodide() -> Path:
    """Return the folder of Pyodide's npm package."""

    def install(folder: Path) -> None:
        npm = node_program("npm")
        report(f"Downloading {PYODIDE} with npm")
        options = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
        failure = f"npm could not download {PYODIDE}; check the network and `npm config get registry`, then try again"
        run([npm, "install", "--prefix", folder, *options, PYODIDE], failure)

    return cache.entry("pyodide", PYODIDE, install) / "node_modules/pyodide"


def numpy_wheel() -> Path:
    """Return NumPy's wheel for Pyodide. pip takes a pre-release only while there is no release."""

    def download(folder: Path) -> None:
        options = ["--no-input", "--no-deps", "--only-binary", ":all:", *WHEEL_TAGS, "--dest", str(folder)]
        report("Downloading NumPy for the browser with pip, because the game imports it")
        failure = "pip could not download NumPy; check the network and `pip config list`, then try again"
        run([*pip(), "download", *options, "numpy"], failure, PIP_REQUIRE_VIRTUALENV="0")

    return next(cache.entry("numpy-wheel", cache.digest(WHEEL_TAGS), download).glob("*.whl"))


def compiler() -> Path:
    """Return a folder from which Cython and Zig can be imported."""

    def install(folder: Path) -> None:
        command = [*pip(), "install", "--no-input", "--no-user", "--target", str(folder)]
        report("Downloading Cython and Zig with pip (about 100 MB)")
        failure = "pip could not download Cython and Zig; check the network and `pip config list`, then try again"
        run([*command, *COMPILER], failure, PIP_REQUIRE_VIRTUALENV="0")

    return cache.entry("compiler", cache.digest(COMPILER, sys.version_info[:2], sysconfig.get_platform()), install)
