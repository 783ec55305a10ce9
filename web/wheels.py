"""Makes the two wheels that run in a page: plain Python, and the same with its hot modules in WebAssembly."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import setup

from . import ROOT, WEB, compiler

STUB = "from carom._linked import load\n\nload(__name__)\n"
TAGS = ["cp311-abi3-pyemscripten_2025_0_wasm32", "cp311-abi3-pyemscripten_2026_0_wasm32"]


def pure_wheel(folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        # Going by way of an sdist keeps what a native build left in build/ out of the wheel.
        run_tool("build", "--no-isolation", "--outdir", scratch, ROOT, CAROM_BUILD="pure")
        return collect(scratch, folder)


def wasm_wheel(pure: Path, folder: Path) -> Path:
    extensions = setup.extensions(True) + setup.extensions(False)
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        shutil.unpack_archive(pure, tree, "zip")
        compiler.build(extensions, tree / "carom/_modules.abi3.so")
        shutil.copyfile(WEB / "linked.py", tree / "carom/_linked.py")
        for extension in extensions:
            (tree / f"{extension.name.replace('.', '/')}.py").write_text(STUB)
        (description,) = tree.glob("*.dist-info/WHEEL")
        lines = ["Wheel-Version: 1.0", "Generator: carom", "Root-Is-Purelib: false", *(f"Tag: {tag}" for tag in TAGS)]
        description.write_text("\n".join(lines) + "\n")
        run_tool("wheel", "pack", "--dest-dir", scratch, tree)
        return collect(scratch, folder)


def run_tool(*arguments: str | Path, **environment: str) -> None:
    """Runs a Python module, and shows its chatter only if it fails."""
    command = [sys.executable, "-P", "-m", *arguments]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def collect(scratch: str, folder: Path) -> Path:
    (wheel,) = Path(scratch).glob("*.whl")
    return Path(shutil.copyfile(wheel, folder / wheel.name))
