"""Merging the solid cells of a grid into few boxes."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from .._shapes.rectangles import AABB
from .._values import convert
from .._values.errors import ShapeError, brief
from .._values.vec2 import PointLike
from . import merging

_OPEN = frozenset([0, None, " ", ".", "0", ""])


def tiles(rows: str | Iterable[Iterable[Any]], size: float | PointLike, *, solid: Any = None) -> list[AABB]:
    """Turn a 2D list, an array or lines of text into merged boxes. The first cell's lowest corner is at (0, 0).

    `size` is a cell's side, or its `(width, height)`. `solid` holds the values that block; by default anything but 0
    (the number or the character), `None`, a space or a dot. Rows may differ in length.

    >>> tiles(["#..", "###", "###"], 16)
    [AABB(0.0, 0.0, 16.0, 16.0), AABB(0.0, 16.0, 48.0, 32.0)]
    """
    width, height = _read_size(size)
    marks = _Marks(None if solid is None else _read_solid(solid))
    found = merging.blocks([(y, 0, marks.of_row(row, y)) for y, row in enumerate(_read_rows(rows))])
    return [
        AABB.from_bounds(x * width, y * height, (x + across) * width, (y + down) * height)
        for x, y, across, down in zip(found[1::5], found[2::5], found[3::5], found[4::5], strict=True)
    ]


class _Marks(dict[Any, str]):
    """The mark of each value met so far."""

    def __init__(self, solid: frozenset[Any] | None) -> None:
        self.solid = solid

    def __missing__(self, value: Any) -> str:
        blocking = value not in _OPEN if self.solid is None else value in self.solid
        mark = self[value] = "#" if blocking else merging.EMPTY
        return mark

    def of_row(self, row: Any, y: int) -> str:
        try:
            return "".join(map(self.__getitem__, row.rstrip("\r\n") if isinstance(row, str) else row))
        except TypeError:
            raise TypeError(
                f"rows[{y}] must be a line of text or a list of plain values such as [0, 1, 1], not {brief(row)}"
            ) from None


def _read_rows(rows: Any) -> Iterable[Any]:
    if isinstance(rows, str):
        return rows.removeprefix("\ufeff").splitlines()
    if isinstance(rows, (Mapping, Set)) or not isinstance(rows, Iterable):
        raise TypeError(f"rows must be a 2D list, an array or lines of text, not {brief(rows)}")
    plain: Iterable[Any] = rows.tolist() if hasattr(rows, "tolist") else rows
    return plain


def _read_size(size: Any) -> tuple[float, float]:
    if hasattr(size, "__len__") and not isinstance(size, str):
        both = convert.point(size, "size", ShapeError)
        width, height = both.real, both.imag
    else:
        width = height = convert.coordinate(size, "size", ShapeError)
    if width <= 0 or height <= 0:
        raise ShapeError(f"size must be more than 0, not {brief(size)}")
    return width, height


def _read_solid(solid: Any) -> frozenset[Any]:
    if isinstance(solid, str):
        return frozenset([solid, *solid])
    if isinstance(solid, Iterable) or not callable(solid):
        try:
            return frozenset(solid if isinstance(solid, Iterable) else [solid])
        except TypeError:
            pass
    raise TypeError(f'solid must hold the values that block, such as "#=" or {{1, 2}}, not {brief(solid)}')
