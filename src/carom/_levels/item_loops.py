"""The loops that run for each cell, block or item of a tile layer."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .._shapes.capsules import Point

if TYPE_CHECKING:
    from .item import Item, Source, Tile


class ItemBase:
    """The part of an item that these loops touch: a shared source, the position of this copy, and its tile."""

    __slots__ = ("_source", "_tile", "_x", "_y")
    _source: Source
    _tile: Tile | None
    _x: float
    _y: float


def encode(numbers: Sequence[int], known: dict[int, str], new_code: Callable[[int], str]) -> str:
    """Return a one-character code for each cell's number."""
    codes = []
    last, code = -1, ""
    for number in numbers:
        if number != last:
            last, code = number, known.get(number) or new_code(number)
        codes.append(code)
    return "".join(codes)


def place_items(
    blocks: list[int],
    sources_of: Callable[[int, int, int], list[tuple[Source, int, int]]],
    lattice: tuple[complex, complex, complex],
    tile_at: Callable[[int, int], Tile] | None,
    kind: type[Item],
    most: int,
) -> list[Item]:
    """Make the items of each block, and stop soon after `most` items.

    `sources_of(code, across, down)` gives a block's shapes, each with its cell in the block. `lattice` is the step to
    the next cell, the step to the next line, and the position of cell (0, 0). `tile_at` is given if cells are unmerged.
    """
    x_step, y_step, origin = lattice
    xx, xy, yx, yy, left, top = x_step.real, x_step.imag, y_step.real, y_step.imag, origin.real, origin.imag
    known: dict[tuple[int, int, int], list[tuple[Source, int, int]]] = {}
    items = []
    blank = kind.__new__
    for at in range(0, len(blocks), 5):
        key, first_x, first_y = (blocks[at], blocks[at + 3], blocks[at + 4]), blocks[at + 1], blocks[at + 2]
        sources = known.get(key)
        if sources is None:
            sources = known[key] = sources_of(*key)
        for source, dx, dy in sources:
            x, y = first_x + dx, first_y + dy
            item = blank(kind)  # calling __init__ would take longer than all the rest
            item._source, item._x, item._y = source, x * xx + y * yx + left, x * xy + y * yy + top
            item._tile = None if tile_at is None else tile_at(x, y)
            items.append(item)
        if len(items) > most:
            break
    return items


def solids(items: list[Item], dx: float, dy: float) -> tuple[list[Item], list[Any], array[float]]:
    """Return the items that are not points, with the shape and the position of each, moved by `dx` and `dy`."""
    kept, shapes, positions = [], [], []
    for item in items:
        shape = item._source.shape
        if type(shape) is not Point:
            kept.append(item)
            shapes.append(shape)
            positions.append(item._x + dx)
            positions.append(item._y + dy)
    return kept, shapes, array("d", positions)
