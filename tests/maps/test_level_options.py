"""`merge` by layer, the cells of unmerged tiles, and `y_up` on every source of shapes."""

import random

import pytest
from map_files import FIXTURES, FLIP_X, chunked_layer, geometry, layer, objects, sides, tag, tile, tileset, write_map

import carom
from carom import AABB, Polygon, World, ldtk, tiled

GRIDS = [
    {"orientation": "orthogonal"},
    {"orientation": "isometric"},
    {"orientation": "oblique", "skewx": 3, "skewy": -5},
    {"orientation": "staggered", "staggeraxis": "y", "staggerindex": "even"},
    {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "hexsidelength": 8},
]
each_grid = pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: grid["orientation"])


def test_merge_names_the_layers_to_merge(tmp_path):
    walls = tag("group", layer([[1, 1]], name="walls"), name="static")
    path = write_map(tmp_path, tileset(), walls, layer([[0, 1, 2 | FLIP_X]], name="coins"))
    for merge in "walls", ["static"], iter(["static/walls"]):
        level = tiled.load(path, solid=["walls", "coins"], merge=merge)
        assert [(item.cell, item.gid) for item in level] == [(None, None), ((1, 0), 1), ((2, 0), 2)]
    assert len(tiled.load(path, solid=["walls", "coins"], merge=[])) == 4
    assert [each.name for each in tiled.load(path, layers="coins", merge="walls").layers] == ["coins"]


@each_grid
def test_each_unmerged_tile_knows_its_cell_and_gid(tmp_path, grid):
    def load(chunks):
        path = write_map(tmp_path, tileset(), chunked_layer(chunks), infinite=1, **grid)
        return tiled.load(path, solid="ground", merge=False)

    rng = random.Random(1)
    starts = (-3, -2), (0, -2), (6, -2), (0, 0)
    chunks = {at: [[rng.choice([0, 1, 2, 3 | FLIP_X]) for _ in range(3)] for _ in range(2)] for at in starts}
    expected = {
        (left + x, top + y): gid & ~FLIP_X
        for (left, top), rows in chunks.items()
        for y, row in enumerate(rows)
        for x, gid in enumerate(row)
        if gid
    }
    level = load(chunks)
    assert sorted((item.cell, item.gid) for item in level) == sorted(expected.items())
    for item in level:
        assert load({item.cell: [[1]]})[0].shape == item.shape


def test_a_tile_object_has_the_gid_that_the_map_uses(tmp_path):
    (tmp_path / "a.tsx").write_text(tileset(tile(2)))
    (tmp_path / "a.tx").write_text(tag("template", tag("tileset", firstgid=1, source="a.tsx"), tag("object", gid=3)))
    things = objects(tag("object", gid=12 | FLIP_X), tag("object", template="a.tx"), tag("object"))
    level = tiled.load(write_map(tmp_path, tag("tileset", firstgid=10, source="a.tsx"), things))
    assert [(item.cell, item.gid) for item in level] == [(None, 12), (None, 12), (None, None)]


def assert_mirrored(up, down):
    affinity = pytest.importorskip("shapely.affinity")
    left, top, right, bottom = sides(down.bounds)
    assert sides(up.bounds) == (left, 0, right, bottom - top)
    assert len(up) == len(down) > 0
    for one, other in zip(up, down, strict=True):
        assert (type(one.shape), one.properties, one.cell) == (type(other.shape), other.properties, other.cell)
        expected = affinity.affine_transform(geometry(other.shape), [1, 0, 0, -1, 0, bottom])
        assert geometry(one.shape).hausdorff_distance(expected) < 0.05
    assert all(collider.placed == collider.data.shape for collider in up.add_to(World()))


@each_grid
@pytest.mark.parametrize("merge", [False, True])
def test_y_up_mirrors_a_map_about_its_bottom_edge(tmp_path, grid, merge):
    attributes = " ".join(f'{key}="{value}"' for key, value in grid.items())
    text = (FIXTURES / "cave.tmx").read_text("utf-8").replace('orientation="orthogonal"', attributes)
    (path := tmp_path / "cave.tmx").write_text(text.replace('"parts/', f'"{FIXTURES.as_posix()}/parts/'), "utf-8")
    assert_mirrored(*(tiled.load(path, solid="ground", merge=merge, y_up=up) for up in (True, False)))


@pytest.mark.parametrize("name", ["Hall", "Cellar"])
def test_y_up_mirrors_an_ldtk_level(name):
    assert_mirrored(*(ldtk.load(FIXTURES / "keep.ldtk", name, merge=False, y_up=up) for up in (True, False)))


def test_y_up_counts_typed_rows_from_the_bottom():
    assert carom.tiles("#\n#\n.##\n...", (10, 4), y_up=True) == [AABB(0, 8, 10, 8), AABB(10, 4, 20, 4)]
    with pytest.raises(TypeError, match="y_up must be True or False"):
        carom.tiles("#", 1, y_up="up")


@pytest.mark.parametrize(
    ("origin", "box"),
    [
        ("center", (-2, 0.5, -1, 1.5)),
        ("bottomleft", (0, 2, 1, 3)),
        ("topleft", (0, -1, 1, 0)),
        ((1, 0.5), (-1, 1.5, 0, 2.5)),
    ],
)
def test_y_up_traces_from_each_origin(origin, box):
    shape = carom.trace([[1, 0, 0, 0], [0] * 4, [0] * 4], origin=origin, y_up=True)
    assert (type(shape), sides(shape)) == (Polygon, box)


def test_y_up_gives_the_same_outline_mirrored():
    image = [[4 < (x - 9) ** 2 + (y - 5) ** 2 < 60 for x in range(20)] for y in range(15)]
    assert carom.trace(image, y_up=True) == carom.trace(image).flipped(y=True, pivot=(0, 0))
    assert sides(carom.trace([[1], [0]], origin="bottomleft")) == (0, -2, 1, -1)
