import math
import random
from array import array

import pytest
from support.worlds import describe, ids

from carom import AABB, ALL, Circle, LimitError, RemovedError, ShapeError, Vec2, World

DISC = Circle((0, 0), 1)


@pytest.fixture
def np():
    return pytest.importorskip("numpy")


def test_each_option_is_one_for_all_or_one_each():
    world, box = World(), AABB(0, 0, 2, 2)
    world.add(DISC, (50, 50))
    batch = world.add_many(
        [DISC, box],
        [(0, 0), (1, 0)],
        [0, 1],
        data=["a", "b"],
        layer=[1, 2],
        static=True,
        one_way=(0, -1),
        bounce=[None, 1],
    )
    assert [(c.id, c.shape, c.angle, c.data, c.layer, c.static, c.one_way, c.bounce) for c in batch] == [
        (1, DISC, 0, "a", 1, True, (0, -1), None),
        (2, box, 1, "b", 2, True, (0, -1), 1),
    ]
    assert [c.data for c in world.add_many(DISC, [0, 0, 1, 1], data="ab")] == ["ab", "ab"]
    for given, found in ((1, 2), [(1, 2)] * 2), ([None, (1, 2)], [None, (1, 2)]), ((0, 0), [None] * 2):
        assert [c.surface_motion for c in World().add_many(DISC, [0] * 4, surface_motion=given)] == found
    assert len(world.add_many([], [])) == 0
    world.remove(batch)
    assert [c.id for c in world] == [0, 3, 4]


@pytest.mark.parametrize(
    "positions", [[(1, 2), [3, 4]], [1, 2, 3, 4], array("d", [1, 2, 3, 4]), array("h", [1, 2, 3, 4])]
)
def test_inputs_need_no_numpy(positions):
    world = World()
    batch = world.add_many(Circle((0, 0), 2), [(0, 0), (90, 0)])
    batch.place(positions, array("f", [0.5, 1]))
    assert [(c.position, c.angle) for c in batch] == [((1, 2), 0.5), ((3, 4), 1)]
    assert [world.pair_buffer(typecode=code) for code in "qid"] == [array(code, [0, 1]) for code in "qid"]


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "int8", "uint64", ">f8", "longdouble"])
def test_any_real_dtype_and_strides(np, dtype):
    batch = World().add_many(DISC, np.zeros((3, 2)))
    table = np.arange(24).reshape(4, 6).astype(dtype)
    for positions in (
        table.T[::-2, :2],
        table[0],
        np.asfortranarray(table[:3, :2]),
        np.broadcast_to(table[1, :2], (3, 2)),
    ):
        batch.place(positions, table[1:, 5])
        assert batch.positions.tolist() == positions.reshape(3, 2).tolist()
    assert batch.angles.tolist() == [11, 17, 23]


def test_an_unaligned_buffer():
    batch = World().add_many(DISC, [0, 0])
    batch.place(memoryview(b"x" + array("d", [3, 4]).tobytes())[1:].cast("d"))
    assert batch[0].position == (3, 4)


def test_rows_pooling_and_arrays(np):
    world = World()
    world.add(DISC, (0, 1.5))
    batch = world.add_many(DISC, [(10 * k, 0) for k in range(3)], enabled=[False, True, True])
    batch.place([(0, 0)], rows=[2])
    assert batch.rows(world.pair_ids()).tolist() == [[-1, 2]]
    batch.enabled = np.array([True, True, False])
    contacts = world.contact_arrays()
    assert (contacts.ids.tolist(), contacts.normals.tolist(), contacts.depths.tolist()) == ([[0, 1]], [[0, 1]], [0.5])
    assert tuple(contacts.points[0]) == world.get(0).contact(batch[0]).point
    assert (batch.ids.tolist(), batch.enabled.tolist()) == ([1, 2, 3], [True, True, False])
    for values in batch.positions, batch.angles, batch.ids, batch.enabled:
        with pytest.raises(ValueError, match="read-only"):
            values[0] = 0


def test_placing_many_turns_each_exactly_as_assigning_does():
    rng = random.Random(9)
    angles = [k * math.pi / 4 for k in range(-20, 20)] + [
        rng.uniform(-9, 9) * 10 ** rng.randint(-9, 7) for _ in range(300)
    ]
    world, bar = World(), AABB(1, 2, 3, 0)
    batch = world.add_many(bar, [0, 0] * len(angles))
    batch.place([0, 0] * len(angles), angles)
    assert [c.bounds for c in batch] == [world.add(bar, angle=angle).bounds for angle in angles]


