"""An LDtk project: its levels, its definitions and its files."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from .._levels import files, names
from .._levels.limits import Budget
from .._levels.node import Node
from .._values.errors import LevelError, brief

_NOT_A_PROJECT = "not an LDtk project; give the .ldtk file that LDtk saved, or read a Tiled map with carom.tiled.load"


class _Entry(NamedTuple):
    node: Node
    names: tuple[str, ...]  # the identifier, "World/Level" if there are worlds, and the iid


class Project:
    def __init__(self, path: Path, budget: Budget) -> None:
        self.budget = budget
        self.node = root = files.read_json(path, budget, _NOT_A_PROJECT)
        if "layerInstances" in root.fields:
            raise root.error("this is one level of an LDtk project; give the .ldtk file, and the level's name")
        if not (root.has("levels") or root.has("worlds")):
            raise root.error(f"this is {_NOT_A_PROJECT}")
        self.entries: list[_Entry] = []
        for world in root, *root.children("worlds", "world"):
            for level in world.children("levels", "level"):
                name = level.text("identifier")
                if not name:
                    raise level.bad_field("identifier", "the level's name")
                qualified = "" if world is root else f"{world.text('identifier')}/{name}"
                self.entries.append(_Entry(level, tuple(filter(None, [name, qualified, level.text("iid")]))))

    def level_names(self) -> list[str]:
        """Return, for each level, the first of its names that no other level has."""
        uses = Counter(name for entry in self.entries for name in entry.names)
        return [min(entry.names, key=uses.__getitem__) for entry in self.entries]

    def level(self, name: str | None) -> Node:
        """Return a level with its layers, from its own file if it has one."""
        level = self._find(name)
        if level.has("layerInstances"):
            return level
        if not level.text("externalRelPath"):
            raise level.bad_field("layerInstances", "a list, unless externalRelPath names the level's file")
        path = files.locate(level, "externalRelPath", "level file")
        try:
            external = files.read_json(path, self.budget, "not an LDtk level")
            if not external.has("layerInstances"):
                raise external.error("this is not an LDtk level, since it has no layerInstances")
        except LevelError as error:
            raise LevelError(f"{error} (it is the file of {level.location()})") from error.__cause__
        return Node({**level.fields, **external.fields}, path)

    def _find(self, name: str | None) -> Node:
        if not self.entries:
            raise self.node.error("the project has no levels")
        if name is None:
            return self.entries[0].node
        wanted, unique = names.normalized(name), self.level_names()
        rows = [row for row, entry in enumerate(self.entries) if wanted in map(names.normalized, entry.names)]
        if not rows:
            raise names.unknown_name(self.node, "level", name, "level", unique)
        if len(rows) > 1:
            choices = names.listed([unique[row] for row in rows])
            raise self.node.error(f"{len(rows)} levels are named {brief(name)}; give one of {choices}")
        return self.entries[rows[0]].node

    def value_names(self) -> dict[int, dict[int, str]]:
        """Return the identifier of each IntGrid value, by the uid of the layer's definition."""
        return {
            layer.whole("uid", None): {
                # Early versions gave no value, and counted from the first.
                value.whole("value", position): value.text("identifier")
                for position, value in enumerate(layer.children("intGridValues", "value"), 1)
            }
            for layer in self.node.child("defs").children("layers", "layer")
        }
