"""Walking a map's layers."""

import difflib
import os
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from .._shapes.rectangles import AABB
from .._values import convert
from .._values.errors import LimitError, ShapeError, brief
from . import _collector
from ._cells import read_chunks
from ._grids import read_grid
from ._level import Item, Layer, Level, LevelWarning
from ._library import Library
from ._limits import Budget
from ._node import Node
from ._placing import object_items
from ._properties import read_properties
from ._tile_layers import Palette, tile_items

Names = str | Iterable[str]


def load(path: str | os.PathLike[str], *, layers: Names | None = None, solid: Names = (), merge: bool = True) -> Level:
    """Read the collision shapes of a `.tmx`, `.tmj` or `.json` map.

    `layers` names the layers to read; by default all, hidden ones too. `solid` names tile layers whose tiles block even
    with no collision shape of their own. A group's name stands for all that is in it, and `"group/layer"` for one
    layer. With `merge=False` each tile keeps its own item.

    A fault in the map raises `LevelError`. What had to be mended gives a `LevelWarning`.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"path must be the name of a map's file, not {brief(path)}")
    wanted = None if layers is None else _read_names(layers, "layers")
    blocking = _read_names(() if solid is None else solid, "solid")
    merge, budget = convert.switch(merge, "merge"), Budget()
    file = Path(os.fsdecode(path))
    with _collector.paused():
        level = _Map(file, budget).level(wanted, blocking, merge)
    for message in budget.warnings:
        warnings.warn(message, LevelWarning, stacklevel=2)
    return level


def _read_names(names: object, argument: str) -> list[str]:
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(name, str) for name in listed):
        raise TypeError(f"{argument} must be a layer's name or a list of names, not {brief(names)}")
    return [_composed(str(name)) for name in listed]


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


class _Found(NamedTuple):
    """A layer or a group, with what it inherits from the groups round it."""

    node: Node
    kind: str
    trail: tuple[str, ...]
    names: frozenset[str]  # those asked for that select it
    offset: complex
    visible: bool


def _walk(parent: _Found, asked: set[str]) -> Iterator[_Found]:
    for node in parent.node.children("layers", "layer"):
        trail = (*parent.trail, node.text("name"))
        found = _Found(
            node,
            node.text("type"),
            trail,
            parent.names | (asked & {_composed(trail[-1]), _composed("/".join(trail))} if asked else set()),
            parent.offset + complex(node.number("offsetx"), node.number("offsety")),
            node.flag("visible", True) and parent.visible,
        )
        if not found.kind:
            raise node.wrong("type", "tilelayer, objectgroup, imagelayer or group")
        yield found
        if found.kind == "group":
            yield from _walk(found, asked)


class _Map:
    def __init__(self, path: Path, budget: Budget) -> None:
        self.budget, self.library = budget, Library(budget)
        self.node = self.library.files.read(path, "map")
        self.grid = read_grid(self.node)
        self.numbering = self.library.numbering(self.node.children("tilesets", "tileset"))

    def level(self, wanted: list[str] | None, solid: list[str], merge: bool) -> Level:
        asked = {*(wanted or ()), *solid}
        found = list(_walk(_Found(self.node, "group", (), frozenset(), 0j, True), asked))
        self._check_names(wanted or [], found, "layers", "layer")
        self._check_names(solid, [layer for layer in found if layer.kind == "tilelayer"], "solid", "tile layer")
        layers = [
            self._layer(layer, not layer.names.isdisjoint(solid), merge)
            for layer in found
            if layer.kind in ("tilelayer", "objectgroup") and (wanted is None or layer.names)
        ]
        return Level(self.node.path, self._bounds(), read_properties(self.node), layers)

    def _check_names(self, names: list[str], found: list[_Found], argument: str, kind: str) -> None:
        for name in names:
            if not any(name in layer.names for layer in found):
                known = list(dict.fromkeys(layer.trail[-1] for layer in found))
                lowered = {other.lower(): other for other in known}
                close = difflib.get_close_matches(name.lower(), lowered, 1)
                listed = ", ".join(map(brief, known[:30])) + ", ..." * (len(known) > 30)
                raise Node({}, self.node.path).fault(
                    f"{argument} names {brief(name)}, but no {kind} has that name; "
                    + (f"did you mean {brief(lowered[close[0]])}? The" if close else "the")
                    + (f" {kind}s are {listed}" if known else f" map has no {kind}s")
                )

    def _bounds(self) -> AABB:
        xs, ys = zip(*((point.real, point.imag) for point in self.grid.extent()), strict=True)
        try:
            return AABB.from_bounds(min(xs), min(ys), max(xs), max(ys))
        except LimitError:
            raise self.node.fault("the map's size is past the limit of 1e12 pixels") from None

    def _layer(self, found: _Found, solid: bool, merge: bool) -> Layer:
        tiles = found.kind == "tilelayer"
        try:
            items = self._tiles(found, solid, merge) if tiles else self._objects(found)
        except (ShapeError, LimitError) as error:
            raise found.node.fault(str(error)) from None
        properties = read_properties(found.node)
        return Layer(found.trail[-1], "tiles" if tiles else "objects", found.trail[:-1], properties, tuple(items))

    def _tiles(self, found: _Found, solid: bool, merge: bool) -> list[Item]:
        size = (0, 0) if self.node.flag("infinite") else (self.grid.columns, self.grid.rows)
        chunks = read_chunks(found.node, size, self.budget)
        palette = Palette(found.node, found.visible, solid, self.grid, self.numbering, self.budget)
        return tile_items(chunks, palette, found.offset, merge)

    def _objects(self, found: _Found) -> list[Item]:
        items: list[Item] = []
        for drawn in self.library.objects(found.node, self.numbering):
            made = list(object_items(drawn, self.grid, found.offset, found.trail[-1], found.visible, self.budget))
            self.budget.shapes.spend(len(made), drawn.node)
            items += made
        return items
