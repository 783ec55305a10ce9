"""`carom build`: a browser game as a folder for any static host, and as a zip for itch.io."""

import argparse
import posixpath
import sys
from pathlib import Path

HELP = "write a browser game as a folder for any static host, and as a zip for itch.io"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="the game (default: the current folder)")
    parser.add_argument("--output", type=Path, metavar="FOLDER", help="where to write it (default: dist, in the game)")


def run(args: argparse.Namespace) -> int:
    from .._browser import checks, runtime_folder, selection, site  # noqa: PLC0415 (they would slow every command)

    output = (args.output or args.folder / "dist").resolve()
    site.check_folder(args.folder)
    site.check_output(output)
    game, left_out = selection.Selection(args.folder).read()
    checks.check_entry_point(game, left_out)
    runtime = runtime_folder.prepare()
    checks.check_syntax(game, runtime)
    files = site.site_files(game, runtime)
    site.write(files, output)

    show("Published:", [(f"{folder or '.'}/", name) for folder, name in map(posixpath.split, game)])
    if left_out:
        show("Left out (`include` in carom.toml can name more):", [(why, path) for path, why in left_out.items()])
    print(f"Wrote {len(files)} files to {printable(output)}, for any static host.")
    past_limits = [f"itch.io will refuse the zip: {fault}." for fault in checks.past_itch_limits(files)]
    print(f"Wrote the same files to {printable(site.zip_beside(output))}{'' if past_limits else ', for itch.io'}.")
    for warning in [*checks.doubtful_names(game, left_out), *past_limits]:
        print(warning, file=sys.stderr)
    return 0


def show(title: str, entries: list[tuple[str, str]]) -> None:
    """Print a line for each heading, with the names that are under it."""
    groups: dict[str, list[str]] = {}
    for heading, name in entries:
        groups.setdefault(heading, []).append(name)
    print(title)
    for heading, names in groups.items():
        print(printable(f"  {heading}: {', '.join(names)}"))


def printable(text: object) -> str:
    """Escape what a file's name can hold and a terminal cannot show."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(text))
