"""A Bentley-Ottmann sweep that cuts segments where they cross, or pass within slop of a corner.

A cut bends a segment by a rounding error, which may make new crossings, so the sweep is repeated until it cuts nothing.
Every sign that rounding could have spoilt makes a cut. So the last sweep is exact, and its winding numbers are right.
"""

from heapq import heappop, heappush

from ..._native import memory, runtime, sorting, vec
from ..._native.keys import Slots
from ..._values.errors import LimitError
from ..building import edges
from ..building.sweep_line import SweepLine
from . import segments
from .arrangement import Arrangement


class Noder(SweepLine):
    """After a sweep with no cuts, `found` lists the edges of the result, each joined to its follower."""

    def __init__(self, graph: Arrangement, rule: int, slop: float, limit: int) -> None:
        SweepLine.__init__(self, slop)
        self.graph, self.rule, self.limit = graph, rule, limit
        self.found, self.around = Slots(), Slots()
        self.swaps: list[tuple[float, float, int, int]] = []
        self.due = 0j  # the place of the first swap
        self.nodes = self.crossings = 0
        self.exact = True

    def run(self) -> bool:
        """Sweep once, and say whether nothing had to be cut."""
        graph = self.graph
        self.nodes = self.found.count = 0
        self.exact = True
        memory.ints(self.found.block, graph.count)
        self.reserve(16)
        start = 1
        for rank in range(graph.ranked_count):
            corner = memory.ints(graph.ranked, 0)[rank]
            while self.swaps and not sorting.precedes(graph.place(corner), self.due):
                self.swap()
            end = start
            while end <= graph.count and graph.segment(end).low == corner:
                end += 1
            if end > start or graph.corner(corner).ending:
                self.visit(corner, start, end)
            start = end
            if rank & 0xFFF == 0xFFF:
                runtime.poll()
        return self.exact

    def at(self, node: int) -> int:
        return self.edge(node).segment

    def seat(self, index: int, node: int) -> int:
        self.edge(node).segment = index
        self.graph.segment(index).node = node
        return 0

    def visit(self, corner: int, start: int, end: int) -> int:
        """Take out the segments that end at a corner, and put in those from `start` to `end`, which begin there."""
        graph = self.graph
        ending = graph.corner(corner).ending
        self.around.count = 0
        node = graph.segment(ending).node if ending else 0
        if ending and self.exact:
            self.list_endings(corner, node)
        if ending and end == start + 1 and not graph.segment(ending).next_ending:
            self.seat(start, node)
        else:
            while ending:
                node = self.unlink(graph.segment(ending).node)
                ending = graph.segment(ending).next_ending
            for index in range(start, end):
                node = self.nodes = self.nodes + 1
                self.reserve(node + 1)
                self.seat(index, node)
                self.link(node)
        while node and self.side_of(self.at(node), corner) == 0:
            node = self.beside(node, False)
        while True:
            after = self.beside(node, True)
            self.check(node, after)
            if not after or self.side_of(self.at(after), corner) != 0:
                break
            if self.exact:
                self.wind(self.at(node), self.at(after))
            node = after
        return self.join(corner) if self.exact else 0

    def side_of(self, index: int, corner: int) -> int:
        """Return 1 if a corner is to the right of a segment that spans it, -1 if to the left, and 0 if on it."""
        graph = self.graph
        segment = graph.segment(index)
        if corner == segment.low or corner == segment.high:
            return 0
        low, high, point = graph.place(segment.low), graph.place(segment.high), graph.place(corner)
        if point.real < min(low.real, high.real) - self.slop:
            return -1
        if point.real > max(low.real, high.real) + self.slop:
            return 1
        away = vec.cross(point - low, high - low)
        if abs(away) > self.slop * vec.largest(high - low):
            return 1 if away > 0 else -1
        self.exact = False
        graph.cut(index, corner)
        if graph.cut_count > 8 * self.limit:
            self.refuse()
        return 0

    def order_at(self, a: int, b: int, at_end: bool) -> int:
        """Return the side of `a` that `b` is on, where the first of the two ends or else where the last begins."""
        graph = self.graph
        mine = graph.segment(a).high if at_end else graph.segment(a).low
        theirs = graph.segment(b).high if at_end else graph.segment(b).low
        if (graph.corner(theirs).rank < graph.corner(mine).rank) == at_end:
            return self.side_of(a, theirs)
        return -self.side_of(b, mine)

    def goes_after(self, listed: edges.Edge, new: edges.Edge) -> bool:
        order = self.order_at(listed.segment, new.segment, False)
        return (order if order != 0 else self.order_at(listed.segment, new.segment, True)) >= 0

    def check(self, left: int, right: int) -> int:
        """Plan to swap two neighbours that end in the other order. No pair can swap twice, so the sweep ends."""
        if not left or not right or self.order_at(self.at(left), self.at(right), True) >= 0:
            return 0
        a, b = self.at(left), self.at(right)
        self.exact = False
        when = vec.of(0.0, -1e300)  # at once, if rounding has misplaced one of them
        if self.order_at(a, b, False) > 0:
            when = self.crossing(a, b)
            for k in range(2):
                high = self.graph.place(self.graph.segment(b if k else a).high)
                if sorting.precedes(high, when):
                    when = high
        heappush(self.swaps, (when.imag, when.real, a, b))
        self.due = vec.of(self.swaps[0][1], self.swaps[0][0])
        return 0

    def swap(self) -> int:
        _, _, a, b = heappop(self.swaps)
        if self.swaps:
            self.due = vec.of(self.swaps[0][1], self.swaps[0][0])
        graph = self.graph
        left, right = graph.segment(a).node, graph.segment(b).node
        if self.beside(left, True) != right:
            return 0
        self.crossings += 1
        if self.crossings > self.limit:
            self.refuse()
        if self.crossings & 0xFFF == 0:
            runtime.poll()
        if self.order_at(a, b, False) > 0:
            corner = graph.add_corner(self.crossing(a, b))
            graph.cut(a, corner)
            graph.cut(b, corner)
        self.seat(b, left)
        self.seat(a, right)
        self.check(self.beside(left, False), left)
        return self.check(right, self.beside(right, True))

    def refuse(self) -> int:
        raise LimitError(f"the outlines cross more than {self.limit:,} times, which is the limit; simplify them")

    def crossing(self, a: int, b: int) -> complex:
        graph = self.graph
        p, q = graph.place(graph.segment(a).low), graph.place(graph.segment(a).high)
        r, s = graph.place(graph.segment(b).low), graph.place(graph.segment(b).high)
        return meeting(r, s, p, q) if p.real == q.real or p.imag == q.imag else meeting(p, q, r, s)

    def holds(self, first: int, second: int) -> bool:
        if self.rule == segments.EVEN_ODD:
            return first & 1 != 0
        if self.rule == segments.NONZERO:
            return first != 0
        if self.rule == segments.UNION:
            return first > 0 or second > 0
        return first > 0 and (second > 0) == (self.rule == segments.INTERSECTION)

    def wind(self, before: int, index: int) -> int:
        """Work out what lies on each side of a new segment, from its neighbour on the left."""
        left, segment = self.graph.segment(before), self.graph.segment(index)
        segment.first_right, segment.second_right = left.first_right + segment.first, left.second_right + segment.second
        segment.opens = self.holds(segment.first_right, segment.second_right)
        segment.left_edge = segment.right_edge = left.right_edge
        if segment.opens != left.opens:
            segment.right_edge = index
            self.found.add(index)
            self.around.add(index)
        return 0

    def list_endings(self, corner: int, node: int) -> int:
        """List the result's edges that end at a corner, from right to left."""
        graph = self.graph
        while self.beside(node, True) and graph.segment(self.at(self.beside(node, True))).high == corner:
            node = self.beside(node, True)
        while node and graph.segment(self.at(node)).high == corner:
            if graph.segment(self.at(node)).right_edge == self.at(node):
                self.around.add(self.at(node))
            node = self.beside(node, False)
        return 0

    def join(self, corner: int) -> int:
        """Lead each edge that arrives at a corner to the next one around it, which bounds the same face."""
        around, count = memory.ints(self.around.block, 0), self.around.count
        self.graph.corner(corner).degree = count
        for k in range(count):
            segment = self.graph.segment(around[k])
            if end_of(segment) == corner:
                segment.follower = around[k + 1 if k + 1 < count else 0]
        return 0


def end_of(edge: segments.Segment) -> int:
    """Return the corner at which an edge of the result arrives, when it has the inside to its left."""
    return edge.low if edge.opens else edge.high


def meeting(p: complex, q: complex, r: complex, s: complex) -> complex:
    """Return where `pq` crosses `rs`. It is exactly on a level or upright `rs`, and rounded once for whole numbers."""
    if r.real == s.real:
        before, after = abs(p.real - r.real), abs(q.real - r.real)
    elif r.imag == s.imag:
        before, after = abs(p.imag - r.imag), abs(q.imag - r.imag)
    else:
        before, after = abs(vec.cross(s - r, p - r)), abs(vec.cross(s - r, q - r))
    if before + after == 0:
        return p
    x = r.real if r.real == s.real else between(p.real, q.real, before, after)
    return vec.of(x, r.imag if r.imag == s.imag else between(p.imag, q.imag, before, after))


def between(start: float, end: float, before: float, after: float) -> float:
    return start if start == end else (start * after + end * before) / (before + after)
