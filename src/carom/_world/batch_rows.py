"""Reads the `rows` of a batch's call, and the values that go with them."""

from __future__ import annotations

from array import array
from itertools import compress
from typing import Any

from .._values import arrays, convert
from .._values.errors import brief


class Rows:
    """The rows that a call is about: `chosen` lists them, or is `None` for all."""

    __slots__ = ("chosen", "count", "mask", "size")

    def __init__(self, rows: Any, size: int) -> None:
        self.size = size
        self.mask: list[int] | None = None
        self.chosen = None if rows is None else self._read(rows)
        self.count = size if self.chosen is None else len(self.chosen)

    def _read(self, rows: Any) -> array[int]:
        chosen = arrays.int64_copy(rows) or self._from_items(rows)
        if len(chosen) == self.size and len(named := set(chosen)) < self.size and named <= {0, 1, 255}:
            raise ValueError(f"rows is {brief(rows)}, which names a row twice; for a mask, give True and False")
        return chosen

    def _from_items(self, rows: Any) -> array[int]:
        convert.check_open(rows, "rows")
        of_bytes = isinstance(rows, bytearray) or getattr(rows, "itemsize", 0) == 1
        listed = arrays.as_list(rows.tolist() if of_bytes and type(rows) is memoryview else rows, "rows")
        switches = {kind.__name__ in ("bool", "bool_") for kind in set(map(type, listed))}  # NumPy has its own
        if switches == {True} or (of_bytes and 0 < len(listed) == listed.count(0) + listed.count(1)):
            arrays.check_length(len(listed), self.size, "rows, as a mask,", "colliders in the batch")
            self.mask = listed
            return array("q", compress(range(self.size), listed))
        try:
            if True in switches:
                raise TypeError
            return array("q", listed)
        except (TypeError, OverflowError):
            raise TypeError(
                f"rows must hold either whole numbers, or True or False for each collider, not {brief(rows)}"
            ) from None

    def column(self, values: Any, name: str, width: int) -> Any:
        """Return `width` numbers for each row, as a flat view. A mask also picks from values for the whole batch."""
        view = arrays.flat(values, name, width)
        if self.mask is not None and len(view) == width * self.size != width * self.count:
            picked = array("d", [0.0]) * (width * self.count)
            for k in range(width):
                picked[k::width] = array("d", compress(arrays.copied(view)[k::width], self.mask))
            return memoryview(picked)
        against = "colliders in the batch" if self.chosen is None else "rows"
        arrays.check_length(len(view) // width, self.count, name, against)
        return view

    def numbers(self, values: Any, name: str) -> Any:
        """Do the same for single numbers, of which one may stand for all."""
        convert.check_open(values, name)
        return arrays.numbers(values, name, self.count, "") if arrays.is_one(values) else self.column(values, name, 1)

    def vectors(self, values: Any, name: str) -> Any:
        """Do the same for vectors, of which one may stand for all."""
        view = arrays.flat(values, name, 2)
        if len(view) == 2 and hasattr(values, "__len__") and len(values) == 2:  # a list of one row is not a vector
            return memoryview(array("d", view) * self.count)
        return self.column(view, name, 2)
