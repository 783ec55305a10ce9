"""`batch.toward` with a point for each member, and by way of a navigator."""

import hashlib
import math
import random

import pytest
from support.effort import scaled
from support.shapes import random_shape

from carom import AABB, OBB, Capsule, Circle, Polyline, Sector, Vec2, World

ROOM = Polyline([(0, 0), (200, 0), (200, 200), (0, 200)], closed=True)


def level(rng):
    world = World()
    world.add(ROOM, static=True)
    shapes = [random_shape(rng, None, rng.uniform(10, 40), place(rng)) for _ in range(14)]
    return world, world.add_many(shapes, [(0, 0)] * len(shapes), static=True)


def place(rng):
    return rng.uniform(0, 200), rng.uniform(0, 200)


def pairs(flat):
    return [Vec2(*flat[k : k + 2]) for k in range(0, len(flat), 2)]


@pytest.mark.parametrize(("radius", "speed"), [(4, 1.5), (4, 30), (3, 2)])
@pytest.mark.parametrize("seed", range(scaled(10, 1)))
def test_every_member_with_a_way_arrives_in_the_time_that_its_path_takes(seed, radius, speed):
    rng = random.Random(seed)
    world, _ = level(rng)
    way = world.navigator(4)
    goal = way.path(*[place(rng)] * 2)[0]
    paths = [path for _ in range(scaled(60, 4)) if (path := way.path(place(rng), goal))]
    crowd = world.add_many(Circle((0, 0), radius), [path[0] for path in paths], layer=2, mask=1)
    frames = [sum(map(math.dist, path, path[1:])) / speed + len(path) for path in paths]
    for _ in range(math.ceil(max(frames, default=0))):
        motions = crowd.toward(goal, speed, via=way)
        assert all(motion.length <= speed + 1e-9 for motion in pairs(motions))
        crowd.move(motions)
    assert all(math.dist(member.position, goal) < 1e-6 for member in crowd)


@pytest.mark.parametrize("seed", range(scaled(15, 1)))
def test_a_crowd_is_steered_as_its_members_are_alone_whatever_came_before(seed):
    rng = random.Random(seed)
    world, solids = level(rng)
    radius = rng.choice((1, 4))
    way, crowd = (
        world.navigator(radius),
        world.add_many(Circle((0, 0), 1), [place(rng) for _ in range(scaled(300, 20))]),
    )
    for _ in range(scaled(5, 2)):
        solid = rng.choice(solids)
        solid.enabled, rng.choice(solids).position = not solid.enabled, (rng.uniform(-9, 9), 0)
        goal, fresh = place(rng), world.navigator(radius)
        alone = [number for row in range(len(crowd)) for number in crowd.toward(goal, 2, rows=[row], via=fresh)]
        together = crowd.toward(goal, 2, via=way)
        assert together == crowd.toward(goal, 2, via=world.navigator(radius))
        assert list(together) == pytest.approx(alone, abs=1e-6)


def test_a_point_for_each_member():
    world = World()
    world.add(AABB(40, -10, 20, 100), static=True)
    crowd, way = world.add_many(Circle((0, 0), 5), [(0, -15), (0, 0), (100, -15), (0, 50)]), world.navigator(5)
    goals = [(100, 50), (0, 1), (0, 50), (100, 50)]
    assert pairs(crowd.toward(goals, 2))[1::2] == [(0, 1), (2, 0)]
    each = [pairs(crowd.toward(goal, 2, rows=[row], via=way))[0] for row, goal in enumerate(goals)]
    assert pairs(crowd.toward(goals, 2, via=way)) == each
    assert each[:3] == [(2, 0), (0, 1), (-2, 0)]
    assert pairs(crowd.toward(goals[2::-2], [-3, 0], rows=[2, 0], via=way)) == [(3, 0), (0, 0)]
    assert pairs(crowd.toward(goals, 2, rows=[False, True, True, False], via=way)) == each[1:3]


def test_members_with_no_way_head_straight():
    world = World()
    world.add(ROOM, static=True)
    world.add(AABB(90, 50, 20, 100), static=True)
    crowd = world.add_many(Circle((0, 0), 5), [(-50, 100), (50, 100), (50, 100), (50, 100)])
    crowd[1].enabled = False
    world.remove(crowd[2])
    *others, last = pairs(crowd.toward((150, 100), 2, via=world.navigator(5)))
    assert others == [(2, 0), (2, 0), (0, 0)]
    assert abs(last.y) > 1


def test_bad_input():
    world = World()
    crowd = world.add_many(Circle((0, 0), 5), [(0, 0)] * 3)
    with pytest.raises(TypeError, match=r"via must come from world.navigator\(radius\), not 5"):
        crowd.toward((0, 0), 1, via=5)
    with pytest.raises(ValueError, match="another world"):
        crowd.toward((0, 0), 1, via=World().navigator(5))
    with pytest.raises(ValueError, match="point has 2 rows, but there are 3"):
        crowd.toward([(0, 0), (1, 1)], 1)
    with pytest.raises(ValueError, match=r"point\[1\] must be two finite"):
        crowd.toward([(0, 0), (1, math.nan), (0, 0)], 1, via=world.navigator(5))


def test_every_build_gives_the_same_bits():
    rng, world = random.Random(1), World()
    world.add_tiles([[rng.random() < 0.2 for _ in range(6)] for _ in range(6)], 32)
    shapes = [Circle((0, 0), 9), OBB((0, 0), 30, 8, 1), Sector((0, 0), 20, 1, 2), Capsule((0, 0), (9, 20), 3)]
    world.add_many(shapes, [(rng.random() * 200, rng.random() * 200) for _ in shapes], static=True)
    places, way = [(rng.random() * 200, rng.random() * 200) for _ in range(20)], world.navigator(4)
    crowd = world.add_many(Circle((0, 0), 4), places, range(20))
    answers = [way.path(place, places[0], partial=True) for place in places[1:6]], crowd.toward(places[0], 3, via=way)
    answers += (crowd.scan(range(12), 90).distances.tolist(),)
    assert hashlib.sha256(repr(answers).encode()).hexdigest()[:16] == "4bc89f392c758401"
