"""Where a mover's next move takes up, and how the hits of its last one deflect a velocity."""

from __future__ import annotations

import math
from typing import Any

from ..._geometry.bodies import poses, structs
from ..._native import boxes, vec
from ..._values import convert, vec2
from ..storage.store import Store
from . import controller, depenetration


class MoveState:
    """One object in place of two dozen boxed numbers, which would take longer than a move. It never changes."""

    clock: int  # solids' moves from this clock on are new to the mover
    position: complex
    bounds: boxes.Box  # of the body, and...
    core: complex  # ...a point inside it, when it was last free
    known: bool  # those two hold
    stuck: bool
    push: complex  # the normal of the solid that last pushed it
    floor: int  # an id, or -1
    floor_slot: int
    floor_position: complex
    floor_angle: float
    floor_normal: complex
    foot: complex
    dropped: Any  # the id and the piece of each one-way solid that it is dropping through
    floor_motion: complex
    hits: Any  # what has hit it while others moved, for its own next move to report; None once that has
    up: complex
    rules: Any  # for each hit: its kind, its bounce, and whether its surface's motion is passed on
    cornered: bool


def fresh(body: structs.Body, clock: int) -> MoveState:
    """Return the state of a body that stands on nothing."""
    state: MoveState = MoveState.__new__(MoveState)
    state.clock, state.position, state.floor, state.floor_slot = clock, body.position, -1, 0
    state.bounds, state.core, state.known = poses.box_of(body), depenetration.core_of(body), True
    state.push = state.floor_position = state.floor_normal = state.foot = state.floor_motion = state.up = vec.of(
        0.0, 0.0
    )
    state.floor_angle, state.stuck, state.cornered = 0.0, False, False
    state.dropped = state.hits = state.rules = ()
    return state


def of(store: Store, identity: int) -> MoveState | None:
    state = store.motion.states.get(identity) if store.motion.states else None
    if state is None:
        last = store.motion.moves.get(identity)
        state = None if last is None else last._state
    return state


def deflected(state: MoveState, hits: Any, velocity: object, dt: object) -> Any:
    """Apply a move's hits to a velocity, each in the frame of the surface that was hit."""
    speed, step = convert.offset(velocity, "velocity", ValueError), convert.size(dt, "dt", ValueError)
    step = step or math.inf  # in no time nothing moves, so a surface gives nothing
    surface, before = vec.of(0.0, 0.0), speed
    for k in range(len(hits)):
        kind, bounce, gives = state.rules[k]
        surface = vec2.plain(hits[k].surface_motion) if gives else vec.of(0.0, 0.0)
        surface = vec.of(surface.real / step, surface.imag / step)
        speed = surface + controller.clipped(speed - surface, vec2.plain(hits[k].normal), state.up, kind, bounce)
    return vec2.of(surface if state.cornered and not vec.is_zero(speed - before) else speed)


def floor_motion_of(state: MoveState) -> Any:
    return vec2.of(state.floor_motion)


def write(state: MoveState) -> dict[str, Any]:
    """Return its part of a pickled `Move`. The layout is part of the stored format."""
    found = {
        "_rules": (state.up, list(state.rules), state.cornered),
        "_memory": (state.clock, state.position, state.push, state.floor_position, state.floor_angle, state.foot),
    }
    return found if vec.is_zero(state.floor_motion) else {**found, "_floor_motion": state.floor_motion}


def read(stored: dict[str, Any], floor: int, stuck: bool) -> MoveState:
    """Take a move's state out of its pickled attributes."""
    up, listed, cornered = stored.pop("_rules")
    clock, position, push, floor_position, floor_angle, foot = stored.pop("_memory")
    state: MoveState = MoveState.__new__(MoveState)
    state.rules = [
        (int(kind), convert.size(bounce, "bounce", ValueError), bool(gives)) for kind, bounce, gives in listed
    ]
    state.up, state.cornered, state.clock = checked(up), bool(cornered), convert.whole(clock, "a clock", 0)
    state.position, state.push, state.foot = checked(position), checked(push), checked(foot)
    state.floor_position, state.floor_angle = (
        checked(floor_position),
        convert.finite(floor_angle, "an angle", ValueError),
    )
    state.floor, state.floor_slot, state.stuck = floor, 0, stuck
    state.floor_motion = checked(stored.pop("_floor_motion", 0j))
    state.bounds, state.core, state.known, state.floor_normal = boxes.empty(), state.position, False, vec.of(0.0, 0.0)
    state.dropped, state.hits = (), None
    return state


def write_whole(state: MoveState) -> tuple[Any, ...]:
    """Return all of it, for a pickled world."""
    bounds = state.bounds.min_x, state.bounds.min_y, state.bounds.max_x, state.bounds.max_y
    free = (bounds, state.core) if state.known else None
    return write(state), state.floor, state.stuck, free, state.floor_normal, state.dropped, state.hits


def read_whole(stored: Any) -> MoveState:
    part, floor, stuck, free, floor_normal, dropped, hits = stored
    state = read(dict(part), convert.whole(floor, "an id", -1), bool(stuck))
    if free is not None:
        min_x, min_y, max_x, max_y = free[0]
        state.bounds, state.core, state.known = boxes.of(min_x, min_y, max_x, max_y), checked(free[1]), True
    state.floor_normal, state.hits = checked(floor_normal), None if hits is None else tuple(hits)
    state.dropped = tuple([(int(identity), int(piece)) for identity, piece in dropped])
    return state


def checked(place: Any) -> complex:
    return convert.within((place.real, place.imag), "a place", ValueError, 1e13)
