# header only
"""The records of motion: C structs when compiled. A clock is a value of `MotionLog.clock`, and 0 means never."""

from typing import NamedTuple

from .._native import int32_t, int64_t, memory, uint64_t
from .._native.boxes import Box
from .._native.runtime import Block

WAYPOINTS = 4

# HitRow.kind. Top-down, everything is a wall. A mover that gives way takes none of the body's speed.
WALL, FLOOR, CEILING, GAVE_WAY = 0, 1, 2, 3

# The bits of ContactRow.kind
PRESSED = 1  # the move ended against it
MET = 2  # the move hit it or crossed it on the way
BEGAN = 4  # the move did so before it had gone anywhere
HELD = 8  # the last step counted the pair as touching

# NearPiece.kind
UPRIGHT_BOX, OTHER_PIECE, SWEEP = 0, 1, 2


class State:
    """Where a body's next move takes up."""

    clock = int64_t()  # what solids do from this clock on is new to it
    position = 0j
    floor = belt = int64_t()  # ids, or -1: what it stands on, and the conveyor that it has not left by rising
    placed = False  # it was added, teleported or enabled, and has not been found free since
    stuck = dropping = False
    unreported = False  # other movers have moved it, and `MotionLog.unreported` has what it met
    has_mover = pushable = False

    # As it was when last free, or placed. `bounds`, and `inner`, a point well inside it, are offsets from `position`.
    reshaped = False  # its shape has changed since
    floor_slot = int32_t()  # a guess
    free_clock = next_id = int64_t()  # what changed from this clock on, or has an id from this one on, has come since
    angle = 0.0
    bounds = Box()
    inner = 0j

    floor_position = floor_normal = foot = 0j
    floor_angle = 0.0
    push = 0j  # the normal of the solid that last pushed it
    pace = gain = 0j  # with friction: what its hits left of its last motion, and what the game had added to that one


class Waypoint:
    """The pose from which a collider began to move at some clock."""

    position, angle, clock = 0j, 0.0, int64_t()


class History:
    """What movers need to know of a collider's past."""

    teleported = altered = enabled = int64_t()  # clocks; it is altered by any change but a move
    jumped = started = int64_t()  # the clocks of its last assignments that were surely a jump, and perhaps one
    pace = 0j  # its last displacement along each axis
    first = second = third = fourth = Waypoint()  # a ring
    count = newest = int32_t()
    driven = False  # its last moves were made as a mover

    def __init__(self) -> None:
        self.ring = [Waypoint() for _ in range(WAYPOINTS)]


class MotionRow:
    history, state = History(), State()

    def __init__(self) -> None:
        self.history, self.state = History(), State()


class HitRow:
    slot = kind = 0
    corner = 0  # so many segments of the path lie before it
    fraction = length = bounce = 0.0
    normal = point = surface_motion = 0j
    position = 0j  # of the body
    given = 0j  # the part of the surface's motion that passes to the body's velocity


class ContactRow:
    """Something that a mover has met since the last step. The slots are guesses."""

    mover = other = clock = int64_t()
    mover_slot = other_slot = kind = int32_t()


class Membership(NamedTuple):
    """A crowd: the slots in a range; or, if `layer` is not 0, the loose colliders there on those layers."""

    start: int
    end: int
    layer: uint64_t


class NearPiece:
    """A convex piece of a collider, or the whole sweep of a solid that has moved."""

    reach = box = Box()  # `reach` is the box with room for rounding
    slop = 0.0
    slot = kind = int32_t()


row, hit, contact = memory.item(MotionRow), memory.item(HitRow), memory.item(ContactRow)
near_pieces, near_piece, copy_state = memory.view(NearPiece), memory.element(NearPiece), memory.copier(State)
copy_hit, copy_contact, copy_waypoint = memory.copier(HitRow), memory.copier(ContactRow), memory.copier(Waypoint)
copy_history = memory.copier(History)


def membership(start: int, end: int, layer: uint64_t) -> Membership:
    return Membership(start, end, layer)


def state(block: Block, index: int) -> State:
    return row(block, index).state


def history(block: Block, index: int) -> History:
    return row(block, index).history


def waypoint(history: History, age: int) -> Waypoint:
    return history.ring[(history.newest - age) % WAYPOINTS]


def copy_row(target: MotionRow, source: MotionRow) -> None:
    ring = target.history.ring
    for mine, theirs in zip(ring, source.history.ring, strict=True):
        copy_waypoint(mine, theirs)
    copy_state(target.state, source.state)
    copy_history(target.history, source.history)
    target.history.ring = ring
