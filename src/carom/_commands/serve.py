"""`carom serve`: a browser game or any static site, on this machine only."""

import argparse
import contextlib
import sys
from pathlib import Path

HELP = "serve a folder that holds a browser game, to this machine only"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, help="the site (default: build/web if it exists, else the current folder)"
    )
    parser.add_argument("--port", type=port_number, default=8000, help="0 takes any free port (default: 8000)")


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535, not {text!r}")
    return int(text)


def run(args: argparse.Namespace) -> int:
    from .._browser import runtime_folder, site  # noqa: PLC0415 (they would slow the start of every other command)
    from ._server import SiteServer  # noqa: PLC0415

    folder = site_folder(args.folder)
    try:
        server = SiteServer(folder, args.port)
    except OSError as error:
        raise OSError(f"cannot listen on port {args.port} ({error.strerror}); choose another with --port") from error
    with server:
        if site.uses_runtime(folder):
            server.runtime = runtime_folder.prepare()
            server.read_game()  # for its warnings
        if (folder / "game.py").is_file() and not (folder / "index.html").exists():
            print(f"{folder} has no index.html. Run a desktop game with `python game.py`.", file=sys.stderr)
        with contextlib.suppress(KeyboardInterrupt):
            print(f"Serving {folder} at {server.url} (Ctrl+C stops)", flush=True)
            server.serve_forever()
    return 0


def site_folder(given: Path | None) -> Path:
    if given is not None:
        if not given.is_dir():
            raise NotADirectoryError(f"{given} is not a folder; give the folder that holds index.html")
        return given
    for folder in (Path("build/web"), Path()):
        if (folder / "index.html").is_file():
            return folder
    raise FileNotFoundError(
        "there is no index.html here or in build/web; give a folder, or start a game with `carom new`"
    )
