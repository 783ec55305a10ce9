"""Adding a level to a world."""

import gc
import pickle

import pytest
from map_files import FIXTURES, write_map

from carom import AABB, World, tiled


@pytest.fixture
def level():
    return tiled.load(FIXTURES / "cave.tmx", solid="ground")


@pytest.mark.parametrize("options", [None, lambda item: {}])
def test_every_item_but_the_points_is_a_static_collider(level, options):
    world = World()
    added = level.add_to(world, options)
    assert added == list(world)
    assert [collider.data for collider in added] == [item for item in level if item.name != "start"]
    assert all(collider.static and collider.placed == collider.data.shape for collider in added)
    assert world.pairs() == []
    hit = world.raycast((56, 40), (56, 140))
    assert (hit.point, hit.collider.data.type) == ((56, 64), "ledge")
    assert [collider.data for collider in pickle.loads(pickle.dumps(world))] == [collider.data for collider in added]


def test_options_change_and_skip(level):
    chosen = {"door": {"sensor": True, "static": False, "data": "exit"}, "ledge": {"position": (1, 2)}}
    ledge, door = level.add_to(World(), lambda item: chosen.get(item.type))
    assert (door.sensor, door.static, door.data) == (True, False, "exit")
    assert ledge.placed == AABB(49, 66, 48, 4)


@pytest.mark.parametrize("bad", [{"layer": "walls"}, {"colour": 1}, True])
def test_a_fault_leaves_the_world_empty(level, bad):
    world = World()
    with pytest.raises(TypeError):
        level.add_to(world, lambda item: bad if item.name == "exit" else {})
    assert len(world) == 0


def test_bad_arguments(level):
    with pytest.raises(TypeError, match="world must be"):
        level.add_to([])
    with pytest.raises(TypeError, match="options must be a function"):
        level.add_to(World(), {"layer": 2})


def test_a_pickled_item_keeps_changed_properties(level):
    level[0].properties["seen"] = True
    assert pickle.loads(pickle.dumps(level[0])).properties == {"seen": True}


@pytest.mark.parametrize("running", [False, True])
def test_the_cycle_collector_is_left_as_it_was(level, running):
    (gc.enable if running else gc.disable)()
    try:
        level.add_to(World())
        with pytest.raises(tiled.LevelError):
            tiled.load(FIXTURES)
        assert gc.isenabled() == running
    finally:
        gc.enable()


def test_an_empty_level(tmp_path):
    assert tiled.load(write_map(tmp_path)).add_to(World()) == []
