"""Transforms that may stretch and shear."""

from __future__ import annotations

from typing import Any

from .._native import vec
from .._values import convert, vec2
from .._values.errors import ShapeError
from .._values.vec2 import Vec2
from . import areas
from .base import Shape
from .composites import Compound, Polyline
from .mapping import Mapping
from .polygon import Polygon
from .rectangles import AABB, OBB

_ROUNDING = 2.0**-48


class Shearing(Mapping):
    """Takes the x axis, the y axis and the origin to three given vectors. `factor` holds only if it keeps circles."""

    __slots__ = ("x_axis", "y_axis")

    def __init__(self, x_axis: complex, y_axis: complex, origin: complex) -> None:
        super().__init__(0j, origin, factor=vec.length(x_axis))
        self.x_axis, self.y_axis = x_axis, y_axis

    def vector(self, x: float, y: float) -> complex:
        return vec.along(vec.scale(self.x_axis, x), self.y_axis, y)

    def points(self, points: tuple[Vec2, ...]) -> list[Vec2]:
        return [vec2.of(self.vector(x, y) + self.target) for x, y in points]

    def direction(self, angle: float) -> float:
        return vec2.of(self.vector(*Vec2(1, 0).rotated(angle))).angle


def transformed(shape: Shape, numbers: tuple[float, ...], tolerance: float | None) -> Shape:
    a, b, c, d, e, f = (convert.coordinate(n, name, ShapeError) for n, name in zip(numbers, "abcdef", strict=True))
    if a * d == b * c:
        raise ShapeError(f"a * d - b * c is 0 for {(a, b, c, d)}, which flattens the shape; no scale may be 0")
    return _mapped(shape, Shearing(complex(a, b), complex(c, d), complex(e, f)), areas.read_tolerance(tolerance))


def _mapped(shape: Any, mapping: Shearing, tolerance: float | None) -> Shape:
    if isinstance(shape, Compound):
        return Compound([_mapped(part, mapping, tolerance) for part in shape.shapes])
    if isinstance(shape, (AABB, OBB)):
        return _box(shape, mapping)
    x_axis, y_axis = mapping.x_axis, mapping.y_axis
    if (getattr(shape, "radius", 0) == 0 and not hasattr(shape, "spread")) or keeps_circles(x_axis, y_axis):
        same: Shape = shape._mapped(mapping)
        return same
    if tolerance is not None:
        tolerance /= vec.length(complex(vec.length(x_axis), vec.length(y_axis)))  # no direction is stretched more
    flat = areas.shape_of(areas.overlay(areas.rings_of(shape, tolerance), []))
    return outlined(mapping.points(tuple(shape.outline()[0]))) if flat is None else _mapped(flat, mapping, None)


def _box(box: AABB | OBB, mapping: Shearing) -> Shape:
    along = Vec2(1, 0).rotated(box.angle if isinstance(box, OBB) else 0.0)
    first, second = mapping.vector(*along), mapping.vector(-along.y, along.x)
    corners = mapping.points(tuple(box.outline()[0]))
    if isinstance(box, AABB) and (first.imag == second.real == 0 or first.real == second.imag == 0):
        return AABB.around(corners)
    if perpendicular(first, second):
        width, height = box.width * vec.length(first), box.height * vec.length(second)
        return OBB(mapping.point(box.center), width, height, vec2.of(first).angle)
    return outlined(corners)


def outlined(corners: list[Vec2]) -> Shape:
    try:
        return Polygon(corners)
    except ShapeError:  # it has no area
        return Polyline(corners, closed=True)


def perpendicular(a: complex, b: complex) -> bool:
    return abs(vec.dot(a, b)) <= _ROUNDING * vec.length(a) * vec.length(b)


def keeps_circles(x_axis: complex, y_axis: complex) -> bool:
    a, b = vec.length(x_axis), vec.length(y_axis)
    return perpendicular(x_axis, y_axis) and abs(a - b) <= _ROUNDING * a
