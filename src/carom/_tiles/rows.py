"""Reading a grid that is given as lines of text, a 2D list or an array."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from .._values import convert
from .._values.errors import ShapeError, brief
from .merging import EMPTY

SOLID = "#"
_OPEN = frozenset([0, None, " ", ".", "0", ""])


def read_rows(rows: Any, solid: Any) -> list[str]:
    """Return each row as a string of `SOLID` and `EMPTY`. Rows may differ in length."""
    codes = _Codes(None if solid is None else _read_solid(solid))
    return [codes.of_row(row, y) for y, row in enumerate(_split(rows))]


class _Codes(dict[Any, str]):
    """The code of each value met so far."""

    def __init__(self, solid: frozenset[Any] | None) -> None:
        self.solid = solid

    def __missing__(self, value: Any) -> str:
        blocking = value not in _OPEN if self.solid is None else value in self.solid
        code = self[value] = SOLID if blocking else EMPTY
        return code

    def of_row(self, row: Any, y: int) -> str:
        try:
            return "".join(map(self.__getitem__, row.rstrip("\r\n") if isinstance(row, str) else row))
        except TypeError:
            raise TypeError(
                f"rows[{y}] must be a line of text or a list of plain values such as [0, 1, 1], not {brief(row)}"
            ) from None


def _split(rows: Any) -> Iterable[Any]:
    if isinstance(rows, str):
        return rows.removeprefix("\ufeff").splitlines()
    if isinstance(rows, (Mapping, Set)) or not isinstance(rows, Iterable):
        raise TypeError(f"rows must be a 2D list, an array or lines of text, not {brief(rows)}")
    plain: Iterable[Any] = rows.tolist() if hasattr(rows, "tolist") else rows
    return plain


def read_size(size: Any) -> tuple[float, float]:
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
