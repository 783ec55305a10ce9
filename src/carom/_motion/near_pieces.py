# cython: nonecheck=False
"""The convex pieces near a short move, for the shortcuts: from the index, or from a grid that serves a whole crowd.

Both give the same answer. The grid lists a collider piece by piece, because the box of a tile map is mostly empty.
"""

import math

from .._geometry.bodies import poses, structs
from .._geometry.casts import box_shortcuts
from .._native import boxes, memory, num, vec
from .._native.keys import Keys
from .._native.runtime import Block
from .._world.storage import rows
from .._world.storage.store import Store
from . import motion_rows, tolerances, tracking

MOST_NEAR = 8  # more are left to the controller
ENTRIES_A_MEMBER = 32  # a larger grid takes longer to fill than the index takes to search


class NearPieces:
    def __init__(self, store: Store) -> None:
        self.store, self.found = store, Keys()
        self.piece_block, self.heads, self.entries, self.near_block = Block(), Block(), Block(), Block()
        self.pieces, self.near = motion_rows.near_pieces(self.piece_block, 1), memory.ints(self.near_block, MOST_NEAR)
        self.area, self.scale = boxes.empty(), 1.0
        self.columns = self.piece_count = self.listed = self.used = self.count = 0
        self.margin = -1.0  # a cell lists every piece within this of it; negative if there is no grid
        self.crowd, self.groups = motion_rows.membership(0, 0, 0), num.low32(-1)  # as in `Solids`
        self.blocked_by, self.crossing = 0, True  # without `crossing`, what does not block does not matter

    def at(self, index: int) -> motion_rows.NearPiece:
        return motion_rows.near_piece(self.pieces, self.near[index])

    def gather(self, slot: int, box: boxes.Box, motion: complex, since: int) -> int:
        """List the pieces that a body in a box may touch on its way, and count them.

        Returns -1 unless all are upright boxes that are at rest, block it, and have no surface of their own.
        """
        whole, self.count = boxes.union(box, boxes.moved(box, motion)), 0
        center, entry = boxes.center(whole), -2
        if vec.largest(boxes.half(whole)) <= self.margin and boxes.overlap(boxes.around(center, 0.0, 0.0), self.area):
            entry = memory.ints(self.heads, 0)[self.row_of(center.imag) * self.columns + self.column_of(center.real)]
            if entry < 0:
                return 0
        probe = boxes.probe(whole, vec.of(0.0, 0.0), 0.0, 0.0)
        if vec.largest(motion) > boxes.size(box):  # only the straight way is searched, so it must be free
            probe = poses.sweeping(box, motion)
        if entry < 0:
            self.piece_count, group = self.listed, memory.octets(self.store.proxies.groups, 0)[slot]
            self.list_pieces(probe, memory.words(self.store.proxies.partners, 0)[group], since, math.inf)
            for index in range(self.listed, self.piece_count):
                if not self.take(index, slot, probe, since):
                    return -1
            return self.count
        entries, pieces = memory.ints(self.entries, 0), self.pieces
        while entry >= 0:
            if boxes.meets(probe, pieces[entries[entry]].reach) and not self.take(entries[entry], slot, probe, since):
                return -1
            entry = entries[entry + 1]
        return self.count

    def only_piece(self, otherwise: int) -> int:
        """Return a number for `recall`, if just one piece was gathered and it came from the grid."""
        index = self.near[0]
        return index if self.count == 1 and index < self.listed else otherwise

    def recall(self, index: int, box: boxes.Box) -> int:
        """Gather again, within a box that has already given only this piece."""
        self.near[0] = index
        self.count = 1 if boxes.overlap(box, self.at(0).reach) else 0
        return self.count

    def take(self, index: int, own: int, probe: boxes.Probe, since: int) -> bool:
        """Add a piece to those that are near, if it matters. Says whether the shortcuts can deal with it."""
        piece = motion_rows.near_piece(self.pieces, index)
        slot = piece.slot
        if not boxes.meets(probe, piece.reach) or slot == own or not self.store.can_pair(own, slot):
            return True
        traits = rows.trait(self.store.traits, slot)
        if traits.flags & rows.SENSOR or not traits.layer & self.blocked_by:
            return not self.crossing or piece.kind == motion_rows.SWEEP or self.encloses(piece, probe)
        if piece.kind == motion_rows.SWEEP:
            return not tracking.may_have_crossed(
                self.store, slot, since, structs.body(self.store.bodies, own), vec.of(0.0, 0.0)
            )
        if piece.kind != motion_rows.UPRIGHT_BOX or self.count == MOST_NEAR or not vec.is_zero(probe.across):
            return False
        if traits.flags & rows.TRACKED and (
            tracking.has_moved(self.store, slot, since) or tracking.has_mover(self.store, slot)
        ):
            return False
        self.near[self.count] = index
        self.count += 1
        return True

    def encloses(self, piece: motion_rows.NearPiece, probe: boxes.Probe) -> bool:
        """Say whether the body stays inside a zone, and so crosses nothing."""
        box, body = piece.box, structs.body(self.store.bodies, piece.slot)
        if body.flags & structs.DISC:
            across = max(probe.max_x - body.position.real, body.position.real - probe.min_x)
            return (
                vec.length(vec.of(across, max(probe.max_y - body.position.imag, body.position.imag - probe.min_y)))
                < body.reach
            )
        inside = box.min_x < probe.min_x and probe.max_x < box.max_x and box.min_y < probe.min_y
        return piece.kind == motion_rows.UPRIGHT_BOX and inside and probe.max_y < box.max_y

    def list_pieces(self, probe: boxes.Probe, groups: int, since: int, most: float) -> int:
        """Add to `pieces` those that a probe may meet, and the sweeps since some clock, or stop after `most`."""
        self.found.count, groups = 0, groups & self.groups
        region = boxes.of(probe.min_x, probe.min_y, probe.max_x, probe.max_y)
        self.store.broad_phase.index.search(probe, groups, self.found)
        for k in range(self.found.count):
            if self.piece_count <= most and self.is_wanted(self.found.at(k), groups):
                self.add_pieces(self.found.at(k), region)
        if self.store.motion.solid_clock >= since and groups & self.store.moving_groups:
            self.found.count, margin = 0, 1.01 * self.store.motion.longest_sweep(since)
            around = poses.sweeping(boxes.grown(region, margin), vec.of(0.0, 0.0))
            self.store.broad_phase.index.search(around, groups & self.store.moving_groups, self.found)
            for k in range(self.found.count):
                slot = self.found.at(k)
                if not self.is_wanted(slot, groups) or tracking.is_driven(self.store, slot):
                    continue
                if tracking.has_moved(self.store, slot, since):
                    self.add(slot, motion_rows.SWEEP, tracking.swept_box(self.store, slot, since))
        return 0

    def is_wanted(self, slot: int, groups: int) -> bool:
        outside = not tracking.is_member(self.store, self.crowd, slot)
        return outside and groups & num.bit(memory.octets(self.store.proxies.groups, 0)[slot]) != 0

    def add_pieces(self, slot: int, region: boxes.Box) -> int:
        body = structs.body(self.store.bodies, slot)
        geometry, plain = body.geometry, box_shortcuts.is_upright(body)
        if plain and self.store.has_surfaces:
            extra = rows.extra(self.store.extras, slot)
            plain = vec.is_zero(extra.one_way) and vec.is_zero(extra.surface_motion) and not extra.has_bounce
        if plain and body.flags & structs.BOX:
            return self.add(slot, motion_rows.UPRIGHT_BOX, boxes.moved(geometry.box, body.position))
        root, probe = geometry.decomposition, poses.probe_in(body, region, vec.of(0.0, 0.0))
        node = poses.next_leaf(geometry, root, root, probe)
        while node >= 0:
            if plain and poses.is_box(geometry, geometry.nodes[node].piece):
                self.add(slot, motion_rows.UPRIGHT_BOX, boxes.moved(geometry.nodes[node].box, body.position))
            else:
                self.add(slot, motion_rows.OTHER_PIECE, poses.to_world(body, geometry.nodes[node].box))
            node = poses.next_leaf(geometry, root, node + 1, probe)
        return 0

    def add(self, slot: int, kind: int, box: boxes.Box) -> int:
        self.pieces = motion_rows.near_pieces(self.piece_block, self.piece_count + 1)
        piece, body = motion_rows.near_piece(self.pieces, self.piece_count), structs.body(self.store.bodies, slot)
        piece.slot, piece.kind, piece.box, piece.slop = slot, kind, box, poses.slop_of(body)
        piece.reach = boxes.grown(box, 0.5 * poses.padding_of(body))  # the index's boxes have twice that room
        self.piece_count += 1
        return 0

    def clear(self) -> None:
        self.margin, self.listed = -1.0, 0

    def fill(self, area: boxes.Box, margin: float, since: int, members: int) -> int:
        """Make a grid that answers for boxes whose centres lie in an area, and whose half sides are within `margin`."""
        self.clear()
        width, height, most = area.max_x - area.min_x, area.max_y - area.min_y, ENTRIES_A_MEMBER * members + 1024
        side = max(margin, math.sqrt(width * height / (2 * members)), (width + height) / members, poses.TINY)
        self.area, self.scale, self.piece_count, self.used = area, 1 / side, 0, 0
        self.columns = self.column_of(area.max_x) + 1
        cells = self.columns * (self.row_of(area.max_y) + 1)
        heads = memory.ints(self.heads, cells)
        for cell in range(cells):
            heads[cell] = -1
        padded = 1.01 * margin + tolerances.CLEAR * poses.SLOP * boxes.magnitude(area)
        self.list_pieces(poses.sweeping(boxes.grown(area, padded), vec.of(0.0, 0.0)), self.groups, since, most)
        for index in range(self.piece_count - 1, -1, -1):  # from the last, so that each cell lists them in order
            self.add_to_cells(index, boxes.grown(motion_rows.near_piece(self.pieces, index).reach, padded))
            if max(self.used, self.piece_count) > most:
                return 0
        self.margin, self.listed = margin, self.piece_count
        return 0

    def add_to_cells(self, index: int, box: boxes.Box) -> int:
        area, heads, used = self.area, memory.ints(self.heads, 0), self.used
        if not boxes.overlap(box, area):
            return 0
        left, right = self.column_of(max(box.min_x, area.min_x)), self.column_of(min(box.max_x, area.max_x))
        for row in range(self.row_of(max(box.min_y, area.min_y)), self.row_of(min(box.max_y, area.max_y)) + 1):
            entries = memory.ints(self.entries, used + 2 * (right - left + 1))
            for cell in range(row * self.columns + left, row * self.columns + right + 1):
                entries[used], entries[used + 1], heads[cell] = index, heads[cell], used
                used += 2
        self.used = used
        return 0

    def column_of(self, x: float) -> int:
        return num.whole((x - self.area.min_x) * self.scale)

    def row_of(self, y: float) -> int:
        return num.whole((y - self.area.min_y) * self.scale)
