# cython: nonecheck=False
"""The one record of what happened in a move. Results, events and the body's next state are all read from it."""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import poses, structs
from .._native import memory, num, vec
from .._native.keys import Keys
from .._native.runtime import Block
from . import motion_rows


class Path:
    def __init__(self) -> None:
        self.rows, self.corners, self.spins, self.hits, self.request_row = Block(), Block(), Block(), Block(), Block()
        self.state = motion_rows.state(self.rows, 0)  # it starts as a copy of the body's
        self.contacts = Keys()  # the kind and the slot of each, in the order met
        self.dropped = Keys()  # if its state says that it is dropping: as in `Solids`
        self.displaced = False  # something other than a move has changed the body's position
        self.grounded = False
        self.blocker = 0j  # the normal of the face that last turned it aside
        self.reach_down = 0.0  # how far it may sink to stay on its floor: what slopes have lifted it and floors taken
        # The first mover that it has run into and may push: the hit, where the body then was, and the push.
        self.request = motion_rows.hit(self.request_row, 0)
        self.request_position = self.request_motion = 0j
        self.request_cause = self.request_index = 0
        self.earlier: Any = None  # the same body's path before this one, in the same call
        self.asked = self.gain = self.conveyed = 0j  # for friction: its own motion, what is new in it, and a belt's
        self.reset(-1, 0j, 0.0)

    def reset(self, slot: int, start: complex, angle: float) -> None:
        self.slot, self.start, self.end = slot, start, start
        self.angle, self.turn, self.turned = angle, 0.0, 0.0  # at the start; the turn asked for, and made so far
        self.corner_count = self.hit_count = self.contacts.count = 0  # a corner is where a segment begins
        self.floor, self.foot = -1, vec.of(0.0, 0.0)  # what it stands on, and where
        self.carried = vec.of(0.0, 0.0)  # how far its floor has taken it
        self.cornered = False
        self.request.slot = -1

    def go(self, body: structs.Body, motion: complex) -> int:
        if not vec.is_zero(motion):
            self.add_segment(body.position, 0.0)
            body.position = body.position + motion
        return 0

    def swing(self, body: structs.Body, motion: complex, turned: float) -> int:
        """Go while turning, until the whole path has turned so far."""
        self.add_segment(body.position, turned - self.turned)
        poses.set_pose(body, body.position + motion, self.angle + turned)
        self.turned = turned
        return 0

    def add_segment(self, start: complex, spin: float) -> int:
        memory.points(self.corners, self.corner_count + 1)[self.corner_count] = start
        memory.doubles(self.spins, self.corner_count + 1)[self.corner_count] = spin
        self.corner_count += 1
        return 0

    def spin(self, index: int) -> float:
        return memory.doubles(self.spins, 0)[index]

    def go_back(self, body: structs.Body, position: complex, corner_count: int) -> None:
        """Give up a trial."""
        body.position, self.corner_count = position, corner_count

    def corner(self, index: int) -> complex:
        return memory.points(self.corners, 0)[index] if index < self.corner_count else self.end

    def add_hit(self, slot: int, kind: int, normal: complex, point: complex) -> motion_rows.HitRow:
        """Keep a hit at the start of the move, on a solid that is at rest. The caller fills in what differs."""
        row = motion_rows.hit(self.hits, self.hit_count)
        self.hit_count += 1
        row.slot, row.kind, row.normal, row.point, row.corner = slot, kind, normal, point, self.corner_count
        row.fraction = row.length = row.bounce = 0.0
        row.position = self.start
        row.surface_motion = row.given = vec.of(0.0, 0.0)
        return row

    def insert_hit(self, index: int, hit: motion_rows.HitRow) -> int:
        motion_rows.hit(self.hits, self.hit_count)
        index = min(index, self.hit_count)
        for k in range(self.hit_count, index, -1):
            motion_rows.copy_hit(motion_rows.hit(self.hits, k), motion_rows.hit(self.hits, k - 1))
        motion_rows.copy_hit(motion_rows.hit(self.hits, index), hit)
        self.hit_count += 1
        return 0

    def remove_hit(self, index: int) -> int:
        self.hit_count -= 1
        for k in range(index, self.hit_count):
            motion_rows.copy_hit(motion_rows.hit(self.hits, k), motion_rows.hit(self.hits, k + 1))
        return 0

    def add_contact(self, slot: int, kind: int) -> int:
        """Keep a contact, in one row with a recent one of the same solid."""
        keys = memory.keys(self.contacts.block, 0)
        for k in range(max(0, self.contacts.count - 4), self.contacts.count):
            if num.second(keys[k]) == slot:
                keys[k] |= num.pair(kind, 0)
                return 0
        return self.contacts.add(num.pair(kind, slot))

    def list_corners(self) -> list[complex]:
        found = []
        for index in range(self.corner_count):
            found.append(self.corner(index))
        return found
