"""Reading tilesets, templates and objects, each of which may refer to the others."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from .._values.errors import LevelError, brief
from . import _affine, _limits
from ._cells import as_gid
from ._files import Files, locate
from ._limits import Budget
from ._node import Node, as_number
from ._properties import read_properties
from ._records import FLIPS, Drawn, Style, Tile, Tileset

_Read = TypeVar("_Read")

_FIGURES = "ellipse", "capsule", "point"
_ANCHORS: dict[str, complex | None] = {
    "unspecified": None,
    "topleft": 0j,
    "top": 0.5 + 0j,
    "topright": 1 + 0j,
    "left": 0.5j,
    "center": 0.5 + 0.5j,
    "right": 1 + 0.5j,
    "bottomleft": 1j,
    "bottom": 0.5 + 1j,
    "bottomright": 1 + 1j,
}


class Numbering:
    """The tiles that one file's tile numbers stand for."""

    def __init__(self, tilesets: Iterable[tuple[int, Tileset]], budget: Budget) -> None:
        self.tilesets = dict(tilesets)
        self.firsts = sorted(self.tilesets)
        self.budget = budget

    def tile(self, gid: int, user: Node) -> Tile:
        number = gid & ~FLIPS
        index = bisect_right(self.firsts, number) - 1
        if index < 0:
            raise user.fault(f"tile {number} is in none of the file's tilesets")
        tileset, local = self.tilesets[self.firsts[index]], number - self.firsts[index]
        if local in tileset.tiles:
            return tileset.tiles[local]
        if tileset.count is not None and local >= tileset.count:
            name = brief(tileset.node.text("name"))
            self.budget.warn(user, f"it uses tiles that the tileset {name} does not have; they count as plain tiles")
        return tileset.plain


