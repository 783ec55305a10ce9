"""The `carom` command."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence

import carom

from ._commands import build, demo, level, new, serve, trace

__all__ = ["main"]

_COMMANDS = {"demo": demo, "level": level, "trace": trace, "new": new, "serve": serve, "build": build}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with `argv` (by default the process's arguments) and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # on Windows, a pipe's encoding lacks most letters
    parser = _parser()
    args = parser.parse_args(argv)
    if args.command is None:
        parser.print_help()
        return 0
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        status: int = _COMMANDS[args.command].run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has all it wants; keep the flush at exit quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (carom.CaromError, OSError, ImportError) as error:
        print(f"carom {args.command}: {_explain(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="carom", description="2D collision detection for games.")
    kind = "compiled" if carom.compiled else "plain Python"
    parser.add_argument("--version", action="version", version=f"carom {carom.__version__} ({kind})")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, module in _COMMANDS.items():
        module.configure(commands.add_parser(name, help=module.HELP, description=module.HELP))
    return parser


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename}: {error.strerror}"
    return str(error)
