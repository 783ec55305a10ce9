"""`Batch.move` against real movers, and `Batch.separate` against brute force and Shapely."""

import itertools
import math
import pickle
import sys
from array import array
from random import Random

import pytest
from support.effort import FULL, scaled
from support.oracle import geometry, np, shapely

from carom import AABB, OBB, BatchMove, Capsule, Circle, LimitError, Mover, Polygon, RemovedError, Segment, World

WALL, CROWD, GLASS = 1, 2, 4
DISC = Circle((0, 0), 8)
HOOK = Polygon([(-8, -8), (8, -8), (8, -2), (-2, -2), (-2, 8), (-8, 8)])
SHAPES = [DISC, AABB(-6, -6, 12, 12), Capsule((-4, 0), (4, 0), 4), HOOK, Circle((20, 0), 3)]


def level(seed, index="auto", count=14):
    """Return a world of solids on round numbers, and places that are clear of them."""
    random, world = Random(seed), World(index=index)
    for k in range(count):
        x, y = 20 * random.randrange(15), 20 * random.randrange(15)
        kinds = AABB(x, y, 40, 20), AABB(x, y, 20, 60), Circle((x, y), 15), OBB((x, y), 50, 9, 0.6)
        shape = (*kinds, Segment((x, y), (x + 40, y)))[k % 5]
        options = {"one_way": (0, -1)} if k == 5 else {"bounce": 0.5} if k == 6 else {"sensor": k == 7}
        world.add(shape, static=True, layer=GLASS if k == 1 else WALL, **options)
    world.add_tiles(["#..#......", "####.....#", ".........#", "...#.....#"], 20)
    places = [(2 * random.randrange(150), 2 * random.randrange(150)) for _ in range(900)]
    return world, [place for place in places if not world.query(Circle(place, 24))]


def depths(places, radii):
    apart = np.linalg.norm(places[:, None] - places, axis=2) + np.diag([np.inf] * len(places))
    return (np.add.outer(radii, radii) - apart).clip(0) if np.ndim(radii) else (2 * radii - apart).clip(0)


def listed(pairs):
    return [(a.id, b.id) for a, b in pairs]


@pytest.mark.parametrize(
    ("seed", "index", "count", "fast", "blocked_by"),
    [
        (1, "auto", 25, False, -1),
        (2, "grid", 25, True, -1),
        (3, "quadtree", 25, False, WALL),
        (4, "grid", 1, False, -1),
    ],
)
def test_a_move_is_what_movers_would_do(seed, index, count, fast, blocked_by):
    def build():
        world, places = level(seed, index)
        shapes = [SHAPES[k % len(SHAPES)] for k in range(count)]
        batch = world.add_many(shapes, places[:count], layer=CROWD, mask=~CROWD, fast=fast)
        return world, batch, world.add(AABB(0, 0, 16, 90), (-40, 100)), world.add(DISC, (150, -60), fast=True)

    (world, batch, *solids), (twin, twins, *twin_solids) = build(), build()
    movers, random, hits = [Mover(one, blocked_by=blocked_by) for one in twins], Random(seed), 0
    for frame in range(scaled(120, 8)):
        for pusher, ball in solids, twin_solids:
            pusher.x += 3
            ball.position = (150 + frame, 360) if frame % 2 else (150 - frame, -60)
        motions = [(random.choice((-30, -4, 0, 2, 7.3)), random.choice((-6, -2, 0, 4, 25.1))) for _ in movers]
        result, moves = batch.move(motions, blocked_by=blocked_by), [*map(Mover.move, movers, motions)]
        for row, move in enumerate(moves):
            assert batch[row].position == move.position, (frame, row)
            assert tuple(result.motions[row]) == tuple(move.motion)
            assert result.hits[result.hits[:, 0] == row, 1].tolist() == [hit.collider.id for hit in move.hits]
            first = (move.hits[0].collider.id, *move.hits[0].normal) if move.hits else (-1, 0, 0)
            assert (result.ids[row], *result.normals[row], result.stuck[row]) == (*first, move.stuck)
            hits += len(move.hits)
        if frame % 3:
            events, expected = world.step(), twin.step()
            assert listed(events.entered()) == listed(expected.entered())
            assert listed(events.exited()) == listed(expected.exited())
    assert hits >= count // 2


