# cython: nonecheck=False
"""Every change to a collider's row. A change only marks the slot and lists it; its readers catch up when asked."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._motion import motion_rows, tracking
from ..._native import boxes, buffers, memory, num, simd, vec
from ..._native.keys import Keys, Slots
from ..._native.runtime import Block
from ..._values import arrays, convert, trig
from . import planning, rows, tree
from .store import Store

CHUNK = 512  # angles turned at a time, so that the results stay in the nearest cache


def checked(view: Any, name: str, width: int) -> Any:
    """Return a flat view whose numbers are all finite; and in range, if they are coordinates."""
    if view.format != "d" or view.ndim != 1:
        raise ValueError(f"{name} must be a flat view of float64")
    if not buffers.is_aligned(view):
        view = arrays.copied(view)
    values, count = buffers.doubles(view), len(view)
    limit = 1e12 if width == 2 else 1.7976931348623157e308
    for k in range(simd.in_range(values, 0, count, limit), count):
        if not abs(values[k]) <= limit:
            place = f"{name}[{k // width}]"
            if width == 2:
                convert.point((values[k - k % 2], values[k - k % 2 + 1]), place, ValueError)
            convert.finite(values[k], place, ValueError)
    return view


def invalidate(store: Store, slot: int) -> int:
    """Tell the index and the pair cache that what they know of a slot is void."""
    marks = memory.octets(store.marks, 0)
    store.row_for_write(slot)
    if not marks[slot] & rows.STALE:
        store.stale.add(slot)
    if not marks[slot] & rows.MOVED:
        memory.ints(store.moved.block, 0)[store.moved.count] = slot
        store.moved.count += 1
    marks[slot] |= rows.STALE | rows.MOVED
    return 0


def touch(store: Store, slot: int, body: structs.Body) -> int:
    """Call before changing a collider: it notes where its path in this step began."""
    invalidate(store, slot)
    marks = memory.octets(store.marks, 0)
    if not marks[slot] & rows.CHANGED:
        marks[slot] |= rows.CHANGED
        memory.ints(store.changed.block, 0)[store.changed.count] = slot
        store.changed.count += 1
        traits = rows.traits(store.traits, 0)
        traits[slot].start_position, traits[slot].start_angle = body.position, body.angle
    return 0


def alter(store: Store, slot: int) -> int:
    """Call before changing more than a collider's pose."""
    touch(store, slot, structs.body(store.bodies, slot))
    memory.octets(store.marks, 0)[slot] |= rows.ALTERED
    store.pages.objects_changed = True
    return 0


def alter_solid(store: Store, slot: int) -> int:
    """Do the same, if the change may put it in a mover's way."""
    if store.has_movers:
        tracking.note_altered(store, slot)
    return alter(store, slot)


def write_pose(store: Store, slot: int, body: structs.Body, position: complex, angle: float, driven: bool) -> bool:
    """Log and write a pose, and say whether it is a new one. The caller then writes the rotation and the box."""
    if position.real == body.position.real and position.imag == body.position.imag and angle == body.angle:
        return False
    touch(store, slot, body)
    if store.has_movers:
        tracking.note_move(store, slot, position, angle, driven)
    body.position, body.angle = position, angle
    return True


def move(store: Store, slot: int, position: complex, angle: float, driven: bool) -> int:
    """Move one collider. `driven` says that a mover does it. Its descendants follow."""
    body = structs.body(store.bodies, slot)
    if store.has_links and rows.trait(store.traits, slot).family:
        if vec.is_zero(position - body.position) and angle == body.angle:
            return 0
        planning.plan_move(store, slot, position, angle)
        return follow_plan(store, driven)
    rotation = body.rotation if angle == body.angle else trig.rotation_of(angle)
    if write_pose(store, slot, body, position, angle, driven):
        body.rotation = rotation
        refit(store, slot)
    return 0


def follow_plan(store: Store, driven: bool) -> int:
    """Write the planned poses. Only the first can be a mover's doing: the rest are carried, and were not swept."""
    for index in range(1, store.planned):
        placed = rows.placement(store.plan, index)
        body, link = structs.body(store.bodies, placed.slot), rows.link(store.links, placed.slot)
        store.row_for_write(placed.slot)
        link.local_position, link.local_angle = placed.local_position, placed.local_angle
        tree.widen_span(store, placed.position, placed.angle)
        if write_pose(store, placed.slot, body, placed.position, placed.angle, driven and index == 1):
            body.rotation = placed.rotation
            refit(store, placed.slot)
    return 0


