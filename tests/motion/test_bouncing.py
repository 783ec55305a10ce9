"""`Batch.bounce`, against a search of all pairs."""

import hashlib
import itertools
import math
import pickle
import random
from array import array

import pytest
from support.effort import scaled
from support.oracle import np
from support.running import near

from carom import AABB, Capsule, Circle, LimitError, Mover, Point, Polyline, Vec2, World

BALL = Circle((0, 0), 1)


def table(side):
    world = World()
    world.add(Polyline([(0, 0), (side, 0), (side, side), (0, side)], closed=True), static=True)
    return world


def scattered(seed, count, side, speed, radii=(1, 2, 3.5)):
    rng, balls = random.Random(seed), []
    while len(balls) < count:
        radius = rng.choice(radii)
        place = [rng.uniform(radius, side - radius) for _ in "xy"]
        if all(math.dist(place, other) > radius + size for other, size in balls):
            balls.append((place, radius))
    places, sizes = map(np.array, zip(*balls, strict=True))
    return places, sizes, np.array([[rng.uniform(-speed, speed) for _ in "xy"] for _ in balls])


def add(world, places, radii):
    return world.add_many([Circle((0, 0), radius) for radius in radii], places)


def brute_force(places, radii, velocities, side, bounce, left):
    while True:
        events = [(left, None, None)]
        for k, axis in itertools.product(range(len(places)), (0, 1)):
            if speed := velocities[k, axis]:
                events.append((((side - radii[k] if speed > 0 else radii[k]) - places[k, axis]) / speed, k, -1 - axis))
        for j, k in itertools.combinations(range(len(places)), 2):
            apart, motion = places[j] - places[k], velocities[j] - velocities[k]
            a, b, c = motion @ motion, apart @ motion, apart @ apart - (radii[j] + radii[k]) ** 2
            if b < 0 < b * b - a * c:
                events.append(((-b - math.sqrt(b * b - a * c)) / a, j, k))
        time, j, k = min(events, key=lambda event: event[0])
        places, left = places + velocities * time, left - time
        if j is None:
            return places, velocities
        if k < 0:
            velocities[j, -1 - k] *= -bounce
        else:
            normal = (places[j] - places[k]) / (radii[j] + radii[k])
            kick = normal * (1 + bounce) / 2 * ((velocities[k] - velocities[j]) @ normal)
            velocities[j], velocities[k] = velocities[j] + kick, velocities[k] - kick


def worst_overlap(places, radii):
    gaps = np.linalg.norm(places[:, None] - places, axis=2) - radii - radii[:, None]
    np.fill_diagonal(gaps, np.inf)
    return -gaps.min()


@pytest.mark.parametrize("bounce", [1, 0.8])
@pytest.mark.parametrize("seed", range(scaled(12, 2)))
def test_it_agrees_with_a_search_of_all_pairs(seed, bounce):
    places, radii, velocities = scattered(seed, 20, 60, 10)
    velocities[0] *= seed  # one that outruns its neighbours
    wanted = brute_force(places, radii, velocities.copy(), 60, bounce, 1.5)
    balls = add(table(60), places, radii)
    assert len(balls.bounce(velocities, 1.5, bounce).hits) > 3
    np.testing.assert_allclose((balls.positions, velocities), wanted, atol=1e-4)


@pytest.mark.parametrize("speed", [3, 60])
def test_energy_is_kept_and_nothing_tunnels(speed):
    count = scaled(300, 25)
    side = 6.5 * count**0.5
    places, radii, velocities = scattered(1, count, side, speed)
    balls, energy = add(table(side), places, radii), (velocities**2).sum()
    for _ in range(scaled(60, 3)):
        assert not balls.bounce(velocities, 1).stuck.any()
        assert worst_overlap(balls.positions, radii) < 1e-9
        assert (abs(balls.positions - side / 2).max(axis=1) + radii).max() < side / 2 + 1e-9
    assert (velocities**2).sum() == pytest.approx(energy, rel=1e-12)


