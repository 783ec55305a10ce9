"""Tiled's objects, each as the simplest kind of shape that fits it after a transform."""

import math
from collections.abc import Iterable

from .._geometry.overlay import polygons, segments
from .._levels.limits import Budget
from .._native import vec
from .._shapes import areas
from .._shapes.affine import keeps_circles, outlined, perpendicular
from .._shapes.base import Shape
from .._shapes.capsules import Capsule, Circle, Point
from .._shapes.composites import Polyline
from .._shapes.polygon import Polygon
from .._shapes.rectangles import AABB, OBB
from .._values import vec2
from .._values.errors import LimitError, ShapeError
from ._affine import Affine, rotation, scaling
from ._records import MapObject

_ROUNDING = 2.0**-48


def object_shape(obj: MapObject, plane: Affine, outer: Affine, budget: Budget) -> Shape:
    """Return an object's shape. Tiled projects it by `plane` first, and turns it on the screen afterwards."""
    pose = rotation(obj.rotation).moved(plane.point(obj.position))
    transform = plane._replace(origin=0j).then(pose).then(outer)
    budget.corners.spend(len(obj.points) or 4, obj.node)
    try:
        if obj.kind in ("polygon", "polyline"):
            return _chain_shape(obj, [transform.point(point) for point in obj.points or (0j,)], budget)
        if obj.kind == "point" or obj.size == 0:  # Tiled shows an object with no size as a marker
            return Point(vec2.of(transform.origin))
        if obj.kind == "rectangle":
            return box_shape(obj.size, transform)
        return _round_shape(obj, transform)
    except (ShapeError, LimitError) as error:
        raise obj.node.error(str(error)) from None


def box_shape(size: complex, transform: Affine) -> Shape:
    """Return the box from the origin to `size`."""
    x_axis, y_axis, _ = transform
    corners = [transform.point(corner) for corner in (0j, complex(size.real, 0), size, complex(0, size.imag))]
    if x_axis.imag == y_axis.real == 0 or x_axis.real == y_axis.imag == 0:
        xs, ys = (corners[0].real, corners[2].real), (corners[0].imag, corners[2].imag)
        return AABB.from_bounds(min(xs) + 0.0, min(ys) + 0.0, max(xs) + 0.0, max(ys) + 0.0)
    if perpendicular(x_axis, y_axis):
        width, height = abs(size.real) * _length(x_axis), abs(size.imag) * _length(y_axis)
        return OBB(vec2.of(transform.point(_half(size))), width, height, _angle(x_axis))
    return _convex(corners)


def _round_shape(obj: MapObject, transform: Affine) -> Shape:
    middle = _half(obj.size)
    rx, ry = abs(middle.real), abs(middle.imag)
    transform = transform._replace(origin=transform.point(middle))
    if rx == 0 or ry == 0:
        return Polyline([vec2.of(transform.point(end)) for end in (-middle, middle)])
    if obj.kind == "ellipse":
        unit = scaling(rx, ry).then(transform)
        if keeps_circles(unit.x_axis, unit.y_axis):
            return Circle(vec2.of(unit.origin), _length(unit.x_axis) if rx != ry else rx * _scale(transform))
        return _convex([unit.point(complex(*point)) for point in _UNIT_CIRCLE])
    radius = min(rx, ry)
    end = complex(rx - radius, ry - radius)
    if keeps_circles(transform.x_axis, transform.y_axis):
        return Capsule(vec2.of(transform.point(-end)), vec2.of(transform.point(end)), radius * _scale(transform))
    outline = Capsule(vec2.of(-end), vec2.of(end), radius).outline()[0]
    return _convex([transform.point(complex(*point)) for point in outline])


def _chain_shape(obj: MapObject, points: list[complex], budget: Budget) -> Shape:
    corners = [vec2.of(point) for point in points]
    if obj.kind == "polyline":
        return Polyline(corners)
    try:
        return Polygon(corners)
    except ShapeError:
        filled = _filled(points, obj, budget)
    if filled is None:
        budget.warn(obj.node, "the polygon has no area, so its outline is used")
        return Polyline(corners, closed=True)
    budget.warn(obj.node, "the polygon crosses itself, so the area that Tiled fills is used")
    return filled


def _filled(points: list[complex], obj: MapObject, budget: Budget) -> Shape | None:
    try:
        found = polygons.overlay([points], [], segments.EVEN_ODD, budget.crossings.limit)
    except LimitError:
        budget.crossings.require(budget.crossings.limit + 1, obj.node)
    budget.crossings.spend(len({corner for part in found for ring in part for corner in ring} - set(points)), obj.node)
    return areas.shape_of(found)


def _convex(points: Iterable[complex]) -> Shape:
    return outlined([vec2.of(point) for point in points])


def _angle(axis: complex) -> float:
    """Return a direction, rounded in degrees: it is then the one typed in Tiled, and alike on every platform."""
    return math.radians(round(math.degrees(math.atan2(axis.imag, axis.real)), 10))


def _half(size: complex) -> complex:
    return complex(size.real / 2, size.imag / 2)


def _scale(transform: Affine) -> float:
    return _length(transform.x_axis)


def _length(axis: complex) -> float:
    """Return a length without the rounding of a turn, so that a size typed in Tiled comes out as typed."""
    length = vec.length(axis)
    return 1.0 if abs(length - 1) <= _ROUNDING else length


_UNIT_CIRCLE = Polygon.ellipse((0, 0), 1, 1).points
