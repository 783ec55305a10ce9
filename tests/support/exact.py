"""Whether two shapes on whole numbers share a point, in exact fractions. Sectors must open between axes."""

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
