"""Finding and reading a map's files, however they were saved."""

import codecs
import json
import os
import re
import stat
import unicodedata
from itertools import accumulate
from pathlib import Path
from typing import Any

from .._values.errors import LevelError, brief
from . import _limits, _xml
from ._limits import Budget
from ._node import Node

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_CHARACTER_SETS = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined")
_OTHER_FILES = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8|BM....\0\0|RIFF....WEBP|II\*\0|MM\0\*", "an image"),
    (rb"PK\x03\x04|\x1f\x8b|\x28\xb5\x2f\xfd", "a compressed archive"),
)
_ENDINGS = {"map": ".tmx, .tmj or .json", "tileset": ".tsx, .tsj or .json", "template": ".tx, .tj or .json"}


class Files:
    """Reads the files of one load, within one limit on their size."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.bytes_left = _limits.BYTES

    def read(self, path: Path, kind: str) -> Node:
        """Read a map, a tileset or a template. The content decides the format, not the name."""
        file = Node({}, path)
        data = self._bytes(file)
        advice = f"not a Tiled {kind}; give the {_ENDINGS[kind]} file that Tiled saved"
        for signature, what in _OTHER_FILES:
            if re.match(signature, data, re.DOTALL):
                raise file.fault(f"this is {what}, {advice}")
        text = self._decode(data, file).lstrip("\ufeff").rstrip("\0\x1a")
        first = text.lstrip()[:1]
        if first == "<":
            found, fields = _xml.parse(text, path)
        elif first == "{":
            found, fields = _parse_json(text, file)
        else:
            raise file.fault(f"this is neither XML nor a JSON record, so {advice}" if first else "the file is empty")
        if found != kind:
            raise file.fault(f"this is a {found}, {advice}" if found in _ENDINGS else f"this is {advice}")
        return Node(fields, path)

    def _bytes(self, file: Node) -> bytes:
        try:
            status = file.path.stat()
            if not stat.S_ISREG(status.st_mode):  # opening a pipe or a device could wait for ever
                raise file.fault("this is a folder" if stat.S_ISDIR(status.st_mode) else "this is not a plain file")
            self.bytes_left -= status.st_size
            if self.bytes_left < 0:
                raise file.fault(f"the map and its files pass the limit of {_limits.BYTES // 2**20} MiB")
            with file.path.open("rb") as stream:
                return stream.read(status.st_size)
        except LevelError:
            raise
        except (OSError, ValueError) as error:
            raise file.fault(f"cannot read the file: {getattr(error, 'strerror', None) or error}") from error

    def _decode(self, data: bytes, file: Node) -> str:
        encoding = _encoding(data, file)
        try:
            return data.decode(encoding)
        except LookupError:
            raise file.fault(f"{encoding} is not a text encoding; save the file as UTF-8") from None
        except UnicodeError as error:
            cause = f"byte {getattr(error, 'start', 0):,} is not valid {encoding.upper()}"
        if encoding == "utf-8" and not data.startswith(codecs.BOM_UTF8):
            try:  # an editor on Windows keeps the declaration, and saves in its own code page
                text = data.decode("cp1252")
            except UnicodeError:
                pass
            else:
                self.budget.warn(file, f"{cause}, so the file is read as Windows-1252; save it as UTF-8")
                return text
        raise file.fault(f"{cause}; the file is damaged, or is in another encoding")


def _encoding(data: bytes, file: Node) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if 0 in data[:2]:
        return json.detect_encoding(data)  # goes by where the zero bytes are, which suits XML as well
    declared = re.match(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""", data[:400])
    if declared is None:
        return "utf-8"
    try:
        encoding = codecs.lookup(declared[1].decode()).name
    except LookupError:
        encoding = "undefined"
    if encoding in _NOT_CHARACTER_SETS:
        raise file.fault(f"the encoding {brief(declared[1].decode())} is unknown; save the file as UTF-8")
    return "utf-8" if encoding.startswith(("utf-16", "utf-32")) else encoding  # it was just read as single bytes


def _parse_json(text: str, file: Node) -> tuple[str, dict[str, Any]]:
    # Checked first, because the parser recurses on the C stack.
    bare = re.sub(r'"[^"\\]*(?:\\.[^"\\]*)*"?', "", text).encode("ascii", "ignore")
    brackets = bare.translate(None, bytes(set(range(128)) - set(b"[]{}")))
    if len(brackets) > 2 * _limits.ELEMENTS:
        raise file.fault(f"the file passes the limit of {_limits.ELEMENTS:,} elements")
    if max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)) > 2 * _limits.NESTING:
        raise file.fault(f"the file is nested past the limit of {_limits.NESTING} levels")
    try:
        fields = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise _xml.damaged(file.path, error.lineno, error.colno, f"JSON ({error.msg})") from None
    except ValueError:
        raise file.fault("a number has too many digits") from None
    if fields.get("type") in ("map", "tileset", "template"):
        return fields["type"], fields
    signs = ("layers", "map"), ("object", "template"), ("tilewidth", "tileset")  # before Tiled 1.0 there was no type
    return next((kind for key, kind in signs if key in fields), ""), fields


def locate(node: Node, key: str, kind: str, budget: Budget) -> Path:
    """Find the file that a field names, also if it was written on another system."""
    written = node.text(key)
    reference = written.replace("\\", "/")
    if re.match(r"//|[A-Za-z][\w+.-]+://", reference):
        raise node.fault(f"the {kind} {brief(written)} is not a local file, and nothing is fetched; copy it here")
    folder = node.path.parent
    wanted = Path(os.path.normpath(folder / reference))
    for candidate in folder / reference, wanted:
        if found := _find(candidate):
            return found
    if re.match(r"/|[A-Za-z]:/", reference) and (found := _find(folder / wanted.name)):
        budget.warn(node, f"the {kind} {brief(written)} is not there, so {found} is used")
        return found
    raise node.fault(f"the {kind} {brief(written)} is missing; it should be at {wanted}")


def _find(path: Path) -> Path | None:
    """Follow a path, ignoring letter case and how accents are composed wherever nothing matches exactly."""
    if os.path.exists(path):
        return path
    found = Path()
    for part in path.parts:
        if os.path.exists(found / part):
            found /= part
            continue
        try:
            found /= min(name for name in os.listdir(found) if _folded(name) == _folded(part))
        except (OSError, ValueError):
            return None
    return found


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
