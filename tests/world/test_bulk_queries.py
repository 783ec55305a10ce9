"""Each row of a bulk query is what the single call gives."""

import math
import random
from array import array

import pytest
from support.effort import scaled
from support.shapes import random_shape
from support.worlds import each_index, scatter

from carom import AABB, Circle, LimitError, World

np = pytest.importorskip("numpy")


def crowd(index):
    rng, world = random.Random(4), World(index, threads=3)
    colliders = scatter(rng, world, scaled(200, 40), 300)
    for collider in colliders:
        collider.layer, collider.sensor = rng.choice([1, 2, 3]), rng.random() < 0.2
    for collider in rng.sample(colliders, 5):  # so that ids differ from slots
        world.remove(collider)
    return world, rng


def points(rng, count):
    return [(rng.uniform(-30, 330), rng.uniform(-30, 330)) for _ in range(count)]


@each_index
def test_nearest_many_agrees_with_nearest(index):
    world, rng = crowd(index)
    for k, options in (1, {}), (4, {"mask": 2}), (3, {"within": 12}), (0, {}):
        asked = points(rng, scaled(900, 4))
        ids, distances = world.nearest_many(asked, k, **options)
        assert ids.shape == distances.shape == (len(asked), k) and ids.dtype == np.int64
        for point, *row in zip(asked, ids.tolist(), distances.tolist(), strict=True):
            found = [(collider.id, gap) for collider, gap in world.nearest(point, k, **options)]
            assert list(zip(*row, strict=True)) == found + [(-1, math.inf)] * (k - len(found))


@each_index
def test_query_many_agrees_with_query(index):
    world, rng = crowd(index)
    for mask in None, 2:
        shape, places = random_shape(rng, size=40), points(rng, scaled(900, 8))
        angles = [rng.choice([0, rng.uniform(-7, 7)]) for _ in places]
        probe, expected = World().add(shape), []
        for row, pose in enumerate(zip(places, angles, strict=True)):
            probe.teleport(*pose)
            expected += [[row, collider.id] for collider in world.query(probe, mask=mask)]
        assert world.query_many(shape, places, angles, mask=mask).tolist() == expected != []


def test_a_collider_that_asks_is_left_out_and_lends_its_mask_and_angle():
    world = World()
    bar = world.add(AABB(0, -1, 10, 2), angle=math.pi / 2, mask=3)
    above, beside = world.add(Circle((0, 8), 1), layer=2), world.add(Circle((8, 0), 1))
    world.add(Circle((0, 0), 99), layer=4)
    assert world.query_many(bar, [(0, 0), (50, 50)]).tolist() == [[0, above.id]]
    assert world.query_many(bar, [(0, 0), (1, 0)], 0).tolist() == [[0, beside.id], [1, beside.id]]
    assert bar.position == (0, 0)


@pytest.mark.parametrize("one", [(150, 150), [150.0, 150], np.array([150.0, 150]), array("d", [150, 150])], ids=repr)
def test_one_start_end_or_id_stands_for_all(one):
    world, rng = crowd("grid")
    others = points(rng, scaled(900, 70))
    copies, some = [(150, 150)] * len(others), next(iter(world)).id
    for short, long in ((one, others), (copies, others)), ((others, one), (others, copies)):
        found = world.raycast_many(*short, ignore=some)
        assert all(map(np.array_equal, found, world.raycast_many(*long, ignore=[some] * len(others))))
    assert (len(world.raycast_many(one, one).ids), len(world.raycast_many(one, []).ids)) == (1, 0)


def test_arrays_of_any_layout_give_the_same():
    world, rng = crowd("grid")
    plain = np.array(points(rng, 6)).round()
    expected, frozen = world.nearest_many(plain.tolist())[1], plain.copy()
    frozen.flags.writeable = False
    strided, unaligned = np.repeat(plain, 2, axis=0)[::2], np.frombuffer(b"." + plain.tobytes(), offset=1).reshape(6, 2)
    for given in plain, frozen, strided, unaligned, plain.ravel(), plain.T.copy().T, *map(plain.astype, [">f8", "i4"]):
        assert np.array_equal(world.nearest_many(given)[1], expected)


def test_empty_worlds_and_no_rows():
    for world in World(), World("grid"), World("quadtree"):
        assert [part.tolist() for part in world.nearest_many([(0, 0)], 2)] == [[[-1, -1]], [[math.inf] * 2]]
        assert world.nearest_many(np.empty((0, 2)), 3)[0].shape == (0, 3)
        assert world.query_many(Circle((0, 0), 1), [], []).shape == (0, 2)
        assert world.raycast_many([], [], ignore=[]).normals.shape == (0, 2)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda w: w.nearest_many(np.array([(0, 0), (1, math.nan)])), ValueError, r"points\[1\]"),
        (lambda w: w.nearest_many([(0, 2e12)]), LimitError, r"points\[0\]"),
        (lambda w: w.nearest_many(np.zeros((2, 3))), ValueError, "shape"),
        (lambda w: w.nearest_many(np.zeros((2, 2), "M8[s]")), TypeError, "real numbers"),
        (lambda w: w.nearest_many([(0, 0)], -1), ValueError, "k must"),
        (lambda w: w.nearest_many([(0, 0)], 10**30), LimitError, "50,000,000"),
        (lambda w: w.nearest_many([(0, 0)], within=-1), ValueError, "within"),
        (lambda w: w.query_many((0, 0), [(0, 0)]), TypeError, "shape"),
        (lambda w: w.query_many(Circle((0, 0), 1), [(0, 0)], [1, 2]), ValueError, "angles has 2 rows"),
        (lambda w: w.query_many(Circle((0, 0), 1), [(0, 0)], math.inf), ValueError, "angles"),
        (lambda w: w.raycast_many([(0, 0)], [(1, 1), (2, 2)]), ValueError, "ends has 2 rows"),
        (lambda w: w.raycast_many((0, 0), [(1, 1)] * 3, ignore=[0, 0]), ValueError, "ignore has 2 rows.*a set"),
    ],
)
def test_bad_input_is_named(call, error, words):
    world = World()
    ball = world.add(Circle((0, 0), 1))
    with pytest.raises(error, match=words):
        call(world)
    assert world.query_point((0, 0)) == [ball]


def test_one_member_leaves_out_its_family_on_every_thread():
    world = World(threads=3)
    knight, rock = world.add(Circle((0, 0), 2)), world.add(Circle((9, 0), 1))
    sword, count = world.add(AABB(0, -1, 8, 2), parent=knight), scaled(1300, 3)
    assert world.query_many(sword, [(0, 0)] * count).tolist() == [[row, rock.id] for row in range(count)]
    ignored = [sword.id, -1] * count
    found = world.raycast_many((-9, 0), [(20, 0)] * len(ignored), ignore=ignored)
    assert found.ids.tolist() == [rock.id, knight.id] * count
