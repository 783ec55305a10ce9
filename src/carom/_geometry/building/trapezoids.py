"""One sweep over an outline, by rising y, that both finds where it crosses itself and cuts it into trapezoids.

In a sound outline, the edges on the sweep line open and close the inside by turns. Those within slop of each other
count as touching, so rounding cannot spoil a sound outline.
"""

import math

from ..._native import boxes, memory, runtime, sorting, vec
from ..._native.runtime import Block
from ..bodies import poses, structs
from . import edges
from .builder import Builder
from .sweep_line import SweepLine

SHALLOW = 2.3283064365386963e-10  # 2**-32: a crossing by less than this share of the size is only touching


def find_crossing(rings: list[list[complex]]) -> complex | None:
    """Return a place where the rings cross or nest wrongly. Each has the inside to its left."""
    box = box_of(rings)
    strict = Sweep(poses.SLOP * boxes.magnitude(box))
    strict.run(rings)
    if not strict.faulty:
        return None
    lenient = Sweep(max(strict.slop, SHALLOW * boxes.size(box)))
    lenient.run(rings)
    return strict.fault if lenient.faulty else None


def fill(rings: list[list[complex]], builder: Builder) -> None:
    """Add the inside of the rings to a builder, as convex pieces."""
    if builder is None:
        raise TypeError("builder must be a Builder, not None")
    box = box_of(rings)
    slop = poses.SLOP * boxes.magnitude(box)
    pieces, arcs = builder.piece_count, builder.arc_count
    while True:
        sweep = Sweep(slop)
        sweep.builder, sweep.filling = builder, True
        sweep.run(rings)
        # Rings that touched may cross by the rounding of some larger coordinates that they once had.
        if not sweep.faulty or not 0 < 64 * slop < boxes.size(box):
            sweep.add_doubled_edges()
            return
        builder.piece_count, builder.arc_count = pieces, arcs
        slop *= 8


def box_of(rings: list[list[complex]]) -> boxes.Box:
    box = boxes.empty()
    for ring in rings:
        for point in ring:
            box = boxes.union(box, boxes.around(point, 0.0, 0.0))
    return box


def levelled(rings: list[list[complex]], slop: float) -> list[list[complex]]:
    """Give corners whose heights differ only by rounding one height, so that an edge is level or clearly not."""
    heights = {point.imag for ring in rings for point in ring}
    shared = {}
    first = last = -math.inf
    for y in sorted(heights):
        if y - last > slop / 4 or y - first > slop / 2:
            first = y
        else:
            shared[y] = first
        last = y
    if not shared:
        return rings
    return [[complex(point.real, shared.get(point.imag, point.imag)) for point in ring] for ring in rings]


