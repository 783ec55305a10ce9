"""Custom properties, as Python values."""

import os
from pathlib import Path
from typing import Any

from .._levels import limits
from .._levels.item import EnumValue, FileProperty, Properties
from .._levels.limits import Budget, Quota
from .._levels.node import Node
from .._values.errors import LevelError
from ._project import UNDEFINED, CustomType, Project


def class_name(node: Node) -> str:
    """Tiled 1.9 wrote `class` for objects and tiles, where the versions before and after it write `type`."""
    return node.text("class") or node.text("type")


def layer_class(node: Node) -> str:
    """Return the class of a map, a layer or a group. Their `type` says what kind of record they are."""
    name = node.fields.get("class")
    return name if isinstance(name, str) else ""


class PropertyReader:
    """With `for_item`, a value that may name a file is a `FileProperty`, as items need."""

    def __init__(self, project: Project, budget: Budget) -> None:
        self.project, self.budget = project, budget
        self.known_defaults: dict[tuple[str, str], Properties] = {}

    def own(self, owner: Node, *, for_item: bool = False) -> Properties:
        """Return the properties that a record sets itself."""
        given = owner.fields.get("properties")
        if isinstance(given, dict):  # before Tiled 1.2, and the "json1" plugin since
            types = owner.child("propertytypes").fields
            listed = [{"name": name, "type": types.get(name), "value": value} for name, value in given.items()]
            owner = Node({**owner.fields, "properties": listed}, owner.path, owner.kind, owner.parent)
        return {
            node.text("name"): self._property(node, node.path.parent, for_item, bare=isinstance(given, dict))
            for node in owner.children("properties", "property")
        }

    def defaults(self, name: str, use: str) -> Properties:
        """Return what an item takes from a class."""
        if (name, use) not in self.known_defaults:
            members = self.project.find(name, use).members
            self.known_defaults[name, use] = {
                key: self._property(member, member.path.parent, True) for key, member in members.items()
            }
        return self.known_defaults[name, use]

    def with_defaults(self, owner: Node, use: str) -> Properties:
        """Return the properties of a map, a layer or a group, with those of its class."""
        members = self.project.find(layer_class(owner), use).members
        self.budget.properties.spend(len(members), owner)
        return {key: self._property(node, owner.path.parent, False) for key, node in members.items()} | self.own(owner)

    def of_group(self, group: Node, *, for_item: bool = False) -> Properties:
        """Read the properties of a layer group or a tile's object group, where a bad one does not stop the load."""
        self.project.find(layer_class(group), "layer")  # a fault in the project does stop it
        try:
            return self.own(group, for_item=True) if for_item else self.with_defaults(group, "layer")
        except LevelError as error:
            self.budget.warnings[f"{error}; the group's properties are left out"] = None
            return {}

    def _property(self, node: Node, folder: Path, for_item: bool, bare: bool = False) -> Any:
        kind, value = node.text("type"), node.fields.get("value")
        limits.check_nesting(value, node)
        if not (bare and kind in ("class", "list") and isinstance(value, (dict, list))):
            value = _Value(self.project, self.budget, folder).read(node)
        return FileProperty(value, folder.as_posix()) if for_item and kind in ("file", "class", "list") else value


class _Value:
    """Reads one property, whose files are named from `folder`."""

    def __init__(self, project: Project, budget: Budget, folder: Path) -> None:
        self.project, self.budget, self.folder = project, budget, folder
        self.members = Quota(limits.MEMBERS, "class members in one property")
        self.open: list[Node] = []  # the members whose defaults are being read

    def read(self, node: Node) -> Any:
        kind, value = node.text("type"), node.fields.get("value")
        if kind == "bool":
            return node.flag("value")
        if kind == "class":
            custom = self._type_of(node)
            if isinstance(value, dict):
                return self._bare(value, custom, node)
            given = {member.text("name"): self.read(member) for member in node.children("properties", "property")}
            return self._filled(given, custom)
        if kind == "list":
            return [self.read(item) for item in node.children("value" if isinstance(value, list) else "items", "item")]
        if kind == "file" and value and node.path.parent != self.folder:  # a default, named from the project's folder
            return Path(os.path.relpath(node.path.parent / node.text("value"), self.folder)).as_posix()
        if kind in ("int", "object", "float"):
            value = _number(node, whole=kind != "float")
        return _enum("" if value is None else value, self._type_of(node))

    def _type_of(self, node: Node) -> CustomType:
        return self.project.find(node.text("propertytype") or node.text("propertyType"), "property")

    def _bare(self, value: Any, custom: CustomType, owner: Node) -> Any:
        """In JSON, the members of a class are bare values, but each item of a list has a type and a value."""
        if isinstance(value, dict):
            given = {}
            for name, inner in value.items():
                member = custom.members.get(name)
                if member and member.text("type") == "float" and type(inner) is int:  # JSON writes 1.0 as 1
                    inner = _number(Node({"value": inner}, owner.path, "member", owner), whole=False)  # noqa: PLW2901
                given[name] = self._bare(inner, self._type_of(member) if member else UNDEFINED, owner)
            return self._filled(given, custom)
        if isinstance(value, list) and all(
            isinstance(item, dict) and item.keys() >= {"type", "value"} for item in value
        ):
            return [self.read(Node(item, owner.path, "item", owner)) for item in value]
        return _enum(value, custom)

    def _filled(self, given: Properties, custom: CustomType) -> Properties:
        """Add the members that a class's value does not set."""
        for name, member in custom.members.items():
            if name not in given:
                if member in self.open:
                    raise member.error("a class cannot hold itself; remove this member")
                if len(self.open) >= limits.NESTING:
                    raise member.error(limits.too_deep())
                self.members.spend(1, member)
                self.budget.properties.spend(1, member)
                self.open.append(member)
                given[name] = self.read(member)
                self.open.pop()
        return given


def _enum(value: Any, enum: CustomType) -> Any:
    """Return an enum's value in the form that the project chose for it. Any other value stays as it is."""
    names = enum.values
    if not names:
        return value
    if type(value) is int and 0 <= value < (1 << len(names) if enum.as_flags else len(names)):
        number = value
    elif value in names and not enum.as_flags:
        number = names.index(value)
    elif isinstance(value, str) and enum.as_flags and (chosen := set(value.split(",")) - {""}) <= set(names):
        number = sum(1 << names.index(name) for name in chosen)
    else:
        return value
    name = ",".join(name for bit, name in enumerate(names) if number >> bit & 1) if enum.as_flags else names[number]
    return EnumValue(number, name) if enum.as_number else name


def _number(node: Node, whole: bool) -> float:
    value = node.fields.get("value") or 0
    try:
        number = float(value)
        if not whole:
            return number
        if number.is_integer():
            return int(value) if str(value).lstrip("-").isdigit() else int(number)
    except (TypeError, ValueError, OverflowError):
        pass
    raise node.bad_field("value", "a whole number" if whole else "a number")