def test_teleporting_starts_paths_afresh():
    world = World()
    world.add(DISC)
    batch = world.add_many(DISC, [(-9, 0)], fast=True)
    batch.place([(9, 0)], teleport=True)
    assert ids(world.step().entered()) == []
    batch.place([(-9, 0)])
    assert ids(world.step().entered()) == [(0, 1)]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda w, b: b.place([(5, 5)] * 19), ValueError, "positions has 19 rows, but there are 20"),
        (lambda w, b: b.place([5] * 39), ValueError, "positions has 39 numbers"),
        (lambda w, b: b.place([5] * 40, [1]), ValueError, "angles has 1 rows"),
        (lambda w, b: b.place([5] * 39 + [math.nan]), ValueError, r"positions\[19\].*nan"),
        (lambda w, b: b.place([5, math.inf] * 20), ValueError, r"positions\[0\].*inf"),
        (lambda w, b: b.place([5] * 39 + [2e12]), LimitError, r"positions\[19\]"),
        (lambda w, b: b.place([5] * 40, [0] * 19 + [math.inf]), ValueError, r"angles\[19\].*inf"),
        (lambda w, b: b.place([(5, "5")] * 20), TypeError, r"positions\[0\]"),
        (lambda w, b: b.place(None), TypeError, "positions.*None"),
        (lambda w, b: b.place([5] * 4, rows=[0, 20]), ValueError, r"rows\[1\] is 20"),
        (lambda w, b: b.place([5] * 4, rows=[0, 1.5]), TypeError, "rows"),
        (lambda w, b: setattr(b, "enabled", [False] * 19 + ["no"]), TypeError, "enabled.*'no'"),
        (lambda w, b: w.add_many(DISC, [0] * 4, layer=[1, "x"]), TypeError, "layer.*'x'"),
        (lambda w, b: w.add_many(DISC, [0] * 4, fast=[True]), ValueError, "fast has 1 rows"),
        (lambda w, b: w.add_many(DISC, [0] * 4, layer={1, 2}), TypeError, r"layer.*set \{1, 2\}.*\|"),
        (lambda w, b: w.add_many(DISC, [0] * 4, mask={1: 4, 2: 4}), TypeError, "mask.*dict"),
        (lambda w, b: w.add_many(DISC, [0] * 4, bounce=frozenset([0, 1])), TypeError, "bounce.*frozenset"),
        (lambda w, b: w.add_many(DISC, [0] * 4, one_way={0, 1}), TypeError, "one_way.*set"),
        (lambda w, b: w.add_many(DISC, [0] * 4, static={0: 1, 1: 1}), TypeError, "static.*dict"),
        (lambda w, b: b.shift([1] * 6, rows=[3, 4, 3]), ValueError, r"rows\[0\] and rows\[2\] both name row 3"),
        (lambda w, b: setattr(b, "layer", [2] * 19 + [1.5]), TypeError, "layer.*1.5"),
        (lambda w, b: setattr(b, "mask", [2] * 19), ValueError, "mask has 19 rows"),
        (lambda w, b: setattr(b, "mask", {1, 2}), TypeError, "mask.*set"),
        (lambda w, b: w.remove([b[0], 3]), TypeError, "collider.*3"),
        (lambda w, b: w.remove(""), TypeError, "collider.*''"),
        (lambda w, b: w.add_many([DISC, 3], [0] * 4), TypeError, "shapes.*3"),
        (lambda w, b: w.add_many(DISC, [0] * 4, colour=1), TypeError, "no option 'colour'"),
        (lambda w, b: w.add_many((Circle((0, 0), r) for r in (1, -1)), [0] * 4), ShapeError, "radius.*-1"),
    ],
)
def test_bad_input_changes_nothing(call, error, message):
    world = World()
    batch = world.add_many(DISC, [(k, 0) for k in range(20)])
    before = describe(world), world.pairs()
    with pytest.raises(error, match=message):
        call(world, batch)
    assert (describe(world), world.pairs()) == before
    assert world.add(DISC).id == 20


def test_a_removed_member_can_be_read_and_left_out_but_not_changed():
    world = World()
    batch = world.add_many(DISC, [(0, 0), (5, 0)])
    world.remove(batch[1])
    with pytest.raises(RemovedError, match="row 1"):
        batch.place([(1, 1), (2, 2)])
    assert batch[0].position == (0, 0)
    batch.place([(1, 1)], rows=[0])
    assert [c.position for c in batch] == [(1, 1), (5, 0)]


