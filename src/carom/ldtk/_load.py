"""The public functions, and walking a level's layers."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from .._levels.level import Layer, Level
from .._levels.limits import Budget
from .._levels.loading import place, run_reader
from .._levels.names import LayerNames, Names, Selection
from .._levels.node import Node
from .._shapes.rectangles import AABB
from .._values import convert
from .._values.errors import brief
from ._layers import LayerReader, read_fields
from ._project import Entry, Project

_KINDS = "IntGrid", "Entities", "Tiles", "AutoLayer"


def levels(path: str | os.PathLike[str]) -> list[str]:
    """Return the names of a project's levels, as `load` takes them. A name that two worlds use is `"World/Level"`."""
    return run_reader(path, lambda file, budget: Project(file, budget).level_names())


def load(
    path: str | os.PathLike[str],
    level: str | None = None,
    *,
    layers: Names | None = None,
    solid: Names = (),
    merge: bool | Names = True,
    y_up: bool = False,
) -> Level:
    """Read one level of an `.ldtk` project as a `carom.tiled.Level`, in the level's own pixels.

    `level` is a level's name, `"World/Level"` or its iid; by default the first level. Each IntGrid value gives boxes,
    and each entity gives one box. `solid` names tile layers and auto-layers whose tiles give boxes too. `layers`,
    `merge` and `y_up` are as for `carom.tiled.load`.

    A fault in the project raises `LevelError`. Whatever had to be guessed gives a `LevelWarning`.
    """
    if level is not None and not isinstance(level, str):
        raise TypeError(f"level must be one of the names that carom.ldtk.levels(path) returns, not {brief(level)}")
    read = partial(_read, lambda project: [project.find_level(level)], Selection(layers, solid, merge), y_up)
    return run_reader(path, read)[0]


def load_world(
    path: str | os.PathLike[str],
    world: str | None = None,
    *,
    layers: Names | None = None,
    solid: Names = (),
    merge: bool | Names = True,
    y_up: bool = False,
) -> list[Level]:
    """Read every level of a project. Each is in its own pixels, and its `position` is its place in the world.

    If the project has several worlds, `world` is the name or the iid of one. The other arguments are those of `load`.
    """
    if world is not None and not isinstance(world, str):
        raise TypeError(f"world must be the name of one of the project's worlds, not {brief(world)}")
    read = partial(_read, lambda project: project.find_world(world), Selection(layers, solid, merge), y_up)
    return run_reader(path, read)


def _read(
    pick: Callable[[Project], list[Entry]], selection: Selection, y_up: bool, file: Path, budget: Budget
) -> list[Level]:
    y_up, project = convert.switch(y_up, "y_up"), Project(file, budget)
    entries = pick(project)
    nodes = [project.with_layers(entry.node) for entry in entries]
    every = [names for node in nodes for _, names in _layers(node, selection)]
    selection.check(every, nodes[0] if len(nodes) == 1 else project.node)
    found = []
    for entry, node in zip(entries, nodes, strict=True):
        layers = [
            _read_layer(project, layer, names, selection)
            for layer, names in _layers(node, selection)
            if selection.reads(names)
        ]
        bounds = AABB(0, 0, node.whole("pxWid", None, 0), node.whole("pxHei", None, 0))
        level = Level(project.node.path, bounds, read_fields(node), layers, name=node.text("identifier"))
        level.id, level.depth = node.text("iid") or None, node.whole("worldDepth")
        level.neighbours = project.neighbours(entry.node)
        found.append(place(level, entry.at, y_up))
    return found


def _layers(level: Node, selection: Selection) -> Iterator[tuple[Node, LayerNames]]:
    for layer in reversed(list(level.children("layerInstances", "layer"))):  # LDtk lists the top layer first
        title, kind = layer.text("__identifier"), layer.text("__type")
        if kind not in _KINDS:
            raise layer.bad_field("__type", "one of " + ", ".join(_KINDS))
        yield layer, LayerNames(title, selection.among(title), kind != "Entities")


def _read_layer(project: Project, layer: Node, names: LayerNames, selection: Selection) -> Layer:
    kind = layer.text("__type")
    reader = LayerReader(layer, project.definitions, project.node.path.parent, project.budget)
    if kind == "Entities":
        items = reader.entities()
    elif kind == "IntGrid":
        items = reader.int_grid(selection.merges(names))
    else:
        items = reader.tiles(selection.merges(names)) if selection.is_solid(names) else []
    return Layer(names.name, "tiles" if names.has_tiles else "objects", (), {}, tuple(items), type=kind)
