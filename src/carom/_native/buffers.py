"""Raw views of other objects' memory. The caller keeps the flat, typed `memoryview` alive while it uses them."""

from typing import Any


def doubles(view: Any) -> list[float]:
    items: list[float] = view
    return items


def longs(view: Any) -> list[int]:
    items: list[int] = view
    return items


ints = octets = longs  # 32 and 8 bits each, when compiled


def is_aligned(view: Any) -> bool:
    return True
