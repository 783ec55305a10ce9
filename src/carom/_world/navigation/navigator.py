"""Finds paths for a circle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._shapes.stored import FORMAT, check_format, guarded
from ..._values import convert
from ..._values.errors import brief
from .pathfinder import Pathfinder

if TYPE_CHECKING:
    from ..._values.vec2 import PointLike, Vec2


class Navigator:
    """Knows where a circle can go among a world's enabled static solids. It follows the world's changes by itself."""

    __module__ = "carom"
    __slots__ = ("__weakref__", "_blocked_by", "_finder", "_radius", "_world")

    _world: Any
    _radius: float
    _blocked_by: int
    _finder: Pathfinder | None

    def __init__(self) -> None:
        raise TypeError("a Navigator is made by world.navigator(radius), not by hand")

    @property
    def radius(self) -> float:
        """The radius of the circle."""
        return self._radius

    @property
    def blocked_by(self) -> int:
        """The layers that block it."""
        return self._blocked_by

    def path(self, start: PointLike, goal: PointLike, *, partial: bool = False) -> list[Vec2] | None:
        """Return the points of a shortest way from `start` to `goal`, both included, or `None` if there is no way.

        An end that is too near a wall, or inside one, is moved to the nearest free place. With `partial=True`, a goal
        that cannot be reached gives the way to the nearest point that can.
        """
        first, last = convert.point(start, "start", ValueError), convert.point(goal, "goal", ValueError)
        return self._pathfinder().path(first, last, convert.switch(partial, "partial"))

    def _pathfinder(self) -> Pathfinder:
        if self._finder is None:  # made late, since a pickle may load a navigator before its world is whole
            self._finder = Pathfinder(self._world._context, self._radius, self._blocked_by)
        return self._finder

    def __repr__(self) -> str:
        return f"<Navigator of radius {self._radius:g}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return load_navigator, (FORMAT, self._world, self._radius, self._blocked_by)


def pathfinder_of(via: object) -> Pathfinder:
    if not isinstance(via, Navigator):
        raise TypeError(f"via must come from world.navigator(radius), not {brief(via)}")
    return via._pathfinder()


def make(world: Any, radius: object, blocked_by: object) -> Navigator:
    made = Navigator.__new__(Navigator)
    made._radius, made._blocked_by = convert.size(radius, "radius", ValueError), convert.bits(blocked_by, "blocked_by")
    made._world, made._finder = world, None
    return made


def load_navigator(version: int, world: Any, radius: float, blocked_by: int) -> Navigator:
    """Stored pickles name this function in this module, so neither may ever move or be renamed."""
    check_format(version, "navigator")
    return guarded("navigator", lambda: make(world, radius, blocked_by))
