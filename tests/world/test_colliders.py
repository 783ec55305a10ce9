import math

import pytest
from support.worlds import describe

from carom import AABB, ALL, OBB, Circle, Grid, LimitError, Mover, Quadtree, RemovedError, Schedule, World

DISC = Circle((0, 0), 1)
ATTRIBUTES = {
    "shape": AABB(0, 0, 1, 2),
    "position": (3, 4),
    "angle": 0.5,
    "data": [1],
    "layer": 1 << 63,
    "mask": 6,
    "static": True,
    "sensor": True,
    "fast": True,
    "one_way": (0, -2),
    "bounce": 0.25,
    "enabled": False,
    "surface_motion": (1.5, 0),
}
BAD_VALUES = [
    ("shape", "disc", TypeError),
    ("shape", None, TypeError),
    ("position", (math.nan, 0), ValueError),
    ("position", (1, 2, 3), ValueError),
    ("position", "12", TypeError),
    ("position", (0, -2e12), LimitError),
    ("angle", math.inf, ValueError),
    ("angle", "1", TypeError),
    ("layer", 1.5, TypeError),
    ("layer", 1 << 64, LimitError),
    ("mask", None, TypeError),
    ("static", "yes", TypeError),
    ("enabled", None, TypeError),
    ("one_way", (0, 0), ValueError),
    ("bounce", -1, ValueError),
    ("surface_motion", 2, TypeError),
    ("surface_motion", (math.nan, 0), ValueError),
]


@pytest.mark.parametrize(("name", "value"), ATTRIBUTES.items())
def test_each_argument_is_an_attribute_that_outlives_removal(name, value):
    world = World()
    added, assigned = world.add(**{"shape": DISC, name: value}), world.add(DISC)
    setattr(assigned, name, value)
    assert getattr(added, name) == getattr(assigned, name) == value
    world.clear()
    assert (getattr(added, name), added.alive, len(world), added in world) == (value, False, 0, False)
    with pytest.raises(RemovedError, match=f"collider 0.*{name}"):
        setattr(added, name, value)


def test_derived_attributes():
    box = World().add(AABB(0, 0, 4, 2), (10, 20), mask=~4)
    box.degrees = 90
    assert (box.angle, box.center, box.mask) == (math.pi / 2, (9, 22), ALL - 4)
    box.center = (0, 0)
    assert (box.x, box.y, box.bounds) == (1, -2, AABB(-1, -2, 2, 4))
    box.angle = 1
    assert box.placed == OBB(box.center, 4, 2, 1)


def test_a_collider_given_as_a_shape_is_copied_where_it_stands():
    world = World()
    original = world.add(DISC, (5, 0))
    copy = world.add(original)
    original.x = 50
    assert copy.shape == Circle((5, 0), 1)


def test_removing_while_iterating():
    world = World()
    colliders = [world.add(DISC) for _ in range(200)]
    seen = []
    for collider in world:
        seen.append(collider)
        world.remove(collider)
        world.remove(colliders[collider.id + 1])
    assert seen == colliders[::2]


@pytest.mark.parametrize(("name", "value", "error"), BAD_VALUES)
def test_a_bad_value_is_named_and_changes_nothing(name, value, error):
    world = World()
    collider = world.add(DISC)
    before = describe(world)
    for call in lambda: world.add(**{"shape": DISC, name: value}), lambda: setattr(collider, name, value):
        with pytest.raises(error, match=name) as caught:
            call()
        assert repr(value) in str(caught.value)
    assert describe(world) == before


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda w: World("octree"), ValueError, "index.*'quadtree'.*'octree'"),
        (lambda w: setattr(w, "index", 3), TypeError, "index.*3"),
        (lambda w: World(schedule=3), TypeError, "schedule.*3"),
        (lambda w: World(threads=0), ValueError, "threads.*0"),
        (lambda w: World(max_pairs=1.5), TypeError, "max_pairs.*1.5"),
        (lambda w: Grid(cell_size=0), ValueError, "cell_size.*0"),
        (lambda w: Grid(occupancy=(9, 2)), ValueError, r"occupancy.*\(9, 2\)"),
        (lambda w: Quadtree(capacity=0), ValueError, "capacity.*0"),
        (lambda w: Schedule(every=0), ValueError, "every.*0"),
        (lambda w: w.remove(None), TypeError, "collider.*None"),
        (lambda w: w.remove(World().add(DISC)), ValueError, "another world"),
        (lambda w: w.get("1"), TypeError, "id.*'1'"),
        (lambda w: w.pairs("rock"), TypeError, "first.*'rock'"),
        (lambda w: w.query((1, 2)), TypeError, r"shape.*\(1, 2\).*Point"),
        (lambda w: w.nearest((0, 0), -1), ValueError, "k.*-1"),
        (lambda w: w.nearest((0, 0), within=math.nan), ValueError, "within.*nan"),
        (lambda w: w.raycast((0, 0), (math.inf, 0)), ValueError, "end.*inf"),
        (lambda w: w.raycast((0, 0), (1, 0), ignore=[3.5]), TypeError, "ignore.*3"),
        (lambda w: w.sweep(DISC, (1, 0), turn=math.nan), ValueError, "turn.*nan"),
        (lambda w: w.step().entered(None), TypeError, "first.*None"),
        (lambda w: w.restore(None), TypeError, "snapshot.*None"),
        (lambda w: Mover(DISC), TypeError, "collider.*Circle"),
        (lambda w: Mover(w.get(0), max_slope=45), ValueError, r"max_slope is 45.*radians"),
        (lambda w: Mover(w.get(0), up=(0, 0)), ValueError, "up"),
        (lambda w: Mover(w.get(0)).move((math.nan, 0)), ValueError, "motion.*nan"),
        (lambda w: Mover(w.get(0)).move((1.5e12, 0)), LimitError, "motion"),
    ],
)
def test_bad_calls(call, error, message):
    world = World()
    world.add(DISC)
    before = describe(world)
    with pytest.raises(error, match=message):
        call(world)
    assert (describe(world), world.index, len(world.query(DISC))) == (before, "auto", 1)
