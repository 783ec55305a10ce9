# cython: nonecheck=False
"""Keeps each collider's state and history as the world changes it, and reads how it has moved.

A collider gets these rows when they are first needed. Until then it is as it was added or last teleported.
"""

import math
from typing import Any

from .._geometry.bodies import poses, structs
from .._geometry.casts import paths
from .._native import boxes, memory, num, vec
from .._values import trig
from .._world.storage import rows
from .._world.storage.store import Store
from . import motion_rows

# Whether a solid that is not fast has travelled to where it was assigned, or has been put there, is read from the step.
WRAP = 4.0  # a step back of so many times its pace is a jump
LONGEST_START = 16.0  # so is a change of pace by so many times its size
START = 3.0  # a smaller change, but of more than its size, meets only a body whose size times this makes up the rest


def state_for_write(store: Store, slot: int) -> motion_rows.State:
    """Return a collider's state, ready to be written, as its history then is."""
    state, traits = motion_rows.state(store.motions, slot), store.row_for_write(slot)
    if not traits.flags & rows.TRACKED:
        traits.flags |= rows.TRACKED
        history = motion_rows.history(store.motions, slot)
        history.teleported = history.altered = history.enabled = history.jumped = history.started = 0
        history.count, history.newest, history.driven, history.pace = 0, 0, False, vec.of(0.0, 0.0)
        place(state, structs.body(store.bodies, slot), traits.placed_angle, 1, traits.id + 1)
        state.has_mover = state.pushable = state.unreported = False
    return state


def place(state: motion_rows.State, body: structs.Body, angle: float, clock: int, next_id: int) -> None:
    state.clock, state.free_clock, state.next_id, state.position = clock, clock, next_id, body.position
    state.placed, state.stuck, state.dropping, state.floor, state.belt, state.floor_slot = True, False, False, -1, -1, 0
    state.pace = state.gain = vec.of(0.0, 0.0)
    state.push = state.floor_position = state.floor_normal = state.foot = vec.of(0.0, 0.0)
    state.floor_angle = 0.0
    measure(state, body, angle)


def measure(state: motion_rows.State, body: structs.Body, angle: float) -> None:
    rotation = body.rotation if angle == body.angle else trig.rotation_of(angle)
    state.inner, state.bounds = vec.rotate(inner_point(body.geometry), rotation), bounds_of(body.geometry, rotation)
    state.angle, state.reshaped = angle, False


def note_free(store: Store, state: motion_rows.State, body: structs.Body) -> None:
    state.placed, state.stuck, state.free_clock, state.next_id = False, False, store.motion.clock + 1, store.next_id
    if state.reshaped or state.angle != body.angle:
        measure(state, body, body.angle)


def inner_point(geometry: structs.Geometry) -> complex:
    """Return the middle of the convex piece with the largest box."""
    largest, area, total = 0, -1.0, vec.of(0.0, 0.0)
    for node in range(geometry.decomposition, geometry.nodes[geometry.decomposition].skip):
        half = boxes.half(geometry.nodes[node].box)
        if geometry.nodes[node].piece >= 0 and half.real * half.imag > 1.001 * area:
            largest, area = geometry.nodes[node].piece, half.real * half.imag
    piece = structs.piece_of(geometry, largest)
    for k in range(piece.first, piece.first + piece.count):
        total = total + geometry.arcs[k].point
    return vec.scale(total, 1.0 / piece.count)


def bounds_of(geometry: structs.Geometry, rotation: complex) -> boxes.Box:
    return poses.turned_box(vec.rotate(boxes.center(geometry.box), rotation), boxes.half(geometry.box), rotation, 0.0)


def note_placed(store: Store, slot: int) -> int:
    """Call after a collider has been added, teleported or enabled. What solids did before does not move it."""
    traits, body = store.row_for_write(slot), structs.body(store.bodies, slot)
    traits.placed_angle = body.angle
    if traits.flags & rows.TRACKED or (store.has_movers and not traits.flags & rows.STATIC):
        store.motion.clock += 1
        place(state_for_write(store, slot), body, body.angle, store.motion.clock, store.next_id)
    return 0


def note_altered(store: Store, slot: int) -> motion_rows.History:
    """Call before changing more than the pose of a collider, in a world with movers."""
    state_for_write(store, slot)
    history = motion_rows.history(store.motions, slot)
    history.altered = store.motion.clock
    return history


