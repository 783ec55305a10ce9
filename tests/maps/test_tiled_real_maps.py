"""Other projects' maps, against pytiled-parser's fields placed with Shapely. Skipped where the maps are absent."""

import re
from pathlib import Path

import pytest
from map_files import geometry

from carom import tiled

FOLDER = Path(__file__).parents[3] / "shared" / "cases" / "maps"
MAPS = [
    path
    for path in sorted([*FOLDER.rglob("*.tmx"), *FOLDER.rglob("*.json")])
    if re.search(r'<map |"renderorder"', path.read_text("utf-8"))
]
each_map = pytest.mark.parametrize("path", MAPS, ids=lambda path: path.name)


def load_solid(path):
    return tiled.load(path, solid=[layer.name for layer in tiled.load(path).layers if layer.kind == "tiles"])


@each_map
@pytest.mark.filterwarnings("error::carom.tiled.LevelWarning")
def test_it_loads(path):
    level = load_solid(path)
    assert level
    assert all(item.shape.overlaps(item.shape.bounds) for item in level)


def leaves(layers, x=0, y=0):
    for layer in layers:
        at = x + layer.offset.x, y + layer.offset.y
        if hasattr(layer, "layers"):
            yield from leaves(layer.layers or [], *at)
        elif not hasattr(layer, "image"):
            yield layer, at


class Reference:
    """A map's shapes, by the steps that the format's manual gives."""

    def __init__(self, parsed):
        self.parsed = parsed
        self.shapely = pytest.importorskip("shapely")
        self.affinity = pytest.importorskip("shapely.affinity")

    def projected(self, x, y):
        if self.parsed.orientation != "isometric":
            return x, y
        width, height = self.parsed.tile_size
        return (self.parsed.map_size.height + (x - y) / height) * width / 2, (x + y) / 2

    def foot(self, x, y):
        """Return the bottom left of a cell."""
        parsed, (width, height) = self.parsed, self.parsed.tile_size
        if parsed.orientation == "isometric":
            top = self.projected(x * height, y * height)
            return top[0] - width / 2, top[1] + height
        if parsed.orientation == "hexagonal":
            assert (parsed.stagger_axis, parsed.stagger_index) == ("y", "odd")
            return (x + y % 2 / 2) * width, y * (height + parsed.hex_side_length) / 2 + height
        return x * width, (y + 1) * height

    def drawn(self, drawn, on_map=False):
        move = self.affinity.translate
        figures, at = [move(figure, *drawn.coordinates) for figure in self.figures(drawn)], drawn.coordinates
        if on_map and self.parsed.orientation == "isometric":
            at = self.projected(*at)
            if hasattr(drawn, "gid"):
                figures = [move(figure, at[0] - drawn.size.width / 2, at[1]) for figure in self.figures(drawn)]
            else:
                figures = [self.shapely.transform(one, self.projected, interleaved=False) for one in figures]
        return [self.affinity.rotate(figure, drawn.rotation, tuple(at)) for figure in figures]

    def figures(self, drawn):
        kind, (width, height), shapely = type(drawn).__name__, drawn.size, self.shapely
        if kind == "Tile":
            figures, size = self.tile(drawn.gid, True)
            scale = width / size[0], height / size[1]
            return [self.affinity.scale(figure, *scale, origin=(0, 0)) for figure in figures]
        if kind == "Text":
            return []
        if kind in ("Polygon", "Polyline"):
            figure = (shapely.Polygon if kind == "Polygon" else shapely.LineString)(drawn.points)
        elif width == height == 0:
            figure = shapely.Point(0, 0)
        elif kind == "Ellipse":
            figure = self.affinity.scale(shapely.Point(1, 1).buffer(1, 64), width / 2, height / 2, origin=(0, 0))
        else:
            figure = shapely.box(0, 0, width, height)
        return [figure]

    def tile(self, gid, solid):
        """Return a tile's figures from its bottom left, and its size."""
        number = gid & 0x0FFFFFFF
        first = max(first for first in self.parsed.tilesets if first <= number)
        tileset = self.parsed.tilesets[first]
        tile = (tileset.tiles or {}).get(number - first)
        size = (
            (tile.image_width, tile.image_height) if tile and tile.image else (tileset.tile_width, tileset.tile_height)
        )
        width, height = size
        own = tile.objects.tiled_objects if tile and tile.objects else []
        figures = [figure for drawn in own for figure in self.drawn(drawn)] or [self.shapely.box(0, 0, *size)] * solid
        steps = []
        if gid >> 29 & 1:
            steps.append([0, 1, 1, 0, 0, 0])
            width, height = height, width
        steps += [[-1, 0, 0, 1, width, 0]] * (gid >> 31) + [[1, 0, 0, -1, 0, height]] * (gid >> 30 & 1)
        x, y = tileset.tile_offset or (0, 0)
        for step in [*steps, [1, 0, 0, 1, x, y - height]]:
            figures = [self.affinity.affine_transform(figure, step) for figure in figures]
        return figures, size

    def layer(self, layer):
        if hasattr(layer, "tiled_objects"):
            return [figure for drawn in layer.tiled_objects for figure in self.drawn(drawn, True)]
        chunks = [(chunk.coordinates, chunk.data) for chunk in layer.chunks or []] or [((0, 0), layer.data or [])]
        cells = [
            (left + x, top + y, gid)
            for (left, top), rows in chunks
            for y, row in enumerate(rows)
            for x, gid in enumerate(row)
            if gid
        ]
        figures = {
            gid: self.tile(gid, self.parsed.orientation == "orthogonal")[0] for gid in {gid for _, _, gid in cells}
        }
        return [self.affinity.translate(figure, *self.foot(x, y)) for x, y, gid in cells for figure in figures[gid]]


@each_map
def test_positions_match_pytiled_parser(path):
    parser, shapely = pytest.importorskip("pytiled_parser"), pytest.importorskip("shapely")
    try:
        parsed = parser.parse_map(path)
    except Exception as error:
        pytest.skip(f"pytiled-parser cannot read it: {error!r}")
    if "<capsule" in path.read_text("utf-8"):
        pytest.skip("pytiled-parser has no capsules")
    reference = Reference(parsed)
    level = load_solid(path) if parsed.orientation == "orthogonal" else tiled.load(path)
    for ours, (theirs, offset) in zip(level.layers, leaves(parsed.layers), strict=True):
        expected = [reference.affinity.translate(figure, *offset) for figure in reference.layer(theirs)]
        found = [geometry(item.shape) for item in ours.items]
        assert ours.name == theirs.name
        if ours.kind == "tiles":
            expected, found = [shapely.union_all(expected)], [shapely.union_all(found)]
        for a, b in zip(expected, found, strict=True):
            assert a.buffer(0.5).covers(b) and b.buffer(0.5).covers(a) if a else not b, (ours.name, a.bounds, b.bounds)
