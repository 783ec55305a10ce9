"""A world's schedule, and the records that it reports."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .._values import convert
from .._values.settings import Settings

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Schedule(Settings):
    """Saves time in `World.step` by testing slow colliders less often.

    A collider is slow while it has moved less than `slow` since its last test, and is then tested once in `every`
    steps. A contact between slow colliders can be reported `every - 1` steps late, and a briefer one can be missed.
    """

    __slots__ = ()
    _NAMES = ("every", "slow")
    _values: tuple[int, float]

    def __init__(self, every: int = 3, slow: float = 0.5) -> None:
        self._keep(convert.whole(every, "every", 1), convert.size(slow, "slow", ValueError))

    @property
    def every(self) -> int:
        """The steps between tests of a slow collider."""
        return self._values[0]

    @property
    def slow(self) -> float:
        """How far a collider may move, turning included, and still count as slow."""
        return self._values[1]


class Stats(NamedTuple):
    """Counts and timings of the last `pairs`, `pair_ids` or `step`, for diagnosis. They may change between releases.

    `box_pairs`, `circle_pairs` and `exact_pairs` are the pairs left after each stage. `index` names the index in use,
    and `occupancy` is its colliders per occupied cell or leaf.
    """

    colliders: int
    box_pairs: int
    circle_pairs: int
    exact_pairs: int
    index: str  # type: ignore[assignment]
    occupancy: float
    broad_ms: float
    narrow_ms: float
    total_ms: float


class ContactArrays(NamedTuple):
    """The contact of each overlapping pair. Each normal is the way out for the pair's first collider."""

    ids: NDArray[np.int64]
    normals: NDArray[np.float64]
    depths: NDArray[np.float64]
    points: NDArray[np.float64]


class RayArrays(NamedTuple):
    """The first hit of each ray. A miss has id -1, fraction 1 and a zero normal."""

    ids: NDArray[np.int64]
    fractions: NDArray[np.float64]
    normals: NDArray[np.float64]


class Scan(NamedTuple):
    """What each member's rays hit, with a row for each member and a column for each angle.

    A miss has id -1, and its distance is the reach.
    """

    distances: NDArray[np.float64]
    ids: NDArray[np.int64]
