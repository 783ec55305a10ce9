"""An argument means the same in every call, and one that could mean two things is refused."""

import enum
import random
from array import array

import pytest
from support.worlds import describe, root_of, scatter

from carom import AABB, Circle, Point, Polygon, Polyline, World

np = pytest.importorskip("numpy")

DISC, EYE, START, END = Circle((0, 0), 1), Circle((20, 20), 25), (-9, 20), (50, 21)
Layer = enum.IntFlag("Layer", "A B")


def first(hit):
    return hit and (hit.collider.id, hit.fraction)


QUERIES = {
    "query": lambda w, **o: [c.id for c in w.query(EYE, **o)],
    "query_point": lambda w, **o: [[c.id for c in w.query_point((x, 20), **o)] for x in range(0, 40, 4)],
    "nearest": lambda w, **o: [(c.id, gap) for c, gap in w.nearest(START, 5, **o)],
    "raycast": lambda w, **o: first(w.raycast(START, END, **o)),
    "raycast_all": lambda w, **o: [first(hit) for hit in w.raycast_all(START, END, **o)],
    "sweep": lambda w, **o: first(w.sweep(DISC.moved(START), (60, 0), **o)),
    "in_sight": lambda w, **o: [c.id for c in w.in_sight(Circle(START, 60), **o)],
    "visibility_polygon": lambda w, **o: round(w.visibility_polygon(Circle(START, 60), **o).area, 6),
    "query_many": lambda w, **o: w.query_many(EYE, [(0, 0), (9, 9)], **o).tolist(),
    "nearest_many": lambda w, **o: w.nearest_many([START, END], 5, **o)[0].tolist(),
    "raycast_many": lambda w, **o: w.raycast_many([START, END], [END, START], **o).ids.tolist(),
}


def scene(seed):
    rng, world = random.Random(seed), World()
    colliders = [c for c in scatter(rng, world, 20, 40) if c.distance(DISC.moved(START)) > 0 or world.remove(c)]
    colliders += [world.add(DISC, (1, 1), parent=parent) for parent in colliders[:3]]
    return rng, world, colliders


@pytest.mark.parametrize("name", QUERIES)
def test_ignoring_is_as_if_the_family_were_gone(name):
    ask, changed = QUERIES[name], 0
    for seed in range(2):
        rng, world, colliders = scene(seed)
        many, whole = [world.raycast(START, END).collider, *rng.sample(colliders, 8)], ask(world)
        for chosen in many[:1], many:
            numbers, one = [c.id for c in chosen], len(chosen) == 1
            forms = [set(chosen), frozenset(numbers)]
            forms += [chosen[0], numbers[0], np.int32(numbers[0])] if one else []
            if one or not name.endswith("_many"):
                forms += [chosen, tuple(numbers), np.array(numbers), array("i", numbers)]
            answers, snapshot = [ask(world, ignore=form) for form in forms], world.snapshot()
            world.remove([root_of(c) for c in chosen])
            assert answers == [ask(world)] * len(forms) == [ask(world, ignore=set(chosen))] * len(forms)
            changed += answers[0] != whole
            world.restore(snapshot)
        assert [ask(world, ignore=nobody) for nobody in (None, (), [], -1, 10**30)] == [whole] * 5
    assert changed


@pytest.mark.parametrize("name", QUERIES)
def test_what_cannot_be_ignored_is_named(name):
    for wrong in "wall", 1.5, True, Layer.A, Layer.A | Layer.B, DISC, {0: 1}, [0.5], np.array([True, False]):
        with pytest.raises(TypeError, match="ignore"):
            QUERIES[name](World(), ignore=wrong)
    with pytest.raises(ValueError, match=r"ignore.*another world"):
        QUERIES[name](World(), ignore=World().add(DISC))


@pytest.mark.parametrize("name", [name for name in QUERIES if name != "visibility_polygon"])
def test_without_sensors_is_as_if_they_were_gone(name):
    _, world, colliders = scene(1)
    for collider in colliders[3::2]:
        collider.sensor = True
    sensed, unsensed = (QUERIES[name](world, sensors=flag) for flag in (True, False))
    world.remove(colliders[3::2])
    assert unsensed == QUERIES[name](world)
    assert sensed != unsensed or name in ("raycast", "sweep", "raycast_many")


def test_each_row_of_a_bulk_query_ignores_its_own():
    world = World(threads=2)
    batch = world.add_many(DISC, [(1.5 * k, 0) for k in range(600)])
    for ignore in batch, batch.ids, list(batch):
        near = world.nearest_many(batch.positions, ignore=ignore)[0][:, 0]
        assert abs(near - batch.ids).tolist() == [1] * 600
        found = world.query_many(DISC, batch.positions, ignore=ignore)
        assert abs(found[:, 0] - found[:, 1]).tolist() == [1] * 1198
    assert world.raycast_many((-5, 0), [(9, 0)] * 3, ignore=[batch[0], None, 0]).ids.tolist() == [1, 0, 1]


def test_a_tile_map_is_ignored_whole():
    world = World()
    tiles = world.add_tiles(["#" * 32], 1)
    assert world.query(AABB(0, 0, 40, 1), ignore=tiles) == []
    assert world.query_many(DISC, [(1, 0), (20, 0)], ignore=tiles).tolist() == []


def test_touching_means_the_same_everywhere():
    world, box, places = World(), AABB(0, 0, 2, 2), [(2, 0), (1, 1), (2, 2), (3, 0)]
    world.add(box)
    for touching, rows in (True, [0, 1, 2]), (False, [1]):
        assert world.query_many(box, places, touching=touching)[:, 0].tolist() == rows
        assert [k for k in range(4) if world.query(box.moved(places[k]), touching=touching)] == rows
        assert [k for k in range(4) if world.query_point(places[k], touching=touching)] == rows
        assert [k for k in range(4) if box.contains_point(places[k], touching=touching)] == rows


