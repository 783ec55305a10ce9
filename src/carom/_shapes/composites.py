"""Shapes made of other shapes: polylines and compounds."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from .._values import convert
from .._values.errors import LimitError, ShapeError, brief
from .._values.vec2 import PointLike, Vec2
from . import rings
from .base import Shape, ShapeLike, as_shape
from .capsules import Capsule
from .sealed import read_radius
from .sector import Sector

if TYPE_CHECKING:
    from .._geometry.building.builder import Builder
    from .mapping import Mapping

MAX_PARTS = 1_000_000
MAX_NESTING = 32


class Polyline(Shape):
    """A hollow chain of segments, each grown by `radius`. It may cross itself."""

    __slots__ = ()
    __match_args__ = _NAMES = ("points", "closed", "radius")
    _fields: tuple[tuple[Vec2, ...], bool, float]

    def __init__(self, points: Iterable[PointLike], closed: bool = False, radius: float = 0.0) -> None:
        given, closed = rings.read_points(points, "points"), convert.switch(closed, "closed")
        if not given:
            raise ShapeError("points is empty; a Polyline needs at least one point")
        chain = [point for point, _ in groupby(given)]
        if closed and len(chain) > 1 and chain[0] == chain[-1]:
            chain.pop()
        rings.check_count(len(chain), "points")
        self._seal(rings.as_vectors(chain), closed, read_radius(radius))

    @property
    def points(self) -> tuple[Vec2, ...]:
        """The corners, without repeats."""
        return self._fields[0]

    @property
    def closed(self) -> bool:
        """Whether a segment joins the last point to the first."""
        return self._fields[1]

    @property
    def radius(self) -> float:
        """Half the thickness."""
        return self._fields[2]

    @property
    def center(self) -> Vec2:
        """The centroid of the line."""
        return _centroid(self._links(0.0))

    def outline(self) -> list[list[Vec2]]:
        """Return the chain, back to its first point if closed; with a radius, one ring for each segment."""
        return [link.outline()[0] for link in self._links(self.radius)] if self.radius else [self._chain()]

    def _chain(self) -> list[Vec2]:
        points, closed, _ = self._fields
        return [*points, points[0]] if closed and len(points) > 2 else list(points)

    def _links(self, radius: float) -> list[Shape]:
        chain = self._chain()
        return [Capsule(start, end, radius) for start, end in pairwise(chain if len(chain) > 1 else chain * 2)]

    def _describe(self, builder: Builder) -> None:
        builder.chain([complex(x, y) for x, y in self._chain()], self._fields[2])

    def _mapped(self, mapping: Mapping) -> Polyline:
        return Polyline(mapping.points(self.points), self.closed, self.radius * mapping.factor)

    def _weight(self) -> tuple[float, float]:
        length = math.fsum((end - start).length for start, end in pairwise(self._chain()))
        return self.radius * (math.pi * self.radius + 2 * length), length


class Compound(Shape):
    """The union of some shapes, as one solid."""

    __slots__ = ("_measures", "_nesting", "_parts")
    __match_args__ = _NAMES = ("shapes",)
    _fields: tuple[tuple[Shape, ...]]
    _parts: tuple[Shape, ...]
    _nesting: int
    _measures: tuple[float, Vec2]

    def __init__(self, shapes: Iterable[ShapeLike]) -> None:
        shapes = convert.readable(shapes, "shapes")
        if not isinstance(shapes, Iterable):
            raise TypeError(f"shapes must be a list of shapes, not {brief(shapes)}")
        given: list[Shape] = []
        parts: list[Shape] = []
        for index, value in enumerate(shapes):
            shape = as_shape(value, f"shapes[{index}]")
            given.append(shape)
            parts += shape._parts if isinstance(shape, Compound) else (shape,)
            if len(parts) > MAX_PARTS:
                raise LimitError(f"shapes has more than {MAX_PARTS:,} parts; add them to a World instead")
        if not given:
            raise ShapeError("shapes is empty; a Compound needs at least one shape")
        nesting = 1 + max((shape._nesting for shape in given if isinstance(shape, Compound)), default=0)
        if nesting > MAX_NESTING:  # flattened, so that building one up in a loop never meets the recursion limit
            given, nesting = parts, 1
        self._seal(tuple(given))
        self._parts, self._nesting = tuple(parts), nesting

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """The parts."""
        return self._fields[0]

    @property
    def area(self) -> float:
        """The area. Where parts overlap, it counts once."""
        return self._measured()[0]

    @property
    def center(self) -> Vec2:
        """The centroid. Where parts overlap, the area counts once."""
        return self._measured()[1]

    def _measured(self) -> tuple[float, Vec2]:
        if not hasattr(self, "_measures"):
            from . import areas  # noqa: PLC0415 - it is loaded at first use

            parts = self._parts
            self._measures = areas.merged_measures(parts) or (
                math.fsum(part._weight()[0] for part in parts),
                _centroid(list(parts)),
            )
        return self._measures

    def outline(self) -> list[list[Vec2]]:
        """Return the outlines of all the parts."""
        return [ring for part in self._parts for ring in part.outline()]

    def _describe(self, builder: Builder) -> None:
        for part in self._parts:
            part._describe(builder)

    def _mapped(self, mapping: Mapping) -> Compound:
        return Compound([shape._mapped(mapping) for shape in self.shapes])


def _centroid(parts: list[Shape]) -> Vec2:
    """Weigh the parts by area; if none has any, by length; if all are points, alike."""
    centers = [part._centroid() if isinstance(part, Sector) else part.center for part in parts]
    areas, lengths = zip(*(part._weight() for part in parts), strict=True)
    weights = areas if any(areas) else lengths if any(lengths) else (1.0,) * len(parts)
    total, first = math.fsum(weights), centers[0]
    x, y = (math.fsum(w * (c[axis] - first[axis]) for w, c in zip(weights, centers, strict=True)) for axis in (0, 1))
    return first + (x / total, y / total)
