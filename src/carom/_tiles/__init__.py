"""Merging the solid cells of a grid into few boxes."""

from typing import Any

from .._shapes.rectangles import AABB
from .._values import convert
from .._values.vec2 import PointLike
from . import merging
from .rows import Rows, read_rows, read_size


def tiles(rows: Rows, size: float | PointLike, *, solid: Any = None, y_up: bool = False) -> list[AABB]:
    """Turn a 2D list, an array, lines of text or the file at a `Path` into merged boxes, from (0, 0) at the top left.

    Text has a cell for each character, unless it is CSV. `size` is a cell's side, or its `(width, height)`. `solid`
    holds the values that block; by default anything but 0, `None`, a space or a dot. In a grid that holds -1, that is
    open and 0 blocks. Rows may differ in length. With `y_up=True`, y points up from the bottom of the last row.

    >>> tiles(["#..", "###", "###"], 16)
    [AABB(0.0, 0.0, 16.0, 16.0), AABB(0.0, 16.0, 48.0, 32.0)]
    """
    width, height = read_size(size)
    y_up, lines = convert.switch(y_up, "y_up"), read_rows(rows, solid)
    found = merging.blocks([(y, 0, line) for y, line in enumerate(lines)])
    ys = [len(lines) - y - down for y, down in zip(found[2::5], found[4::5], strict=True)] if y_up else found[2::5]
    return [
        AABB.from_bounds(x * width, y * height, (x + across) * width, (y + down) * height)
        for x, y, across, down in zip(found[1::5], ys, found[3::5], found[4::5], strict=True)
    ]
