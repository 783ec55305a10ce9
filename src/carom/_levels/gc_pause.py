"""Pausing the cycle collector, which would otherwise take half the time of loading a large map."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """Wrap work that makes many lasting objects and runs no user code; the collector would scan them over and over."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
