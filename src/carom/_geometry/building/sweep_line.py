"""The edges that span a level line, in order of x, in a skip list. Those within slop of each other touch."""

from ..._native import memory, vec
from ..._native.runtime import Block
from . import edges

LEVELS = 9  # each holds about a quarter of the one below


class SweepLine:
    """Edge 0 is the head of the list, and stands for both of its ends."""

    def __init__(self, slop: float) -> None:
        self.edges, self.nexts, self.previous = Block(), Block(), Block()
        self.slop = slop

    def edge(self, index: int) -> edges.Edge:
        return edges.edge_of(self.rows, index)

    def reserve(self, count: int) -> int:
        self.rows = edges.edges(self.edges, count)
        self.next_rows = memory.ints(self.nexts, count * LEVELS)
        self.previous_rows = memory.ints(self.previous, count * LEVELS)
        return 0

    def beside(self, index: int, onward: bool) -> int:
        """Return the edge after one, or else the one before it."""
        return (self.next_rows if onward else self.previous_rows)[index * LEVELS]

    def side(self, edge: edges.Edge, point: complex) -> int:
        """Return 1 if a point lies to the +x side of an edge, -1 if to the other, 0 if on it."""
        if point.real < min(edge.low.real, edge.high.real) - self.slop:
            return -1
        if point.real > max(edge.low.real, edge.high.real) + self.slop:
            return 1
        away = vec.dot(edge.normal, point - edge.low)
        return 1 if away > self.slop else -1 if away < -self.slop else 0

    def order_above(self, a: edges.Edge, b: edges.Edge) -> int:
        """Return the side of `a` that `b` is on, where the first of the two ends."""
        return self.side(a, b.high) if b.high.imag <= a.high.imag else -self.side(b, a.high)

    def goes_after(self, listed: edges.Edge, new: edges.Edge) -> bool:
        order = self.side(listed, new.low)
        if order == 0:
            order = self.order_above(listed, new)
        if order == 0:  # a spike thinner than slop still has a true order
            return vec.cross(new.high - new.low, listed.high - listed.low) >= 0
        return order > 0

    def link(self, index: int) -> int:
        """Put an edge in its place, and return the one before it."""
        edge = self.edge(index)
        nexts, previous = self.next_rows, self.previous_rows
        dice = (((index * 40503) & 0xFFFF) * 25173 + (index >> 4)) >> 5 & 0xFFFF
        edge.height = 1
        while edge.height < LEVELS and dice & 3 == 0:
            edge.height += 1
            dice >>= 2
        cursor = 0
        for level in range(LEVELS - 1, -1, -1):
            after = nexts[cursor * LEVELS + level]
            while after and self.goes_after(self.edge(after), edge):
                cursor = after
                after = nexts[cursor * LEVELS + level]
            if level < edge.height:
                nexts[index * LEVELS + level], previous[index * LEVELS + level] = after, cursor
                nexts[cursor * LEVELS + level] = previous[after * LEVELS + level] = index
        return cursor

    def unlink(self, index: int) -> int:
        """Take an edge out, and return the one that was before it."""
        edge = self.edge(index)
        nexts, previous = self.next_rows, self.previous_rows
        for level in range(edge.height):
            before, after = previous[index * LEVELS + level], nexts[index * LEVELS + level]
            nexts[before * LEVELS + level], previous[after * LEVELS + level] = after, before
        edge.height = 0
        return previous[index * LEVELS]

    def first_past(self, point: complex) -> int:
        nexts = self.next_rows
        cursor = 0
        for level in range(LEVELS - 1, -1, -1):
            after = nexts[cursor * LEVELS + level]
            while after and self.side(self.edge(after), point) >= 0:
                cursor = after
                after = nexts[cursor * LEVELS + level]
        return nexts[cursor * LEVELS]
