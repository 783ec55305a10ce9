# cython: nonecheck=False
"""What movers need to know of a world's recent past, and what the next step needs to know of theirs."""

from __future__ import annotations

import itertools
from typing import Any
from weakref import WeakKeyDictionary

from ..._native import memory
from ..._native.runtime import Block
from . import contact_rows

# Should a world never step, only so much is kept of its fast movers' paths.
MOST_LEGS = 1024
MOST_GLANCES = 65536

_serials = itertools.count()


class MotionLog:
    def __init__(self) -> None:
        self.serial = next(_serials)
        self.clock = 1  # counts steps and movers' moves
        self.step_clock = self.move_clock = self.solid_clock = 0  # the clock at the latest of each kind of move
        self.expiry = 0  # a solid's last move is over if it began before this
        self.longest = self.longest_before = 0.0  # of the solids' short moves, in this step and the one before
        self.fast_solids: dict[int, Any] = {}  # by id: those that something other than a mover has moved
        self.legs: dict[int, list[complex]] = {}  # where each fast mover has turned since the last step
        self.moves: dict[int, Any] = {}  # each mover's last result
        self.states: dict[int, Any] = {}  # where its next move takes up, if that is not where the last one ended
        self.characters: dict[int, Any] = {}  # the settings of the mover that each collider last had
        self.edits = 0  # counts the changes to those three, except a mover's own next move
        self.assigned: Any = None  # the settings of every mover that no longer has those that it was made with
        self.shares_assigned = False
        self.contacts, self.contact_count, self.held_count, self.prune_at = Block(), 0, 0, 4096

    def copy(self) -> MotionLog:
        twin = MotionLog()
        twin.load((self.clock, self.step_clock, self.move_clock, self.expiry), self.fast_solids, self.legs)
        twin.load_movers(self.moves.copy(), self.states.copy(), self.characters, self.longest_move())
        twin.assigned = self.assigned
        twin.shares_assigned = self.shares_assigned = True
        twin.solid_clock, twin.contact_count, twin.held_count = self.solid_clock, self.contact_count, self.held_count
        for k in range(self.contact_count):
            contact_rows.copy(contact_rows.contact(twin.contacts, k), contact_rows.contact(self.contacts, k))
        return twin

    def load(self, clocks: tuple[int, ...], fast_solids: dict[int, Any], legs: dict[int, list[complex]]) -> int:
        self.clock, self.step_clock, self.move_clock, self.expiry = clocks
        self.fast_solids, self.legs = fast_solids.copy(), legs.copy()
        return 0

    def load_movers(self, moves: dict[int, Any], states: dict[int, Any], characters: Any, longest: float) -> int:
        self.moves, self.states, self.longest, self.solid_clock = moves, states, longest, self.clock
        self.characters.update(characters)
        self.edits += 1
        return 0

    def forget(self, identity: int) -> int:
        self.fast_solids.pop(identity, None)
        self.legs.pop(identity, None)
        self.moves.pop(identity, None)
        self.states.pop(identity, None)
        self.edits += self.characters.pop(identity, None) is not None
        return 0

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    def longest_move(self) -> float:
        return max(self.longest, self.longest_before)

    def register(self, identity: int, character: object) -> int:
        if self.characters.get(identity) is not character:
            self.characters[identity] = character
            self.edits += 1
        return 0

    def assign(self, character: object, settings: object) -> int:
        if self.assigned is None or self.shares_assigned:
            self.assigned, self.shares_assigned = WeakKeyDictionary(self.assigned or {}), False
        self.assigned[character] = settings
        return 0

    def note_legs(self, identity: int, legs: list[complex]) -> int:
        self.legs[identity] = self.legs.get(identity, [])[-MOST_LEGS:] + legs
        return 0

    def note_state(self, identity: int, state: object) -> int:
        self.states[identity] = state
        self.edits += 1
        return 0

    def note_result(self, identity: int, result: object) -> int:
        self.moves[identity] = result
        if self.states:
            self.states.pop(identity, None)
        return 0

    def note_move(self) -> int:
        """Call last in a move, or in a batch of them."""
        self.move_clock = self.tick()
        return self.prune() if self.contact_count >= self.prune_at else 0

    def add_contact(
        self, mover: int, solid: int, mover_slot: int, solid_slot: int, position: complex, kind: int
    ) -> int:
        row = contact_rows.contact(self.contacts, self.contact_count)
        row.mover, row.solid, row.mover_slot, row.solid_slot = mover, solid, mover_slot, solid_slot
        row.position, row.clock, row.kind = position, self.clock, kind
        self.contact_count += 1
        self.held_count += kind == contact_rows.HELD
        return 0

    def prune(self) -> int:
        """Drop the contacts of each mover's earlier moves, so that a world that never steps does not fill up."""
        listed, room, kept = contact_rows.contacts(self.contacts, 0), Block(), self.held_count
        size = 1024
        while size < 2 * self.contact_count:
            size *= 2
        latest = memory.keys(room, size)  # by id, roughly: of two that collide, the earlier is merely kept
        for k in range(kept, self.contact_count):
            latest[listed[k].mover & (size - 1)] = k
        for k in range(kept, self.contact_count):
            row, last = contact_rows.contact(self.contacts, k), latest[listed[k].mover & (size - 1)]
            outdated = listed[last].mover == row.mover and listed[last].clock > row.clock
            if not outdated or (row.kind == contact_rows.GLANCED and self.contact_count - k < MOST_GLANCES):
                contact_rows.copy(contact_rows.contact(self.contacts, kept), row)
                kept += 1
        self.contact_count, self.prune_at = kept, 4 * kept + 4096
        return 0

    def holds(self, first: int, second: int) -> bool:
        """Say whether the last step counted two colliders as touching for a mover's sake. The lower id is first."""
        held, low, high = contact_rows.contacts(self.contacts, 0), 0, self.held_count
        while low < high:
            middle = (low + high) >> 1
            if held[middle].mover < first or (held[middle].mover == first and held[middle].solid < second):
                low = middle + 1
            else:
                high = middle
        return low < self.held_count and held[low].mover == first and held[low].solid == second

    def note_step(self) -> int:
        self.legs.clear()
        self.contact_count = self.held_count = 0
        self.longest, self.longest_before = 0.0, self.longest
        # A solid's last move is over once the movers have had their turn after it, or a whole step has gone by.
        self.expiry = max(self.step_clock, self.move_clock)
        self.step_clock = self.tick()
        return 0
