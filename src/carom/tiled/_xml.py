"""Tiled's XML, read into the records of its JSON format so that one reader serves both."""

from pathlib import Path
from typing import Any
from xml.parsers import expat

from .._levels import limits
from .._levels.files import syntax_error
from .._levels.node import LINE
from .._values.errors import LevelError

Fields = dict[Any, Any]

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
    ("data", "chunk"): "chunks",
    ("properties", "property"): "properties",
    ("property", "item"): "items",
    ("item", "item"): "items",
    ("objecttypes", "objecttype"): "types",
    ("objecttype", "property"): "properties",
}
_RECORDS = {
    ("template", "tileset"),
    ("template", "object"),
    ("tileset", "tileoffset"),
    ("tileset", "grid"),
    ("tile", "objectgroup"),
    ("object", "text"),
}


def parse(data: bytes, path: Path) -> tuple[str, Fields]:
    """Return the root's tag and its fields."""
    body = data.lstrip()
    return _Reader(path, data.count(b"\n", 0, len(data) - len(body))).read(body)


class _Reader:
    def __init__(self, path: Path, skipped_lines: int) -> None:
        self.path, self.skipped_lines = path, skipped_lines
        self.open: list[tuple[str, Fields, list[str]]] = []
        self.root: tuple[str, Fields] = "", {}
        self.elements = 0
        self.parser = expat.ParserCreate()

    def read(self, data: bytes) -> tuple[str, Fields]:
        parser = self.parser
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.add_text
        parser.StartDoctypeDeclHandler = self.check_doctype
        parser.SkippedEntityHandler = lambda *_: self.refuse_entities()
        try:
            parser.Parse(data, True)
        except expat.ExpatError as error:
            if not data[parser.ErrorByteIndex :][:1].isascii():
                raise self.error(
                    f"the text at column {error.offset + 1} is not valid UTF-8; save it as UTF-8"
                ) from None
            what = f"XML ({expat.ErrorString(error.code)})"
            raise syntax_error(self.path, error.lineno + self.skipped_lines, error.offset + 1, what) from None
        except LevelError:
            raise
        except (LookupError, ValueError) as error:
            raise self.error(
                f"the encoding that the file declares cannot be read ({error}); save it as UTF-8"
            ) from None
        finally:
            del self.parser  # its handlers refer back to this reader
        return self.root

    def line(self) -> int:
        return self.parser.CurrentLineNumber + self.skipped_lines

    def error(self, cause: str) -> LevelError:
        return LevelError(f"{self.path}, line {self.line()}: {cause}")

    def refuse_entities(self) -> None:
        raise self.error("XML entities and other declarations are not allowed; Tiled writes none")

    def check_doctype(self, _name: str, _system: str | None, _public: str | None, declares: int) -> None:
        if declares:  # old maps name a DTD, which is never read
            self.refuse_entities()

    def start(self, tag: str, fields: Fields) -> None:
        if len(self.open) >= limits.NESTING:
            raise self.error(limits.too_deep())
        if tag != "tile" or not self.open or self.open[-1][0] not in ("data", "chunk"):
            fields[LINE] = self.line()
            self.elements += 1
            if self.elements > limits.ELEMENTS:
                raise self.error(f"the file passes the limit of {limits.ELEMENTS:,} elements")
        self.open.append((tag, fields, []))

    def add_text(self, piece: str) -> None:
        self.open[-1][2].append(piece)

    def end(self, _tag: str) -> None:
        tag, fields, pieces = self.open.pop()
        if not self.open:
            self.root = tag, fields
            return
        if tag in ("data", "chunk"):
            fields.setdefault("data", "".join(pieces))
        elif tag in ("property", "item"):
            fields.setdefault("value", fields.get("default") or "".join(pieces))
        _attach(tag, fields, *self.open[-1][:2])


def _attach(tag: str, fields: Fields, parent_tag: str, parent: Fields) -> None:
    """Put a finished element where the JSON format has it. Unknown elements are dropped, as the format asks."""
    if tag == "tile" and parent_tag in ("data", "chunk"):
        _append(parent, "data", fields.get("gid", "0"))
    elif (parent_tag, tag) in _LISTS:
        _append(parent, _LISTS[parent_tag, tag], fields)
    elif (parent_tag, tag) in _RECORDS:
        parent[tag] = fields
    elif tag in _LAYERS and parent_tag in ("map", "group"):
        fields["type"] = _LAYERS[tag]
        _append(parent, "layers", fields)
    elif tag == "properties":
        parent[tag] = fields.get(tag)
    elif tag == "data":
        parent.update({key: fields.get(key) for key in ("data", "chunks", "encoding", "compression")})
    elif tag == "image":
        parent.update(image=fields.get("source", ""), imagewidth=fields.get("width"), imageheight=fields.get("height"))
    elif tag in ("ellipse", "capsule", "point"):
        parent[tag] = True
    elif tag in ("polygon", "polyline"):
        parent[tag] = fields.get("points", "")


def _append(parent: Fields, key: str, value: object) -> None:
    if isinstance(parent.get(key), list):
        parent[key].append(value)
    else:
        parent[key] = [value]