def note_reshape(store: Store, slot: int, former: object) -> int:
    """Call before giving a collider another geometry. `former` is its shape, or `None` if its pose jumps too."""
    if not store.has_movers and rows.trait(store.traits, slot).flags & (rows.STATIC | rows.TRACKED) == rows.STATIC:
        return 0
    state_for_write(store, slot).reshaped = True
    if store.has_movers:
        identity, clock = rows.trait(store.traits, slot).id, store.motion.clock
        earlier = store.motion.former_shapes.pop(identity, ())
        if former is not None and not is_driven(store, slot):
            latest: tuple[Any, ...] = () if earlier and earlier[0][0] == clock else ((clock, former),)
            store.motion.former_shapes[identity] = (latest + earlier)[: motion_rows.WAYPOINTS]
    return 0


def note_move(store: Store, slot: int, position: complex, angle: float, driven: bool) -> int:
    """Call before moving a collider in a world with movers. `driven` says that it moves as a mover."""
    flags, body = rows.trait(store.traits, slot).flags, structs.body(store.bodies, slot)
    if not flags & rows.TRACKED:
        state_for_write(store, slot)
    history, clock = motion_rows.history(store.motions, slot), store.motion.clock
    if history.driven != driven:
        history.count, history.driven = 0, driven
    if history.count == 0 or motion_rows.waypoint(history, 0).clock != clock:
        add_waypoint(history, body.position, body.angle, clock)
    if driven or flags & rows.SENSOR:
        return 0
    step, size, pace = position - body.position, 2 * body.geometry.radius, history.pace
    if not flags & rows.FAST:
        change = max(surprise(step.real, pace.real, size), surprise(step.imag, pace.imag, size))
        if change > LONGEST_START * size or swing(body, body.angle, angle) > size:
            history.jumped = clock
        elif change > size:
            history.started = clock
    history.pace = vec.of(step.real if step.real != 0 else pace.real, step.imag if step.imag != 0 else pace.imag)
    store.moving_groups |= num.bit(memory.octets(store.proxies.groups, 0)[slot])
    start = motion_rows.waypoint(history, 0)
    length = vec.largest(position - start.position) + swing(body, start.angle, angle)
    return store.motion.note_sweep(clock, 0.0 if history.jumped == clock else length)


def add_waypoint(history: motion_rows.History, position: complex, angle: float, clock: int) -> motion_rows.Waypoint:
    history.count, history.newest = min(history.count + 1, motion_rows.WAYPOINTS), (history.newest + 1) & 3
    start = motion_rows.waypoint(history, 0)
    start.position, start.angle, start.clock = position, angle, clock
    return start


def surprise(step: float, pace: float, size: float) -> float:
    """Return how much of a step is unlike the last. That is all of it and more if it wraps round the screen."""
    if abs(step) > size and step * pace < 0 and abs(step) > WRAP * abs(pace):
        return math.inf
    return abs(step) - abs(pace) if step * pace < 0 else min(abs(step), abs(step - pace))


def swing(body: structs.Body, start: float, end: float) -> float:
    """Return how far a turn takes any point of a body."""
    return 0.0 if start == end or body.flags & structs.DISC else abs(trig.short_way(end - start)) * body.reach


def is_driven(store: Store, slot: int) -> bool:
    return rows.trait(store.traits, slot).flags & rows.TRACKED != 0 and motion_rows.history(store.motions, slot).driven


def has_mover(store: Store, slot: int) -> bool:
    """Say whether other movers can move a collider."""
    flags = rows.trait(store.traits, slot).flags & (rows.TRACKED | rows.STATIC | rows.ENABLED)
    return flags == rows.TRACKED | rows.ENABLED and motion_rows.state(store.motions, slot).has_mover


def is_member(store: Store, crowd: motion_rows.Membership, slot: int) -> bool:
    if not crowd.start <= slot < crowd.end or crowd.layer == 0:
        return crowd.start <= slot < crowd.end
    traits = rows.trait(store.traits, slot)
    return traits.layer & crowd.layer != 0 and traits.flags & (rows.ENABLED | rows.STATIC | rows.CHILD) == rows.ENABLED


def has_moved(store: Store, slot: int, since: int) -> bool:
    if not rows.trait(store.traits, slot).flags & rows.TRACKED:
        return False
    history = motion_rows.history(store.motions, slot)
    return history.count > 0 and motion_rows.waypoint(history, 0).clock >= since


def was_altered(store: Store, slot: int, since: int) -> bool:
    tracked = rows.trait(store.traits, slot).flags & rows.TRACKED
    return tracked != 0 and motion_rows.history(store.motions, slot).altered >= since


