"""Custom properties, as Python values."""

from typing import Any

from .._levels import limits
from .._levels.level import FileProperty, Properties
from .._levels.limits import Budget
from .._levels.node import Node
from .._values.errors import LevelError


def class_name(node: Node) -> str:
    """Tiled 1.9 wrote `class` for objects and tiles, where the versions before and after it write `type`."""
    return node.text("class") or node.text("type")


def read_properties(owner: Node, *, with_folders: bool = False) -> Properties:
    """With `with_folders`, a value that may name a file is a `FileProperty`, as items need."""
    given = owner.fields.get("properties")
    old_json = isinstance(given, dict)  # before Tiled 1.2, and the "json1" plugin since
    if isinstance(given, dict):
        types = owner.child("propertytypes").fields
        listed = [{"name": name, "type": types.get(name), "value": value} for name, value in given.items()]
        owner = Node({**owner.fields, "properties": listed}, owner.path, owner.kind, owner.parent)
    found: Properties = {}
    for node in owner.children("properties", "property"):
        kind, value = node.text("type"), node.fields.get("value")
        limits.check_nesting(value, node)
        if not (old_json and kind in ("class", "list") and isinstance(value, (dict, list))):  # those are bare already
            value = _value(node)
        names_files = with_folders and kind in ("file", "class", "list")
        found[node.text("name")] = FileProperty(value, str(node.path.parent)) if names_files else value
    return found


def group_properties(group: Node, budget: Budget, *, with_folders: bool = False) -> Properties:
    """Read the properties of a layer group or a tile's object group, where a bad one does not stop the load."""
    try:
        return read_properties(group, with_folders=with_folders)
    except LevelError as error:
        budget.warnings[f"{error}; the group's properties are left out"] = None
        return {}


def _value(node: Node) -> Any:
    kind, value = node.text("type"), node.fields.get("value")
    if kind == "bool":
        return node.flag("value")
    if kind in ("int", "object", "float"):
        return _number(node, whole=kind != "float")
    if kind == "class":
        return _member(value, node) if isinstance(value, dict) else read_properties(node)
    if kind == "list":
        return [_value(item) for item in node.children("value" if isinstance(value, list) else "items", "item")]
    return "" if value is None else value


def _member(value: Any, owner: Node) -> Any:
    """In JSON, the members of a class are bare values, but each item of a list is a record with a type and a value."""
    if isinstance(value, dict):
        return {name: _member(member, owner) for name, member in value.items()}
    if isinstance(value, list) and all(isinstance(item, dict) and item.keys() >= {"type", "value"} for item in value):
        return [_value(Node(item, owner.path, "item", owner)) for item in value]
    return value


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
