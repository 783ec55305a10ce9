# cython: nonecheck=False
"""Pushes the overlapping members of a batch, or the loose colliders on a layer, apart.

A pass sums each member's pushes before any member moves (Jacobi iteration). Solving the pairs in turn would be
stiffer, but a packed crowd would then never stop shaking. For the same reason nothing here may jump as a contact
begins or ends.
"""

from __future__ import annotations

import math

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._native import boxes, memory, num, runtime, vec
from ..._native.runtime import Block
from ..._values import convert, trig
from ..._values.errors import LimitError, brief
from ..._world.storage import rows
from ..._world.storage.members import Members
from ..._world.storage.store import Store
from .. import motion_rows, tolerances, tracking
from ..controller import contacts, depenetration, shortcuts, sliding, yielding
from ..settings import Settings
from .crowd import Crowd
from .crowd_pairs import CrowdPairs

MOST_CONTACTS = 3.2  # a member with more takes only this share of its pushes, or it would overshoot
MOMENTUM = 0.65  # a squeezed member repeats this much of its last pass's move, which stiffens a deep crowd
# Both fade in, over these parts of a pair's two radii: a contact as the gap closes, and a squeeze as the overlap grows.
CONTACT_GAP = 0.015625
FULL_SQUEEZE = 0.125
MARGIN = 0.25  # pairs are listed within this part of the mean radius
# A pair at a wall is jammed if a pass opens it by less than this share of its depth. Circles then need only a start
# sideways, since their own pushes do the rest. Flat sides push straight back, so those must be slid all the way.
JAMMED, FIRST_SLIP = 0.05, 0.02
GOLDEN_ANGLE = 2.399963229728653
MOST_PASSES = 10_000
LEEWAY = 1.0  # of its radius: a member need not look for solids again until it has gone so far
UNKNOWN, NOTHING = -2, -1


def read_passes(passes: object) -> int:
    if convert.whole(passes, "passes", 0) > MOST_PASSES:
        raise LimitError(f"passes is {brief(passes)}, past the limit of {MOST_PASSES:,}; call it again for more")
    return convert.whole(passes, "passes", 0)