def test_whole_batch_writes_pass_over_removed_members():
    world = World()
    batch = world.add_many(DISC, [(0, 0), (5, 0), (10, 0), (15, 0)], enabled=False)
    world.remove(collider for collider in batch if collider.id % 2 == 0)
    batch.shift([(1, 1), (2, 2), (3, 3), (4, 4)], [1, 2, 3, 4])
    batch.enabled, batch.layer, batch.mask = True, [2, 4, 8, 1 << 63], ~1
    assert batch.position_buffer() == array("d", [0, 0, 7, 2, 10, 0, 19, 4])
    assert (batch.angle_buffer(), batch.alive_buffer()) == (array("d", [0, 2, 0, 4]), array("B", [0, 1, 0, 1]))
    assert [(c.enabled, c.layer, c.mask) for c in batch[:2]] == [(False, 1, ALL), (True, 4, ALL - 1)]
    assert world.query(AABB(0, 0, 30, 9), mask=1 << 63) == [batch[3]]
    with pytest.raises(RemovedError, match="row 2"):
        batch.shift((1, 1), rows=[1, 2])


def test_a_pool_as_arrays(np):
    world = World()
    batch = world.add_many(DISC, np.zeros((3, 2)), layer=[1, 2, 1 << 63])
    world.remove({batch[0]})
    batch.mask = batch.layer | np.uint64(4)
    batch.place([(1, 1), (2, 2)], rows=batch.alive)
    assert (batch.alive.tolist(), batch.mask.tolist()) == ([False, True, True], [ALL, 6, (1 << 63) + 4])
    assert batch.positions.tolist() == [[0, 0], [1, 1], [2, 2]]
    assert not any(values.flags.writeable for values in (batch.alive, batch.layer, batch.mask))
    empty = world.add_many(DISC, [])
    assert (empty.positions.shape, empty.alive.shape, empty.layer.shape) == ((0, 2), (0,), (0,))


@pytest.mark.parametrize("count", [0, 1, 2, 3])
@pytest.mark.parametrize("offset", [(1, 2), Vec2(1, 2), array("f", [1, 2])], ids=repr)
def test_one_offset_and_one_turn_stand_for_all(count, offset):
    batch = World().add_many(DISC, [(k, 0) for k in range(count)])
    batch.shift(offset, 0.5)
    batch.shift(offset, rows=range(1, count))
    assert [(c.position, c.angle) for c in batch] == [((1, 2), 0.5), ((3, 4), 0.5), ((4, 4), 0.5)][:count]


def test_shifting_is_adding_to_each_pose():
    rng = random.Random(4)
    places = [(rng.uniform(0, 30), rng.uniform(0, 30)) for _ in range(40)]
    worlds = World(), World()
    batch, twin = (world.add_many(AABB(-2, -1, 4, 2), places, 0.5) for world in worlds)
    for rows in None, [3, 39, 20], None:
        chosen = list(twin) if rows is None else [twin[row] for row in rows]
        offsets, turns = [Vec2(rng.uniform(-3, 3), rng.uniform(-3, 3)) for _ in chosen], [rng.random() for _ in chosen]
        batch.shift(offsets, turns, rows=rows)
        for collider, offset, turn in zip(chosen, offsets, turns, strict=True):
            collider.position += offset
            collider.angle += turn
        assert describe(worlds[0]) == describe(worlds[1])
        assert ids(worlds[0].pairs()) == ids(worlds[1].pairs()) != []


@pytest.mark.parametrize(
    ("offsets", "turns", "error", "message"),
    [
        ([(1, 1)], None, ValueError, "offsets has 1 rows, but there are 2"),
        ([1, 1, math.nan, 1], None, ValueError, r"offsets\[1\] must be two finite"),
        ([(1, 1), (1, "1")], None, TypeError, r"offsets\[1\] must be a pair"),
        ([1, 1, 1e12, 0], None, LimitError, r"position after offsets\[1\]"),
        ([1, 1, 1, 1], [0, None], TypeError, r"turns\[1\] must be a number"),
        ([1, 1, 1, 1], [0, 1.7e308], ValueError, r"angle after turns\[1\]"),
    ],
)
def test_a_refused_shift_moves_nothing(offsets, turns, error, message):
    world = World()
    batch = world.add_many(DISC, [(0, 0), (5, 5)], [0, 1e308])
    before = describe(world)
    with pytest.raises(error, match=message):
        batch.shift(offsets, turns)
    assert describe(world) == before
