"""Overlaps, gaps and depths of shapes on whole numbers, in exact fractions. Sectors must open between axes.

Only the last step of a gap or a depth, a square root, is rounded.
"""

import math
from fractions import Fraction
from itertools import pairwise

import carom

_AXES = (1, 0), (0, 1), (-1, 0), (0, -1)


def _minus(a, b):
    return a[0] - b[0], a[1] - b[1]


def _dot(a, b):
    return a[0] * b[0] + a[1] * b[1]


def _side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _nearest(point, start, end):
    run = _minus(end, start)
    part = min(1, max(0, Fraction(_dot(_minus(point, start), run), _dot(run, run) or 1)))
    return start[0] + part * run[0], start[1] + part * run[1]


def _within(a, b, reach):
    return _dot(_minus(a, b), _minus(a, b)) <= reach * reach


def _whole(point):
    assert point == (int(point[0]), int(point[1]))
    return int(point[0]), int(point[1])


def _parts(shape):
    """Return (start, end, radius) capsules, filled outlines as lists of edges, and (apex, radius, axis) quarters."""
    capsules, outlines, quarters = [], [], []
    if isinstance(shape, carom.Compound):
        for member in shape.shapes:
            for found, more in zip((capsules, outlines, quarters), _parts(member), strict=True):
                found.extend(more)
    elif isinstance(shape, carom.Sector):
        apex, radius = _whole(shape.center), int(shape.radius)
        first, count = (round(angle / (math.pi / 2)) for angle in (shape.direction - shape.spread / 2, shape.spread))
        for k in range(first, first + count + 1):
            x, y = _AXES[k % 4]
            capsules.append((apex, (apex[0] + radius * x, apex[1] + radius * y), 0))
        quarters += [(apex, radius, k) for k in range(first, first + count)]
    elif isinstance(shape, carom.Polygon | carom.AABB | carom.OBB):
        edges = [edge for ring in shape.outline() for edge in pairwise(map(_whole, [*ring, ring[0]]))]
        outlines.append(edges)
        capsules += [(*edge, 0) for edge in edges]
    else:
        if isinstance(shape, carom.Polyline):
            chain = [*shape.points, shape.points[0 if shape.closed else -1]]
        else:
            chain = [getattr(shape, end, shape.center) for end in ("start", "end")]
        capsules += [(*ends, int(getattr(shape, "radius", 0))) for ends in pairwise(map(_whole, chain))]
    return capsules, outlines, quarters


def _capsules_meet(first, second):
    (a, b, r), (c, d, s) = first, second
    if _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0:
        return True
    return any(_within(p, _nearest(p, *ends), r + s) for p, *ends in ((a, c, d), (b, c, d), (c, a, b), (d, a, b)))


def _encloses(edges, point):
    return (
        sum((a[1] > point[1]) != (b[1] > point[1]) and (_side(a, b, point) > 0) == (b[1] > a[1]) for a, b in edges) % 2
    )


def _faces(quarter, point):
    apex, _, axis = quarter
    return all(_dot(_minus(point, apex), _AXES[k % 4]) >= 0 for k in (axis, axis + 1))


def _reaches_into(mine, theirs):
    capsules, _, my_quarters = mine
    _, outlines, quarters = theirs
    if any(_encloses(edges, start) for edges in outlines for start, _, _ in capsules):
        return True
    for quarter in quarters:
        apex, radius, _ = quarter
        for start, end, grown in capsules:
            nearest = _nearest(apex, start, end)
            if _faces(quarter, nearest) and _within(apex, nearest, radius + grown):
                return True
        if any(_faces(quarter, q[0]) and _faces(q, apex) and _within(apex, q[0], radius + q[1]) for q in my_quarters):
            return True
    return False


def overlaps(a, b):
    mine, theirs = _parts(a), _parts(b)
    if any(_capsules_meet(first, second) for first in mine[0] for second in theirs[0]):
        return True
    return _reaches_into(mine, theirs) or _reaches_into(theirs, mine)


def _apart(a, b):
    return math.sqrt(_dot(_minus(a, b), _minus(a, b)))


def _gaps_from(mine, theirs):
    """Yield lengths of lines from `mine` to `theirs`. With those the other way round, they include the shortest."""
    for start, end, grown in mine[0]:
        for *ends, radius in theirs[0]:
            yield from (_apart(point, _nearest(point, *ends)) - grown - radius for point in (start, end))
        for quarter in theirs[2]:
            if _faces(quarter, nearest := _nearest(quarter[0], start, end)):
                yield _apart(quarter[0], nearest) - quarter[1] - grown
    for first in mine[2]:
        for second in theirs[2]:
            if _faces(first, second[0]) and _faces(second, first[0]):
                yield _apart(first[0], second[0]) - first[1] - second[1]


def gap(a, b):
    mine, theirs = _parts(a), _parts(b)
    return 0 if overlaps(a, b) else min(*_gaps_from(mine, theirs), *_gaps_from(theirs, mine))


def _reach(parts, direction):
    capsules, _, quarters = parts
    length = _apart(direction, (0, 0))
    ends = [_dot(point, direction) / length + radius for *points, radius in capsules for point in points]
    facing = [q for q in quarters if _faces(q, (q[0][0] + direction[0], q[0][1] + direction[1]))]
    return max(ends + [_dot(apex, direction) / length + radius for apex, radius, _ in facing])


def hull_depth(a, b):
    """Return the depth of the two convex hulls, if each has its corners and arcs where its shape has them."""
    mine, theirs = _parts(a), _parts(b)
    sides = [_minus(end, start) for start, end, _ in mine[0] + theirs[0]]
    corners = [{point for *points, _ in parts[0] for point in points} for parts in (mine, theirs)]
    directions = {(-y, x) for x, y in sides} | {_minus(p, q) for p in corners[0] for q in corners[1]} | set(_AXES)
    directions = (directions | {(-x, -y) for x, y in directions}) - {(0, 0)}
    return min(_reach(theirs, (x, y)) + _reach(mine, (-x, -y)) for x, y in directions)
