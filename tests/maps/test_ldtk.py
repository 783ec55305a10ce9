"""LDtk projects: small ones with known answers, random grids, and the editor's own samples."""

import json
import random
import shutil
from pathlib import Path

import pytest
from fuzz_tiled import VALUES, damage_bytes, records
from hypothesis import given
from hypothesis import strategies as st
from map_files import FIXTURES, sides
from support.effort import scaled

from carom import AABB, LevelError, World, ldtk, tiled
from carom._levels import limits

KEEP = FIXTURES / "keep.ldtk"
SAMPLES = sorted((Path(__file__).parents[3] / "shared" / "cases" / "ldtk").glob("*.ldtk"))


def changed(folder, change):
    """Write the fixture again after `change(project)`."""
    project = json.loads(KEEP.read_bytes())
    change(project)
    shutil.copytree(FIXTURES / "keep", folder / "keep", dirs_exist_ok=True)
    (path := folder / "keep.ldtk").unlink(missing_ok=True)
    path.write_text(json.dumps(project))
    return path


def ground(project):
    return project["levels"][0]["layerInstances"][1]


def player(project):
    return project["levels"][0]["layerInstances"][0]["entityInstances"][0]


def test_the_first_level_bottom_layer_first():
    level = ldtk.load(KEEP)
    assert isinstance(level, tiled.Level)
    assert (level.name, level.path, level.bounds) == ("Hall", KEEP, AABB(0, 0, 64, 48))
    assert level.properties == {"gravity": 9.5}
    assert [(layer.name, layer.kind, layer.type) for layer in level.layers] == [
        ("Roof", "tiles", "Tiles"),
        ("Ground", "tiles", "IntGrid"),
        ("Things", "objects", "Entities"),
    ]
    assert [(item.shape, item.type, item.visible) for item in level] == [
        (AABB(0, 0, 16, 16), "", True),
        (AABB(32, 0, 16, 32), "ladder", True),
        (AABB(0, 32, 64, 16), "wall", True),
        (AABB(21, 11, 10, 20), "Player", False),
        (AABB(50, -1, 8, 32), "Door", False),
    ]
    assert [item.properties for item in level[:3]] == [{"value": 5}, {"value": 2}, {"value": 1}]
    assert level[3].properties["loot"] == ["clé", "rope"]
    assert level[3].properties["goal"]["entityIid"] == level[4].id
    assert level[4].properties == {"sound": "sounds/creak.wav"}
    assert level[4].path("sound") == FIXTURES / "sounds" / "creak.wav"


def test_a_level_in_its_own_file():
    assert ldtk.levels(KEEP) == ["Hall", "Cellar"]
    wall, rat = ldtk.load(str(KEEP), "Cellar")
    assert (wall.shape, wall.type, rat.shape) == (AABB(13, 7, 16, 16), "wall", AABB(10, 6.5, 6, 3))
    assert (rat.path("sounds", 0), rat.path("sounds", 1)) == (FIXTURES / "squeak.wav", None)


def test_only_the_chosen_levels_file_is_read(tmp_path):
    path = Path(shutil.copy(KEEP, tmp_path))
    assert len(ldtk.levels(path)) == 2 and len(ldtk.load(path)) == 5
    with pytest.raises(LevelError, match=r"level 'Cellar': the level file 'keep/Cellar.ldtkl' is missing"):
        ldtk.load(path, "Cellar")


def test_several_worlds(tmp_path):
    def split(project):
        hall, cellar = project["levels"]
        other = {**hall, "iid": "other-iid", "pxWid": 80}
        project.update(
            levels=[],
            worlds=[{"identifier": "Day", "levels": [hall]}, {"identifier": "Night", "levels": [cellar, other]}],
        )

    path = changed(tmp_path, split)
    assert ldtk.levels(path) == ["Day/Hall", "Cellar", "Night/Hall"]
    names = [None, *ldtk.levels(path), "Night/Cellar", "other-iid"]
    assert [ldtk.load(path, name).bounds.width for name in names] == [64, 64, 32, 80, 32, 80]
    with pytest.raises(LevelError, match="2 levels are named 'Hall'; give one of 'Day/Hall', 'Night/Hall'"):
        ldtk.load(path, "Hall")


def test_choosing_layers():
    (roof,) = ldtk.load(KEEP, layers=[], solid="Roof")
    assert (roof.shape, roof.properties, roof.cell) == (AABB(8, 4, 16, 8), {}, None)
    level = ldtk.load(KEEP, layers="Ground", solid="Roof", merge="Ground")
    assert [item.cell for item in level] == [(1, 0), (2, 0), None, None, None]


