import math
import random
from types import SimpleNamespace

import pytest
from support.effort import scaled
from support.shapes import random_shape
from support.worlds import each_index, scatter

from carom import AABB, Circle, Point, Segment, World


def anywhere(rng):
    return rng.uniform(-30, 330), rng.uniform(-30, 330)


@pytest.fixture
def crowd(index):
    world = World(index)
    scatter(random.Random(4), world, scaled(200, 50), 300)
    return world


@each_index
def test_query_and_nearest_agree_with_asking_each_collider(crowd):
    rng = random.Random(5)
    for _ in range(scaled(40, 4)):
        shape, point = random_shape(rng, size=15, center=anywhere(rng)), anywhere(rng)
        assert crowd.query(shape) == [c for c in crowd if shape.overlaps(c)]
        assert crowd.query(shape, touching=False) == [c for c in crowd if shape.overlaps(c, touching=False)]
        assert crowd.query_point(point) == [c for c in crowd if c.contains_point(point)]
        ranked = sorted(((c, shape.distance(c)) for c in crowd), key=lambda found: (found[1], found[0].id))
        assert crowd.nearest(shape, 5) == ranked[:5]
        assert crowd.nearest(shape, 1000, within=25) == [found for found in ranked if found[1] <= 25]
    assert crowd.nearest((1e11, 0))[0][1] == min(Point((1e11, 0)).distance(c) for c in crowd)


@each_index
def test_rays_and_sweeps_agree_with_asking_each_collider(crowd):
    rng = random.Random(6)
    for _ in range(scaled(60, 4)):
        start, end = anywhere(rng), anywhere(rng)
        hits = sorted(filter(None, (c.raycast(start, end) for c in crowd)), key=lambda hit: hit.fraction)
        assert crowd.raycast_all(start, end) == hits
        assert crowd.raycast(start, end) == (hits[0] if hits else None)
        shape, turn = random_shape(rng, size=3, center=start), rng.choice([0, 0, 2.5])
        motion = end[0] - start[0], end[1] - start[1]
        fractions = [hit.fraction for c in crowd if (hit := shape.sweep(motion, c, turn=turn))]
        hit = crowd.sweep(shape, motion, turn=turn)
        assert ([hit.fraction] if hit else []) == pytest.approx(sorted(fractions)[:1], abs=1e-9)


@each_index
def test_many_rays_agree_with_single_rays(crowd):
    pytest.importorskip("numpy")
    rng, count = random.Random(7), scaled(2000, 10)
    starts, ends = [anywhere(rng) for _ in range(count)], [anywhere(rng) for _ in range(count)]
    ignored = [rng.randrange(-1, len(crowd)) for _ in range(count)]
    crowd.threads = 3
    found = crowd.raycast_many(starts, ends, ignore=ignored)
    for k in range(count):
        hit = crowd.raycast(starts[k], ends[k], ignore=crowd.get(ignored[k]) or ())
        expected = (hit.collider.id, hit.fraction, hit.normal) if hit else (-1, 1, (0, 0))
        assert (found.ids[k], found.fractions[k], tuple(found.normals[k])) == expected


def test_masks_sensors_and_the_asker():
    world = World()
    asker = world.add(Circle((0, 0), 1), mask=2)
    sensor = world.add(Circle((0, 0), 1), (1.5, 0), layer=2, sensor=True)
    other = world.add(Circle((0, 0), 1), (-1.5, 0), layer=4)
    wall = world.add(Segment((9, -5), (9, 5)), layer=2)
    world.add(Circle((0, 0), 50), enabled=False)
    assert (world.query(asker), world.query(asker, mask=~2)) == ([sensor], [other])
    assert world.nearest(asker, 9) == [(sensor, 0), (wall, 8)]
    assert world.sweep(asker, (16, 0))[:1] == (0.5,)
    assert world.sweep(asker, (16, 0), sensors=True).started_inside
    assert world.raycast((0, 0), (20, 0), ignore=[asker]).collider is wall
    assert world.raycast((0, 0), (20, 0), ignore=asker, sensors=True).collider is sensor
    assert world.query(SimpleNamespace(left=8, right=10, top=1, bottom=0)) == [wall]


def test_one_way_blocks_rays_and_sweeps_from_one_side():
    world = World()
    ledge = world.add(AABB(0, 10, 20, 2), one_way=(0, -1))
    assert world.raycast((5, 0), (5, 20)).collider is ledge
    assert world.sweep(Circle((5, 0), 1), (0, 18)).fraction == 0.5
    for start, end in ((5, 20), (5, 0)), ((-5, 11), (25, 11)), ((5, 11), (5, 20)):
        assert world.raycast(start, end) is ledge.raycast(start, end) is None


