"""Collision shapes from maps made with the Tiled editor."""

from .. import LevelError
from ._level import Item, Layer, Level, LevelWarning
from ._load import load

__all__ = ["Item", "Layer", "Level", "LevelError", "LevelWarning", "load"]

for _public in Item, Layer, Level, LevelWarning:
    _public.__module__ = __name__