def move_locally(store: Store, slot: int, position: complex, angle: float) -> int:
    """Give a child a pose in its parent's frame.

    Its family follows when it is next read, unless that could take one out of range. So posing a whole chain is linear.
    """
    link = rows.link(store.links, slot)
    parent_scale = rows.link(store.links, link.parent).world_scale
    if 4 * store.live * max(store.span, vec.largest(position) * parent_scale, abs(angle)) < 1e11:
        store.unplaced.add(slot)
        store.row_for_write(slot)
        link.local_position, link.local_angle, store.place_children = position, angle, place_children
        return 0
    place_children(store)
    planning.plan_local_move(store, slot, position, angle)
    return follow_plan(store, False)


def place_children(store: Store) -> int:
    planning.plan_unplaced(store)
    store.unplaced.count = 0
    return follow_plan(store, False)


def move_many(
    store: Store,
    slots: list[int],
    places: list[float],
    angles: list[float],
    count: int,
    turning: bool,
    room: Block,
    driven: bool,
) -> int:
    """Move many colliders. A round body gets its circle's box, which needs no look at its geometry."""
    if store.has_links:
        planning.plan_many(store, slots, places, angles, count, turning)
    bodies, box = structs.bodies(store.bodies, 0), boxes.boxes(store.proxies.boxes, 0)
    rotations, padding, tiny, start = memory.points(room, CHUNK), poses.PADDING, 64 * poses.TINY, 0
    marks, traits = memory.octets(store.marks, 0), rows.traits(store.traits, 0)
    moved, changed = memory.ints(store.moved.block, 0), memory.ints(store.changed.block, 0)
    plain = -1 if store.has_movers else rows.STALE  # the marks of a slot that no index, snapshot or mover must hear of
    while start < count:
        end = min(start + CHUNK, count)
        for k in range(simd.rotations(angles, start, end, rotations) if turning else end, end):
            rotations[k - start] = trig.rotation_of(angles[k])
        for k in range(start, end):
            memory.prefetch(structs.body_of(bodies, slots[min(k + 24, count - 1)]))
            slot, x, y = slots[k], places[2 * k], places[2 * k + 1]
            body = structs.body_of(bodies, slot)
            mark, angle = marks[slot], angles[k] if turning else body.angle
            if x == body.position.real and y == body.position.imag and angle == body.angle:
                continue
            if mark & (rows.STALE | rows.SAVED) != plain:
                write_pose(store, slot, body, vec.of(x, y), angle, driven)
            else:  # what is left of `write_pose`, whose calls would take half the time
                if not mark & rows.MOVED:
                    moved[store.moved.count] = slot
                    store.moved.count += 1
                if not mark & rows.CHANGED:
                    changed[store.changed.count] = slot
                    store.changed.count += 1
                    traits[slot].start_position, traits[slot].start_angle = body.position, body.angle
                marks[slot] = mark | rows.MOVED | rows.CHANGED
                body.position, body.angle = vec.of(x, y), angle
            if turning:
                body.rotation = rotations[k - start]
            if body.flags & structs.ROUND:
                reach = body.reach + (padding * (abs(x) + abs(y) + body.reach) + tiny)
                box[slot] = boxes.of(x - reach, y - reach, x + reach, y + reach)
            else:
                box[slot] = poses.box_of(body)
        start = end
    return follow_plan(store, False) if store.has_links else 0


def refit(store: Store, slot: int) -> int:
    boxes.boxes(store.proxies.boxes, 0)[slot] = poses.box_of(structs.body(store.bodies, slot))
    return 0


def restart(store: Store, slot: int) -> int:
    """Start a collider's path afresh from where it stands."""
    alter_solid(store, slot)
    traits, body = rows.trait(store.traits, slot), structs.body(store.bodies, slot)
    traits.start_position, traits.start_angle = body.position, body.angle
    if store.motion.paths:
        store.motion.paths.pop(traits.id, None)
    return note_ancestors(store, slot, True) if traits.flags & rows.CHILD else 0


def jump(store: Store, slot: int) -> int:
    """Do the same for one that did not travel to where it stands, and so has carried and pushed nothing."""
    restart(store, slot)
    if store.has_movers:
        history = motion_rows.history(store.motions, slot)
        history.count, history.teleported = 0, store.motion.clock
    return 0


def teleport(store: Store, slot: int) -> int:
    """Do the same for one that may also have been put inside a solid."""
    jump(store, slot)
    if store.has_movers:
        motion_rows.history(store.motions, slot).driven = False
    return tracking.note_placed(store, slot)


