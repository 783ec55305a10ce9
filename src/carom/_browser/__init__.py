"""Turns a folder with a game into a site that runs it. Only the commands import this."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGE = HERE.parent


class BuildError(OSError):
    """A step that failed, with what the user can do about it."""
