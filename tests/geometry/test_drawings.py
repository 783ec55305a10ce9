"""SVG paths, transforms that shear, boxes around things, and the geo interface."""

import json
import math
import random

import pytest
from support import oracle
from support.effort import scaled
from support.oracle import shapely
from support.shapes import KINDS, grid_shape, random_shape

import carom
from carom import AABB, OBB, Circle, LimitError, Polygon, Polyline, ShapeError, from_geo, svg_path


@pytest.mark.parametrize(
    ("short", "plain"),
    [
        ("m1 1 4 0 0 3z", "M 1,1 L 5,1 L 5,4 Z"),
        ("M.5.5h4V3-2 5e0l-4+1E-1", "M 0.5 0.5 L 4.5 0.5 L 4.5 3 L 4.5 -2 L 4.5 5 L 0.5 5.1"),
        ("\tM1. 1\r\nh4v4zl-4 0 0-4zm9 9h1v1 ", "M1 1 L5 1 L5 5 Z M1 1 L-3 1 L-3 -3 Z M10 10 L11 10 L11 11"),
        ("M0 0a5 5 0 1010 0 5 5 0 00-10 0", "M0 0 A5 5 0 1 0 10 0 A5 5 0 0 0 0 0"),
        ("M0 0A-1 1 0 0 1 10 0", "M0 0 A5 5 0 0 1 10 0"),
        ("M0 0A0 5 0 0 1 4 0A5 5 0 1 1 4 0V3", "M0 0 L4 0 L4 3"),
        ("M1 1c0 4 4 4 4 0s4-4 4 0", "M1 1 C1 5 5 5 5 1 C5 -3 9 -3 9 1"),
        ("M1 1q2 4 4 0t4 0 4 0", "M1 1 Q3 5 5 1 Q7 -3 9 1 Q11 5 13 1"),
        ("M0 0Q2 4 4 0S8 4 8 0T9 9", "M0 0 Q2 4 4 0 C4 0 8 4 8 0 Q8 0 9 9"),
    ],
)
def test_minified_paths(short, plain):
    assert svg_path(short) == svg_path(plain) is not None


def test_curves_have_their_true_areas():
    assert svg_path("M0 0Q3 6 6 0", tolerance=1e-5).area == pytest.approx(12, rel=1e-4)
    assert svg_path("M0 0C0 5 4 5 4 0", tolerance=1e-5).area == pytest.approx(12, rel=1e-4)
    assert svg_path("M0 0A6 2 30 1 0 0 .001", tolerance=1e-4).area == pytest.approx(12 * math.pi, rel=1e-3)
    for flags, area, side in ("00", 0.25, 1), ("01", 0.25, -1), ("10", 0.75, 1), ("11", 0.75, -1):
        slice_ = svg_path(f"M-1 0A{2**0.5} {2**0.5} 0 {flags}1 0", tolerance=1e-5)
        assert slice_.area == pytest.approx(2 * math.pi * area + (1 if area > 0.5 else -1), rel=1e-4)
        assert slice_.center.y * side > 0


def test_rules_and_strokes():
    nested = "M0 0H6V6H0Z M2 2H4V4H2Z"
    assert (svg_path(nested).area, svg_path(nested, rule="evenodd").area) == (36, 32)
    assert svg_path("") is svg_path("none") is svg_path("M1 1H5") is svg_path("M1 1", stroke=2) is None
    assert svg_path("M0 0H4V3Z", stroke=2) == Polyline([(0, 0), (4, 0), (4, 3)], True, 1)
    assert svg_path("M0 0H4M9 9z", stroke=2).shapes == (
        Polyline([(0, 0), (4, 0)], radius=1),
        Polyline([(9, 9)], radius=1),
    )


@pytest.mark.parametrize(
    ("d", "error", "words"),
    [
        ("L1 1", ShapeError, "the command M at position 0"),
        ("M0 0 L1", ShapeError, "a number at position 7, but ends"),
        ("M0 0 L1,,1", ShapeError, "a number at position 8"),
        ("M0 0 X1 1", ShapeError, "a command.* at position 5, but has 'X1 1'"),
        ("M0 0z 1 1", ShapeError, "a command.* at position 6"),
        ("M0 0A1 1 0 2 0 1 1", ShapeError, "a flag.* at position 11"),
        ("M0 0 H1e999", LimitError, "position 6, a number is 1e999"),
        ("M0 0 h1e12 1e12", LimitError, "position 11"),
        (b"M0 0", TypeError, "d must be path data"),
    ],
)
def test_faults_name_their_position(d, error, words):
    with pytest.raises(error, match=words):
        svg_path(d)


