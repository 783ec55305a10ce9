"""One record of a file, with checked access to its fields."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from .._values.errors import LevelError, brief

LINE = object()  # the key of an XML element's line number; no file can spell it
LARGEST = 1e11  # leaves room to add a few together within the limit on coordinates
_ID_KEYS = {"object": "id", "tile": "id", "entity": "iid"}


class Node:
    """Fields have the names that they have in JSON. Those that came from XML are still text."""

    __slots__ = ("fields", "kind", "parent", "path")

    def __init__(self, fields: dict[Any, Any], path: Path, kind: str = "", parent: Node | None = None) -> None:
        self.fields, self.path, self.kind, self.parent = fields, path, kind, parent

    def location(self) -> str:
        """Say where this is: `cave.tmx, line 9, layer 'walls', object 3 'door'`."""
        steps: list[str] = []
        node, line = self, None
        while node.parent is not None:
            line = line or node.fields.get(LINE)
            number = node.fields.get(_ID_KEYS[node.kind]) if node.kind in _ID_KEYS else None
            name = node.fields.get("name") or node.fields.get("__identifier") or node.fields.get("identifier")
            words = node.kind, "" if number is None else brief(number).strip("'"), brief(name) if name else ""
            steps.append(" ".join(filter(None, words)))
            node = node.parent
        line = line or node.fields.get(LINE)
        return ", ".join([str(self.path), *([f"line {line}"] if line else []), *reversed(steps)])

    def error(self, cause: str) -> LevelError:
        return LevelError(f"{self.location()}: {cause}")

    def bad_field(self, key: str, wanted: str) -> LevelError:
        if not self.has(key):
            return self.error(f"{key} is missing; it must be {wanted}")
        return self.error(f"{key} must be {wanted}, not {brief(self.fields[key])}")

    def has(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        if value is None or isinstance(value, str):
            return value or ""
        raise self.bad_field(key, "text")

    def texts(self, key: str) -> tuple[str, ...]:
        values = self.fields.get(key) or []
        if not (isinstance(values, list) and all(isinstance(value, str) for value in values)):
            raise self.bad_field(key, "a list of names")
        return tuple(values)

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value = self.text(key).strip().lower() or default
        if value not in choices:
            raise self.bad_field(key, "one of " + ", ".join(filter(None, choices)))
        return value

    def number(self, key: str, default: float | None = 0.0) -> float:
        """Return a finite number. With `default=None` the field has to be there."""
        value = self.fields.get(key)
        if value in (None, "") and default is not None:
            return default
        number = as_number(value)
        if number is None:
            raise self.bad_field(key, "a number within ±1e11")
        return number

    def whole(self, key: str, default: int | None = 0, least: float = -LARGEST) -> int:
        number = self.number(key, default)
        if number < least or number != int(number):
            raise self.bad_field(key, "a whole number" + (f", {least} or more" if least > -LARGEST else ""))
        return int(number)

    def point(self, x_key: str, y_key: str) -> complex:
        return complex(self.number(x_key), self.number(y_key))

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.fields.get(key)
        if value in (None, ""):
            return default
        word = value.strip().lower() if isinstance(value, str) else value
        if word not in (0, 1, "0", "1", "false", "true"):
            raise self.bad_field(key, "true or false")
        return word in (1, "1", "true")

    def child(self, key: str) -> Node:
        """Return a record inside this one; an empty one if it is absent."""
        fields = self.fields.get(key)
        if fields is not None and not isinstance(fields, dict):
            raise self.bad_field(key, "a record")
        return Node(fields or {}, self.path, key, self)

    def children(self, key: str, kind: str) -> Iterator[Node]:
        records = self.fields.get(key)
        if records is not None and not isinstance(records, list):
            raise self.bad_field(key, "a list")
        for index, fields in enumerate(records or ()):
            if not isinstance(fields, dict):
                raise self.error(f"{key}[{index}] must be a record, not {brief(fields)}")
            yield Node(fields, self.path, kind, self)


def as_number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if abs(number) <= LARGEST and not isinstance(value, bool) else None
