"""Classes and enums from a Tiled project."""

import json
import os
import pickle
import shutil
import subprocess
from functools import partial
from itertools import product
from pathlib import Path

import pytest
from map_files import box, layer, objects, properties, tag, tile, tileset, write_map
from support.effort import FULL

from carom import LevelError, tiled


def member(name, kind, value, custom=None):
    return {"name": name, "type": kind, "value": value, **({"propertyType": custom} if custom else {})}


def custom_class(name, *members, **fields):
    return {"type": "class", "name": name, "members": members, **fields}


def enum(name, storage, flags):
    return {"type": "enum", "name": name, "storageType": storage, "values": ["a", "b", "c"], "valuesAsFlags": flags}


LEDGE = custom_class("Ledge", member("one_way", "bool", True), member("bounce", "float", 0.5))
SPRING = custom_class("Spring", member("force", "float", 2), member("sound", "file", "sfx/boing.wav"))
TRAP = custom_class("Trap", member("spring", "class", {"force": 7}, "Spring"), member("side", "int", 1, "Number"))
ENUMS = enum("Number", "int", False), enum("Bits", "int", True), enum("Name", "string", False)
ENUMS += (enum("Names", "string", True),)


def write_project(folder, *types, name="game.tiled-project", **fields):
    (folder / name).write_text(json.dumps({"folders": ["."], "propertyTypes": types, **fields}))
    return folder / name


def thing(kind, *children):
    return box(0, 0, 8, 8, *children, type=kind)


def found(path, **options):
    return [item.properties for item in tiled.load(path, **options)]


@pytest.fixture
def maps(tmp_path):
    (tmp_path / "maps" / "cave").mkdir(parents=True)
    return tmp_path / "maps" / "cave"


def test_an_object_takes_the_defaults_of_its_class(tmp_path, maps):
    write_project(tmp_path, LEDGE)
    path = write_map(maps, objects(thing("Ledge"), thing("Ledge", properties(bounce=1.0, x=1)), thing("Other")))
    assert found(path) == [{"one_way": True, "bounce": 0.5}, {"one_way": True, "bounce": 1.0, "x": 1}, {}]
    assert found(path, project=False) == [{}, {"bounce": 1.0, "x": 1}, {}]


def test_the_nearest_project_counts_unless_one_is_given(tmp_path, maps, monkeypatch):
    outer = write_project(tmp_path, LEDGE)
    write_project(maps.parent, custom_class("Ledge", member("n", "int", 1)), name=".tiled-project")
    (maps / "._game.tiled-project").write_bytes(b"\0\5\x16\7")
    write_map(maps, objects(thing("Ledge")))
    monkeypatch.chdir(maps)
    assert found("map.tmx") == [{"n": 1}]
    assert found("map.tmx", project=outer) == [{"one_way": True, "bounce": 0.5}]


def test_projects_side_by_side_must_agree(tmp_path):
    path = write_map(tmp_path, objects(thing("Ledge")))
    for name, types in ("a", []), ("b", [LEDGE]), ("c", [LEDGE]):
        write_project(tmp_path, *types, name=f"{name}.tiled-project")
    assert found(path) == [{"one_way": True, "bounce": 0.5}]
    write_project(tmp_path, SPRING, name="c.tiled-project")
    with pytest.raises(LevelError, match=r"'b.tiled-project', 'c.tiled-project' define different types.*project"):
        tiled.load(path)


