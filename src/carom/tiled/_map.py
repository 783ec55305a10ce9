"""Walking a map's layers."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .._levels import limits
from .._levels.item import Item, Properties
from .._levels.level import Layer, Level
from .._levels.names import LayerNames, Selection
from .._levels.node import Node
from .._shapes.rectangles import AABB
from .._values.errors import LimitError, ShapeError
from ._cells import read_chunks
from ._files import read_file
from ._grids import read_grid
from ._placing import object_items
from ._properties import layer_class
from ._resources import Resources
from ._tile_layers import TileCodes, tile_items


class _Entry(NamedTuple):
    """A layer or a group, with what it inherits from the groups that contain it."""

    node: Node
    kind: str
    groups: tuple[Node, ...]
    names: LayerNames
    offset: complex
    visible: bool


def _walk(parent: _Entry, groups: tuple[Node, ...], selection: Selection) -> Iterator[_Entry]:
    if len(groups) > limits.NESTING:
        raise Node({}, parent.node.path).error(limits.too_deep())
    prefix = "".join(group.text("name") + "/" for group in groups) if selection.given else ""
    for node in parent.node.children("layers", "layer"):
        name, kind = node.text("name"), node.text("type")
        entry = _Entry(
            node,
            kind,
            groups,
            LayerNames(name, parent.names.selected_by | selection.among(name, prefix + name), kind == "tilelayer"),
            parent.offset + node.point("offsetx", "offsety"),
            node.flag("visible", True) and parent.visible,
        )
        if not kind:
            raise node.bad_field("type", "tilelayer, objectgroup, imagelayer or group")
        yield entry
        if kind == "group":
            yield from _walk(entry, (*groups, node), selection)


class Map:
    def __init__(self, path: Path, selection: Selection, resources: Resources) -> None:
        self.selection, self.resources, self.budget = selection, resources, resources.budget
        self.node = read_file(path, "map", self.budget)
        self.grid = read_grid(self.node)
        self.gid_map = resources.gid_map(self.node.children("tilesets", "tileset"))
        self.group_properties: dict[Node, Properties] = {}
        root = _Entry(self.node, "group", (), LayerNames("", frozenset(), False), 0j, True)
        self.entries = list(_walk(root, (), selection))

    def level(self) -> Level:
        layers = [
            self._layer(entry)
            for entry in self.entries
            if entry.kind in ("tilelayer", "objectgroup") and self.selection.reads(entry.names)
        ]
        properties = self.resources.properties.with_defaults(self.node, "map")
        return Level(self.node.path, self._bounds(), properties, layers, type=layer_class(self.node))

    def _bounds(self) -> AABB:
        xs, ys = zip(*((point.real, point.imag) for point in self.grid.extent()), strict=True)
        try:
            return AABB.from_bounds(min(xs), min(ys), max(xs), max(ys))
        except LimitError:
            raise self.node.error("the map's size is past the limit of 1e12 pixels") from None

    def _layer(self, entry: _Entry) -> Layer:
        try:
            items = self._tiles(entry) if entry.names.has_tiles else self._objects(entry)
        except (ShapeError, LimitError) as error:
            raise entry.node.error(str(error)) from None
        for group in entry.groups:
            if group not in self.group_properties:
                self.group_properties[group] = self.resources.properties.of_group(group)
        return Layer(
            entry.names.name,
            "tiles" if entry.names.has_tiles else "objects",
            tuple(group.text("name") for group in entry.groups),
            self.resources.properties.with_defaults(entry.node, "layer"),
            tuple(items),
            type=layer_class(entry.node),
            group_types=tuple(map(layer_class, entry.groups)),
            group_properties=tuple(self.group_properties[group] for group in entry.groups),
        )

    def _tiles(self, entry: _Entry) -> list[Item]:
        size = (0, 0) if self.node.flag("infinite") else (self.grid.columns, self.grid.rows)
        chunks = read_chunks(entry.node, size, self.budget)
        solid = self.selection.is_solid(entry.names)
        codes = TileCodes(entry.node, entry.visible, solid, self.grid, self.gid_map, self.budget)
        return tile_items(chunks, codes, entry.offset, self.selection.merges(entry.names))

    def _objects(self, entry: _Entry) -> list[Item]:
        items: list[Item] = []
        for obj in self.resources.objects(entry.node, self.gid_map):
            made = list(object_items(obj, self.grid, entry.offset, entry.names.name, entry.visible, self.budget))
            self.budget.shapes.spend(len(made), obj.node)
            items += made
        return items