def test_a_level_goes_into_a_world_with_y_up():
    world = World()
    ldtk.load(KEEP, y_up=True).add_to(world, lambda item: {} if item.type in ("wall", "Player") else None)
    assert [collider.placed for collider in world] == [AABB(0, 0, 64, 16), AABB(21, 17, 10, 20)]


def check_grid(layer, raw, merged):
    """Expand the boxes into cells again, and compare those with the file's."""
    side, columns, values = raw["__gridSize"], raw["__cWid"], [0] * len(raw["intGridCsv"])
    for item in layer.items:
        box = item.shape.moved((-raw["__pxTotalOffsetX"], -raw["__pxTotalOffsetY"]))
        left, top, right, bottom = (edge / side for edge in sides(box))
        assert all(edge.is_integer() for edge in (left, top, right, bottom))
        assert item.cell == (None if merged else (left, top))
        for y in range(int(top), int(bottom)):
            for x in range(int(left), int(right)):
                values[y * columns + x] += item.properties["value"]
    assert values == raw["intGridCsv"]


@given(st.integers(0, 6), st.integers(0, 6), st.integers(-40, 40), st.booleans(), st.randoms())
def test_boxes_cover_exactly_the_cells(tmp_path_factory, columns, rows, offset, merge, rng):
    values = [rng.choice([0, 1, 1, 2]) for _ in range(columns * rows)]
    raw = {"__cWid": columns, "__cHei": rows, "__gridSize": 7, "intGridCsv": values}
    raw |= {"__pxTotalOffsetX": offset, "__pxTotalOffsetY": 3 - offset}
    path = changed(tmp_path_factory.mktemp("grid"), lambda project: ground(project).update(raw))
    check_grid(ldtk.load(path, merge=merge).layers[1], raw, merge)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.filterwarnings("error::carom.tiled.LevelWarning")
