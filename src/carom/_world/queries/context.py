# cython: nonecheck=False
"""Gathers the colliders near a body or its path into a scene, and casts through them."""

from ..._broadphase.proxies import proxy
from ..._geometry import outputs
from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts, linear, ray_rows, ray_shortcuts
from ..._geometry.scratch import Scratch
from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import rows
from ..storage.store import Store

GENTLE_STRETCHES = 5  # a long cast doubles its stretch so many times, and then hurries


class QueryContext:
    """One thread's view of a world whose index is up to date for the groups it wants. It changes nothing."""

    def __init__(self, store: Store) -> None:
        self.store, self.scratch = store, Scratch()
        self.body = self.scratch.first  # the one that asks
        self.found, self.skipped, self.spare, self.obstacles = Keys(), Keys(), Block(), Block()
        self.left_out = Keys()  # the roots of the families that a user has named in `ignore`, in order
        self.staged, self.rays = structs.obstacles(self.obstacles, 0), Block()
        self.obstacle_count = self.mask = self.wanted = 0
        self.mover = -1  # the slot of a mover, which is blocked only by what it pairs with
        self.asker = -1  # the slot of a collider that asks any other question
        self.sensors = self.ray = False
        self.stride = 0.0  # the index's, once a cast has asked
        self.cover = boxes.empty()  # the obstacles include everything in this box

    def open(self, mask: int, sensors: bool) -> int:
        """Enter the world, and begin a query of these layers. The caller leaves the world."""
        self.store.enter()
        try:
            self.begin(mask, sensors)
            if self.store.stale.count:
                self.store.catch_up(self.wanted)
            self.store.broad_phase.index.expect(self.wanted, 1)
            return 0
        except BaseException:
            self.store.leave()
            raise

    def begin(self, mask: int, sensors: bool) -> None:
        self.mask, self.sensors, self.mover, self.ray = mask, sensors, -1, False
        self.asker = -1
        self.wanted = self.store.proxies.holding(mask, sensors)
        self.skipped.count = self.left_out.count = self.obstacle_count = 0
        self.stride, self.cover = 0.0, boxes.empty()

    def aim_ray(self, start: complex) -> None:
        poses.place_point(self.body, start)
        self.ray = True

    def aim_mover(self, slot: int) -> int:
        """Ask with a copy of a mover's body."""
        group = memory.octets(self.store.proxies.groups, 0)[slot]
        self.mover, self.wanted = slot, self.wanted & memory.words(self.store.proxies.partners, 0)[group]
        structs.copy_body(self.body, structs.body(self.store.bodies, slot))
        return self.skip(slot)

    def ask_as(self, slot: int) -> int:
        """Leave out a collider that asks, and the colliders that it excludes."""
        self.asker = slot
        return self.skip(slot)

    def root_of(self, slot: int) -> int:
        """Return the slot of the root of a collider's family, which for most is their own."""
        family = rows.trait(self.store.traits, slot).family if self.store.has_links else 0
        return family - 1 if family else slot

    def leave_out_only(self, identity: int) -> int:
        """Leave out the collider with this id, if there is one, in place of those left out so far."""
        self.cover, self.left_out.count = boxes.empty(), 0
        slot = self.store.slot_of(identity)
        return self.left_out.add(self.root_of(slot)) if slot >= 0 else 0

    def is_left_out(self, slot: int) -> bool:
        keys, key = memory.keys(self.left_out.block, 0), self.root_of(slot)
        low, high = 0, self.left_out.count - 1
        while low < high:
            middle = (low + high) >> 1
            if keys[middle] < key:
                low = middle + 1
            else:
                high = middle
        return keys[low] == key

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
        return self.mover < 0 or rows.can_pair(traits, rows.trait(self.store.traits, self.mover))

    def is_skipped(self, slot: int) -> bool:
        asker = self.mover if self.mover >= 0 else self.asker
        if self.store.has_exclusions and asker >= 0 and self.store.excludes(asker, slot):
            return True
        if self.left_out.count and self.is_left_out(slot):
            return True
        skipped, k = memory.keys(self.skipped.block, 0), 0
        while k < self.skipped.count and num.second(skipped[k]) != slot:
            k += 1
        return k < self.skipped.count

    def find(self, probe: boxes.Probe) -> int:
        """List in `found`, by id, the admitted colliders that the probe may meet."""
        self.admit(probe)
        return self.found.sort(self.store.proxies.count, self.spare)

    def found_at(self, index: int) -> int:
        return num.second(memory.keys(self.found.block, 0)[index])

    def admit(self, probe: boxes.Probe) -> int:
        """Do what `find` does, in any order."""
        self.cover = boxes.empty()
        self.found.count = 0
        self.store.broad_phase.index.search(probe, self.wanted, self.found)
        found, bodies = memory.keys(self.found.block, 0), structs.bodies(self.store.bodies, 0)
        allowed = self.wanted >> proxy.MIXED == 0  # the wanted groups already say who is allowed, unless one is mixed
        groups = memory.octets(self.store.proxies.groups, 0)
        for k in range(self.found.count):
            memory.prefetch(structs.body_of(bodies, num.second(found[k])))
        count, skipping = 0, self.skipped.count + self.left_out.count
        for k in range(self.found.count):
            slot = num.second(found[k])
            if self.store.stale.count and not self.wanted & num.bit(groups[slot]):  # it has left for another group
                continue
            if not (allowed or self.is_allowed(slot)) or (skipping and self.is_skipped(slot)):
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

    def scene(self) -> structs.Scene:
        """Return the body among the obstacles last gathered. Each obstacle's tag is its slot."""
        return structs.scene(self.body, self.staged, self.obstacle_count, self.ray, False)

    def stage_found(self) -> int:
        self.found.sort(self.store.proxies.count, self.spare)
        self.staged = obstacles = structs.obstacles(self.obstacles, self.found.count)
        for k in range(self.found.count):
            slot = self.found_at(k)
            poses.set_obstacle(obstacles, k, structs.body(self.store.bodies, slot), slot, self.open_side(slot))
        self.obstacle_count = self.found.count
        return 0

    def covers(self, probe: boxes.Probe) -> bool:
        """Say whether the obstacles already include all that the probe meets."""
        cover = self.cover
        inside = cover.min_x <= probe.min_x and probe.max_x <= cover.max_x
        return inside and cover.min_y <= probe.min_y and probe.max_y <= cover.max_y

    def gather(self, probe: boxes.Probe) -> int:
        """Make the obstacles include all that the probe meets."""
        if self.covers(probe):
            return 0
        self.admit(probe)
        self.stage_found()
        if vec.is_zero(probe.across):
            self.cover = boxes.of(probe.min_x, probe.min_y, probe.max_x, probe.max_y)
        return 0

    def first_hit(self, motion: complex, may_start_inside: bool) -> outputs.CastOutput:
        """Cast the body, gathering a stretch of its path at a time so that an early hit ends the search."""
        box, length = poses.box_of(self.body), vec.length(motion)
        if self.stride == 0:
            self.stride = self.store.broad_phase.index.stride(self.wanted)
        stretch = max(self.stride, 2 * boxes.size(box), length * 1e-12)
        done, stretches = 0.0, 0
        while True:
            end = done + stretch / length if 1.5 * stretch < (1 - done) * length else 1.0
            start = box
            if done > 0:
                start = boxes.grown(boxes.moved(box, vec.scale(motion, done)), poses.PADDING * done * length)
            probe = poses.sweeping(start, vec.scale(motion, end - done))
            output = self.cast_within(probe, motion, may_start_inside and stretches == 0)
            if end == 1 or (output.hit and output.fraction <= end):
                return output
            done, stretches = end, stretches + 1
            stretch *= 1.5 if stretches < GENTLE_STRETCHES else 16.0

    def cast_within(self, probe: boxes.Probe, motion: complex, may_start_inside: bool) -> outputs.CastOutput:
        """Cast against what the probe meets: by a shortcut if one is sure of the answer."""
        output = self.scratch.cast
        if self.ray and vec.squared(motion) > 0:
            self.admit(probe)
            if not self.ray_shortcut(motion, output).unsure:
                return output
            self.stage_found()
            if may_start_inside:
                return linear.cast(self.scene(), self.scratch, motion)
        else:
            self.gather(probe)
            may_start_inside = may_start_inside and not box_shortcuts.is_clear(self.scene())
            if may_start_inside and linear.starts_inside(self.scene(), self.scratch, motion).hit:
                return output
            if not box_shortcuts.box_cast(self.scene(), output, motion).unsure:
                return output
        return linear.from_outside(self.scene(), self.scratch, motion)

    def ray_shortcut(self, motion: complex, output: outputs.CastOutput) -> outputs.CastOutput:
        found, bodies = memory.keys(self.found.block, 0), structs.bodies(self.store.bodies, 0)
        ray = ray_rows.ray_in(self.rays, 0)
        ray_rows.aim(ray, self.body.position, motion)
        for k in range(self.found.count):
            slot = num.second(found[k])
            body = structs.body_of(bodies, slot)
            near = vec.dot(ray.ahead, body.position - ray.start) - 1.01 * body.reach - 1e-6 * vec.largest(body.position)
            if not ray_rows.is_beyond(ray, near, 0.0):
                ray_shortcuts.at_body(ray, body, self.ray_tag(slot))
        return ray_shortcuts.answer(ray, output)

    def ray_tag(self, slot: int) -> int:
        return slot if vec.is_zero(self.open_side(slot)) else ray_rows.ONE_WAY