def start_of(store: Store, slot: int, since: int) -> motion_rows.Waypoint:
    """Return where a collider that has moved was at some clock, or its oldest waypoint if that is later."""
    history, age = motion_rows.history(store.motions, slot), 0
    while age + 1 < history.count and motion_rows.waypoint(history, age + 1).clock >= since:
        age += 1
    return motion_rows.waypoint(history, age)


def sweep_of(store: Store, slot: int, since: int) -> paths.Path:
    start, body = start_of(store, slot, since), structs.body(store.bodies, slot)
    return paths.of(start.position, body.position - start.position, trig.short_way(body.angle - start.angle))


def swept_box(store: Store, slot: int, since: int) -> boxes.Box:
    """Return a box that holds a solid on its way from any of its waypoints since some clock."""
    body, history, margin = structs.body(store.bodies, slot), motion_rows.history(store.motions, slot), 0.0
    for age in range(history.count):
        start = motion_rows.waypoint(history, age)
        if start.clock >= since and start.clock > history.jumped:
            margin = max(margin, vec.largest(body.position - start.position) + swing(body, start.angle, body.angle))
    return boxes.grown(poses.box_of(body), 1.01 * margin)


def is_swept(store: Store, slot: int, since: int, size: float) -> bool:
    """Say whether a solid that has moved meets a body of some size on its way, and not only where it ends."""
    history, start, body = (
        motion_rows.history(store.motions, slot),
        start_of(store, slot, since),
        structs.body(store.bodies, slot),
    )
    if history.driven or history.jumped >= start.clock:
        return False
    return (
        history.started < start.clock
        or vec.largest(body.position - start.position) <= 2 * body.geometry.radius + START * size
    )


def may_have_crossed(store: Store, slot: int, since: int, body: structs.Body, motion: complex) -> bool:
    """Say whether a solid may have met a body that has come by `motion` in the same time."""
    if not has_moved(store, slot, since):
        return False
    sweep = sweep_of(store, slot, since)
    return not poses.stays_clear(structs.body(store.bodies, slot), sweep.motion, sweep.spin, body, motion)


def floor_of(store: Store, state: motion_rows.State) -> int:
    """Return the slot of the solid that a body stood on, or -1."""
    return -1 if state.floor < 0 else store.slot_near(state.floor, state.floor_slot)


def end_move(store: Store) -> int:
    """Call last in a move, or in a batch of them."""
    store.motion.clock += 1
    return merge_contacts(store) if store.motion.contact_count >= store.motion.merge_at else 0


def is_current(store: Store, row: motion_rows.ContactRow) -> bool:
    """Find a contact's slots, and say whether neither collider has been removed or has started afresh since."""
    row.mover_slot = store.slot_near(row.mover, row.mover_slot)
    row.other_slot = store.slot_near(row.other, row.other_slot)
    if row.mover_slot < 0 or row.other_slot < 0 or row.mover == row.other:
        return False
    return not (was_enabled(store, row.mover_slot, row.clock) or was_enabled(store, row.other_slot, row.clock))


def was_enabled(store: Store, slot: int, after: int) -> bool:
    flags = rows.trait(store.traits, slot).flags & (rows.TRACKED | rows.RESTARTED)
    return flags == rows.TRACKED | rows.RESTARTED and motion_rows.history(store.motions, slot).enabled > after


def merge_contacts(store: Store) -> int:
    """Keep one row for each pair, so that a world that never steps does not fill up."""
    log, size = store.motion, 1024
    while size < 2 * log.contact_count:
        size *= 2
    places, kept = memory.ints(store.spare, size), log.held_count  # a hash table of 1 more than the index of a row
    for place in range(size):
        places[place] = 0
    for k in range(log.held_count, log.contact_count):
        row = motion_rows.contact(log.contacts, k)
        if not is_current(store, row):
            continue
        place = (num.wide(row.mover_slot) * 40503 + num.wide(row.other_slot) * 9973) & (size - 1)
        while places[place]:
            first = motion_rows.contact(log.contacts, places[place] - 1)
            if first.mover == row.mover and first.other == row.other:
                first.clock, first.kind = row.clock, first.kind & ~motion_rows.PRESSED | row.kind
                break
            place = (place + 1) & (size - 1)
        if not places[place]:
            motion_rows.copy_contact(motion_rows.contact(log.contacts, kept), row)
            kept += 1
            places[place] = kept
    log.contact_count, log.merge_at = kept, 4 * kept + 4096
    return 0
