"""The loops that run for each cell, block or item of a tile layer."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .._shapes.capsules import Point

if TYPE_CHECKING:
    from ._affine import Affine
    from ._level import Item, Source


class Placed:
    """The part of an item that these loops touch: a shared source, and where this copy of it stands."""

    __slots__ = ("_source", "_x", "_y")
    _source: Source
    _x: float
    _y: float


def marks_of(gids: Sequence[int], known: dict[int, str], learn: Callable[[int], str]) -> str:
    marks = []
    last, mark = -1, ""
    for gid in gids:
        if gid != last:
            last, mark = gid, known.get(gid) or learn(gid)
        marks.append(mark)
    return "".join(marks)


def stamped(
    blocks: list[int],
    stamps_of: Callable[[int, int, int], list[tuple[Source, float, float]]],
    lattice: Affine,
    kind: type[Item],
    most: int,
) -> list[Item]:
    """Make the items of each block; it stops soon after `most`."""
    xx, xy, yx, yy = lattice.x_axis.real, lattice.x_axis.imag, lattice.y_axis.real, lattice.y_axis.imag
    left, top = lattice.origin.real, lattice.origin.imag
    known: dict[tuple[int, int, int], list[tuple[Source, float, float]]] = {}
    items = []
    blank = kind.__new__
    for at in range(0, len(blocks), 5):
        key, x, y = (blocks[at], blocks[at + 3], blocks[at + 4]), blocks[at + 1], blocks[at + 2]
        stamps = known.get(key)
        if stamps is None:
            stamps = known[key] = stamps_of(*key)
        for source, dx, dy in stamps:
            item = blank(kind)  # calling __init__ would take longer than all the rest
            item._source, item._x, item._y = source, x * xx + y * yx + dx + left, x * xy + y * yy + dy + top
            items.append(item)
        if len(items) > most:
            break
    return items


def solids(items: list[Item]) -> tuple[list[Item], list[Any], array[float]]:
    """Return the items that are not points, with the shape and the position of each."""
    kept, shapes, positions = [], [], []
    for item in items:
        shape = item._source.shape
        if type(shape) is not Point:
            kept.append(item)
            shapes.append(shape)
            positions.append(item._x)
            positions.append(item._y)
    return kept, shapes, array("d", positions)
