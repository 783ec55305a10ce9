"""Opening a level that another system pickled in format 1 or 2.

Such a pickle calls `PosixPath` or `WindowsPath` before it gives the level its state, and each class refuses to be made
on the other system. No code of carom runs in between, so the refusing class itself has to make the exception.
"""

import gc
import os
import pathlib
import sys
from typing import Any

from .level import Level


def allow() -> None:
    """Make the other system's path class give a `Path` while a level is being unpickled, and only then."""
    windows = os.name == "nt"
    foreign: Any = pathlib.PosixPath if windows else pathlib.WindowsPath
    pure, refuse = pathlib.PurePosixPath if windows else pathlib.PureWindowsPath, foreign.__new__

    def new(cls: Any, *parts: Any, **options: Any) -> Any:
        return pathlib.Path(pure(*parts).as_posix()) if _a_level_awaits_its_state() else refuse(cls, *parts, **options)

    foreign.__new__ = staticmethod(new)
    if sys.version_info < (3, 13):  # Python 3.13 pickles the path classes under this name
        sys.modules.setdefault("pathlib._local", pathlib)


def _a_level_awaits_its_state() -> bool:
    """Protocols 0 and 1 make a level without calling any of its methods, so look among the objects, newest first."""
    objects = (each for generation in range(3) for each in reversed(gc.get_objects(generation)))
    return any(type(each) is Level and not vars(each) for each in objects)
