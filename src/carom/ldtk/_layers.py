"""The items of each kind of layer."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from .._levels import item_loops, limits
from .._levels.item import FileProperty, Item, PointProperty, Properties, Source
from .._levels.limits import Budget
from .._levels.node import LARGEST, Node, as_number
from .._shapes.capsules import Point
from .._shapes.rectangles import AABB
from .._tiles.merging import EMPTY, blocks
from .._values.errors import brief
from ._definitions import Definitions, LayerDefinition, Tags, Tileset

Span = tuple[float, float]
_Key = TypeVar("_Key", float, Span)


def read_fields(owner: Node, convert: Callable[[Node, Any], Any] = lambda _, value: value) -> Properties:
    """Return the custom fields, each as `convert(field, value)` gives it."""
    found: Properties = {}
    for field in owner.children("fieldInstances", "field"):
        value = field.fields.get("__value")
        limits.check_nesting(value, field)
        found[field.text("__identifier")] = convert(field, value)
    return found


class LayerReader:
    def __init__(self, layer: Node, definitions: Definitions, folder: Path, budget: Budget) -> None:
        self.layer, self.definitions, self.folder, self.budget = layer, definitions, folder, budget
        self.definition = definitions.layers.get(layer.whole("layerDefUid"), LayerDefinition({}))
        self.name, self.visible = layer.text("__identifier"), layer.flag("visible", True)
        self.offset = layer.point("__pxTotalOffsetX", "__pxTotalOffsetY")

    def entities(self) -> list[Item]:
        items = []
        for entity in self.layer.children("entityInstances", "entity"):
            self.budget.shapes.spend(1, entity)
            width, height = entity.whole("width", None, 0), entity.whole("height", None, 0)
            pivot, at = _pair(entity, "__pivot"), _pair(entity, "px") + self.offset
            x, y = at.real - pivot.real * width, at.imag - pivot.imag * height
            if max(abs(x), abs(y)) > LARGEST:
                raise entity.error("it lies past the limit of ±1e11 pixels")
            shape = AABB(x, y, width, height) if width or height else Point((x, y))
            kind, fields, iid = entity.text("__identifier"), read_fields(entity, self._field), entity.text("iid")
            # Before LDtk 1.0, only the definition has the tags.
            tags = entity.texts("__tags") or self.definitions.entity_tags.get(entity.whole("defUid", -1), ())
            items.append(Item(Source(shape, self.name, "", kind, fields, iid or None, self.visible, tags)))
        return items

    def _field(self, field: Node, value: Any) -> Any:
        """Keep beside a value what `item.path` or `item.points` needs."""
        kind = field.text("__type")
        if kind in ("FilePath", "Array<FilePath>"):
            return FileProperty(value, self.folder.as_posix())
        if kind not in ("Point", "Array<Point>"):
            return value
        side = self.layer.whole("__gridSize", None, 1)
        given = {"__value": [cell for cell in (value if isinstance(value, list) else [value]) if cell is not None]}
        cells = [
            cell.point("cx", "cy") for cell in Node(given, field.path, "value", field).children("__value", "point")
        ]
        left, top = self.offset.real + side / 2, self.offset.imag + side / 2
        return PointProperty(value, tuple((left + cell.real * side, top + cell.imag * side) for cell in cells))

    def int_grid(self, merge: bool) -> list[Item]:
        layer, quota = self.layer, self.budget.shapes
        columns, rows, side = self._grid()
        codes, sources = {0: EMPTY}, {}

        def new_code(value: int) -> str:
            limits.check_tile_count(len(codes), layer)
            if value not in self.definition.values:
                self.budget.warn(layer, f"the project does not define the value {value}, so its type is empty")
            kind, tags = self.definition.values.get(value, ("", ()))
            cell = AABB(0, 0, side, side)
            sources[len(codes)] = Source(cell, self.name, "", kind, {"value": value}, None, self.visible, tags)
            return codes.setdefault(value, chr(len(codes)))

        def sources_of(code: int, across: int, down: int) -> list[tuple[Source, int, int]]:
            if merge:
                return [(sources[code]._replace(shape=AABB(0, 0, across * side, down * side)), 0, 0)]
            return [(sources[code], x, y) for y in range(down) for x in range(across)]

        text = item_loops.encode(self._values(columns, rows), codes, new_code)
        if not merge:
            quota.require(len(text) - text.count(EMPTY), layer)
        lines = [(y, 0, text[start : start + columns]) for y, start in enumerate(range(0, len(text), columns or 1))]
        lattice = complex(side, 0), complex(0, side), self.offset
        tile_at = None if merge else lambda x, y: ((x, y), None)
        items = item_loops.place_items(blocks(lines), sources_of, lattice, tile_at, Item, quota.left)
        quota.spend(len(items), layer)
        return items

    def tiles(self, merge: bool) -> list[Item]:
        """Return boxes that cover the tiles' pictures. Those may be larger or smaller than a cell, and off the grid."""
        columns, rows, side = self._grid()
        uid = self.layer.whole("__tilesetDefUid", self.layer.whole("overrideTilesetUid", self.definition.tileset))
        tileset = self.definitions.tilesets.get(uid, Tileset(0, {}, {}))
        size, pivot = tileset.side or side, self.definition.tile_pivot
        kinds: defaultdict[tuple[Tags, str], dict[tuple[float, float], tuple[int, int]]] = defaultdict(dict)
        for key in "gridTiles", "autoLayerTiles":
            for tile in self.layer.children(key, "tile"):
                at, flips, number = _pair(tile, "px"), tile.whole("f"), tile.whole("t")
                # LDtk mirrors a flipped picture about the middle of its cell.
                x = at.real + (1 - pivot.real if flips & 1 else pivot.real) * (side - size)
                y = at.imag + (1 - pivot.imag if flips & 2 else pivot.imag) * (side - size)
                if -size < x < columns * side and -size < y < rows * side:  # it draws nothing outside the layer
                    cell = int(at.real + side // 2) // side, int(at.imag + side // 2) // side
                    kinds[tileset.tags.get(number, ()), tileset.data.get(number, "")][x, y] = cell
        items = []
        for (tags, data), cells in kinds.items():
            sources: dict[tuple[float, float], Source] = {}
            boxes = _merged(cells, size) if merge else ((x, y, size, size) for x, y in cells)
            for x, y, width, height in boxes:
                if (width, height) not in sources:
                    shape, properties = AABB(0, 0, width, height), {"data": data} if data else {}
                    sources[width, height] = Source(shape, self.name, "", "", properties, None, self.visible, tags)
                unmerged = None if merge else (cells[x, y], None)
                items.append(Item(sources[width, height], x + self.offset.real, y + self.offset.imag, unmerged))
        self.budget.shapes.spend(len(items), self.layer)
        return sorted(items, key=lambda item: (item._y, item._x))

    def _grid(self) -> tuple[int, int, int]:
        layer = self.layer
        columns, rows = layer.whole("__cWid", None, 0), layer.whole("__cHei", None, 0)
        side = layer.whole("__gridSize", None, 1)
        self.budget.cells.spend(columns * rows, layer)
        if max(abs(self.offset.real + columns * side), abs(self.offset.imag + rows * side)) > LARGEST:
            raise layer.error("its cells lie past the limit of ±1e11 pixels")
        return columns, rows, side

    def _values(self, columns: int, rows: int) -> Sequence[int]:
        layer, count = self.layer, columns * rows
        given = layer.fields.get("intGridCsv")
        if given is None and layer.has("intGrid"):
            raise layer.error("its cells are in the format from before LDtk 0.8; save the project in a newer LDtk")
        if not isinstance(given, list):
            raise layer.bad_field("intGridCsv", "a list of the cells' values")
        if len(given) != count:
            raise layer.error(f"{columns:,} by {rows:,} cells need {count:,} values, but it holds {len(given):,}")
        try:
            return array("I", given)
        except (TypeError, OverflowError):  # a script that rewrote the file may have left 1.0 for 1
            values = array("I")
        for index, value in enumerate(given):
            number = as_number(value)
            if number is None or not number.is_integer() or not 0 <= number < 2**32:
                raise layer.error(f"cell {index:,} holds {brief(value)}, which is not an IntGrid value")
            values.append(int(number))
        return values


def _merged(corners: Iterable[tuple[float, float]], size: int) -> Iterator[tuple[float, float, float, float]]:
    """Cover squares that need not share a grid. A run joins the one above only if it is exactly as wide."""
    runs = _joined((y, (x, x + size)) for x, y in corners)
    for (left, right), (top, bottom) in _joined((run, (y, y + size)) for y, run in runs):
        yield left, top, right - left, bottom - top


def _joined(spans: Iterable[tuple[_Key, Span]]) -> list[tuple[_Key, Span]]:
    """Join the spans that have the same key and that touch or overlap. They all have one length."""
    found: list[tuple[_Key, Span]] = []
    for key, (start, end) in sorted(spans):
        joins = found and found[-1][0] == key and start <= found[-1][1][1]
        found.append((key, (found.pop()[1][0] if joins else start, end)))
    return found


def _pair(node: Node, key: str) -> complex:
    given = node.fields.get(key)
    x, y = map(as_number, given) if isinstance(given, list) and len(given) == 2 else (None, None)
    if x is None or y is None:
        raise node.bad_field(key, "two numbers within ±1e11, such as [8, 16]")
    return complex(x, y)
