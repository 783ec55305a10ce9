"""Collision shapes from projects made with the LDtk editor."""

from .. import LevelError as LevelError
from .._levels.item import Item as Item
from .._levels.level import Layer as Layer
from .._levels.level import Level as Level
from .._levels.level import LevelWarning as LevelWarning
from ._load import levels, load, load_world

__all__ = ["levels", "load", "load_world"]
