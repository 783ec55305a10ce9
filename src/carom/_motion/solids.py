# cython: nonecheck=False
"""The solids around one body, as that body sees them: which are near, what it touches, and what a cast meets."""

import math

from .._geometry import outputs
from .._geometry.bodies import poses, structs
from .._geometry.casts import box_shortcuts, linear
from .._geometry.minkowski import items, piece_pairs, seams
from .._native import boxes, memory, num, vec
from .._native.keys import Keys, Slots
from .._native.runtime import Block
from .._values import trig
from .._world.queries.context import QueryContext
from .._world.storage import rows
from .._world.storage.store import Store
from . import motion_rows, one_way, tolerances, tracking


def closing(motion: complex, normal: complex) -> float:
    return max(1e-300, -vec.dot(motion, normal))


def has_thin_piece(body: structs.Body) -> bool:
    geometry = body.geometry
    for node in range(geometry.decomposition, geometry.nodes[geometry.decomposition].skip):
        if geometry.nodes[node].piece >= 0 and geometry.pieces[geometry.nodes[node].piece].thin:
            return True
    return False


class Solids(QueryContext):
    def __init__(self, store: Store) -> None:
        QueryContext.__init__(self, store)
        self.hit = self.scratch.cast  # the latest cast's
        self.since = 0  # what solids have done from this clock on is new to the body
        self.frame, self.only_frame = -1, False  # the solids that move with this one are left out, or are all it sees
        self.thin = self.any_thin_mover = self.any_one_way = False
        self.floor_normal = 0j  # zero unless the body stands on something
        self.dropped = Keys()  # the slot and the number of each one-way piece that it drops through
        self.asked = Keys()  # the cause and the slot of each push that has been tried
        self.touched, self.moved, self.frames, self.faces = Keys(), Keys(), Keys(), Keys()  # working lists of slots
        self.face_widths, self.face_points, self.spare_bodies = Block(), Block(), Block()
        # A crowd leaves out its own slots, and the groups that hold nothing else. It pushes nobody.
        self.crowd, self.groups = motion_rows.membership(0, 0, 0), num.low32(-1)
        # Other movers that the same call has moved, but not yet written. `pending_at` holds 1 more than the index.
        self.pending, self.pending_at, self.pending_bodies, self.drift = Slots(), Block(), Block(), 0.0

    def aim(self, slot: int, position: complex, blocked_by: int, since: int) -> int:
        """Take a copy of a collider's body, which the solids on these layers block."""
        self.begin(rows.trait(self.store.traits, slot).mask & blocked_by, False)
        self.aim_mover(slot)
        self.wanted &= self.groups
        self.body.position, self.since, self.thin = position, since, has_thin_piece(self.body)
        self.frame, self.dropped.count, self.asked.count, self.floor_normal = -1, 0, 0, vec.of(0.0, 0.0)
        return 0

    def wear(self, geometry: structs.Geometry) -> None:
        poses.set_geometry(self.body, geometry)
        self.thin = has_thin_piece(self.body)

    def is_pending(self, slot: int) -> bool:
        return self.pending.count > 0 and memory.ints(self.pending_at, slot + 1)[slot] > 0

    def body_of(self, slot: int) -> structs.Body:
        if self.is_pending(slot):
            return structs.body(self.pending_bodies, memory.ints(self.pending_at, 0)[slot] - 1)
        return structs.body(self.store.bodies, slot)

    def place(self, slot: int, position: complex) -> int:
        """See another mover at a new position. Every body that `body_of` has returned is then void."""
        written = structs.body(self.store.bodies, slot)
        if not self.is_pending(slot):
            places = memory.ints(self.pending_at, slot + 1)
            structs.copy_body(structs.body(self.pending_bodies, self.pending.count), written)
            self.pending.add(slot)
            places[slot] = self.pending.count
        self.body_of(slot).position = position
        self.drift, self.cover = max(self.drift, 2 * vec.largest(position - written.position)), boxes.empty()
        return 0

    def forget_pending(self) -> int:
        for k in range(self.pending.count):
            memory.ints(self.pending_at, 0)[memory.ints(self.pending.block, 0)[k]] = 0
        self.pending.count, self.drift = 0, 0.0
        return 0

    def keeps_clear(self) -> bool:
        return self.thin or self.any_thin_mover

    def set_frame(self, frame: int, only: bool) -> None:
        self.frame, self.only_frame, self.cover = frame, only, boxes.empty()

    def refresh(self) -> None:
        """Call after rearranging the staged obstacles."""
        self.cover = boxes.empty()

    def moves_with(self, first: int, second: int) -> bool:
        """Say whether two solids have made one rigid motion. Such solids count as one."""
        if first == second or tracking.is_driven(self.store, first) or tracking.is_driven(self.store, second):
            return first == second
        if not tracking.has_moved(self.store, first, self.since) or not tracking.has_moved(
            self.store, second, self.since
        ):
            return False
        mine, theirs = (
            tracking.start_of(self.store, first, self.since),
            tracking.start_of(self.store, second, self.since),
        )
        a, b = structs.body(self.store.bodies, first), structs.body(self.store.bodies, second)
        spin, near = a.angle - mine.angle, tolerances.GROUND * max(poses.slop_of(a), poses.slop_of(b))
        if abs(b.angle - theirs.angle - spin) * b.reach > near:
            return False
        arm = theirs.position - mine.position
        arm = arm if spin == 0 else vec.rotate(arm, trig.rotation_of(spin))
        return vec.largest(a.position + arm - b.position) <= near

    def collect(self, probe: boxes.Probe) -> int:
        """Stage just the solids whose boxes a probe meets, whatever else the index reports, unless they are staged."""
        if self.covers(probe):
            return 0
        box = boxes.of(probe.min_x, probe.min_y, probe.max_x, probe.max_y)
        self.admit(boxes.probe(boxes.grown(box, self.drift), probe.across, probe.middle, probe.width + self.drift))
        self.found.sort(self.store.proxies.count, self.spare)
        self.staged = obstacles = structs.obstacles(self.obstacles, self.found.count)
        self.obstacle_count, self.any_one_way, self.any_thin_mover = 0, False, False
        for k in range(self.found.count):
            slot, index = self.found_at(k), self.obstacle_count
            if tracking.is_member(self.store, self.crowd, slot):
                continue
            poses.set_obstacle(obstacles, index, self.body_of(slot), slot, self.open_side(slot))
            if not boxes.meets(probe, obstacles[index].box):
                continue
            if self.frame < 0 or self.moves_with(self.frame, slot) == self.only_frame:
                self.any_one_way |= not vec.is_zero(obstacles[index].one_way)
                self.any_thin_mover |= self.is_mover(slot) and has_thin_piece(obstacles[index].body)
                self.obstacle_count += 1
        if vec.is_zero(probe.across):
            self.cover = box
        return 0

    def collect_near(self, margin: float) -> int:
        return self.collect(poses.sweeping(boxes.grown(poses.box_of(self.body), margin), vec.of(0.0, 0.0)))

    def is_mover(self, slot: int) -> bool:
        return tracking.is_driven(self.store, slot) or self.is_pending(slot)

    def slop(self) -> float:
        """Return the largest slop between the body and the staged solids that it may touch."""
        slop, box = poses.slop_of(self.body), poses.box_of(self.body)
        for index in range(self.obstacle_count):
            if self.staged[index].slop > slop and boxes.overlap(box, self.staged[index].box):
                slop = self.staged[index].slop
        return slop

    def near(self) -> float:
        return tolerances.GROUND * self.slop()

    def size(self) -> float:
        return boxes.size(poses.box_of(self.body))

    def cast(self, motion: complex) -> outputs.CastOutput:
        return self.first_hit(motion, False)

    def cast_within(self, probe: boxes.Probe, motion: complex, may_start_inside: bool) -> outputs.CastOutput:
        self.collect(probe)
        if not box_shortcuts.box_cast(self.scene(), self.hit, motion).unsure:
            return self.hit
        if vec.squared(motion) == 0 or not (self.keeps_clear() or self.any_one_way):
            return linear.from_outside(self.scene(), self.scratch, motion)
        self.scratch.pairs.collect(self.scene(), math.inf, vec.of(0.0, 0.0), motion, 0.0)
        index = one_way.first_hit(self.scratch.pairs, motion, self.hit, self.dropped, self.floor_normal)
        if index < 0:
            return outputs.miss(self.hit, False)
        if self.keeps_clear():
            self.stop_short(index, motion)
        return self.hit

    def stop_short(self, first: int, motion: complex) -> int:
        """Bring the hit forward, so that the body keeps its clearance from every face that it is headed for."""
        pair, contact = self.scratch.pairs.at(first), self.hit.fraction
        least = max(0.0, self.hit.fraction - self.clearance(pair, self.hit.normal) / closing(motion, self.hit.normal))
        for index in range(self.scratch.pairs.count):
            pair = self.scratch.pairs.at(index)
            if index == first or not pair.hit or self.scratch.pairs.is_one_way(pair):
                continue
            slop = self.scratch.pairs.load(pair, False)
            self.scratch.difference.chord(motion, 0.0)
            normal = self.scratch.difference.normal
            fraction = max(0.0, pair.enter - self.clearance(pair, normal) / closing(motion, normal))
            if fraction < least and self.scratch.pairs.piece(pair, False).thin and vec.dot(motion, normal) < 0:
                # A tip that meets a corner exactly keeps the normal that a solid corner would give it.
                at_once = abs(pair.enter - contact) * vec.length(motion) <= tolerances.PROGRESS * slop
                if not at_once and (least - fraction) * vec.length(motion) > 2 * tolerances.CLEARANCE * slop:
                    point = self.scratch.difference.meeting(vec.scale(motion, pair.enter), normal, 4 * slop)
                    outputs.hit(self.hit, fraction, normal, point, self.staged[pair.obstacle].tag, False)
                least = fraction
        self.hit.fraction = least
        return 0

    def clearance(self, pair: items.PiecePair, normal: complex) -> float:
        """Return the gap to keep at a face: none, unless the body or another mover has no thickness across it."""
        other = self.any_thin_mover and self.is_mover(self.staged[pair.obstacle].tag)
        if self.is_thin_across(pair, True, normal) or (other and self.is_thin_across(pair, False, normal)):
            return tolerances.CLEARANCE * self.scratch.pairs.slop(pair)
        return 0.0

    def is_thin_across(self, pair: items.PiecePair, mine: bool, normal: complex) -> bool:
        if not self.scratch.pairs.piece(pair, mine).thin:
            return False
        body = self.body if mine else self.staged[pair.obstacle].body
        if not poses.is_convex(body) and self.scratch.pairs.piece(pair, not mine).thin:  # they may meet on a joint
            return True
        run = seams.run_of(self.scratch.pairs, pair, mine)
        return abs(vec.dot(run, normal)) <= tolerances.CLEAR * self.scratch.pairs.slop(pair)

    def ray_from(self, start: complex, motion: complex) -> outputs.CastOutput:
        """Cast a ray against the solids that block the body. It may start inside."""
        poses.place_point(self.scratch.second, start)
        self.collect(poses.sweeping(poses.box_of(self.scratch.second), motion))
        scene = structs.scene(self.scratch.second, self.staged, self.obstacle_count, True, False)
        return linear.cast(scene, self.scratch, motion)

    def list_within(self, slops: float) -> int:
        """List in `touched` the solids within a gap of so many slops."""
        self.collect_near(0.0)
        self.touched.count, box, still = 0, poses.box_of(self.body), vec.of(0.0, 0.0)
        for index in range(self.obstacle_count):
            other, near = self.staged[index].body, slops * max(poses.slop_of(self.body), self.staged[index].slop)
            if not boxes.overlap(box, self.staged[index].box):
                continue
            if self.body.flags & other.flags & structs.BOX and box_shortcuts.are_upright(self.body, other):
                met = -box_shortcuts.depth_within(box_shortcuts.difference(self.body, other), still) <= near
            else:
                met = False
                self.scratch.pairs.collect_near(self.scratch.scene_of(self.body, other, still, False), 0.0)
                for k in range(self.scratch.pairs.count):
                    self.scratch.pairs.load(self.scratch.pairs.at(k), False)
                    met = met or self.scratch.difference.gap(still) <= near
            if met:
                self.touched.add(self.staged[index].tag)
        return 0

    def list_touched(self) -> int:
        return self.list_within(tolerances.TOUCH)

    def list_overlapped(self) -> int:
        return self.list_within(-piece_pairs.NEAR_SLOPS)

    def skip_overlapped(self) -> int:
        """Leave out the solids that the body is inside, which would otherwise stop every cast at once."""
        self.list_overlapped()
        for index in range(self.touched.count):
            if vec.is_zero(self.open_side(self.touched.at(index))):
                self.skip(self.touched.at(index))
        return 0

    def drop(self) -> int:
        """Let the body pass through the one-way pieces that it touches."""
        self.collect_near(0.0)
        self.scratch.pairs.collect_near(self.scene(), 0.0)
        for index in range(self.scratch.pairs.count):
            pair = self.scratch.pairs.at(index)
            near = tolerances.GROUND * self.scratch.pairs.load(pair, False)
            if self.scratch.pairs.is_one_way(pair) and self.scratch.difference.gap(vec.of(0.0, 0.0)) <= near:
                self.dropped.add(one_way.key_of(self.scratch.pairs, pair))
        return 0
