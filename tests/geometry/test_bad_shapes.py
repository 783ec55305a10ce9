"""Bad input raises the documented error, naming the argument and its value."""

import array
import itertools
from math import inf, nan

import pytest

import carom
from carom import (
    AABB,
    OBB,
    Capsule,
    Circle,
    Compound,
    LimitError,
    Point,
    Polygon,
    Polyline,
    Sector,
    Segment,
    ShapeError,
)

BALL = Circle((0, 0), 1)
SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]


@pytest.mark.parametrize(
    ("call", "arguments", "error", "message"),
    [
        (Point, ["ab"], TypeError, "position.*'ab'"),
        (Point, [(1, 2, 3)], ShapeError, r"position.*\(1, 2, 3\)"),
        (Point, [(2e12, 0)], LimitError, "position.*2000000000000"),
        (Segment, [(0, 0), (nan, 0)], ShapeError, "end.*nan"),
        (Circle, [(0, 0), -1], ShapeError, "radius.*-1"),
        (Circle, [(0, 0), "1"], TypeError, "radius.*'1'"),
        (Circle, [(0, 0), 10**400], LimitError, "radius.*1000"),
        (Capsule, [(0, 0), (1, 1), inf], ShapeError, "radius.*inf"),
        (AABB, [0, None, 1, 1], TypeError, "y.*None"),
        (AABB, [1e12, 0, 1, 1], LimitError, r"x \+ width"),
        (AABB.from_bounds, [3, 0, 2, 1], ShapeError, "max_x is 2"),
        (AABB.from_rect, [(0, 0, 1, 1)], TypeError, r"rect.*\(0, 0, 1, 1\)"),
        (OBB, [(0, 0), 1, 1, nan], ShapeError, "angle.*nan"),
        (Sector, [(0, 0), 1, 0, 90], ShapeError, "spread is 90.*degrees"),
        (Sector, [(0, 0), 1, 0, -1], ShapeError, "spread.*-1"),
        (Polygon, [[]], ShapeError, "points has no area"),
        (Polygon, [[(0, 0), (0.1, 0.1 * 3), (0.7, 0.7 * 3)]], ShapeError, "points has no area"),
        (Polygon, [[(0, 0), (4, 4), (4, 0), (0, 4)]], ShapeError, r"cross at \(2, 2\)"),
        (Polygon, [SQUARE + SQUARE], ShapeError, "cross at"),
        (Polygon, [[(0, 0), (1, inf), (1, 0)]], ShapeError, r"points\[1\].*inf"),
        (Polygon, [SQUARE, SQUARE], TypeError, r"holes\[0\]\[0\]"),
        (Polygon, [SQUARE, [[(5, 5), (6, 5), (6, 6)]]], ShapeError, "hole must lie inside"),
        (Polygon, [SQUARE, [[(1, 1), (4.000001, 2), (1, 3)]]], ShapeError, r"cross at \(4, "),
        (Polygon.regular, [(0, 0), 1, 2], ShapeError, "sides.*2"),
        (Polygon.regular, [(0, 0), 1, 100_001], LimitError, "sides.*100,001"),
        (Polygon.ellipse, [(0, 0), 100, 1, 0, 1e-12], LimitError, "tolerance=1e-12"),
        (Polyline, [[]], ShapeError, "points is empty"),
        (Polyline, [SQUARE, 2.0], TypeError, "closed.*2.0"),
        (Polyline, [itertools.repeat((0, 0))], LimitError, "points"),
        (Compound, [[]], ShapeError, "shapes is empty"),
        (Compound, [[BALL, 7]], TypeError, r"shapes\[1\].*7"),
        (BALL.overlaps, [(1, 2)], TypeError, r"other.*\(1, 2\).*Point"),
        (BALL.contact, [None], TypeError, "other.*None"),
        (BALL.contains_point, [(nan, 0)], ValueError, "point.*nan"),
        (BALL.raycast, [(0, 0), (inf, 0)], ValueError, "end.*inf"),
        (BALL.sweep, [BALL, (1, 0)], TypeError, "motion.*Circle"),
        (BALL.moved, [(0, nan)], ShapeError, "offset.*nan"),
        (BALL.scaled, [-1], ShapeError, "factor.*-1.*flipped"),
        (Polygon(SQUARE).scaled, [0], ShapeError, "factor is 0"),
    ],
)
def test_bad_input(call, arguments, error, message):
    with pytest.raises(error, match=message):
        call(*arguments)


@pytest.mark.parametrize("dtype", ["complex64", "complex128", "clongdouble"])
def test_complex_numbers_are_refused(dtype):
    np = pytest.importorskip("numpy")
    corners = np.array([(0, 0), (4, 1j), (0, 3)], dtype)
    for name, make in (
        ("center", lambda: carom.Circle(corners[1], 1)),
        ("center", lambda: carom.Circle(tuple(corners[1]), 1)),
        ("radius", lambda: carom.Circle((0, 0), corners[1, 0])),
        (r"points\[0\]", lambda: carom.Polygon(corners)),
        ("closed", lambda: carom.Polyline([(0, 0)], corners[0, 0])),
        ("factor", lambda: carom.Vec2(1, 2) * corners[1, 1]),
        (r"positions\[0\]", lambda: carom.World().add_many(carom.Point((0, 0)), list(corners))),
    ):
        with pytest.raises(TypeError, match=f"{name} must be"):
            make()


def test_a_memoryview_is_read_until_it_is_released():
    view = memoryview(array.array("d", [0, 0, 4, 0, 0, 3])).cast("B").cast("d", (3, 2))
    triangle = carom.Polygon(view)
    assert triangle.area == 6
    view.release()
    for make in (
        carom.Polygon,
        carom.Polygon.hull,
        carom.Polyline,
        carom.Point,
        carom.Compound,
        triangle.moved,
        lambda holes: carom.Polygon(triangle.points, holes),
        lambda hole: carom.Polygon(triangle.points, [hole]),
        lambda positions: carom.World().add_many(triangle, positions),
        lambda shapes: carom.World().add_many(shapes, [(0, 0)]),
        lambda angles: carom.World().add_many(triangle, [(0, 0)], angles),
        lambda layer: carom.World().add_many(triangle, [(0, 0)], layer=layer),
    ):
        with pytest.raises(ValueError, match="is a memoryview that has been released"):
            make(view)
