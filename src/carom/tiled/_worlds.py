"""The maps of a `.world` file, and their places."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .._levels import files
from .._levels.limits import Budget
from .._levels.node import LARGEST, Node, as_number
from .._values.errors import brief

_NOT_A_WORLD = "not a Tiled world; give the .world file that Tiled saved, or read one map with carom.tiled.load"
_MAP_ENDINGS = ".tmx", ".tmj", ".json", ".xml"


def is_world(root: Node) -> bool:
    return root.has("maps") or root.has("patterns") or root.fields.get("type") == "world"


def read_world(path: Path, budget: Budget) -> dict[Path, complex]:
    """Return the listed maps, then those that the patterns match. As in Tiled, a map keeps its first place."""
    root = files.read_json(path, budget, _NOT_A_WORLD)
    if not is_world(root):
        raise root.error(f"this is {_NOT_A_WORLD}")
    found = list(map(_listed, root.children("maps", "map")))
    for pattern in root.children("patterns", "pattern"):
        found += _matches(pattern, budget)
    first: dict[str, tuple[Path, complex]] = {}
    for entry in found:
        first.setdefault(os.path.abspath(entry[0]), entry)
    return dict(first.values())


def _listed(entry: Node) -> tuple[Path, complex]:
    if not entry.text("fileName"):
        raise entry.bad_field("fileName", "the name of a map's file")
    return files.locate(entry, "fileName", "map"), entry.point("x", "y")


def _matches(pattern: Node, budget: Budget) -> Iterator[tuple[Path, complex]]:
    try:
        expression = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", pattern.text("regexp")))  # Qt's way to name a group
    except (re.error, OverflowError) as error:
        raise pattern.bad_field("regexp", f"a regular expression ({error})") from None
    if expression.groups != 2:
        raise pattern.bad_field("regexp", "a regular expression with two groups, for x and y")
    folder = pattern.path.parent
    names = [name for name in files.names_in(folder) if name.lower().endswith(_MAP_ENDINGS)]
    matches = list(filter(None, map(expression.search, names)))
    if not matches:
        budget.warn(pattern, f"no map in the world's folder matches {brief(pattern.text('regexp'))}")
    for match in matches:
        x, y = (as_number(group or 0) for group in match.groups())
        if x is None or y is None:
            raise pattern.error(f"it finds {brief(match.groups())} in {brief(match.string)}, which are not two numbers")
        step = complex(x * pattern.number("multiplierX", 1), y * pattern.number("multiplierY", 1))
        if max(abs(step.real), abs(step.imag)) > LARGEST:
            raise pattern.error(f"{brief(match.string)} lies past the limit of ±1e11 pixels")
        yield folder / match.string, step + pattern.point("offsetX", "offsetY")