class Separation(Crowd):
    def __init__(self, store: Store) -> None:
        Crowd.__init__(self, store)
        self.pairs, self.passes, self.discs, self.way_out = CrowdPairs(), 0, True, 0j
        self.centers, self.listed_at, self.radii, self.walled = Block(), Block(), Block(), Block()
        self.leeways, self.beside = Block(), Block()  # the one piece within each leeway, or `NOTHING`, or `UNKNOWN`
        self.near.crossing = self.any_walled = False  # `walled` marks the members that a solid stopped in this pass
        self.pushes, self.steps, self.loads, self.squeezes = Block(), Block(), Block(), Block()

    def separate(self, members: Members, passes: int, settings: Settings) -> None:
        self.store.enter()
        try:
            listed, total = members.slots_of(None), len(members.colliders)
            slots, traits, count = memory.ints(self.slots, total), rows.traits(self.store.traits, 0), 0
            for k in range(total):
                if listed[k] >= 0 and traits[listed[k]].flags & rows.ENABLED:
                    slots[count] = listed[k]
                    count += 1
            self.part(count, passes, settings, listed, total, 0)
        finally:
            self.store.leave()

    def separate_layer(self, layer: int, passes: int, settings: Settings) -> None:
        self.store.enter()
        try:
            crowd, count = motion_rows.membership(0, self.store.proxies.count, layer), 0
            for slot in range(crowd.end if layer else 0):
                if tracking.is_member(self.store, crowd, slot):
                    memory.ints(self.slots, count + 1)[count] = slot
                    count += 1
            self.part(count, passes, settings, memory.ints(self.slots, 0), count, layer)
        finally:
            self.store.leave()

    def part(self, count: int, passes: int, settings: Settings, every: list[int], total: int, layer: int) -> int:
        if count > 1 and passes > 0:
            self.passes = passes
            self.begin(count, settings, every, total, layer)
            self(0)
            self.write()
        return 0

    def write(self) -> int:
        slots, positions = memory.ints(self.slots, 0), memory.points(self.positions, 0)
        starts, state_at = memory.points(self.steps, 0), memory.ints(self.state_at, 0)
        for k in range(self.count):
            starts[k] = structs.body(self.store.bodies, slots[k]).position
        self.write_poses(False)
        for k in range(self.count):
            state = tracking.state_for_write(self.store, slots[k])
            if state_at[k]:
                motion_rows.copy_state(state, self.state_of(k))
            if state_at[k] or vec.is_zero(state.position - starts[k]):
                state.position = positions[k]
            state.clock = self.store.motion.clock + 1
        return self.end()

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
        self.fill_grid(2.5 * total_reach / self.count)
        self.yield_to_solids()
        margin, drift, age = MARGIN * total_radius / self.count, math.inf, 0
        for left in range(self.passes - 1, -1, -1):
            # A crowd that only gives back what `move` has pressed in keeps its neighbours for a few passes.
            if drift > (0.35 if age >= 4 else 2.0) * margin:
                self.list_pairs(margin)
                drift, age = 0.0, 0
            if self.sum_pushes():
                drift, age = self.apply_pushes(), age + 1
                if self.any_walled and left & 3 == 0:
                    drift = max(drift, self.loosen_jams())
            elif drift > 0.35 * margin:
                drift = math.inf
            else:
                break
            runtime.poll()
        return 0

    def yield_to_solids(self) -> int:
        """Take the pushes of the solids that have moved since each member did, as its next move would have."""
        slots, positions, still = memory.ints(self.slots, 0), memory.points(self.positions, 0), vec.of(0.0, 0.0)
        beside, radii = memory.ints(self.beside, self.count), memory.doubles(self.radii, 0)
        leeways = memory.doubles(self.leeways, self.count)
        for k in range(self.count):
            state, body = motion_rows.state(self.store.motions, slots[k]), structs.body(self.store.bodies, slots[k])
            box, leeways[k] = shortcuts.box_at(state, body, positions[k]), LEEWAY * radii[k]
            count = self.near.gather(slots[k], boxes.grown(box, leeways[k]), still, state.clock)
            beside[k] = NOTHING if count == 0 else self.near.only_piece(UNKNOWN) if count > 0 else UNKNOWN
            if count >= 0 or self.near.gather(slots[k], box, still, state.clock) >= 0:
                continue
            self.take_up(k)
            yielding.take_pushes(self.solids, self.settings, self.path, self.solids.body.position, True, -1)
            yielding.take_pushes(self.solids, self.settings, self.path, self.solids.body.position, False, -1)
            if self.path.hit_count:
                self.path.state.floor = -1  # the push stands for the ride
                self.go_on(k, still)
                contacts.list_met(self.solids, self.path)
                self.keep_path(k)
        return 0

    def go_on(self, member: int, step: complex) -> int:
        """Free the member whose path has been begun, and slide it by a step."""
        if depenetration.work_free(self.solids, self.path, vec.of(0.0, 0.0), True):
            sliding.slide(self.solids, self.settings, self.path, step, sliding.RIDE, False)
            tracking.note_free(self.store, self.path.state, self.solids.body)
        else:
            self.path.state.stuck = True
        memory.points(self.positions, 0)[member] = self.path.end = self.solids.body.position
        runtime.poll()
        return self.keep_state(member)

    def list_pairs(self, margin: float) -> int:
        slots, positions = memory.ints(self.slots, 0), memory.points(self.positions, 0)
        centers, listed_at = memory.points(self.centers, self.count), memory.points(self.listed_at, self.count)
        for k in range(self.count):
            centers[k] = listed_at[k] = positions[k]
            if not self.discs:
                body = structs.body(self.store.bodies, slots[k])
                centers[k] = positions[k] + vec.rotate(body.geometry.center, body.rotation)
        self.pairs.find(centers, memory.doubles(self.radii, 0), self.count, margin)
        return self.drop_excluded(self.pairs.found)

    def sum_pushes(self) -> bool:
        """Add up each member's ways out of the others, and say whether any two overlap."""
        keys, positions = memory.keys(self.pairs.found.block, 0), memory.points(self.positions, 0)
        pushes, loads = memory.points(self.pushes, self.count), memory.doubles(self.loads, self.count)
        squeezes, radii = memory.doubles(self.squeezes, self.count), memory.doubles(self.radii, 0)
        for k in range(self.count):
            pushes[k], loads[k], squeezes[k] = vec.of(0.0, 0.0), 0.0, 0.0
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
            loads[a], loads[b] = loads[a] + share, loads[b] + share
            if depth > 1e-10 * reach + 1e-100:  # any less is rounding
                share = min(1.0, squeeze_ramp * (depth / reach))
                pushes[a], pushes[b] = pushes[a] + way, pushes[b] - way
                squeezes[a], squeezes[b], deepest = squeezes[a] + share, squeezes[b] + share, max(deepest, depth)
        return deepest > 0

    def find_way_out(self, a: int, b: int) -> int:
        """Put in `way_out` the shortest move that takes one member out of another, and both in the scratch space."""
        slots, positions = memory.ints(self.slots, 0), memory.points(self.positions, 0)
        mine, theirs = self.solids.scratch.first, self.solids.scratch.second
        structs.copy_body(mine, structs.body(self.store.bodies, slots[a]))
        structs.copy_body(theirs, structs.body(self.store.bodies, slots[b]))
        nudge = vec.of(0.0, 0.0)
        if vec.is_zero(positions[a] - positions[b]):  # a heap would otherwise spread along one line
            nudge = vec.scale(tie_break(a, b), 1e-6 * mine.geometry.radius)
        mine.position, theirs.position = positions[a] + nudge, positions[b]
        runtime.poll()
        self.way_out = vec.of(0.0, 0.0)
        if overlap.overlaps(mine, theirs, self.solids.scratch.points):
            contact = pushout.contact(self.solids.scratch, mine, theirs)
            self.way_out = vec.scale(contact.normal, contact.depth + vec.dot(nudge, contact.normal))
        return 0

    def apply_pushes(self) -> float:
        """Move each member by half of its pushes. Returns the farthest drift since the pairs were listed."""
        positions, listed_at = memory.points(self.positions, 0), memory.points(self.listed_at, 0)
        pushes, steps = memory.points(self.pushes, 0), memory.points(self.steps, 0)
        loads, squeezes = memory.doubles(self.loads, 0), memory.doubles(self.squeezes, 0)
        beside, leeways = memory.ints(self.beside, 0), memory.doubles(self.leeways, 0)
        walled, drift, self.any_walled = memory.octets(self.walled, self.count), 0.0, False
        for k in range(self.count):
            start, walled[k] = positions[k], 0
            if squeezes[k] > 0:
                step = vec.scale(pushes[k], 0.5 * MOST_CONTACTS / max(MOST_CONTACTS, loads[k]))
                step = vec.along(step, steps[k], MOMENTUM * max(0.0, min(1.0, squeezes[k] - 1)))
                if beside[k] == NOTHING and 3 * vec.largest(step) < leeways[k]:
                    positions[k], leeways[k] = start + step, leeways[k] - vec.largest(step)
                elif not self.take_step(k, step):
                    walled[k], self.any_walled = 1, True
                drift = max(drift, vec.largest(positions[k] - listed_at[k]))
            steps[k] = positions[k] - start
        return drift

    def loosen_jams(self) -> float:
        """Slide apart sideways the pairs that a wall keeps from parting. Returns the drift, as `apply_pushes` does."""
        keys, positions = memory.keys(self.pairs.found.block, 0), memory.points(self.positions, 0)
        slips, steps, walled = (
            memory.points(self.pushes, 0),
            memory.points(self.steps, 0),
            memory.octets(self.walled, 0),
        )
        slots, bodies = memory.ints(self.slots, 0), structs.bodies(self.store.bodies, 0)
        loads, radii, drift = memory.doubles(self.loads, 0), memory.doubles(self.radii, 0), 0.0
        for k in range(self.count):
            slips[k] = vec.of(0.0, 0.0)
        for k in range(self.pairs.found.count):
            a, b = num.first(keys[k]), num.second(keys[k])
            if not (walled[a] or walled[b]):
                continue
            discs, way = bodies[slots[a]].flags & bodies[slots[b]].flags & structs.DISC, positions[a] - positions[b]
            if discs and vec.largest(way) > 1e-100:
                self.way_out = vec.scale(way, max(0.0, (radii[a] + radii[b]) / vec.length(way) - 1))
            else:
                self.find_way_out(a, b)
            depth, opening = vec.length(self.way_out), steps[a] - steps[b]
            if (
                depth <= tolerances.PARALLEL * bodies[slots[a]].reach
                or vec.dot(opening, self.way_out) >= JAMMED * depth * depth
            ):
                continue
            aside = vec.left(self.way_out)
            if discs:
                lead = vec.dot(aside, opening)
                aside = vec.scale(aside, FIRST_SLIP if abs(lead) < tolerances.SNUG * depth * depth else 0.0)
            else:
                mine, theirs = self.solids.scratch.first, self.solids.scratch.second
                lead = vec.dot(aside, poses.center_of(mine) - poses.center_of(theirs))
            aside = vec.scale(aside, -0.5 if lead < 0 else 0.5)
            slips[a], slips[b] = slips[a] + aside, slips[b] - aside
        for k in range(self.count):
            if not vec.is_zero(slips[k]):
                self.take_step(k, vec.scale(slips[k], 1 / max(1.0, loads[k])))
                drift = max(drift, vec.largest(positions[k] - memory.points(self.listed_at, 0)[k]))
        return drift

    def take_step(self, member: int, step: complex) -> bool:
        """Move a member as far as the solids allow, and say whether that was the whole way."""
        slot, positions = memory.ints(self.slots, 0)[member], memory.points(self.positions, 0)
        start, body, size = positions[member], structs.body(self.store.bodies, slot), vec.largest(step)
        box = boxes.grown(shortcuts.box_at(self.state_of(member), body, start), 2 * vec.length(step))
        piece, leeways = memory.ints(self.beside, 0)[member], memory.doubles(self.leeways, 0)
        known, since = piece >= 0 and 3 * size < leeways[member], self.store.motion.clock + 1
        count = self.near.recall(piece, box) if known else self.near.gather(slot, box, vec.of(0.0, 0.0), since)
        if count == 0:
            positions[member] = start + step
        elif count < 0 or not self.slide_on_boxes(member, step):
            self.take_up(member)
            self.solids.since = since
            self.go_on(member, step)
        leeways[member] -= vec.largest(positions[member] - start)
        return count == 0 or vec.largest(start + step - positions[member]) <= tolerances.SNUG * size

    def slide_on_boxes(self, member: int, step: complex) -> bool:
        """Take a circle's short step among the boxes just gathered. Says whether it could."""
        slot, positions, count = memory.ints(self.slots, 0)[member], memory.points(self.positions, 0), self.near.count
        body, start = structs.body(self.store.bodies, slot), positions[member]
        radius, length = body.reach, vec.length(step)
        if not body.flags & structs.DISC or not radius > 0 or self.state_of(member).reshaped:
            return False
        touching = radius - 0.05 * poses.slop_of(body)
        if length > 0.4 * radius:  # later passes do the rest
            step, length = vec.scale(step, 0.4 * radius / length), 0.4 * radius
        for k in range(count):
            box = self.near.at(k).box
            if vec.length(start - box_shortcuts.nearest_in(box, start)) < radius - poses.padding_of(body):
                return False
            for other in range(k):
                gap = 0.5 * boxes.gap(box, self.near.at(other).box)
                if gap < radius and 4 * length * length > radius * radius - gap * gap:  # it could skip through
                    return False
        end = start + step
        for _ in range(3):  # the deepest first, so that the seam between two boxes does not turn it aside
            foot, apart = end, radius
            for k in range(count):
                point = box_shortcuts.nearest_in(self.near.at(k).box, end)
                if vec.length(end - point) < apart or (vec.length(end - point) == apart and is_before(point, foot)):
                    foot, apart = point, vec.length(end - point)
            if apart >= touching:
                if vec.length(end - start) > 2 * length:
                    return False
                positions[member] = end
                return True
            end = vec.along(foot, vec.unit(end - foot), radius)
        return count > 1 and self.is_wedged(start, step, radius + tolerances.TOUCH * poses.slop_of(body))

    def is_wedged(self, center: complex, step: complex, reach: float) -> bool:
        """Say whether a circle touches two of the boxes just gathered, and its step leads in between them."""
        for k in range(self.near.count):
            one = box_shortcuts.nearest_in(self.near.at(k).box, center) - center
            for index in range(k):
                other = box_shortcuts.nearest_in(self.near.at(index).box, center) - center
                turn = vec.cross(one, other)
                between = min(vec.cross(one, step) * turn, vec.cross(step, other) * turn) > 0
                if between and max(vec.squared(one), vec.squared(other)) <= reach * reach:
                    return True
        return False


def is_before(a: complex, b: complex) -> bool:
    """Break a tie without regard to the order in which two boxes were found."""
    return a.real < b.real or (a.real == b.real and a.imag < b.imag)


def tie_break(a: int, b: int) -> complex:
    """Return a way to part two members on one spot: as if each stood on its own seed of a tiny sunflower."""
    mine = vec.scale(trig.rotation_of(a * GOLDEN_ANGLE), math.sqrt(a))
    return vec.unit(mine - vec.scale(trig.rotation_of(b * GOLDEN_ANGLE), math.sqrt(b)))
