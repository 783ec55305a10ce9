"""Pickles of levels name their classes here, so this module never moves."""

from .._levels.item import FileProperty, Item, PointProperty, Source
from .._levels.level import Layer, Level, LevelWarning, load_level

__all__ = ["FileProperty", "Item", "Layer", "Level", "LevelWarning", "PointProperty", "Source", "load_level"]
