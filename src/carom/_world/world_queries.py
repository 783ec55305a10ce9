"""The methods of `World` that ask about a shape, a point or a ray."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic, SupportsIndex, TypeAlias

from .._shapes.solid import as_solid
from .._values import convert
from .._values.generic import Data
from .events import ALL
from .queries import bulk, sight, single

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .._shapes.base import ShapeLike
    from .._shapes.capsules import Circle
    from .._shapes.polygon import Polygon
    from .._shapes.sector import Sector
    from .._values.results import Hit
    from .._values.vec2 import PointLike
    from .batch import Numbers
    from .collider import Collider
    from .pairs.pair_cache import PairCache
    from .queries.context import QueryContext
    from .reports import RayArrays

    Ignored: TypeAlias = Collider[Data] | SupportsIndex | Iterable[Collider[Data] | SupportsIndex | None] | None


class Queries(Generic[Data]):
    """A part of `World`. An argument has the same name and the same meaning in every query."""

    __slots__ = ("_cache", "_context")

    _cache: PairCache
    _context: QueryContext

    def query(
        self,
        shape: ShapeLike,
        *,
        mask: int | None = None,
        ignore: Ignored[Data] = (),
        sensors: bool = True,
        touching: bool = True,
        inside: bool = False,
    ) -> list[Collider[Data]]:
        """Return the colliders that overlap a shape, sorted by id.

        If `shape` is a collider, it is left out of the answer, and `mask` defaults to its mask. `ignore` is a collider,
        an id, or several. With `touching=False`, sharing an edge is not enough. With `inside=True`, the shape must
        contain the whole collider.
        """
        found: list[Collider[Data]] = single.query(self._context, shape, mask, ignore, sensors, touching)
        if inside is not False and convert.switch(inside, "inside"):
            return list(filter(as_solid(shape, "shape").contains, found))
        return found

    def query_many(
        self,
        shape: ShapeLike,
        positions: Numbers,
        angles: Numbers | float | None = None,
        *,
        mask: int | None = None,
        ignore: Ignored[Data] = None,
        sensors: bool = True,
        touching: bool = True,
    ) -> NDArray[np.int64]:
        """Return what `query` finds for a shape in each pose, as a sorted `(m, 2)` NumPy array of row and id.

        The shape is posed as a collider's is. Pass one angle for all the positions, or one for each. `ignore` is as
        for `raycast_many`.
        """
        threads = self._cache.search.threads
        found: NDArray[np.int64] = bulk.query_many(
            self._context, shape, positions, angles, mask, ignore, sensors, touching, threads
        )
        return found

    def query_point(
        self,
        point: PointLike,
        *,
        mask: int | None = None,
        ignore: Ignored[Data] = (),
        sensors: bool = True,
        touching: bool = True,
    ) -> list[Collider[Data]]:
        """Return the colliders that contain a point, sorted by id. With `touching=False`, an edge is not enough."""
        found: list[Collider[Data]] = single.query_point(self._context, point, mask, ignore, sensors, touching)
        return found

    def nearest(
        self,
        shape_or_point: ShapeLike | PointLike,
        k: int = 1,
        *,
        mask: int | None = None,
        within: float = math.inf,
        ignore: Ignored[Data] = (),
        sensors: bool = True,
    ) -> list[tuple[Collider[Data], float]]:
        """Return up to `k` colliders no farther than `within`, each with its distance, nearest first."""
        found: list[tuple[Collider[Data], float]] = single.nearest(
            self._context, shape_or_point, k, within, mask, ignore, sensors
        )
        return found

    def nearest_many(
        self,
        points: Numbers,
        k: int = 1,
        *,
        mask: int | None = None,
        within: float = math.inf,
        ignore: Ignored[Data] = None,
        sensors: bool = True,
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Return `nearest` for each point, as `(n, k)` NumPy arrays of ids and distances, with -1 and inf for none.

        `ignore` is as for `raycast_many`.
        """
        return bulk.nearest_many(self._context, points, k, within, mask, ignore, sensors, self._cache.search.threads)

    def raycast(
        self,
        start: PointLike,
        end: PointLike,
        *,
        mask: int | None = None,
        ignore: Ignored[Data] = (),
        sensors: bool = False,
    ) -> Hit[Data] | None:
        """Return the first hit of the ray from `start` to `end`, or `None`."""
        hit: Hit[Data] | None = single.raycast(self._context, start, end, mask, ignore, sensors, False)
        return hit

    def raycast_all(
        self,
        start: PointLike,
        end: PointLike,
        *,
        mask: int | None = None,
        ignore: Ignored[Data] = (),
        sensors: bool = False,
    ) -> list[Hit[Data]]:
        """Return the ray's first hit on each collider, nearest first."""
        hits: list[Hit[Data]] = single.raycast(self._context, start, end, mask, ignore, sensors, True)
        return hits

    def raycast_many(
        self,
        starts: Numbers,
        ends: Numbers,
        *,
        mask: int | None = None,
        ignore: Ignored[Data] = None,
        sensors: bool = False,
    ) -> RayArrays:
        """Return the first hit of each ray, as NumPy arrays. One start or one end stands for all the rays.

        In `ignore`, a list, an array or a batch has a collider or an id for each row, with `None` or -1 for none.
        One collider, one id or a set of them is left out of every row.
        """
        threads = self._cache.search.threads
        found: RayArrays = bulk.raycast_many(self._context, starts, ends, mask, ignore, sensors, threads)
        return found

    def sweep(
        self,
        shape: ShapeLike,
        motion: PointLike,
        *,
        turn: float = 0.0,
        mask: int | None = None,
        ignore: Ignored[Data] = (),
        sensors: bool = False,
    ) -> Hit[Data] | None:
        """Return the first moment that a shape, moving by `motion` and turning by `turn`, would enter a solid."""
        hit: Hit[Data] | None = single.sweep(self._context, shape, motion, turn, mask, ignore, sensors)
        return hit

    def sweep_many(
        self,
        shape: ShapeLike,
        starts: Numbers,
        motions: Numbers,
        *,
        mask: int | None = None,
        ignore: Ignored[Data] = None,
        sensors: bool = False,
    ) -> RayArrays:
        """Return the first hit of a shape that is put at each start and then moves by each motion.

        The arguments and the results are as for `raycast_many`. Without NumPy, each result is a `memoryview`.
        """
        from .queries import scans  # noqa: PLC0415 - few programs need it

        threads = self._cache.search.threads
        found: RayArrays = scans.sweep_many(self._context, shape, starts, motions, mask, ignore, sensors, threads)
        return found

    def visibility_polygon(
        self,
        region: Circle | Sector | Collider[Data],
        *,
        blocked_by: int = ALL,
        ignore: Ignored[Data] = (),
    ) -> Polygon | None:
        """Return the part of a circle or a sector that can be seen from its `center`; `None` from inside a solid.

        The colliders on the layers `blocked_by` cast shadows wherever they would stop a `raycast`.
        """
        seen: Polygon | None = sight.visibility_polygon(self._context, region, blocked_by, ignore)
        return seen

    def in_sight(
        self,
        region: Circle | Sector | Collider[Data],
        *,
        mask: int | None = None,
        blocked_by: int = ALL,
        ignore: Ignored[Data] = (),
        sensors: bool = True,
    ) -> list[Collider[Data]]:
        """Return the colliders on `mask` of which any part can be seen within a circle or a sector, by id.

        A collider that is the region is left out, and lends its `mask`. From inside a solid, nothing is seen.
        """
        return sight.in_sight(self._context, region, mask, blocked_by, ignore, sensors)