@pytest.mark.parametrize("origin", [0, 1000.1, -3e6 - 0.7])
@pytest.mark.parametrize("radius", [8, 2.3])
def test_circles_pressed_against_boxes_move_as_movers_would(origin, radius):
    def build(places):
        world = World()
        world.add(AABB(-30.3, -20, 60.7, 41.9), (origin, origin), static=True)
        world.add(AABB(origin + 60, origin - 40, 0.5, 80), static=True, bounce=0.5 if origin == 0 else None)
        world.add_tiles(["###", "#..", "#.#"], 20)
        return world, world.add_many(Circle((0, 0), radius), places, layer=CROWD, mask=WALL)

    random = np.random.default_rng(3)
    turns = np.linspace(0, math.tau, scaled(150, 8), endpoint=False)
    (world, batch), hits = build(origin + 110 * np.column_stack([np.cos(turns), np.sin(turns)])), 0
    for frame in range(scaled(40, 4)):
        motions = np.reshape(batch.toward((origin + frame, origin - 3), 2.5 if frame else 100), (-1, 2))
        motions *= random.choice([1, 1, 1, 1, 0, -1, 1e-3, 1e-12], motions.shape)
        twin, twins = build(batch.positions)
        result, moves = batch.move(motions), [Mover(one).move(way) for one, way in zip(twins, motions, strict=True)]
        assert batch.position_buffer() == twins.position_buffer()
        assert result.hits.tolist() == [[row, hit.collider.id] for row, move in enumerate(moves) for hit in move.hits]
        assert result.normals.tolist() == [list(move.hits[0].normal) if move.hits else [0, 0] for move in moves]
        events = world.step()
        assert set(listed(twin.step().touching())) <= {*listed(events.touching()), *listed(events.exited())}
        hits += len(result.hits)
        batch.separate()
    assert hits > scaled(300, 0)


def test_members_pass_through_each_other_but_not_through_an_outsider_on_their_layer():
    world = World()
    batch, outsider = world.add_many(DISC, [(0, 0), (20, 0), (0, 100)]), world.add(DISC, (60, 100))
    result = batch.move([(100, 0), (0, 0), (100, 0)])
    assert batch.positions.tolist() == [[100, 0], [20, 0], [44, 100]]
    assert result.ids.tolist() == [-1, -1, outsider.id]


def test_rows_one_vector_and_removed_members():
    world = World()
    world.add(AABB(20, -50, 10, 500), static=True)
    batch = world.add_many(DISC, [(0, 0), (0, 50), (0, 100), (0, 150)])
    world.remove(batch[1])
    batch[3].enabled = False
    assert batch.move((50, 0)).motions[:, 0].tolist() == [12, 0, 12, 50]
    assert batch.move([(-1, 0), (-2, 0)], rows=[2, 0]).motions[:, 0].tolist() == [-1, -2]
    assert batch.positions[:, 0].tolist() == [10, 0, 11, 50]
    assert len(batch.move((1, 0), rows=[])) == 0
    with pytest.raises(RemovedError, match="row 1"):
        batch.move((1, 0), rows=[0, 1])


def test_a_solid_that_has_moved_pushes_a_member_once():
    world = World()
    piston, batch = world.add(AABB(-20, -50, 20, 100)), world.add_many(DISC, [(9, 0), (9, 500)])
    batch.move((0, 0))
    piston.x += 10
    batch.separate()
    assert batch.move((0, 0)).ids.tolist() == [-1, -1]
    assert batch.positions.tolist() == [[18, 0], [9, 500]]


def test_a_crowd_needs_no_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    world = World()
    wall, batch = world.add(AABB(20, -50, 10, 100), static=True), world.add_many(DISC, [(0, 0), (100, 3), (100, 200)])
    result = batch.move(batch.toward((100, 0), 50))
    batch.separate()
    assert result.motion_buffer() == array("d", [12, 0, 0, -3, 0, -50])
    assert result.id_buffer() == array("q", [wall.id, -1, -1])
    assert result.normal_buffer() == array("d", [-1, 0, 0, 0, 0, 0])
    assert (result.stuck_buffer(), result.hit_buffer()) == (array("B", [0, 0, 0]), array("q", [0, wall.id]))


def test_toward_takes_a_distance_for_each_and_can_flee():
    batch = World().add_many(DISC, [(30, 40), (0, 0), (-3, 0)])
    assert list(batch.toward((0, 0), [-5, -5, 9])) == pytest.approx([3, 4, 0, 0, 3, 0])
    assert list(batch.toward((0, 0), 1, rows=[2])) == [1, 0]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda batch: batch.move([(1, 0), (math.nan, 0)]), ValueError, r"motions\[1\]"),
        (lambda batch: batch.move([(1, 0)] * 3), ValueError, "motions"),
        (lambda batch: batch.move((1, 0), rows=[0, 0]), ValueError, "names a row twice"),
        (lambda batch: batch.move([(1, 0), (1e12, 0)]), LimitError, "1e12"),
        (lambda batch: batch.move((1, 0), blocked_by="wall"), TypeError, "blocked_by"),
        (lambda batch: batch.separate(passes=-1), ValueError, "passes"),
        (lambda batch: batch.separate(passes=10**30), LimitError, "passes"),
        (lambda batch: batch.toward((0, 0), math.inf), ValueError, "distance"),
        (lambda batch: batch.toward("here", 1), TypeError, "point"),
        (lambda batch: BatchMove(), TypeError, "batch.move"),
    ],
)
def test_bad_input_changes_nothing(call, error, message):
    batch = World().add_many(DISC, [(0, 0), (5, 0)])
    with pytest.raises(error, match=message):
        call(batch)
    assert batch.positions.tolist() == [[0, 0], [5, 0]]


