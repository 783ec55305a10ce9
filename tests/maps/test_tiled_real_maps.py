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
    """An orthogonal map's shapes, by the steps that the format's manual gives."""

    def __init__(self, parsed):
        self.parsed = parsed
        self.shapely = pytest.importorskip("shapely")
        self.affinity = pytest.importorskip("shapely.affinity")

    def placed(self, figure, drawn):
        return self.affinity.translate(self.affinity.rotate(figure, drawn.rotation, (0, 0)), *drawn.coordinates)

    def drawn(self, drawn):
        kind, (width, height), shapely = type(drawn).__name__, drawn.size, self.shapely
        if kind == "Tile":
            figures, size = self.tile(drawn.gid)
            scale = width / size[0], height / size[1]
            return [self.placed(self.affinity.scale(figure, *scale, origin=(0, 0)), drawn) for figure in figures]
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
        return [self.placed(figure, drawn)]

    def tile(self, gid):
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
        figures = [figure for drawn in own for figure in self.drawn(drawn)] or [self.shapely.box(0, 0, *size)]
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
            return [figure for drawn in layer.tiled_objects for figure in self.drawn(drawn)]
        width, height = self.parsed.tile_size
        chunks = [(chunk.coordinates, chunk.data) for chunk in layer.chunks or []] or [((0, 0), layer.data or [])]
        cells = [
            (left + x, top + y, gid)
            for (left, top), rows in chunks
            for y, row in enumerate(rows)
            for x, gid in enumerate(row)
            if gid
        ]
        figures = {gid: self.tile(gid)[0] for gid in {gid for _, _, gid in cells}}
        return [
            self.affinity.translate(figure, x * width, (y + 1) * height)
            for x, y, gid in cells
            for figure in figures[gid]
        ]


@each_map
def test_positions_match_pytiled_parser(path):
    parser, shapely = pytest.importorskip("pytiled_parser"), pytest.importorskip("shapely")
    try:
        parsed = parser.parse_map(path)
    except Exception as error:
        pytest.skip(f"pytiled-parser cannot read it: {error!r}")
    if parsed.orientation != "orthogonal" or "<capsule" in path.read_text("utf-8"):
        pytest.skip("pytiled-parser has no capsules, and the other orientations are checked against pictures")
    reference = Reference(parsed)
    for ours, (theirs, offset) in zip(load_solid(path).layers, leaves(parsed.layers), strict=True):
        expected = [reference.affinity.translate(figure, *offset) for figure in reference.layer(theirs)]
        found = [geometry(item.shape) for item in ours.items]
        assert ours.name == theirs.name
        if ours.kind == "tiles":
            expected, found = [shapely.union_all(expected)], [shapely.union_all(found)]
        for a, b in zip(expected, found, strict=True):
            assert a.buffer(0.5).covers(b) and b.buffer(0.5).covers(a) if a else not b, (ours.name, a.bounds, b.bounds)
