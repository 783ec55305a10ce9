"""The steps before and after reading, which are the same for every format."""

import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .._shapes.rectangles import AABB
from .._values.errors import LimitError, ShapeError, brief
from .._values.vec2 import Vec2
from . import gc_pause, limits
from .item import PointProperty, Source
from .level import Level, LevelWarning
from .limits import Budget
from .node import LARGEST, Node

_Result = TypeVar("_Result")


def run_reader(path: object, read: Callable[[Path, Budget], _Result]) -> _Result:
    """Call `read` with fresh limits, and issue its warnings to the caller of the public function."""
    file, budget = as_path(path, "path"), Budget()
    try:
        with gc_pause.paused():
            result = read(file, budget)
    except RecursionError:  # a value that the parser could just read, but that is too deep to print in a message
        raise Node({}, file).error(limits.too_deep()) from None
    for message in budget.warnings:
        warnings.warn(message, LevelWarning, stacklevel=3)
    return result


def as_path(path: object, argument: str) -> Path:
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"{argument} must be the name of a file, not {brief(path)}")
    return Path(os.fsdecode(path))


def place(level: Level, at: complex | None, y_up: bool) -> Level:
    """Finish a level that was just read. `at` is where the editor shows its (0, 0), if it is in a world."""
    if at is not None:
        # With y up, the world is mirrored about its x axis and each level about its own bottom edge.
        level.position = Vec2(at.real, 0 - at.imag - level.bounds.max_y if y_up else at.imag)
    if y_up:
        _flip_y(level)
    return level


def _flip_y(level: Level) -> None:
    """Mirror a level, so that y points up from its bottom edge."""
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
                    points = {
                        name: PointProperty(field.value, tuple((x, bottom - y) for x, y in field.centers))
                        for name, field in source.properties.items()
                        if isinstance(field, PointProperty)
                    }
                    properties = source.properties | points if points else source.properties
                    flipped[id(source)] = source, source._replace(shape=shape, properties=properties)
                item._source = flipped[id(source)][1]
                if layer.kind == "tiles":  # tiles share their shapes, and differ in position
                    item._y = bottom - item._y
    except (ShapeError, LimitError) as error:
        raise file.error(f"with y_up, {error}") from None