@pytest.mark.parametrize("shape", [DISC, AABB(-8, -20, 16, 40), Capsule((0, -9), (0, 9), 8)])
def test_two_members_part_by_half_each_whatever_their_masks(shape):
    batch = World().add_many(shape, [(0, 0), (10, 0), (100, 0)], mask=0)
    batch.separate()
    assert batch.positions == pytest.approx(np.array([(-3, 0), (13, 0), (100, 0)]))
    before = batch.positions
    batch.separate()
    assert (batch.positions == before).all()


def test_ignored_disabled_and_removed_members_stay():
    world = World()
    batch = world.add_many(DISC, [(x + dx, 0) for x in (0, 100, 200) for dx in (0, 4)])
    world.ignore_pair(batch[0], batch[1])
    batch[2].enabled = False
    world.remove(batch[4])
    batch.separate()
    assert batch.positions[:, 0].tolist() == [0, 4, 100, 104, 200, 204]


@pytest.mark.parametrize("shape", SHAPES[:3])
@pytest.mark.parametrize("count", [2, 12])
def test_members_on_one_spot_part(shape, count):
    batch = World().add_many(shape, [(50, 50)] * count)
    batch.separate(passes=200)
    for a, b in itertools.combinations(batch, 2):
        assert geometry(a.placed).intersection(geometry(b.placed)).area < 0.5
    assert np.abs(batch.positions - 50).max() < 80


def test_a_huge_heap_spreads():
    batch = World().add_many(DISC, [(0, 0)] * scaled(50_000, 200))
    batch.separate(passes=2)
    assert len(np.unique(batch.positions, axis=0)) > 0.9 * len(batch)


@pytest.mark.parametrize("seed", range(scaled(20, 4)))
def test_a_pass_finds_every_pair_among_mixed_sizes(seed):
    random = np.random.default_rng(seed)
    radii = random.choice([2, 3, 5, 30, 200], 120, p=[0.4, 0.3, 0.2, 0.08, 0.02])
    places = random.uniform(-400, 400, (120, 2)) + [0, -1e6, 1e9][seed % 3]
    batch = World().add_many([Circle((0, 0), radius) for radius in radii], places)
    batch.separate(passes=1)
    depth, way = depths(places, radii), places[:, None] - places
    pushes = (way * (depth / np.linalg.norm(way, axis=2).clip(1e-9))[..., None]).sum(axis=1)
    moved, few = batch.positions - places, (depth > 0).sum(axis=1) <= 2
    assert moved[few] == pytest.approx(pushes[few] / 2, abs=1e-5)
    assert ((moved * pushes).sum(axis=1)[~few] > 0).all()


@pytest.mark.parametrize(
    "wall", [Segment((0, -500), (0, 500)), AABB(0, -500, 0.5, 1000), OBB((1, 0), 1000, 2, math.pi / 2)]
)
@pytest.mark.parametrize("shape", SHAPES[:2])
def test_nothing_is_pushed_through_a_thin_wall_unless_it_does_not_block(wall, shape):
    world = World()
    world.add(wall, static=True, layer=GLASS)
    batch = world.add_many(shape, [(-8, 0)] * 15)
    start = world.snapshot()
    batch.separate(passes=30)
    assert max(member.bounds.max_x for member in batch) < 1e-9
    world.restore(start)
    batch.separate(passes=30, blocked_by=~GLASS)
    assert batch.positions[:, 0].max() > 0


@pytest.mark.parametrize("shapes", [[DISC], SHAPES[:4]], ids=["circles", "mixed"])
def test_a_pressed_crowd_stays_out_of_the_walls(shapes):
    world, places = level(7)
    walls = shapely.union_all([geometry(w.placed) for w in world if w.one_way is None and not w.sensor]).buffer(-0.05)
    count = scaled(150, 16)
    batch = world.add_many([shapes[k % len(shapes)] for k in range(count)], places[:count])
    for _ in range(scaled(60, 15)):
        batch.move(batch.toward((150, 150), 12))
        batch.separate()
    assert not any(walls.intersects(geometry(member.placed)) for member in batch)


