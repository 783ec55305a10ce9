"""Independent answers from Shapely, worked out from a shape's arguments alone. Importing this skips without it."""

import math
from itertools import pairwise

import pytest

import carom

shapely = pytest.importorskip("shapely", minversion="2.1")
np = pytest.importorskip("numpy")

STEPS = 256  # straight stretches in a whole circle
ARC_ERROR = 1 - math.cos(math.pi / STEPS)  # how far inside its arc a stretch may lie, for each unit of radius


def _arc(center, radius, start, sweep):
    angles = np.linspace(start, start + sweep, max(2, math.ceil(sweep / math.tau * STEPS) + 1))
    return np.array(center) + radius * np.round(np.column_stack([np.cos(angles), np.sin(angles)]), 15)


def _stroke(start, end, radius):
    if radius == 0:
        return np.array([start, end])
    heading = math.atan2(end[1] - start[1], end[0] - start[0]) - math.pi / 2
    return np.vstack([_arc(end, radius, heading, math.pi), _arc(start, radius, heading + math.pi, math.pi)])


def _hull(points):
    return shapely.convex_hull(shapely.linestrings(points))


def _edges(polygon):
    return [np.array(edge) for ring in polygon.outline() for edge in pairwise([*ring, ring[0]])]


def convex_parts(shape):
    """Return arrays of points whose convex hulls together make the shape."""
    match shape:
        case carom.Point(position):
            return [_stroke(position, position, 0)]
        case carom.Segment(start, end):
            return [_stroke(start, end, 0)]
        case carom.Circle(center, radius):
            return [_stroke(center, center, radius)]
        case carom.Capsule(start, end, radius):
            return [_stroke(start, end, radius)]
        case carom.AABB():
            return [np.array([(x, y) for x in (shape.min_x, shape.max_x) for y in (shape.min_y, shape.max_y)])]
        case carom.OBB(center, width, height, angle):
            along, across = _arc((0, 0), 0.5, angle, math.pi / 2)[[0, -1]]
            return [np.array([i * width * along + j * height * across for i in (-1, 1) for j in (-1, 1)]) + center]
        case carom.Sector(center, radius, direction, spread):
            starts = direction - spread / 2, direction
            return [np.vstack([[center], _arc(center, radius, start, spread / 2)]) for start in starts]
        case carom.Polygon():
            triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(geometry(shape)))
            whiskers = [] if shapely.Polygon(shape.points, shape.holes).is_valid else _edges(shape)
            return [shapely.get_coordinates(triangle)[:3] for triangle in triangles] + whiskers
        case carom.Polyline(points, closed, radius):
            chain = [*points, points[0] if closed else points[-1]]
            return [_stroke(*ends, radius) for ends in pairwise(chain) if ends[0] != ends[1] or len(points) == 1]
    return [part for member in shape.shapes for part in convex_parts(member)]


def geometry(shape):
    """Return the shape as a Shapely geometry, with arcs as fine chords."""
    if isinstance(shape, carom.Polygon):
        polygon = shapely.Polygon(shape.points, shape.holes)
        if polygon.is_valid:
            return polygon
        outside, *holes = (shapely.make_valid(shapely.Polygon(ring), method="structure") for ring in shape.outline())
        return shapely.union_all([outside.difference(shapely.union_all(holes)), *map(_hull, _edges(shape))])
    if isinstance(shape, carom.Compound):
        return shapely.union_all([geometry(member) for member in shape.shapes])
    return shapely.union_all([_hull(part) for part in convex_parts(shape)])


def arc_error(*shapes):
    """Return how far the chords of these shapes, together, may lie from their arcs."""
    return sum(
        max(map(arc_error, shape.shapes))
        if isinstance(shape, carom.Compound)
        else getattr(shape, "radius", 0) * ARC_ERROR
        for shape in shapes
    )


def differences(a, b):
    """Return, for each convex part of `a` and each of `b`, the moves of `a` that make them overlap."""
    theirs = convex_parts(b)
    return [[_hull(_sums(-mine, part)) for part in theirs] for mine in convex_parts(a)]


def _sums(first, second):
    """Return points whose hull is the Minkowski sum of two hulls."""
    if len(first) * len(second) <= 600:
        return (first[:, None] + second[None]).reshape(-1, 2)
    rings = [shapely.get_coordinates(_hull(points)) for points in (first, second)]
    edges = np.vstack([np.diff(ring, axis=0) for ring in rings] + [np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])])
    angles = np.sort(np.arctan2(edges[:, 0], -edges[:, 1]))  # Shapely's hulls run clockwise
    between = (angles + np.append(angles[1:], angles[0] + math.tau)) / 2
    directions = np.column_stack([np.cos(between), np.sin(between)])
    return sum(points[np.argmax(directions @ points.T, axis=1)] for points in (first, second))


def blocked(a, b, margin, *, seams=True):
    """Return the moves of `a` that end more than `margin` deep in `b`.

    With `seams`, the moves between two blocked ones are blocked too, and so is an exact fit. Without, neither is.
    """
    hulls = [hull for row in differences(a, b) for hull in row if hull.area > 0]
    if seams:
        closed = shapely.union_all(shapely.buffer(hulls, margin / 16, join_style="mitre"))
        return shapely.buffer(closed, -margin * 17 / 16, join_style="mitre")
    return shapely.union_all(shapely.buffer(hulls, -margin, join_style="mitre"))


def way_out(region):
    """Return the distance from the origin to the outside of a region."""
    origin = shapely.Point(0, 0)
    return region.boundary.distance(origin) if region.contains(origin) else 0.0


def entry(region, motion):
    """Return the fraction at which a move from the origin first meets a region, or `None`."""
    path = _hull([(0, 0), motion])
    met = region.intersection(path)
    return None if met.is_empty else met.distance(shapely.Point(0, 0)) / (math.hypot(*motion) or 1)
