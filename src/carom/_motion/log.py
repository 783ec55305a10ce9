# cython: nonecheck=False
"""What a world keeps of motion beside its rows: the clock, each mover's objects, and the contacts for the next step."""

from __future__ import annotations

import itertools
from typing import Any
from weakref import WeakKeyDictionary

from .._native import memory, num
from .._native.runtime import Block
from . import motion_rows

_serials = itertools.count()


class MotionLog:
    def __init__(self) -> None:
        self.clock = 1  # it advances after each move of a mover or a crowd; only the order of two clocks means anything
        self.settings: dict[int, Any] = {}  # by id, as are the next five: those of the mover that it last had
        self.moves: dict[int, Any] = {}  # its last result
        self.unreported: dict[int, Any] = {}  # the hits, their rules and the ride that its next result begins with
        self.dropped: dict[int, Any] = {}  # if it is dropping: the id and the number of each piece that it passes
        self.paths: dict[int, Any] = {}  # if it is fast: the corners of its last move, and the same pair before that
        self.former_shapes: dict[int, Any] = {}  # pairs of a clock and the shape that it had until then, latest first
        self.assigned: Any = None  # the settings of each mover, by those that it was made with, if they differ
        self.shares_assigned = False
        self.contacts, self.contact_count, self.held_count = Block(), 0, 0  # those that are held come first
        # The rest decides no answer.
        self.serial, self.merge_at = next(_serials), 4096
        self.any_restarted = False  # a row may have that flag
        self.solid_clock = 0  # no solid has moved later than this
        self.sweep_clocks, self.sweep_lengths, self.sweep_count = Block(), Block(), 0

    def copy(self) -> MotionLog:
        twin = MotionLog()
        twin.clock, twin.any_restarted = self.clock, self.any_restarted
        twin.settings, twin.moves, twin.unreported = self.settings.copy(), self.moves.copy(), self.unreported.copy()
        twin.paths, twin.former_shapes = self.paths.copy(), self.former_shapes.copy()
        twin.dropped, twin.assigned = self.dropped.copy(), self.assigned
        twin.shares_assigned = self.shares_assigned = True
        twin.contact_count, twin.held_count = self.contact_count, self.held_count
        for k in range(self.contact_count - 1, -1, -1):  # from the last, so that the block grows once
            motion_rows.copy_contact(motion_rows.contact(twin.contacts, k), motion_rows.contact(self.contacts, k))
        for k in range(self.sweep_count):
            twin.note_sweep(memory.keys(self.sweep_clocks, 0)[k], memory.doubles(self.sweep_lengths, 0)[k])
        return twin

    def forget(self, identity: int) -> int:
        for table in self.settings, self.moves, self.unreported, self.dropped, self.paths, self.former_shapes:
            table.pop(identity, None)
        return 0

    def assign(self, initial: object, settings: object) -> int:
        if self.assigned is None or self.shares_assigned:
            self.assigned, self.shares_assigned = WeakKeyDictionary(self.assigned or {}), False
        self.assigned[initial] = settings
        return 0

    def add_corners(self, identity: int, corners: list[complex]) -> int:
        self.paths[identity] = corners, self.paths.get(identity)
        return 0

    def corners_of(self, identity: int) -> list[complex]:
        """Return where each segment began that a fast mover has travelled since the last step."""
        moves, link = [], self.paths.get(identity)
        while link is not None:
            corners, link = link
            moves.append(corners)
        return [corner for corners in reversed(moves) for corner in corners]

    def note_sweep(self, clock: int, length: float) -> int:
        """Call when a solid has moved. The lengths that are kept at least halve from each to the next."""
        count = self.sweep_count
        clocks, lengths = memory.keys(self.sweep_clocks, count + 1), memory.doubles(self.sweep_lengths, count + 1)
        while count and lengths[count - 1] <= 2 * length:
            count -= 1
        if count < self.sweep_count:
            length = max(length, lengths[count])
        clocks[count], lengths[count] = clock, length
        self.sweep_count, self.solid_clock = count + 1, clock
        return 0

    def longest_sweep(self, since: int) -> float:
        """Return a distance that no solid's sweep from some clock on exceeds."""
        for k in range(self.sweep_count):
            if num.wide(memory.keys(self.sweep_clocks, 0)[k]) >= since:
                return motion_rows.WAYPOINTS * memory.doubles(self.sweep_lengths, 0)[k]
        return 0.0

    def add_contact(self, mover: int, other: int, mover_slot: int, other_slot: int, kind: int) -> int:
        row = motion_rows.contact(self.contacts, self.contact_count)
        row.mover, row.other, row.mover_slot, row.other_slot = mover, other, mover_slot, other_slot
        row.clock, row.kind = self.clock, kind
        self.contact_count += 1
        self.held_count += kind == motion_rows.HELD
        return 0

    def holds(self, first: int, second: int) -> bool:
        """Say whether the last step counted two colliders as touching for a mover's sake. The lower id is first."""
        low, high = 0, self.held_count
        while low < high:
            middle = (low + high) >> 1
            row = motion_rows.contact(self.contacts, middle)
            if row.mover == first and row.other == second:
                return True
            if row.mover < first or (row.mover == first and row.other < second):
                low = middle + 1
            else:
                high = middle
        return False

    def note_step(self) -> int:
        self.paths.clear()
        self.contact_count = self.held_count = 0
        self.any_restarted = False
        return 0
