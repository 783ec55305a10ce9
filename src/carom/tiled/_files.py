"""Reading a map, a tileset or a template, as XML or as JSON."""

import re
from pathlib import Path
from typing import Any

from .._levels import files, names
from .._levels.limits import Budget
from .._levels.node import Node
from . import _xml
from ._worlds import is_world

_ENDINGS = {"map": ".tmx, .tmj or .json", "tileset": ".tsx, .tsj or .json", "template": ".tx, .tj or .json"}
# Before Tiled 1.0, a JSON file did not give its type.
_TYPICAL_KEYS = ("layers", "map"), ("object", "template"), ("tilewidth", "tileset")


def read_file(path: Path, kind: str, budget: Budget) -> Node:
    """The content decides the format, not the name."""
    file = Node({}, path)
    advice = f"not a Tiled {kind}; give the {_ENDINGS[kind]} file that Tiled saved"
    data = files.read_bytes(file, budget, advice).removesuffix(b"\x1a")
    if files.is_xml(data):
        found, fields = _xml.parse(data, path)
    elif re.match(rb"[^!-~]*{", data):
        fields = files.parse_json(data, file)
        found = _json_kind(fields)
    else:
        raise file.error(f"this is neither XML nor a JSON record, so {advice}")
    node = Node(fields, path)
    if found == kind:
        return node
    if found in _ENDINGS:
        raise file.error(f"this is a {found}, {advice}")
    if is_world(node):
        advice = f"read it with carom.tiled.load_world, or give one of its maps: {_world_maps(node)}"
        raise file.error(f"this is a Tiled world, which lists maps; {advice}")
    if node.has("jsonVersion") or node.has("layerInstances"):
        raise file.error(f"this is an LDtk file, not a Tiled {kind}; read the project with carom.ldtk.load")
    raise file.error(f"this is {advice}")


def _json_kind(fields: dict[str, Any]) -> str:
    if fields.get("type") in tuple(_ENDINGS):
        return str(fields["type"])
    return next((kind for key, kind in _TYPICAL_KEYS if key in fields), "")


def _world_maps(world: Node) -> str:
    maps = names.listed([entry.text("fileName") for entry in world.children("maps", "map")])
    patterns = names.listed([entry.text("regexp") for entry in world.children("patterns", "pattern")])
    return ", or ".join(filter(None, [maps, patterns and f"the files that match {patterns}"])) or "it has none yet"
