"""Loads a compiled module from the one binary that holds them all. This file is `carom._linked` in the browser's wheel.

One binary is a fifth smaller than one for each module, and loads sooner.
"""

import sys
from importlib.machinery import ExtensionFileLoader
from importlib.util import module_from_spec, spec_from_loader

BINARY = __file__.rpartition("/")[0] + "/_modules.abi3.so"


def load(name: str) -> None:
    """Put the compiled module in place of the stub that calls this."""
    loader = ExtensionFileLoader(name, BINARY)
    module = sys.modules[name] = module_from_spec(spec_from_loader(name, loader))
    loader.exec_module(module)
