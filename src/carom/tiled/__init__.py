"""Collision shapes from maps made with the Tiled editor."""

from .. import LevelError
from .._levels.level import Item, Layer, Level, LevelWarning
from ._load import load

__all__ = ["Item", "Layer", "Level", "LevelError", "LevelWarning", "load"]