def test_what_is_set_comes_before_any_default(tmp_path):
    def ints(name, **values):
        return custom_class(name, *(member(key, "int", value) for key, value in values.items()))

    write_project(tmp_path, ints("Tile", a=1, b=1, c=1, t=1), ints("Part", b=2, c=2, d=2), ints("Thing", a=3, c=3, d=3))
    shape = box(0, 0, 16, 4, properties(d=9), type="Part")
    tiles = tileset(tile(0, shape, type="Tile", more=properties(a=8)), tile(1, type="Tile"))
    (tmp_path / "a.tx").write_text(tag("template", thing("Thing", properties(c=7))))
    things = tag("object", gid=1), tag("object", gid=1, type="Thing"), tag("object", template="a.tx")
    assert found(write_map(tmp_path, tiles, layer([[1, 2]]), objects(*things)), solid="ground") == [
        {"a": 8, "b": 2, "c": 2, "d": 9, "t": 1},
        {"a": 1, "b": 1, "c": 1, "t": 1},
        {"a": 8, "b": 2, "c": 2, "d": 9, "t": 1},
        {"a": 8, "b": 2, "c": 3, "d": 9},
        {"a": 3, "c": 7, "d": 3},
    ]


def test_a_class_applies_only_where_the_project_allows_it(tmp_path):
    uses = "map", "layer", "object"
    write_project(tmp_path, *(custom_class("C", member("use", "string", use), useAs=[use]) for use in uses))
    group = tag("group", objects(thing("C"), class_="C"), class_="C")
    level = tiled.load(write_map(tmp_path, tileset(tile(0, type="C")), layer([[1]]), group, class_="C"), solid="ground")
    assert [item.properties for item in level] == [{}, {"use": "object"}]
    assert (level.properties, level.layers[1].properties) == ({"use": "map"}, {"use": "layer"})
    assert level.layers[1].group_properties == ({"use": "layer"},)


def test_nested_classes_are_filled_in_and_their_files_are_found(tmp_path, maps):
    write_project(tmp_path, TRAP, SPRING, *ENUMS)
    force = tag("property", properties(force=3.0), name="spring", type="class", propertytype="Spring")
    value = tag("property", tag("properties", force), name="trap", type="class", propertytype="Trap")
    xml = write_map(maps, objects(thing("Trap"), thing("", tag("properties", value))))
    value = {"name": "trap", "type": "class", "propertytype": "Trap", "value": {"spring": {"force": 3}}}
    things = {"type": "objectgroup", "objects": [{"class": "Trap"}, {"properties": [value]}]}
    (maps / "map.tmj").write_text(json.dumps({"tilewidth": 1, "tileheight": 1, "layers": [things]}))
    for path in xml, maps / "map.tmj":
        plain, changed = tiled.load(path)
        assert repr(plain.properties) == (
            "{'spring': {'force': 7.0, 'sound': 'sfx/boing.wav'}, 'side': EnumValue(1, 'b')}"
        )
        assert repr(changed.properties) == (
            "{'trap': {'spring': {'force': 3.0, 'sound': '../../sfx/boing.wav'}, 'side': EnumValue(1, 'b')}}"
        )
        assert plain.path("spring", "sound") == changed.path("trap", "spring", "sound") == tmp_path / "sfx/boing.wav"


@pytest.mark.parametrize(
    ("custom", "saved", "value", "name"),
    [
        ("Number", 2, 2, "c"),
        ("Number", "b", 1, "b"),
        ("Number", 3, 3, None),
        ("Bits", 5, 5, "a,c"),
        ("Bits", 0, 0, ""),
        ("Bits", "c,b", 6, "b,c"),
        ("Name", "b", "b", None),
        ("Name", 0, "a", None),
        ("Name", "gone", "gone", None),
        ("Names", "a,c", "a,c", None),
        ("Names", 3, "a,b", None),
        ("Unknown", 1, 1, None),
    ],
)
def test_an_enum_has_the_form_that_the_project_chose(tmp_path, custom, saved, value, name):
    write_project(tmp_path, *ENUMS)
    given = tag("property", name="e", type="int" if type(saved) is int else "string", propertytype=custom, value=saved)
    level = tiled.load(write_map(tmp_path, objects(thing("", tag("properties", given)))))
    for read in level[0].properties["e"], pickle.loads(pickle.dumps(level))[0].properties["e"]:
        assert (read, getattr(read, "name", None)) == (value, name)
        assert (f"{read}", json.dumps(read)) == (f"{value}", json.dumps(value))


