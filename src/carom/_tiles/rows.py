"""Reading a grid that is given as a file, lines of text, a 2D list or an array."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Number
from typing import Any, TypeAlias

from .._values import convert
from .._values.errors import LevelError, ShapeError, brief
from . import text
from .merging import EMPTY

Rows: TypeAlias = str | bytes | os.PathLike[str] | Iterable[Iterable[Any]]

SOLID = "#"
_BLANK = frozenset([None, "", "."])
_WORDS = {"false": 0, "true": 1}


def read_rows(rows: Any, solid: Any) -> list[str]:
    """Return each row as a string of `SOLID` and `EMPTY`. Rows may differ in length."""
    wanted = None if solid is None else _read_solid(solid)
    grid, values = _cells(rows, wanted or frozenset()), set[Any]()
    for y, row in enumerate(grid):
        try:
            values.update(row)
        except TypeError:
            raise _bad_row(y, row) from None
    meanings = {value: _meaning(value) for value in values}
    blocking = _blocking_by_default(set(meanings.values())) if wanted is None else _named(wanted, solid, meanings)
    codes = {value: SOLID if meaning in blocking else EMPTY for value, meaning in meanings.items()}
    letters = {ord(value): code for value, code in codes.items() if isinstance(value, str) and len(value) == 1}
    return [row.translate(letters) if isinstance(row, str) else "".join(map(codes.__getitem__, row)) for row in grid]


def _cells(rows: Any, solid: frozenset[Any]) -> Sequence[Sequence[Any]]:
    if isinstance(rows, (Mapping, Set)) or not isinstance(rows, (Iterable, os.PathLike)):
        raise TypeError(f"rows must be a 2D list, an array, lines of text or a Path, not {brief(rows)}")
    plain = rows.to_numpy() if hasattr(rows, "to_numpy") else rows  # a data frame would give its headings
    found, is_table = text.rows_of(plain.tolist() if hasattr(plain, "tolist") else plain)
    for y, row in enumerate(found):
        if isinstance(row, (Mapping, Set)) or not isinstance(row, Iterable):
            raise _bad_row(y, row)
        if isinstance(row, str):
            found[y] = text.unmarked(row).rstrip("\r\n")
        elif not isinstance(row, (list, tuple)):
            found[y] = row.tolist() if hasattr(row, "tolist") else list(row)
    return text.split_cells(found, is_table, solid) if all(isinstance(row, str) for row in found) else found


def _bad_row(y: int, row: Any) -> TypeError:
    return TypeError(f"rows[{y}] must be a line of text or a list of plain values such as [0, 1, 1], not {brief(row)}")


def _meaning(value: Any) -> Any:
    """Return one value for all the ways to write it, such as 1 for `"1"`, `" 1.0"` and `b"1"`."""
    if isinstance(value, bytes):
        value = value.decode("utf-8", "replace")
    if isinstance(value, str):
        value = text.unmarked(value).strip()
        try:
            value = float(value.replace(",", "."))
        except ValueError:
            return _WORDS.get(value.lower(), value)
    return None if isinstance(value, Number) and value != value else value


def _blocking_by_default(meanings: set[Any]) -> set[Any]:
    if color := next((each for each in meanings if isinstance(each, tuple)), None):
        raise LevelError(f"rows holds {brief(color)}; name the values that block, as in solid={{{brief(color)}}}")
    # Tiled's CSV export writes -1 for no tile, and counts its tiles from 0.
    return meanings - _BLANK - {-1 if -1 in meanings else 0}


def _named(wanted: frozenset[Any], solid: Any, meanings: dict[Any, Any]) -> set[Any]:
    """Return what `solid` means, unless it is not the kind of value that the cells are."""
    characters = all(isinstance(value, str) and len(value) <= 1 for value in meanings)
    if isinstance(solid, str) and not characters and re.search(r"[-\d]\d", solid):
        raise LevelError(f"solid={brief(solid)} may be one value or several; give a set, such as {{1, 2}} or {{12}}")
    named, found = set(map(_meaning, wanted)), set(meanings.values()) - _BLANK
    kinds = {*map(_kind, found), *map(_kind, meanings)}
    if named and found and kinds.isdisjoint(map(_kind, named | wanted)) and named.isdisjoint(meanings.values()):
        example = brief(min(found, key=repr))
        raise LevelError(f"solid={brief(solid)} can match no cell, since rows holds values such as {example}")
    return named


def _kind(value: Any) -> type:
    return next((kind for kind in (Number, str, tuple) if isinstance(value, kind)), object)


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
    if isinstance(solid, bytes) and solid.isascii() and solid.decode().isprintable():
        solid = solid.decode()
    if isinstance(solid, str):
        return frozenset([solid, *solid])
    if isinstance(solid, Iterable) or not callable(solid):
        try:
            return frozenset(solid if isinstance(solid, Iterable) else [solid])
        except TypeError:
            pass
    raise TypeError(f'solid must hold the values that block, such as "#=" or {{1, 2}}, not {brief(solid)}')
