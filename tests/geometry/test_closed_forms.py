"""The closed forms of contacts, against the general routine and in bulk."""

import math
import random

import pytest
from pytest import approx
from support import laws
from support.effort import scaled
from support.shapes import KINDS, grid_point, grid_shape, random_shape

import carom
from carom import AABB, OBB, Circle, Compound, Polygon, World
from carom._geometry.penetration import closed_forms

SIMPLE = "point", "segment", "circle", "aabb", "obb", "capsule", "convex"


def eighths(rng):
    return math.pi / 4 * rng.randrange(8)


def colliders(kind, rounds):
    """Yield pairs in general position, on a lattice, and with faces that are flush or very nearly so."""
    rng = random.Random(kind)
    for other in SIMPLE * rounds:
        world, angle, away = World(), rng.uniform(-4, 4), rng.choice((0, 1e3))
        yield [world.add(random_shape(rng, k), position=(away, 3), angle=rng.uniform(-4, 4)) for k in (kind, other)]
        yield [
            world.add(grid_shape(rng, k, 4).moved((-2, -2)), position=grid_point(rng, 2), angle=eighths(rng))
            for k in (kind, other)
        ]
        lean = rng.choice((0, 10 ** rng.uniform(-16, -6)))
        yield [
            world.add(grid_shape(rng, k, 4), position=(away + rng.random(), rng.random()), angle=turn)
            for k, turn in ((kind, angle), (other, angle + lean))
        ]


@pytest.mark.parametrize("kind", SIMPLE)
def test_the_push_is_the_general_one_and_the_point_is_in_both(kind):
    for a, b in colliders(kind, scaled(60, 4)):
        if contact := a.contact(b):
            case = a.placed, b.placed
            assert laws.lies_in(contact.point, a, b), case
            assert contact.normal.length == approx(1, abs=1e-14), case
            assert not laws.is_deep(a.placed.moved(contact.normal * (contact.depth + 1e-9)), b), case
            doubled = Compound([b.placed, b.placed])  # two parts have no closed form
            if contact.depth > 1e-9:
                assert contact.depth == approx(a.contact(doubled).depth, abs=1e-8), case


@pytest.mark.skipif(carom.compiled, reason="only the Python build can switch the closed forms off")
@pytest.mark.parametrize("kind", SIMPLE)
def test_ties_and_points_are_the_general_ones(kind, monkeypatch):
    pairs = [(a, b, contact) for a, b in colliders(kind, 10) if (contact := a.contact(b))]
    monkeypatch.setattr(closed_forms, "contact", lambda *_: False)
    for a, b, contact in pairs:
        general, case = a.contact(b), (a.placed, b.placed)
        assert (*contact.normal, contact.depth) == approx((*general.normal, general.depth), abs=1e-9), case
        if not 0 < abs(a.angle - b.angle) < 1e-9:  # rounding decides whether such faces are flush
            assert contact.point == approx(general.point, abs=1e-6), case


@pytest.mark.parametrize("kind", ["concave", "convex", "aabb"])
@pytest.mark.parametrize("make", [random_shape, grid_shape])
def test_small_outlines_are_pushed_as_the_general_routine_pushes_them(make, kind):
    rng, deep = random.Random(kind), 0
    for _ in range(scaled(1500, 25)):
        world, away = World(), rng.choice((0, 1e3))
        place, angle = rng.choice([(grid_point(rng, 2), eighths(rng) * 2), ((rng.random(), 0), rng.random())])
        a = world.add(make(rng, kind), (away + place[0], place[1]), rng.choice([0, angle]))
        b = world.add(a.shape if kind == "concave" and rng.random() < 0.2 else make(rng, "concave"), (away, 0))
        if (contact := a.contact(b)) and contact.depth > 1e-9:
            deep, case = deep + 1, (a.placed, b.placed)
            far = Circle((away, 99), 1)  # with it, the outline is no longer one ring
            assert contact.depth == approx(a.contact(Compound([b.placed, far])).depth, abs=1e-9), case
            assert not laws.is_deep(a.placed.moved(contact.push), b), case
    assert deep > scaled(400, 4)


def test_a_level_floor_has_a_level_normal_under_a_turned_shape():
    world = World()
    floor = world.add(AABB(-50, 0, 100, 10))
    for k in range(1, 50):
        for shape in OBB((0, 0), 6, 4), Polygon.regular((0, 0), 3, 6):
            assert world.add(shape, position=(k / 7, -1), angle=k / 9).contact(floor).normal == (0, -1)


@pytest.mark.parametrize("kinds", [("circle",), SIMPLE, KINDS], ids=["circles", "simple", "all"])
def test_contact_arrays_are_the_single_contacts_bit_for_bit(kinds):
    pytest.importorskip("numpy")
    rng, count = random.Random(1), scaled(6000 if kinds is KINDS else 20_000, 40)
    shapes = [make(rng, kind, 4) for kind in kinds for make in (random_shape, grid_shape)]
    shapes += [shape.centered() for shape in shapes]
    members, side = [rng.choice(shapes) for _ in range(count)], 3 * math.isqrt(count)
    positions, angles = [grid_point(rng, side) for _ in members], [rng.choice((0, rng.random())) for _ in members]
    answers = []
    for threads in 1, 3:
        world = World(threads=threads)
        world.add_many(members, positions, angles)
        answers.append([column.tolist() for column in world.contact_arrays()[1:]])
    assert answers[0] == answers[1] and len(answers[0][0]) > count // 4
    for (a, b), normal, depth, point in zip(world.pairs(), *answers[0], strict=True):
        assert a.contact(b) == (tuple(normal), depth, tuple(point)), (a.placed, b.placed)
