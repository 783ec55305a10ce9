"""The exact outlines of a bitmap's islands, along the pixels' edges."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from .._values.errors import LimitError
from .pixels import Bitmap
from .rings import join_edges

Corner = tuple[int, int]
Ring = list[Corner]

MAX_CORNERS = 2_000_000


def islands(bitmap: Bitmap) -> list[list[Ring]]:
    """Return each island's outside and then its holes. Every ring starts at its top left corner."""
    width, height, solid = bitmap
    columns = [solid[x::width] for x in range(width)]
    successors: defaultdict[Corner, list[Corner]] = defaultdict(list)
    for y, start, end in _borders((solid[y * width : (y + 1) * width] for y in range(height)), width):
        successors[start, y].append((end, y))
        if 2 * len(successors) > MAX_CORNERS:
            raise LimitError(f"image has more than {MAX_CORNERS:,} corners; scale it down, or clear its speckles")
    for x, start, end in _borders(columns, height):
        successors[x, end].append((x, start))
    rings = sorted(map(_from_top_left, join_edges(successors)), key=lambda ring: ring[0][::-1])
    return _grouped(rings, columns)


def _borders(lines: Iterable[bytes], length: int) -> Iterator[tuple[int, int, int]]:
    """Yield `(line, start, end)` wherever a line differs from the one before, backward where solid ends."""
    before = 0
    for index, line in enumerate([*lines, b""]):
        now = int.from_bytes(line)
        if now != before:
            for match in re.finditer(rb"\x01+|\x02+", (now + 2 * before).to_bytes(length)):
                start, end = match.span()
                yield (index, start, end) if match[0][0] == 1 else (index, end, start)
        before = now


def _from_top_left(ring: Ring) -> Ring:
    first = ring.index(min(ring, key=lambda corner: corner[::-1]))
    return ring[first:] + ring[:first]


def _grouped(rings: list[Ring], columns: list[bytes]) -> list[list[Ring]]:
    """Give each hole to its island: going straight up from the hole leads to a ring of that island."""
    tops: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for index, ring in enumerate(rings):
        for (x, y), (next_x, _) in pairwise([*ring, ring[0]]):
            if next_x > x:
                tops[y].append((x, index))
    for row in tops.values():
        row.sort()
    found: list[list[Ring]] = []
    owners: list[list[Ring]] = []
    for ring in rings:
        x, y = ring[0]
        if ring[1][0] > x:
            found.append([ring])
            owners.append(found[-1])
        else:
            row = tops[columns[x].rfind(0, 0, y) + 1]
            owners.append(owners[row[bisect_right(row, (x, len(rings))) - 1][1]])
            owners[-1].append(ring)
    return found
