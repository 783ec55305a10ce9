"""`carom new`: the files of a small game to start from."""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

HELP = "write a small game to start from"
TEMPLATES = {"python": ("page", "python"), "javascript": ("page", "javascript"), "pygame": ("pygame",)}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to write the game")
    parser.add_argument(
        "--template",
        choices=TEMPLATES,
        default="python",
        help="a browser game in Python (the default) or JavaScript, or a desktop game with pygame",
    )


def run(args: argparse.Namespace) -> int:
    write(args.template, args.folder)
    print(f"Wrote the {args.template} starter to {args.folder}. To play it:\n")
    if args.template == "pygame":
        print(f"    pip install pygame-ce\n    python {quoted(args.folder / 'game.py')}")
    else:
        print(f"    carom serve {quoted(args.folder)}")
    return 0


def write(template: str, folder: Path) -> None:
    templates = Path(__file__).parents[1] / "_browser/templates"
    files = [file for part in TEMPLATES[template] for file in sorted((templates / part).iterdir()) if file.is_file()]
    if os.path.lexists(folder) and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file; choose another name for the game's folder")
    if taken := [file.name for file in files if os.path.lexists(folder / file.name)]:
        raise FileExistsError(f"{folder} already has {', '.join(taken)}, so nothing was written; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        with (folder / file.name).open("xb") as copy:
            copy.write(file.read_bytes())


def quoted(path: Path) -> str:
    """Return a path as it must be typed in a command."""
    text = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    return subprocess.list2cmdline([text]) if sys.platform == "win32" else shlex.quote(text)
