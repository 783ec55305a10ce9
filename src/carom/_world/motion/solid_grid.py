# cython: nonecheck=False
"""The solids around a crowd, listed by cell for one call, so that a member in the open need not search the index.

A solid at rest is listed piece by piece, because the box of a tile map or of a concave wall is mostly empty.
"""

import math

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts
from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import changes, rows
from ..storage.store import Store

MOST_NEAR = 8
LONGEST_LIST = 32  # the index is quicker than a longer one
ENTRIES_A_MEMBER = 16


class SolidGrid:
    def __init__(self, store: Store) -> None:
        self.store, self.found = store, Keys()
        self.boxes, self.owners = Block(), Block()  # for each piece: its box; its slot if it fills that box, or -1
        self.heads, self.entries, self.near = Block(), Block(), Block()
        self.area, self.scale, self.padded = boxes.empty(), 1.0, 0.0
        self.columns = self.piece_count = self.used = 0
        self.margin = -1.0  # a cell lists every piece within this of it; negative if there is no grid

    def clear(self) -> None:
        self.margin = -1.0

    def fill(self, area: boxes.Box, margin: float, wanted: int, fast: Keys, members: int, start: int, end: int) -> int:
        """List the solids of the `wanted` groups near an area, other than the slots from `start` to `end`."""
        width, height, still = area.max_x - area.min_x, area.max_y - area.min_y, vec.of(0.0, 0.0)
        side = max(margin, math.sqrt(width * height / (2 * members)), (width + height) / members, 1e-30)
        self.area, self.scale, self.margin = area, 1 / side, -1.0
        self.columns = self.column_of(area.max_x) + 1
        cells = self.columns * (self.row_of(area.max_y) + 1)
        heads = memory.ints(self.heads, cells)
        for cell in range(cells):
            heads[cell] = -1
        self.found.count = self.piece_count = self.used = 0
        self.padded = 1.01 * margin + 4 * poses.PADDING * boxes.magnitude(area)
        around = boxes.grown(area, self.padded + self.store.motion.longest_move())
        self.store.broad_phase.index.search(poses.sweeping(around, still), wanted, self.found)
        for k in range(fast.count):
            self.found.add(memory.keys(fast.block, 0)[k])
        groups, most = memory.octets(self.store.proxies.groups, 0), 2 * ENTRIES_A_MEMBER * members + 1024
        for k in range(self.found.count):
            slot = num.second(memory.keys(self.found.block, 0)[k])
            if start <= slot < end or not wanted & num.bit(groups[slot]):
                continue
            body, swept = structs.body(self.store.bodies, slot), self.last_sweep(slot)
            if swept > 0:
                self.add(boxes.grown(poses.box_of(body), swept + poses.padding_of(body)), -1)
            else:
                root, probe = body.geometry.decomposition, poses.probe_in(body, around, still)
                node = poses.next_leaf(body.geometry, root, root, probe)
                while node >= 0 and self.used <= most:
                    piece = body.geometry.nodes[node].piece
                    if is_box(body, piece) and vec.is_zero(rows.extra(self.store.extras, slot).one_way):
                        self.add(poses.piece_box(body.geometry, piece, body.position, body.rotation), slot)
                    else:
                        self.add(poses.to_world(body, body.geometry.nodes[node].box), -1)
                    node = poses.next_leaf(body.geometry, root, node + 1, probe)
            # A member's own padding must cover the slop of every solid, which a huge one would exceed.
            if self.used > most or 64 * poses.slop_of(body) > 0.001 * margin:
                return 0
        self.margin = margin
        return 0

    def add(self, box: boxes.Box, owner: int) -> int:
        area, piece, wide = self.area, self.piece_count, boxes.grown(box, self.padded)
        if not boxes.overlap(wide, area):
            return 0
        boxes.boxes(self.boxes, piece + 1)[piece], memory.ints(self.owners, piece + 1)[piece] = box, owner
        left, right = self.column_of(max(wide.min_x, area.min_x)), self.column_of(min(wide.max_x, area.max_x))
        heads, used = memory.ints(self.heads, 0), self.used
        for row in range(self.row_of(max(wide.min_y, area.min_y)), self.row_of(min(wide.max_y, area.max_y)) + 1):
            entries = memory.ints(self.entries, used + 2 * (right - left + 1))
            for cell in range(row * self.columns + left, row * self.columns + right + 1):
                entries[used], entries[used + 1], heads[cell] = piece, heads[cell], used
                used += 2
        self.piece_count, self.used = piece + 1, used
        return 0

    def last_sweep(self, slot: int) -> float:
        """Return how much of a solid's last move can push a mover."""
        extra = rows.extra(self.store.extras, slot)
        if extra.driven or extra.last_move_clock < max(self.store.motion.expiry, 1):
            return 0.0
        length = changes.last_move_length(self.store, slot)
        if not rows.trait(self.store.traits, slot).flags & rows.FAST:
            length = min(length, self.store.motion.longest_move())
        return 1.01 * length

    def column_of(self, x: float) -> int:
        return num.whole((x - self.area.min_x) * self.scale)

    def row_of(self, y: float) -> int:
        return num.whole((y - self.area.min_y) * self.scale)

    def gather(self, point: complex, reach: float, motion: complex) -> int:
        """List in `near` the pieces that a circle may touch on its way, and count them; -1 if it cannot tell."""
        if reach + vec.largest(motion) > self.margin or not boxes.overlap(boxes.around(point, 0.0, 0.0), self.area):
            return -1
        entry = memory.ints(self.heads, 0)[self.row_of(point.imag) * self.columns + self.column_of(point.real)]
        if entry < 0:
            return 0
        reach += 0.002 * self.margin + poses.PADDING * vec.largest(point)
        path = boxes.union(boxes.around(point, 0.0, 0.0), boxes.around(point + motion, 0.0, 0.0))
        entries, listed, box = memory.ints(self.entries, 0), boxes.boxes(self.boxes, 0), boxes.grown(path, reach)
        near, count, tested = memory.ints(self.near, MOST_NEAR), 0, 0
        while entry >= 0:
            piece = entries[entry]
            if boxes.overlap(box, listed[piece]) and boxes.gap(path, listed[piece]) <= reach:
                if count == MOST_NEAR:
                    return -1
                near[count] = piece
                count += 1
            entry, tested = entries[entry + 1], tested + 1
            if tested > LONGEST_LIST:
                return -1
        return count


def is_box(body: structs.Body, index: int) -> bool:
    """Say whether a piece is an upright rectangle."""
    piece = structs.piece_of(body.geometry, index)
    if piece.corners != 4 or piece.radius != 0 or not box_shortcuts.is_upright(body):
        return False
    lean = 0.0
    for k in range(piece.first, piece.first + piece.count):
        lean += abs(body.geometry.arcs[k].normal.real * body.geometry.arcs[k].normal.imag)
    return lean == 0