@pytest.mark.parametrize("bounce", [1, 0.95])
@pytest.mark.parametrize("aim", [0, 0.7])
def test_a_break_does_not_depend_on_the_order_of_rows(bounce, aim):
    rack = [(10, 30)] + [(40 + 3**0.5 * row, 30 + 2 * k - row) for row in range(5) for k in range(row + 1)]
    ends = set()
    for seed in range(4):
        order = random.Random(seed).sample(range(16), 16)
        balls = table(60).add_many(BALL, [rack[k] for k in order])
        velocities = [(300, aim) if k == 0 else (0, 0) for k in order]
        for _ in range(30):
            balls.bounce(velocities, 1 / 60, bounce)
        ends.add(tuple(sorted(zip(order, (ball.position for ball in balls), velocities, strict=True))))
    assert len(ends) == 1
    assert sum(velocity != (0, 0) for velocity in velocities) > 5


def test_a_cradle_passes_the_blow_along():
    balls, velocities = World().add_many(BALL, [(-5, 0), *((2 * k, 0) for k in range(200))]), np.zeros((201, 2))
    velocities[0, 0] = 4
    moved = balls.bounce(velocities, 1)
    assert velocities[:, 0].tolist() == [0] * 200 + [4]
    assert (balls[0].x, balls[-1].x) == (-2, 399)
    assert moved.hits[:3].tolist() == [[0, 1], [1, 0], [1, 2]]
    assert (moved.motions[0].tolist(), moved.normals[0].tolist()) == ([3, 0], [-1, 0])


@pytest.mark.parametrize("count", [2, 3, 8])
def test_dead_hits_keep_the_momentum(count):
    balls, velocities = World().add_many(BALL, [(2 * k, 0) for k in range(count)]), np.zeros((count, 2))
    velocities[0, 0] = count
    balls.bounce(velocities, 1, 0)
    assert velocities[:, 0].sum() == pytest.approx(count)
    assert velocities[:, 0] == pytest.approx(1, abs=1e-3 if count < 4 else 0.3)


@pytest.mark.parametrize("bounce", [0, 0.5])
def test_a_pile_settles_and_holds(bounce):
    count = scaled(150, 12)
    side = 5 * count**0.5
    places, radii, velocities = scattered(2, count, side, 1, radii=(1.5, 2))
    balls = add(table(side), places, radii)
    for _ in range(scaled(400, 60)):
        velocities[:, 1] += 0.05
        moved = balls.bounce(velocities, 1, bounce)
        assert len(moved.hits) < 200 * count
    assert worst_overlap(balls.positions, radii) < 1e-6
    assert (abs(balls.positions - side / 2).max(axis=1) + radii).max() < side / 2 + 1e-9
    assert abs(moved.motions).mean() < 0.05
    assert abs(velocities).mean() < 0.5


def test_a_jammed_row_is_stuck_and_keeps_its_energy():
    balls, velocities = table(6).add_many(BALL, [(1, 3), (3, 3), (5, 3)]), np.array([[2.0, 0], [0, 0], [0, 0]])
    assert balls.bounce(velocities, 1).stuck.any()
    assert (balls.positions[:, 0].tolist(), (velocities**2).sum()) == (near(1, 3, 5), 4)


def test_a_heap_on_one_spot_flies_apart():
    count, rng = scaled(3000, 150), np.random.default_rng(1)
    balls, velocities = World().add_many(BALL, np.zeros((count, 2))), rng.normal(0, 9, (count, 2))
    energy = (velocities**2).sum()
    balls.bounce(velocities, 1)
    assert (velocities**2).sum() == pytest.approx(energy)
    assert np.median(np.linalg.norm(balls.positions, axis=1)) > 5


def test_very_fast_balls_meet():
    balls, velocities = World().add_many(BALL, [(-1e6, 0), (1e6, 0), (0, 50)]), [(4e6, 0), (-4e6, 0), (0, 0)]
    balls.bounce(velocities, 1)
    assert velocities == [near(-4e6, 0), near(4e6, 0), (0, 0)]


def test_every_hit_and_crossing_is_an_event():
    world = World()
    world.add(AABB(20, -9, 1, 18), static=True, data="wall")
    world.add(Circle((15, 0), 1), sensor=True, data="pocket")
    balls = world.add_many(BALL, [(0, 0), (10, 0)], data=["cue", "red"])
    balls.bounce([(22, 0), (0, 0)], 1)
    events = {frozenset((a.data, b.data)) for a, b in world.step().entered()}
    assert events == {frozenset(("red", other)) for other in ("cue", "wall", "pocket")}


