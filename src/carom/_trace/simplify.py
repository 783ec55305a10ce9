"""Dropping corners from pixel outlines, without letting any ring cross, vanish or change sides.

This is Douglas and Peucker's method with one more rule: a shortcut may replace a chain only if the chain's
convex hull holds no other corner of any ring. Two shortcuts that obey it cannot cross, because their chains do not.
"""

import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import pairwise

from .._shapes import rings as ring_math
from .contours import Corner, Ring


def simplified(islands: list[list[Ring]], tolerance: float) -> list[list[Ring]]:
    if tolerance == 0:
        return islands
    corners = _Corners([ring for island in islands for ring in island])
    return [[_RingSimplifier(ring, tolerance, corners).simplified() for ring in island] for island in islands]


class _Corners:
    """Every corner of every ring, by row."""

    def __init__(self, rings: list[Ring]) -> None:
        self.uses = Counter(corner for ring in rings for corner in ring)
        self.rows: defaultdict[int, list[int]] = defaultdict(list)
        for x, y in sorted(self.uses):
            self.rows[y].append(x)
        # A chain must not become a side that is already there.
        self.segments: set[frozenset[Corner]] = {
            frozenset(side) for ring in rings for side in pairwise([*ring, ring[0]])
        }

    def allow_shortcut(self, chain: Ring) -> bool:
        """Say whether a chain may be replaced by a shortcut."""
        if frozenset((chain[0], chain[-1])) in self.segments:
            return False
        own, (xs, ys) = set(chain), zip(*chain, strict=True)
        left, right = min(xs), max(xs)
        sides = None
        for y in range(min(ys), max(ys) + 1):
            row = self.rows.get(y, [])
            for x in row[bisect_left(row, left) : bisect_right(row, right)]:
                if (x, y) not in own:
                    sides = sides or list(ring_math.edges(ring_math.hull([complex(*corner) for corner in chain])))
                    if all(ring_math.bend(a, b, complex(x, y)) >= 0 for a, b in sides):
                        return False
        return True


class _RingSimplifier:
    def __init__(self, ring: Ring, tolerance: float, corners: _Corners) -> None:
        self.count, self.corners = len(ring), corners
        self.path = ring * 2  # so that a chain may run past the ring's start
        sides = list(pairwise(self.path[: self.count + 1]))
        doubled_area = abs(sum(ax * by - ay * bx for (ax, ay), (bx, by) in sides))
        length = sum(abs(ax - bx) + abs(ay - by) for (ax, ay), (bx, by) in sides)
        # No more than the ring's own thickness: a lone pixel stays a square, and a thin bar a bar.
        self.tolerance = min(tolerance, doubled_area / length)

    def simplified(self) -> Ring:
        path, count = self.path, self.count
        if count == 4:
            return path[:4]
        shared = {k for k in range(count) if self.corners.uses[path[k]] > 1}  # rings that touch must still touch
        anchors = sorted({0, self._farthest(0, count)[1], *shared})
        pending = list(pairwise([*anchors, count]))[::-1]
        kept = []
        while pending:
            start, end = pending.pop()
            if self._try_shortcut(start, end):
                kept.append(start)
            else:
                middle = self._farthest(start, end)[1]
                pending += [(middle, end), (start, middle)]
        return [path[k] for k in self._refitted(self._pruned(kept, shared), shared)]

    def _pruned(self, kept: list[int], shared: set[int]) -> list[int]:
        """Drop the corners at which an early split turned out to be needless."""
        pruned = [kept[0]]
        for index, after in pairwise([*kept[1:], self.count]):
            if index in shared or not self._try_shortcut(pruned[-1], after):
                pruned.append(index)
        return pruned[1:] if 0 not in shared and self._try_shortcut(pruned[-1], pruned[1] + self.count) else pruned

    def _refitted(self, kept: list[int], shared: set[int]) -> list[int]:
        """Move each corner to a neighbour that fits better, so that a flat side is not left tilted by a pixel."""
        count = self.count
        for k in range(len(kept)):
            if kept[k] in shared:
                continue
            before = kept[k - 1]
            index = before + (kept[k] - before) % count
            after = index + (kept[(k + 1) % len(kept)] - index) % count
            choices = [m for m in (index, index - 1, index + 1, index - 2, index + 2) if before < m < after]
            best = min(
                (self._area_error(before, m) + self._area_error(m, after), rank, m) for rank, m in enumerate(choices)
            )[2]
            if best != index and self._try_shortcut(before, best) and self._try_shortcut(best, after):
                kept[k] = best % count
        return kept

    def _area_error(self, start: int, end: int) -> float:
        """Estimate the area between a chain and its shortcut."""
        (ax, ay), (bx, by) = self.path[start], self.path[end]
        dx, dy = bx - ax, by - ay
        total = sum(
            (abs(x - u) + abs(y - v)) * abs((x + u - 2 * ax) * dy - (y + v - 2 * ay) * dx)
            for (x, y), (u, v) in pairwise(self.path[start : end + 1])
        )
        return total / math.sqrt(dx * dx + dy * dy)

    def _try_shortcut(self, start: int, end: int) -> bool:
        if end == start + 1:
            return True
        chain = self.path[start : end + 1]
        if self._farthest(start, end)[0] > self.tolerance * self.tolerance or not self.corners.allow_shortcut(chain):
            return False
        self.corners.segments.add(frozenset((chain[0], chain[-1])))
        return True

    def _farthest(self, start: int, end: int) -> tuple[float, int]:
        """Return the squared distance and index of the corner farthest from a shortcut. A tie picks the middle one."""
        (ax, ay), (bx, by) = self.path[start], self.path[end]
        dx, dy = bx - ax, by - ay
        span = dx * dx + dy * dy
        most, found = -1.0, [start]
        for k in range(start + 1, end):
            x, y = self.path[k]
            x, y = x - ax, y - ay
            along = x * dx + y * dy
            if along <= 0:
                squared: float = x * x + y * y
            elif along >= span:
                squared = (x - dx) ** 2 + (y - dy) ** 2
            else:
                squared = (x * dy - y * dx) ** 2 / span
            if squared > most:
                most, found = squared, [k]
            elif squared == most:
                found.append(k)
        return most, found[len(found) // 2]
