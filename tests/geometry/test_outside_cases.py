"""Other projects' expected answers and real outlines, where that data is at hand."""

import json
import math
import random
from pathlib import Path

import pytest
from support import laws
from support.effort import FULL, scaled
from support.shapes import random_shape

import carom

CASES = Path(__file__).parents[3] / "shared" / "cases"
OUTLINES = sorted(CASES.glob("polygons/*.json"))
pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="the outside cases are not here")


def make(record):
    arguments = {
        name: math.radians(value) if name in ("direction", "spread") else value for name, value in record.items()
    }
    return getattr(carom, arguments.pop("type").title())(**arguments)


def outline(path):
    """Return a real outline, 20 units across and centred."""
    outside, *holes = json.loads(path.read_text())["rings"]
    polygon = carom.Polygon(outside, holes).centered()
    return polygon.scaled(20 / max(polygon.bounds.width, polygon.bounds.height))


def test_shape_pairs():
    for line in (CASES / "shape-pairs.jsonl").read_text().splitlines():
        case = json.loads(line)
        first, second = make(case["a"]), make(case["b"])
        for a, b in (first, second), (second, first):
            assert a.overlaps(b) == case["overlaps"], case
            if "depth" in case:
                assert a.contact(b).depth == pytest.approx(case["depth"], abs=case["tol"]), case
            if "distance" in case:
                assert a.distance(b) == pytest.approx(case["distance"], abs=case["tol"]), case


@pytest.mark.parametrize("path", OUTLINES, ids=lambda path: path.stem)
def test_real_outlines_against_shapely(path):
    if not FULL and path.stat().st_size > 10_000:
        pytest.skip("a long run")
    oracle = pytest.importorskip("support.oracle")
    polygon, rng = outline(path), random.Random(1)
    theirs = oracle.geometry(polygon)
    assert polygon.area == pytest.approx(theirs.area)
    for _ in range(scaled(40, 3)):
        sample = rng.uniform(-10, 10), rng.uniform(-10, 10)
        assert laws.is_deep(carom.Point(sample), polygon) == theirs.contains(oracle.shapely.Point(sample))
        shape = random_shape(rng, size=0.5, center=sample)
        expected = theirs.distance(oracle.geometry(shape))
        assert polygon.distance(shape) == pytest.approx(expected, abs=oracle.arc_error(shape) + 1e-9)
        if FULL:
            laws.answers_agree(shape, polygon)


@pytest.mark.skipif(not FULL, reason="a long run")
@pytest.mark.parametrize("index", range(len(OUTLINES)))
def test_outline_against_outline(index):
    a, b = outline(OUTLINES[index]).rotated(0.4).moved((6, 1)), outline(OUTLINES[index - 1])
    laws.answers_agree(a, b)
    for turn in 0, 2:
        assert laws.sweep_agrees_with_sampling(a.moved((30, 0)), (-40, 0), b, turn, samples=4)
