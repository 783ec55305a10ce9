"""Reading tilesets, templates and objects, each of which may refer to the others."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from .._levels import limits
from .._levels.files import locate
from .._levels.limits import Budget
from .._levels.node import Node, as_number
from .._values.errors import LevelError, brief
from . import _affine
from ._cells import as_gid
from ._files import read_file
from ._project import Project
from ._properties import PropertyReader, class_name, layer_class
from ._records import FLIPS, MapObject, RenderOptions, Tile, Tileset

_Read = TypeVar("_Read")

_FLAGGED_KINDS = "ellipse", "capsule", "point"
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


class GidMap:
    """The tiles that one file's global tile ids (gids) stand for."""

    def __init__(self, tilesets: Iterable[tuple[int, Tileset]], budget: Budget) -> None:
        self.tilesets = dict(tilesets)
        self.firsts = sorted(self.tilesets)
        self.first_of = {self.tilesets[first]: first for first in reversed(self.firsts)}
        self.budget = budget

    def split(self, gid: int, user: Node) -> tuple[Tileset, int]:
        """Return the tileset, and the tile's id within it."""
        number = gid & ~FLIPS
        index = bisect_right(self.firsts, number) - 1
        if index < 0:
            raise user.error(f"tile {number} is in none of the file's tilesets")
        return self.tilesets[self.firsts[index]], number - self.firsts[index]

    def tile(self, gid: int, user: Node) -> Tile:
        tileset, local = self.split(gid, user)
        if local in tileset.tiles:
            return tileset.tiles[local]
        if tileset.count is not None and local >= tileset.count:
            name = brief(tileset.node.text("name"))
            self.budget.warn(user, f"it uses tiles that the tileset {name} does not have; they count as plain tiles")
        return tileset.plain


