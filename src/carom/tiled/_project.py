"""The classes and enums that a Tiled project defines."""

import os
from pathlib import Path
from typing import NamedTuple

from .._levels import files, names
from .._levels.limits import Budget
from .._levels.node import Node
from .._values.errors import LevelError
from . import _xml

_USES = "property", "map", "layer", "object", "tile"
_NOT_A_PROJECT = "not a Tiled project; give the .tiled-project file that Tiled saved"


class CustomType(NamedTuple):
    """A class has members, and an enum has values."""

    members: dict[str, Node]
    values: tuple[str, ...] = ()
    as_flags: bool = False
    as_number: bool = False


UNDEFINED = CustomType({})


def find_projects(folder: Path) -> tuple[Path, ...]:
    """Return the project files in the nearest folder that has any, from `folder` upwards."""
    start = Path(os.path.abspath(folder))
    for above in start, *start.parents:
        found = [
            Path(os.path.normpath(folder / os.path.relpath(above, start)), name)  # relative, if the map's path is
            for name in files.names_in(above)
            if name.lower().endswith(".tiled-project")
        ]
        if found:
            return tuple(found)
    return ()


class Project:
    """Unless `at_once`, it reads its files at first use, so a map that uses no custom type does not depend on them."""

    def __init__(self, paths: tuple[Path, ...], budget: Budget, *, at_once: bool) -> None:
        self.paths, self.budget = paths, budget
        self.types = self._read() if at_once else None

    def find(self, name: str, use: str) -> CustomType:
        """Return the type with that name, if the project lets it be used as a `use`, such as `"object"`."""
        if not name:
            return UNDEFINED
        if self.types is None:
            self.types = self._read()
        return self.types.get((name, use), UNDEFINED)

    def _read(self) -> dict[tuple[str, str], CustomType]:
        roots = [files.read_json(path, self.budget, _NOT_A_PROJECT) for path in self.paths]
        for root in roots:
            if not root.fields.keys() & {"propertyTypes", "folders", "objectTypesFile"}:
                raise root.error(f"this is {_NOT_A_PROJECT}")
        roots = [root for root in roots if _definitions(root) != [None, None]]
        if any(_definitions(root) != _definitions(roots[0]) for root in roots):
            listed = names.listed([root.path.name for root in roots])
            raise LevelError(
                f"{roots[0].path.parent}: the projects {listed} define different types; give one as project"
            )
        return self._read_types(roots[0]) if roots else {}

    def _read_types(self, root: Node) -> dict[tuple[str, str], CustomType]:
        found: dict[tuple[str, str], CustomType] = {}
        for node in self._object_types(root):
            for use in "object", "tile":
                found[node.text("name"), use] = _class(node, "properties")
        for node in root.children("propertyTypes", "type"):
            if node.text("type") == "class":
                custom, uses = _class(node, "members"), node.texts("useAs") if node.has("useAs") else _USES
            else:
                as_number = node.text("storageType") == "int"
                custom, uses = CustomType({}, node.texts("values"), node.flag("valuesAsFlags"), as_number), _USES[:1]
            for use in uses:
                found.setdefault((node.text("name"), use), custom)
        return found

    def _object_types(self, root: Node) -> list[Node]:
        """Before Tiled 1.9, the classes of objects and tiles were in a file of their own."""
        if not root.text("objectTypesFile"):
            return []
        try:
            file = Node({}, files.locate(root, "objectTypesFile", "object types file"))
        except LevelError as error:  # Tiled writes the file only once a type is defined
            self.budget.warnings[f"{error}; its defaults are left out"] = None
            return []
        data = files.read_bytes(file, self.budget, "not a file of object types")
        fields = _xml.parse(data, file.path)[1] if files.is_xml(data) else {"types": files.parse_json(data, file)}
        return list(Node(fields, file.path).children("types", "type"))


def _definitions(root: Node) -> list[object]:
    return [root.fields.get(key) or None for key in ("propertyTypes", "objectTypesFile")]


def _class(node: Node, key: str) -> CustomType:
    return CustomType({member.text("name"): member for member in node.children(key, "member")})
