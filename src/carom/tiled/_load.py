"""Walking a map's layers."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .._levels import limits
from .._levels.level import Item, Layer, Level, Properties
from .._levels.limits import Budget
from .._levels.loading import flip_y, run_reader
from .._levels.names import LayerNames, Names, Selection
from .._levels.node import Node
from .._shapes.rectangles import AABB
from .._values import convert
from .._values.errors import LimitError, ShapeError
from ._cells import read_chunks
from ._files import read_file
from ._grids import read_grid
from ._placing import object_items
from ._properties import group_properties, read_properties
from ._resources import Resources
from ._tile_layers import TileCodes, tile_items


def load(
    path: str | os.PathLike[str],
    *,
    layers: Names | None = None,
    solid: Names = (),
    merge: bool | Names = True,
    y_up: bool = False,
) -> Level:
    """Read the collision shapes of a `.tmx`, `.tmj` or `.json` map.

    `layers` names the layers to read; by default all, hidden ones too. `solid` names tile layers whose tiles block even
    with no collision shape of their own. `merge` is `True`, `False`, or the names of the tile layers to merge; on the
    others, each tile has its own items. A group's name stands for every layer in it, and `"group/layer"` for one layer.
    With `y_up=True`, y points up from the map's bottom edge.

    A fault in the map raises `LevelError`. Whatever had to be repaired or guessed gives a `LevelWarning`.
    """
    selection, y_up = Selection(layers, solid, merge), convert.switch(y_up, "y_up")
    return run_reader(path, lambda file, budget: _Map(file, selection, budget).level(y_up))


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
            parent.offset + complex(node.number("offsetx"), node.number("offsety")),
            node.flag("visible", True) and parent.visible,
        )
        if not kind:
            raise node.bad_field("type", "tilelayer, objectgroup, imagelayer or group")
        yield entry
        if kind == "group":
            yield from _walk(entry, (*groups, node), selection)


def _class_of(node: Node) -> str:
    """Return the class of a map, a layer or a group. Their `type` says what kind of record they are."""
    name = node.fields.get("class")
    return name if isinstance(name, str) else ""


class _Map:
    def __init__(self, path: Path, selection: Selection, budget: Budget) -> None:
        self.selection, self.budget, self.resources = selection, budget, Resources(budget)
        self.node = read_file(path, "map", budget)
        self.grid = read_grid(self.node)
        self.gid_map = self.resources.gid_map(self.node.children("tilesets", "tileset"))
        self.group_properties: dict[Node, Properties] = {}

    def level(self, y_up: bool) -> Level:
        root = _Entry(self.node, "group", (), LayerNames("", frozenset(), False), 0j, True)
        entries = list(_walk(root, (), self.selection))
        self.selection.check([entry.names for entry in entries], Node({}, self.node.path))
        layers = [
            self._layer(entry)
            for entry in entries
            if entry.kind in ("tilelayer", "objectgroup") and self.selection.reads(entry.names)
        ]
        level = Level(self.node.path, self._bounds(), read_properties(self.node), layers, type=_class_of(self.node))
        if y_up:
            flip_y(level)
        return level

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
                self.group_properties[group] = group_properties(group, self.budget)
        return Layer(
            entry.names.name,
            "tiles" if entry.names.has_tiles else "objects",
            tuple(group.text("name") for group in entry.groups),
            read_properties(entry.node),
            tuple(items),
            type=_class_of(entry.node),
            group_types=tuple(map(_class_of, entry.groups)),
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
