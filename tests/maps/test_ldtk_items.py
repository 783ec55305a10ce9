"""What tells LDtk's items apart, where its tiles lie, and its point fields."""

import pickle
import random

import pytest
from map_files import sides
from test_ldtk import changed, player

from carom import AABB, LevelError, ldtk


def roof(folder, tiles, size=8, pivot=(0, 0), tileset=(), **options):
    """Load tiles on a layer of 8 by 6 cells of 8 pixels, which lies 4 pixels down."""

    def paint(project):
        project["defs"]["tilesets"] = [{"uid": 7, "tileGridSize": size, **dict(tileset)}, {"uid": 8, "tileGridSize": 1}]
        project["defs"]["layers"][2].update(tilePivotX=pivot[0], tilePivotY=pivot[1], tilesetDefUid=8)
        project["levels"][0]["layerInstances"][2].update(gridTiles=tiles, __tilesetDefUid=7)

    return ldtk.load(changed(folder, paint), layers=[], solid="Roof", **options)


def test_tiles_with_different_tags_or_data_do_not_merge(tmp_path):
    tileset = {
        "enumTags": [{"enumValueId": "Solid", "tileIds": [0, 1, 3, 4]}, {"enumValueId": "Water", "tileIds": [2, 3]}],
        "customData": [{"tileId": 4, "data": "hurts"}],
    }
    tiles = [{"px": [8 * k, 0], "t": k} for k in range(7)] + [{"px": [0, 0], "t": 2}]
    level = roof(tmp_path, tiles, tileset=tileset)
    assert [(item.shape.x, item.shape.width, item.tags, item.properties) for item in level] == [
        (0, 16, ("Solid",), {}),
        (0, 8, ("Water",), {}),
        (16, 8, ("Water",), {}),
        (24, 8, ("Solid", "Water"), {}),
        (32, 8, ("Solid",), {"data": "hurts"}),
        (40, 16, (), {}),
    ]
    assert list(pickle.loads(pickle.dumps(level))) == list(level)


def test_entity_tags_and_int_grid_groups(tmp_path):
    def label(project):
        player(project)["__tags"] = ["actor", "hero"]
        project["levels"][0]["layerInstances"][0]["entityInstances"][1]["defUid"] = 9
        project["defs"]["entities"] = [{"uid": 9, "tags": ["exit"]}]
        ground = project["defs"]["layers"][1]
        ground["intGridValuesGroups"] = [{"uid": 1, "identifier": "walls"}, {"uid": 2, "identifier": None}]
        for value, group in zip(ground["intGridValues"], (1, 2, 0), strict=True):
            value["groupUid"] = group

    for y_up in False, True:
        level = ldtk.load(changed(tmp_path, label), y_up=y_up)
        assert [item.tags for item in level] == [(), (), ("walls",), ("actor", "hero"), ("exit",)]


@pytest.mark.parametrize(
    ("size", "pivot", "flips", "corner"),
    [
        (16, (0, 0), 0, (16, 20)),
        (16, (0.5, 1), 0, (12, 12)),
        (16, (0, 0), 1, (8, 20)),
        (16, (0, 0), 2, (16, 12)),
        (4, (1, 0.5), 0, (20, 22)),
        (8, (1, 1), 3, (16, 20)),
    ],
)
def test_a_tile_blocks_its_picture(tmp_path, size, pivot, flips, corner):
    (item,) = roof(tmp_path, [{"px": [16, 16], "f": flips}], size, pivot, merge=False)
    assert (item.shape, item.cell) == (AABB(*corner, size, size), (2, 2))


def test_large_tiles_merge_with_no_gap(tmp_path):
    (item,) = roof(tmp_path, [{"px": [x, y]} for x in (0, 16, 24, 40) for y in (24, 8)], 16)
    assert item.shape == AABB(0, 12, 56, 32)


@pytest.mark.parametrize("seed", range(30))
def test_boxes_cover_exactly_the_pictures(tmp_path, seed):
    def pixels(boxes):
        whole = (map(int, box) for box in boxes)
        return {(x, y) for left, top, right, bottom in whole for x in range(left, right) for y in range(top, bottom)}

    rng = random.Random(seed)
    size, step = rng.choice([4, 8, 12, 16]), rng.choice([8, 8, 3])
    corners = [(rng.randrange(0, 64, step), rng.randrange(0, 48, step)) for _ in range(rng.randrange(60))]
    level = roof(tmp_path, [{"px": corner} for corner in [*corners, (64, 0), (0, -size)]], size, merge=seed % 4 > 0)
    assert pixels(sides(item.shape) for item in level) == pixels((x, y + 4, x + size, y + size + 4) for x, y in corners)


def with_points(folder, **fields):
    def add(project):
        for name, value in fields.items():
            kind = "Array<Point>" if isinstance(value, list) else "Point"
            player(project)["fieldInstances"].append({"__identifier": name, "__type": kind, "__value": value})

    return changed(folder, add)


@pytest.mark.parametrize(("y_up", "first", "second"), [(False, (26, 39), (58, 7)), (True, (26, 9), (58, 41))])
def test_points_are_the_centres_of_their_cells(tmp_path, y_up, first, second):
    cells = {"cx": 1, "cy": 2}, {"cx": 3, "cy": 0}
    level = ldtk.load(with_points(tmp_path, home=cells[0], patrol=[cells[0], None, cells[1]], unset=None), y_up=y_up)
    for item in level[3], pickle.loads(pickle.dumps(level))[3]:
        assert list(map(item.points, ["home", "patrol", "unset"])) == [[first], [first, second], []]
        assert item.properties["home"] == cells[0]
    with pytest.raises(KeyError, match="no property 'away'"):
        level[3].points("away")
    with pytest.raises(ValueError, match="'loot' was not loaded as points"):
        level[3].points("loot")


@pytest.mark.parametrize("value", [{"cx": "a", "cy": 0}, [3], "1,2"])
def test_a_bad_point(tmp_path, value):
    with pytest.raises(LevelError, match=r"field 'home'.* must be a"):
        ldtk.load(with_points(tmp_path, home=value))
