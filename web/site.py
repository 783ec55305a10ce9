"""Writes the static site to build/web: `python -m web.site`."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

from . import NODE_MODULES, SITE, WEB, WORK
from .wheels import pure_wheel, wasm_wheel

PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
UNWANTED = shutil.ignore_patterns("__pycache__")


def precompiled(library: Path) -> Path:
    """The standard library, with bytecode for the modules that Pyodide starts with."""
    script = WEB / "node/precompile.mjs"
    made = WORK / f"stdlib-{hashlib.sha256(library.read_bytes() + script.read_bytes()).hexdigest()[:16]}.zip"
    if not made.exists():
        subprocess.run(["node", script, made.with_suffix(".part")], check=True)
        made.with_suffix(".part").replace(made)
    return made


def write_runtime(folder: Path) -> None:
    """Everything that any page needs to run carom: Pyodide, the wheels and the loader."""
    shutil.copytree(WEB / "runtime", folder)
    for name in PYODIDE_FILES:
        original = NODE_MODULES / "pyodide" / name
        shutil.copyfile(precompiled(original) if name == "python_stdlib.zip" else original, folder / name)
    pure = pure_wheel(folder)
    compiled = wasm_wheel(pure, folder)
    manifest = {
        "wheels": {"compiled": compiled.name, "python": pure.name},
        # A host that compresses reports another length, so the progress bar goes by these.
        "sizes": {name: (folder / name).stat().st_size for name in [*PYODIDE_FILES, compiled.name, pure.name]},
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
    print(f"{compiled.name}: {compiled.stat().st_size / 1000:.0f} kB")


def write_starters(folder: Path) -> None:
    """The starters, changed only to share the site's runtime."""
    shutil.copytree(WEB / "starters", folder, ignore=UNWANTED)
    for file in folder.glob("*/*"):
        file.write_bytes(file.read_bytes().replace(b'"./runtime/', b'"../../runtime/'))


def main() -> None:
    # A failed build leaves the last good site in place.
    draft = WORK / "site"
    shutil.rmtree(draft, ignore_errors=True)
    shutil.copytree(WEB / "page", draft, ignore=UNWANTED)
    write_starters(draft / "starters")
    write_runtime(draft / "runtime")
    shutil.rmtree(SITE, ignore_errors=True)
    draft.rename(SITE)
    print(f"The site is in {SITE}")


if __name__ == "__main__":
    main()