class Sweep(SweepLine):
    builder: Builder

    def __init__(self, slop: float) -> None:
        SweepLine.__init__(self, slop)
        self.touched, self.ends, self.order = Block(), Block(), Block()
        self.count = 1
        self.touched_count = 0
        self.y = 0.0
        self.fault = 0j
        self.faulty = self.filling = False

    def run(self, rings: list[list[complex]]) -> int:
        total = 2 * sum(map(len, rings))
        self.reserve(total // 2 + 1)
        ends, order = memory.points(self.ends, total + 2), memory.ints(self.order, total)  # two ends for each edge
        for ring in levelled(rings, self.slop):
            for k in range(len(ring)):
                edge = self.add_edge(ring[k], ring[(k + 1) % len(ring)])
                ends[2 * self.count - 2], ends[2 * self.count - 1] = edge.low, edge.high
        for k in range(total):
            order[k] = k + 2
        sorting.sort(ends, order, memory.ints(self.touched, total), total)
        start = 0
        while start < total:
            self.pair_up()
            self.y = ends[order[start]].imag
            stop = start + 1
            while stop < total and ends[order[stop]].imag == self.y:
                stop += 1
            for kind in range(3):
                for k in range(start, stop):
                    if self.filling or not self.faulty:
                        self.handle(order[k] >> 1, order[k] & 1 == 1, kind)
                    if k & 0xFFF == 0xFFF:
                        runtime.poll()
            if self.faulty and not self.filling:
                return 0
            start = stop
        return self.pair_up()

    def handle(self, index: int, is_high: bool, kind: int) -> int:
        """At each y, the kinds of event are the edges that end, then the level ones, then those that start."""
        edge = self.edge(index)
        if edge.low.imag == edge.high.imag:
            if kind == 1 and not is_high:
                self.check_level(index)
        elif kind == 0 and is_high:
            self.close(edge)
            self.touch(self.beside(index, True))  # it may have lain along this edge, and cancelled it
            self.touch(self.unlink(index))
        elif kind == 2 and not is_high:
            self.touch(self.link(index))
            self.touch(index)
        return 0

    def add_edge(self, start: complex, end: complex) -> edges.Edge:
        edge = self.edge(self.count)
        self.count += 1
        edge.opens = end.imag < start.imag or (end.imag == start.imag and end.real < start.real)
        edge.low, edge.high = (end if edge.opens else start), (start if edge.opens else end)
        edge.normal = -vec.left(vec.unit(edge.high - edge.low))  # toward +x
        edge.partner = -1
        return edge

    def touch(self, index: int) -> int:
        memory.ints(self.touched, self.touched_count + 1)[self.touched_count] = index
        self.touched_count += 1
        return 0

    def check_level(self, index: int) -> int:
        """Look for an edge that passes through a level one."""
        level_edge = self.edge(index)
        cursor = self.first_past(level_edge.low)
        while cursor:
            edge = self.edge(cursor)
            if self.side(edge, level_edge.high) <= 0:
                break
            if edge.low.imag < self.y - self.slop and edge.high.imag > self.y + self.slop:
                self.note_fault(vec.of(x_at(edge, self.y), self.y))
            cursor = self.beside(cursor, True)
        return 0

    def note_fault(self, place: complex) -> None:
        if not self.faulty:
            self.faulty, self.fault = True, place

    def pair_up(self) -> int:
        """Check each edge whose neighbour changed at this y, and start its next trapezoid."""
        for k in range(self.touched_count):
            index = memory.ints(self.touched, 0)[k]
            if index and self.edge(index).height and self.beside(index, True):
                self.check_order(self.edge(index), self.edge(self.beside(index, True)))
        for k in range(self.touched_count):
            index = memory.ints(self.touched, 0)[k]
            if index == 0 or self.edge(index).height:
                self.pair_from(index)
        self.touched_count = 0
        return 0

    def check_order(self, left: edges.Edge, right: edges.Edge) -> None:
        if self.order_above(left, right) < 0:
            run = left.high - left.low
            slant = vec.cross(run, right.high - right.low)
            part = vec.cross(right.low - left.low, right.high - right.low) / slant if slant != 0 else 1.0
            self.note_fault(vec.along(left.low, run, max(0.0, min(1.0, part))))

    def together(self, a: int, b: int) -> bool:
        """Say whether two neighbours lie along each other, so that their order means nothing."""
        if a == 0 or b == 0:
            return False
        first, second = self.edge(a), self.edge(b)
        if min(first.high.imag, second.high.imag) - max(first.low.imag, second.low.imag) <= self.slop:
            return False
        below = self.side(first, second.low) if second.low.imag >= first.low.imag else self.side(second, first.low)
        if below != 0 or self.order_above(first, second) != 0:
            return False
        first.doubled = True
        return True

    def bundle_end(self, index: int, onward: bool) -> int:
        while self.together(index, self.beside(index, onward)):
            index = self.beside(index, onward)
        return index

    def balance(self, index: int, onward: bool) -> int:
        """Return by how many the opening edges outnumber the closing ones, from `index` to the end of its bundle."""
        end = self.bundle_end(index, onward)
        total = 1 if self.edge(index).opens else -1
        while index != end:
            index = self.beside(index, onward)
            total += 1 if self.edge(index).opens else -1
        return total

    def pair_from(self, index: int) -> int:
        """Settle the gap after an edge, and those beyond any bundles beside it that cancel out."""
        left = self.bundle_end(index, True)
        while left and self.balance(left, False) == 0:
            left = self.beside(self.bundle_end(left, False), False)
        change = self.balance(left, False) if left else -1
        inside = change > 0
        while True:
            right = self.beside(left, True)
            if left:
                self.reopen(left, right if inside and right else -1)
            step = self.balance(right, True) if right else 1
            if step != 0:
                if step != -change:
                    self.check_sliver(left, right)
                return self.clear_bundle(right)
            self.clear_bundle(right)
            left = self.bundle_end(right, True)

    def clear_bundle(self, index: int) -> int:
        """Close the trapezoids of all but the last edge of a bundle."""
        while self.together(index, self.beside(index, True)):
            self.close(self.edge(index))
            index = self.beside(index, True)
        return 0

    def add_doubled_edges(self) -> int:
        """Add a piece for each edge that lies along another: they are solid, even with no inside between them."""
        level: list[tuple[float, int]] = []
        for index in range(1, self.count):
            edge = self.edge(index)
            if edge.high.imag - edge.low.imag <= self.slop:
                level.append((edge.low.imag, index))
        level.sort()
        start = 0
        for end in range(1, len(level) + 1):
            if end == len(level) or level[end][0] - level[end - 1][0] > self.slop:
                self.mark_doubled(level[start:end])
                start = end
        for index in range(1, self.count):
            edge = self.edge(index)
            if edge.doubled:
                self.builder.add_capsule(edge.low, edge.high, 0.0, structs.DECOMPOSITION)
        return 0

    def mark_doubled(self, row: list[tuple[float, int]]) -> int:
        """Mark the level edges of one row that run over an earlier one."""
        spans = []
        for _, index in row:
            edge = self.edge(index)
            spans.append((min(edge.low.real, edge.high.real), max(edge.low.real, edge.high.real), index))
        reached = -math.inf
        for low, high, index in sorted(spans):
            if low < reached - self.slop:
                self.edge(index).doubled = True
            reached = max(reached, high)
        return 0

    def check_sliver(self, left: int, right: int) -> int:
        """Blame two neighbours that both open or both close, unless one of them is over within slop."""
        for k in range(2):
            index = right if k else left
            if index and self.edge(index).high.imag - self.y <= self.slop:
                return 0
        edge = self.edge(right if right else left)
        if left and self.edge(left).low.imag > edge.low.imag:
            edge = self.edge(left)
        self.note_fault(vec.of(x_at(edge, self.y), self.y))
        return 0

    def reopen(self, index: int, partner: int) -> int:
        edge = self.edge(index)
        if edge.partner != partner:
            self.close(edge)
            edge.partner, edge.since = partner, self.y
        return 0

    def close(self, left: edges.Edge) -> int:
        """End the trapezoid that an edge has open. Its slanted sides keep their edges' own normals."""
        partner = left.partner
        left.partner = -1
        if partner < 0 or not self.filling or self.y <= left.since:
            return 0
        right = self.edge(partner)
        low, high = left.since, self.y
        low_x, high_x = x_at(left, low), x_at(left, high)
        self.builder.begin(4, structs.DECOMPOSITION, 0.0)
        self.builder.add_arc(vec.of(low_x, low), -left.normal, 0.0)
        self.builder.add_arc(vec.of(max(low_x, x_at(right, low)), low), vec.of(0.0, -1.0), 0.0)
        self.builder.add_arc(vec.of(max(high_x, x_at(right, high)), high), right.normal, 0.0)
        return self.builder.add_arc(vec.of(high_x, high), vec.of(0.0, 1.0), 0.0)


def x_at(edge: edges.Edge, y: float) -> float:
    if y >= edge.high.imag:
        return edge.high.real
    run = edge.high - edge.low
    return edge.low.real + (y - edge.low.imag) * run.real / run.imag
