"""Worlds of several levels: their places, and adding them to one `World`."""

import json
import random

import pytest
from map_files import FIXTURES, box, layer, objects, sides, tileset, write_map
from test_ldtk import KEEP, SAMPLES, changed

from carom import AABB, LevelError, LimitError, World, ldtk, tiled


def write_world(folder, names=(), **fields):
    for name in names:
        write_map(folder, objects(box(1, 2, 3, 4))).rename(folder / name)
    (folder / "land.world").write_text(json.dumps({"type": "world", **fields}))
    return folder / "land.world"


def placed(levels, options=None):
    world = World()
    for level in levels:
        level.add_to(world, options, offset=level.position)
    return [sides(collider.placed) for collider in world]


@pytest.mark.parametrize("options", [None, lambda item: {"layer": 2}, lambda item: {"angle": 0}])
@pytest.mark.parametrize("y_up", [False, True])
def test_each_map_lies_at_its_place(tmp_path, y_up, options):
    rng, maps, expected = random.Random(3), [], []
    for k in range(6):
        x, y, rows = rng.randrange(-900, 900), rng.randrange(-900, 900), rng.randrange(1, 9)
        (folder := tmp_path / str(k)).mkdir()
        ground = layer([[0, 1]] * rows) if k % 2 else ""
        write_map(folder, tileset(), ground, objects(box(1, 2, 3, 4)), height=rows)
        maps.append({"fileName": f"{k}\\map.tmx", "x": x, "y": y})
        expected += [(x + 16, y, x + 32, y + 16 * rows)] * (k % 2) + [(x + 1, y + 2, x + 4, y + 6)]
    if y_up:
        expected = [(left, -bottom, right, -top) for left, top, right, bottom in expected]
    assert placed(tiled.load_world(write_world(tmp_path, maps=maps), solid="ground", y_up=y_up), options) == expected


def test_a_map_alone_is_at_the_origin():
    assert [tiled.load(FIXTURES / "cave.tmx", y_up=up).position for up in (False, True)] == [(0, 0)] * 2


@pytest.mark.parametrize("regexp", [r"m(-?\d+)_(\d+)", r"^m(?<x>-?\d+)_(?<y>\d+)\.tmx"])
def test_patterns(tmp_path, regexp):
    names = "m0_0.tmx", "m-1_02.tmx", "m3_1.tmx", "m5_5.tmx.bak", "m6_6.png", "._m7_7.tmx", "other.tmx"
    pattern = {"regexp": regexp, "multiplierX": 64, "multiplierY": -32, "offsetY": 5}
    path = write_world(tmp_path, names, maps=[{"fileName": "./m3_1.tmx", "x": 7}], patterns=[pattern])
    assert [(level.path.name, level.position) for level in tiled.load_world(path)] == [
        ("m3_1.tmx", (7, 0)),
        ("m-1_02.tmx", (-64, -59)),
        ("m0_0.tmx", (0, 5)),
    ]


def test_a_pattern_that_matches_nothing(tmp_path):
    with pytest.warns(tiled.LevelWarning, match="no map in the world's folder matches"):
        assert tiled.load_world(write_world(tmp_path, patterns=[{"regexp": "(a)(b)"}])) == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"maps": [{"fileName": "lost.tmx"}]}, "the map 'lost.tmx' is missing"),
        ({"maps": [{"x": 0}]}, "fileName is missing"),
        ({"maps": [{"fileName": "a1.tmx", "x": "left"}]}, "x must be a number"),
        ({"patterns": [{"regexp": "("}]}, "regexp must be a regular expression"),
        ({"patterns": [{"regexp": r"(\d)"}]}, "with two groups"),
        ({"patterns": [{"regexp": r"(a)(\d)"}]}, "in 'a1.tmx', which are not two numbers"),
        ({"type": "map"}, "not a Tiled world.*carom.tiled.load"),
    ],
)
def test_faults_in_a_world(tmp_path, fields, words):
    with pytest.raises(LevelError, match=f"land.world.*{words}"):
        tiled.load_world(write_world(tmp_path, ["a1.tmx"], **fields))


