"""Outlines with as many corners as are allowed."""

import math

import pytest
from pytest import approx
from support import laws
from support.effort import scaled

from carom import OBB, Circle, Point, Polygon, Vec2

RADII = {
    "convex": lambda k, angle: 1000,
    "smooth": lambda k, angle: 950 + 50 * math.cos(6 * angle),
    "spiky": lambda k, angle: 900 if k % 2 else 1000,
}


def outline(name, corners):
    angles = (math.tau * k / corners for k in range(corners))
    return Polygon(Vec2(RADII[name](k, angle), 0).rotated(angle) for k, angle in enumerate(angles))


@pytest.mark.parametrize(("name", "corners"), [("convex", 10_000), ("smooth", 10_000), ("spiky", 100_000)])
def test_every_question(name, corners):
    polygon, ball = outline(name, scaled(corners, 200)), Circle((1100, 0), 50)
    assert polygon.contains_point((0, 0)) and not polygon.contains_point((1001, 0))
    assert polygon.distance(ball) == approx(50)
    assert polygon.raycast((2000, 0), (0, 0)).fraction == approx(0.5)
    assert ball.sweep((-100, 0), polygon).fraction == approx(0.5)
    assert ball.moved((-55, 0)).contact(polygon).push == approx((5, 0))
    assert Point((0, 0)).contact(polygon).depth == approx(1000 if name == "convex" else 900, rel=1e-3)
    laws.answers_agree(OBB((670, 680), 60, 30, 0.3), polygon)


@pytest.mark.parametrize("name", ["convex", "smooth"])
def test_one_against_another(name):
    polygon = outline(name, scaled(5000, 100))
    other = polygon.moved((2500, 0))
    assert polygon.distance(other) == approx(500)
    assert polygon.sweep((2000, 0), other).fraction == approx(0.25)
    assert polygon.moved((520, 0)).contact(other).depth == approx(20, rel=1e-2)
    assert laws.sweep_agrees_with_sampling(polygon, (2000, 0), other, turn=1, samples=2)


@pytest.mark.parametrize("apart", [1000, 1850])
def test_interlocked_stars(apart):
    star = outline("spiky", scaled(2000, 60))
    other = star.rotated(0.01).moved((apart, 3))
    contact = star.contact(other)
    assert not laws.is_deep(star.moved(contact.push), other) and laws.lies_in(contact.point, star, other)
    for k in range(-scaled(40, 2), scaled(40, 2)):
        assert laws.is_deep(star.moved(contact.push.rotated(k / 400) * (1 - 1e-6)), other)
