"""Custom properties, as Python values."""

from typing import Any

from ._node import Node

Properties = dict[str, Any]


def read_properties(owner: Node) -> Properties:
    given = owner.fields.get("properties")
    if isinstance(given, dict):  # JSON before Tiled 1.2
        types = owner.child("propertytypes").fields
        listed = [{"name": name, "type": types.get(name), "value": value} for name, value in given.items()]
        owner = Node({**owner.fields, "properties": listed}, owner.path, owner.kind, owner.parent)
    return {node.text("name"): _value(node) for node in owner.children("properties", "property")}


def _value(node: Node) -> Any:
    kind, value = node.text("type"), node.fields.get("value")
    if kind == "bool":
        return node.flag("value")
    if kind in ("int", "object", "float"):
        return _number(node, whole=kind != "float")
    if kind == "class":
        return value if isinstance(value, dict) else read_properties(node)
    if kind == "list":
        return [_value(item) for item in node.children("value" if isinstance(value, list) else "items", "item")]
    return "" if value is None else value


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
    raise node.wrong("value", "a whole number" if whole else "a number")
