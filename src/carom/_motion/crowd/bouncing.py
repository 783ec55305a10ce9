# cython: nonecheck=False
"""Moves a batch of circles from one hit to the next, in order of time. They rebound as equal weights with no spin."""

from __future__ import annotations

import math

from ..._geometry.bodies import poses, structs
from ..._native import boxes, memory, num, runtime, vec
from ..._native.runtime import Block
from ..._values.errors import LimitError, brief
from ..._world.storage.store import Store
from .. import motion_rows, tolerances, workspace
from ..controller import contacts, controller, hits, settling, shortcuts, sliding
from . import balls
from .impacts import Impacts
from .moving import CrowdMove

# A ball has stalled while its hits come within this part of its radius of each other. Dead hits in a cluster would
# then go on without end, so after some they are elastic. If that does not part it, it is jammed, and is held still.
STALL, MOST_DEAD_HITS, MOST_STALLS = 0.0625, 24, 96


class Bouncing(CrowdMove):
    """`asked` holds velocities, and `given` gets those after the hits."""

    def __init__(self, store: Store) -> None:
        CrowdMove.__init__(self, store)
        self.impacts, self.unsorted, self.only_enabled, self.duration = Impacts(), Block(), True, 0.0

    def run(self, part: int) -> int:
        if self.count == 0 or self.duration == 0:
            self.count = 0
            return 0
        self.impacts.begin(self.count, self.duration)
        self.fill_grid_for(self.duration)
        for k in range(self.count):
            self.set_up(k)
        self.list_neighbours()
        events, index = 0, self.impacts.next()
        while index >= 0:
            other = self.impacts.at(index).other
            if other == balls.STRAY:
                self.list_neighbours()
            elif other == balls.SOLID:
                self.hit_solid(index)
            else:
                self.hit_ball(index, other)
            events, index = events + 1, self.impacts.next()
            if events & 0xFF == 0:
                runtime.poll()
        for k in range(self.count):
            self.finish(k)
        return self.sort_hits()

    def slot_at(self, index: int) -> int:
        return memory.ints(self.slots, 0)[index]

    def set_up(self, index: int) -> int:
        """Make a member's ball, after the solids that have moved have struck it."""
        ball, slot, still = self.impacts.at(index), self.slot_at(index), vec.of(0.0, 0.0)
        body, state = structs.body(self.store.bodies, slot), motion_rows.state(self.store.motions, slot)
        if body.flags & structs.DISC and body.reach > 0:
            ball.offset, ball.radius = still, body.reach
        elif body.geometry.simple and body.geometry.pieces[0].corners == 1 and body.geometry.arcs[0].radius > 0:
            ball.offset, ball.radius = (
                vec.rotate(body.geometry.arcs[0].point, body.rotation),
                body.geometry.arcs[0].radius,
            )
        else:
            self.refuse(index)
        ball.origin, ball.velocity = body.position + ball.offset, memory.points(self.asked, 0)[index]
        ball.stalled_at, ball.since, ball.hits, ball.stalls, ball.held = ball.origin, 0.0, 0, 0, False
        memory.ints(self.floors, self.count)[index], memory.points(self.feet, self.count)[index] = -1, still
        if self.near.gather(slot, shortcuts.box_at(state, body, body.position), still, state.clock) != 0:
            self.take_up(index)
            self.path.state.floor = -1
            controller.move(self.solids, self.settings, self.path, still, sliding.RIDE, False, -1)
            self.take_hits(index)
            if self.path.state.stuck:
                self.keep_state(index)
                self.hold(index, True)
        return self.look_ahead(index)

    def refuse(self, index: int) -> int:
        shape, row = self.store.handles[self.slot_at(index)].shape, memory.ints(self.rows, 0)[index]
        raise TypeError(
            f"bounce moves only circles with a radius, and row {row} is {brief(shape)}; "
            "for other shapes use batch.move(motions, bounce=...)"
        )

    def list_neighbours(self) -> int:
        self.impacts.list_pairs()
        self.drop_excluded(self.impacts.pairs.found)
        return self.impacts.link()

    def aim(self, index: int) -> int:
        """Begin a path where a ball had its last hit."""
        slot, position = self.slot_at(index), self.impacts.at(index).origin - self.impacts.at(index).offset
        self.solids.aim(slot, position, self.settings.blocked_by, motion_rows.state(self.store.motions, slot).clock)
        self.path.reset(slot, position, self.solids.body.angle)
        return 0

    def look_ahead(self, index: int) -> int:
        """Find the first solid on a ball's new course."""
        ball = self.impacts.at(index)
        motion, ball.solid_due = vec.scale(ball.velocity, self.duration - ball.since), math.inf
        if not vec.largest(motion) <= 1e12:
            workspace.check_range(ball.origin + motion)
        reach = ball.radius + tolerances.SURE * poses.SLOP * (vec.largest(ball.origin) + ball.radius)
        box, since = boxes.around(ball.origin, reach, reach), self.store.motion.clock + 1
        ball.near = not vec.is_zero(motion) and self.near.gather(self.slot_at(index), box, motion, since) != 0
        if ball.near:
            self.aim(index)
            hit = self.solids.cast(motion)
            if hit.hit:
                ball.solid_due = ball.since + hit.fraction * (self.duration - ball.since)
                ball.solid_slot, ball.normal, ball.point = hit.tag, hit.normal, hit.point
        return 0

    def advance(self, index: int, time: float) -> int:
        """Take a ball along its course, and keep what it crosses."""
        ball = self.impacts.at(index)
        if ball.near or self.any_fast:
            self.aim(index)
            self.path.go(self.solids.body, vec.scale(ball.velocity, time - ball.since))
            self.keep_met(index)
        ball.origin, ball.since = balls.center_at(ball, time), time
        return 0

    def keep_met(self, index: int) -> int:
        self.path.end = self.solids.body.position
        contacts.list_met(self.solids, self.path)
        return self.keep_path(index)

    def hit_solid(self, index: int) -> int:
        ball = self.impacts.at(index)
        self.advance(index, self.impacts.now)
        self.aim(index)
        settling.settle(self.solids, ball.normal)
        hits.list_faces(self.solids, ball.solid_slot, ball.normal, ball.point)
        hits.record_faces(self.solids, self.settings, self.path, motion_rows.WALL, ball.normal, 1.0, 0.0)
        self.count_hit(index)
        self.take_hits(index)
        if vec.dot(ball.velocity, ball.normal) < -tolerances.PARALLEL * vec.largest(ball.velocity):
            self.hold(index, False)  # it follows a solid that draws back, and that has got no farther yet
        self.set_off(index)
        return self.impacts.predict(index)

    def take_hits(self, index: int) -> int:
        """Give a ball the end of the path, and the velocity that its hits leave."""
        ball, up = self.impacts.at(index), self.settings.up
        for k in range(self.path.hit_count):
            row = motion_rows.hit(self.path.hits, k)
            surface = vec.scale(row.given, 1 / self.duration)
            ball.velocity = surface + hits.clipped(ball.velocity - surface, row.normal, up, row.kind, row.bounce)
            self.note_hit(memory.ints(self.rows, 0)[index], row.slot, row.kind, row.normal)
        ball.origin = self.solids.body.position + ball.offset
        return self.keep_met(index)

    def hit_ball(self, first: int, second: int) -> int:
        a, b, numbers = self.impacts.at(first), self.impacts.at(second), memory.ints(self.rows, 0)
        self.advance(first, self.impacts.now)
        self.advance(second, self.impacts.now)
        self.count_hit(first)
        self.count_hit(second)
        apart = a.origin - b.origin
        bounce = 1.0 if max(a.stalls, b.stalls) > MOST_DEAD_HITS else self.settings.bounce
        share = (1 + bounce) * (1.0 if a.held or b.held else 0.5)
        kick = vec.scale(apart, share * vec.dot(b.velocity - a.velocity, apart) / max(vec.squared(apart), 1e-300))
        a.velocity, b.velocity, normal = a.velocity + kick, b.velocity - kick, vec.unit(apart)
        self.note_hit(numbers[first], self.slot_at(second), motion_rows.GAVE_WAY, normal)
        self.note_hit(numbers[second], self.slot_at(first), motion_rows.GAVE_WAY, -normal)
        self.contacts.add(num.pair(16 * self.slot_at(first) + motion_rows.MET, self.slot_at(second)))
        self.set_off(first)
        self.set_off(second)
        self.impacts.predict(first)
        return self.impacts.predict(second)

    def count_hit(self, index: int) -> int:
        ball = self.impacts.at(index)
        ball.hits, ball.stalls = ball.hits + 1, ball.stalls + 1
        if not vec.within(ball.origin, ball.stalled_at, STALL * ball.radius):
            ball.stalled_at, ball.stalls = ball.origin, 0
        return too_many_hits() if ball.hits > sliding.MOST_HITS else 0

    def set_off(self, index: int) -> int:
        ball = self.impacts.at(index)
        if ball.held:
            ball.velocity = vec.of(0.0, 0.0)
        elif ball.stalls > MOST_STALLS:
            self.hold(index, True)
        return self.look_ahead(index)

    def hold(self, index: int, stuck: bool) -> int:
        ball = self.impacts.at(index)
        ball.kept, ball.velocity, ball.held = ball.velocity, vec.of(0.0, 0.0), True
        self.flags[memory.ints(self.rows, 0)[index]] |= stuck
        return 0

    def finish(self, index: int) -> int:
        ball, row = self.impacts.at(index), memory.ints(self.rows, 0)[index]
        self.advance(index, self.duration)
        memory.points(self.positions, 0)[index] = end = ball.origin - ball.offset
        went = end - structs.body(self.store.bodies, self.slot_at(index)).position
        velocity = ball.kept if ball.held else ball.velocity
        self.went[2 * row], self.went[2 * row + 1] = went.real, went.imag
        self.given[2 * row], self.given[2 * row + 1] = velocity.real + 0.0, velocity.imag + 0.0
        return 0

    def sort_hits(self) -> int:
        """Put the hits in order of row, and keep each row's in order of time."""
        total, rows = self.hits.count, memory.ints(self.rows, 0)[self.count - 1] + 1
        keys, starts = memory.keys(self.hits.block, 0), memory.ints(self.spare, rows + 1)
        unsorted = memory.keys(self.unsorted, total)
        for k in range(rows + 1):
            starts[k] = 0
        for k in range(total):
            unsorted[k] = keys[k]
            starts[num.first(keys[k]) + 1] += 1
        for k in range(rows):
            starts[k + 1] += starts[k]
        for k in range(total):
            keys[starts[num.first(unsorted[k])]] = unsorted[k]
            starts[num.first(unsorted[k])] += 1
        return 0


def too_many_hits() -> int:
    raise LimitError(f"a ball makes more than {sliding.MOST_HITS:,} hits in one call; use a shorter dt")
