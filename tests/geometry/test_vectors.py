"""`Vec2`, and the sine, cosine and arctangent behind every answer."""

import math
import pickle
import random

import pytest
from pytest import approx

from carom import Vec2


@pytest.mark.parametrize("span", [1e-8, 1, 10, 1e5])
def test_trigonometry_matches_the_platform_to_the_last_digits(span):
    rng = random.Random(span)
    for _ in range(500):
        angle = rng.uniform(-span, span)
        x, y = Vec2(1, 0).rotated(angle)
        assert (x, y) == approx((math.cos(angle), math.sin(angle)), rel=0, abs=2.3e-16)
        assert Vec2(x, y).angle == approx(math.atan2(y, x), rel=0, abs=4.5e-16)


def test_quarter_turns_are_exact():
    for quarters in range(-40, 40):
        assert Vec2(1, 0).rotated(quarters * math.pi / 2) == [(1, 0), (0, 1), (-1, 0), (0, -1)][quarters % 4]
        assert Vec2(1, 0).rotated(math.radians(90 * quarters)) == Vec2(1, 0).rotated(quarters * math.pi / 2)


def test_arithmetic_takes_any_pair_on_either_side():
    v = Vec2(3, 4)
    results = [v + (1, 1), [1, 1] + v, v - (1, 1), (1, 1) - v, 2 * v, v * 2, v / 2, -v]
    assert results == [(4, 5), (4, 5), (2, 3), (-2, -3), (6, 8), (6, 8), (1.5, 2), (-3, -4)]
    assert {type(result) for result in results} == {Vec2}
    assert (v.x, v.y, v.length, v.dot((1, 2)), v.cross((1, 2))) == (3, 4, 5, 11, 2)
    assert v.reflected((0, -9)) == (3, -4)
    assert repr(pickle.loads(pickle.dumps(Vec2(0, 1) * -1))) == "Vec2(0.0, -1.0)"


@pytest.mark.parametrize("factor", [5e-324, 1e-200, 1, 1e200, 4e307])
def test_directions_survive_any_scale(factor):
    v = Vec2(3 * factor, 4 * factor)
    assert (*v.normalized(), v.angle) == approx((0.6, 0.8, math.atan2(4, 3)), rel=1e-15)
    assert Vec2(0, 0).normalized() == (0, 0)


def test_bad_input():
    with pytest.raises(TypeError, match="pair of numbers"):
        Vec2(1, 2) + 1
    with pytest.raises(ValueError, match=r"normal.*\(0, 0\)"):
        Vec2(1, 2).reflected((0, 0))
    with pytest.raises(ValueError, match=r"angle.*nan"):
        Vec2(1, 2).rotated(math.nan)


def test_arithmetic_with_subclasses_and_unusual_pairs():
    class Tagged(Vec2):
        def __del__(self):
            freed.append(self.tag)

    class Swapped(tuple):
        def __getitem__(self, index):
            return super().__getitem__(1 - index)

    freed, v, tagged = [], Vec2(3, 4), Tagged(1, 2)
    tagged.tag = "mine"
    assert [v + tagged, tagged + v, v - tagged, tagged - v, 2 * tagged] == [(4, 6), (4, 6), (2, 2), (-2, -2), (2, 4)]
    assert [v + Swapped((1, 2)), v + (True, 2**70), (2**53 + 1, 0) - v] == [(5, 5), (4, 2.0**70), (2.0**53 - 3, -4)]
    del tagged
    assert freed == ["mine"]


def test_distances_and_steps_agree_with_pygame():
    vector = pytest.importorskip("pygame").Vector2
    rng = random.Random(1)
    for _ in range(300):
        a, b = [(rng.uniform(-50, 50), rng.uniform(-50, 50)) for _ in "ab"]
        part, step = rng.random(), rng.uniform(-100, 100)
        assert Vec2(*a).distance_to(b) == approx(vector(a).distance_to(b))
        assert Vec2(*a).lerp(b, part) == approx(tuple(vector(a).lerp(b, part)))
        assert Vec2(*a).move_towards(b, step) == approx(tuple(vector(a).move_towards(b, step)))


def test_steps_end_exactly_on_their_target():
    a, b = Vec2(0.1, 1e9), (0.3, -0.7)
    assert [a.lerp(b, 0), a.lerp(b, 1), a.move_towards(b, 0), a.move_towards(b, math.inf)] == [a, b, a, b]
    assert [a.move_towards(a, -1), a.move_towards(b, a.distance_to(b))] == [a, b]
    assert [Vec2(0, 0).lerp((2, 4), 1.5), Vec2(0, 0).move_towards((0, 9), 2)] == [(3, 6), (0, 2)]
    for name, call in ("fraction", a.lerp), ("distance", a.move_towards):
        with pytest.raises(ValueError, match=f"{name}.*nan"):
            call(b, math.nan)


def test_a_freed_vector_leaves_its_numbers_and_its_hash_to_those_who_hold_them():
    """The compiled build reuses freed vectors, with the floats in them."""
    rng, held, expected = random.Random(2), [], []
    for k in range(3000):
        x, y = rng.random(), rng.random()
        vector = Vec2(x, 0) + (0, y)
        assert hash(vector) == hash((x, y))
        part = rng.choice([0, 1, slice(None), None, None])
        if part is not None:
            held.append(vector if part == slice(None) else vector[part])
            expected.append((x, y)[part])
        if k % 500 == 499:
            assert held == expected
            del held[::2], expected[::2]
    for odd in [(), (1.5,), ("a", None), (rng.random(), rng.random(), rng.random())]:
        assert tuple.__new__(Vec2, odd) == odd
        assert Vec2(1, 2) * 2 == (2, 4)
