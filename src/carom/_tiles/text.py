"""Turning a file or lines of text into rows: of characters, or of the cells between separators."""

import os
import re
from collections.abc import Sequence
from typing import Any

from .._values.errors import LevelError, brief

_FILE_NAME = r"(?i).*\w\.(txt|csv|tsv|map|lvl|level|dat|json|tmx|tmj|ldtk)"
_RAW_BYTE = rb"[\0-\x08\x0e-\x19]"
_NUMBER = r"-?\d+(\.\d+)?(e[-+]?\d+)?"
_CELL = r"[-+\w., ]*|."
_WAYS_OUT = "pass csv.reader(lines) if it is a table, or map(list, lines) if each character is a cell"


def rows_of(rows: Any) -> tuple[list[Any], bool]:
    """Return the rows, with text decoded, and whether the name of their file says that they are a table."""
    if isinstance(rows, os.PathLike):
        name = os.fsdecode(rows)
        with open(name, "rb") as file:
            text = _decode(file.read(), name).rstrip("\r\n\x1a")
        if not unmarked(text):
            raise LevelError(f"{name}: the file is empty")
        return text.splitlines(), name.lower().endswith((".csv", ".tsv"))
    if isinstance(rows, str) and "\n" not in rows and (re.fullmatch(_FILE_NAME, rows) or os.path.isfile(rows)):
        raise LevelError(f"rows is {brief(rows)}, which is the name of a file; to read it, pass Path({brief(rows)})")
    if isinstance(rows, (str, bytes, bytearray)):
        return (rows if isinstance(rows, str) else _decode(rows, "rows")).splitlines(), False
    found = list(rows)
    # Bytes are text unless some of them, such as 0 and 1, can only be numbers.
    if all(isinstance(row, (bytes, bytearray)) and not re.search(_RAW_BYTE, row) for row in found):
        return [_decode(row, f"rows[{y}]") for y, row in enumerate(found)], False
    return found, False


def _decode(data: bytes | bytearray, name: str) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        raise LevelError(f"{name}: byte {error.start:,} is not valid UTF-8; save the level as UTF-8 text") from None
    if "\0" in text:
        raise LevelError(f"{name}: it holds zero bytes, as UTF-16 does; save the level as UTF-8 text")
    return text


def unmarked(text: str) -> str:
    """Drop a byte-order mark, also one that `open` has read in the code page of Windows."""
    return text.removeprefix("\ufeff").removeprefix("ï»¿")


def split_cells(lines: list[str], is_table: bool, solid: frozenset[Any]) -> Sequence[Sequence[str]]:
    """Return the lines as they are, unless commas, semicolons, tabs or spaces separate their cells."""
    filled = [line for line in lines if line.strip()]
    text = "\n".join(filled)
    separators = [mark for mark in "\t;," if mark in text]
    for mark in separators:
        if re.search(rf'[\d"] *{mark}+ *"?-?\d', text):
            return _table(filled, mark)
    if is_table:
        return _table(filled, max(separators, key=text.count, default=","))
    for mark in (mark for mark in separators if mark not in solid):
        if mark == "\t" and (tabbed := next((line for line in filled if mark in line.rstrip()), None)):
            raise LevelError(
                f"the line {brief(tabbed)} has a tab, whose width is not known; use spaces, or {_WAYS_OUT}"
            )
        if mark != "\t" and len({line.count(mark) for line in filled}) == 1:
            raise LevelError(f"every line has as many {mark!r} as {brief(filled[0])}; {_WAYS_OUT}")
    if " " in text and all(re.fullmatch(rf"\s*{_NUMBER}(\s+{_NUMBER})+\s*", line) for line in filled):
        cells = [line.split() for line in filled]
        # A space is also an open cell among digits, so something else has to show that these are numbers.
        shown = re.search(r"(?<!\S)(0|0\.0\S*|-1)(?!\S)", text) or any(not isinstance(each, str) for each in solid)
        if shown and len(set(map(len, cells))) == 1:
            return cells
    return lines


def _table(lines: list[str], mark: str) -> list[list[str]]:
    import csv  # noqa: PLC0415  (every program with a world imports this module)

    try:
        rows = list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise LevelError(f"the cells cannot be read as CSV ({error})") from None
    values, several = {cell.strip() for cell in set().union(*rows[1:])}, any(len(row) > 1 for row in rows)
    numbers_below = any(values) and all(re.fullmatch(_NUMBER, cell) for cell in values if cell)
    strange = {cell for cell in set().union(*rows) if not re.fullmatch(_CELL, cell.strip())}
    for y, row in enumerate(rows):
        words = (y == 0 and numbers_below) or (several and len(row) == 1)  # a heading, a title or a note
        if (words and any(row) and not any(re.fullmatch(_NUMBER, cell.strip()) for cell in row)) or strange & {*row}:
            raise LevelError(f"the line {brief(lines[y])} is not a row of cells; remove it, or {_WAYS_OUT}")
    if all("" not in row[:-1] for row in rows):  # LDtk ends a line with a comma
        return [row[:-1] if len(row) > 1 and not row[-1].strip() else row for row in rows]
    return rows