class Resources:
    """Reads each file once, however many objects use it."""

    def __init__(self, project: Project, budget: Budget) -> None:
        self.budget, self.properties = budget, PropertyReader(project, budget)
        self.known: dict[tuple[object, ...], Any] = {}
        self.reading: list[str] = []

    def gid_map(self, entries: Iterable[Node]) -> GidMap:
        return GidMap(((node.whole("firstgid", 1, 1), self._tileset_of(node)) for node in entries), self.budget)

    def objects(self, layer: Node, gid_map: GidMap) -> Iterator[MapObject]:
        """Yield every object but text, which has no shape."""
        every = (self._object(node, gid_map) for node in layer.children("objects", "object"))
        return (obj for obj in every if obj.kind != "text")

    def _follow(self, node: Node, key: str, kind: str, read: Callable[[Node], _Read]) -> _Read:
        reference = kind, node.path, node.text(key)
        if reference not in self.known:
            path = locate(node, key, kind)
            identity = os.path.realpath(path)
            if identity in self.reading:
                cycle = [*self.reading[self.reading.index(identity) :], identity]
                raise node.error("files refer to each other in a cycle: " + " -> ".join(Path(p).name for p in cycle))
            if len(self.reading) >= limits.REFERENCES:
                raise node.error(f"files refer one to the next past the limit of {limits.REFERENCES}")
            if (kind, identity) not in self.known:
                self.reading.append(identity)
                try:
                    self.known[kind, identity] = read(read_file(path, kind, self.budget))
                except LevelError as error:
                    raise LevelError(f"{error} (it is the {kind} of {node.location()})") from error.__cause__
                self.reading.pop()
            self.known[reference] = self.known[kind, identity]
        found: _Read = self.known[reference]
        return found

    def _tileset_of(self, entry: Node) -> Tileset:
        source = entry.text("source")
        if source.startswith((":/", "qrc:/")):  # built into Tiled, for its automapping rules
            return Tileset(entry, Tile(replace(_read_render_options(entry), fits_grid=True), 1 + 1j), {}, None)
        return self._follow(entry, "source", "tileset", self._tileset) if source else self._tileset(entry)

    def _tileset(self, node: Node) -> Tileset:
        render = _read_render_options(node)
        # An image collection with no images yet has tiles of size 0.
        size = complex(node.whole("tilewidth", None, 0) or 1, node.whole("tileheight", None, 0) or 1)
        tiles = {tile.whole("id", None, 0): self._tile(tile, render, size) for tile in _tile_nodes(node)}
        count = node.whole("tilecount", 0, 0) or None
        collection = not node.has("image") and any(tile.has("image") for tile in _tile_nodes(node))
        return Tileset(node, Tile(render, size), tiles, 0 if collection else count)

    def _tile(self, node: Node, render: RenderOptions, default_size: complex) -> Tile:
        width = node.whole("width", 0, 0) or node.whole("imagewidth", 0, 0) or default_size.real
        height = node.whole("height", 0, 0) or node.whole("imageheight", 0, 0) or default_size.imag
        sized = all(node.whole(key) or node.whole(f"image{key}") for key in ("width", "height"))
        group = node.child("objectgroup")
        objects = tuple(self.objects(group, GidMap((), self.budget)))
        if group.fields.get("visible") in (False, "0", "false"):
            objects = tuple(replace(obj, visible=False) for obj in objects)
        reader, kind = self.properties, class_name(node)
        properties = reader.own(node, for_item=True) | reader.of_group(group, for_item=True)
        defaults = self.budget.inherit(
            node, reader.defaults(kind, "tile"), reader.defaults(layer_class(group), "layer")
        )
        unsized = node if node.fields.get("image") and isinstance(node.fields["image"], str) and not sized else None
        return Tile(render, complex(width, height), kind, properties, defaults, objects, unsized)

    def _template(self, node: Node) -> MapObject:
        if not node.has("object"):
            raise node.error("the template holds no object")
        return self._object(node.child("object"), self.gid_map([node.child("tileset")] if node.has("tileset") else []))

    def _object(self, node: Node, gid_map: GidMap) -> MapObject:
        base = self._follow(node, "template", "template", self._template) if node.text("template") else MapObject(node)
        obj = MapObject(
            node,
            node.text("name") or base.name,
            class_name(node) or base.type,
            self.budget.inherit(node, base.properties, self.properties.own(node, for_item=True)),
            node.flag("visible", base.visible),
            base.kind,
            node.point("x", "y"),
            complex(node.number("width") or base.size.real, node.number("height") or base.size.imag),
            node.number("rotation", base.rotation),
            base.points,
            base.tile,
            base.flips,
        )
        obj.defaults = self.properties.defaults(obj.type, "object")
        obj.kind = "text" if node.has("text") else next(filter(node.flag, _FLAGGED_KINDS), obj.kind)
        for kind in filter(node.has, ("polygon", "polyline")):
            obj.kind, obj.points = kind, _read_points(node, kind)
        gid = as_gid(node.fields.get("gid") or 0)
        if gid is None:
            raise node.bad_field("gid", "a tile number")
        if gid & ~FLIPS:
            obj.tile, obj.flips = gid_map.tile(gid, node), gid & FLIPS
            obj.gid, (obj.tileset, obj.local_id) = gid & ~FLIPS, gid_map.split(gid, node)
        elif base.tileset in gid_map.first_of:  # a template numbers its tiles differently from the map
            obj.gid = gid_map.first_of[base.tileset] + base.local_id
        return obj


def _read_render_options(tileset: Node) -> RenderOptions:
    offset, grid, plane = tileset.child("tileoffset"), tileset.child("grid"), None
    if grid.text("orientation") == "isometric":
        width, height = grid.whole("width", None, 1), grid.whole("height", None, 1)
        plane = _affine.isometric(width, height, width // 2).moved(complex(0, -height))
    return RenderOptions(
        offset.point("x", "y"),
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
            raise node.error(f"each point of a {key} must be two numbers such as 3,4, not {brief(pair)}")
        points.append(complex(x, y))
    return tuple(points)
