"""Finding and reading the files of a level."""

import json
import os
import re
import stat
import sys
import unicodedata
from itertools import accumulate
from pathlib import Path
from typing import Any

from .._values.errors import LevelError, brief
from . import limits
from .limits import Budget
from .node import Node

_OTHER_FILES = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8|BM....\0\0|RIFF....WEBP|II\*\0|MM\0\*", "an image"),
    (rb"PK\x03\x04|\x1f\x8b|\x28\xb5\x2f\xfd", "a compressed archive"),
)


def read_bytes(file: Node, budget: Budget, advice: str) -> bytes:
    """Return the content of a text file. `advice` ends the message if the file is an image or an archive."""
    try:
        status = file.path.stat()
        if not stat.S_ISREG(status.st_mode):  # opening a pipe or a device could wait for ever
            raise file.error("this is a folder" if stat.S_ISDIR(status.st_mode) else "this is not a plain file")
        budget.bytes_left -= status.st_size
        if budget.bytes_left < 0:
            raise file.error(f"the map and its files pass the limit of {limits.BYTES // 2**20} MiB")
        with file.path.open("rb") as stream:
            data = stream.read(status.st_size)
    except LevelError:
        raise
    except (OSError, ValueError) as error:
        raise file.error(f"cannot read the file: {getattr(error, 'strerror', None) or error}") from error
    for signature, what in _OTHER_FILES:
        if re.match(signature, data, re.DOTALL):
            raise file.error(f"this is {what}, {advice}")
    if not data.strip():
        raise file.error("the file is empty")
    return data


def read_json(path: Path, budget: Budget, advice: str) -> Node:
    """Return a file's JSON record. `advice` says what the file is not, and what to give instead."""
    file = Node({}, path)
    data = read_bytes(file, budget, advice)
    fields = None if is_xml(data) else parse_json(data, file)
    if not isinstance(fields, dict):
        raise file.error(f"this is {advice}")
    return Node(fields, path)


def is_xml(data: bytes) -> bool:
    return re.match(rb"[^!-~]*<", data) is not None


def parse_json(content: bytes, file: Node) -> Any:
    # Count before parsing, because each `[]` of the file would take 64 bytes of memory.
    if len(content) > 2 * limits.ELEMENTS and sum(map(_without_strings(content).count, b"[{")) > limits.ELEMENTS:
        raise file.error(f"the file passes the limit of {limits.ELEMENTS:,} elements")
    if sys.platform == "emscripten" and _depth(content) > 2 * limits.NESTING:  # there, the parser would crash Python
        raise file.error(limits.too_deep())
    try:
        return json.loads(content, strict=False)
    except json.JSONDecodeError as error:
        raise syntax_error(file.path, error.lineno, error.colno, f"JSON ({error.msg})") from None
    except UnicodeDecodeError as error:
        raise file.error(f"byte {error.start:,} is not valid {error.encoding.upper()}; save it as UTF-8") from None
    except ValueError:
        raise file.error("a number has too many digits") from None
    except RecursionError:
        raise file.error(limits.too_deep()) from None


def _without_strings(data: bytes) -> bytes:
    return re.sub(rb'"[^"\\]*(?:\\.[^"\\]*)*"?', b"", data)


def _depth(content: bytes) -> int:
    brackets = re.sub(rb"[^][{}]+", b"", _without_strings(content))
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def syntax_error(path: Path, line: int, column: int, what: str) -> LevelError:
    cause = "it is cut short, damaged, or not saved as UTF-8"
    return LevelError(f"{path}, line {line}, column {column}: this is not valid {what}; {cause}")


def locate(node: Node, key: str, kind: str) -> Path:
    """Find the file that a field names, also if it was written on another system."""
    written = node.text(key)
    reference = written.replace("\\", "/")
    if re.match(r"//|[A-Za-z][\w+.-]+://", reference):
        raise node.error(f"the {kind} {brief(written)} is not a local file, and nothing is fetched; copy it here")
    folder = node.path.parent
    wanted = Path(os.path.normpath(folder / reference))
    for candidate in folder / reference, wanted:
        if found := _find(candidate):
            return found
    raise node.error(f"the {kind} {brief(written)} is missing; it should be at {wanted}")


def names_in(folder: Path) -> list[str]:
    """Return the names in a folder, without the `._` files in which macOS keeps other files' attributes."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("._"))
    except (OSError, ValueError):
        return []


def _find(path: Path) -> Path | None:
    """Follow a path, ignoring letter case and how accents are composed wherever nothing matches exactly."""
    if os.path.exists(path):
        return path
    found = Path()
    for part in path.parts:
        names = [part] if os.path.exists(found / part) else names_in(found)
        match = next((name for name in names if _folded(name) == _folded(part)), None)
        if match is None:
            return None
        found /= match
    return found


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
