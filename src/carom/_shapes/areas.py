"""Shapes as rings for the overlay, and its polygons as shapes."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from .._geometry.overlay import polygons, segments
from .._native import vec
from .._values import convert, trig, vec2
from .._values.errors import LimitError, ShapeError, brief
from .._values.vec2 import PointLike, Vec2
from .base import Shape, as_shape
from .capsules import Capsule, Circle, Point, Segment
from .composites import Compound, Polyline
from .polygon import Polygon, read_extent, sides_within
from .rings import area_error, centroid, edges, read_points, signed_area, spread
from .sector import Sector

Ring: TypeAlias = list[complex]
Area: TypeAlias = Polygon | Compound
FillRule: TypeAlias = Literal["evenodd", "nonzero"]

MAX_CORNERS = 1_000_000
MAX_CROSSINGS = 1_000_000
_FILL_RULES = {"evenodd": segments.EVEN_ODD, "nonzero": segments.NONZERO}
_OPERATIONS = {"union": segments.UNION, "intersection": segments.INTERSECTION, "difference": segments.DIFFERENCE}


def read_rule(rule: object) -> int:
    if not isinstance(rule, str) or rule not in _FILL_RULES:
        kind = ValueError if isinstance(rule, str) else TypeError
        raise kind(f'rule must be "evenodd" or "nonzero", not {brief(rule)}')
    return _FILL_RULES[rule]


def read_tolerance(tolerance: float | None) -> float | None:
    return None if tolerance is None else read_extent(tolerance, "tolerance")


def check_corners(count: int, name: str) -> None:
    if count > MAX_CORNERS:
        raise LimitError(f"{name} has more than {MAX_CORNERS:,} corners, which is the limit; simplify it, or split it")


def fill(rings: Iterable[Iterable[PointLike]], rule: FillRule = "evenodd") -> Polygon | Compound | None:
    """Return the area that a Canvas would fill, or `None` if there is none. Rings may cross, touch, repeat and nest.

    >>> fill([[(0, 0), (4, 4), (4, 0), (0, 4)]]).area
    8.0
    """
    code, given = read_rule(rule), convert.readable(rings, "rings")
    if isinstance(given, (str, bytes, dict)) or not isinstance(given, Iterable):
        raise TypeError(f"rings must be a list of rings, each a list of points, not {brief(given)}")
    found, count = [], 0
    for index, ring in enumerate(given):
        try:
            found.append(read_points(ring, f"rings[{index}]"))
        except TypeError as error:
            raise TypeError(f"{error}; for a single ring, pass [points]") from None
        count += len(found[-1]) or 1
        check_corners(count, "rings")
    return shape_of(overlay(found, [], code))


def combine(shape: object, other: object, operation: str, tolerance: float | None) -> Area | None:
    tolerance = read_tolerance(tolerance)
    first, second = operand(shape, "the shape", tolerance), operand(other, "other", tolerance)
    return shape_of(overlay(first, second, _OPERATIONS[operation]))


def overlay(first: list[Ring], second: list[Ring], rule: int = segments.UNION) -> list[list[Ring]]:
    return polygons.overlay(first, second, rule, MAX_CROSSINGS)


def shape_of(found: list[list[Ring]]) -> Area | None:
    parts = [Polygon._sound(polygon) for polygon in found]
    return Compound(parts) if len(parts) > 1 else parts[0] if parts else None


def parts_of(shape: Shape) -> tuple[Shape, ...]:
    return shape._parts if isinstance(shape, Compound) else (shape,)


def is_line(part: Shape) -> bool:
    return isinstance(part, (Point, Segment)) or (isinstance(part, Polyline) and part.radius == 0)


def operand(value: object, name: str, tolerance: float | None) -> list[Ring]:
    found: list[Ring] = []
    count = 0
    for part in parts_of(as_shape(value, name)):
        if is_line(part):
            raise ShapeError(
                f"{name} must have an area, and {brief(part)} has none; give it a radius, as in a Circle or a Capsule"
            )
        for ring in rings_of(part, tolerance):
            found.append(ring)
            count += len(ring)
        check_corners(count, name)
    return found


def rings_of(part: Any, tolerance: float | None) -> list[Ring]:
    """Return rings that wind around the inside of one part at least once, and around nothing else."""
    if isinstance(part, Polygon):
        return part._rings()
    if not isinstance(part, (Circle, Capsule, Polyline, Sector)):
        return [part._corners()]
    if part.radius == 0:
        return []
    radius, sides = part.radius, sides_within(part.radius, tolerance)
    if isinstance(part, Sector) and part.spread < math.tau:
        apex, middle, half = complex(*part.center), trig.rotation_of(part.direction), trig.rotation_of(part.spread / 2)
        return [[apex, *_arc(apex, radius, vec.unrotate(middle, half), vec.rotate(middle, half), part.spread, sides)]]
    points = (
        part._chain() if isinstance(part, Polyline) else [part.start, part.end] if isinstance(part, Capsule) else []
    )
    if len(set(points)) < 2:
        return [spread(_spokes(sides), complex(*part.center), radius)]
    return [_stroke([complex(*point) for point in points], radius, sides)]


@lru_cache(16)
def _spokes(sides: int) -> Ring:
    return [trig.rotation_of(math.tau * k / sides) for k in range(sides)]


def _arc(center: complex, radius: float, first: complex, last: complex, angle: float, sides: int) -> Ring:
    steps = math.ceil(angle / math.tau * sides)
    between = (vec.rotate(first, trig.rotation_of(angle * k / steps)) for k in range(1, steps))
    return spread([first, *between, last], center, radius)


def _stroke(points: Ring, radius: float, sides: int) -> Ring:
    """Go along the right side of a chain and back. The ring sums a box for each link and a wedge for each turn."""
    walk, ring = points + points[-2:0:-1], []
    normals = [-vec.left(vec.unit(end - start)) for start, end in edges(walk)]
    for k, point in enumerate(walk):
        before, after = normals[k - 1], normals[k]
        if vec.cross(before, after) >= 0:
            angle = abs(Vec2(vec.dot(before, after), vec.cross(before, after)).angle)
            ring += _arc(point, radius, before, after, angle, sides)
        else:
            ring += vec.along(point, before, radius), point, vec.along(point, after, radius)
        check_corners(len(ring), "the outline of a Polyline")
    return ring


def merged_measures(parts: tuple[Shape, ...]) -> tuple[float, Vec2] | None:
    """Return the area and the centroid of some parts as one solid, or `None` if they share no area."""
    solids = [part for part in parts if not is_line(part)]
    share = min(1 / 500, len(solids) / 1e5 + 5e-5)  # of a radius; many parts get fewer sides each
    found = [ring for part in solids for ring in rings_of(part, getattr(part, "radius", 0) * share)]
    merged = [ring for polygon in polygons.overlay(found, [], segments.UNION, 1 << 27) for ring in polygon]
    area = math.fsum(map(signed_area, merged))
    if not merged or math.fsum(map(signed_area, found)) - area <= 64 * math.fsum(map(area_error, found)):
        return None
    return area, vec2.of(centroid(merged, area, merged[0][0]))