def teleport_family(store: Store, top: int) -> int:
    """Do the same for a collider and its descendants."""
    slot = top
    while slot >= 0:
        teleport(store, slot)
        slot = tree.next_under(store, top, slot, True) if tree.is_linked(store, slot) else -1
    return 0


def teleport_many(store: Store, slots: list[int], count: int) -> int:
    """Do the same for what `move_many` has just moved."""
    for k in range(count):
        if not tree.is_linked(store, slots[k]):
            teleport(store, slots[k])
    for index in range(1, store.planned if store.has_links else 0):
        teleport(store, rows.placement(store.plan, index).slot)
    return 0


def restart_alone(store: Store, top: int) -> int:
    """Start a collider's path afresh, and leave its descendants the paths that they have."""
    if store.fast and tree.is_linked(store, top) and has_moved(store, top):
        slot = tree.next_under(store, top, top, True)
        while slot >= 0:
            note_ancestors(store, slot, False)
            slot = tree.next_under(store, top, slot, True)
    return restart(store, top)


def has_moved(store: Store, slot: int) -> bool:
    """Say whether a collider is anywhere but where its path in this step began."""
    if not memory.octets(store.marks, 0)[slot] & rows.CHANGED:
        return False
    traits, body = rows.trait(store.traits, slot), structs.body(store.bodies, slot)
    return not vec.is_zero(body.position - traits.start_position) or body.angle != traits.start_angle


def ancestor_poses(store: Store, slot: int, now: bool) -> list[tuple[complex, float]]:
    """Return the poses of a child's ancestors, its parent's first: now, or where their paths in this step began."""
    found = []
    slot = rows.link(store.links, slot).parent
    while slot >= 0:
        traits, body = rows.trait(store.traits, slot), structs.body(store.bodies, slot)
        if now or not has_moved(store, slot):
            found.append((body.position, body.angle))
        else:
            found.append((traits.start_position, traits.start_angle))
        slot = rows.link(store.links, slot).parent
    return found


def note_ancestors(store: Store, slot: int, afresh: bool) -> int:
    """Keep the poses that a fast child's ancestors had when its path began, where their own paths will not tell."""
    traits = rows.trait(store.traits, slot)
    if afresh and store.ancestor_starts:
        store.ancestor_starts.pop(traits.id, None)
    if not traits.flags & rows.FAST:
        return 0
    above = rows.link(store.links, slot).parent
    while above >= 0 and not has_moved(store, above):
        above = rows.link(store.links, above).parent
    if above >= 0:
        store.ancestor_starts.setdefault(traits.id, ancestor_poses(store, slot, afresh))
    return 0


def enable_family(store: Store, top: int, on: bool) -> int:
    """Set a linked collider's own `enabled`. It and its descendants then take part only if their parents do."""
    slot = top
    while slot >= 0:
        traits, parent = rows.trait(store.traits, slot), rows.link(store.links, slot).parent
        state = 0
        if on if slot == top else rows.is_enabled(traits):
            state = (
                rows.ENABLED if parent < 0 or rows.trait(store.traits, parent).flags & rows.ENABLED else rows.SUSPENDED
            )
        switched = (traits.flags ^ state) & rows.ENABLED != 0
        store.row_for_write(slot)
        traits.flags = traits.flags & ~(rows.ENABLED | rows.SUSPENDED) | state
        if switched:
            start_afresh(store, slot, state == rows.ENABLED)
            regroup(store, slot)
        slot = tree.next_under(store, top, slot, switched)
    return 0


def start_afresh(store: Store, slot: int, enabled: bool) -> int:
    """Call when a collider is enabled or disabled."""
    teleport(store, slot)
    if not enabled:
        store.row_for_write(slot).flags |= rows.RESTARTED
        store.motion.any_restarted = True
    elif store.has_movers:
        motion_rows.history(store.motions, slot).enabled = store.motion.clock
    return 0


def switch(store: Store, slot: int, flag: int, on: bool) -> int:
    """Set or clear one of a collider's flags."""
    traits = rows.trait(store.traits, slot)
    if flag == rows.ENABLED and traits.family:
        return enable_family(store, slot, on)
    if (traits.flags & flag != 0) == on:
        return 0
    if flag == rows.FAST and on:
        store.fast[traits.id] = store.handles[slot]
    elif flag == rows.FAST:
        del store.fast[traits.id]
    if flag == rows.ENABLED:
        start_afresh(store, slot, on)
    else:
        alter_solid(store, slot)
    if store.has_movers and flag != rows.STATIC:  # its past moves were logged by other rules
        motion_rows.history(store.motions, slot).count = 0
    traits.flags ^= flag
    return regroup(store, slot)


