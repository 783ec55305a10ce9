"""An LDtk project: its levels, its definitions and its files."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .._levels import files, names
from .._levels.limits import Budget
from .._levels.node import Node
from .._values.errors import LevelError, brief
from ._definitions import Definitions

_NOT_A_PROJECT = "not an LDtk project; give the .ldtk file that LDtk saved, or read a Tiled map with carom.tiled.load"

_LINEAR_GAP = 48  # pixels that the editor leaves between the levels of a linear layout


class Entry(NamedTuple):
    """A level as the project lists it."""

    node: Node
    names: tuple[str, ...]  # the identifier, "World/Level" if there are worlds, and the iid
    world: Node
    at: complex


class Project:
    def __init__(self, path: Path, budget: Budget) -> None:
        self.budget = budget
        self.node = root = files.read_json(path, budget, _NOT_A_PROJECT)
        if "layerInstances" in root.fields:
            raise root.error("this is one level of an LDtk project; give the .ldtk file, and the level's name")
        if not (root.has("levels") or root.has("worlds")):
            raise root.error(f"this is {_NOT_A_PROJECT}")
        self.definitions = Definitions(root.child("defs"))
        self.worlds = list(root.children("worlds", "world"))
        self.entries = [entry for world in (root, *self.worlds) for entry in _entries(world)]
        self.identifiers = {entry.node.whole("uid", -1): entry.names[0] for entry in self.entries}

    def level_names(self) -> list[str]:
        """Return, for each level, the first of its names that no other level has."""
        uses = Counter(name for entry in self.entries for name in entry.names)
        return [min(entry.names, key=uses.__getitem__) for entry in self.entries]

    def neighbours(self, level: Node) -> dict[str, str]:
        """Before LDtk 1.0, a level has no iid, so its identifier stands in."""
        return {
            other.text("levelIid") or self.identifiers.get(other.whole("levelUid"), ""): other.text("dir")
            for other in level.children("__neighbours", "neighbour")
        }

    def with_layers(self, level: Node) -> Node:
        """Return a level with its layers, from its own file if it has one."""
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

    def find_level(self, name: str | None) -> Entry:
        if not self.entries:
            raise self.node.error("the project has no levels")
        if name is None:
            return self.entries[0]
        wanted, unique = names.normalized(name), self.level_names()
        rows = [row for row, entry in enumerate(self.entries) if wanted in map(names.normalized, entry.names)]
        if not rows:
            raise names.unknown_name(self.node, "level", name, "level", unique)
        if len(rows) > 1:
            choices = names.listed([unique[row] for row in rows])
            raise self.node.error(f"{len(rows)} levels are named {brief(name)}; give one of {choices}")
        return self.entries[rows[0]]

    def find_world(self, name: str | None) -> list[Entry]:
        known = [world.text("identifier") for world in self.worlds]
        if name is None:
            if len({entry.world for entry in self.entries}) > 1:
                choices = names.listed(known)
                raise self.node.error(
                    f"the project has several worlds, which would overlap; give world as one of {choices}"
                )
            return self.entries
        for world in self.worlds:
            if names.normalized(name) in (names.normalized(world.text("identifier")), world.text("iid")):
                return [entry for entry in self.entries if entry.world is world]
        raise names.unknown_name(self.node, "world", name, "world", known)


def _entries(world: Node) -> Iterator[Entry]:
    layout, following = world.text("worldLayout"), 0j
    for level in world.children("levels", "level"):
        name, at = level.text("identifier"), following
        if not name:
            raise level.bad_field("identifier", "the level's name")
        if layout == "LinearHorizontal":
            following += level.number("pxWid") + _LINEAR_GAP
        elif layout == "LinearVertical":
            following += complex(0, level.number("pxHei") + _LINEAR_GAP)
        else:
            at = level.point("worldX", "worldY")
        qualified = f"{world.text('identifier')}/{name}" if world.parent else ""
        yield Entry(level, tuple(filter(None, [name, qualified, level.text("iid")])), world, at)
