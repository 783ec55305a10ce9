"""A shape of each kind, beside Shapely's version of it."""

import math

import numpy as np
import shapely
from shapely import affinity

import carom
from carom import AABB

ELL = [(-30, -25), (30, -25), (30, -5), (-5, -5), (-5, 30), (-30, 30)]
SQUARE, HOLE = [(-35, -35), (35, -35), (35, 35), (-35, 35)], [(-20, -20), (25, -20), (25, 20), (-20, 20)]
ZIGZAG = [(-35, 20), (-10, -25), (10, 20), (35, -10)]


def wedge(radius, start, end):
    return shapely.Polygon([(0, 0), *((radius * math.cos(a), radius * math.sin(a)) for a in np.linspace(start, end))])


KINDS = {
    "point": (carom.Point((9, 4)), shapely.Point(9, 4)),
    "segment": (carom.Segment((-30, 5), (25, 20)), shapely.LineString([(-30, 5), (25, 20)])),
    "circle": (carom.Circle((8, -5), 28), shapely.Point(8, -5).buffer(28)),
    "aabb": (AABB(-20, -10, 55, 30), shapely.box(-20, -10, 35, 20)),
    "obb": (carom.OBB((4, 0), 60, 20, 0.5), affinity.rotate(shapely.box(-26, -10, 34, 10), 0.5, use_radians=True)),
    "capsule": (carom.Capsule((-20, 9), (25, -5), 14), shapely.LineString([(-20, 9), (25, -5)]).buffer(14)),
    "sector": (carom.Sector((0, 0), 45, 0.4, 1.2), wedge(45, -0.2, 1.0)),
    "wide sector": (carom.Sector((0, 0), 40, 2, 5), wedge(40, -0.5, 4.5)),
    "whole sector": (carom.Sector((0, 0), 30, 2, math.tau), shapely.Point(0, 0).buffer(30)),
    "concave": (carom.Polygon(ELL[::-1]), shapely.Polygon(ELL)),
    "holed": (carom.Polygon(SQUARE, [HOLE]), shapely.Polygon(SQUARE, [HOLE])),
    "polyline": (carom.Polyline(ZIGZAG), shapely.LineString(ZIGZAG)),
    "closed polyline": (carom.Polyline(ELL, closed=True), shapely.LinearRing(ELL)),
    "thick polyline": (carom.Polyline(ZIGZAG, radius=7), shapely.LineString(ZIGZAG).buffer(7)),
    "compound": (
        carom.Compound([carom.Circle((-15, 0), 14), carom.Polygon(SQUARE, [HOLE]), carom.Segment((0, 36), (0, 50))]),
        shapely.union_all(
            [shapely.Point(-15, 0).buffer(14), shapely.Polygon(SQUARE, [HOLE]), shapely.LineString([(0, 36), (0, 50)])]
        ),
    ),
    "flat box": (AABB(-20, 3, 50, 0), shapely.LineString([(-20, 3), (30, 3)])),
    "shut sector": (carom.Sector((0, 0), 40, 0, 0), shapely.LineString([(0, 0), (40, 0)])),
    "circle of no size": (carom.Circle((5, 5), 0), shapely.Point(5, 5)),
}


def posed(geometry, x, y, angle):
    return affinity.translate(affinity.rotate(geometry, angle, (0, 0), use_radians=True), x, y)