def test_a_layer_that_no_map_has(tmp_path):
    with pytest.raises(LevelError, match=r"land\.world: layers names 'Things'.*did you mean 'things'"):
        tiled.load_world(write_world(tmp_path, ["a.tmx"], maps=[{"fileName": "a.tmx"}]), layers="Things")


def test_an_offset_adds_to_a_position_from_options(tmp_path):
    level, world = tiled.load(write_map(tmp_path, objects(box(1, 2, 3, 4)))), World()
    (collider,) = level.add_to(world, lambda item: {"position": (10, 20)}, offset=(100, 200))
    assert (collider.placed, level[0].shape) == (AABB(111, 222, 3, 4), AABB(1, 2, 3, 4))
    for offset, error in (5, TypeError), ((0, float("nan")), ValueError), ((1e13, 0), LimitError):
        with pytest.raises(error, match="offset"):
            level.add_to(world, offset=offset)
    assert len(world) == 1


def test_an_ldtk_level_has_its_place_its_id_and_its_neighbours(tmp_path):
    def join(project):
        hall, cellar = project["levels"]
        hall.update(uid=4, worldX=-1024, __neighbours=[{"levelIid": "cellar-iid", "dir": "<"}])
        cellar.update(worldX=-1000, worldY=304, worldDepth=-1, __neighbours=[{"levelUid": 4, "dir": ">"}])

    path = changed(tmp_path, join)
    for levels in ldtk.load_world(path), [ldtk.load(path, name) for name in ldtk.levels(path)]:
        assert [(level.position, level.id, level.depth, level.neighbours) for level in levels] == [
            ((-1024, 256), "hall-iid", 0, {"cellar-iid": "<"}),
            ((-1000, 304), "cellar-iid", -1, {"Hall": ">"}),
        ]
    down, up = (placed(ldtk.load_world(path, solid="Roof", y_up=y_up)) for y_up in (False, True))
    assert down[-2] == (-987, 311, -971, 327)
    assert up == [(left, -bottom, right, -top) for left, top, right, bottom in down]


@pytest.mark.parametrize(("layout", "second"), [("LinearHorizontal", (112, 0)), ("LinearVertical", (0, 96))])
def test_linear_layouts_leave_the_editors_gap(tmp_path, layout, second):
    path = changed(tmp_path, lambda project: project.update(worldLayout=layout))
    assert [level.position for level in ldtk.load_world(path)] == [(0, 0), second]
    assert ldtk.load(path, "Cellar").position == second


def test_one_of_several_worlds(tmp_path):
    def split(project):
        day = {"identifier": "Day", "iid": "day-iid", "worldLayout": "Free", "levels": project["levels"][:1]}
        night = {"identifier": "Night", "worldLayout": "LinearVertical", "levels": project["levels"][::-1]}
        project.update(levels=[], worlds=[day, night])

    path = changed(tmp_path, split)
    assert [level.position for level in ldtk.load_world(path, "day-iid")] == [(512, 256)]
    assert [level.position for level in ldtk.load_world(path, world="Night")] == [(0, 0), (0, 64)]
    with pytest.raises(LevelError, match=r"several worlds.*one of 'Day', 'Night'"):
        ldtk.load_world(path)
    with pytest.raises(LevelError, match="did you mean 'Night'"):
        ldtk.load_world(path, "night")
    with pytest.raises(TypeError, match="world must be the name"):
        ldtk.load_world(KEEP, World())


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_the_editors_samples_agree_on_where_entities_and_neighbours_are(path):
    levels = {level.id: level for level in ldtk.load_world(path)}
    areas = {name: level.bounds.moved(level.position) for name, level in levels.items()}
    for raw in json.loads(path.read_bytes())["levels"]:
        level = levels[raw["iid"]]
        touching = {name for name, area in areas.items() if area.overlaps(areas[level.id])}
        assert touching == {level.id, *level.neighbours}
        boxes = {item.id: item.shape.moved(level.position) for item in level}
        for entity in (entity for each in raw["layerInstances"] or () for entity in each["entityInstances"]):
            if entity.get("__worldX") is not None:
                found, (x, y) = boxes[entity["iid"]], entity["__pivot"]
                assert found.x + x * found.width == entity["__worldX"]
                assert found.y + y * found.height == entity["__worldY"]
