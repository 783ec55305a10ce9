"""Writes the demo site to build/web: `python -m web.site`.

It runs `carom build` from a wheel, as a user would, so a file that the wheel lacks fails here.
"""

import inspect
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from carom import demos
from carom._commands import new

from . import CACHE, ROOT, SITE, WEB, WHEELS

STARTERS = {"python": ["game.py", "player.png"], "javascript": ["collisions.py"]}  # with what Python opens


def run(*arguments: str | Path, cwd: Path = ROOT, **variables: str) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    command = [sys.executable, "-P", "-m", *arguments]
    if subprocess.run(command, cwd=cwd, env=environment, stdout=subprocess.DEVNULL, check=False).returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def pure_wheel() -> Path:
    shutil.rmtree(WHEELS, ignore_errors=True)
    # Going by way of an sdist keeps what a native build left in build/ out of the wheel.
    run("build", "--quiet", "--no-isolation", "--outdir", WHEELS, ROOT, CAROM_BUILD="pure")
    (wheel,) = WHEELS.glob("*.whl")
    return wheel


def add_starters(page: Path) -> None:
    """The starters to play, changed only to share the site's runtime, and their source to read."""
    for template, python_files in STARTERS.items():
        folder = page / "starters" / template
        new.write(template, folder)
        for file in [*folder.glob("*.js"), *folder.glob("*.py")]:
            text = file.read_text("utf-8")
            if file.stem in ("game", "collisions"):
                add_source(page, f"{template}/{file.name}", text)
            text = text.replace("loadCarom({", f"loadCarom({{ files: {json.dumps(python_files)},")
            file.write_text(text.replace('"./runtime/', '"../../runtime/'), "utf-8")


def add_source(page: Path, name: str, text: str) -> None:
    file = page / "source" / f"{name}.txt"  # a browser shows a .txt, and may download a .py
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8-sig")  # hosts seldom name the encoding


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.unpack_archive(pure_wheel(), scratch / "installed", "zip")
        shutil.copytree(WEB / "page", scratch / "page")
        add_starters(scratch / "page")
        variables = {"PYTHONPATH": str(scratch / "installed"), "CAROM_CACHE": str(CACHE)}
        run("carom", "build", "page", "--output", "site", cwd=scratch, **variables)
        for demo in demos.NAMES:  # added afterwards, or Python's bundle would hold them
            source = Path(inspect.getfile(demos._game_class(demo)))
            add_source(scratch / "site", f"demos/{demo}.py", source.read_text("utf-8"))
        shutil.rmtree(SITE, ignore_errors=True)  # only now, so that a failed build leaves the last good site
        shutil.copytree(scratch / "site", SITE)
    print(f"The site is in {SITE}")


if __name__ == "__main__":
    main()
