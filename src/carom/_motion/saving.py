"""What a world knows of motion, as plain values for pickles. Every number is checked on the way in.

A state is (clock, position, floor, belt, switches, free, footing, forces), where `free` may be `None` for the body
as it is. A history is (clocks, pace, driven, waypoints from the oldest). The writers give the order within each part.
"""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import structs
from .._native import boxes, vec
from .._shapes import solid
from .._values import convert
from .._world.storage import changes, rows
from .._world.storage.store import Store
from . import motion_rows, result, tracking, workspace
from .settings import Options, Settings


def write(store: Store) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what needs no collider to exist, and then what refers to them."""
    log, states, histories, contacts = store.motion, {}, {}, []
    store.enter()
    try:
        for slot in range(store.proxies.count):
            traits = rows.trait(store.traits, slot)
            if traits.flags & rows.TRACKED:
                states[traits.id] = write_state(motion_rows.state(store.motions, slot))
                histories[traits.id] = write_history(motion_rows.history(store.motions, slot))
        for k in range(log.contact_count):
            row = motion_rows.contact(log.contacts, k)
            contacts.append((row.mover, row.other, row.clock, row.kind))
        core = {"clock": log.clock, "has_movers": store.has_movers, "states": states, "histories": histories}
        core["paths"], core["former_shapes"] = {key: log.corners_of(key) for key in log.paths}, log.former_shapes.copy()
        rest = {
            "settings": {key: tuple(settings.options) for key, settings in log.settings.items()},
            "contacts": contacts,
        }
        rest["dropped"] = log.dropped.copy()
        return core, {**rest, "moves": log.moves.copy(), "unreported": log.unreported.copy()}
    finally:
        store.leave()


def write_state(state: motion_rows.State) -> tuple[Any, ...]:
    bounds = state.bounds.min_x, state.bounds.min_y, state.bounds.max_x, state.bounds.max_y
    switches = [state.placed, state.stuck, state.dropping, state.reshaped]
    free = [state.free_clock, state.next_id, state.angle, bounds, state.inner]
    footing = [state.floor_position, state.floor_angle, state.floor_normal, state.foot]
    return (
        state.clock,
        state.position,
        state.floor,
        state.belt,
        switches,
        free,
        footing,
        [state.push, state.pace, state.gain],
    )


def write_history(history: motion_rows.History) -> tuple[Any, ...]:
    waypoints = []
    for age in range(history.count - 1, -1, -1):
        start = motion_rows.waypoint(history, age)
        waypoints.append((start.position, start.angle, start.clock))
    clocks = [history.teleported, history.altered, history.enabled, history.jumped, history.started]
    return clocks, history.pace, history.driven, waypoints


def read_core(store: Store, core: Any) -> None:
    log = store.motion
    log.clock = max(1, count_of(core["clock"]))
    if core["has_movers"]:
        store.need_movers()
    for identity, history in core["histories"].items():
        read_history(store, slot_of(store, identity), history)
    read_states(store, core["states"])
    for identity, corners in core["paths"].items():
        slot_of(store, identity)
        log.add_corners(identity, [result.read_place(corner) for corner in corners])
    for identity, listed in core["former_shapes"].items():
        slot_of(store, identity)
        log.former_shapes[identity] = tuple(
            [(count_of(clock), solid.as_solid(shape, "a shape")) for clock, shape in listed]
        )


def read_rest(store: Store, rest: Any) -> None:
    log = store.motion
    read_states(store, rest.get("states", {}))
    for identity, options in rest["settings"].items():
        workspace.register(store, slot_of(store, identity), Settings(Options(*options)))
    for identity, (hits, rules, carried) in rest["unreported"].items():
        tracking.state_for_write(store, slot_of(store, identity)).unreported = True
        log.unreported[identity] = tuple(hits), result.read_rules(rules), result.read_place(carried)
    for identity, pieces in rest["dropped"].items():
        slot_of(store, identity)
        log.dropped[identity] = tuple([(count_of(solid_id), count_of(piece)) for solid_id, piece in pieces])
    for mover, other, clock, kind in rest["contacts"]:
        log.add_contact(count_of(mover), count_of(other), 0, 0, count_of(kind) & 15)
        motion_rows.contact(log.contacts, log.contact_count - 1).clock = count_of(clock)
    log.moves = dict(rest["moves"])


def read_states(store: Store, states: Any) -> int:
    for identity, stored in states.items():
        slot = slot_of(store, identity)
        state = tracking.state_for_write(store, slot)
        clock, position, floor, belt, (placed, stuck, dropping, reshaped), free, footing, (push, pace, gain) = stored
        floor_position, floor_angle, floor_normal, foot = footing
        state.clock, state.position = min(count_of(clock), store.motion.clock), result.read_place(position)
        state.floor, state.belt = count_of(floor + 1) - 1, count_of(belt + 1) - 1
        state.placed, state.stuck, state.dropping, state.reshaped = (
            bool(placed),
            bool(stuck),
            bool(dropping),
            bool(reshaped),
        )
        state.floor_position, state.floor_angle = result.read_place(floor_position), angle_of(floor_angle)
        state.floor_normal, state.foot, state.push = (
            result.read_place(floor_normal),
            result.read_place(foot),
            result.read_place(push),
        )
        state.pace, state.gain = result.read_place(pace), result.read_place(gain)
        state.free_clock, state.next_id = state.clock, store.next_id
        if free is not None:
            clock, next_id, angle, bounds, inner = free
            low, high = result.read_place(bounds[:2]), result.read_place(bounds[2:])
            state.free_clock, state.next_id, state.angle = count_of(clock), count_of(next_id), angle_of(angle)
            state.bounds, state.inner = boxes.of(low.real, low.imag, high.real, high.imag), result.read_place(inner)
    return 0


def read_history(store: Store, slot: int, stored: Any) -> int:
    tracking.state_for_write(store, slot)
    history, body = motion_rows.history(store.motions, slot), structs.body(store.bodies, slot)
    (teleported, altered, enabled, jumped, started), pace, driven, waypoints = stored
    history.teleported, history.altered, history.enabled = count_of(teleported), count_of(altered), count_of(enabled)
    history.jumped, history.pace, history.driven = count_of(jumped), result.read_place(pace), bool(driven)
    history.started, longest = count_of(started), 0.0
    for position, angle, clock in waypoints:
        start = tracking.add_waypoint(history, result.read_place(position), angle_of(angle), count_of(clock))
        longest = max(
            longest, vec.largest(body.position - start.position) + tracking.swing(body, start.angle, body.angle)
        )
    if history.count and not history.driven:
        store.motion.note_sweep(store.motion.clock, longest)
    return changes.note_group(store, slot)


def slot_of(store: Store, identity: Any) -> int:
    slot = store.slot_of(count_of(identity))
    if slot < 0:
        raise ValueError(f"it has no collider {identity}")
    return slot


def count_of(value: Any) -> int:
    if convert.whole(value, "a counter", 0) >> 60:
        raise ValueError("a counter is too large")
    return int(value)


def angle_of(value: Any) -> float:
    return convert.finite(value, "an angle", ValueError)
