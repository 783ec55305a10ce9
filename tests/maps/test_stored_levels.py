"""Pickles of levels from every format still open. The fixtures are never written again."""

import copy
import dataclasses
import os
import pickle
import subprocess
import sys
from pathlib import Path, PosixPath, WindowsPath

import pytest
from map_files import FIXTURES

import carom
from carom import AABB, StateError, World, ldtk, tiled

STORED = Path(__file__).parents[1] / "fixtures" / "levels"


def details(level):
    layers = [(layer, layer.type, layer.group_types, layer.group_properties) for layer in level.layers]
    return level.bounds, level.properties, level.name, level.type, layers, [(item.cell, item.gid) for item in level]


@pytest.mark.parametrize("protocol", [1, 4])
def test_format_1(protocol):
    level = pickle.loads((STORED / f"cave-1-protocol-{protocol}.pickle").read_bytes())
    fresh = tiled.load(FIXTURES / "cave.tmx", solid="ground")
    fresh[0].properties["seen"] = True
    assert details(level)[:-1] == details(fresh)[:-1]
    assert {(item.cell, item.gid) for item in level} == {(None, None)}
    assert (level.position, level.id, level.neighbours, level.depth) == ((0, 0), None, {}, 0)
    assert (level.path, {item.tags for item in level}) == (Path("tests/maps/fixtures/cave.tmx"), {()})
    assert len(level.add_to(World())) == 16
    assert details(pickle.loads(pickle.dumps(level))) == details(level)


def test_format_2():
    cave, keep = pickle.loads((STORED / "cave-and-keep-2.pickle").read_bytes())
    assert details(cave) == details(tiled.load(FIXTURES / "cave.tmx", layers="props", solid="ground", merge=False))
    assert details(keep) == details(ldtk.load(FIXTURES / "keep.ldtk", merge=False, y_up=True))
    assert keep[-1].path("sound") == Path("tests/maps/fixtures/sounds/creak.wav")


def test_format_3():
    cave, hall = pickle.loads((STORED / "worlds-3.pickle").read_bytes())
    assert (cave.path, cave.position, len(cave)) == (Path("maps/cave.tmx"), (320, -144), 17)
    ledge = next(item for item in cave if item.type == "ledge")
    assert (repr(ledge.properties["side"]), ledge.path("sound")) == ("EnumValue(1, 'up')", Path("sounds/step.wav"))
    assert (hall.position, hall.id, hall.depth, hall.neighbours) == ((512, -304), "hall-iid", 1, {"cellar-iid": "s"})
    assert (hall[3].shape, hall[3].tags, hall[3].points("home")) == (AABB(21, 17, 10, 20), ("hero",), [(26, 9)])


@pytest.mark.parametrize("name", ["python-3.11-protocol-1", "python-3.13-protocol-4"])
def test_format_2_from_windows(name):
    levels = pickle.loads((STORED / f"windows-2-{name}.pickle").read_bytes())
    expected = pickle.loads((STORED / "cave-and-keep-2.pickle").read_bytes())
    assert list(map(details, levels)) == list(map(details, expected))
    assert [level.path for level in levels] == ["C:/game" / level.path for level in expected]
    assert levels[1][-1].path("sound") == Path("C:/game/tests/maps/fixtures/sounds/creak.wav")
    with pytest.raises(NotImplementedError):  # anywhere else, the other system's paths are refused as ever
        (PosixPath if os.name == "nt" else WindowsPath)("a")


@pytest.mark.skipif(sys.platform == "emscripten", reason="a browser has no processes")
def test_a_program_that_has_not_imported_carom_opens_them():
    program = "import pickle, sys\nfor name in sys.argv[1:]: print(len(pickle.load(open(name, 'rb'))))"
    names = "windows-2-python-3.11-protocol-1.pickle", "cave-1-protocol-1.pickle"
    environment = {**os.environ, "PYTHONPATH": str(Path(carom.__file__).resolve().parents[1])}
    assert subprocess.check_output([sys.executable, "-c", program, *names], cwd=STORED, env=environment).split() == [
        b"2",
        b"17",
    ]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_holds_its_paths_as_text(protocol):
    levels = [*ldtk.load_world(FIXTURES / "keep.ldtk", y_up=True), tiled.load(FIXTURES / "cave.tmx")]
    levels[0].visits = 3
    data = pickle.dumps(levels, protocol)
    assert b"pathlib" not in data and b"_levels" not in data
    twins = pickle.loads(data)
    assert [vars(twin) for twin in twins] == [vars(level) for level in levels]


def test_a_newer_format_is_refused():
    load, (version, kind), _ = tiled.load(FIXTURES / "cave.tmx").__reduce__()
    with pytest.raises(StateError, match="upgrade carom"):
        load(version + 1, kind)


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