def test_the_editors_samples(path):
    for raw_level, name in zip(json.loads(path.read_bytes())["levels"], ldtk.levels(path), strict=True):
        outside = raw_level["externalRelPath"]
        raw_layers = (json.loads((path.parent / outside).read_bytes()) if outside else raw_level)["layerInstances"]
        for layer, raw in zip(ldtk.load(path, name).layers, raw_layers[::-1], strict=True):
            if raw["__type"] == "IntGrid":
                check_grid(layer, raw, True)
                continue
            for item, entity in zip(layer.items, raw["entityInstances"], strict=True):
                box, (x, y) = item.shape, entity["__pivot"]
                assert [box.x + x * box.width, box.y + y * box.height] == entity["px"]
                assert (box.width, box.height, item.type) == (entity["width"], entity["height"], entity["__identifier"])
                assert list(item.properties.values()) == [field["__value"] for field in entity["fieldInstances"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_ways_of_saving(tmp_path, encoding):
    shutil.copytree(FIXTURES / "keep", tmp_path / "KEEP")
    text = KEEP.read_text("utf-8").replace("\n", "\r\n").replace("keep/", "keep\\\\")
    (tmp_path / "keep.json").write_bytes(text.encode(encoding))
    for name in "Hall", "Cellar":
        assert ldtk.load(tmp_path / "keep.json", name).layers == ldtk.load(KEEP, name).layers


def test_whole_numbers_that_a_script_wrote_with_a_point(tmp_path):
    (tmp_path / "keep.ldtk").write_text(json.dumps(json.loads(KEEP.read_bytes(), parse_int=float)))
    assert ldtk.load(tmp_path / "keep.ldtk").layers == ldtk.load(KEEP).layers


def test_a_value_that_the_project_does_not_define(tmp_path):
    with pytest.warns(ldtk.LevelWarning, match="layer 'Ground': the project does not define the value 9") as caught:
        (item,) = ldtk.load(changed(tmp_path, lambda p: ground(p).update(intGridCsv=[9] * 12)), layers="Ground")
    assert (item.shape, item.type, caught[0].filename) == (AABB(0, 0, 64, 48), "", __file__)


@pytest.mark.parametrize(
    ("record", "fields", "words"),
    [
        (ground, {"intGridCsv": [1]}, "level 'Hall', layer 'Ground': 4 by 3 cells need 12 values, but it holds 1"),
        (ground, {"intGridCsv": [0, 0, -1] * 4}, "cell 2 holds -1"),
        (ground, {"intGridCsv": [0, 1.5, 0] * 4}, "cell 1 holds 1.5"),
        (ground, {"intGridCsv": None, "intGrid": []}, "before LDtk 0.8"),
        (ground, {"__gridSize": 0}, "__gridSize must be a whole number, 1 or more, not 0"),
        (ground, {"__gridSize": 1e11}, "past the limit"),
        (ground, {"__cWid": 10**5, "__cHei": 10**5}, "limit of 50,000,000 cells"),
        (ground, {"__type": "Voxels"}, "__type must be one of"),
        (player, {"px": [1]}, "entity player-iid 'Player': px must be two numbers"),
        (player, {"__pivot": [float("nan"), 0]}, "__pivot must be two numbers"),
        (player, {"__pivot": [1e11, 0]}, "past the limit"),
        (player, {"width": None}, "width is missing"),
        (player, {"fieldInstances": [{"__value": json.loads("[" * 300 + "]" * 300)}]}, "nested past the limit"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_faults_name_the_file_the_place_and_the_cause(tmp_path, record, fields, words):
    with pytest.raises(LevelError, match=f"keep.ldtk.*{words}"):
        ldtk.load(changed(tmp_path, lambda project: record(project).update(fields)))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "the file is empty"),
        (b"\x89PNG\r\n", "this is an image"),
        (b"[]", "not an LDtk project"),
        (b'{"name": "package"}', "not an LDtk project"),
        (b'{"levels":\n[', "line 2, column 2: this is not valid JSON"),
        (b'{"levels": "\xe9"}', "byte 12 is not valid UTF-8"),
        (b"[" * 10**5, "nested past the limit"),
        ((FIXTURES / "cave.tmx").read_bytes(), "carom.tiled.load"),
        ((FIXTURES / "cave.tmj").read_bytes(), "carom.tiled.load"),
        ((FIXTURES / "keep" / "Cellar.ldtkl").read_bytes(), "one level of an LDtk project"),
    ],
    ids=lambda value: repr(value[:12]),
)
@pytest.mark.parametrize("call", [ldtk.load, ldtk.levels])
def test_what_is_not_a_project(tmp_path, call, content, words):
    (tmp_path / "bad.ldtk").write_bytes(content)
    with pytest.raises(LevelError, match=f"bad.ldtk.*{words}"):
        call(tmp_path / "bad.ldtk")


def test_bad_arguments(tmp_path):
    with pytest.raises(LevelError, match=r"level names 'cellar'.*did you mean 'Cellar'.*'Hall', 'Cellar'"):
        ldtk.load(KEEP, "cellar")
    with pytest.raises(LevelError, match="solid names 'Things', but no tile layer"):
        ldtk.load(KEEP, solid="Things")
    with pytest.raises(LevelError, match="the project has no levels"):
        ldtk.load(changed(tmp_path, lambda project: project["levels"].clear()))
    with pytest.raises(TypeError, match="level must be one of the names"):
        ldtk.load(KEEP, 0)
    with pytest.raises(TypeError, match="path must be"):
        ldtk.levels(None)


@pytest.mark.parametrize(
    ("limit", "value", "merge"),
    [("BYTES", 99, True), ("ELEMENTS", 9, True), ("CELLS", 11, True), ("SHAPES", 4, True), ("SHAPES", 6, False)],
)
def test_limits(monkeypatch, limit, value, merge):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(LevelError, match="the limit of"):
        ldtk.load(KEEP, merge=merge)


@pytest.mark.filterwarnings("ignore::carom.tiled.LevelWarning")
def test_damage_raises_only_level_errors(tmp_path):
    def damage(project):
        record = rng.choice(records(project))
        record[rng.choice(list(record))] = rng.choice(VALUES)

    outcomes = set()
    for seed in range(scaled(400, 100)):
        rng = random.Random(seed)
        path = changed(tmp_path, damage)
        if seed % 8 == 0:
            path.write_bytes(damage_bytes(path.read_bytes(), rng))
        try:
            level = ldtk.load(path, rng.choice([None, None, "Cellar"]), merge=seed % 2, y_up=seed % 3 == 0)
        except LevelError:
            outcomes.add(False)
        else:
            outcomes.add(all(item.shape.bounds.width >= 0 and isinstance(item.properties, dict) for item in level))
    assert outcomes == {True, False}
