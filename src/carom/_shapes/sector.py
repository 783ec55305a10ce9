"""A slice of a disc, with a true arc."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Self

from .._native import vec
from .._values import convert, trig
from .._values.errors import ShapeError
from .._values.vec2 import PointLike, Vec2
from .base import Shape, arc_points
from .sealed import read_point, read_radius

if TYPE_CHECKING:
    from .._geometry.building.builder import Builder
    from .mapping import Mapping


class Sector(Shape):
    """A cone of sight: `spread` is the whole opening, from 0 to 2π radians, around `direction`.

    >>> Sector((0, 0), 10, direction=0, spread=math.pi / 2).contains_point((5, 5))
    True
    """

    __slots__ = ()
    __match_args__ = _NAMES = ("center", "radius", "direction", "spread")
    _fields: tuple[Vec2, float, float, float]

    def __init__(self, center: PointLike, radius: float, direction: float, spread: float) -> None:
        self._seal(
            read_point(center, "center"),
            read_radius(radius),
            convert.finite(direction, "direction", ShapeError),
            _read_opening(spread, "spread", 0.0),
        )

    @classmethod
    def from_angles(cls, center: PointLike, radius: float, start: float, sweep: float) -> Self:
        """Make the sector that opens from the angle `start` through `sweep` radians, which may be negative."""
        start, sweep = convert.finite(start, "start", ShapeError), _read_opening(sweep, "sweep", -math.tau)
        return cls(center, radius, start + sweep / 2, abs(sweep))

    @property
    def center(self) -> Vec2:
        """The apex."""
        return self._fields[0]

    @property
    def radius(self) -> float:
        """The distance from the apex to the arc."""
        return self._fields[1]

    @property
    def direction(self) -> float:
        """Where it faces, in radians from +x toward +y."""
        return self._fields[2]

    @property
    def spread(self) -> float:
        """The whole opening, in radians."""
        return self._fields[3]

    @property
    def area(self) -> float:
        """The area."""
        return 0.5 * self.spread * self.radius * self.radius

    def outline(self) -> list[list[Vec2]]:
        """Return one ring: the apex, then the arc."""
        arc = arc_points(self.center, self.radius, self.direction - self.spread / 2, self.spread)
        return [arc[:-1] if self.spread == math.tau else [self.center, *arc]]

    def _centroid(self) -> Vec2:
        half = self.spread / 2
        reach = 2 / 3 * trig.rotation_of(half).imag / half if half else 0.5
        return self.center + Vec2(self.radius * reach, 0).rotated(self.direction)

    def _describe(self, builder: Builder) -> None:
        center, radius, direction, spread = self._fields
        apex, middle = complex(*center), trig.rotation_of(direction)
        if abs(direction) < 100:
            first, last = _side(direction, -spread / 2), _side(direction, spread / 2)
        else:  # the sums would round the opening away
            first, last = (
                vec.unrotate(middle, trig.rotation_of(spread / 2)),
                vec.rotate(middle, trig.rotation_of(spread / 2)),
            )
        if radius == 0 or spread == math.tau:
            builder.chain([apex], radius)
        elif spread < 1 and vec.cross(first, last) <= 0:
            builder.chain([apex, vec.along(apex, middle, radius)], 0.0)
        elif spread <= math.pi:
            builder.sector(apex, radius, first, -first if spread == math.pi else last)
        else:
            builder.sector(apex, radius, first, middle)
            builder.sector(apex, radius, middle, last)

    def _mapped(self, mapping: Mapping) -> Sector:
        radius = self.radius * mapping.factor
        return Sector(mapping.point(self.center), radius, mapping.direction(self.direction), self.spread)

    def _weight(self) -> tuple[float, float]:
        return self.area, self.radius


def _side(direction: float, turn: float) -> complex:
    """Return the direction of a side: exactly an axis or a diagonal, if only the rounding of the sum says otherwise."""
    angle = direction + turn
    nearest = round(angle / (math.pi / 4)) * (math.pi / 4)
    return trig.rotation_of(nearest if abs(angle - nearest) <= (abs(direction) + abs(turn)) * 2.0**-51 else angle)


def _read_opening(value: float, name: str, least: float) -> float:
    opening = convert.finite(value, name, ShapeError)
    if abs(opening) > math.tau:
        raise ShapeError(f"{name} is {value!r}, more than a whole turn of 2π; for degrees use math.radians({value!r})")
    if opening < least:
        raise ShapeError(f"{name} must be from 0 to 2π, not {value!r}")
    return opening
