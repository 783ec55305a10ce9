"""What a world keeps about each collider beside its body: C structs when compiled."""

from ..._broadphase.proxies import proxy
from ..._geometry.bodies import structs
from ..._geometry.bodies.structs import Body
from ..._native import memory
from ..._native.runtime import Block

# Traits.flags
ALIVE = 1
ENABLED = 2
STATIC = 4
SENSOR = 8
FAST = 16
IGNORING = 32  # it may be in a pair of `Store.ignored`

# Marks. The first three belong to the slot, the rest to the collider in it.
STALE = 1  # the index has not seen its latest change
MOVED = 2  # nor has the pair cache
ASLEEP = 4  # it is in a sleeping pair of the pair cache
CHANGED = 8  # it has changed since the last step, and `Traits.start_position` holds where it was
WAITING = 16  # a schedule has put off its test
ALTERED = 32  # it has changed by more than its pose
DUE = 64  # the schedule tests it in this step


class Traits:
    id = layer = mask = flags = 0
    start_position = 0j
    start_angle = 0.0


class Extra:
    """What only movers, one-way solids and schedules need. A world has these for all colliders, or for none."""

    one_way = 0j
    surface_motion = 0j  # zero for none
    bounce = 0.0
    has_bounce = False
    driven = False  # a mover made its last move
    last_move_position = 0j  # a last move is all the changes since the latest step or mover's move; it began here
    last_move_angle = 0.0
    last_move_clock = 0
    teleport_clock = 0  # when it was last teleported
    tested_position = 0j
    tested_angle = 0.0


class RemovedRow:
    """A removed collider's last state."""

    def __init__(self) -> None:
        self.body, self.traits, self.extra = Body(), Traits(), Extra()


traits, trait = memory.view(Traits), memory.item(Traits)
extras, extra = memory.view(Extra), memory.item(Extra)
removed_row = memory.item(RemovedRow)


def body_in(left: RemovedRow) -> Body:
    return left.body


def traits_in(left: RemovedRow) -> Traits:
    return left.traits


def extra_in(left: RemovedRow) -> Extra:
    return left.extra


def copy_traits(target: Traits, source: Traits) -> None:
    target.__dict__ = vars(source).copy()


def copy_extra(target: Extra, source: Extra) -> None:
    target.__dict__ = vars(source).copy()


def copy_extras(target: Block, source: Block, count: int) -> None:
    for index in range(count):
        copy_extra(extra(target, index), source.items[index])


def copy_rows(
    bodies: Block, boxes: Block, traits: Block, from_bodies: Block, from_boxes: Block, from_traits: Block, count: int
) -> None:
    boxes.items[:count] = from_boxes.items[:count]
    for index in range(count):
        structs.copy_body(structs.body(bodies, index), from_bodies.items[index])
        copy_traits(trait(traits, index), from_traits.items[index])


def clear_extra(target: Extra) -> None:
    vars(target).clear()


def can_pair(a: Traits, b: Traits) -> bool:
    return proxy.can_pair(a.layer, a.mask, b.layer, b.mask, a.flags & b.flags & STATIC != 0)


def may_exclude(traits: Traits) -> bool:
    """Colliders for which this is false pair with each other by their filters alone."""
    return traits.flags & IGNORING != 0
