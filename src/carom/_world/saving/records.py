"""Rows as plain tuples, for pickles. Every number is checked on the way in, since a pickle may be damaged.

A row is (id, layer, mask, flags, marks, pose, pose at the last step, extra). A pose is (x, y, angle). `extra` is
`None`, or (one_way, bounce, driven, pose before the last move, that move's clock, teleport's clock, pose at the
last test, surface_motion). Format 1 has no `surface_motion`, and no list of ignored pairs.
"""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._native import boxes, memory, vec
from ..._native.runtime import Block
from ..._shapes import solid
from ..._shapes.base import as_shape
from ..._values import convert
from ..step import touching
from ..step.stepper import Stepper
from ..step.touching import Touching
from ..storage import ignoring, rows
from ..storage.handle import Handle
from ..storage.saved_rows import Membership, SavedRows
from ..storage.store import Store
from . import snapshots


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
            (extra.surface_motion.real, extra.surface_motion.imag),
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
    traits.id, traits.layer = read_count(identity), convert.bits(layer, "layer")
    traits.mask = convert.bits(mask, "mask")
    traits.flags = read_count(flags) & (rows.ENABLED | rows.STATIC | rows.SENSOR | rows.FAST)
    traits.start_position, traits.start_angle = read_position(before), read_angle(before)
    if more is not None:
        one_way, bounce, driven, before_move, last_move_clock, teleport_clock, tested = more[:7]
        extra.surface_motion = convert.point(more[7] if len(more) > 7 else (0, 0), "surface_motion", ValueError)
        extra.one_way, extra.driven = convert.one_way(one_way), convert.switch(driven, "driven")
        extra.bounce, extra.has_bounce = max(0.0, convert.bounce(bounce)), bounce is not None
        extra.last_move_position, extra.last_move_angle = read_position(before_move), read_angle(before_move)
        extra.last_move_clock, extra.teleport_clock = read_count(last_move_clock), read_count(teleport_clock)
        extra.tested_position, extra.tested_angle = read_position(tested), read_angle(tested)
    return read_count(marks) & (rows.CHANGED | rows.ALTERED | (0 if more is None else rows.WAITING))


def new_handle(store: Store, shape: object) -> Handle:
    handle: Handle = store.collider_type.__new__(store.collider_type)
    handle._bind(store, solid.as_solid(as_shape(shape, "shape"), "shape"), None)
    return handle


def write_removed(handle: Handle) -> tuple[Any, ...]:
    return handle._shape, write_row(handle._body(), handle._traits(), handle._extra(), True, 0)


def read_removed(store: Store, shape: object, row: Any) -> Any:
    handle = new_handle(store, shape)
    block = Block()
    left = rows.removed_row(block, 0)
    read_row(handle, rows.body_in(left), rows.traits_in(left), rows.extra_in(left), row)
    handle._removed_row = block
    return handle


def write_world(store: Store, stepper: Stepper) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what makes the colliders, and then what may refer to them."""
    snapshot = snapshots.capture(store, stepper)
    saved: SavedRows = snapshot._rows
    asleep, awake, steps = snapshot._step
    table, shapes, data = [], [], []
    for slot in range(saved.count):
        if saved.membership.handles[slot] is not None:
            extra = rows.extra(saved.extras, slot if saved.has_extras else 0)
            marks = memory.octets(saved.marks, 0)[slot]
            body, traits = structs.body(saved.bodies, slot), rows.trait(saved.traits, slot)
            table.append(write_row(body, traits, extra, saved.has_extras, marks))
            shapes.append(saved.membership.shapes[slot])
            data.append(saved.membership.data[slot])
    motion = saved.motion
    legs = {identity: [(corner.real, corner.imag) for corner in path] for identity, path in motion.legs.items()}
    counters = saved.next_id, steps, motion.clock, motion.step_clock, motion.move_clock, motion.expiry
    core = {"rows": table, "shapes": shapes, "counters": counters, "strikers": list(motion.fast_solids), "legs": legs}
    core["ignored"] = sorted(ignoring.live_pairs(store))
    return core, {"data": data, "touching": touching.united(asleep, awake).listed(), "moves": motion.moves}


def read_core(store: Store, stepper: Stepper, core: Any) -> None:
    table, shapes = list(core["rows"]), list(core["shapes"])
    count = len(table)
    saved = SavedRows(store, count, Membership(count))
    counters = [read_count(value) for value in core["counters"]]
    saved.next_id = next_id = counters[0]
    saved.has_extras = count > 0 and table[0][7] is not None
    least = 0
    for slot in range(count):
        handle = new_handle(store, shapes[slot])
        traits, extra = rows.trait(saved.traits, slot), rows.extra(saved.extras, slot if saved.has_extras else 0)
        marks = read_row(handle, structs.body(saved.bodies, slot), traits, extra, table[slot])
        memory.octets(saved.marks, slot + 1)[slot] = marks if saved.has_extras else marks & (255 - rows.WAITING)
        if not least <= traits.id < next_id:
            raise ValueError("the ids are out of order")
        least = traits.id + 1
        boxes.boxes(saved.boxes, slot + 1)[slot] = poses.box_of(structs.body(saved.bodies, slot))
        traits.flags |= rows.ALIVE
        saved.membership.handles.append(handle)
        saved.membership.shapes[slot] = handle._shape
        if traits.flags & rows.FAST:
            saved.fast[traits.id] = handle
    legs = {key: [convert.point(corner, "a leg", ValueError) for corner in path] for key, path in core["legs"].items()}
    saved.motion.load(tuple(counters[2:]), {identity: saved.fast[identity] for identity in core["strikers"]}, legs)
    read_ignored(saved, {table[slot][0]: slot for slot in range(count)}, list(core.get("ignored", ())))
    snapshots.restore(store, stepper, saved, (Touching(), Touching(), counters[1]))


def read_ignored(saved: SavedRows, slots: dict[int, int], pairs: list[Any]) -> int:
    for a, b in pairs:
        if a == b:
            raise ValueError("a collider ignores itself")
        rows.trait(saved.traits, slots[a]).flags |= rows.IGNORING
        rows.trait(saved.traits, slots[b]).flags |= rows.IGNORING
    saved.ignored = ignoring.set_of(pairs)
    return 0


def read_touching(listed: Any) -> Touching:
    made = Touching()
    for a, b, (first_layer, second_layer), passing in listed:
        if not isinstance(a, Handle) or not isinstance(b, Handle):
            raise TypeError("a pair must hold two colliders")
        made.append(a, b, (convert.bits(first_layer, "layer"), convert.bits(second_layer, "layer")), passing)
    return made


def read_rest(store: Store, stepper: Stepper, rest: Any) -> None:
    awake, data, moves = read_touching(rest["touching"]), list(rest["data"]), dict(rest["moves"])
    if len(data) != store.live or store.live != store.proxies.count:
        raise ValueError("there is not one data for each collider")
    for k in range(2 * awake.count):
        handle = awake.handles[k]
        if handle._is_live() and handle._store is not store:
            raise ValueError("a pair holds another world's collider")
    store.enter()
    stepper.restore((Touching(), awake, stepper.steps))
    store.motion.load_moves(moves)
    for slot in range(store.live):
        store.handles[slot]._keep_data(data[slot])
    store.leave()