@pytest.mark.parametrize(
    "mask_of",
    [
        lambda b: b.alive,
        lambda b: b.alive_buffer(),
        lambda b: b.alive.astype("uint8"),
        lambda b: b.alive.astype("int8"),
        lambda b: memoryview(b.alive_buffer()),
        lambda b: bytearray(b.alive_buffer()),
        lambda b: list(b.alive),
        lambda b: (c.alive for c in b),
    ],
)
@pytest.mark.parametrize("size", [2, 3])
def test_a_mask_picks_rows(mask_of, size):
    world = World()
    batch = world.add_many(DISC, [(0, 0)] * size)
    world.remove(batch[-1])
    points = [(10 * k, 5) for k in range(size)]
    for given in points, points[:-1]:
        batch.place(given, 0.5, rows=mask_of(batch))
        batch.shift(given, [0.25] * len(given), rows=mask_of(batch))
        batch.move(batch.toward((0, 10), 0, rows=mask_of(batch)), rows=mask_of(batch))
        assert [(*c.position, c.angle) for c in batch] == [(20 * k, 10, 0.75) for k in range(size - 1)] + [(0, 0, 0)]


def test_the_masks_of_a_move_pick_rows():
    batch = World().add_many(DISC, [(0, 0), (5, 0)])
    moved = batch.move((1, 0))
    for mask in moved.stuck, moved.stuck_buffer():
        batch.shift((9, 9), rows=mask)
    batch.shift((0, 1), rows=batch.enabled)
    assert batch.positions.tolist() == [[1, 1], [6, 1]]


@pytest.mark.parametrize("method", ["place", "shift", "move", "toward"])
@pytest.mark.parametrize(
    ("rows", "error", "words"),
    [
        ([0, -1], ValueError, r"rows\[1\] is -1.*outside the batch"),
        (np.array([-1, 2]), ValueError, r"rows\[0\] is -1"),
        ({0, 1}, TypeError, "rows must be an array or list"),
        ({0: 1, 1: 1}, TypeError, "rows must be an array or list"),
        ([0, True], TypeError, "either whole numbers, or True or False"),
        ([np.True_, 2], TypeError, "either whole numbers, or True or False"),
        ([1, 1, 0], ValueError, "for a mask, give True and False"),
        (np.array([1, 1, 0]), ValueError, "for a mask, give True and False"),
        (array("B", [1, 0]), ValueError, "as a mask, has 2 rows"),
        (np.ma.array([0, 1], mask=[0, 1]), ValueError, "masked"),
    ],
)
def test_rows_that_could_be_misread_are_refused(method, rows, error, words):
    world = World()
    batch = world.add_many(DISC, [(0, 0)] * 3)
    before, values = describe(world), ((9, 9), 1) if method == "toward" else ([(1, 1)] * len(rows),)
    with pytest.raises(error, match=words):
        getattr(batch, method)(*values, rows=rows)
    assert describe(world) == before


def test_a_tuple_of_data_is_never_split():
    world = World()
    assert [c.data for c in world.add_many(DISC, [(0, 0)] * 3, data=("orc", 10))] == [("orc", 10)] * 3
    for data in ("orc", 10), iter("ab"), {1: "a", 2: "b"}.values():
        with pytest.raises(ValueError, match=r"\[data\] \* 2 to share it, or list\(data\)"):
            world.add_many(DISC, [(0, 0)] * 2, data=data)


TAKERS = [
    lambda points: World().add_many(DISC, points).positions.tolist(),
    lambda points: World().add_many(DISC, [(0, 0)] * 3).move(points).motions.tolist(),
    lambda points: World().nearest_many(points)[0].tolist(),
    lambda points: World().raycast_many(points, (0, 0)).ids.tolist(),
    lambda points: World().query_many(DISC, points).tolist(),
    Polygon,
    Polyline,
]


@pytest.mark.parametrize("take", TAKERS)
def test_points_that_could_be_misread_are_refused(take):
    points = np.array([(0.0, 0.0), (4.0, 0.0), (0.0, 3.0)])
    for raw in memoryview(points.tobytes()), memoryview(bytearray(6)), points.tobytes(), {(0, 0), (4, 0), (0, 3)}:
        with pytest.raises(TypeError):
            take(raw)
    with pytest.raises(ValueError, match="masked values"):
        take(np.ma.masked_equal(points, 4))
    for fine in np.ma.array(points, mask=False), points.astype("uint8"), memoryview(points):
        assert take(fine) == take(points.tolist())


def test_a_hull_needs_no_order():
    assert Polygon.hull({(0, 0), (4, 0), (0, 3), (1, 1)}).area == 6


def test_an_arcade_sprite_stands_for_its_hit_box():
    arcade = pytest.importorskip("arcade")
    sprite, world = arcade.SpriteSolidColor(20, 20, 100, 50), World()
    sprite.hit_box = arcade.hitbox.RotatableHitBox([(-10, -10), (10, -10), (-10, 10)], position=sprite.position)
    dots = world.add_many(Point((0, 0)), [(70.3 + 5 * x, 20.7 + 5 * y) for x in range(13) for y in range(13)])
    for sprite.angle, sprite.scale in (0, 1), (30, 2), (200, (-1, 2)):
        inside = [dot for dot in dots if sprite.collides_with_point(dot.position)]
        assert world.query(sprite) == world.query(sprite.hit_box) == inside != world.query(AABB.from_rect(sprite))
        assert [dot for dot in dots if dot.overlaps(sprite)] == inside
        assert World().add(sprite).shape == World().add_many([sprite], [0, 0])[0].shape
