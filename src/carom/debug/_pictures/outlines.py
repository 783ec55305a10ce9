"""The figure of each kind of shape."""

import math
from itertools import pairwise

from ..._shapes.base import Shape
from ..._shapes.capsules import Capsule, Circle, Point, Segment
from ..._shapes.composites import Compound, Polyline
from ..._shapes.polygon import Polygon
from ..._shapes.rectangles import AABB, OBB
from ..._shapes.sector import Sector
from ..._values.vec2 import Vec2
from .figures import AREA, DOT, HOLE, LINE, Figure, Path, polyline


def figure_of(shape: Shape) -> Figure:
    """Make the shape's figure and keep it on the shape, which never changes."""
    figure = shape._figure = Figure(_paths(shape))
    return figure


def _paths(shape: Shape) -> list[Path]:
    match shape:
        case Circle(center, radius):
            return [_stroke(center, center, radius)]
        case AABB() | OBB():
            corners = shape.outline()[0]
            return [polyline(AREA, corners) if shape.width and shape.height else _stroke(corners[0], corners[2], 0.0)]
        case Polygon():
            rings = [[(point.real, point.imag) for point in ring] for ring in shape._rings()]
            return [polyline(HOLE if index else AREA, ring) for index, ring in enumerate(rings)]
        case Capsule(start, end, radius):
            return [_stroke(start, end, radius)]
        case Segment(start, end):
            return [_stroke(start, end, 0.0)]
        case Point(position):
            return [polyline(DOT, [position])]
        case Sector():
            return [_sector(shape)]
        case Polyline(points, _, radius):
            if len(points) == 1:
                return [_stroke(points[0], points[0], radius)]
            chain = shape._chain()
            return (
                [_stroke(start, end, radius) for start, end in pairwise(chain)] if radius else [polyline(LINE, chain)]
            )
        case Compound():
            return [path for part in shape._parts for path in _paths(part)]
    raise TypeError(f"this {type(shape).__name__} has no outline to draw; make one of carom's shapes, such as Circle")


def _stroke(start: Vec2, end: Vec2, radius: float) -> Path:
    if not radius:
        return polyline(DOT, [start]) if start == end else polyline(LINE, [start, end])
    if start == end:
        return Path(AREA, [(*start, radius, 0.0, math.tau)])
    side = (end - start).angle - math.pi / 2
    return Path(AREA, [(*end, radius, side, math.pi), (*start, radius, side + math.pi, math.pi)])


def _sector(sector: Sector) -> Path:
    apex, radius, spread = sector.center, sector.radius, sector.spread
    if not radius or spread == math.tau:
        return _stroke(apex, apex, radius)
    if not spread:
        return _stroke(apex, apex + Vec2(radius, 0).rotated(sector.direction), 0.0)
    start = Vec2(1, 0).rotated(sector.direction).angle - spread / 2
    return Path(AREA, [(*apex, 0.0, 0.0, 0.0), (*apex, radius, start, spread)])
