"""Rows as plain tuples, for pickles. Every number is checked on the way in, since a pickle may be damaged.

A row is (id, layer, mask, flags, marks, pose, pose at the last step, extra). A pose is (x, y, angle). `extra` is
`None`, or (one_way, bounce, driven, stroke's pose, stroke's clock, teleport's clock, pose at the last test).
"""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._native import boxes, memory, vec
from ..._native.runtime import Block
from ..._shapes import solid
from ..._shapes.base import as_shape
from ..._values import convert
from ..collider import Collider
from ..step import touching
from ..step.stepper import Stepper
from ..step.touching import Touching
from ..storage import rows
from ..storage.handle import Handle
from ..storage.store import Store
from . import state as states
from .state import Membership, State


def write_row(
    body: structs.Body, traits: rows.Traits, extra: rows.Extra, has_extra: bool, marks: int
) -> tuple[Any, ...]:
    more = None
    if has_extra:
        more = (
            None if vec.is_zero(extra.one_way) else (extra.one_way.real, extra.one_way.imag),
            extra.bounce if extra.has_bounce else None,
            extra.driven,
            write_pose(extra.last_move_position, extra.last_move_angle),
            extra.last_move_clock,
            extra.teleport_clock,
            write_pose(extra.tested_position, extra.tested_angle),
        )
    pose, before = write_pose(body.position, body.angle), write_pose(traits.start_position, traits.start_angle)
    return traits.id, traits.layer, traits.mask, traits.flags, marks, pose, before, more


def write_pose(position: complex, angle: float) -> tuple[float, float, float]:
    return position.real, position.imag, angle


def read_position(pose: Any) -> complex:
    return convert.point((pose[0], pose[1]), "a position", ValueError)


def read_angle(pose: Any) -> float:
    return convert.finite(pose[2], "an angle", ValueError)


def read_count(value: Any) -> int:
    if convert.whole(value, "a counter", 0) >> 60:
        raise ValueError("a counter is too large")
    return int(value)


def read_row(handle: Handle, body: structs.Body, traits: rows.Traits, extra: rows.Extra, row: Any) -> int:
    """Fill in a collider's records, and return its marks."""
    identity, layer, mask, flags, marks, pose, before, more = row
    poses.set_geometry(body, structs.geometry_in(handle._block))  # type: ignore[arg-type]
    poses.set_pose(body, read_position(pose), read_angle(pose))
    traits.id, traits.layer, traits.mask = (
        read_count(identity),
        convert.bits(layer, "layer"),
        convert.bits(mask, "mask"),
    )
    traits.flags = read_count(flags) & (rows.ENABLED | rows.STATIC | rows.SENSOR | rows.FAST)
    traits.start_position, traits.start_angle = read_position(before), read_angle(before)
    if more is not None:
        one_way, bounce, driven, stroke, last_move_clock, teleport_clock, tested = more
        extra.one_way, extra.driven = convert.one_way(one_way), convert.switch(driven, "driven")
        extra.bounce, extra.has_bounce = max(0.0, convert.bounce(bounce)), bounce is not None
        extra.last_move_position, extra.last_move_angle = read_position(stroke), read_angle(stroke)
        extra.last_move_clock, extra.teleport_clock = read_count(last_move_clock), read_count(teleport_clock)
        extra.tested_position, extra.tested_angle = read_position(tested), read_angle(tested)
    return read_count(marks) & (rows.CHANGED | rows.ALTERED | (0 if more is None else rows.WAITING))


def new_handle(store: Store, shape: object) -> Handle:
    handle: Handle = Collider.__new__(Collider)
    handle._bind(store, solid.as_solid(as_shape(shape, "shape"), "shape"), None)
    return handle


def write_removed(handle: Handle) -> tuple[Any, ...]:
    return handle._shape, write_row(handle._body(), handle._traits(), handle._extra(), True, 0)


