"""Passes that the compiled build does with vector instructions, where the processor has them.

Each does as much as it can from `start` and returns where it stopped; the caller's plain loop does the rest, and
defines the answer. Python has no vectors, so here each stops where it starts. `simd.h` is the compiled twin.
"""

from typing import Any

from .boxes import Box


def enabled() -> bool:
    return False


def in_range(values: list[float], start: int, end: int, limit: float) -> int:
    """Pass over values within ±`limit`."""
    return start


def rotations(angles: list[float], start: int, end: int, out: list[complex]) -> int:
    """Write the cosine and sine of `angles[k]` to `out[k - start]`."""
    return start


def locate(
    boxes: list[Box],
    keys: list[int],
    start: int,
    end: int,
    scale: float,
    stride: int,
    mask: int,
    entries: list[int],
    spans: list[int],
) -> int:
    """Write each box's first grid entry and its span, at `k - start`."""
    return start


def match(
    codes: list[int], keys: list[int], starts: list[int], start: int, end: int, out: list[int], room: int
) -> tuple[int, int]:
    """List the overlapping pairs of uncrowded buckets. Also returns how many it wrote."""
    return start, 0


def cores_meet(
    mine: list[Any],
    m: int,
    theirs: list[Any],
    n: int,
    corners: int,
    cosine: float,
    sine: float,
    x: float,
    y: float,
    radius: float,
    margin: float,
) -> int:
    """Return 1 if two convex cores come within `radius`, 0 if not, and -1 if that hangs on less than `margin`.

    They have `m` and `n` arcs: three or more in all, and each at most `corners`, which is at most eight. The pose is
    that of the first, as the second sees it. -1 is always a valid answer.
    """
    return -1
