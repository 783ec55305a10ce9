"""Objects, templates and properties."""

import json
import math
import pickle

import pytest
from map_files import (
    FIXTURES,
    FLIP_X,
    box,
    layer,
    objects,
    polygon,
    properties,
    sides,
    tag,
    tile,
    tileset,
    write_map,
)

from carom import AABB, OBB, Capsule, Circle, Point, Polygon, Polyline, tiled


def only(folder, *children, **attributes):
    (item,) = tiled.load(write_map(folder, *children, **attributes))
    return item


def test_the_cave():
    level = tiled.load(FIXTURES / "cave.tmx")
    named = {item.name: item for item in level if item.name}
    assert named["boulder"].shape == Circle((220, 116), 12)
    assert named["stalactite"].shape == Polygon([(208, 16), (244, 16), (236, 38), (230, 24), (220, 56)])
    assert named["start"].shape == Point((36, 112))
    assert named["exit"].shape == Capsule((290, 98), (290, 118), 10)
    assert named["patrol"].shape == Polyline([(236, 84), (252, 64), (272, 72)])
    beam, crate = named["beam"].shape, named["big crate"]
    assert (type(beam), beam.width, beam.height, beam.angle) == (OBB, 56, 8, math.radians(15))
    assert beam.outline()[0][0] == pytest.approx((128, 44))
    assert (crate.shape, crate.type, crate.id, crate.layer_name) == (AABB(72, 104, 24, 24), "crate", 4, "décor")
    assert crate.properties == {"health": 5, "loot": "clé"}
    assert (named["exit"].type, named["exit"].visible, crate.visible) == ("door", False, True)
    assert (level.bounds, level.properties) == (AABB(0, 0, 320, 160), {"gravity": 9.5})
    assert [(one.name, one.kind, one.groups, len(one.items)) for one in level.layers] == [
        ("ground", "tiles", (), 5),
        ("décor", "objects", ("props",), 4),
        ("triggers", "objects", (), 3),
    ]


def test_json_and_xml_agree():
    from_xml, from_json = (tiled.load(FIXTURES / name, solid="ground") for name in ("cave.tmx", "cave.tmj"))
    assert from_xml.layers == from_json.layers
    assert pickle.loads(pickle.dumps(from_xml))[:] == list(from_json)
    assert from_xml[0] != from_xml[1]


@pytest.mark.parametrize(
    ("layers", "solid", "found"),
    [
        ("props", (), ["décor"]),
        (["props/décor", "triggers"], (), ["décor", "triggers"]),
        (["de\u0301cor"], (), ["décor"]),
        (["triggers"], ["ground"], ["ground", "triggers"]),
        ([], (), []),
    ],
)
def test_choosing_layers(layers, solid, found):
    assert [one.name for one in tiled.load(FIXTURES / "cave.tmx", layers=layers, solid=solid).layers] == found


def test_a_tile_object_turns_about_its_bottom_left(tmp_path):
    item = only(tmp_path, tileset(), objects(box(64, 96, 32, 16, gid=1, rotation=90)))
    assert item.shape == AABB.from_bounds(64, 96, 80, 128)


def test_a_flipped_tile_mirrors_its_shape(tmp_path):
    wedge = tileset(tile(0, polygon((0, 0), (16, 0), (16, 16))))
    for placed in layer([[1 | FLIP_X]]), objects(box(0, 16, 16, 16, gid=1 | FLIP_X)):
        shape = only(tmp_path, wedge, placed).shape
        assert shape.points == ((16, 0), (0, 0), (0, 16))
        assert (shape.contains_point((2, 10)), shape.contains_point((14, 10))) == (True, False)


def test_tiled_turns_about_the_corner_and_carom_about_the_center(tmp_path):
    turned = only(tmp_path, objects(box(10, 10, 8, 2, rotation=90))).shape
    assert turned == AABB(10, 10, 8, 2).rotated(math.pi / 2, (10, 10)) == AABB.from_bounds(8, 10, 10, 18)
    assert AABB(10, 10, 8, 2).rotated(math.pi / 2) == AABB.from_bounds(13, 7, 15, 15)


@pytest.mark.parametrize(
    ("drawn", "shape"),
    [
        (box(5, 6, 0, 0), Point((5, 6))),
        (box(5, 6, 0, 0, "<ellipse/>"), Point((5, 6))),
        (box(5, 6, 4, 0), AABB(5, 6, 4, 0)),
        (box(5, 6, -4, -2), AABB(1, 4, 4, 2)),
        (box(5, 6, 4, 0, "<ellipse/>"), Polyline([(5, 6), (9, 6)])),
        (box(0, 0, 8, 2, "<capsule/>", rotation=-270), Capsule((-1, 1), (-1, 7), 1)),
        (polygon((1, 1), element="polyline"), Polyline([(1, 1)])),
    ],
)
def test_odd_figures(tmp_path, drawn, shape):
    assert only(tmp_path, objects(drawn)).shape == shape


