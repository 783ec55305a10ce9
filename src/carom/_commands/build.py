"""`carom build`: a browser game as a folder for any static host, and as a zip for itch.io."""

import argparse
import sys
from pathlib import Path

HELP = "write a browser game as a folder for any static host, and as a zip for itch.io"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="the game (default: the current folder)")
    parser.add_argument("--output", type=Path, metavar="FOLDER", help="where to write it (default: dist, in the game)")


def run(args: argparse.Namespace) -> int:
    from .._browser import runtime_folder, site  # noqa: PLC0415 (they would slow the start of every other command)

    output = (args.output or args.folder / "dist").resolve()
    site.check_game(args.folder)
    site.check_output(output)
    for link in site.own_files(args.folder)[1]:
        print(f"Left out {link}: only links to files inside the game are followed. Use a copy.", file=sys.stderr)
    files = site.site_files(args.folder, runtime_folder.prepare())
    site.write(files, output)
    print(f"Wrote {len(files)} files to {output}, for any static host.")
    print(f"Wrote the same files to {site.zip_beside(output)}, for itch.io.")
    return 0
