"""Tests fast colliders along their whole paths since the last step, against the others' paths."""

from __future__ import annotations

import math
from typing import Any

from ..._broadphase.indexes.hash_grid import HashGrid
from ..._broadphase.indexes.index import Index
from ..._broadphase.proxies.proxy_array import ProxyArray
from ..._geometry import outputs
from ..._geometry.bodies import poses, structs
from ..._geometry.casts import paths, rotating
from ..._geometry.distance import gaps
from ..._geometry.penetration import pushout
from ..._geometry.scratch import Scratch
from ..._native import boxes, memory, num, runtime, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..._shapes import solid
from ..._values import trig
from ..storage import rows
from ..storage.handle import Handle
from ..storage.store import Store
from . import routes, touching
from .routes import ChildPath
from .touching import Touching

FEW_FAST = 24  # so few fast colliders read through all the paths sooner than those could be indexed


class ContinuousCollision:
    """`impacts` maps two ids to the first one's hit on the second; `met` lists the pairs whose paths met."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.scratch = Scratch()
        self.my_velocity = self.their_velocity = 0j  # of the two points in the latest hit
        self.swept = ProxyArray()  # the boxes that the changed colliders have swept, in the order of `store.changed`
        self.index = Index(self.swept)
        self.found = Keys()
        self.impacts: dict[tuple[int, int], Any] = {}
        self.curves: dict[int, ChildPath] = {}  # by slot: the paths of fast children that are not straight
        self.corners: dict[int, list[complex]] = {}  # by slot: where each segment of a fast mover's path began
        self.met: list[Any] = []
        self.met_by: dict[int, list[int]] = {}  # by a fast slot: all that it met, and all that it left
        self.blocking: list[int] | None = None  # while it asks when a collider goes into solids: their slots
        self.obstacles = Block()
        self.before = self.before_asleep = Touching()

    def run(self, asleep: Touching, awake: Touching) -> int:
        """Find the paths that met in this step, given the pairs that touched at the last."""
        store = self.store
        self.impacts, self.met, self.met_by, self.blocking = {}, [], {}, None
        groups, partners = memory.octets(store.proxies.groups, 0), memory.words(store.proxies.partners, 0)
        wanted = num.low32(0)
        handle: Handle
        for handle in store.fast.values():
            wanted |= partners[groups[handle._slot]]
        if store.changed.count == 0 or wanted & store.proxies.used == 0:
            return 0
        self.before_asleep, self.before = asleep, awake
        self.curves, self.corners = {}, {}
        known: dict[int, ChildPath] = {}
        for handle in store.fast.values() if store.has_links or store.motion.paths else ():
            slot, identity = handle._slot, handle._traits().id
            if identity in store.motion.paths:
                self.corners[slot] = store.motion.corners_of(identity)
            elif groups[slot] and handle._traits().flags & rows.CHILD and self.has_path(slot):
                curve = routes.child_path(store, slot, known)
                if curve is not None:
                    self.curves[slot] = curve
        self.index_paths(wanted)
        store.sync(rows.CHANGED, num.low32(~(wanted | 1)))
        for handle in store.fast.values():
            if groups[handle._slot]:
                self.follow(handle._slot, partners[groups[handle._slot]])
            runtime.poll()
        self.met.sort()
        return 0

    def index_paths(self, wanted: int) -> int:
        store, count = self.store, self.store.changed.count
        changed, groups = memory.ints(store.changed.block, 0), memory.octets(store.proxies.groups, 0)
        box, own_groups = boxes.boxes(self.swept.boxes, count), memory.octets(self.swept.groups, count)
        if len(store.fast) > FEW_FAST and not isinstance(self.index, HashGrid):
            self.index = HashGrid(self.swept, 0.0)
        self.swept.count = max(self.swept.count, count)
        bodies, traits = structs.bodies(store.bodies, 0), rows.traits(store.traits, 0)
        standing = boxes.boxes(store.proxies.boxes, 0)
        for k in range(self.swept.count):
            own_groups[k] = 0
            if k < count and wanted & num.bit(groups[changed[k]]):
                slot = num.second(changed[k])
                own_groups[k] = groups[slot]
                if traits[slot].flags & rows.FAST or traits[slot].start_angle != bodies[slot].angle:
                    box[k] = self.swept_box(slot)
                else:
                    box[k] = dragged(standing[slot], traits[slot].start_position - bodies[slot].position)
            self.index.update(k)
        self.swept.count = count
        return self.index.rebalance()

    def start_box(self, slot: int) -> boxes.Box:
        """Return a box that, moved along a collider's path from where it now is, always covers it."""
        body, traits = structs.body(self.store.bodies, slot), rows.trait(self.store.traits, slot)
        if traits.start_angle == body.angle or not self.has_path(slot):
            return boxes.boxes(self.store.proxies.boxes, 0)[slot]
        reach = body.reach + poses.padding_of(body)
        return boxes.around(body.position, reach, reach)

    def swept_box(self, slot: int) -> boxes.Box:
        curve = self.curve_of(slot)
        if curve is not None:
            return curve.swept_box()
        position, box = structs.body(self.store.bodies, slot).position, self.start_box(slot)
        whole = dragged(box, self.origin(slot) - position)
        for corner in self.corners_of(slot) or ():
            whole = boxes.union(whole, dragged(box, corner - position))
        return whole

    def has_path(self, slot: int) -> bool:
        return memory.octets(self.store.marks, 0)[slot] & rows.CHANGED != 0

    def origin(self, slot: int) -> complex:
        if self.has_path(slot):
            return rows.trait(self.store.traits, slot).start_position
        return structs.body(self.store.bodies, slot).position

    def spin(self, slot: int) -> float:
        if not self.has_path(slot):
            return 0.0
        return trig.short_way(
            structs.body(self.store.bodies, slot).angle - rows.trait(self.store.traits, slot).start_angle
        )

    def corners_of(self, slot: int) -> list[complex] | None:
        return self.corners.get(slot) if self.corners else None

    def curve_of(self, slot: int) -> ChildPath | None:
        return self.curves.get(slot) if self.curves else None

    def is_straight(self, slot: int) -> bool:
        return self.corners_of(slot) is None and self.curve_of(slot) is None

    def is_still(self, slot: int) -> bool:
        position = structs.body(self.store.bodies, slot).position
        return vec.is_zero(self.origin(slot) - position) and self.spin(slot) == 0 and self.is_straight(slot)

    def follow(self, slot: int, wanted: int) -> int:
        """Test one fast collider against the paths that cross its own, and against what lies still along it."""
        store, still = self.store, vec.of(0.0, 0.0)
        probe = poses.sweeping(self.swept_box(slot), still)
        self.found.count = 0
        self.index.search(probe, wanted, self.found)
        for k in range(self.found.count):
            place = memory.keys(self.found.block, 0)[k]
            self.consider(slot, num.second(memory.ints(store.changed.block, 0)[place]))
        if self.is_still(slot):
            return 0
        if self.is_straight(slot):
            probe = poses.sweeping(self.start_box(slot), self.origin(slot) - structs.body(store.bodies, slot).position)
        self.found.count = 0
        store.broad_phase.index.search(probe, wanted, self.found)
        for k in range(self.found.count):
            other = num.second(memory.keys(self.found.block, 0)[k])
            if not self.has_path(other) and wanted & num.bit(memory.octets(store.proxies.groups, 0)[other]):
                self.consider(slot, other)
        return 0

    def consider(self, slot: int, other: int) -> int:
        store = self.store
        mine, theirs = rows.trait(store.traits, slot), rows.trait(store.traits, other)
        if other == slot or not store.can_pair(slot, other):
            return 0
        # Two fast colliders find each other if both have a path; the one with the lower id speaks for the pair.
        if theirs.flags & rows.FAST and (not self.has_path(slot) or (other < slot and self.has_path(other))):
            return 0
        if self.is_still(slot) and self.is_still(other):
            return 0
        a, b = min(slot, other), max(slot, other)
        if not self.paths_meet(a, b):
            return 0
        first, second = min(mine.id, theirs.id), max(mine.id, theirs.id)
        self.met_by.setdefault(slot, []).append(other)
        if theirs.flags & rows.FAST:
            self.met_by.setdefault(other, []).append(slot)
        if self.scratch.cast.fraction == 0 and self.is_known(first, second):
            # They began in a contact that is already known. It goes on only if they also end in it.
            body, other_body = structs.body(store.bodies, a), structs.body(store.bodies, b)
            if gaps.gap(self.scratch, body, other_body) > max(poses.slop_of(body), poses.slop_of(other_body)):
                return 0
        else:
            self.record(first, second, b, a, self.their_velocity)
            self.scratch.cast.normal = -self.scratch.cast.normal
            self.record(second, first, a, b, self.my_velocity)
        self.met.append((a, b))
        return 0

    def is_known(self, first: int, second: int) -> bool:
        return self.before.holds(first, second) or self.before_asleep.holds(first, second)

    def time_into(self, slot: int, solids: list[int]) -> float:
        """Return when a collider first went into some solids, deeper than grazing. Only the first may move."""
        self.blocking = solids
        met = self.paths_meet(slot, solids[0])
        self.blocking = None
        return self.scratch.cast.fraction if met else math.inf

    def record(self, asker: int, struck: int, struck_slot: int, asker_slot: int, velocity: complex) -> int:
        length = vec.length(structs.body(self.store.bodies, asker_slot).position - self.origin(asker_slot))
        if self.corners_of(asker_slot) is not None:
            length = routes.length_of(self.route_of(asker_slot))
        curve = self.curve_of(asker_slot)
        if curve is not None:
            length = curve.length()
        self.impacts[asker, struck] = solid.make_hit(
            self.scratch.cast, length, self.store.handles[struck_slot], velocity
        )
        return 0

    def route_of(self, slot: int) -> list[complex]:
        return [self.origin(slot), *(self.corners_of(slot) or ()), structs.body(self.store.bodies, slot).position]

    def paths_meet(self, a: int, b: int) -> bool:
        """Sweep two colliders through the step, a stretch at a time unless both went straight."""
        bodies = structs.bodies(self.store.bodies, 0)
        if self.is_straight(a) and self.is_straight(b):
            large, small = (a, b) if bodies[a].reach > bodies[b].reach else (b, a)
            if poses.stays_clear(
                structs.body_of(bodies, large),
                bodies[large].position - self.origin(large),
                self.spin(large),
                structs.body_of(bodies, small),
                bodies[small].position - self.origin(small),
            ):
                return False
            return self.meet_within(
                a, b, self.origin(a), bodies[a].position, self.origin(b), bodies[b].position, 0.0, 1.0
            )
        mine, theirs = routes.timed(self.route_of(a)), routes.timed(self.route_of(b))
        moments = {time for time, _ in mine + theirs}
        for curve in self.curve_of(a), self.curve_of(b):
            if curve is not None:
                moments.update(curve.times())
        times = sorted(moments)
        i = j = 0
        a_from, b_from = self.origin(a), self.origin(b)
        for k in range(1, len(times)):
            while mine[i + 1][0] < times[k]:
                i += 1
            while theirs[j + 1][0] < times[k]:
                j += 1
            a_to, b_to = routes.place_at(mine, i, times[k]), routes.place_at(theirs, j, times[k])
            if self.meet_within(a, b, a_from, a_to, b_from, b_to, times[k - 1], times[k]):
                return True
            a_from, b_from = a_to, b_to
        return False

    def meet_within(
        self, a: int, b: int, a_from: complex, a_to: complex, b_from: complex, b_to: complex, start: float, end: float
    ) -> bool:
        scratch, duration = self.scratch, end - start
        mine = self.launch(scratch.first, a, a_from, a_to, start, end)
        theirs = self.launch(scratch.second, b, b_from, b_to, start, end)
        if self.blocking is None:
            output = rotating.cast(
                scratch.scene_of(scratch.first, scratch.second, vec.of(0.0, 0.0), True), scratch, mine, theirs
            )
        else:
            output = self.cast_into(self.blocking, mine, theirs)
        if output.hit:
            self.my_velocity = paths.velocity(rescaled(mine, output.fraction, duration), output.point, 0.0)
            self.their_velocity = paths.velocity(rescaled(theirs, output.fraction, duration), output.point, 0.0)
            output.fraction = min(1.0, start + output.fraction * duration)
        return output.hit

    def cast_into(self, solids: list[int], mine: paths.Path, theirs: paths.Path) -> outputs.CastOutput:
        """Cast the first body of the scratch space. If it starts less than half in, it goes in only by going deeper."""
        store, scratch, obstacles = self.store, self.scratch, structs.obstacles(self.obstacles, len(solids))
        for k in range(len(solids)):
            side = rows.extra(store.extras, solids[k]).one_way if store.has_surfaces else vec.of(0.0, 0.0)
            body = structs.body(store.bodies, solids[k]) if k else scratch.second
            poses.set_obstacle(obstacles, k, body, solids[k], side if vec.is_zero(side) else vec.unit(side))
        scene = structs.scene(scratch.first, obstacles, len(solids), False, False)
        if rotating.cast(scene, scratch, mine, theirs).hit and scratch.cast.inside:
            way_out = pushout.push_out(scene, scratch, math.inf).move
            if vec.length(way_out) > scratch.first.geometry.radius:
                return scratch.cast
            scratch.first.position = scratch.first.position + way_out
            rotating.cast(scene, scratch, paths.of(mine.pivot + way_out, mine.motion, mine.spin), theirs)
        return scratch.cast

    def launch(
        self, body: structs.Body, slot: int, since: complex, to: complex, start: float, end: float
    ) -> paths.Path:
        structs.copy_body(body, structs.body(self.store.bodies, slot))
        curve = self.curve_of(slot)
        if curve is not None:
            return curve.launch(body, start, end)
        spin = self.spin(slot)
        body.position = since
        if spin != 0:
            poses.set_pose(body, since, rows.trait(self.store.traits, slot).start_angle + spin * start)
        return paths.of(since, to - since, spin * (end - start))

    def join(self, asleep: Touching, awake: Touching) -> Touching:
        """Add to the pairs that overlap now those whose paths only met."""
        passing = Touching()
        for a, b in self.met:
            mine, theirs = rows.trait(self.store.traits, a), rows.trait(self.store.traits, b)
            if not asleep.holds(mine.id, theirs.id):
                passing.append(self.store.handles[a], self.store.handles[b], (mine.layer, theirs.layer), True, 0)
        return touching.united(awake, passing)

    def release(self) -> int:
        """Let go of the colliders, which may be removed."""
        self.before = self.before_asleep = Touching()
        self.impacts = {}
        return 0


def dragged(box: boxes.Box, motion: complex) -> boxes.Box:
    whole = boxes.union(box, boxes.moved(box, motion))
    return boxes.grown(whole, poses.PADDING * boxes.magnitude(whole))


def rescaled(path: paths.Path, time: float, duration: float) -> paths.Path:
    """Return a part of a step's path as a velocity, in units a step, from one moment on."""
    return paths.of(
        vec.along(path.pivot, path.motion, time), vec.scale(path.motion, 1 / duration), path.spin / duration
    )
