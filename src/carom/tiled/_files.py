"""Reading a map, a tileset or a template, as XML or as JSON."""

import codecs
import json
import re
from pathlib import Path
from typing import Any

from .._levels import files, names
from .._levels.limits import Budget
from .._levels.node import Node
from .._values.errors import brief
from . import _xml

_ENDINGS = {"map": ".tmx, .tmj or .json", "tileset": ".tsx, .tsj or .json", "template": ".tx, .tj or .json"}
# Before Tiled 1.0, a JSON file did not give its type.
_TYPICAL_KEYS = ("layers", "map"), ("object", "template"), ("tilewidth", "tileset")
_NOT_CHARACTER_SETS = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined")


def read_file(path: Path, kind: str, budget: Budget) -> Node:
    """The content decides the format, not the name."""
    file = Node({}, path)
    advice = f"not a Tiled {kind}; give the {_ENDINGS[kind]} file that Tiled saved"
    text = _decode(files.read_bytes(file, budget, advice), file, budget).lstrip("\ufeff").rstrip("\0\x1a")
    first = text.lstrip()[:1]
    if first == "<":
        found, fields = _xml.parse(text, path)
    elif first == "{":
        fields = files.parse_json(text, file)
        found = _json_kind(fields)
    else:
        raise file.error(f"this is neither XML nor a JSON record, so {advice}" if first else "the file is empty")
    node = Node(fields, path)
    if found == kind:
        return node
    if found in _ENDINGS:
        raise file.error(f"this is a {found}, {advice}")
    if node.has("maps") or node.has("patterns") or fields.get("type") == "world":
        raise file.error(f"this is a Tiled world, which lists maps; load one of its maps: {_world_maps(node)}")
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


def _decode(data: bytes, file: Node, budget: Budget) -> str:
    """Decode ahead of the parsers, which refuse some files that load here: Shift JIS, say, or a wrong declaration."""
    encoding: str = json.detect_encoding(data)  # by a byte-order mark or zero bytes, which suits XML as well
    declared = re.match(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""", data[:400])
    try:
        if declared:
            name = codecs.lookup(declared[1].decode()).name
            if name in _NOT_CHARACTER_SETS:
                raise LookupError
            encoding = encoding if name.startswith(("utf-16", "utf-32")) else name  # it matched as single bytes
        return data.decode(encoding)
    except LookupError:
        written = brief(declared and declared[1].decode())
        raise file.error(f"the encoding {written} is unknown or not a text encoding; save the file as UTF-8") from None
    except UnicodeError as error:
        cause = f"byte {getattr(error, 'start', 0):,} is not valid {encoding.upper()}"
    # An editor on Windows keeps the declaration, and saves in its own code page.
    if encoding == "utf-8" and "\ufffd" not in (text := data.decode("cp1252", "replace")):
        budget.warn(file, f"{cause}, so the file is read as Windows-1252; save it as UTF-8")
        return text
    raise file.error(f"{cause}; the file is damaged, or is in another encoding")
