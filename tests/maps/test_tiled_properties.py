"""Classes, lists, files, and what tiles and groups pass on, in XML and in JSON."""

import json
import struct

import pytest
from map_files import box, layer, objects, properties, tag, tile, tileset, write_map

from carom import AABB, LevelError, tiled

SQUARE = {"x": 0, "y": 0, "width": 8, "height": 8}
GROUND = {"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [1, 2]}


def write_json(folder, *layers, **fields):
    path = folder / "map.tmj"
    path.write_text(json.dumps({"type": "map", "tilewidth": 16, "tileheight": 16, "layers": layers, **fields}))
    return path


def object_layer(*records, **fields):
    return {"type": "objectgroup", "name": "things", "objects": records, **fields}


def typed(kind, value, **more):
    return {"type": kind, "value": value, **more}


def members(*children):
    return tag("properties", *children)


def test_lists_and_classes_nest_in_every_format(tmp_path):
    expected = {"patrol": {"stops": [3, [True], {"type": "int", "value": [2.5]}], "inner": {"names": ["a"]}}}
    lookalike = members(
        tag("property", name="type", value="int"),
        tag("property", tag("item", type="float", value=2.5), name="value", type="list"),
    )
    stops = (
        tag("item", type="int", value=3),
        tag("item", tag("item", type="bool", value="true"), type="list"),
        tag("item", lookalike, type="class"),
    )
    inner = members(tag("property", tag("item", value="a"), name="names", type="list"))
    patrol = tag("property", *stops, name="stops", type="list"), tag("property", inner, name="inner", type="class")
    xml = box(0, 0, 8, 8, members(tag("property", members(*patrol), name="patrol", type="class")))
    assert tiled.load(write_map(tmp_path, objects(xml)))[0].properties == expected

    last = typed("class", {"type": "int", "value": [typed("float", 2.5)]}, propertytype="Odd")
    stops = [typed("int", 3), typed("list", [typed("bool", True)]), last]
    value = {"stops": stops, "inner": {"names": [typed("string", "a")]}}
    new = {"properties": [typed("class", value, name="patrol")]}
    old = {"properties": expected, "propertytypes": {"patrol": "class"}}
    for fields in new, old:
        assert tiled.load(write_json(tmp_path, object_layer(SQUARE | fields)))[0].properties == expected


def test_a_list_in_the_old_json_format_has_bare_values(tmp_path):
    stops = [3, 7, {"value": 1}]
    path = write_json(tmp_path, properties={"stops": stops}, propertytypes={"stops": "list"})
    assert tiled.load(path).properties == {"stops": stops}


def file_property(name, value):
    return tag("property", name=name, type="file", value=value)


def test_a_file_is_found_from_whichever_file_names_it(tmp_path):
    (tmp_path / "parts" / "sets").mkdir(parents=True)
    listed = tag("property", tag("item", type="file", value="..\\a.wav"), name="steps", type="list")
    (tmp_path / "parts/sets/set.tsx").write_text(tileset(tile(0, more=members(listed, file_property("hit", "h.wav")))))
    template = {
        "type": "template",
        "tileset": {"firstgid": 5, "source": "sets/set.tsx"},
        "object": {"gid": 5, "properties": [typed("file", "creak.wav", name="sound"), typed("file", "x", name="art")]},
    }
    (tmp_path / "parts/door.tj").write_text(json.dumps(template))
    own = members(file_property("art", "door.png"), file_property("none", ""), tag("property", name="text", value="a"))
    door = tag("object", own, template="parts/door.tj")
    path = write_map(tmp_path, tag("tileset", firstgid=1, source="parts/sets/set.tsx"), layer([[1]]), objects(door))
    block, door = tiled.load(path, solid="ground")
    assert block.path("hit") == door.path("hit") == tmp_path / "parts/sets/h.wav"
    assert (door.properties["sound"], type(door.properties["sound"])) == ("creak.wav", str)
    assert door.path("sound") == tmp_path / "parts/creak.wav"
    assert door.path("steps", 0) == tmp_path / "parts/a.wav"
    assert (door.path("art"), door.path("none")) == (tmp_path / "door.png", None)
    for arguments, error, words in [
        (["smell"], KeyError, "no property 'smell'"),
        (["steps", 1], KeyError, "'steps' has no 1"),
        (["sound", 0], KeyError, "'sound' has no 0"),
        (["steps"], ValueError, "add the key or the index"),
        (["text"], ValueError, "not loaded as a file"),
    ]:
        with pytest.raises(error, match=words):
            door.path(*arguments)


def test_a_tiles_object_group_passes_on_its_properties(tmp_path):
    first = tile(0, properties(b=2, c=2), box(0, 0, 16, 4, properties(c=3)), more=properties(a=1, b=1))
    xml = write_map(tmp_path, tileset(first, tile(1, properties(b=2))), layer([[1, 2]]))

    def ints(**values):
        return {"properties": [typed("int", value, name=name) for name, value in values.items()]}

    tiles = [
        {"id": 0, **ints(a=1, b=1), "objectgroup": object_layer(SQUARE | ints(c=3), **ints(b=2, c=2))},
        {"id": 1, "objectgroup": object_layer(**ints(b=2))},
    ]
    for path in xml, write_json(tmp_path, GROUND, tilesets=[{"tilewidth": 16, "tileheight": 16, "tiles": tiles}]):
        assert [item.properties for item in tiled.load(path, solid="ground")] == [{"a": 1, "b": 2, "c": 3}, {"b": 2}]


def test_a_hidden_tile_shape_is_hidden_and_does_not_merge_with_a_visible_one(tmp_path):
    shapes = tile(0, box(0, 0, 16, 4, visible=0)), tile(1, box(0, 0, 16, 4))
    xml = write_map(tmp_path, tileset(*shapes), layer([[1, 2]]), objects(tag("object", gid=1), tag("object", gid=2)))
    tiles = [{"id": k, "objectgroup": object_layer(SQUARE | {"width": 16, "visible": bool(k)})} for k in (0, 1)]
    sets = [{"tilewidth": 16, "tileheight": 16, "tiles": tiles}]
    for path in xml, write_json(tmp_path, GROUND, object_layer({"gid": 1}, {"gid": 2}), tilesets=sets):
        assert [item.visible for item in tiled.load(path)] == [False, True, False, True]


def test_maps_layers_and_groups_have_classes(tmp_path):
    inner = tag("group", objects(class_="Hazards"), name="inner", class_="Trap")
    xml = write_map(tmp_path, tag("group", properties(solid=True), inner, name="outer"), objects(), class_="Cave")
    inner = {"type": "group", "name": "inner", "class": "Trap", "layers": [object_layer(**{"class": "Hazards"})]}
    outer = {"type": "group", "name": "outer", "properties": [typed("bool", True, name="solid")], "layers": [inner]}
    for path in xml, write_json(tmp_path, outer, object_layer(), **{"class": "Cave"}):
        level = tiled.load(path)
        assert level.type == "Cave"
        assert [(each.type, each.groups, each.group_types, each.group_properties) for each in level.layers] == [
            ("Hazards", ("outer", "inner"), ("", "Trap"), ({"solid": True}, {})),
            ("", (), (), ()),
        ]


def test_a_groups_bad_property_is_only_a_warning(tmp_path):
    group = tag("group", members(tag("property", name="n", type="int", value="x")), objects(box(0, 0, 1, 1)))
    with pytest.warns(tiled.LevelWarning, match="property 'n': value must be a whole number"):
        assert len(tiled.load(write_map(tmp_path, group))) == 1


@pytest.mark.filterwarnings("error::carom.tiled.LevelWarning")
def test_a_tile_with_no_size_takes_that_of_its_image(tmp_path):
    images = tile(0, box(0, 0, 16, 16), more='<image source="t.png"/>'), tile(1, more='<image source="absent.png"/>')
    xml = write_map(tmp_path, tileset(*images, tilewidth=64, tileheight=64), layer([[0, 0]] * 3 + [[1, 2]]))
    tiles = [{"id": 0, "image": "t.png", "objectgroup": object_layer(SQUARE | {"width": 16, "height": 16})}]
    sets = [{"tilewidth": 64, "tileheight": 64, "tiles": tiles}]
    for path in xml, write_json(tmp_path, object_layer({"gid": 1, "y": 64}), tilesets=sets):
        (tmp_path / "t.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 32, 16) + bytes(9))
        assert [item.shape for item in tiled.load(path)] == [AABB(0, 48, 16, 16)]
        (tmp_path / "t.png").unlink()
        with pytest.warns(tiled.LevelWarning, match="tile 0: .* size of 't.png'.* taken as 64 by 64"):
            assert [item.shape for item in tiled.load(path)] == [AABB(0, 0, 16, 16)]


def test_depth_is_limited_in_json(tmp_path):
    group, value = object_layer(SQUARE), 1
    for depth in range(1, 211):
        group, value = {"type": "group", "layers": [group]}, {"inner": value}
        if depth == 95:
            assert len(tiled.load(write_json(tmp_path, group))[0].shape.outline()) == 1
        if depth == 190:
            deep = SQUARE | {"properties": [typed("class", value, name="deep")]}
            assert tiled.load(write_json(tmp_path, object_layer(deep)))[0].properties == {"deep": value}
    for path_of in lambda: write_json(tmp_path, group), lambda: write_json(tmp_path, properties={"deep": value}):
        with pytest.raises(LevelError, match="nested past the limit"):
            tiled.load(path_of())
