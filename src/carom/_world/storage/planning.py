# cython: nonecheck=False
"""Works out where a change would put a family, and refuses it if that is out of range, before any row is written.

The plan is the placements from 1 to `store.planned`, parents first. Placement 0 is scratch for a parent's frame.
A frame scales and mirrors about its origin, then turns, then moves.
"""

from ..._geometry.bodies import structs
from ..._native import memory, vec
from ..._values import trig
from ..._values.errors import LimitError
from . import rows, tree
from .store import Store


def standing(store: Store, index: int, slot: int) -> rows.Placement:
    """Fill in a placement with a linked collider as it now is."""
    placed, link = rows.placement(store.plan, index), rows.link(store.links, slot)
    body = structs.body(store.bodies, slot)
    placed.slot, placed.position, placed.angle, placed.rotation = slot, body.position, body.angle, body.rotation
    placed.local_position, placed.local_angle = link.local_position, link.local_angle
    placed.scale, placed.mirror = link.world_scale, link.world_mirror
    return placed


def append(store: Store, slot: int) -> rows.Placement:
    placed = standing(store, store.planned, slot)
    store.planned += 1
    return placed


def start(store: Store, slot: int) -> rows.Placement:
    store.planned = 1
    return append(store, slot)


def set_pose(placed: rows.Placement, position: complex, angle: float) -> None:
    if angle != placed.angle:
        placed.rotation = trig.rotation_of(angle)
    placed.position, placed.angle = position, angle


def mirrored(offset: complex, mirror: int) -> complex:
    x, y = offset.real, offset.imag
    return vec.of(0.0 - x if mirror & rows.FLIP_X else x, 0.0 - y if mirror & rows.FLIP_Y else y)


def handed(angle: float, mirror: int) -> float:
    """One mirror makes turns go the other way; two do not."""
    return 0.0 - angle if mirror == rows.FLIP_X or mirror == rows.FLIP_Y else angle


def to_world(store: Store, child: rows.Placement, parent: rows.Placement) -> int:
    offset = vec.rotate(mirrored(vec.scale(child.local_position, parent.scale), parent.mirror), parent.rotation)
    position, angle = parent.position + offset, parent.angle + handed(child.local_angle, parent.mirror)
    if not (abs(position.real) <= 1e12 and abs(position.imag) <= 1e12):
        raise LimitError(
            f"this would put the position of child collider {rows.trait(store.traits, child.slot).id} at "
            f"({position.real:g}, {position.imag:g}), past the limit of ±1e12; use larger units"
        )
    check_angle(store, child, angle)
    if angle == parent.angle:
        child.angle, child.rotation = angle, parent.rotation
    set_pose(child, position, angle)
    return 0


def to_local(store: Store, child: rows.Placement, parent: rows.Placement) -> int:
    offset = mirrored(vec.unrotate(child.position - parent.position, parent.rotation), parent.mirror)
    child.local_position = vec.of(offset.real / parent.scale, offset.imag / parent.scale)
    child.local_angle = handed(child.angle - parent.angle, parent.mirror)
    return check_angle(store, child, child.local_angle)


def check_angle(store: Store, child: rows.Placement, angle: float) -> int:
    if angle - angle != 0:
        identity = rows.trait(store.traits, child.slot).id
        raise LimitError(f"the angle of child collider {identity} would be too large for a float; use smaller angles")
    return 0


def set_scale(store: Store, placed: rows.Placement, scale: float) -> int:
    if not 1e-12 <= scale <= 1e12:
        raise LimitError(
            f"this would make the scale of collider {rows.trait(store.traits, placed.slot).id}, with its ancestors', "
            f"{scale:g}; keep it between 1e-12 and 1e12"
        )
    placed.scale = scale
    return 0