def refilter(store: Store, slot: int, layer: int, mask: int) -> int:
    traits = rows.trait(store.traits, slot)
    if traits.layer == layer and traits.mask == mask:
        return 0
    alter_solid(store, slot)
    traits.layer, traits.mask = layer, mask
    return regroup(store, slot)


def regroup(store: Store, slot: int) -> int:
    """Put a slot in the filter group that its traits call for; in none unless it is enabled."""
    traits = rows.trait(store.traits, slot)
    store.deferred = 0
    store.proxies.leave(slot)
    if traits.flags & (rows.ALIVE | rows.ENABLED) == rows.ALIVE | rows.ENABLED:
        static, sensor = traits.flags & rows.STATIC != 0, traits.flags & rows.SENSOR != 0
        store.proxies.join(slot, traits.layer, traits.mask, static, sensor)
    return note_group(store, slot)


def note_group(store: Store, slot: int) -> int:
    if store.has_movers and tracking.has_moved(store, slot, 0) and not tracking.is_driven(store, slot):
        store.moving_groups |= num.bit(memory.octets(store.proxies.groups, 0)[slot])
    return 0


def relist(store: Store) -> int:
    """Rebuild the list of changed colliders, after colliders have changed slots."""
    marks = memory.octets(store.marks, 0)
    store.changed.count = 0
    for slot in range(store.proxies.count):
        if marks[slot] & rows.CHANGED:
            store.changed.add(slot)
    return 0


def vacate(store: Store, start: int) -> int:
    """Give up the slots from `start` on."""
    marks = memory.octets(store.marks, 0)
    for slot in range(start, store.proxies.count):
        rows.trait(store.traits, slot).flags = rows.trait(store.traits, slot).family = 0
        regroup(store, slot)
        invalidate(store, slot)
        marks[slot] &= rows.STALE | rows.MOVED | rows.ASLEEP
    store.proxies.count = start
    return 0


def mark_slots(store: Store, slots: Slots, cleared: int, added: int) -> int:
    listed, marks = memory.ints(slots.block, 0), memory.octets(store.marks, 0)
    if store.pages.count and (cleared | added) & (rows.CHANGED | rows.WAITING | rows.ALTERED):
        for k in range(slots.count):
            if marks[listed[k]] & rows.SAVED:
                store.row_for_write(listed[k])
    for k in range(slots.count):
        marks[listed[k]] = marks[listed[k]] & (255 - cleared) | added
    return 0


def mark_pairs(store: Store, pairs: Keys, asleep: bool) -> int:
    keys, marks, mark = memory.keys(pairs.block, 0), memory.octets(store.marks, 0), rows.ASLEEP if asleep else 0
    for k in range(pairs.count):
        marks[num.first(keys[k])] = marks[num.first(keys[k])] & (255 - rows.ASLEEP) | mark
        marks[num.second(keys[k])] = marks[num.second(keys[k])] & (255 - rows.ASLEEP) | mark
    return 0


def note_paired(store: Store) -> int:
    """Call once the pair cache has seen every move."""
    mark_slots(store, store.moved, rows.MOVED, 0)
    store.moved.count = 0
    return 0


def put_off(store: Store, slot: int) -> int:
    """Call when a schedule first puts off a collider's test. Its last test was where its path in this step began."""
    extra, traits = rows.extra(store.extras, slot), rows.trait(store.traits, slot)
    store.row_for_write(slot)
    extra.tested_position, extra.tested_angle = traits.start_position, traits.start_angle
    memory.octets(store.marks, 0)[slot] |= rows.WAITING
    return 0


def note_step(store: Store) -> object:
    """End every path. Returns what may hold removed colliders, for the caller to let go outside the world."""
    for k in range(store.changed.count if store.motion.any_restarted else 0):
        store.row_for_write(memory.ints(store.changed.block, 0)[k]).flags &= ~rows.RESTARTED
    mark_slots(store, store.changed, rows.CHANGED | rows.ALTERED, 0)
    store.changed.count = 0
    store.motion.note_step()
    store.ancestor_starts.clear()
    return store.pages.drop_unsaved()


def travel_of(body: structs.Body, position: complex, angle: float, point: complex) -> complex:
    """Return the velocity, in units a step, of a point of a body that has come from an earlier pose."""
    return vec.along(body.position - position, vec.left(point - body.position), trig.short_way(body.angle - angle))
