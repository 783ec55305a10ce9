# cython: nonecheck=False
"""A mover's settings, the state of the move in hand, and the small steps that a move is made of."""

from ..._geometry.bodies import poses, structs
from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import changes, rows, tree
from ..storage.store import Store
from . import hit_rows
from .overlay import Overlay
from .surroundings import Surroundings

GROUND_SLOPS = 64.0  # a floor this near is stood on


class CharacterController(Surroundings):
    def __init__(self, store: Store, overlay: Overlay) -> None:
        Surroundings.__init__(self, store, overlay)
        self.hit = self.scratch.cast  # the latest cast's
        self.up = 0j  # zero for top-down
        self.least_rise = 1.0  # the cosine of the steepest walkable slope
        self.snap = self.step_height = self.bounce = self.corner_correction = 0.0
        self.since = 0  # solids' moves from this clock on are new to it
        self.hits, self.hit_count = Block(), 0
        self.legs, self.leg_count = Block(), -1  # where a fast mover has turned; -1 for any other mover
        self.leaders = Keys()  # one of each set of moving solids that has been dealt with
        self.spare_bodies = Block()
        self.floor, self.foot = -1, 0j  # what it stands on, and where
        self.grounded = self.cornered = False
        self.push = 0j  # the normal of the solid that last pushed it
        self.carried = 0j  # how far its floor has taken it
        self.blocker = 0j  # the normal of the face that last turned it aside
        self.reach_down = 0.0  # how far it may sink to stay on its floor: what slopes have lifted it and floors taken

    def start(self, slot: int, blocked_by: int) -> int:
        traits = rows.trait(self.store.traits, slot)
        self.aim(slot, traits.mask & blocked_by)
        self.hit_count, self.leg_count = 0, 0 if tree.carries_fast(self.store, slot) else -1
        self.floor, self.grounded, self.cornered = -1, False, False
        self.push, self.carried, self.reach_down = vec.of(0.0, 0.0), vec.of(0.0, 0.0), 0.0
        return 0

    def make_way(self, slot: int, motion: complex, cause: int) -> bool:
        """Ask a collider in the way to move by `motion`, and say whether it moved. Only a subclass knows of movers."""
        return False

    def size(self) -> float:
        return boxes.size(poses.box_of(self.body))

    def near(self) -> float:
        return GROUND_SLOPS * self.slop()

    def feet(self) -> float:
        """Return the height of the body's lowest point."""
        turned = self.scratch.spare
        structs.copy_body(turned, self.body)
        turned.position, turned.rotation = (
            vec.unrotate(turned.position, self.up),
            vec.unrotate(turned.rotation, self.up),
        )
        return poses.bounds_of(turned).min_x

    def go(self, motion: complex) -> int:
        if not vec.is_zero(motion):
            if self.leg_count >= 0:
                memory.points(self.legs, self.leg_count + 1)[self.leg_count] = self.body.position
                self.leg_count += 1
            self.body.position = self.body.position + motion
        return 0

    def travel(self, motion: complex) -> bool:
        """Go as far as nothing blocks, and say whether something did. `hit` then holds the hit."""
        blocked = self.cast(motion).hit
        self.go(vec.scale(motion, self.hit.fraction) if blocked else motion)
        return blocked

    def go_back(self, position: complex, leg_count: int) -> None:
        """Give up a trial."""
        self.body.position, self.leg_count = position, leg_count

    def has_moved(self, slot: int) -> bool:
        """Say whether a solid has moved since this mover last did."""
        if not self.store.moving_groups & num.bit(memory.octets(self.store.proxies.groups, 0)[slot]):
            return False
        return rows.extra(self.store.extras, slot).last_move_clock >= max(self.since, self.store.motion.expiry, 1)

    def bounce_off(self, slot: int) -> float:
        if self.store.has_surfaces and rows.extra(self.store.extras, slot).has_bounce:
            return rows.extra(self.store.extras, slot).bounce
        return self.bounce

    def kind_of(self, normal: complex) -> int:
        rise = vec.dot(normal, self.up)
        return (
            hit_rows.FLOOR
            if rise >= self.least_rise
            else hit_rows.CEILING
            if -rise >= self.least_rise
            else hit_rows.WALL
        )

    def record(self, slot: int, kind: int, normal: complex, point: complex) -> hit_rows.HitRow:
        """Keep a hit. The caller fills in how far along the move it was."""
        row = hit_rows.row(self.hits, self.hit_count)
        self.hit_count += 1
        row.slot, row.kind, row.normal, row.point = slot, kind, normal, point
        row.bounce, row.surface_motion, row.gives = self.bounce_off(slot), vec.of(0.0, 0.0), True
        if self.has_moved(slot):
            extra, body = rows.extra(self.store.extras, slot), structs.body(self.store.bodies, slot)
            row.surface_motion = changes.travel_of(body, extra.last_move_position, extra.last_move_angle, point)
            # A floor that is ridden gives no velocity: the ride already follows it.
            ridden = kind == hit_rows.FLOOR and row.bounce == 0 and not vec.is_zero(row.surface_motion)
            row.gives = not ridden or rows.trait(self.store.traits, slot).flags & rows.FAST != 0
        if kind == hit_rows.FLOOR:
            self.floor, self.foot = slot, point
        return row


def clipped(motion: complex, normal: complex, up: complex, kind: int, bounce: float) -> complex:
    """Return what is left of a motion or a velocity that has run into a face.

    A floor leaves the level part. A wall or an overhang never turns the level part into a rise or a fall.
    """
    into, rise = vec.dot(motion, normal), vec.dot(motion, up)
    rise = rise if abs(rise) > 1e-12 * vec.largest(motion) else 0.0  # rounding must not make level motion a jump
    if kind == hit_rows.FLOOR and bounce == 0:
        return vec.along(motion, up, -rise) if rise < 0 else motion
    if into >= 0 or kind == hit_rows.GAVE_WAY:
        return motion
    slid, tangent = vec.along(motion, normal, -(1 + bounce) * into), vec.left(normal)
    steepness = vec.dot(tangent, up)
    if bounce > 0 or vec.dot(normal, up) == 0 or (kind == hit_rows.CEILING and (rise <= 0 or abs(steepness) < 0.5)):
        return slid
    # The rise stays between its own and what sliding alone would leave of it. A wall keeps all of a jump.
    alone = rise if kind == hit_rows.WALL and rise > 0 else rise * steepness * steepness
    kept = max(min(alone, rise), min(max(alone, rise), vec.dot(slid, up)))
    return vec.scale(tangent, kept / steepness)
