# cython: nonecheck=False
"""Fills a scene with the colliders near a body or its path, and casts through them."""

import math

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import linear, quick_boxes, quick_rays
from ..._geometry.minkowski import scratch
from ..._geometry.minkowski.scene import Scene
from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import filter_groups, rows
from ..storage.store import Store

GENTLE_STRETCHES = 5  # a long cast doubles its stretch so many times, and then hurries


class QueryContext:
    """One thread's view of a world whose index is up to date for the groups it wants. It changes nothing."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.scene = Scene()
        self.found, self.skipped, self.spare = Keys(), Keys(), Block()
        self.mask = self.wanted = 0
        self.mover = -1  # the slot of a mover, which is blocked only by what it pairs with
        self.sensors = False
        self.stride = 0.0  # the index's, once a cast has asked
        self.cover = boxes.empty()  # the scene already holds everything in this box

    def begin(self, mask: int, sensors: bool) -> None:
        self.mask, self.sensors, self.mover = mask, sensors, -1
        self.wanted = self.store.groups.holding(mask, sensors)
        self.skipped.count = 0
        self.stride = 0.0
        self.cover = boxes.empty()
        self.scene.clear()

    def skip(self, slot: int) -> int:
        self.cover = boxes.empty()
        return self.skipped.add(slot)

    def skip_only(self, count: int) -> None:
        """Forget all but the first few slots to skip."""
        if count != self.skipped.count:
            self.cover = boxes.empty()
            self.skipped.count = count

    def admits(self, slot: int) -> bool:
        return self.is_allowed(slot) and not self.is_skipped(slot)

    def is_allowed(self, slot: int) -> bool:
        traits = rows.trait(self.store.traits, slot)
        if not traits.layer & self.mask or (traits.flags & rows.SENSOR and not self.sensors):
            return False
        if self.mover >= 0:
            own = rows.trait(self.store.traits, self.mover)
            if not traits.mask & own.layer or traits.flags & own.flags & rows.STATIC:
                return False
        return True

    def is_skipped(self, slot: int) -> bool:
        skipped = memory.keys(self.skipped.block, 0)
        k = 0
        while k < self.skipped.count and num.second(skipped[k]) != slot:
            k += 1
        return k < self.skipped.count

    def find(self, probe: boxes.Probe) -> int:
        """List in `found`, by id, the admitted colliders that the probe may meet."""
        self.admit(probe)
        return self.found.sort(self.store.proxies.count, self.spare)

    def admit(self, probe: boxes.Probe) -> int:
        """Do the same, in any order."""
        self.cover = boxes.empty()
        self.found.count = 0
        self.store.index.search(probe, self.wanted, self.found)
        found, bodies = memory.keys(self.found.block, 0), structs.bodies(self.store.bodies, 0)
        # The wanted groups already say who is allowed, unless one is mixed.
        allowed = self.wanted >> filter_groups.MIXED == 0
        groups = memory.octets(self.store.proxies.groups, 0)
        for k in range(self.found.count):
            memory.prefetch(structs.body_of(bodies, num.second(found[k])))
        count = 0
        for k in range(self.found.count):
            slot = num.second(found[k])
            if self.store.stale.count and not self.wanted & num.bit(groups[slot]):  # it has left for another group
                continue
            if not (allowed or self.is_allowed(slot)) or (self.skipped.count and self.is_skipped(slot)):
                continue
            body = structs.body_of(bodies, slot)
            aside = abs(vec.dot(probe.across, body.position) - probe.middle) - probe.width - body.reach
            if aside <= 0 or aside <= poses.padding_of(body):
                structs.prefetch(body.geometry)
                found[count] = slot
                count += 1
        self.found.count = count
        return 0

    def open_side(self, slot: int) -> complex:
        if self.store.has_surfaces and not vec.is_zero(rows.extra(self.store.extras, slot).one_way):
            return vec.unit(rows.extra(self.store.extras, slot).one_way)
        return vec.of(0.0, 0.0)

    def stage(self, slot: int) -> int:
        return self.scene.add(structs.body(self.store.bodies, slot), slot, self.open_side(slot))

    def stage_found(self) -> int:
        self.found.sort(self.store.proxies.count, self.spare)
        self.scene.obstacle_count = 0
        for k in range(self.found.count):
            self.stage(num.second(memory.keys(self.found.block, 0)[k]))
        return 0

    def gather(self, probe: boxes.Probe) -> int:
        """Make the scene's obstacles include all that the probe meets."""
        cover = self.cover
        if (
            cover.min_x <= probe.min_x
            and probe.max_x <= cover.max_x
            and cover.min_y <= probe.min_y
            and probe.max_y <= cover.max_y
        ):
            return 0
        self.admit(probe)
        self.stage_found()
        if vec.is_zero(probe.across):
            self.cover = boxes.of(probe.min_x, probe.min_y, probe.max_x, probe.max_y)
        return 0

    def surround(self, margin: float) -> int:
        """Gather what lies within `margin` of the scene's mover."""
        return self.gather(poses.sweeping(boxes.grown(poses.box_of(self.scene.mover), margin), vec.of(0.0, 0.0)))

    def first_hit(self, motion: complex, may_start_inside: bool) -> bool:
        """Cast the scene's mover, gathering a stretch of its path at a time so that an early hit ends the search."""
        box, length = poses.box_of(self.scene.mover), vec.length(motion)
        if self.stride == 0:
            self.stride = self.store.index.stride(self.wanted)
        stretch = max(self.stride, 2 * boxes.size(box), length * 1e-12)
        done, stretches = 0.0, 0
        while True:
            end = done + stretch / length if 1.5 * stretch < (1 - done) * length else 1.0
            start = box
            if done > 0:
                start = boxes.grown(boxes.moved(box, vec.scale(motion, done)), poses.PADDING * done * length)
            probe = poses.sweeping(start, vec.scale(motion, end - done))
            if self.hits_within(probe, motion, may_start_inside and stretches == 0) and self.scene.fraction <= end:
                return True
            if end == 1:
                return False
            done, stretches = end, stretches + 1
            stretch *= 1.5 if stretches < GENTLE_STRETCHES else 16.0

    def hits_within(self, probe: boxes.Probe, motion: complex, may_start_inside: bool) -> bool:
        """Cast against what the probe meets: by a shortcut if one is sure of the answer."""
        found = scratch.UNSURE
        if self.scene.inclusive and vec.squared(motion) > 0:
            self.admit(probe)
            found = self.quick_ray(motion)
            if found == scratch.UNSURE:
                self.stage_found()
        else:
            self.gather(probe)
            if may_start_inside and not quick_boxes.is_clear(self.scene) and linear.starts_inside(self.scene, motion):
                return True
            may_start_inside = False
            found = quick_boxes.box_cast(self.scene, motion)
        if found != scratch.UNSURE:
            return found == scratch.HIT
        return (may_start_inside and linear.starts_inside(self.scene, motion)) or linear.straight(self.scene, motion)

    def quick_ray(self, motion: complex) -> int:
        found, bodies = memory.keys(self.found.block, 0), structs.bodies(self.store.bodies, 0)
        ahead, length = vec.unit(motion), vec.length(motion)
        struck, soonest, runner_up, clear = -1, math.inf, math.inf, 0.0
        start, normal = self.scene.mover.position, ahead
        for k in range(self.found.count):
            slot = num.second(found[k])
            body = structs.body_of(bodies, slot)
            nearest = vec.dot(ahead, body.position - start) - 1.01 * body.reach - 1e-6 * vec.largest(body.position)
            if nearest > soonest * length + 1e3 * clear:  # it lies well beyond a hit
                continue
            answer = quick_rays.ray(self.scene, body, motion, ahead, length)
            if answer == scratch.MISS:
                continue
            if answer == scratch.UNSURE or not vec.is_zero(self.open_side(slot)):
                return scratch.UNSURE
            runner_up, clear = min(runner_up, max(soonest, self.scene.fraction)), max(clear, self.scene.distance)
            if self.scene.fraction < soonest:
                struck, soonest, normal = slot, self.scene.fraction, self.scene.normal
        if struck < 0:
            return scratch.MISS
        if (runner_up - soonest) * length <= 1e3 * clear:
            return scratch.UNSURE
        self.scene.fraction, self.scene.normal, self.scene.inside = soonest, normal, False
        self.scene.point = self.scene.mover.position + vec.scale(motion, soonest)
        self.scene.struck = self.scene.obstacle_count = 0
        scratch.obstacle(self.scene.obstacles, 0).tag = struck
        return scratch.HIT

    def aim_ray(self, start: complex) -> None:
        poses.place(self.scene.mover, self.scene.dot, start)
        self.scene.inclusive = True

    def struck_slot(self) -> int:
        return scratch.obstacles(self.scene.obstacles, 0)[self.scene.struck].tag


def open_for(store: Store, mask: int, sensors: bool) -> QueryContext:
    """Enter a world, and return its context, ready for a query of these layers. The caller leaves the world."""
    store.enter()
    try:
        context: QueryContext = store.context
        context.begin(mask, sensors)
        if store.stale.count:
            if store.undecided:
                store.stepper.resolve_auto_index()
            store.catch_up(context.wanted)
        store.index.expect(context.wanted, 1)
        return context
    except BaseException:
        store.leave()
        raise
