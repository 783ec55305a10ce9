"""Tells whoever runs a program that carom is not compiled. pip hides what the build said about that."""

import os
import sys

UNCOMPILED = (
    "carom: running as plain Python, which is many times slower. For the compiled build, run "
    "`pip install --force-reinstall --no-cache-dir -v .` in carom's source folder, which also says if a C compiler or "
    "Python's headers are missing. Set CAROM_BUILD=pure to hide this message."
)


def say_uncompiled() -> None:
    """This is no `warnings.warn`, which would stop a program that makes warnings errors."""
    chosen = os.environ.get("CAROM_BUILD") == "pure" or sys.platform == "emscripten"  # a page asks for it by name
    if not chosen and sys.stderr:  # a Windows program with no console has none
        print(UNCOMPILED, file=sys.stderr)
