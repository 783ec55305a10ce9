"""The public functions."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from .._levels.level import Level
from .._levels.limits import Budget
from .._levels.loading import as_path, place, run_reader
from .._levels.names import Names, Selection
from .._levels.node import Node
from .._values import convert
from ._map import Map
from ._project import Project, find_projects
from ._resources import Resources
from ._worlds import read_world

ProjectPath = str | os.PathLike[str] | Literal[False] | None


def load(
    path: str | os.PathLike[str],
    *,
    layers: Names | None = None,
    solid: Names = (),
    merge: bool | Names = True,
    y_up: bool = False,
    project: ProjectPath = None,
) -> Level:
    """Read the collision shapes of a `.tmx`, `.tmj` or `.json` map.

    `layers` names the layers to read; by default all, hidden ones too. `solid` names tile layers whose tiles block even
    with no collision shape of their own. `merge` is `True`, `False`, or the names of the tile layers to merge; on the
    others, each tile has its own items. A group's name stands for every layer in it, and `"group/layer"` for one layer.
    With `y_up=True`, y points up from the map's bottom edge. Classes and enums come from the `.tiled-project` file in
    the map's folder or above it, unless `project` names another file or is `False`.

    A fault in the map raises `LevelError`. Whatever had to be repaired or guessed gives a `LevelWarning`.
    """
    selection, y_up = Selection(layers, solid, merge), convert.switch(y_up, "y_up")
    return run_reader(path, lambda file, budget: _read(file, {file: None}, selection, y_up, project, budget))[0]


def load_world(
    path: str | os.PathLike[str],
    *,
    layers: Names | None = None,
    solid: Names = (),
    merge: bool | Names = True,
    y_up: bool = False,
    project: ProjectPath = None,
) -> list[Level]:
    """Read every map of a `.world` file. Each level is in its own pixels, and its `position` is its place in the world.

    The other arguments are those of `load`. A layer that they name needs to be in only one of the maps.
    """
    selection, y_up = Selection(layers, solid, merge), convert.switch(y_up, "y_up")
    return run_reader(
        path, lambda file, budget: _read(file, read_world(file, budget), selection, y_up, project, budget)
    )


def _read(
    file: Path, places: Mapping[Path, complex | None], selection: Selection, y_up: bool, project: object, budget: Budget
) -> list[Level]:
    given = None if project is None else () if project is False else (as_path(project, "project"),)
    projects = {
        folder: find_projects(folder) if given is None else given for folder in {path.parent for path in places}
    }
    resources = {
        paths: Resources(Project(paths, budget, at_once=bool(given)), budget) for paths in {*projects.values()}
    }
    maps = [Map(path, selection, resources[projects[path.parent]]) for path in places]
    selection.check([entry.names for each in maps for entry in each.entries], Node({}, file))
    return [place(each.level(), at, y_up) for each, at in zip(maps, places.values(), strict=True)]
