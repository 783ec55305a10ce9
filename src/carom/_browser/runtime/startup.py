"""This is `sitecustomize` in a page, so Python runs it as it starts. `carom.js` calls `finish` afterwards."""

import gc
import sys
from importlib.machinery import PathFinder

ARCHIVE = "/lib/python_stdlib.zip"


class LibraryFinder:
    """Downloads the rest of the standard library when a game first imports from it.

    It comes last in `sys.meta_path`, so it is asked only for modules that are nowhere else.
    """

    def __init__(self, modules, download):
        self.modules, self.download = frozenset(modules.split()), download

    def find_spec(self, name, path=None, target=None):
        if name not in self.modules:
            return None
        if failure := self.download(ARCHIVE):
            raise ImportError(f"cannot import {name}. {failure}", name=name)
        return PathFinder.find_spec(name, ["/".join([ARCHIVE, *name.split(".")[:-1]])])


def finish(modules, download):
    sys.meta_path.append(LibraryFinder(modules, download))
    gc.freeze()  # what Pyodide has imported stays for good, so later collections need not look at it
    gc.enable()


gc.disable()  # imports make many objects and little garbage