def test_random_paths_give_a_shape_or_a_clear_error():
    words = [*"MmLlHhVvCcSsQqTtAaZz,.e-", "1e-320", "1e11", "1e-60", *["0 ", "1 ", "0 1 ", "-7.5 3 ", "1 1 0 "] * 16]
    shapes = 0
    for seed in range(scaled(4000, 400)):
        rng = random.Random(seed)
        d = "M1 2" + "".join(
            rng.choice(words[:20]) + "".join(rng.choices(words, k=rng.randint(1, 4))) for _ in range(2)
        )
        try:
            shapes += svg_path(d, stroke=rng.choice((None, 1))) is not None
        except (ShapeError, LimitError) as error:
            assert "position" in str(error), d
    assert shapes


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("matrix", [(2, 0, 0, -3), (0, 2, -2, 0), (3, 4, 4, -3), (1, 0.2, 0.7, 1)])
def test_transformed_against_shapely(kind, matrix):
    a, b, c, d = matrix
    for seed in range(scaled(6, 1)):
        shape = (grid_shape if seed % 2 else random_shape)(random.Random(seed), kind)
        found = shape.transformed(a, b, c, d, 5, 6, tolerance=0.02)
        expected = shapely.affinity.affine_transform(oracle.geometry(shape), (a, c, b, d, 5, 6))
        error = 0.021 + 10 * oracle.arc_error(shape)
        assert expected.buffer(error).covers(oracle.geometry(found)), seed
        assert oracle.geometry(found).buffer(error).covers(expected), seed


def test_transformed_keeps_the_kind_where_it_can():
    assert AABB(1, 1, 2, 2).transformed(2, 0, 0, -3, 1, 0) == AABB(3, -9, 4, 6)
    assert Circle((1, 0), 1).transformed(3, 4, -4, 3, 0, 0) == Circle((3, 4), 5)
    assert type(AABB(1, 1, 2, 2).transformed(3, 4, -8, 6, 0, 0)) is OBB
    assert AABB(0, 0, 1, 1).transformed(1, 0, 1, 1, 0, 0) == Polygon([(0, 0), (1, 0), (2, 1), (1, 1)])
    with pytest.raises(ShapeError, match="flattens the shape"):
        Circle((0, 0), 1).transformed(1, 2, 2, 4, 0, 0)


def test_a_box_around_things():
    collider = carom.World().add(Circle((0, 0), 1), (9, 0))
    assert AABB.around([(4, 1), (0, 3)]) == AABB.around(oracle.np.array([(0, 1), (4, 3)])) == AABB(0, 1, 4, 2)
    assert AABB.around(iter([collider, (0, 0), AABB(1, 1, 1, 1)])) == AABB(0, -1, 10, 3)
    with pytest.raises(ShapeError, match="things is empty"):
        AABB.around([])
    with pytest.raises(TypeError, match=r"things\[0\]"):
        AABB.around((3, 4))


@pytest.mark.parametrize("kind", KINDS)
def test_the_geo_interface_both_ways(kind):
    for seed in range(scaled(16, 2)):
        shape = (grid_shape if seed % 2 else random_shape)(random.Random(seed), kind)
        theirs, expected = shapely.geometry.shape(shape), oracle.geometry(shape)
        assert theirs.is_valid, seed
        assert theirs.area == pytest.approx(expected.area, rel=0.004), seed
        assert expected.buffer(oracle.arc_error(shape) + 1e-9).covers(theirs), seed
        back = from_geo(theirs)
        assert back == from_geo(json.loads(json.dumps(shape.__geo_interface__)))
        assert oracle.geometry(back).area == pytest.approx(theirs.area) and shape.contains(back), seed


def test_reading_geojson():
    bow = {"type": "Polygon", "coordinates": [[[0, 0, 9], [4, 4, 9], [4, 0, 9], [0, 4, 9], [0, 0, 9]]]}
    features = [{"type": "Feature", "geometry": each} for each in (bow, None, shapely.MultiPoint([(7, 7)]))]
    found = from_geo({"type": "FeatureCollection", "features": features})
    assert (found.area, found.shapes[-1]) == (8, carom.Point((7, 7)))
    assert from_geo(shapely.Polygon()) is from_geo(shapely.Point()) is from_geo(shapely.GeometryCollection()) is None
    with pytest.raises(TypeError, match=r"json\.loads"):
        from_geo("{}")
    with pytest.raises(ShapeError, match="the type 'Circle'"):
        from_geo({"type": "Circle"})
    with pytest.raises(TypeError, match=r"thing\['coordinates'\] must be a list"):
        from_geo({"type": "Polygon"})