def test_a_crowd_does_not_squeeze_through_a_gap_that_is_a_little_too_narrow():
    world = World()
    world.add_many(AABB(0, 0, 0.01, 300), [(0, 7.95), (0, -307.95)], static=True)
    batch = world.add_many(DISC, [(-9 - 3 * k, k % 3 - 1) for k in range(scaled(40, 8))])
    for _ in range(scaled(200, 10)):
        batch.move(batch.toward((50, 0), 3))
        batch.separate()
    assert -1 < batch.positions[:, 0].max() < 0


def test_the_formula_beside_a_box_agrees_with_the_controller():
    ends = []
    for wall in AABB(0, -90, 30, 180), OBB((15, 0), 180, 30, math.pi / 2):
        world = World()
        world.add(wall, static=True)
        batch = world.add_many(DISC, [(-8.5, 0), (-20, 6), (-9, -14)])
        batch.separate()
        ends.append(batch.positions)
    assert ends[0] == pytest.approx(ends[1])
    assert ends[0][0, 0] == -8


def test_a_packed_crowd_comes_to_rest():
    world, random = World(), np.random.default_rng(1)
    world.add(AABB(30, -20, 40, 50), static=True)
    count = 400 if FULL else 16
    batch = world.add_many(DISC, random.uniform(-8, 8, (count, 2)) * math.sqrt(count))
    path = []
    for _ in range(1500 if FULL else 100):
        path.append(batch.positions)
        batch.move(batch.toward((0, 0), 1.5))
        batch.separate()
    assert np.linalg.norm(np.diff(path[-10:], axis=0), axis=2).mean() < (0.02 if FULL else 0.1)
    assert np.linalg.norm(np.diff(path[-10:], 2, axis=0), axis=2).mean() < 0.005
    assert depths(batch.positions, 8).max(axis=1).mean() < 3.5


def test_a_crowd_rolls_back_and_pickles():
    world, places = level(5)
    batch, piston = world.add_many(DISC, places[: scaled(30, 6)]), world.add(AABB(0, 0, 20, 300), (-30, 0))

    def play(world, batch, piston):
        for _ in range(8):
            piston.x += 5
            batch.move(batch.toward((0, 150), 9))
            batch.separate()
            world.step()
        return batch.position_buffer()

    play(world, batch, piston)
    start, copy = world.snapshot(), pickle.loads(pickle.dumps((world, batch, piston)))
    expected = play(world, batch, piston)
    world.restore(start)
    assert play(world, batch, piston) == expected == play(*copy)


def test_a_world_parts_a_layer_as_a_batch_would():
    places, ends = [(20 + 0.1 * k, 3 * (k % 3)) for k in range(12)], []
    for loose in False, True:
        world = World()
        world.add(AABB(25, -500, 1, 1000), layer=2, static=True)
        first = world.add_many(Circle((0, 0), 4), places[: 4 if loose else 12], layer=2)
        bystander = world.add(Circle((0, 0), 4), (20, 0), layer=4, mask=0)
        hidden = world.add(Circle((0, 0), 4), (20, 0), layer=2, enabled=False)
        members = [*first, *(world.add(Circle((0, 0), 4), place, layer=2) for place in places[len(first) :])]
        hat = world.add(Circle((0, 0), 4), (0, 1), parent=members[0], layer=2, sensor=True)
        world.separate(2, passes=300) if loose else first.separate(passes=300)
        ends.append([member.position for member in members])
        assert (bystander.position, hidden.position, hat.local_position) == ((20, 0), (20, 0), (0, 1))
    assert ends[0] == ends[1]
    assert max(x for x, _ in ends[1]) <= 21 + 1e-9
    assert min(a.distance_to(b) for k, a in enumerate(ends[1]) for b in ends[1][:k]) > 7.99


def test_a_solid_that_was_added_between_two_loose_colliders_still_blocks_them():
    world = World()
    left = world.add(Circle((0, 0), 4), layer=2)
    world.add(AABB(-9, -50, 5, 100))
    right = world.add(Circle((0, 0), 4), (1, 0), layer=2)
    world.separate(0)
    assert right.x == 1
    world.separate(2, passes=60)
    assert left.x > -1e-9
    assert left.position.distance_to(right.position) > 7.99
    with pytest.raises(TypeError, match="layer"):
        world.separate("enemies")


def test_specks_among_large_members_spread_too():
    rng, world = Random(1), World()
    specks = [(rng.uniform(0, 2), rng.uniform(0, 2)) for _ in range(scaled(200, 70))]
    shapes = [Circle((0, 0), 0.1)] * len(specks) + [Circle((0, 0), 10)] * len(specks)
    crowd = world.add_many(shapes, specks + [(50 + 30 * k, 0) for k in range(len(specks))])
    for _ in range(scaled(300, 20)):
        crowd.separate()
    assert max((a.contact(b).depth for a, b in world.pairs()), default=0) < 1e-3
