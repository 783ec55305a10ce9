"""The items of each kind of layer."""

from array import array
from collections.abc import Callable, Sequence
from pathlib import Path

from .._levels import item_loops, limits
from .._levels.level import FileProperty, Item, Properties, Source
from .._levels.limits import Budget
from .._levels.node import LARGEST, Node, as_number
from .._shapes.capsules import Point
from .._shapes.rectangles import AABB
from .._tiles.merging import EMPTY, blocks
from .._values.errors import brief


def read_fields(owner: Node, folder: Path | None = None) -> Properties:
    """Return the custom fields. With the project's `folder`, a file's name is a `FileProperty`, as items need."""
    found: Properties = {}
    for field in owner.children("fieldInstances", "field"):
        value = field.fields.get("__value")
        limits.check_nesting(value, field)
        names_files = folder is not None and field.text("__type") in ("FilePath", "Array<FilePath>")
        found[field.text("__identifier")] = FileProperty(value, str(folder)) if names_files else value
    return found


class LayerReader:
    def __init__(self, layer: Node, folder: Path, budget: Budget) -> None:
        self.layer, self.folder, self.budget = layer, folder, budget
        self.name, self.visible = layer.text("__identifier"), layer.flag("visible", True)
        self.offset = complex(layer.number("__pxTotalOffsetX"), layer.number("__pxTotalOffsetY"))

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
            kind, fields, iid = entity.text("__identifier"), read_fields(entity, self.folder), entity.text("iid")
            items.append(Item(Source(shape, self.name, "", kind, fields, iid or None, self.visible)))
        return items

    def int_grid(self, value_names: dict[int, str], merge: bool) -> list[Item]:
        columns, rows, side = self._grid()
        values = self._values(columns, rows)

        def describe(value: int) -> tuple[str, Properties]:
            if value not in value_names:
                self.budget.warn(self.layer, f"the project does not define the value {value}, so its type is empty")
            return value_names.get(value, ""), {"value": value}

        return self._boxes(values, columns, side, describe, merge)

    def tiles(self, merge: bool) -> list[Item]:
        """Return boxes for the cells that hold a tile. A tile that a rule shifted counts for the nearest cell."""
        columns, rows, side = self._grid()
        filled = bytearray(columns * rows)
        for key in "gridTiles", "autoLayerTiles":
            for tile in self.layer.children(key, "tile"):
                at = _pair(tile, "px")
                column, row = int(at.real + side // 2) // side, int(at.imag + side // 2) // side
                if 0 <= column < columns and 0 <= row < rows:
                    filled[row * columns + column] = 1
        return self._boxes(filled, columns, side, lambda _: ("", {}), merge)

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

    def _boxes(
        self,
        values: Sequence[int],
        columns: int,
        side: int,
        describe: Callable[[int], tuple[str, Properties]],
        merge: bool,
    ) -> list[Item]:
        """Cover the cells that are not 0 with boxes. `describe(value)` gives their type and properties."""
        layer, quota = self.layer, self.budget.shapes
        codes, sources = {0: EMPTY}, {}

        def new_code(value: int) -> str:
            limits.check_tile_count(len(codes), layer)
            code = codes[value] = chr(len(codes))
            sources[ord(code)] = Source(AABB(0, 0, side, side), self.name, "", *describe(value), None, self.visible)
            return code

        def sources_of(code: int, across: int, down: int) -> list[tuple[Source, int, int]]:
            if merge:
                return [(sources[code]._replace(shape=AABB(0, 0, across * side, down * side)), 0, 0)]
            return [(sources[code], x, y) for y in range(down) for x in range(across)]

        text = item_loops.encode(values, codes, new_code)
        if not merge:
            quota.require(len(text) - text.count(EMPTY), layer)
        lines = [(y, 0, text[start : start + columns]) for y, start in enumerate(range(0, len(text), columns or 1))]
        lattice = complex(side, 0), complex(0, side), self.offset
        tile_at = None if merge else lambda x, y: ((x, y), None)
        items = item_loops.place_items(blocks(lines), sources_of, lattice, tile_at, Item, quota.left)
        quota.spend(len(items), layer)
        return items


def _pair(node: Node, key: str) -> complex:
    given = node.fields.get(key)
    x, y = map(as_number, given) if isinstance(given, list) and len(given) == 2 else (None, None)
    if x is None or y is None:
        raise node.bad_field(key, "two numbers within ±1e11, such as [8, 16]")
    return complex(x, y)