def read_removed(shape: object, row: Any) -> Any:
    handle = new_handle(Store(), shape)
    block = Block()
    left = rows.removed_row(block, 0)
    read_row(handle, rows.body_in(left), rows.traits_in(left), rows.extra_in(left), row)
    handle._removed_row = block
    return handle


def write_world(stepper: Stepper) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what makes the colliders, and then what may refer to them."""
    state = states.capture(stepper)
    table, shapes, data = [], [], []
    for slot in range(state.count):
        if state.membership.handles[slot] is not None:
            extra = rows.extra(state.extras, slot if state.has_extras else 0)
            marks = memory.octets(state.marks, 0)[slot]
            body, traits = structs.body(state.bodies, slot), rows.trait(state.traits, slot)
            table.append(write_row(body, traits, extra, state.has_extras, marks))
            shapes.append(state.membership.shapes[slot])
            data.append(state.membership.data[slot])
    legs = {identity: [(corner.real, corner.imag) for corner in path] for identity, path in state.legs.items()}
    core = {
        "rows": table,
        "shapes": shapes,
        "counters": state.counters,
        "strikers": list(state.fast_solids),
        "legs": legs,
    }
    return core, {"data": data, "touching": touching.united(state.asleep, state.awake).listed(), "moves": state.moves}


def read_core(stepper: Stepper, core: Any) -> None:
    table, shapes = list(core["rows"]), list(core["shapes"])
    count = len(table)
    state = State(stepper.store, count, Membership(count))
    next_id, steps, clock, step_clock, move_clock, expiry = [read_count(value) for value in core["counters"]]
    state.counters = next_id, steps, clock, step_clock, move_clock, expiry
    state.has_extras = count > 0 and table[0][7] is not None
    least = 0
    for slot in range(count):
        handle = new_handle(stepper.store, shapes[slot])
        traits, extra = rows.trait(state.traits, slot), rows.extra(state.extras, slot if state.has_extras else 0)
        marks = read_row(handle, structs.body(state.bodies, slot), traits, extra, table[slot])
        memory.octets(state.marks, slot + 1)[slot] = marks if state.has_extras else marks & (255 - rows.WAITING)
        if not least <= traits.id < next_id:
            raise ValueError("the ids are out of order")
        least = traits.id + 1
        boxes.boxes(state.boxes, slot + 1)[slot] = poses.box_of(structs.body(state.bodies, slot))
        traits.flags |= rows.ALIVE
        state.membership.handles.append(handle)
        state.membership.shapes[slot] = handle._shape
        if traits.flags & rows.FAST:
            state.fast[traits.id] = handle
    state.fast_solids = {identity: state.fast[identity] for identity in core["strikers"]}
    for identity, path in core["legs"].items():
        state.legs[identity] = [convert.point(corner, "a leg", ValueError) for corner in path]
    states.restore(stepper, state)


def read_touching(listed: Any) -> Touching:
    made = Touching()
    for a, b, (first_layer, second_layer), passing in listed:
        if not isinstance(a, Handle) or not isinstance(b, Handle):
            raise TypeError("a pair must hold two colliders")
        made.append(a, b, (convert.bits(first_layer, "layer"), convert.bits(second_layer, "layer")), passing)
    return made


def read_rest(stepper: Stepper, rest: Any) -> None:
    store = stepper.store
    awake, data, moves = read_touching(rest["touching"]), list(rest["data"]), dict(rest["moves"])
    if len(data) != store.live or store.live != store.proxies.count:
        raise ValueError("there is not one data for each collider")
    for k in range(2 * awake.count):
        handle = awake.handles[k]
        if handle._is_live() and handle._store is not store:
            raise ValueError("a pair holds another world's collider")
    store.enter()
    stepper.asleep, stepper.awake, store.moves = Touching(), awake, moves
    stepper.forget_versions()
    store.membership_changed = True
    for slot in range(store.live):
        handle = store.handles[slot]
        handle._data = data[slot]
    store.leave()
