"""Points, segments, circles and capsules: a spine, grown by a radius."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from .._values.vec2 import PointLike, Vec2
from .base import Shape, arc_points, midpoint
from .sealed import read_point, read_radius, speed_up_circles

if TYPE_CHECKING:
    from .._geometry.building.builder import Builder
    from .mapping import Mapping


class Point(Shape):
    """A single point."""

    __slots__ = ()
    __match_args__ = _NAMES = ("position",)
    _fields: tuple[Vec2]

    def __init__(self, position: PointLike) -> None:
        self._seal(read_point(position, "position"))

    @property
    def position(self) -> Vec2:
        """Where it is."""
        return self._fields[0]

    @property
    def center(self) -> Vec2:
        """The same as `position`."""
        return self._fields[0]

    @property
    def area(self) -> float:
        """Always 0."""
        return 0.0

    def outline(self) -> list[list[Vec2]]:
        """Return one list that holds the point."""
        return [[self.position]]

    def _describe(self, builder: Builder) -> None:
        builder.chain([complex(*self._fields[0])], 0.0)

    def _mapped(self, mapping: Mapping) -> Point:
        return Point(mapping.point(self.position))

    def _weight(self) -> tuple[float, float]:
        return 0.0, 0.0


class Circle(Shape):
    """A solid disc.

    >>> Circle((0, 0), 5).contact(Circle((8, 0), 5)).push
    Vec2(-2.0, 0.0)
    """

    __slots__ = ()
    __match_args__ = _NAMES = ("center", "radius")
    _fields: tuple[Vec2, float]

    def __init__(self, center: PointLike, radius: float) -> None:
        self._seal_circle(center, radius)

    @property
    def center(self) -> Vec2:
        """The middle."""
        return self._fields[0]

    @property
    def radius(self) -> float:
        """The distance from the middle to the edge."""
        return self._fields[1]

    @property
    def area(self) -> float:
        """The area."""
        return math.pi * self.radius * self.radius

    def outline(self) -> list[list[Vec2]]:
        """Return one ring of points on the edge."""
        return [arc_points(self.center, self.radius, 0.0, math.tau)[:-1]]

    def _describe(self, builder: Builder) -> None:
        builder.chain([complex(*self._fields[0])], self._fields[1])

    def _mapped(self, mapping: Mapping) -> Circle:
        return Circle(mapping.point(self.center), self.radius * mapping.factor)

    def _weight(self) -> tuple[float, float]:
        return self.area, 0.0


speed_up_circles(Circle)


class _Spine(Shape):
    """A shape with two ends."""

    __slots__ = ()

    @property
    def start(self) -> Vec2:
        """One end of the line through its middle."""
        start: Vec2 = self._fields[0]
        return start

    @property
    def end(self) -> Vec2:
        """The other end."""
        end: Vec2 = self._fields[1]
        return end

    @property
    def center(self) -> Vec2:
        """Halfway between the ends."""
        return midpoint(self.start, self.end)

    @property
    def length(self) -> float:
        """The distance from `start` to `end`."""
        return (self.end - self.start).length


class Segment(_Spine):
    """A straight line between two points, with no thickness."""

    __slots__ = ()
    __match_args__ = _NAMES = ("start", "end")

    def __init__(self, start: PointLike, end: PointLike) -> None:
        self._seal(read_point(start, "start"), read_point(end, "end"))

    @property
    def area(self) -> float:
        """Always 0."""
        return 0.0

    def outline(self) -> list[list[Vec2]]:
        """Return one list that holds the two ends."""
        return [[self.start, self.end]]

    def _describe(self, builder: Builder) -> None:
        builder.chain([complex(*self._fields[0]), complex(*self._fields[1])], 0.0)

    def _mapped(self, mapping: Mapping) -> Segment:
        return Segment(mapping.point(self.start), mapping.point(self.end))

    def _weight(self) -> tuple[float, float]:
        return 0.0, self.length


class Capsule(_Spine):
    """Everything within `radius` of the segment from `start` to `end`."""

    __slots__ = ()
    __match_args__ = _NAMES = ("start", "end", "radius")
    _fields: tuple[Vec2, Vec2, float]

    def __init__(self, start: PointLike, end: PointLike, radius: float) -> None:
        self._seal(read_point(start, "start"), read_point(end, "end"), read_radius(radius))

    @property
    def radius(self) -> float:
        """Half the thickness."""
        return self._fields[2]

    @property
    def area(self) -> float:
        """The area."""
        return self.radius * (math.pi * self.radius + 2 * self.length)

    def outline(self) -> list[list[Vec2]]:
        """Return one ring of points on the edge."""
        heading = (self.end - self.start).angle
        front = arc_points(self.end, self.radius, heading - math.pi / 2, math.pi)
        return [front + arc_points(self.start, self.radius, heading + math.pi / 2, math.pi)]

    def _describe(self, builder: Builder) -> None:
        builder.chain([complex(*self._fields[0]), complex(*self._fields[1])], self._fields[2])

    def _mapped(self, mapping: Mapping) -> Capsule:
        return Capsule(mapping.point(self.start), mapping.point(self.end), self.radius * mapping.factor)

    def _weight(self) -> tuple[float, float]:
        return self.area, self.length
