# cython: nonecheck=False
"""The solids around a mover, as the mover sees them: what it touches, what it is inside, and what a cast meets."""

import math

from ..._geometry import outputs
from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts, linear
from ..._geometry.minkowski import items, piece_pairs, seams
from ..._geometry.penetration import pushout
from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._values import trig
from ..queries.context import QueryContext
from ..storage import rows
from ..storage.store import Store
from . import one_way
from .overlay import Overlay

# A body with no thickness stays this far from a face, or it would be on neither side of it. Nearer than `NEAR_SLOPS`,
# it would also seem to be at the end of the next face. Other movers stay as far from it.
CLEARANCE_SLOPS = 16.0
TOUCH_SLOPS = 32.0  # a solid this near is touched


def closing(motion: complex, normal: complex) -> float:
    return max(1e-300, -vec.dot(motion, normal))


def has_thin_piece(body: structs.Body) -> bool:
    geometry = body.geometry
    for node in range(geometry.decomposition, geometry.nodes[geometry.decomposition].skip):
        if geometry.nodes[node].piece >= 0 and geometry.pieces[geometry.nodes[node].piece].thin:
            return True
    return False


class Surroundings(QueryContext):
    def __init__(self, store: Store, overlay: Overlay) -> None:
        QueryContext.__init__(self, store)
        self.overlay = overlay
        self.dropped, self.touched = Keys(), Keys()  # the one-way pieces that it drops through; slots
        self.leader, self.only_leader = -1, False  # the solids that move with `leader` are left out, or are all it sees
        self.thin = self.any_thin_mover = self.any_one_way = self.any_movable = False
        self.floor_normal = 0j  # zero unless it stands on something
        self.crowd_start = self.crowd_end = 0  # these slots are left out

    def aim(self, slot: int, layers: int) -> int:
        """Take a copy of a mover's body, which the solids on these layers block."""
        self.begin(layers, False)
        self.aim_mover(slot)
        self.body.position = self.overlay.body(slot).position
        self.leader, self.dropped.count, self.floor_normal = -1, 0, vec.of(0.0, 0.0)
        return self.note_shape()

    def note_shape(self) -> int:
        self.thin = has_thin_piece(self.body)
        return 0

    def is_mover(self, slot: int) -> bool:
        return self.store.has_movers and rows.extra(self.store.extras, slot).driven

    def keeps_clear(self) -> bool:
        return self.thin or self.any_thin_mover

    def follow(self, leader: int, only: bool) -> None:
        self.leader, self.only_leader, self.cover = leader, only, boxes.empty()

    def refresh(self) -> None:
        """Call after other movers may have moved."""
        self.cover = boxes.empty()

    def moves_with(self, leader: int, slot: int) -> bool:
        """Say whether two solids' last moves were one rigid motion. Such solids count as one."""
        mine, theirs = rows.extra(self.store.extras, leader), rows.extra(self.store.extras, slot)
        if slot == leader or mine.driven or theirs.driven:
            return slot == leader
        if theirs.last_move_clock == 0 or theirs.last_move_clock < min(mine.last_move_clock, self.store.motion.expiry):
            return False
        a, b = structs.body(self.store.bodies, leader), structs.body(self.store.bodies, slot)
        spin, near = a.angle - mine.last_move_angle, 64 * max(poses.slop_of(a), poses.slop_of(b))
        if abs(b.angle - theirs.last_move_angle - spin) * b.reach > near:
            return False
        arm = theirs.last_move_position - mine.last_move_position
        arm = arm if spin == 0 else vec.rotate(arm, trig.rotation_of(spin))
        return vec.largest(a.position + arm - b.position) <= near

    def stage_found(self) -> int:
        for index in range(self.overlay.slots.count):  # the index does not know where these now are
            slot = num.second(memory.ints(self.overlay.slots.block, 0)[index])
            if self.admits(slot):
                self.found.add(slot)
        self.found.sort(self.store.proxies.count, self.spare)
        self.staged = obstacles = structs.obstacles(self.obstacles, self.found.count)
        found, traits, count = memory.keys(self.found.block, 0), rows.traits(self.store.traits, 0), 0
        self.any_one_way = self.any_movable = self.any_thin_mover = False
        for k in range(self.found.count):
            slot = num.second(found[k])
            if (k and found[k] == found[k - 1]) or self.crowd_start <= slot < self.crowd_end:
                continue
            if self.leader < 0 or self.moves_with(self.leader, slot) == self.only_leader:
                poses.set_obstacle(obstacles, count, self.overlay.body(slot), slot, self.open_side(slot))
                self.any_one_way |= not vec.is_zero(obstacles[count].one_way)
                if not traits[slot].flags & rows.STATIC:
                    self.any_movable = True
                    self.any_thin_mover |= self.is_mover(slot) and has_thin_piece(obstacles[count].body)
                count += 1
        self.obstacle_count = count
        return 0

    def slop(self) -> float:
        """Return the largest slop between the body and the gathered solids that it may touch."""
        slop, reach = poses.slop_of(self.body), 1.001 * self.body.reach
        box = boxes.around(self.body.position, reach, reach)
        for index in range(self.obstacle_count):
            if self.staged[index].slop > slop and boxes.overlap(box, self.staged[index].box):
                slop = self.staged[index].slop
        return slop

    def cast(self, motion: complex) -> outputs.CastOutput:
        return self.first_hit(motion, False)

    def cast_within(self, probe: boxes.Probe, motion: complex, may_start_inside: bool) -> outputs.CastOutput:
        self.gather(probe)
        output = self.scratch.cast
        if not box_shortcuts.box_cast(self.scene(), output, motion).unsure:
            return output
        if vec.squared(motion) == 0 or not (self.keeps_clear() or self.any_one_way):
            return linear.from_outside(self.scene(), self.scratch, motion)
        self.scratch.pairs.collect(self.scene(), math.inf, vec.of(0.0, 0.0), motion, 0.0)
        index = one_way.first_hit(self.scratch.pairs, motion, output, self.dropped, self.floor_normal)
        if index < 0:
            return outputs.miss(output, False)
        if self.keeps_clear():
            self.stop_short(index, motion, output)
        return output

    def stop_short(self, first: int, motion: complex, output: outputs.CastOutput) -> int:
        """Bring a cast's hit forward, so that the body keeps its clearance from every face that it is headed for."""
        pair = self.scratch.pairs.at(first)
        least = max(0.0, output.fraction - self.clearance(pair, output.normal) / closing(motion, output.normal))
        for index in range(self.scratch.pairs.count):
            pair = self.scratch.pairs.at(index)
            if index == first or not pair.hit or self.scratch.pairs.is_one_way(pair):
                continue
            slop = self.scratch.pairs.load(pair, False)
            self.scratch.difference.chord(motion, 0.0)
            normal = self.scratch.difference.normal
            fraction = max(0.0, pair.enter - self.clearance(pair, normal) / closing(motion, normal))
            if fraction < least and self.scratch.pairs.piece(pair, False).thin and vec.dot(motion, normal) < 0:
                if (least - fraction) * vec.length(motion) > TOUCH_SLOPS * slop:
                    move = vec.scale(motion, pair.enter)
                    point = self.scratch.difference.meeting(move, normal, 4 * slop)
                    outputs.hit(output, fraction, normal, point, self.staged[pair.obstacle].tag, False)
                least = fraction
        output.fraction = least
        return 0

    def clearance(self, pair: items.PiecePair, normal: complex) -> float:
        """Return the gap to keep at a face: none, unless the body or another mover has no thickness across it."""
        other = self.any_thin_mover and self.is_mover(self.staged[pair.obstacle].tag)
        if self.is_thin_across(pair, True, normal) or (other and self.is_thin_across(pair, False, normal)):
            return CLEARANCE_SLOPS * self.scratch.pairs.slop(pair)
        return 0.0

    def is_thin_across(self, pair: items.PiecePair, mine: bool, normal: complex) -> bool:
        if not self.scratch.pairs.piece(pair, mine).thin:
            return False
        body = self.body if mine else self.staged[pair.obstacle].body
        if not poses.is_convex(body) and self.scratch.pairs.piece(pair, not mine).thin:  # they may meet on a joint
            return True
        run = seams.run_of(self.scratch.pairs, pair, mine)
        return abs(vec.dot(run, normal)) <= 1024 * self.scratch.pairs.slop(pair)

    def settle(self, up: complex) -> bool:
        """Back out of depths that only rounding has made, before they add up. Returns False if it is really inside.

        A body that lies exactly on a face of no thickness is put on the side toward `up`.
        """
        still, sound = vec.of(0.0, 0.0), True
        for attempt in range(4):
            self.surround(0.0)
            if box_shortcuts.is_clear(self.scene()):
                return True
            self.scratch.pairs.collect_near(self.scene(), 0.0)
            depth, sunk, normal, touching, sound = 0.0, 0.0, still, 0, True
            for index in range(self.scratch.pairs.count):
                pair = self.scratch.pairs.at(index)
                slop = self.scratch.pairs.load(pair, False)
                gap, side = self.scratch.difference.gap(still), self.staged[pair.obstacle].one_way
                away = self.scratch.difference.normal
                flat = self.thin and self.scratch.pairs.piece(pair, False).thin and abs(gap) <= 0.25 * slop
                if flat and vec.dot(away, up if vec.is_zero(side) else side) < 0:
                    away = -away if self.scratch.difference.reach(-away) <= slop else away
                if self.thin and abs(gap) <= slop and abs(vec.squared(up) - 1) < 1e-9:  # a tip stays on a corner
                    away = up if abs(self.scratch.difference.reach(up)) <= slop else away
                wanted = self.clearance(pair, away) if self.keeps_clear() else 0.0
                touching += gap <= slop and vec.is_zero(side)
                exact = flat and away.real * away.imag == 0  # along an axis, even the last bit can be put right
                if gap >= (0.75 * wanted if wanted > 0 else 0.0 if exact else -0.125 * slop):
                    continue
                if not vec.is_zero(side):
                    if vec.dot(away, side) <= 0 or one_way.is_passing(self.scratch.pairs, pair, still, self.dropped):
                        continue
                elif gap < -piece_pairs.NEAR_SLOPS * slop:
                    return False
                sound = sound and (gap >= -0.75 * slop or not vec.is_zero(side))
                if wanted - gap > depth:
                    depth, sunk, normal = wanted - gap, -gap, away
            may_hide = attempt == 0 and touching > 1 and (self.thin or not poses.is_convex(self.body))
            if may_hide and sound and pushout.in_seam(self.scene(), self.scratch):
                return False
            if depth == 0:
                return True
            if attempt < 3:
                self.back_off(normal, depth, sunk)
        return sound

    def back_off(self, normal: complex, depth: float, sunk: float) -> int:
        """Gain `depth` from a face, or as much of that as crosses no other face."""
        if self.keeps_clear() and self.cast(vec.scale(normal, 16 * depth)).hit:
            room, other = 16 * depth * self.scratch.cast.fraction, self.scratch.cast.normal
            slid = vec.along(normal, other, -vec.dot(normal, other))
            in_wedge = room < depth and vec.squared(slid) > 1e-3
            if in_wedge and not self.cast(vec.scale(slid, 16 * depth / vec.squared(slid))).hit:
                normal = vec.scale(slid, 1 / vec.squared(slid))  # it backs out along the other face
            else:
                depth = min(depth, max(sunk, room))
        self.body.position = vec.along(self.body.position, normal, depth)
        return 0

    def list_touched(self, depth: float) -> int:
        """List in `touched` the solids within a gap of so many slops; if that is negative, those that it is inside."""
        self.surround(0.0)
        self.touched.count, box, still = 0, poses.box_of(self.body), vec.of(0.0, 0.0)
        for index in range(self.obstacle_count):
            other, near = self.staged[index].body, depth * max(poses.slop_of(self.body), self.staged[index].slop)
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

    def touched_at(self, index: int) -> int:
        return num.second(memory.keys(self.touched.block, 0)[index])

    def is_touched(self, slot: int) -> bool:
        found = False
        for index in range(self.touched.count):
            found |= self.touched_at(index) == slot
        return found

    def skip_overlapping(self) -> int:
        """Leave out the solids that the body is inside, which would otherwise stop every cast at once."""
        self.list_touched(-piece_pairs.NEAR_SLOPS)
        for index in range(self.touched.count):
            if vec.is_zero(self.open_side(self.touched_at(index))):
                self.skip(self.touched_at(index))
        return 0

    def drop(self) -> int:
        """Let the body pass through the one-way pieces that it touches."""
        self.surround(0.0)
        self.scratch.pairs.collect_near(self.scene(), 0.0)
        for index in range(self.scratch.pairs.count):
            pair = self.scratch.pairs.at(index)
            slop = self.scratch.pairs.load(pair, False)
            if self.scratch.pairs.is_one_way(pair) and self.scratch.difference.gap(vec.of(0.0, 0.0)) <= 64 * slop:
                self.dropped.add(one_way.key_of(self.scratch.pairs, pair))
        return 0

    def ray_from(self, start: complex, motion: complex) -> outputs.CastOutput:
        """Cast a ray against the solids that block the body. It may start inside."""
        poses.place_point(self.scratch.second, start)
        self.gather(poses.sweeping(poses.box_of(self.scratch.second), motion))
        return linear.cast(
            structs.scene(self.scratch.second, self.staged, self.obstacle_count, True, False), self.scratch, motion
        )