class Library:
    """Reads each file once, however many objects use it."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.files = Files(budget)
        self.known: dict[tuple[object, ...], Any] = {}
        self.reading: list[str] = []

    def numbering(self, entries: Iterable[Node]) -> Numbering:
        return Numbering(((node.whole("firstgid", 1, 1), self._tileset_of(node)) for node in entries), self.budget)

    def objects(self, layer: Node, numbering: Numbering) -> Iterator[Drawn]:
        """Yield the objects that have a shape, which text has not."""
        every = (self._object(node, numbering) for node in layer.children("objects", "object"))
        return (drawn for drawn in every if drawn.figure != "text")

    def _follow(self, node: Node, key: str, kind: str, read: Callable[[Node], _Read]) -> _Read:
        spelling = kind, node.path, node.text(key)
        if spelling not in self.known:
            path = locate(node, key, kind, self.budget)
            identity = os.path.realpath(path)
            if identity in self.reading:
                circle = [*self.reading[self.reading.index(identity) :], identity]
                raise node.fault("files refer to each other in a cycle: " + " -> ".join(Path(p).name for p in circle))
            if len(self.reading) >= _limits.REFERENCES:
                raise node.fault(f"files refer one to the next past the limit of {_limits.REFERENCES}")
            if (kind, identity) not in self.known:
                self.reading.append(identity)
                try:
                    self.known[kind, identity] = read(self.files.read(path, kind))
                except LevelError as error:
                    raise LevelError(f"{error} (it is the {kind} of {node.place()})") from error.__cause__
                self.reading.pop()
            self.known[spelling] = self.known[kind, identity]
        found: _Read = self.known[spelling]
        return found

    def _tileset_of(self, entry: Node) -> Tileset:
        source = entry.text("source")
        if source.startswith((":/", "qrc:/")):  # built into Tiled, for its automapping rules
            return Tileset(entry, Tile(replace(_read_style(entry), fits_grid=True), 1 + 1j), {}, None)
        return self._follow(entry, "source", "tileset", self._tileset) if source else self._tileset(entry)

    def _tileset(self, node: Node) -> Tileset:
        style = _read_style(node)
        # An image collection with no images yet has tiles of size 0.
        size = complex(node.whole("tilewidth", None, 0) or 1, node.whole("tileheight", None, 0) or 1)
        tiles = {tile.whole("id", None, 0): self._tile(tile, style, size) for tile in _tile_nodes(node)}
        count = node.whole("tilecount", 0, 0) or None
        collection = not node.has("image") and any(tile.has("image") for tile in _tile_nodes(node))
        return Tileset(node, Tile(style, size), tiles, 0 if collection else count)

    def _tile(self, node: Node, style: Style, usual: complex) -> Tile:
        width = node.whole("width", 0, 0) or node.whole("imagewidth", 0, 0) or usual.real
        height = node.whole("height", 0, 0) or node.whole("imageheight", 0, 0) or usual.imag
        objects = tuple(self.objects(node.child("objectgroup"), Numbering((), self.budget)))
        return Tile(style, complex(width, height), node.class_name(), read_properties(node), objects)

    def _template(self, node: Node) -> Drawn:
        if not node.has("object"):
            raise node.fault("the template holds no object")
        return self._object(
            node.child("object"), self.numbering([node.child("tileset")] if node.has("tileset") else [])
        )

    def _object(self, node: Node, numbering: Numbering) -> Drawn:
        base = self._follow(node, "template", "template", self._template) if node.text("template") else Drawn(node)
        drawn = Drawn(
            node,
            node.text("name") or base.name,
            node.class_name() or base.type,
            self.budget.inherit(base.properties, read_properties(node), node),
            node.flag("visible", base.visible),
            base.figure,
            complex(node.number("x"), node.number("y")),
            complex(node.number("width") or base.size.real, node.number("height") or base.size.imag),
            node.number("rotation", base.rotation),
            base.points,
            base.tile,
            base.flips,
        )
        drawn.figure = "text" if node.has("text") else next(filter(node.flag, _FIGURES), drawn.figure)
        for figure in filter(node.has, ("polygon", "polyline")):
            drawn.figure, drawn.points = figure, _read_points(node, figure)
        gid = as_gid(node.fields.get("gid") or 0)
        if gid is None:
            raise node.wrong("gid", "a tile number")
        if gid & ~FLIPS:
            drawn.tile, drawn.flips = numbering.tile(gid, node), gid & FLIPS
        return drawn


def _read_style(tileset: Node) -> Style:
    offset, grid, plane = tileset.child("tileoffset"), tileset.child("grid"), None
    if grid.text("orientation") == "isometric":
        width, height = grid.whole("width", None, 1), grid.whole("height", None, 1)
        plane = _affine.isometric(width, height, width // 2).moved(complex(0, -height))
    return Style(
        complex(offset.number("x"), offset.number("y")),
        _ANCHORS[tileset.choice("objectalignment", _ANCHORS, "unspecified")],
        tileset.choice("tilerendersize", ("tile", "grid"), "tile") == "grid",
        tileset.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch",
        plane,
    )


def _tile_nodes(tileset: Node) -> Iterator[Node]:
    if isinstance(tileset.fields.get("tiles"), list) or not (tileset.has("tiles") or tileset.has("tileproperties")):
        yield from tileset.children("tiles", "tile")
        return
    # JSON before Tiled 1.2 has three tables, each by tile id.
    tiles, values, types = map(tileset.child, ("tiles", "tileproperties", "tilepropertytypes"))
    for key in {**tiles.fields, **values.fields}:
        extra = {"id": key, "properties": values.child(key).fields, "propertytypes": types.child(key).fields}
        yield Node({**tiles.child(key).fields, **extra}, tileset.path, "tile", tileset)


def _read_points(node: Node, key: str) -> tuple[complex, ...]:
    given = node.fields[key]
    if not isinstance(given, str):
        return tuple(complex(point.number("x", None), point.number("y", None)) for point in node.children(key, "point"))
    points = []
    for pair in given.replace(", ", ",").split():
        x, y = map(as_number, pair.partition(",")[::2])
        if x is None or y is None:
            raise node.fault(f"each point of a {key} must be two numbers such as 3,4, not {brief(pair)}")
        points.append(complex(x, y))
    return tuple(points)
