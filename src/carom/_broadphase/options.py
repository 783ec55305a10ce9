"""The indexes that users choose between. They change a world's speed, never its answers."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from .._values import convert
from .._values.errors import brief
from .._values.settings import Settings


class Grid(Settings):
    """A uniform grid with no edges, best when most things move.

    Without `cell_size`, it sizes its cells so that an occupied one holds between `occupancy[0]` and `occupancy[1]`
    colliders on average.
    """

    __slots__ = ()
    _NAMES = ("cell_size", "occupancy")
    _values: tuple[float | None, tuple[float, float]]

    def __init__(self, cell_size: float | None = None, occupancy: tuple[float, float] = (5, 10)) -> None:
        size = None if cell_size is None else convert.size(cell_size, "cell_size", ValueError)
        if size == 0:
            raise ValueError(
                f"cell_size must be more than 0, or None to size the cells by themselves, not {cell_size!r}"
            )
        both = convert.point(occupancy, "occupancy", ValueError)
        if not 0 < both.real <= both.imag:
            raise ValueError(f"occupancy must be (fewest, most) with 0 < fewest <= most, not {brief(occupancy)}")
        self._keep(size, (both.real, both.imag))

    @property
    def cell_size(self) -> float | None:
        """The side of a cell, or `None` if the grid chooses it."""
        return self._values[0]

    @property
    def occupancy(self) -> tuple[float, float]:
        """The fewest and the most colliders that an occupied cell should hold on average."""
        return self._values[1]


class Quadtree(Settings):
    """A tree whose leaves split past `capacity` colliders, down to `max_depth` levels, and merge as they empty.

    It is best for long rays and wide queries among clusters that lie far apart.
    """

    __slots__ = ()
    _NAMES = ("capacity", "max_depth")
    _values: tuple[int, int]

    def __init__(self, capacity: int = 8, max_depth: int = 48) -> None:
        self._keep(convert.whole(capacity, "capacity", 1), convert.whole(max_depth, "max_depth", 0))

    @property
    def capacity(self) -> int:
        """The colliders that a leaf holds before it splits."""
        return self._values[0]

    @property
    def max_depth(self) -> int:
        """The most levels below the root."""
        return self._values[1]


IndexChoice: TypeAlias = Literal["auto", "grid", "quadtree", "brute"] | Grid | Quadtree
NAMES = ("auto", "grid", "quadtree", "brute")


def check(index: Any) -> None:
    if not isinstance(index, (Grid, Quadtree)) and not (isinstance(index, str) and index in NAMES):
        error = ValueError if isinstance(index, str) else TypeError
        raise error(
            f"index must be 'auto', 'grid', 'quadtree', 'brute', Grid(...) or Quadtree(...), not {brief(index)}"
        )