def test_a_circle_stays_a_circle_until_it_is_stretched(tmp_path):
    ball = tileset(tile(0, box(2, 2, 12, 12, "<ellipse/>", rotation=0)))
    for rotation in range(0, 360, 7):
        assert only(tmp_path, ball, objects(box(0, 0, 32, 32, gid=1, rotation=rotation))).shape.radius == pytest.approx(
            12
        )
        assert only(tmp_path, objects(box(0, 0, 10, 10, "<ellipse/>", rotation=rotation))).shape.radius == 5
    oval = only(tmp_path, ball, objects(box(0, 16, 32, 16, gid=1))).shape
    assert (type(oval), sides(oval)) == (Polygon, (4, 2, 28, 14))
    assert oval.area == pytest.approx(math.pi * 12 * 6, rel=0.005)


def test_a_stretched_capsule_becomes_a_polygon(tmp_path):
    pill = tileset(tile(0, box(0, 0, 16, 8, "<capsule/>")))
    shape = only(tmp_path, pill, objects(box(0, 16, 32, 16, gid=1))).shape
    assert sides(shape) == pytest.approx((0, 0, 32, 8))
    assert shape.area == pytest.approx(2 * (64 + 16 * math.pi), rel=0.005)


def test_text_and_pictures_have_no_shape(tmp_path):
    sign = objects(box(0, 0, 50, 20, tag("text", "Hello")))
    assert not tiled.load(write_map(tmp_path, sign, tag("imagelayer", tag("image", source="sky.png"), name="sky")))


def test_image_collections_give_each_tile_its_size(tmp_path):
    tiles = tileset(
        tag("tile", tag("image", source="a.png", width=10, height=40), id=3),
        tag("tile", tag("image", source="b.png", width=99, height=99), id=7, x=5, y=5, width=20, height=6),
    )
    level = tiled.load(write_map(tmp_path, tiles, objects(tag("object", gid=4, y=50), tag("object", gid=8, y=50))))
    assert [item.shape for item in level] == [AABB(0, 10, 10, 40), AABB(0, 44, 20, 6)]


def test_each_shape_of_a_tile_object_is_an_item(tmp_path):
    shapes = box(0, 0, 4, 4, properties(a=2, b=2), name="head", type="weak"), box(0, 4, 4, 4)
    tiles = tileset(tile(0, *shapes, more=properties(a=1, b=1, c=1), class_="enemy"))
    level = tiled.load(write_map(tmp_path, tiles, objects(box(0, 16, 16, 16, properties(b=3), gid=1, id=9))))
    assert [(item.name, item.type, item.id, item.properties) for item in level] == [
        ("head", "weak", 9, {"a": 2, "b": 3, "c": 1}),
        ("", "enemy", 9, {"a": 1, "b": 3, "c": 1}),
    ]


def test_an_instance_overrides_its_template(tmp_path):
    (tmp_path / "disc.tx").write_text(
        tag("template", tag("object", "<ellipse/>", name="disc", type="coin", width=4, height=4, rotation=180))
    )
    plain = tag("object", template="disc.tx", x=10, y=10)
    changed = box(10, 10, 8, 8, template="disc.tx", name="big", class_="gem", rotation=0)
    assert [(i.name, i.type, i.shape) for i in tiled.load(write_map(tmp_path, objects(plain, changed)))] == [
        ("disc", "coin", Circle((8, 8), 2)),
        ("big", "gem", Circle((14, 14), 4)),
    ]


def test_a_template_numbers_its_own_tiles(tmp_path):
    shifted = tag("tileset", firstgid=50, source=FIXTURES / "parts" / "stone.tsx")
    crate = FIXTURES / "parts" / "crate.tx"
    placed = objects(tag("object", template=crate), tag("object", template=crate, gid=52))
    assert [item.type for item in tiled.load(write_map(tmp_path, tileset(), shifted, placed))] == ["crate", "ledge"]


def test_typed_properties(tmp_path):
    listed = tag("item", type="int", value=1), tag("item", tag("item", value="x"), type="list")
    given = tag(
        "properties",
        tag("property", name="count", type="int", value=-(2**60) - 1),
        tag("property", name="speed", type="float", value=2),
        tag("property", name="open", type="bool", value="false"),
        tag("property", name="tint", type="color", value="#ff102030"),
        tag("property", name="key", type="object", value=7),
        tag("property", name="digits", value="007"),
        tag("property", "two\nlines &amp; more", name="story"),
        tag("property", properties(hard=True), name="body", type="class"),
        tag("property", *listed, name="loot", type="list"),
    )
    expected = {"count": -(2**60) - 1, "speed": 2.0, "open": False, "tint": "#ff102030", "key": 7, "digits": "007"}
    expected |= {"story": "two\nlines & more", "body": {"hard": True}, "loot": [1, ["x"]]}
    assert repr(only(tmp_path, objects(box(0, 0, 1, 1, given))).properties) == repr(expected)


def test_json_from_before_tiled_1_2(tmp_path):
    tiles = {
        "firstgid": 1,
        "tilewidth": 8,
        "tileheight": 8,
        "tiles": {"1": {"objectgroup": {"objects": [{"width": 2, "height": 3}]}}},
        "tileproperties": {"1": {"slip": 1}},
        "tilepropertytypes": {"1": {"slip": "float"}},
    }
    ground = {"type": "tilelayer", "width": 1, "height": 1, "data": [2]}
    path = tmp_path / "old.json"
    path.write_text(json.dumps({"tilewidth": 8, "tileheight": 8, "tilesets": [tiles], "layers": [ground]}))
    (item,) = tiled.load(path)
    assert (item.shape, repr(item.properties)) == (AABB(0, 0, 2, 3), "{'slip': 1.0}")
