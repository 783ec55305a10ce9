"""Collision shapes from maps made with the Tiled editor."""

from .. import LevelError
from .._levels import foreign_paths as _foreign_paths
from .._levels.item import EnumValue, Item
from .._levels.level import Layer, Level, LevelWarning
from ._load import load, load_world

__all__ = ["EnumValue", "Item", "Layer", "Level", "LevelError", "LevelWarning", "load", "load_world"]

_foreign_paths.allow()  # a pickled level imports this package before it makes its path
