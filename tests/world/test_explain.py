"""`World.explain` names the cause, and agrees with `pairs`."""

import random

import pytest

from carom import AABB, Circle, Mover, World


def two(a=(), b=(), gap=-1):
    world = World()
    return world, world.add(Circle((0, 0), 1), data="ball", **dict(a)), world.add(AABB(1 + gap, -1, 2, 2), **dict(b))


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        ({"mask": 2}, {}, "the mask of collider 0 ('ball'), 2, leaves out the layer of collider 1, 1"),
        ({}, {"mask": ~1}, "the mask of collider 1, ~1, leaves out"),
        ({"static": True}, {"static": True}, "because both are static."),
        ({"enabled": False}, {"mask": 0}, "is disabled and the mask"),
        ({}, {"sensor": True}, "are a pair; collider 1 is a sensor"),
        ({}, {"one_way": (0, -1)}, "only what comes from (0.0, -1.0)"),
        ({}, {}, "neither has a Mover"),
    ],
)
def test_options(a, b, words):
    world, first, second = two(a, b)
    assert words in world.explain(first, second)


def test_relations_and_gaps():
    world, ball, box = two(gap=2.5)
    mover = Mover(ball)
    assert world.explain(ball, box) == "They can pair, but a gap of 2.5 parts them."
    mover.blocked_by = 2
    assert "blocked_by" in world.explain(box, ball)
    world.ignore_pair(ball, box)
    assert "ignore_pair" in world.explain(ball, box)
    ball.parent = box.parent = root = world.add(Circle((9, 9), 1), enabled=False)
    assert "the family of collider 2" in world.explain(ball, box) and "disabled ancestor" in world.explain(ball, box)
    assert "both are collider 2" in world.explain(root, root)
    world.remove(box)
    assert "collider 1 has been removed" in world.explain(ball, box)
    with pytest.raises(TypeError, match="b must be a Collider"):
        world.explain(ball, ball.shape)
    with pytest.raises(ValueError, match="another world"):
        World().explain(ball, ball)


def test_it_calls_just_the_pairs_a_pair():
    rng = random.Random(0)
    for _ in range(200):
        a, b = ({name: rng.choice([0, 1, 1, 1]) for name in ("layer", "mask", "static", "enabled")} for _ in "ab")
        world, first, second = two(a, b, rng.choice([-1, 0, 1]))
        assert ("are a pair" in world.explain(first, second)) == bool(world.pairs())
