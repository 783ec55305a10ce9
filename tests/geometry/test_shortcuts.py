"""What large outlines are spared must not change an answer. Only the Python build can lower the thresholds."""

import pytest
from support import laws
from support.shapes import grid_shape, random_shape

import carom
from carom._geometry.minkowski import piece_pairs
from carom._geometry.penetration import discs, pushout

pytestmark = pytest.mark.skipif(carom.compiled, reason="the thresholds are C constants")


def answers(a, b):
    contact, far = a.contact(b), a.moved((-15, 0))
    hits = far.sweep((30, 1), b), far.sweep((30, 1), b, turn=2)
    return [contact.depth if contact else -1, *(hit.fraction if hit else 2 for hit in hits)]


@pytest.mark.parametrize("make", [random_shape, grid_shape])
def test_parts_and_discs_change_no_answer(make, monkeypatch):
    pairs = [(make(rng, kind, 4), make(rng, "concave", 6)) for rng, kind in laws.pairs_of_kinds("shortcuts", 1)]
    expected = [answers(*pair) for pair in pairs]
    monkeypatch.setattr(piece_pairs, "MANY_PAIRS", 1.0)
    monkeypatch.setattr(discs, "MANY_NODES", 0)
    for pair, plain in zip(pairs, expected, strict=True):
        assert answers(*pair) == pytest.approx(plain, abs=1e-7), pair


@pytest.mark.parametrize("make", [random_shape, grid_shape])
def test_oriented_trees_change_no_depth(make, monkeypatch):
    rounds, parted = laws.pairs_of_kinds("trees", 2), ("concave", "holed", "polyline", "compound")
    pairs = [(make(rng, rng.choice(parted), 4), make(rng, kind, 4)) for rng, kind in rounds]
    expected = [contact.depth if (contact := a.contact(b)) else -1 for a, b in pairs]
    monkeypatch.setattr(pushout, "FEW_PAIRS", 0.0)
    for (a, b), depth in zip(pairs, expected, strict=True):
        contact = a.contact(b)
        assert (contact.depth if contact else -1) == pytest.approx(depth, abs=1e-7), (a, b)
