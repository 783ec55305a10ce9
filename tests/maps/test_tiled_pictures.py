"""Positions, against pictures drawn by Tiled's own tmxrasterizer.

Each tile's image is painted with exactly its collision shape, so the picture shows where the shapes belong.
"""

import os
import shutil
import subprocess

import pytest
from map_files import box, chunked_layer, geometry, layer, objects, polygon, tag, tile, tileset, write_map
from support.effort import FULL

from carom import tiled

numpy = pytest.importorskip("numpy")
shapely = pytest.importorskip("shapely")
Image = pytest.importorskip("PIL.Image")
ImageDraw = pytest.importorskip("PIL.ImageDraw")
pytestmark = [
    pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled's tmxrasterizer"),
    pytest.mark.skipif(not FULL, reason="the reader is the same Python in every build"),
]

HOOK = [(0, 0), (30, 0), (30, 12), (12, 12), (12, 44), (0, 30)]  # unlike itself under every flip and turn
HEXAGONS = {"orientation": "hexagonal", "hexsidelength": 20}
GRIDS = {
    "orthogonal": {},
    "isometric": {"orientation": "isometric", "tilewidth": 80},
    **{
        f"{kind['orientation']}-{axis}-{index}": {**kind, "staggeraxis": axis, "staggerindex": index, "tilewidth": 56}
        for kind in ({"orientation": "staggered"}, HEXAGONS)
        for axis in "xy"
        for index in ("odd", "even")
    },
    "hexagonal-odd-sizes": {**HEXAGONS, "staggeraxis": "y", "tilewidth": 51, "tileheight": 45},
}
SOME_GRIDS = ["orthogonal", "isometric", "staggered-y-odd", "hexagonal-x-even"]


def painted_tileset(folder, corners=HOOK, size=(32, 48), shaped=True, offset=(5, -7), **attributes):
    image = Image.new("RGBA", (8 * size[0], 8 * size[1]))
    ImageDraw.Draw(image).polygon([(8 * x, 8 * y) for x, y in corners], fill="red")
    image.resize(size, Image.Resampling.BOX).save(folder / "tile.png")
    return tileset(
        tag("tileoffset", x=offset[0], y=offset[1]),
        tag("image", source="tile.png", width=size[0], height=size[1]),
        tile(0, polygon(*corners)) if shaped else "",
        tilewidth=size[0],
        tileheight=size[1],
        **attributes,
    )


def write(folder, grid, *children, **attributes):
    usual = {"width": 12, "height": 12, "tilewidth": 40, "tileheight": 40}
    return write_map(folder, *children, **{**usual, **GRIDS[grid], **attributes})


def compare(path, level, *, corner=(0, 0), margin=1.5, faintest=128):
    """Check that what Tiled paints and what carom finds differ only along the edges."""
    picture = path.with_suffix(".png")
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "LD_PRELOAD": ""}
    subprocess.run(["tmxrasterizer", path, picture], check=True, capture_output=True, env=environment, timeout=60)
    with Image.open(picture) as image:
        painted = numpy.array(image.convert("RGBA"))[::3, ::3, 3] >= faintest
    y, x = numpy.indices(painted.shape) * 3 + 0.5
    x, y = x + corner[0], y + corner[1]
    found = shapely.union_all([geometry(item.shape) for item in level])
    surely, maybe = (shapely.contains_xy(found.buffer(grow), x, y) for grow in (-margin, margin))
    assert surely.sum() > 100
    assert (surely & ~painted).sum() == 0
    assert (painted & ~maybe).sum() == 0


