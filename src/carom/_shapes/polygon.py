"""Convex and concave polygons, with holes."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from .._geometry.building import trapezoids
from .._native import vec
from .._values import convert, trig, vec2
from .._values.errors import ShapeError, brief
from .._values.vec2 import PointLike, Vec2
from . import rings
from .base import Shape
from .sealed import read_point, read_radius

if TYPE_CHECKING:
    from .._geometry.building.builder import Builder
    from .mapping import Mapping


class Polygon(Shape):
    """A solid outline, convex or concave, with optional `holes`. The points may run either way round.

    Repeated, closing and collinear points are dropped. Rings may touch, but not cross.

    >>> Polygon([(0, 0), (3, 0), (6, 0), (6, 4), (0, 4), (0, 0)])
    Polygon([(0.0, 0.0), (6.0, 0.0), (6.0, 4.0), (0.0, 4.0)])
    """

    __slots__ = ("_center", "_oriented")
    __match_args__ = _NAMES = ("points", "holes")
    _fields: tuple[tuple[Vec2, ...], tuple[tuple[Vec2, ...], ...]]
    _center: Vec2
    _oriented: list[list[complex]]  # kept by the result of an overlay, which is often cut again

    def __init__(self, points: Iterable[PointLike], holes: Iterable[Iterable[PointLike]] = ()) -> None:
        holes = convert.readable(holes, "holes")
        if not isinstance(holes, (tuple, Iterable)):
            raise TypeError(f"holes must be a list of rings, each a list of points, not {brief(holes)}")
        found = [_read_ring(points, "points")]
        for k, hole in enumerate(holes):
            found.append(_read_ring(hole, f"holes[{k}]"))
        _check(found)
        self._seal(rings.as_vectors(found[0]), tuple(map(rings.as_vectors, found[1:])))

    @classmethod
    def hull(cls, points: Iterable[PointLike]) -> Self:
        """Make the smallest convex polygon around some points."""
        given = rings.read_points(iter(points) if isinstance(points, (set, frozenset)) else points, "points")
        return cls([vec2.of(point) for point in rings.hull(given) or given])

    @classmethod
    def regular(cls, center: PointLike, radius: float, sides: int) -> Self:
        """Make a polygon with equal sides. Its corners lie `radius` from `center`, the first toward +x."""
        middle, radius = read_point(center, "center"), read_extent(radius, "radius")
        if convert.whole(sides, "sides", -(2**63)) < 3:
            raise ShapeError(f"sides must be 3 or more, not {sides!r}")
        rings.check_count(sides, "sides")
        return cls(_oval(middle, radius, radius, 0.0, sides))

    @classmethod
    def ellipse(
        cls, center: PointLike, rx: float, ry: float, angle: float = 0.0, tolerance: float | None = None
    ) -> Self:
        """Make a polygon within `tolerance` of an ellipse; by default, within 1/500 of its larger radius."""
        middle, rx, ry = read_point(center, "center"), read_extent(rx, "rx"), read_extent(ry, "ry")
        angle = convert.finite(angle, "angle", ShapeError)
        sides = sides_within(max(rx, ry), None if tolerance is None else read_extent(tolerance, "tolerance"))
        return cls(_oval(middle, rx, ry, angle, sides))

    @classmethod
    def _sound(cls, found: list[list[complex]]) -> Self:
        """Take rings that are known not to cross, with the inside to their left."""
        polygon = cls.__new__(cls)
        polygon._oriented = list(map(rings.tidied, found))
        outside, *holes = map(rings.as_vectors, polygon._oriented)
        polygon._seal(outside, tuple(holes))
        return polygon

    @property
    def points(self) -> tuple[Vec2, ...]:
        """The corners of the outside, in the order given."""
        return self._fields[0]

    @property
    def holes(self) -> tuple[tuple[Vec2, ...], ...]:
        """The corners of each hole."""
        return self._fields[1]

    @property
    def area(self) -> float:
        """The area, less the holes."""
        return math.fsum(map(rings.signed_area, self._rings()))

    @property
    def center(self) -> Vec2:
        """The centroid."""
        if not hasattr(self, "_center"):
            self._center = vec2.of(rings.centroid(self._rings(), self.area, complex(*self.points[0])))
        return self._center

    def outline(self) -> list[list[Vec2]]:
        """Return the outside, then each hole."""
        return [list(ring) for ring in (self.points, *self.holes)]

    def _rings(self) -> list[list[complex]]:
        if hasattr(self, "_oriented"):
            return self._oriented
        return rings.oriented([rings.read_points(ring, "points") for ring in (self._fields[0], *self._fields[1])])

    def _describe(self, builder: Builder) -> None:
        found = self._rings()
        if len(found) == 1 and rings.is_convex(found[0]):
            builder.convex(found[0])
            return
        for ring in found:
            builder.edges(ring)
        trapezoids.fill(found, builder)

    def _mapped(self, mapping: Mapping) -> Polygon:
        if mapping.factor == 0:
            raise ShapeError("factor is 0, which leaves a polygon no area; use Point(polygon.center)")
        mapped = Polygon.__new__(Polygon)
        outside, holes = self._fields
        mapped._restore((mapping.points(outside), map(mapping.points, holes)))
        return mapped

    def _restore(self, fields: tuple[Any, ...]) -> None:
        # No search for crossings: the outline was sound once, and rounding must not make it unusable.
        outside, holes = fields
        self._seal(rings.restored(outside), tuple(map(rings.restored, holes)))

    def _weight(self) -> tuple[float, float]:
        return self.area, 0.0

    def __repr__(self) -> str:
        return super().__repr__() if self.holes else super().__repr__().removesuffix(", [])") + ")"


def _read_ring(points: Iterable[PointLike], name: str) -> list[complex]:
    given = rings.read_points(points, name)
    ring = rings.cleaned(given)
    rings.check_count(len(ring), name)
    if len(ring) < 3:
        raise _no_area(name, given)
    return ring


def _no_area(name: str, ring: list[complex]) -> ShapeError:
    shown = brief([(point.real, point.imag) for point in ring[:12]])
    return ShapeError(
        f"{name} has no area: {shown}; give 3 or more corners that are not on one line, or use a Polyline"
    )


def _check(found: list[list[complex]]) -> None:
    oriented = rings.oriented(found)
    if len(found) > 1 or not rings.is_convex(oriented[0]):
        place = trapezoids.find_crossing(oriented)
        if place is not None:
            where = f"({place.real + 0.0:.12g}, {place.imag + 0.0:.12g})"
            if len(found) == 1:
                raise ShapeError(f"points cross at {where}; put them in order around the outline, or use carom.fill")
            raise ShapeError(
                f"points and holes cross at {where}; no ring may cross another or itself, "
                "and each hole must lie inside the outline and outside the other holes; carom.fill takes any rings"
            )
    areas = list(map(rings.signed_area, oriented))
    for index, ring in enumerate(found):
        if (abs(areas[index]) if index else math.fsum(areas)) <= rings.area_error(ring):
            raise _no_area(f"holes[{index - 1}]" if index else "points", ring)


def read_extent(value: float, name: str) -> float:
    extent = read_radius(value, name)
    if extent == 0:
        raise ShapeError(f"{name} must be more than 0 for a polygon, not {value!r}")
    return extent


def sides_within(radius: float, tolerance: float | None, share: float = 1.0) -> int:
    """Return how many sides keep a polygon within `tolerance` of a circle, of which only a `share` may be needed."""
    error = 1 / 500 if tolerance is None else tolerance / radius
    # A side that spans the angle a strays at most r * a * a / 8 from the curve.
    sides = 4 * max(2, math.ceil(math.tau / 4 / math.sqrt(8 * max(error, 1e-30))))
    rings.check_count(int(sides * share), f"tolerance={tolerance!r}")
    return sides


def _oval(center: Vec2, rx: float, ry: float, angle: float, sides: int) -> list[Vec2]:
    middle, rotation = complex(*center), trig.rotation_of(angle)
    spokes = (trig.rotation_of(math.tau * k / sides) for k in range(sides))
    return [vec2.of(vec.rotate(complex(rx * spoke.real, ry * spoke.imag), rotation) + middle) for spoke in spokes]
