"""The steps before and after reading, which are the same for every format."""

import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .._shapes.rectangles import AABB
from .._values.errors import LimitError, ShapeError, brief
from . import gc_pause, limits
from .level import Level, LevelWarning, Source
from .limits import Budget
from .node import LARGEST, Node

_Result = TypeVar("_Result")


def run_reader(path: object, read: Callable[[Path, Budget], _Result]) -> _Result:
    """Call `read` with fresh limits, and issue its warnings to the caller of the public function."""
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"path must be the name of a map's file, not {brief(path)}")
    file, budget = Path(os.fsdecode(path)), Budget()
    try:
        with gc_pause.paused():
            result = read(file, budget)
    except RecursionError:  # a value that the parser could just read, but that is too deep to print in a message
        raise Node({}, file).error(limits.too_deep()) from None
    for message in budget.warnings:
        warnings.warn(message, LevelWarning, stacklevel=3)
    return result


def flip_y(level: Level) -> None:
    """Mirror a level that was just read, so that y points up from its bottom edge."""
    box, file = level.bounds, Node({}, level.path)
    bottom = box.max_y
    if abs(bottom) > LARGEST:
        raise file.error("with y_up, the map's height must be within the limit of 1e11 pixels")
    try:
        level.bounds = AABB.from_bounds(box.min_x, 0, box.max_x, bottom - box.min_y)
        for layer in level.layers:
            flipped: dict[int, tuple[Source, Source]] = {}  # holds each original too, so that its id is not reused
            for item in layer.items:
                source = item._source
                if id(source) not in flipped:
                    shape = source.shape.flipped(y=True, pivot=(0, 0))
                    shape = shape if layer.kind == "tiles" else shape.moved((0, bottom))
                    flipped[id(source)] = source, source._replace(shape=shape)
                item._source = flipped[id(source)][1]
                if layer.kind == "tiles":  # tiles share their shapes, and differ in position
                    item._y = bottom - item._y
    except (ShapeError, LimitError) as error:
        raise file.error(f"with y_up, {error}") from None