def append_children(store: Store, index: int, places: list[float], angles: list[float], turning: bool) -> int:
    """Plan the children of one placement. A child with a `target` goes to that row of `places` and `angles`."""
    links = rows.links(store.links, 0)
    slot = links[rows.placement(store.plan, index).slot].first_child
    while slot >= 0:
        child = append(store, slot)
        parent, row = rows.placement(store.plan, index), links[slot].target - 1
        child.mirror = parent.mirror ^ links[slot].mirror
        if parent.scale != links[parent.slot].world_scale:
            set_scale(store, child, parent.scale * links[slot].scale)
        if row < 0:
            to_world(store, child, parent)
        else:
            set_pose(child, vec.of(places[2 * row], places[2 * row + 1]), angles[row] if turning else child.angle)
            to_local(store, child, parent)
        slot = links[slot].next_sibling
    return 0


def append_descendants(store: Store, places: list[float], angles: list[float], turning: bool) -> int:
    index = 1
    while index < store.planned:
        append_children(store, index, places, angles, turning)
        index += 1
    return 0


def finish(store: Store) -> int:
    """Plan the descendants of what is planned, each following its parent."""
    unread = memory.doubles(store.plan, 0)
    return append_descendants(store, unread, unread, False)


def append_move(store: Store, slot: int, position: complex, angle: float) -> int:
    """Plan a new pose in the world for a collider whose parent, if it has one, stays where it is."""
    placed, link = append(store, slot), rows.link(store.links, slot)
    moved, turned = not vec.is_zero(position - placed.position), angle != placed.angle
    set_pose(placed, position, angle)
    if link.parent >= 0:
        to_local(store, placed, standing(store, 0, link.parent))
        if not moved:  # what was not assigned gathers no rounding
            placed.local_position = link.local_position
        if not turned:
            placed.local_angle = link.local_angle
    return 0


def plan_move(store: Store, slot: int, position: complex, angle: float) -> int:
    store.planned = 1
    append_move(store, slot, position, angle)
    return finish(store)


def plan_local_move(store: Store, slot: int, position: complex, angle: float) -> int:
    placed = start(store, slot)
    placed.local_position, placed.local_angle = position, angle
    to_world(store, placed, standing(store, 0, rows.link(store.links, slot).parent))
    return finish(store)


def plan_unplaced(store: Store) -> int:
    """Plan the children whose local poses have been written, and their descendants."""
    links, slots = rows.links(store.links, 0), memory.ints(store.unplaced.block, 0)
    store.planned = 1
    try:
        for k in range(store.unplaced.count):
            links[slots[k]].target = k + 1
        for k in range(store.unplaced.count):
            if links[slots[k]].target == k + 1 and is_topmost(store, slots[k]):
                placed = append(store, slots[k])
                to_world(store, placed, standing(store, 0, links[slots[k]].parent))
    finally:
        for k in range(store.unplaced.count):
            links[slots[k]].target = 0
    return finish(store)


def is_topmost(store: Store, slot: int) -> bool:
    """Say whether no ancestor of a collider has a `target`."""
    links = rows.links(store.links, 0)
    above = links[slot].parent
    while above >= 0 and not links[above].target:
        above = links[above].parent
    return above < 0


def plan_many(
    store: Store, slots: list[int], places: list[float], angles: list[float], count: int, turning: bool
) -> int:
    """Plan the linked colliders of a batch's move. Each ends at its own row, even if an ancestor moves too."""
    links = rows.links(store.links, 0)
    store.planned = 1
    try:
        for k in range(count):
            if tree.is_linked(store, slots[k]):
                links[slots[k]].target = k + 1
        for k in range(count):
            if tree.is_linked(store, slots[k]) and links[slots[k]].target == k + 1 and is_topmost(store, slots[k]):
                angle = angles[k] if turning else structs.body(store.bodies, slots[k]).angle
                append_move(store, slots[k], vec.of(places[2 * k], places[2 * k + 1]), angle)
        return append_descendants(store, places, angles, turning)
    finally:
        for k in range(count):
            links[slots[k]].target = 0
