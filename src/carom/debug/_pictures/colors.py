"""Colours, kept as 0xRRGGBBAA. One with no alpha is 0, which painters skip."""

import re
from functools import lru_cache
from numbers import Real
from typing import Any

from ..._values.errors import brief

NAMES = {
    "black": "#000000",
    "blue": "#0000ff",
    "brown": "#a52a2a",
    "cyan": "#00ffff",
    "gray": "#808080",
    "green": "#008000",
    "grey": "#808080",
    "magenta": "#ff00ff",
    "orange": "#ffa500",
    "pink": "#ffc0cb",
    "purple": "#800080",
    "red": "#ff0000",
    "white": "#ffffff",
    "yellow": "#ffff00",
}
_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_FORMS = '"#rrggbb", "#rrggbbaa", (r, g, b) or (r, g, b, a) from 0 to 255, or one of ' + ", ".join(NAMES)


def read(value: Any, name: str) -> int:
    if not isinstance(value, str | bytes | dict) and hasattr(value, "__len__") and hasattr(value, "__getitem__"):
        value = tuple(value)
    try:
        return read_hashable(value, name)
    except TypeError:
        raise TypeError(f"{name} must be a colour, not {brief(value)}; use {_FORMS}") from None


@lru_cache(maxsize=4096)
def read_hashable(value: Any, name: str) -> int:
    if isinstance(value, str):
        found = _HEX.fullmatch(NAMES.get(value.lower(), value.lower()))
        digits = found[1] if found else ""
        parts: Any = bytes.fromhex(digits if len(digits) > 4 else "".join(digit * 2 for digit in digits))
    elif isinstance(value, tuple) and all(isinstance(part, Real) for part in value):
        parts = value
    else:
        raise TypeError(name)
    if len(parts) not in (3, 4) or not all(0 <= part <= 255 for part in parts):
        raise ValueError(f"{name} is {brief(value)}, which is no colour; use {_FORMS}")
    packed = bytes(round(float(part)) for part in (*parts, 255)[:4])
    return int.from_bytes(packed) if packed[3] else 0


def channels(color: int) -> tuple[int, int, int, int]:
    return color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255


def as_hex(color: int) -> str:
    return f"#{color:08x}"