@each_index
def test_nothing_slips_along_a_seam_or_sees_a_buried_face(index):
    world = World(index)
    world.add_many(AABB(0, 0, 0.1, 0.1), [(0.1 * (k % 40), 0.1 * (k // 40)) for k in range(80)])
    for k in range(1, 40):
        x = 0.1 * k
        assert world.raycast((x, 0.05), (x, 9)).started_inside
        assert world.sweep(Point((x, -1)), (0, 2)).fraction == pytest.approx(0.5)
        for lean in -1, 0, 3:
            assert world.raycast((x - lean, -1), (x + lean, 1)).normal == (0, -1)


def test_a_hit_tells_how_the_surface_moves():
    world = World()
    bar = world.add(AABB(-10, -1, 20, 2))
    world.step()
    bar.x, bar.angle = 3, math.pi / 2
    assert world.raycast((9, 4), (0, 4)).surface_motion == pytest.approx((3 - 4 * math.pi / 2, math.pi / 2))
    world.step()
    assert world.raycast((9, 4), (0, 4)).surface_motion == (0, 0)


@each_index
def test_a_query_of_some_layers_is_not_misled_by_changes_to_the_others(index):
    """The index hears of a change only once a query asks about that collider's layer."""
    rng, world = random.Random(9), World(index)
    colliders = [world.add(Circle((0, 0), 3), (rng.uniform(0, 40), rng.uniform(0, 40))) for _ in range(40)]
    for turn in range(500):
        for collider in rng.sample(colliders, rng.choice([0, 1, 1, 12])):
            collider.position = rng.uniform(0, 40), rng.uniform(0, 40)
        if rng.random() < 0.3:
            name = rng.choice(["layer", "layer", "sensor", "enabled"])
            setattr(rng.choice(colliders), name, rng.choice([1, 2, 4] if name == "layer" else [True, False]))
        if turn % 5 == 0:
            world.pairs()
        mask, start, end = rng.choice([1, 2, 4, 3]), (rng.uniform(0, 40), -5), (rng.uniform(0, 40), 45)
        met = [c for c in colliders if c.enabled and c.layer & mask and c.raycast(start, end)]
        if rng.random() < 0.5:
            assert world.query(Segment(start, end), mask=mask) == met
            assert [c for c, _ in world.nearest(Segment(start, end), 99, mask=mask, within=0)] == met
        else:
            found = {hit.collider for hit in world.raycast_all(start, end, mask=mask)}
            assert found == {c for c in met if not c.sensor}


@pytest.mark.parametrize(("origin", "unit"), [(0, 1), (-150, 1), (3e8, 1), (-4e11, 1), (1e-5, 1e-7)])
def test_a_resting_grid_is_searched_from_a_packed_copy_that_follows_changes(origin, unit):
    rng = random.Random(5)

    def random_point():  # often on a lattice, so that rays run along the cells' borders and the tiles' sides
        return tuple(origin + unit * rng.choice([rng.uniform(-30, 330), 10 * rng.randint(-3, 33)]) for _ in range(2))

    worlds = World("grid"), World("brute")
    shapes = [rng.choice([AABB(0, 0, 10 * unit, 10 * unit), Circle((0, 0), 4 * unit)]) for _ in range(150)]
    places = [random_point() for _ in shapes]
    for world in worlds:
        world.add_many(shapes, places)
    hits = 0
    for turn in range(scaled(1500, 240)):
        if turn % 120 == 119:
            moved, removed, place = *rng.sample([collider.id for collider in worlds[0]], 2), random_point()
            for world in worlds:
                world.get(moved).position = place
                world.remove(world.get(removed))
        start, end = random_point(), random_point()
        end = rng.choice([end, end, (start[0], end[1]), (end[0], start[1]), (end[0], start[1] + 0.2 * unit)])
        probe = Circle(start, 15 * unit)
        found, expected = (
            [hit.collider.id for hit in world.raycast_all(start, end)] + [other.id for other in world.query(probe)]
            for world in worlds
        )
        assert found == expected
        hits += len(found)
    assert hits > scaled(3000, 400)


@each_index
def test_nearest_after_restoring_a_pose_that_was_placed_in_a_batch(index):
    """A batch gives a turned shape a looser box than assigning the same pose does."""
    world = World(index)
    batch = world.add_many(AABB(-4, -2, 8, 4), [(0, 0)] * 100)
    places = [(20 * (k % 10), 20 * (k // 10)) for k in range(100)]
    batch.place(places)
    snapshot = world.snapshot()
    for collider, place in zip(batch, places, strict=True):
        collider.x += 1
        collider.position = place
    points = [(60, -0.37 * k) for k in range(8, 400)]
    expected = [world.nearest(point) for point in points]
    world.restore(snapshot)
    assert [world.nearest(point) for point in points] == expected


@each_index
@pytest.mark.parametrize("origin", [0, -3e9])
def test_nearest_from_any_distance_and_side_with_ties(index, origin):
    rng, world = random.Random(3), World(index)
    places = [(origin + 10 * rng.randrange(12), origin + 10 * rng.randrange(12)) for _ in range(scaled(150, 30))]
    world.add_many([rng.choice([AABB(0, 0, 10, 10), Circle((0, 0), 5), Point((0, 0))]) for _ in places], places)
    for _ in range(scaled(300, 12)):
        far = rng.choice([0, 130, 1e3, 1e6, 9e11])
        center = [origin + rng.choice([far, -far, far * rng.random(), 5 * rng.randrange(24)]) for _ in "xy"]
        asker = rng.choice([Point(center), Circle(center, 30), Segment(center, (center[0] + 500, center[1] - 70))])
        ranked = sorted(((c, asker.distance(c)) for c in world), key=lambda found: (found[1], found[0].id))
        k, within = rng.choice([1, 1, 2, 7, 999]), rng.choice([math.inf, rng.choice(ranked)[1]])
        assert world.nearest(asker, k, within=within) == [found for found in ranked if found[1] <= within][:k]
