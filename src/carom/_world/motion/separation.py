# cython: nonecheck=False
"""Pushes a batch's overlapping members apart.

A pass sums each member's pushes before any member moves (Jacobi iteration). Solving the pairs in turn would be
stiffer, but a packed crowd would then never stop shaking. For the same reason nothing here may jump as a contact
begins or ends.
"""

from __future__ import annotations

import math

from ..._geometry.bodies import poses, structs
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._native import boxes, memory, num, runtime, vec
from ..._native.runtime import Block
from ..._values import trig
from ..storage import rows
from ..storage.members import Members
from .crowd import Crowd
from .crowd_pairs import CrowdPairs

MOST_CONTACTS = 3.2  # a member with more takes only this share of its pushes, or it would overshoot
MOMENTUM = 0.65  # a squeezed member repeats this much of its last pass's move, which stiffens a deep crowd
# Both fade in, over these parts of a pair's two radii: a contact as the gap closes, and a squeeze as the overlap grows.
CONTACT_GAP = 0.015625
FULL_SQUEEZE = 0.125
MARGIN = 0.25  # pairs are listed within this part of the mean radius
GOLDEN_ANGLE = 2.399963229728653


class Separation(Crowd):
    def __init__(self, members: Members) -> None:
        Crowd.__init__(self, members)
        self.pairs, self.passes, self.discs, self.way_out = CrowdPairs(), 0, True, 0j
        self.centers, self.listed_at, self.radii = Block(), Block(), Block()
        self.pushes, self.steps, self.contacts, self.squeezes = Block(), Block(), Block(), Block()

    def separate(self, passes: int, blocked_by: int) -> None:
        self.store.enter()
        try:
            listed, total = self.members.slots_of(None), len(self.members.colliders)
            slots, traits, count = memory.ints(self.slots, total), rows.traits(self.store.traits, 0), 0
            for k in range(total):
                if listed[k] >= 0 and traits[listed[k]].flags & rows.ENABLED:
                    slots[count] = listed[k]
                    count += 1
            if count > 1 and passes > 0:
                self.passes = passes
                self.begin(count, blocked_by)
                self(0)
                self.commit()
        finally:
            self.store.leave()

    def run(self, part: int) -> int:
        slots, bodies = memory.ints(self.slots, 0), structs.bodies(self.store.bodies, 0)
        radii, steps = memory.doubles(self.radii, self.count), memory.points(self.steps, self.count)
        total_radius, total_reach, self.discs = 0.0, 0.0, True
        for k in range(self.count):
            body = structs.body_of(bodies, slots[k])
            radii[k] = body.reach if body.flags & structs.DISC else body.geometry.radius
            steps[k] = vec.of(0.0, 0.0)
            total_radius, total_reach = total_radius + radii[k], total_reach + body.reach
            self.discs &= body.flags & structs.DISC != 0
        self.list_solids(2.5 * total_reach / self.count)
        if self.have_solids_moved():
            self.yield_to_solids()
        margin, drift, age = MARGIN * total_radius / self.count, math.inf, 0
        for _ in range(self.passes):
            # A crowd that only gives back what `move` has pressed in keeps its neighbours for a few passes.
            if drift > (0.35 if age >= 4 else 2.0) * margin:
                self.list_pairs(margin)
                drift, age = 0.0, 0
            if self.sum_pushes():
                drift, age = self.apply_pushes(), age + 1
            elif drift > 0.35 * margin:
                drift = math.inf
            else:
                break
            runtime.poll()
        return 0

    def yield_to_solids(self) -> int:
        """Take the pushes of the solids that have moved since each member did, as its next move would have."""
        slots, positions = memory.ints(self.slots, 0), memory.points(self.positions, 0)
        for k in range(self.count):
            extra = rows.extra(self.store.extras, slots[k])
            if extra.driven and extra.last_move_clock >= self.store.motion.solid_clock:
                continue
            if self.solids.gather(positions[k], structs.body(self.store.bodies, slots[k]).reach, vec.of(0.0, 0.0)) != 0:
                self.walk(k, vec.of(0.0, 0.0), True)
                self.note_contacts(slots[k])
        return 0

    def list_pairs(self, margin: float) -> int:
        slots, positions = memory.ints(self.slots, 0), memory.points(self.positions, 0)
        centers, listed_at = memory.points(self.centers, self.count), memory.points(self.listed_at, self.count)
        for k in range(self.count):
            centers[k] = listed_at[k] = positions[k]
            if not self.discs:
                body = structs.body(self.store.bodies, slots[k])
                centers[k] = positions[k] + vec.rotate(body.geometry.center, body.rotation)
        self.pairs.find(centers, memory.doubles(self.radii, 0), self.count, margin)
        if self.store.has_exclusions:
            keys, kept = memory.keys(self.pairs.found.block, 0), 0
            for k in range(self.pairs.found.count):
                keys[kept] = keys[k]
                kept += not self.store.excludes(slots[num.first(keys[k])], slots[num.second(keys[k])])
            self.pairs.found.count = kept
        return 0

    def sum_pushes(self) -> bool:
        """Add up each member's ways out of the others, and say whether any two overlap."""
        keys, positions = memory.keys(self.pairs.found.block, 0), memory.points(self.positions, 0)
        pushes, contacts = memory.points(self.pushes, self.count), memory.doubles(self.contacts, self.count)
        squeezes, radii = memory.doubles(self.squeezes, self.count), memory.doubles(self.radii, 0)
        for k in range(self.count):
            pushes[k], contacts[k], squeezes[k] = vec.of(0.0, 0.0), 0.0, 0.0
        slots, bodies = memory.ints(self.slots, 0), structs.bodies(self.store.bodies, 0)
        discs, deepest = self.discs, 0.0
        contact_ramp, squeeze_ramp = 1 / CONTACT_GAP, 1 / FULL_SQUEEZE
        for k in range(self.pairs.found.count):
            a, b = num.first(keys[k]), num.second(keys[k])
            reach, way = radii[a] + radii[b] + 1e-300, positions[a] - positions[b]
            if discs or bodies[slots[a]].flags & bodies[slots[b]].flags & structs.DISC:
                apart = vec.length(way)
                depth = reach - apart
                share = max(0.0, min(1.0, 1 + contact_ramp * (depth / reach)))
                way = vec.scale(way, depth / apart) if apart > 1e-100 else vec.scale(tie_break(a, b), depth)
            else:  # the gap is not known, so the contact fades in with the overlap
                self.find_way_out(a, b)
                way, depth = self.way_out, vec.length(self.way_out)
                share = min(1.0, contact_ramp * (depth / reach))
            contacts[a], contacts[b] = contacts[a] + share, contacts[b] + share
            if depth > 1e-10 * reach + 1e-100:  # any less is rounding
                share = min(1.0, squeeze_ramp * (depth / reach))
                pushes[a], pushes[b] = pushes[a] + way, pushes[b] - way
                squeezes[a], squeezes[b], deepest = squeezes[a] + share, squeezes[b] + share, max(deepest, depth)
        return deepest > 0

    def find_way_out(self, a: int, b: int) -> int:
        """Put in `way_out` the shortest move that takes one member out of another, whatever their shapes."""
        slots, positions = memory.ints(self.slots, 0), memory.points(self.positions, 0)
        mine, theirs = self.mover.scratch.first, self.mover.scratch.second
        structs.copy_body(mine, structs.body(self.store.bodies, slots[a]))
        structs.copy_body(theirs, structs.body(self.store.bodies, slots[b]))
        nudge = vec.of(0.0, 0.0)
        if vec.is_zero(positions[a] - positions[b]):  # a heap would otherwise spread along one line
            nudge = vec.scale(tie_break(a, b), 1e-6 * mine.geometry.radius)
        mine.position, theirs.position = positions[a] + nudge, positions[b]
        runtime.poll()
        self.way_out = vec.of(0.0, 0.0)
        if overlap.overlaps(mine, theirs, self.mover.scratch.points):
            contact = pushout.contact(self.mover.scratch, mine, theirs)
            self.way_out = vec.scale(contact.normal, contact.depth + vec.dot(nudge, contact.normal))
        return 0

    def apply_pushes(self) -> float:
        """Move each member by half of its pushes. Returns the farthest drift since the pairs were listed."""
        slots, positions = memory.ints(self.slots, 0), memory.points(self.positions, 0)
        pushes, steps = memory.points(self.pushes, 0), memory.points(self.steps, 0)
        contacts, squeezes = memory.doubles(self.contacts, 0), memory.doubles(self.squeezes, 0)
        listed_at, bodies, drift = memory.points(self.listed_at, 0), structs.bodies(self.store.bodies, 0), 0.0
        for k in range(self.count):
            start = positions[k]
            if squeezes[k] > 0:
                step = vec.scale(pushes[k], 0.5 * MOST_CONTACTS / max(MOST_CONTACTS, contacts[k]))
                step = vec.along(step, steps[k], MOMENTUM * max(0.0, min(1.0, squeezes[k] - 1)))
                near = self.solids.gather(start, bodies[slots[k]].reach + 2 * vec.length(step), vec.of(0.0, 0.0))
                if near == 0:
                    positions[k] = start + step
                elif near < 0 or not self.slide_on_boxes(k, near, step):
                    self.walk(k, step, False)
                    runtime.poll()
                drift = max(drift, vec.largest(positions[k] - listed_at[k]))
            steps[k] = positions[k] - start
        return drift

    def slide_on_boxes(self, member: int, count: int, step: complex) -> bool:
        """Take a circle's short step among the pieces just gathered, if they are all boxes. Says whether it could."""
        slot, positions = memory.ints(self.slots, 0)[member], memory.points(self.positions, 0)
        body, start = structs.body(self.store.bodies, slot), positions[member]
        radius, length = body.reach, vec.length(step)
        if not body.flags & structs.DISC or not 2 * length < radius:
            return False
        near, listed = memory.ints(self.solids.near, 0), boxes.boxes(self.solids.boxes, 0)
        touching = radius - 0.05 * poses.slop_of(body)
        for k in range(count):
            box, owner = listed[near[k]], memory.ints(self.solids.owners, 0)[near[k]]
            if owner < 0 or not self.blocks(owner, slot):
                return False
            if vec.length(start - nearest_in(box, start)) < radius - poses.padding_of(body):
                return False
            for other in range(k):
                if radius < boxes.gap(box, listed[near[other]]) < 2 * radius:  # it could skip through the gap
                    return False
        end = start + step
        for _ in range(3):  # the deepest first, so that the seam between two boxes does not turn it aside
            foot, apart = end, radius
            for k in range(count):
                point = nearest_in(listed[near[k]], end)
                if vec.length(end - point) < apart:
                    foot, apart = point, vec.length(end - point)
            if apart >= touching:
                if vec.length(end - start) > 2 * length:
                    return False
                positions[member] = end
                return True
            end = vec.along(foot, vec.unit(end - foot), radius)
        return False


def nearest_in(box: boxes.Box, point: complex) -> complex:
    return vec.of(max(box.min_x, min(box.max_x, point.real)), max(box.min_y, min(box.max_y, point.imag)))


def tie_break(a: int, b: int) -> complex:
    """Return a way to part two members on one spot: as if each stood on its own seed of a tiny sunflower."""
    mine = vec.scale(trig.rotation_of(a * GOLDEN_ANGLE), math.sqrt(a))
    return vec.unit(mine - vec.scale(trig.rotation_of(b * GOLDEN_ANGLE), math.sqrt(b)))
