"""The steps that a move is made of. They move a copy of the collider's body, never the collider."""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import poses, structs
from .._geometry.casts import box_shortcuts
from .._geometry.minkowski import piece_pairs
from .._geometry.penetration import pushout
from .._native import boxes, memory, num, vec
from .._shapes import solid
from .._values import trig
from .._world.queries.context import QueryContext
from .._world.storage import changes, rows

WALL, FLOOR, CEILING = 0, 1, 2  # what a hit is to the mover; top-down, everything is a wall


class CharacterController:
    """A mover's settings, and the state of the move in hand."""

    def __init__(self, context: QueryContext) -> None:
        self.context = context
        self.scratch, self.store = self.context.scratch, self.context.store
        self.body, self.hit = self.context.body, self.scratch.cast
        self.up = 0j  # zero for top-down
        self.least_rise = 0.0  # the cosine of the steepest walkable slope
        self.snap = self.step_height = self.bounce = 0.0
        self.born = self.since = 0  # the clock when the mover was made; and from which strokes are news to it
        self.hits: list[Any] = []
        self.rules: list[Any] = []  # for each hit: its kind, its bounce, and whether its surface's motion is passed on
        self.legs: list[complex] | None = None
        self.kinds = 0  # a bit for each kind of hit
        self.floor = -1
        self.foot = self.shove = 0j  # where it stands on `floor`; the normal of the solid that last pushed it
        self.climbed = 0.0  # how far a slope has lifted it, which must not launch it off the crest
        self.cornered = False

    def configure(self, up: complex, max_slope: float, snap: float, step_height: float, bounce: float) -> None:
        self.up = up if vec.is_zero(up) else vec.unit(up)
        self.least_rise = max(trig.rotation_of(max_slope).real - 1e-9, 1e-9)
        self.snap, self.step_height, self.bounce = snap, step_height, bounce

    def begin(self, slot: int) -> int:
        traits = rows.trait(self.store.traits, slot)
        self.context.aim_mover(slot)
        self.rules = []  # the last move has kept the old list
        self.legs = [] if traits.flags & rows.FAST else None
        self.kinds, self.floor, self.cornered = 0, -1, False
        self.shove, self.climbed = vec.of(0.0, 0.0), 0.0
        return 0

    def reach(self, body: structs.Body, direction: complex) -> float:
        """Return how far a body extends in a unit direction."""
        point_body = self.scratch.spare
        structs.copy_body(point_body, body)
        point_body.position = vec.unrotate(point_body.position, direction)
        point_body.rotation = vec.unrotate(point_body.rotation, direction)
        return poses.bounds_of(point_body).max_x

    def group_of(self, slot: int) -> int:
        return memory.octets(self.store.proxies.groups, 0)[slot]

    def slop(self) -> float:
        return poses.slop_of(self.body)

    def go(self, motion: complex) -> int:
        if not vec.is_zero(motion):
            if self.legs is not None:
                self.legs.append(self.body.position)
            self.body.position = self.body.position + motion
        return 0

    def travel(self, motion: complex) -> bool:
        """Go as far as nothing blocks, and say whether something did. `hit` then holds the hit."""
        blocked = self.context.first_hit(motion, False).hit
        self.go(vec.scale(motion, self.hit.fraction) if blocked else motion)
        return blocked

    def glide(self, motion: complex) -> int:
        """Be moved by something else, sliding along whatever is in the way."""
        remaining = motion
        for _ in range(8):
            if vec.dot(remaining, motion) <= 0 or not self.travel(remaining):
                break
            remaining = vec.scale(remaining, 1 - self.hit.fraction)
            remaining = vec.along(remaining, self.hit.normal, -vec.dot(remaining, self.hit.normal))
        return 0

    def settle(self) -> bool:
        """Back out of depths that only rounding has made, before they add up. Returns False if it is really inside."""
        pairs, still = self.scratch.pairs, vec.of(0.0, 0.0)
        sound = True
        for _ in range(4):
            self.context.surround(0.0)
            if box_shortcuts.is_clear(self.context.scene()):
                return True
            pairs.collect_near(self.context.scene(), 0.0)
            depth, normal = 0.0, still
            for index in range(pairs.count):
                pair = pairs.at(index)
                slop = pairs.load(pair, True)
                gap = pairs.difference.gap(still)
                if gap >= -0.125 * slop:
                    continue
                one_way = self.context.staged[pair.obstacle].one_way
                deep = gap < -piece_pairs.NEAR_SLOPS * slop
                if not vec.is_zero(one_way) and (deep or vec.dot(pairs.difference.normal, one_way) <= 0):
                    continue
                if deep:
                    return False
                if -gap > depth:
                    depth, normal, sound = -gap, pairs.difference.normal, gap >= -0.5 * slop
            if depth == 0:
                return True
            self.body.position = vec.along(self.body.position, normal, depth)
        return sound

    def way_out(self) -> complex:
        """Return the shortest move out of all the solids, looking farther until one is found."""
        reach = max(boxes.size(poses.box_of(self.body)), 4096 * self.slop())
        while True:
            self.context.surround(reach)
            if pushout.push_out(self.context.scene(), self.scratch, reach).found:
                return self.scratch.penetration.move
            reach *= 4

    def has_moved_since(self, slot: int) -> bool:
        """Say whether a solid has moved since this mover last did."""
        if not self.store.moving_groups & num.bit(self.group_of(slot)):
            return False
        clock = rows.extra(self.store.extras, slot).last_move_clock
        return clock >= self.since and clock >= self.store.motion.expiry

    def surface_motion(self, slot: int, point: complex) -> complex:
        if not self.has_moved_since(slot):
            return vec.of(0.0, 0.0)
        extra = rows.extra(self.store.extras, slot)
        return changes.travel_of(
            structs.body(self.store.bodies, slot), extra.last_move_position, extra.last_move_angle, point
        )

    def bounce_off(self, slot: int) -> float:
        extra = rows.extra(self.store.extras, slot)
        return extra.bounce if self.store.has_surfaces and extra.has_bounce else self.bounce

    def kind_of(self, normal: complex) -> int:
        rise = vec.dot(normal, self.up)
        return FLOOR if rise >= self.least_rise else CEILING if -rise >= self.least_rise else WALL

    def record(self, slot: int, kind: int, length: float, surface_motion: complex) -> int:
        """Keep the latest hit."""
        bounce = self.bounce_off(slot)
        # A floor that is ridden gives no velocity: the ride already follows it.
        gives = kind != FLOOR or bounce > 0 or vec.is_zero(surface_motion)
        gives = gives or rows.trait(self.store.traits, slot).flags & rows.FAST != 0
        self.hit.inside = False
        self.hits.append(solid.make_hit(self.hit, length, self.store.handles[slot], surface_motion))
        self.rules.append((kind, bounce, gives))
        self.kinds |= 1 << kind
        if kind == FLOOR:
            self.floor, self.foot = slot, self.hit.point
        return 0


def clipped(motion: complex, normal: complex, up: complex, kind: int, bounce: float) -> complex:
    """Return what is left of a motion or a velocity that has run into a surface. A floor leaves the level part."""
    into = vec.dot(motion, normal)
    rise = vec.dot(motion, up)
    if kind == FLOOR and bounce == 0:
        return vec.along(motion, up, -rise) if rise < 0 else motion
    if into >= 0:
        return motion
    slid = vec.along(motion, normal, -(1 + bounce) * into)
    if bounce > 0 or vec.dot(normal, up) <= 0 or vec.dot(slid, up) <= max(rise, 0.0):
        return slid
    # Walking into a slope that is too steep must not climb it: it stops like a wall, and lets the mover fall.
    upright = vec.scale(up, rise)
    if rise > 0:
        return vec.scale(slid, rise / vec.dot(slid, up))
    return vec.along(upright, normal, -vec.dot(upright, normal))
