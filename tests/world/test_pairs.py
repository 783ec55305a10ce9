import math
import random

import pytest
from support.effort import scaled
from support.shapes import grid_shape, random_shape
from support.worlds import each_index, every_pair, ids, scatter

from carom import AABB, ALL, Circle, Grid, LimitError, Point, Polygon, Quadtree, Segment, Vec2, World


def change_something(rng, world, side):
    colliders = list(world)
    collider, roll = rng.choice(colliders), rng.random()
    if roll < 0.4:
        collider.position += (rng.uniform(-9, 9), rng.uniform(-9, 9))
    elif roll < 0.5:
        collider.angle = rng.uniform(-9, 9)
    elif roll < 0.55:
        collider.teleport((rng.choice([0, 1e9]) + rng.uniform(0, side), rng.uniform(0, side)))
    elif roll < 0.62:
        collider.shape = random_shape(rng, size=rng.choice([0.01, 5, side]))
    elif roll < 0.7:
        collider.enabled = not collider.enabled
    elif roll < 0.75:
        collider.static = not collider.static
    elif roll < 0.82:
        collider.layer, collider.mask = rng.choice([1, 2, 3, 1 << 63]), rng.choice([ALL, 1, ~1])
    elif roll < 0.91 and len(colliders) > 5:
        world.remove(collider)
    else:
        scatter(rng, world, 1, side)


@each_index
@pytest.mark.parametrize("seed", range(scaled(6, 1)))
def test_any_mix_of_changes_gives_what_brute_force_gives(index, seed):
    rng, world = random.Random(seed), World(index)
    scatter(rng, world, scaled(90, 40), 120)
    for _ in range(scaled(40, 6)):
        for _ in range(rng.choice([0, 1, 3, 30, 200])):
            change_something(rng, world, 120)
        if rng.random() < 0.5:
            probe = Circle((rng.uniform(0, 120), rng.uniform(0, 120)), rng.uniform(0, 30))
            assert world.query(probe) == [c for c in world if c.enabled and c.overlaps(probe)]
        first, second = rng.choice([(ALL, ALL), (ALL, ALL), (2, 1), (1, 3)])
        assert world.pairs(first, second) == every_pair(world, first, second)


@each_index
def test_more_filters_than_shelves(index):
    rng, world = random.Random(1), World(index)
    for _ in range(90):
        layer, mask = 1 << rng.randrange(64), rng.getrandbits(64)
        world.add(Circle((0, 0), 9), (rng.uniform(0, 30), 0), layer=layer, mask=mask, static=rng.random() < 0.3)
    assert world.pairs() == every_pair(world)
    for collider in list(world)[::7]:
        collider.x += 3
    assert world.pairs() == every_pair(world)


