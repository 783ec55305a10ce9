# cython: nonecheck=False
"""Moves a batch's members as top-down movers. A call is worked out without the GIL, and only then changes anything."""

from __future__ import annotations

from array import array
from typing import Any

from ..._geometry.bodies import poses, structs
from ..._native import boxes, buffers, memory, num, runtime, vec
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..._values import arrays, convert, vec2
from ..._values.errors import LimitError
from ..storage import changes, contact_rows, rows
from ..storage import members as storage
from ..storage.members import Members
from . import depenetration, hit_rows, moving_solids, sliding, surroundings
from .controller import CharacterController
from .overlay import Overlay
from .solid_grid import SolidGrid

SOLIDS_A_MEMBER = 8  # with more in the world, it is quicker for each member to search the index


class Crowd(Task):
    """The members that a call moves, numbered from 0, and what has happened to them so far."""

    def __init__(self, members: Members) -> None:
        self.members = members
        self.store = self.members.store
        self.mover, self.solids = CharacterController(self.store, Overlay(self.store)), SolidGrid(self.store)
        self.slots, self.positions, self.legs, self.sizes = Block(), Block(), Block(), Block()
        self.fast_solids, self.pressed, self.glanced, self.leg_owners = Keys(), Keys(), Keys(), Keys()
        self.count = self.blocked_by = self.wanted = 0
        self.gridded = False

    def begin(self, count: int, blocked_by: int) -> int:
        """Get ready to move the first `count` of `slots`. The caller has entered the world."""
        store, mover = self.store, self.mover
        store.need_movers()
        self.count, self.blocked_by = count, blocked_by
        self.pressed.count = self.glanced.count = self.leg_owners.count = self.fast_solids.count = 0
        every, groups, sizes = (
            self.members.slots_of(None),
            memory.octets(store.proxies.groups, 0),
            memory.ints(self.sizes, 32),
        )
        for group in range(32):
            sizes[group] = 0
        start, end = store.proxies.count, 0
        for k in range(len(self.members.colliders)):
            if every[k] >= 0:
                sizes[groups[every[k]]] += 1
                start, end = min(start, every[k]), every[k] + 1
        mover.crowd_start, mover.crowd_end = start, end

        slots, positions, layers = memory.ints(self.slots, 0), memory.points(self.positions, count), 0
        bodies, traits = structs.bodies(store.bodies, 0), rows.traits(store.traits, 0)
        for k in range(count):
            positions[k] = bodies[slots[k]].position
            layers |= traits[slots[k]].mask
        # A group of nothing but members blocks none of them, so the index need not catch up with it.
        holding, self.wanted, others = store.proxies.holding(layers & blocked_by, False), 0, 0
        for group in range(1, 32):
            if holding & num.bit(group) and store.proxies.size_of(group) > sizes[group]:
                self.wanted |= num.bit(group)
                others += store.proxies.size_of(group) - sizes[group]
        self.gridded = others <= SOLIDS_A_MEMBER * count
        if store.stale.count:
            store.catch_up(self.wanted)
        store.broad_phase.index.expect(self.wanted, count)
        for identity in sorted(store.motion.fast_solids):
            slot = store.slot_of(identity)
            if traits[slot].flags & rows.ENABLED:
                self.fast_solids.add(slot)
        return 0

    def list_solids(self, margin: float) -> int:
        """Make `solids` answer for what lies within `margin` of each member."""
        self.solids.clear()
        if self.gridded and self.count:
            area, positions = boxes.empty(), memory.points(self.positions, 0)
            for k in range(self.count):
                area = boxes.union(area, boxes.around(positions[k], margin, margin))
            start, end = self.mover.crowd_start, self.mover.crowd_end
            self.solids.fill(area, margin, self.wanted, self.fast_solids, self.count, start, end)
        return 0

    def walk(self, member: int, motion: complex, yielding: bool) -> bool:
        """Move a member with the controller, and say whether it is free. If `yielding`, moving solids push it first."""
        slot = memory.ints(self.slots, 0)[member]
        self.mover.start(slot, self.blocked_by if rows.trait(self.store.traits, slot).flags & rows.ENABLED else 0)
        self.mover.wanted &= self.wanted
        self.mover.body.position = start = memory.points(self.positions, 0)[member]
        # A member keeps no state of its own: its row says when it last moved, and whether it walked or was placed.
        extra = rows.extra(self.store.extras, slot)
        walked = extra.driven and extra.last_move_clock > 0
        placed = not walked and (extra.last_move_clock > 0 or extra.teleport_clock > 0)
        self.mover.since = extra.last_move_clock + 1 if walked else 0
        core, margin = depenetration.core_of(self.mover.body), vec.largest(motion)
        self.mover.surround(margin * 1.01 + 4096 * self.mover.slop() if margin <= 2 * self.mover.size() else 0.0)
        if yielding:
            if self.fast_solids.count:
                moving_solids.take_strikes(self.mover, self.fast_solids, -1)
            moving_solids.take_pushes(self.mover, self.mover.body.position, not placed)
        free = depenetration.work_free(self.mover, core + (self.mover.body.position - start), not placed)
        if free:
            sliding.slide(self.mover, motion, sliding.OWN, False)
        memory.points(self.positions, 0)[member] = self.mover.body.position
        for index in range(self.mover.leg_count):
            leg = memory.points(self.mover.legs, 0)[index]
            memory.points(self.legs, self.leg_owners.count + 1)[self.leg_owners.count] = leg
            self.leg_owners.add(slot)
        return free

    def blocks(self, solid: int, slot: int) -> bool:
        mine, theirs = rows.trait(self.store.traits, slot), rows.trait(self.store.traits, solid)
        if not theirs.layer & self.blocked_by or theirs.flags & rows.SENSOR or not rows.can_pair(mine, theirs):
            return False
        return not (self.store.has_exclusions and self.store.excludes(slot, solid))

    def note_contacts(self, slot: int) -> int:
        """Keep what the member that has just walked touches, and what it met at speed, for the next step's events."""
        self.mover.list_touched(surroundings.TOUCH_SLOPS)
        for index in range(self.mover.touched.count):
            self.pressed.add(num.pair(slot, self.mover.touched_at(index)))
        for index in range(self.mover.hit_count):
            other = hit_rows.row(self.mover.hits, index).slot
            if self.mover.leg_count >= 0 or rows.trait(self.store.traits, other).flags & rows.FAST:
                self.glanced.add(num.pair(slot, other))
        return 0

    def commit(self) -> int:
        store, slots, positions = self.store, memory.ints(self.slots, 0), memory.points(self.positions, 0)
        for k in range(self.count):
            if not vec.largest(positions[k]) <= 1e12:
                raise LimitError(f"this would take a collider to {vec2.of(positions[k])}, past the limit of ±1e12")
        bodies, solids_moved = structs.bodies(store.bodies, 0), self.have_solids_moved()
        for k in range(self.leg_owners.count):
            slot = num.second(memory.keys(self.leg_owners.block, 0)[k])
            store.motion.note_legs(rows.trait(store.traits, slot).id, [memory.points(self.legs, 0)[k]])
        for k in range(self.count):
            if not vec.is_zero(positions[k] - bodies[slots[k]].position):
                changes.move(store, slots[k], positions[k], bodies[slots[k]].angle, True)
            elif solids_moved:  # it has had its turn, and must not take the same pushes again
                changes.invalidate(store, slots[k])
                changes.note_last_move(store, slots[k], True)
        self.add_contacts(self.pressed, contact_rows.PRESSED)
        self.add_contacts(self.glanced, contact_rows.GLANCED)
        return store.motion.note_move()

    def have_solids_moved(self) -> bool:
        return self.store.moving_groups & self.wanted != 0 and self.store.motion.solid_clock >= max(
            self.store.motion.expiry, 1
        )

    def add_contacts(self, pairs: Keys, kind: int) -> int:
        keys, traits = memory.keys(pairs.block, 0), rows.traits(self.store.traits, 0)
        for k in range(pairs.count):
            slot, other = num.first(keys[k]), num.second(keys[k])
            position = structs.body(self.store.bodies, slot).position
            self.store.motion.add_contact(traits[slot].id, traits[other].id, slot, other, position, kind)
        return 0


