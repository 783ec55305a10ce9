"""Joining the edges of an area into rings."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeVar

Corner = TypeVar("Corner", bound=tuple[Any, Any])


def join_edges(successors: Mapping[Corner, list[Corner]]) -> list[list[Corner]]:
    """Return rings that never pass a corner twice, given where the edges from each corner lead.

    Each edge has the inside to its left. Where several meet, the walk takes the sharpest left turn, so parts that only
    share a corner get a ring each.
    """
    unused = {corner: list(ends) for corner, ends in successors.items()}
    rings = []
    for start, ends in unused.items():
        while ends:
            path, index_of = [start], {start: 0}
            before, corner = start, ends.pop()
            while True:
                if corner in index_of:
                    ring = path[index_of[corner] :]
                    del path[index_of[corner] :]
                    for passed in ring:
                        del index_of[passed]
                    rings.append(ring)
                index_of[corner] = len(path)
                path.append(corner)
                after = _leftmost(before, corner, successors[corner])
                if after not in unused[corner]:
                    break
                unused[corner].remove(after)
                before, corner = corner, after
    return rings


def _leftmost(before: Corner, corner: Corner, ends: list[Corner]) -> Corner:
    if len(ends) == 1:
        return ends[0]
    x, y = corner[0] - before[0], corner[1] - before[1]

    def turn(end: Corner) -> Any:
        """Rise with the angle, from -2 for straight back on the right to 2 on the left."""
        dx, dy = end[0] - corner[0], end[1] - corner[1]
        ahead, left = x * dx + y * dy, x * dy - y * dx
        rise = 1 - Fraction(ahead, abs(ahead) + abs(left)) if ahead else 1
        return rise if left >= 0 else -rise

    return max(ends, key=turn)