@each_index
def test_tiles_that_touch_only_at_edges_and_corners_all_pair(index):
    world = World(index)
    for k in range(100):
        world.add(AABB(0, 0, 16, 16), (k % 10 * 16, k // 10 * 16))
    assert len(world.pairs()) == 2 * 9 * 10 + 2 * 9 * 9


@pytest.mark.parametrize("index", ["grid", "quadtree"])
def test_a_crowd_of_discs_matches_a_k_d_tree(index):
    np, spatial = pytest.importorskip("numpy"), pytest.importorskip("scipy.spatial")
    count, rng = scaled(40_000, 1500), np.random.default_rng(1)
    places = rng.uniform(0, 30 * math.sqrt(count), (count, 2))
    world = World(index, threads=3)
    batch = world.add_many(Circle((0, 0), 6), places)
    for moving in count, count // 2, 10, count:
        places[:moving] += rng.uniform(-5, 5, (moving, 2))
        batch.place(places)
        assert world.pair_ids().tolist() == sorted(map(list, spatial.cKDTree(places).query_pairs(12)))


def test_resting_pairs_keep_their_answer_and_wake_when_one_moves():
    world = World()
    chain = [world.add(Circle((0, 0), 1), (1.5 * k, 0)) for k in range(400)]
    runner = world.add(Circle((0, 0), 1), (0, 50))
    assert len(list(world.step().entered())) == 399
    for _ in range(8):
        runner.x += 1
        events = world.step()
        assert (list(events.entered()), list(events.exited()), len(list(events.stayed()))) == ([], [], 399)
    runner.position = (0, 1.9)
    assert ids(world.step().entered()) == [(0, 400)]
    chain[200].y = 9
    assert ids(world.step().exited()) == [(199, 200), (200, 201)]
    assert len(world.pairs()) == 398


def test_closing_the_holes_left_by_removal_keeps_ids_and_events():
    world = World()
    colliders = [world.add(Circle((0, 0), 1), (1.5 * k, 0)) for k in range(300)]
    world.step()
    for collider in colliders[:290]:
        world.remove(collider)
    events = world.step()
    assert ids(events.stayed()) == [(k, k + 1) for k in range(290, 299)]
    assert (len(list(events.exited())), list(events.entered())) == (290, [])
    assert (world.get(295), world.get(3), world.add(Point((0, 0))).id) == (colliders[295], None, 300)


@pytest.mark.parametrize("spacing", [20, 30, 300, 0.03])
def test_the_grid_sizes_itself(spacing):
    rng, world = random.Random(2), World("grid")
    side = spacing * math.sqrt(2000)
    world.add_many(Circle((0, 0), spacing / 6), [(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(2000)])
    world.pairs()
    assert 5 <= world.stats.occupancy <= 10


def test_the_quadtree_splits_and_merges_again():
    rng, world = random.Random(3), World(Quadtree(capacity=4))
    colliders = [world.add(Point((rng.uniform(0, 99), rng.uniform(0, 99)))) for _ in range(200)]
    world.pairs()
    assert world.stats.occupancy <= 4
    assert len(world._cells()) >= 50
    for collider in colliders[2:]:
        world.remove(collider)
    assert len(world._cells()) == 1


@pytest.mark.parametrize(("origin", "unit"), [(0, 1), (3e8, 1), (0, 2**24), (0, 2**-70)])
def test_convex_pairs_that_nearly_touch_are_decided_as_overlaps_decides_them(origin, unit):
    """The narrow phase's vector test works in single precision, and must leave these to the exact one."""
    rng, world, expected, count = random.Random(5), World("grid"), [], scaled(3000, 20)
    for k in range(count):
        kinds = rng.choices(["point", "segment", "circle", "obb", "capsule", "convex"], k=2)
        shapes = [rng.choice([random_shape, grid_shape])(rng, kind).scaled(unit, (0, 0)) for kind in kinds]
        place = Vec2(origin + 150 * unit * (k % 5), 150 * unit * (k // 5 - 300))
        a, b = (world.add(shape, place, rng.choice([0, math.pi / 2, rng.random()])) for shape in shapes)
        a.position += Vec2(25 * unit, 0).rotated(rng.choice([0, rng.uniform(0, 7)]))
        if hit := a.sweep(place - a.position, b):
            beyond = rng.choice([0, 1, -1]) * 10 ** rng.uniform(-15, -0.5)
            a.position += (place - a.position) * (hit.fraction + beyond)
        expected += [(a, b)] if a.overlaps(b) else []
    assert world.pairs() == expected and count / 9 < len(expected) < count * 0.8


@pytest.mark.parametrize("index", ["grid", "quadtree"])
def test_a_crowd_meets_the_tiles_that_come_and_go_after_a_long_rest(index):
    """Once tiles have rested a while, a map of them spares most searches."""
    rng, worlds, tile = random.Random(6), (World(index), World("brute")), AABB(0, 0, 8, 8)
    shapes = rng.choices([Circle((0, 0), 4), AABB(0, 0, 12, 12), AABB(0, 0, 40, 3)], [30, 5, 1], k=300)
    batches = [world.add_many(shapes, [(0, 0)] * 300, layer=1, mask=2) for world in worlds]
    places = [(8 * rng.randrange(200), 8 * rng.randrange(200)) for _ in range(700)]
    tiles = [world.add_many(tile, places, static=True, layer=2) for world in worlds]
    for frame in range(scaled(120, 5)):
        spots, row = [(rng.randrange(-20, 1600), rng.randrange(-20, 1600)) for _ in shapes], rng.randrange(700)
        for world, batch, own in zip(worlds, batches, tiles, strict=True):
            batch.place(spots)
            if frame % 20 == 3:
                own[row].position = spots[0]
            elif frame % 20 == 13:
                world.add(tile, spots[1], static=True, layer=2, sensor=frame > 60)
        assert ids(worlds[0].pairs()) == ids(worlds[1].pairs()) != []


def test_each_stage_is_counted():
    world = World()
    world.add(Circle((0, 0), 5))
    world.add(Circle((0, 0), 5), (9, 9))  # only the boxes meet
    world.add(AABB(-5, -1, 10, 2), (100, 0))
    world.add(Polygon([(-5, 0), (0, -1), (5, 0), (0, 1)]), (109, 1.9))  # and the bounding circles
    world.add(Circle((0, 0), 5), (-9, 0))
    world.add(Circle((0, 0), 5), (500, 0))
    world.pairs()
    assert world.stats[:5] == (6, 3, 2, 1, "brute")
    assert world.stats.total_ms == pytest.approx(world.stats.broad_ms + world.stats.narrow_ms)


@each_index
def test_past_max_pairs_the_world_still_works(index):
    world = World(index, max_pairs=45)
    pile = [world.add(Circle((0, 0), 1)) for _ in range(11)]
    for call in world.pairs, world.step, world.pair_buffer:
        with pytest.raises(LimitError, match="max_pairs=45"):
            call()
    world.remove(pile[0])
    assert len(list(world.step().entered())) == 45


class TestKnownFaults:
    def test_bounds_follow_rotation(self):
        world = World()
        bar = world.add(AABB.from_bounds(-10, -1, 10, 1))
        bar.degrees = 90
        assert world.query(Circle((0, 8), 1)) == [bar]
        assert bar.bounds == bar.placed == AABB.from_bounds(-1, -10, 1, 10)

    @each_index
    def test_a_static_shape_can_be_moved(self, index):
        world = World(index)
        box = world.add(AABB(0, 0, 4, 4), static=True)
        assert world.query_point((2, 2)) == [box]
        box.x += 100
        assert (world.query_point((102, 2)), world.query_point((2, 2))) == ([box], [])

    def test_each_add_makes_a_collider_and_removing_twice_does_nothing(self):
        world, circle = World(), Circle((0, 0), 1)
        first = world.add(circle)
        world.add(circle)
        world.add(Circle((1, 0), 1))
        assert len(world.pairs()) == 3
        world.remove(first)
        world.remove(first)
        assert (len(world), ids(world.pairs())) == (2, [(1, 2)])

    def test_removing_in_a_loop(self):
        world = World()
        circles = [world.add(Circle((x, 0), 2)) for x in range(3)]
        seen = 0
        for _ in world.pairs():
            seen += 1
            world.remove(circles[0])
            world.remove(circles[1])
        assert (seen, world.pairs()) == (3, [])

    @pytest.fixture(params=[Quadtree(capacity=4), Grid(cell_size=8), "auto"], ids=repr)
    def framed(self, request):
        world = World(request.param)
        world.add_many(Point((0, 0)), [(0, 0), (64, 0), (0, 64), (64, 64)])
        return world

    def test_many_at_one_point(self, framed):
        pile = [framed.add(Point((7, 7))) for _ in range(200)]
        assert framed.query(AABB.from_bounds(6, 6, 8, 8)) == pile
        assert len(framed._cells()) <= 5

    def test_a_flat_item_on_a_border(self, framed):
        segment, view = framed.add(Segment((8, 32), (24, 32))), AABB.from_bounds(10, 30, 12, 34)
        assert framed.query(view) == [segment]
        framed.add_many(Point((0, 0)), [(40 + k % 8, 3 * k % 64) for k in range(40)])
        assert framed.query(view) == [segment]

    def test_outside_the_bounds(self, framed):
        framed.pairs()
        stray = framed.add(Point((-40, 10)))
        assert framed.query(AABB.from_bounds(-45, 5, -35, 15)) == [stray]

    def test_a_shape_larger_than_a_cell(self, framed):
        framed.add_many(Point((0, 0)), [(k, 500) for k in range(30)])
        giant = framed.add(Circle((-1000, 0), 1001))
        assert framed.pairs() == [(framed.get(0), giant)]