class CrowdMove(Crowd):
    def __init__(self, members: Members) -> None:
        Crowd.__init__(self, members)
        self.rows, self.asked, self.hits, self.stuck = Block(), Block(), Keys(), Keys()

    def move(self, motions: Any, chosen: Any, blocked_by: int) -> tuple[Any, ...]:
        """Return the arrays of a `BatchMove`. `motions` is a flat view of the right length."""
        total = self.members.count_for(motions, None, chosen)
        if chosen is not None:
            storage.check_distinct(chosen, len(self.members.colliders))
        motions = changes.checked(arrays.copied(motions), "motions", 2)
        went, normals = memoryview(array("d", [0.0]) * (2 * total)), memoryview(array("d", [0.0]) * (2 * total))
        ids, stuck, hits = memoryview(array("q", [-1]) * total), array("B", [0]) * total, array("q")
        store = self.store
        store.enter()
        try:
            listed = self.members.slots_of(None) if chosen is None else self.members.live_slots_of(chosen)
            slots, numbers = memory.ints(self.slots, total), memory.ints(self.rows, total)
            asked, given, count = memory.points(self.asked, total), buffers.doubles(motions), 0
            for k in range(total):
                if listed[k] >= 0:
                    slots[count], numbers[count], asked[count] = listed[k], k, vec.of(given[2 * k], given[2 * k + 1])
                    count += 1
            self.begin(count, blocked_by)
            self.went, self.normals, self.ids = buffers.doubles(went), buffers.doubles(normals), buffers.longs(ids)
            self.hits.count = self.stuck.count = 0
            self(0)
            for k in range(self.stuck.count):
                stuck[memory.keys(self.stuck.block, 0)[k]] = 1
            for k in range(self.hits.count):
                key = memory.keys(self.hits.block, 0)[k]
                hits.append(num.first(key))
                hits.append(rows.trait(store.traits, num.second(key)).id)
            self.commit()
        finally:
            store.leave()
        return went.obj, ids.obj, normals.obj, stuck, hits

    def run(self, part: int) -> int:
        slots, numbers, asked = memory.ints(self.slots, 0), memory.ints(self.rows, 0), memory.points(self.asked, 0)
        bodies, traits = structs.bodies(self.store.bodies, 0), rows.traits(self.store.traits, 0)
        positions, total, widest = memory.points(self.positions, 0), 0.0, 0.0
        for k in range(self.count):
            reach = bodies[slots[k]].reach + vec.largest(asked[k])
            total, widest = total + reach, max(widest, reach)
        self.list_solids(min(widest, 3 * total / max(self.count, 1)))
        for k in range(self.count):
            slot, row, start = slots[k], numbers[k], positions[k]
            near = -1 if traits[slot].flags & rows.FAST else self.solids.gather(start, bodies[slot].reach, asked[k])
            if near == 0:
                if not vec.is_zero(asked[k]):
                    positions[k] = start + asked[k]
            elif near != 1 or not self.slide_on_face(k, asked[k]):
                if not self.walk(k, asked[k], True):
                    self.stuck.add(row)
                for index in range(self.mover.hit_count):
                    hit = hit_rows.row(self.mover.hits, index)
                    self.note_hit(row, hit.slot, hit.normal)
                self.note_contacts(slot)
                runtime.poll()
            self.went[2 * row], self.went[2 * row + 1] = positions[k].real - start.real, positions[k].imag - start.imag
        return 0

    def slide_on_face(self, member: int, motion: complex) -> bool:
        """Move a circle that rests on a side of the one box just gathered, and say whether the outcome was sure.

        This is most of a crowd's work at a wall, and gives the controller's bits.
        """
        slot, start = memory.ints(self.slots, 0)[member], memory.points(self.positions, 0)[member]
        piece, body = memory.ints(self.solids.near, 0)[0], structs.body(self.store.bodies, slot)
        owner, box = memory.ints(self.solids.owners, 0)[piece], boxes.boxes(self.solids.boxes, 0)[piece]
        if owner < 0 or not body.flags & structs.DISC or not rows.trait(self.store.traits, slot).flags & rows.ENABLED:
            return False
        if not self.blocks(owner, slot) or self.mover.bounce_off(owner) != 0:
            return False
        if rows.trait(self.store.traits, owner).flags & rows.FAST:
            return False
        clear, end = 0.01 * self.solids.margin, start + motion
        if box.min_x + clear < min(start.real, end.real) and max(start.real, end.real) < box.max_x - clear:
            normal, slid = vec.of(0.0, 1.0 if start.imag > box.max_y else -1.0), vec.of(motion.real, 0.0)
            apart = max(start.imag - box.max_y, box.min_y - start.imag)
        elif box.min_y + clear < min(start.imag, end.imag) and max(start.imag, end.imag) < box.max_y - clear:
            normal, slid = vec.of(1.0 if start.real > box.max_x else -1.0, 0.0), vec.of(0.0, motion.imag)
            apart = max(start.real - box.max_x, box.min_x - start.real)
        else:
            return False
        if body.reach < clear or abs(apart - body.reach) > 0.05 * poses.slop_of(body):
            return False
        if vec.dot(motion, normal) > 0.1 * clear:  # it walks away
            memory.points(self.positions, 0)[member] = end
            return True
        if vec.dot(motion, normal) > -0.1 * clear or 0 < vec.largest(slid) < 0.1 * clear:
            return False
        if not vec.is_zero(slid):
            memory.points(self.positions, 0)[member] = start + slid
        self.note_hit(memory.ints(self.rows, 0)[member], owner, normal)
        self.pressed.add(num.pair(slot, owner))
        return True

    def note_hit(self, row: int, solid: int, normal: complex) -> int:
        if self.ids[row] < 0:
            self.ids[row] = rows.trait(self.store.traits, solid).id
            self.normals[2 * row], self.normals[2 * row + 1] = normal.real + 0.0, normal.imag + 0.0
        return self.hits.add(num.pair(row, solid))


def toward(members: Members, point: object, distances: Any, chosen: Any) -> array[float]:
    """Return the motion of each row toward a point. `distances` is a flat view with a number for each."""
    target, count = convert.point(point, "point", ValueError), len(members.colliders if chosen is None else chosen)
    distances = changes.checked(arrays.copied(distances), "distance", 1)
    if len(distances) != count:
        raise ValueError("the views do not fit the batch")
    found = array("d", [0.0]) * (2 * count)
    view = memoryview(found)
    motions, lengths = buffers.doubles(view), buffers.doubles(distances)
    members.store.enter()
    try:
        slots, bodies = members.slots_of(chosen), structs.bodies(members.store.bodies, 0)
        for k in range(count):
            if slots[k] >= 0:
                way = target - bodies[slots[k]].position
                length = vec.length(way)
                if length > max(lengths[k], 0.0):
                    way = vec.scale(vec.of(way.real / length, way.imag / length), lengths[k])
                motions[2 * k], motions[2 * k + 1] = way.real + 0.0, way.imag + 0.0
    finally:
        members.store.leave()
    return found
