# cython: nonecheck=False
"""The solids around a crowd, listed by cell for one call, so that a member in the open need not search the index."""

import math

from ..._geometry.bodies import poses, structs
from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import changes, rows
from ..storage.store import Store

NONE, SEVERAL = -1, -2
LONGEST_LIST = 32  # the index is quicker than a longer one
ENTRIES_A_MEMBER = 16


class SolidGrid:
    def __init__(self, store: Store) -> None:
        self.store, self.found = store, Keys()
        self.boxes, self.heads, self.entries = Block(), Block(), Block()
        self.area, self.scale, self.columns = boxes.empty(), 1.0, 0
        self.margin = -1.0  # a cell lists every solid within this of it; negative if there is no grid

    def clear(self) -> None:
        self.margin = -1.0

    def fill(self, area: boxes.Box, margin: float, wanted: int, fast: Keys, members: int, start: int, end: int) -> int:
        """List the solids of the `wanted` groups near an area, other than the slots from `start` to `end`."""
        width, height = area.max_x - area.min_x, area.max_y - area.min_y
        side = max(margin, math.sqrt(width * height / members), (width + height) / members, 1e-30)
        self.area, self.scale, self.margin = area, 1 / side, -1.0
        self.columns = self.column_of(area.max_x) + 1
        cells = self.columns * (self.row_of(area.max_y) + 1)
        heads = memory.ints(self.heads, cells)
        for cell in range(cells):
            heads[cell] = -1
        self.found.count, padded = 0, 1.01 * margin + poses.PADDING * boxes.magnitude(area)
        probe = poses.sweeping(boxes.grown(area, padded + self.store.motion.longest_move()), vec.of(0.0, 0.0))
        self.store.broad_phase.index.search(probe, wanted, self.found)
        for k in range(fast.count):
            self.found.add(memory.keys(fast.block, 0)[k])
        listed, groups, used = boxes.boxes(self.boxes, self.found.count), memory.octets(self.store.proxies.groups, 0), 0
        for k in range(self.found.count):
            slot = num.second(memory.keys(self.found.block, 0)[k])
            if start <= slot < end or not wanted & num.bit(groups[slot]):
                continue
            listed[k] = self.swept_box(slot)
            box = boxes.grown(listed[k], padded)
            if not boxes.overlap(box, area):
                continue
            left, right = self.column_of(max(box.min_x, area.min_x)), self.column_of(min(box.max_x, area.max_x))
            for row in range(self.row_of(max(box.min_y, area.min_y)), self.row_of(min(box.max_y, area.max_y)) + 1):
                entries = memory.ints(self.entries, used + 2 * (right - left + 1))
                for cell in range(row * self.columns + left, row * self.columns + right + 1):
                    entries[used], entries[used + 1], heads[cell] = k, heads[cell], used
                    used += 2
            if used > 2 * ENTRIES_A_MEMBER * members + 1024:
                return 0
        self.margin = margin
        return 0

    def swept_box(self, slot: int) -> boxes.Box:
        """Return a box around a solid, and around as much of its last move as can push a mover."""
        body, extra = structs.body(self.store.bodies, slot), rows.extra(self.store.extras, slot)
        margin = poses.padding_of(body)
        if extra.last_move_clock >= max(self.store.motion.expiry, 1) and not extra.driven:
            length = 1.01 * changes.last_move_length(self.store, slot)
            fast = rows.trait(self.store.traits, slot).flags & rows.FAST != 0
            margin += length if fast else min(length, 1.01 * self.store.motion.longest_move())
        return boxes.grown(poses.box_of(body), margin)

    def column_of(self, x: float) -> int:
        return num.whole((x - self.area.min_x) * self.scale)

    def row_of(self, y: float) -> int:
        return num.whole((y - self.area.min_y) * self.scale)

    def near(self, point: complex, reach: float) -> int:
        """Return the slot of the only solid that may be within reach of a point, or `NONE`, or else `SEVERAL`."""
        if reach > self.margin or not boxes.overlap(boxes.around(point, 0.0, 0.0), self.area):
            return SEVERAL
        entry = memory.ints(self.heads, 0)[self.row_of(point.imag) * self.columns + self.column_of(point.real)]
        if entry < 0:
            return NONE
        reach += poses.PADDING * (vec.largest(point) + reach)
        entries, listed, box = (
            memory.ints(self.entries, 0),
            boxes.boxes(self.boxes, 0),
            boxes.around(point, reach, reach),
        )
        only, tested = NONE, 0
        while entry >= 0:
            if boxes.overlap(box, listed[entries[entry]]):
                if only != NONE:
                    return SEVERAL
                only = num.second(memory.keys(self.found.block, 0)[entries[entry]])
            entry, tested = entries[entry + 1], tested + 1
            if tested > LONGEST_LIST:
                return SEVERAL
        return only
