# cython: nonecheck=False
"""Finds the colliders nearest to a body, best first (Hjaltason and Samet, "Distance Browsing in Spatial Databases").

One queue holds colliders by the gap between the boxes, and then again by the true gap. It is fed from ever wider
rings about the body, which start where the colliders do.
"""

import math

from ..._geometry.bodies import poses, structs
from ..._geometry.distance import gaps
from ..._native import boxes, memory, num, vec
from ..._native.runtime import Block
from .context import QueryContext

FARTHEST = 1e13  # no two colliders are so far apart
SHORT = 1 - 1e-12  # keeps a gap between boxes below the true gap, however both are rounded
MEASURED = 1 << 30  # marks a queued slot whose gap is the true one, and so sorts it after its equals


class NearestSearch:
    """After `run`, `slots` and `gaps` hold the answer, nearest first and then by id."""

    def __init__(self) -> None:
        self.slots, self.gaps, self.queued_slots, self.queued_gaps = Block(), Block(), Block(), Block()
        self.count = self.queued = 0

    def run(self, context: QueryContext, wanted: int, within: float) -> int:
        """Find so many colliders, no farther than `within` from the context's body."""
        self.count = self.queued = 0
        own, extent = poses.box_of(context.body), context.store.broad_phase.index.extent(context.wanted)
        if wanted == 0 or extent.min_x > extent.max_x:
            return 0
        start, limit = boxes.gap(own, extent) * SHORT, min(within, FARTHEST)
        stride = context.store.broad_phase.index.stride(context.wanted)
        stride = max(stride, 1e-11 * (boxes.magnitude(own) + start), 1e-30)
        depth, searched = stride / 16 if start > stride else stride / 2, -1.0  # from afar, even a thin ring is long
        while self.count < wanted and searched < limit:
            radius = min(start + depth, limit)
            if self.count + 1 == wanted and self.queued:  # the front of the queue has been measured
                radius = min(radius, memory.doubles(self.queued_gaps, 0)[0])
            if radius >= farthest_gap(own, extent):
                radius = limit
            self.feed(context, own, ring_probe(own, extent, radius), searched, radius)
            self.drain(context, wanted, radius)
            searched = radius
            depth *= 2.0 if depth < 1024 * stride else 8.0
        return 0

    def feed(self, context: QueryContext, own: boxes.Box, probe: boxes.Probe, inner: float, outer: float) -> int:
        """Queue every box in a ring. `context.admit` would also look at the bodies, and drop some for good."""
        context.found.count = 0
        context.store.broad_phase.index.search(probe, context.wanted, context.found)
        found, box = memory.keys(context.found.block, 0), boxes.boxes(context.store.proxies.boxes, 0)
        for k in range(context.found.count):
            slot = num.second(found[k])
            least = boxes.gap(own, box[slot]) * SHORT
            if inner < least <= outer:
                self.push(least, slot)
        return 0

    def drain(self, context: QueryContext, wanted: int, radius: float) -> int:
        """Take from the queue what nothing beyond `radius` can beat."""
        while self.count < wanted and self.queued and memory.doubles(self.queued_gaps, 0)[0] <= radius:
            gap, slot = memory.doubles(self.queued_gaps, 0)[0], num.second(memory.ints(self.queued_slots, 0)[0])
            self.pop()
            if slot < MEASURED:
                self.measure(context, slot)
            else:
                memory.ints(self.slots, self.count + 1)[self.count] = slot - MEASURED
                memory.doubles(self.gaps, self.count + 1)[self.count] = gap
                self.count += 1
        return 0

    def measure(self, context: QueryContext, slot: int) -> int:
        group = memory.octets(context.store.proxies.groups, 0)[slot]  # the index may not know that it has changed
        if context.wanted & num.bit(group) and context.admits(slot):
            gap = gaps.gap(context.scratch, context.body, structs.body(context.store.bodies, slot))
            self.push(gap, slot + MEASURED)
        return 0

    def push(self, gap: float, slot: int) -> int:
        heap, slots = memory.doubles(self.queued_gaps, self.queued + 1), memory.ints(self.queued_slots, self.queued + 1)
        place = self.queued
        self.queued += 1
        while place and precedes(gap, slot, heap[(place - 1) >> 1], slots[(place - 1) >> 1]):
            parent = (place - 1) >> 1
            heap[place], slots[place] = heap[parent], slots[parent]
            place = parent
        heap[place], slots[place] = gap, slot
        return 0

    def pop(self) -> int:
        heap, slots = memory.doubles(self.queued_gaps, 0), memory.ints(self.queued_slots, 0)
        self.queued -= 1
        last, place, child = self.queued, 0, 1
        while child < last:
            if child + 1 < last and precedes(heap[child + 1], slots[child + 1], heap[child], slots[child]):
                child += 1
            if precedes(heap[last], slots[last], heap[child], slots[child]):
                break
            heap[place], slots[place] = heap[child], slots[child]
            place, child = child, 2 * child + 1
        heap[place], slots[place] = heap[last], slots[last]
        return 0


def precedes(gap: float, slot: int, other_gap: float, other_slot: int) -> bool:
    return gap < other_gap or (gap == other_gap and slot < other_slot)


def farthest_gap(own: boxes.Box, extent: boxes.Box) -> float:
    x = max(extent.max_x - own.max_x, own.min_x - extent.min_x)
    y = max(extent.max_y - own.max_y, own.min_y - extent.min_y)
    return math.sqrt(x * x + y * y)


def ring_probe(own: boxes.Box, extent: boxes.Box, radius: float) -> boxes.Probe:
    """Return a probe for the part of `extent` that lies within `radius` of `own`."""
    reach = radius * (1 + 4e-12)
    x = max(0.0, extent.min_x - own.max_x) - max(0.0, own.min_x - extent.max_x)
    y = max(0.0, extent.min_y - own.max_y) - max(0.0, own.min_y - extent.max_y)
    wide, tall = math.sqrt(max(0.0, reach * reach - y * y)), math.sqrt(max(0.0, reach * reach - x * x))
    box = boxes.of(own.min_x - wide, own.min_y - tall, own.max_x + wide, own.max_y + tall)
    if x == 0 or y == 0:
        return boxes.probe(box, vec.of(0.0, 0.0), 0.0, 0.0)
    toward = vec.unit(vec.of(x, y))  # the ring cuts off a corner, so a band leaves out half of the box
    corner = vec.of(own.max_x if x > 0 else own.min_x, own.max_y if y > 0 else own.min_y)
    near, padding = vec.length(vec.of(x, y)), poses.PADDING * (boxes.magnitude(own) + reach)
    return boxes.probe(box, toward, vec.dot(toward, corner) + 0.5 * (near + reach), 0.5 * abs(reach - near) + padding)