OBJECT_TYPES = tag(
    "objecttypes",
    tag(
        "objecttype",
        tag("property", name="one_way", type="bool", default="true"),
        tag("property", name="bounce", type="float", default=0.5),
        name="Ledge",
    ),
    tag("objecttype", tag("property", name="bounce", type="float", default=2), tag("property", name="s"), name="Mat"),
)


def test_object_types_from_before_tiled_1_9(tmp_path):
    path = write_map(tmp_path, objects(thing("Ledge")))
    write_project(tmp_path, objectTypesFile="types.txt")
    with pytest.warns(tiled.LevelWarning, match="'types.txt' is missing.*defaults are left out"):
        assert found(path) == [{}]
    for text in OBJECT_TYPES, json.dumps([{"name": "Ledge", "properties": LEDGE["members"]}]):
        (tmp_path / "types.txt").write_text(text)
        assert found(path) == [{"one_way": True, "bounce": 0.5}]


@pytest.mark.parametrize(
    ("types", "words"),
    [
        ([custom_class("C", member("c", "class", {}, "C"))], "type 'C', member 'c': a class cannot hold itself"),
        ([custom_class("C", member("n", "int", "x"))], "type 'C', member 'n': value must be a whole number"),
        ([custom_class("C", useAs="object")], "useAs must be a list of names"),
        (
            [custom_class("C" * k, *(member(n, "class", {}, "C" * (k + 1)) for n in "ab")) for k in range(1, 60)],
            "limit of 10,000 class members",
        ),
        ([custom_class("C" * k, member("a", "class", {}, "C" * (k + 1))) for k in range(1, 200)], "nested past"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_faults_in_a_project(tmp_path, types, words):
    write_project(tmp_path, *types)
    with pytest.raises(LevelError, match=f"game.tiled-project.*{words}"):
        tiled.load(write_map(tmp_path, objects(thing("C"))))


def test_a_project_that_was_only_found_matters_only_to_a_map_with_classes(tmp_path):
    (project := tmp_path / "game.tiled-project").write_text("{")
    path = write_map(tmp_path, objects(thing("")))
    assert found(path) == [{}]
    for given, words in (project, "not valid JSON"), (path, "not a Tiled project"), ("lost", "cannot read the file"):
        with pytest.raises(LevelError, match=f"{Path(given).name}.*{words}"):
            tiled.load(path, project=given)
    with pytest.raises(TypeError, match="project must be the name of a file, not True"):
        tiled.load(path, project=True)
    with pytest.raises(LevelError, match="not valid JSON"):
        tiled.load(write_map(tmp_path, tag("group", objects(), class_="C")))


@pytest.mark.skipif(not (FULL and shutil.which("tiled")), reason="needs Tiled, and is the same in every build")
def test_defaults_are_those_that_tiled_resolves(tmp_path):
    (types := tmp_path / "tiled" / "objecttypes.xml").parent.mkdir()
    types.write_text(OBJECT_TYPES)
    homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"], str(tmp_path))
    run = partial(subprocess.check_output, env={**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"}, timeout=60)
    if b"1.8." not in run(["tiled", "--version"], stderr=subprocess.STDOUT):
        pytest.skip("later versions of Tiled do not look for types there")
    write_project(tmp_path, objectTypesFile="tiled/objecttypes.xml")
    tiles = tileset(tile(0, type="Ledge", more=properties(bounce=0.25)), tile(1, type="Mat"))
    cases = product(["", properties(bounce=9.0)], [0, 1, 2], ["", "Ledge", "Mat"])
    path = write_map(tmp_path, tiles, objects(*(tag("object", own, gid=gid, type=kind) for own, gid, kind in cases)))
    run(["tiled", "--resolve-types-and-properties", "--export-map", "json", path, tmp_path / "resolved.json"])
    resolved = json.loads((tmp_path / "resolved.json").read_bytes())["layers"][0]["objects"]
    assert found(path) == [{each["name"]: each["value"] for each in obj.get("properties", ())} for obj in resolved]
