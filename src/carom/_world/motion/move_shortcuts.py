# cython: nonecheck=False
"""The two commonest moves, by direct formulas: through open space, and a box's walk along a level floor of boxes.

Each gives the bits of the general controller, or changes nothing and says that it is unsure.
"""

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts
from ..._native import boxes, vec
from ..storage import rows
from . import hit_rows
from .controller import CharacterController

CLEAR_SLOPS = 8192.0  # rounding decides nothing at this distance


def move(mover: CharacterController, motion: complex) -> bool:
    """Make the body's own move, find its ground, and list what it touches. Says whether that was sure."""
    if mover.leg_count >= 0 or mover.thin or mover.floor >= 0:  # a floor now is a moving solid that has just met it
        return False
    return walk(mover, motion) if mover.obstacle_count else fly(mover, motion)


def is_covered(mover: CharacterController, margin: float) -> bool:
    """Say whether the gathered solids include all that lie within `margin` of the body."""
    box = boxes.grown(poses.box_of(mover.body), 1.005 * margin + mover.near())
    return mover.covers(boxes.probe(box, vec.of(0.0, 0.0), 0.0, 0.0))


def fly(mover: CharacterController, motion: complex) -> bool:
    if not is_covered(mover, vec.largest(motion) + mover.snap + mover.reach_down):
        return False
    mover.go(motion)
    mover.floor_normal, mover.touched.count = vec.of(0.0, 0.0), 0
    return True


def walk(mover: CharacterController, motion: complex) -> bool:
    body, up, run, fall = mover.body, mover.up, motion.real, -motion.imag * mover.up.imag
    if up.real != 0 or up.imag == 0 or fall < 0 or not body.flags & structs.BOX or not box_shortcuts.is_upright(body):
        return False
    clear = CLEAR_SLOPS * mover.slop()
    if 0 < abs(run) <= clear or 0 < fall <= max(clear, abs(run) / 128) or not is_covered(mover, abs(run)):
        return False
    end = body.position + vec.of(run, 0.0)
    before, after = boxes.moved(body.geometry.box, body.position), boxes.moved(body.geometry.box, end)
    swept, level = boxes.grown(boxes.union(before, after), clear), 0.05 * poses.slop_of(body)
    feet = before.min_y if up.imag > 0 else before.max_y
    struck, floor, struck_at, foot = -1, -1, vec.of(0.0, 0.0), vec.of(0.0, 0.0)
    mover.touched.count, held = 0, False
    for index in range(mover.obstacle_count):
        other, slot = mover.staged[index].body, mover.staged[index].tag
        if not boxes.overlap(swept, mover.staged[index].box):
            continue
        if not box_shortcuts.is_upright(other) or not is_plain(mover, slot) or mover.staged[index].slop > clear / 1024:
            return False
        geometry, touched = other.geometry, False
        probe = boxes.probe(boxes.moved(swept, -other.position), vec.of(0.0, 0.0), 0.0, 0.0)
        node = poses.next_leaf(geometry, geometry.decomposition, geometry.decomposition, probe)
        while node >= 0:
            if not poses.is_box(geometry, geometry.nodes[node].piece):
                return False
            box = boxes.moved(geometry.nodes[node].box, other.position)
            top = box.max_y if up.imag > 0 else box.min_y
            if abs(top - feet) > level or box.max_y - box.min_y <= clear:
                return False
            first, last = shared_width(before, box), shared_width(after, box)
            if 0 < abs(first) <= clear or 0 < abs(last) <= clear:
                return False
            if struck < 0 and (first > 0 or (first == 0 and run * (box.min_x - before.min_x) > 0)):
                struck, struck_at = slot, vec.of(shared_middle(before, box), top)
            if floor < 0 and last > 0:
                floor, foot = slot, vec.of(shared_middle(after, box), top)
            held, touched = held or first > 0, touched or last >= 0
            node = poses.next_leaf(geometry, geometry.decomposition, node + 1, probe)
        if touched:
            mover.touched.add(slot)
    if not held or floor < 0 or mover.bounce > 0:
        return False
    if fall > 0:
        row = mover.record(struck, hit_rows.FLOOR, up, struck_at)
        row.fraction = row.length = 0.0
    mover.go(vec.of(run, 0.0))
    mover.floor, mover.foot, mover.floor_normal = floor, foot, up
    return True


def is_plain(mover: CharacterController, slot: int) -> bool:
    """Say whether a solid is static, and is not one-way, a conveyor or bouncy."""
    if mover.any_movable and not rows.trait(mover.store.traits, slot).flags & rows.STATIC:
        return False
    if not mover.store.has_surfaces:
        return True
    extra = rows.extra(mover.store.extras, slot)
    return vec.is_zero(extra.one_way) and vec.is_zero(extra.surface_motion) and not extra.has_bounce


def shared_width(a: boxes.Box, b: boxes.Box) -> float:
    return min(a.max_x, b.max_x) - max(a.min_x, b.min_x)


def shared_middle(a: boxes.Box, b: boxes.Box) -> float:
    return 0.5 * (max(a.min_x, b.min_x) + min(a.max_x, b.max_x))
