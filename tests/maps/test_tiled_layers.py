"""Tile layers: their encodings, their grids and merging."""

import random

import pytest
from map_files import (
    FLIP_X,
    box,
    chunked_layer,
    geometry,
    layer,
    objects,
    polygon,
    properties,
    tag,
    tile,
    tileset,
    write_map,
)
from support.effort import scaled

from carom import AABB, Polygon, tiled

ROWS = [[1, 1, 0, 0], [1, 1 | FLIP_X, 0, 2], [0, 0, 0, 2]]
FORMS = ["csv", "xml", "base64", "gzip", "zlib", "zstd"]
GRIDS = [
    {},
    {"orientation": "isometric", "tilewidth": 32},
    {"orientation": "oblique", "skewx": 5, "skewy": -3},
    *(
        {"orientation": kind, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 6}
        for kind in ("staggered", "hexagonal")
        for axis, index in [("x", "odd"), ("y", "even")]
    ),
]


def shapes(path, **options):
    return [item.shape for item in tiled.load(path, **options)]


@pytest.mark.parametrize("form", FORMS)
def test_encodings(tmp_path, form):
    path = write_map(tmp_path, tileset(), layer(ROWS, form))
    assert shapes(path, solid="ground") == [AABB(0, 0, 32, 32), AABB(48, 16, 16, 32)]
    assert shapes(path) == []


@pytest.mark.parametrize("form", FORMS)
def test_blocks_reach_across_chunks(tmp_path, form):
    full = [[1, 1], [1, 1]]
    chunks = chunked_layer({(0, 0): full, (-2, -2): full, (10**6, 0): [[0, 1]], (0, -2): full, (-2, 0): full}, form)
    path = write_map(tmp_path, tileset(), chunks, infinite=1)
    assert shapes(path, solid="ground") == [AABB(-32, -32, 64, 64), AABB(16_000_016, 0, 16, 16)]


def test_an_empty_layer_of_an_infinite_map(tmp_path):
    assert shapes(write_map(tmp_path, chunked_layer({}), infinite=1), solid="ground") == []


@pytest.mark.parametrize("grid", GRIDS)
def test_an_infinite_map_places_tiles_as_a_finite_one(tmp_path, grid):
    finite = shapes(write_map(tmp_path, tileset(), layer(ROWS), **grid), solid="ground")
    chunks = chunked_layer({(x, y): [[gid]] for y, row in enumerate(ROWS) for x, gid in enumerate(row)})
    assert shapes(write_map(tmp_path, tileset(), chunks, infinite=1, **grid), solid="ground") == finite


@pytest.mark.parametrize("grid", GRIDS)
def test_merging_changes_neither_area_nor_meaning(tmp_path, grid):
    shapely = pytest.importorskip("shapely")
    tiles = tileset(
        tile(1, box(0, 0, 16, 4), type="ledge"),
        tile(2, box(6, 0, 4, 16), box(0, 0, 4, 4, "<ellipse/>")),
        tile(3, polygon((0, 16), (16, 16), (16, 0))),
        tile(4, more=properties(ice=True)),
    )
    for seed in range(scaled(6, 2)):
        rng = random.Random(seed)
        rows = [[1] * 6 for _ in range(6)]
        for _ in range(8):
            x, y, gid = (
                rng.randrange(6),
                rng.randrange(6),
                rng.choice([0, 2, 3, 4, 5]) | rng.choice([0, 0, 2, 12]) << 28,
            )
            for row in rows[y : y + rng.randint(1, 3)]:
                row[x : x + 2] = [gid] * len(row[x : x + 2])
        path = write_map(tmp_path, tiles, layer(rows, offsetx=0.25), **grid)
        merged, apart = (tiled.load(path, solid="ground", merge=merge) for merge in (True, False))
        assert len(merged) < len(apart)
        for meaning in ("", {}), ("ledge", {}), ("", {"ice": True}):
            a, b = (
                shapely.union_all([geometry(i.shape) for i in level if (i.type, i.properties) == meaning])
                for level in (merged, apart)
            )
            assert a.symmetric_difference(b).area < 1e-6, seed


def test_what_merges(tmp_path):
    square = polygon((16, 0), (0, 0), (0, 16), (16, 16))
    tiles = tileset(tile(1, square), tile(2, box(0, 0, 16, 4)), tile(3, type="lava"))
    path = write_map(tmp_path, tiles, layer([[1, 2, 4, 4], [3, 3, 0, 0], [3, 3, 0, 0]]))
    assert shapes(path, solid="ground") == [
        AABB(0, 0, 32, 16),
        AABB(32, 0, 32, 16),
        AABB(0, 16, 32, 4),
        AABB(0, 32, 32, 4),
    ]


def test_items_of_one_tile_do_not_share_their_properties(tmp_path):
    path = write_map(tmp_path, tileset(tile(0, box(0, 0, 4, 4), more=properties(health=3))), layer([[1, 1]]))
    first, second = tiled.load(path)
    first.properties["health"] -= 1
    assert (first.properties, second.properties) == ({"health": 2}, {"health": 3})


@pytest.mark.parametrize(
    ("attributes", "shape"),
    [
        ({}, AABB(3, -52, 32, 64)),
        ({"tilerendersize": "grid"}, AABB(1.5, -1, 16, 16)),
        ({"tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}, AABB(4.75, -1, 8, 16)),
    ],
)
def test_tiles_larger_than_the_grid(tmp_path, attributes, shape):
    tiles = tileset(tag("tileoffset", x=3, y=-4), tilewidth=32, tileheight=64, **attributes)
    assert shapes(write_map(tmp_path, tiles, layer([[1]])), solid="ground") == [shape]


def test_an_isometric_collision_editor(tmp_path):
    grid = tag("grid", orientation="isometric", width=32, height=16)
    tiles = tileset(grid, tile(0, box(0, 0, 16, 16)), tilewidth=32, tileheight=48)
    path = write_map(tmp_path, tiles, layer([[1]]), orientation="isometric", tilewidth=32)
    assert shapes(path) == [Polygon([(64, 0), (80, 8), (64, 16), (48, 8)])]


def test_an_oblique_map_shears_cells_and_objects(tmp_path):
    path = write_map(
        tmp_path, tileset(), layer([[0], [1]]), objects(box(0, 16, 16, 16)), orientation="oblique", skewx=4
    )
    assert shapes(path, solid="ground") == [Polygon([(4, 16), (20, 16), (24, 32), (8, 32)])] * 2


def test_a_tile_that_its_tileset_has_lost(tmp_path):
    with pytest.warns(tiled.LevelWarning, match="layer 'ground'.*tileset 'set' does not have"):
        assert shapes(write_map(tmp_path, tileset(tilecount=1), layer([[1, 9]])), solid="ground") == [
            AABB(0, 0, 32, 16)
        ]
