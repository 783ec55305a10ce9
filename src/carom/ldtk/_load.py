"""The public functions, and walking a level's layers."""

import os
from pathlib import Path

from .._levels.level import Layer, Level
from .._levels.limits import Budget
from .._levels.loading import flip_y, run_reader
from .._levels.names import LayerNames, Names, Selection
from .._shapes.rectangles import AABB
from .._values import convert
from .._values.errors import brief
from ._layers import LayerReader, read_fields
from ._project import Project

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
    selection, y_up = Selection(layers, solid, merge), convert.switch(y_up, "y_up")
    return run_reader(path, lambda file, budget: _read_level(file, level, selection, y_up, budget))


def _read_level(path: Path, name: str | None, selection: Selection, y_up: bool, budget: Budget) -> Level:
    project = Project(path, budget)
    node, value_names = project.level(name), project.value_names()
    bounds = AABB(0, 0, node.whole("pxWid", None, 0), node.whole("pxHei", None, 0))
    found = []
    for layer in reversed(list(node.children("layerInstances", "layer"))):  # LDtk lists the top layer first
        title, kind = layer.text("__identifier"), layer.text("__type")
        if kind not in _KINDS:
            raise layer.bad_field("__type", "one of " + ", ".join(_KINDS))
        found.append((layer, kind, LayerNames(title, selection.among(title), kind != "Entities")))
    selection.check([names for _, _, names in found], node)
    layers = []
    for layer, kind, names in found:
        if not selection.reads(names):
            continue
        reader = LayerReader(layer, path.parent, budget)
        if kind == "Entities":
            items = reader.entities()
        elif kind == "IntGrid":
            items = reader.int_grid(value_names.get(layer.whole("layerDefUid"), {}), selection.merges(names))
        else:
            items = reader.tiles(selection.merges(names)) if selection.is_solid(names) else []
        layers.append(Layer(names.name, "tiles" if names.has_tiles else "objects", (), {}, tuple(items), type=kind))
    level = Level(path, bounds, read_fields(node), layers, name=node.text("identifier"))
    if y_up:
        flip_y(level)
    return level
