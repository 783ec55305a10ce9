"""Pickles of levels name their classes here, so this module never moves."""

from .._levels.level import FileProperty, Item, Layer, Level, LevelWarning, Source

__all__ = ["FileProperty", "Item", "Layer", "Level", "LevelWarning", "Source"]