def every_flip():
    rows = [[0] * 12 for _ in range(12)]
    for flips in range(16):
        rows[1 + 3 * (flips // 4)][1 + 3 * (flips % 4)] = 1 | flips << 28
    return rows


@pytest.mark.parametrize("grid", GRIDS)
def test_tile_layers_with_every_flip(tmp_path, grid):
    ground = tag("group", layer(every_flip(), offsetx=4, offsety=9), offsetx=7, offsety=2)
    path = write(tmp_path, grid, painted_tileset(tmp_path), ground)
    compare(path, tiled.load(path))


@pytest.mark.parametrize("grid", SOME_GRIDS)
def test_infinite_maps(tmp_path, grid):
    rows = [[int((x + 5 * y) % 23 == 0) for x in range(16)] for y in range(16)]
    ground = chunked_layer({(0, 0): rows, (-16, -16): rows, (0, -16): rows})
    path = write(tmp_path, grid, painted_tileset(tmp_path), ground, infinite=1, width=0, height=0)
    # Tiled's picture starts at the corner of the chunks' own area.
    corners = {
        "orthogonal": (-16 * 40, -16 * 40),
        "isometric": (-32 * 40, -16 * 40),
        "staggered-y-odd": (-16 * 56, -16 * 20),
        "hexagonal-x-even": (-16 * 38, -16 * 40),
    }
    compare(path, tiled.load(path), corner=corners[grid])


@pytest.mark.parametrize("grid", [name for name in GRIDS if name != "hexagonal-odd-sizes"])
def test_solid_cells_and_their_merging(tmp_path, grid):
    settings = GRIDS[grid]
    w, h, side = settings.get("tilewidth", 40), 40, settings.get("hexsidelength", 0)
    x, y = (side / 2, 0) if settings.get("staggeraxis") == "x" else (0, side / 2)
    cell = [(w / 2 - x, 0), (w / 2 + x, 0), (w, h / 2 - y), (w, h / 2 + y)]
    cell = [(0, 0), (w, 0), (w, h), (0, h)] if grid == "orthogonal" else cell + [(w - a, h - b) for a, b in cell]
    rows = [
        [int(x == 0 or y == 11 or (2 < x < 9 and 1 < y < 8) or x * y % 7 == 3) for x in range(12)] for y in range(12)
    ]
    path = write(tmp_path, grid, painted_tileset(tmp_path, cell, (w, h), shaped=False, offset=(0, 0)), layer(rows))
    level = tiled.load(path, solid="ground")
    compare(path, level, faintest=64)
    assert len(level) < sum(map(sum, rows)) / 2


@pytest.mark.parametrize(
    ("grid", "alignment"),
    [(grid, "unspecified") for grid in SOME_GRIDS]
    + [("orthogonal", name) for name in ("topleft", "top", "topright", "left", "center", "right", "bottomright")]
    + [("orthogonal", "bottom"), ("isometric", "bottomleft")],
)
def test_tile_objects_scaled_turned_and_flipped(tmp_path, grid, alignment):
    placed = [
        box(70 + 110 * (k % 4), 70 + 70 * (k // 4), 48, 40 + 2 * k, gid=1 | k << 28, rotation=47 * k) for k in range(16)
    ]
    tiles = painted_tileset(tmp_path, objectalignment=alignment)
    path = write(tmp_path, grid, tiles, objects(*placed, offsetx=3, offsety=6), height=20)
    compare(path, tiled.load(path), margin=2)


@pytest.mark.filterwarnings("ignore::carom.tiled.LevelWarning")
@pytest.mark.parametrize("grid", SOME_GRIDS)
def test_drawn_objects(tmp_path, grid):
    star = [(0, 0), (90, 0), (15, 55), (45, -35), (75, 55)]
    drawn = []
    for row, rotation in enumerate([0, 35, -110]):
        y = 90 + 130 * row
        drawn += [
            box(60, y, 50, 24, rotation=rotation),
            box(140, y, 60, 30, "<ellipse/>", rotation=rotation),
            box(220, y, 40, 40, "<ellipse/>", rotation=rotation),
            # On an isometric map, Tiled draws a frame round each ellipse.
            *(
                polygon((0, 0), (w, 0), (w, h), (0, h), (0, 0), x=x, y=y, rotation=rotation, element="polyline")
                for x, w, h in [(140, 60, 30), (220, 40, 40)] * (grid == "isometric")
            ),
            polygon(*HOOK, x=290, y=y, rotation=rotation),
            polygon(*star, x=350, y=y, rotation=rotation),
            polygon(*HOOK, x=60, y=y + 50, rotation=rotation, element="polyline"),
        ]
    path = write(tmp_path, grid, objects(*drawn, offsetx=8, offsety=3), height=26)
    compare(path, tiled.load(path), margin=7, faintest=1)  # Tiled adds a pen, a shadow and a dot on the first corner
