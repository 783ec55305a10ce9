"""Pickles of levels from every format still open. The fixtures are never written again."""

import copy
import dataclasses
import pickle
import sys
from pathlib import Path

import pytest
from map_files import FIXTURES

from carom import AABB, World, ldtk, tiled

STORED = Path(__file__).parents[1] / "fixtures" / "levels"
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="the fixtures hold a PosixPath")


def details(level):
    layers = [(layer, layer.type, layer.group_types, layer.group_properties) for layer in level.layers]
    return level.bounds, level.properties, level.name, level.type, layers, [(item.cell, item.gid) for item in level]


@needs_posix
@pytest.mark.parametrize("protocol", [1, 4])
def test_format_1(protocol):
    level = pickle.loads((STORED / f"cave-1-protocol-{protocol}.pickle").read_bytes())
    fresh = tiled.load(FIXTURES / "cave.tmx", solid="ground")
    fresh[0].properties["seen"] = True
    assert details(level)[:-1] == details(fresh)[:-1]
    assert {(item.cell, item.gid) for item in level} == {(None, None)}
    assert len(level.add_to(World())) == 16
    assert details(pickle.loads(pickle.dumps(level))) == details(level)


@needs_posix
def test_format_2():
    cave, keep = pickle.loads((STORED / "cave-and-keep-2.pickle").read_bytes())
    assert details(cave) == details(tiled.load(FIXTURES / "cave.tmx", layers="props", solid="ground", merge=False))
    assert details(keep) == details(ldtk.load(FIXTURES / "keep.ldtk", merge=False, y_up=True))
    assert keep[-1].path("sound") == Path("tests/maps/fixtures/sounds/creak.wav")


def test_a_copy_is_whole_and_names_no_private_module_that_may_move():
    level = ldtk.load(FIXTURES / "keep.ldtk", merge=False)
    assert details(copy.deepcopy(level)) == details(level)
    assert b"_levels" not in pickle.dumps(level.layers)


def test_layers_and_levels_are_built_from_their_first_arguments_alone():
    layer = tiled.Layer("ground", "tiles", ("group",), {}, ())
    assert (layer.type, layer.group_types, layer.group_properties) == ("", ("",), ({},))
    assert tiled.Layer.__match_args__ == ("name", "kind", "groups", "properties", "items")
    assert dataclasses.replace(ldtk.load(FIXTURES / "keep.ldtk").layers[1], name="other").type == "IntGrid"
    level = tiled.Level(Path("a.tmx"), AABB(0, 0, 1, 1), {}, [layer])
    assert (len(level), level.name, level.type) == (0, "", "")