def test_those_that_are_ignored_disabled_or_removed_take_no_part():
    world = World()
    balls = world.add_many(BALL, [(5 * k, 0) for k in range(5)], mask=0)
    world.ignore_pair(balls[0], balls[1])
    balls[2].enabled = False
    world.remove(balls[3])
    velocities = [(20, 0), (0, 0), (0, 7), (0, 8), (0, 0)]
    assert balls.bounce(velocities, 1).hits.tolist() == [[0, 4], [4, 0]]
    assert (velocities, balls[2].position) == ([(0, 0), (0, 0), (0, 7), (0, 8), (20, 0)], (10, 0))


def test_a_flipper_a_bumper_and_a_gate_act_as_they_do_on_a_mover():
    ends = []
    for alone in True, False:
        world = World()
        flipper = world.add(Capsule((0, 0), (60, 0), 3), fast=True)
        world.add(AABB(-90, -25, 200, 1), one_way=(0, -1), static=True)
        world.add(AABB(-90, -60, 200, 5), bounce=1.5, static=True)
        balls, velocities = world.add_many(Circle((1, 0), 4), [(40, -7)]), [Vec2(0, 0)]
        mover = Mover(balls[0], bounce=0.5) if alone else balls.bounce(velocities, 0.5, 0.5)
        flipper.angle -= 0.2
        for _ in range(12 + alone):  # a mover is struck in one move, and flies off in the next
            if alone:
                velocities[0] = mover.move(velocities[0] * 0.5).deflect(velocities[0], 0.5)
            else:
                balls.bounce(velocities, 0.5, 0.5)
        ends.append((*velocities[0], *balls[0].position))
    assert ends[0][1] > 5
    assert ends[1] == near(*ends[0])


def test_it_rolls_back_and_pickles_and_gives_the_same_bits_everywhere():
    places, radii, start = scattered(3, 12, 30, 5)
    world = table(30)
    balls, saved, ends = add(world, places, radii), world.snapshot(), set()
    for batch in pickle.loads(pickle.dumps(balls)), balls, balls:
        velocities = start.copy()
        for _ in range(20):
            batch.bounce(velocities, 1, 0.9)
        ends.add(hashlib.sha256(repr((batch.position_buffer(), velocities.tolist())).encode()).hexdigest()[:16])
        world.restore(saved)
    assert ends == {"95eb90d4bd3a1438"}


@pytest.mark.parametrize(
    "make",
    [
        list,
        np.array,
        lambda rows: [Vec2(*row) for row in rows],
        lambda rows: [list(row) for row in rows],
        lambda rows: [np.array(row, int) for row in rows],
        lambda rows: [*rows[0], *rows[1]],
        lambda rows: array("d", [*rows[0], *rows[1]]),
        lambda rows: np.array(rows, "float32"),
        lambda rows: np.hstack([rows, rows])[:, 2:],
    ],
)
def test_velocities_change_in_place(make):
    velocities = make([(4.0, 0.0), (0.0, 0.0)])
    World().add_many(BALL, [(0, 0), (3, 0)]).bounce(velocities, 1, 0.25)
    assert np.ravel(velocities).tolist() == [1.5, 0, 2.5, 0]


def test_a_list_that_repeats_one_row():
    velocities = [[4, 0]] * 2
    table(20).add_many(BALL, [(5, 5), (17, 15)]).bounce(velocities, 1)
    assert velocities == [[4, 0], [-4, 0]]


def test_bad_input_changes_nothing():
    world = table(9)
    balls, velocities = world.add_many(BALL, [(2, 2), (6, 6)]), [(1, 0), (1, 0)]
    for wrong in tuple(velocities), np.ones((2, 2), int), balls.positions:
        with pytest.raises(TypeError, match="velocities is changed in place"):
            balls.bounce(wrong, 1)
    with pytest.raises(ValueError, match="velocities has 1 rows, but there are 2"):
        balls.bounce([(1, 0)], 1)
    with pytest.raises(ValueError, match="dt"):
        balls.bounce(velocities, -1)
    with pytest.raises(LimitError, match="past the limit"):
        balls.bounce(velocities, 1e15)
    for shape in AABB(0, 0, 1, 1), Point((0, 0)):
        balls[1].shape = shape
        with pytest.raises(TypeError, match=f"row 1 is {type(shape).__name__}"):
            balls.bounce(velocities, 1)
    assert (velocities, list(balls.position_buffer())) == ([(1, 0), (1, 0)], [2, 2, 6, 6])
    assert len(world.add_many(BALL, []).bounce([], 1)) == 0
