"""Rows as plain tuples, for pickles. Every number is checked on the way in, since a pickle may be damaged.

A row is (id, layer, mask, flags, marks, pose, pose at the last step, extra, link, angle when placed). A pose is
(x, y, angle). `extra` is `None`, or (one_way, bounce, pose at the last test, surface_motion). `link` is `None`, or
(local pose, scale, mirror, scale and mirror with its ancestors').

Formats 1 and 2 have no angle when placed, and four more items after `bounce`, which `_motion/migration.py` reads.
Format 1 has no `surface_motion` and no `link`, and no lists of ignored pairs, children or ancestors' poses.
"""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._native import memory, vec
from ..._native.runtime import Block
from ..._shapes import solid
from ..._shapes.base import as_shape
from ..._values import convert
from ..step import touching
from ..step.stepper import Stepper
from ..step.touching import Touching
from ..storage import attached, ignoring, lifetime, rows, tree
from ..storage.handle import Handle
from ..storage.store import Store


def write_row(handle: Handle, marks: int) -> tuple[Any, ...]:
    body, traits, linked = handle._body(), handle._traits(), None
    more = None
    if handle._has_extra():
        extra = handle._extra()
        more = (
            None if vec.is_zero(extra.one_way) else (extra.one_way.real, extra.one_way.imag),
            extra.bounce if extra.has_bounce else None,
            write_pose(extra.tested_position, extra.tested_angle),
            (extra.surface_motion.real, extra.surface_motion.imag),
        )
    if traits.family:
        link = handle._link()
        local = write_pose(link.local_position, link.local_angle)
        linked = local, link.scale, link.mirror, link.world_scale, link.world_mirror
    pose, before = write_pose(body.position, body.angle), write_pose(traits.start_position, traits.start_angle)
    return traits.id, traits.layer, traits.mask, traits.flags, marks, pose, before, more, linked, traits.placed_angle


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
    identity, layer, mask, flags, marks, pose, before, more = row[:8]
    poses.set_geometry(body, structs.geometry_in(handle._block))  # type: ignore[arg-type]
    poses.set_pose(body, read_position(pose), read_angle(pose))
    traits.id, traits.layer = read_count(identity), convert.bits(layer, "layer")
    traits.mask = convert.bits(mask, "mask")
    traits.flags = read_count(flags) & (rows.ENABLED | rows.STATIC | rows.SENSOR | rows.FAST | rows.RESTARTED)
    traits.start_position, traits.start_angle = read_position(before), read_angle(before)
    traits.placed_angle = convert.finite(row[9], "an angle", ValueError) if len(row) > 9 else body.angle
    if more is not None:
        one_way, bounce, tested, surface_motion = more if len(row) > 9 else (*more[:2], *(*more[6:], (0, 0))[:2])
        extra.one_way, extra.surface_motion = (
            convert.one_way(one_way),
            convert.point(surface_motion, "surface_motion", ValueError),
        )
        extra.bounce, extra.has_bounce = max(0.0, convert.bounce(bounce)), bounce is not None
        extra.tested_position, extra.tested_angle = read_position(tested), read_angle(tested)
    return read_count(marks) & (rows.CHANGED | rows.ALTERED | (0 if more is None else rows.WAITING))


def read_link(store: Store, handle: Handle, body: structs.Body, link: rows.Link, record: Any) -> int:
    (x, y, angle), scale, mirror, world_scale, world_mirror = record
    link.local_position = vec.of(convert.finite(x, "x", ValueError), convert.finite(y, "y", ValueError))
    link.local_angle = convert.finite(angle, "an angle", ValueError)
    link.scale, link.world_scale = convert.real(scale, "scale"), convert.real(world_scale, "scale")
    if not (1e-25 < link.scale < 1e25 and 1e-12 <= link.world_scale <= 1e12):
        raise ValueError("a scale is out of range")
    link.mirror, link.world_mirror = read_count(mirror) & 3, read_count(world_mirror) & 3
    return attached.dress(store, handle, body, link)


def link_record(row: Any) -> Any:
    return row[8] if len(row) > 8 else None


def new_handle(store: Store, shape: object) -> Handle:
    handle: Handle = store.collider_type.__new__(store.collider_type)
    handle._bind(store, solid.as_solid(as_shape(shape, "shape"), "shape"), None)
    return handle


def write_removed(handle: Handle) -> tuple[Any, ...]:
    return handle._own_shape(), write_row(handle, 0)


def read_removed(store: Store, shape: object, row: Any) -> Any:
    handle = new_handle(store, shape)
    block = Block()
    left = rows.removed_row(block, 0)
    read_row(handle, rows.body_in(left), rows.traits_in(left), rows.extra_in(left), row)
    if link_record(row) is not None:
        read_link(store, handle, rows.body_in(left), rows.link_in(left), link_record(row))
        rows.traits_in(left).family = 1
        rows.traits_in(left).flags |= read_count(row[3]) & (rows.CHILD | rows.SUSPENDED)
    handle._need_aside().row = block
    return handle


def write_world(store: Store, stepper: Stepper) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what makes the colliders, and then what may refer to them."""
    table, shapes, data = [], [], []
    store.enter()
    try:
        for slot in range(store.proxies.count):
            handle: Handle = store.handles[slot]
            if handle is not None:
                marks = memory.octets(store.marks, 0)[slot] & (rows.CHANGED | rows.WAITING | rows.ALTERED)
                table.append(write_row(handle, marks))
                shapes.append(handle._own_shape())
                data.append(handle._data)
        (asleep, awake, steps), next_id = stepper.capture(), store.next_id
        ignored, children, starts = sorted(ignoring.live_pairs(store)), write_children(store), write_starts(store)
    finally:
        store.leave()
    core = {"rows": table, "shapes": shapes, "counters": (next_id, steps)}
    core.update(ignored=ignored, children=children, ancestor_starts=starts)
    pairs = touching.united(asleep, awake).listed()
    return core, {"data": data, "touching": pairs}


def write_children(store: Store) -> list[tuple[int, int]]:
    """Return the ids of each child and its parent. Parents come before their children, and siblings in order."""
    traits, found = rows.traits(store.traits, 0), []
    for root in range(store.proxies.count if store.has_links else 0):
        slot = tree.next_under(store, root, root, True) if traits[root].family == root + 1 else -1
        while slot >= 0:
            found.append((traits[slot].id, traits[rows.link(store.links, slot).parent].id))
            slot = tree.next_under(store, root, slot, True)
    return found


def write_starts(store: Store) -> dict[int, Any]:
    found = {}
    for identity, listed in store.ancestor_starts.items():
        if store.slot_of(identity) >= 0:
            found[identity] = [write_pose(position, angle) for position, angle in listed]
    return found


def read_core(store: Store, stepper: Stepper, core: Any) -> None:
    """Fill a new world. If that fails, the world is of no use."""
    table, shapes = list(core["rows"]), list(core["shapes"])
    counters = [read_count(value) for value in core["counters"]]
    next_id, least = counters[0], 0
    handles, marks, slots = [], [], {}
    store.enter()
    try:
        if store.next_id:
            raise ValueError("the world is not new")
        store.reserve(len(table))
        if table and table[0][7] is not None:
            store.need_extras()
        for slot in range(len(table)):
            handle = new_handle(store, shapes[slot])
            body, traits = structs.body(store.bodies, slot), rows.trait(store.traits, slot)
            found = read_row(
                handle, body, traits, rows.extra(store.extras, slot if store.has_extras else 0), table[slot]
            )
            if not least <= traits.id < next_id:
                raise ValueError("the ids are out of order")
            least, slots[traits.id] = traits.id + 1, slot
            traits.flags |= rows.ALIVE
            if link_record(table[slot]) is not None:
                tree.start_link(store, slot)
                read_link(store, handle, body, rows.link(store.links, slot), link_record(table[slot]))
                if not traits.flags & rows.ENABLED:
                    traits.flags |= read_count(table[slot][3]) & rows.SUSPENDED
            handles.append(handle)
            marks.append(found if store.has_extras else found & (255 - rows.WAITING))
        read_ignored(store, slots, list(core.get("ignored", ())))
        read_children(store, [(slots[child], slots[parent]) for child, parent in core.get("children", ())])
        lifetime.commit_loaded(store, handles, marks, next_id)
        for identity, listed in core.get("ancestor_starts", {}).items():
            store.ancestor_starts[identity] = [(read_position(pose), read_angle(pose)) for pose in listed]
        stepper.restore((Touching(), Touching(), counters[1]))
    finally:
        store.leave()


def read_ignored(store: Store, slots: dict[int, int], pairs: list[Any]) -> int:
    for a, b in pairs:
        if a == b:
            raise ValueError("a collider ignores itself")
        rows.trait(store.traits, slots[a]).flags |= rows.IGNORING
        rows.trait(store.traits, slots[b]).flags |= rows.IGNORING
        store.has_exclusions = True
    store.ignored = ignoring.set_of(pairs)
    return 0


def read_children(store: Store, pairs: list[tuple[int, int]]) -> int:
    """Link the slots that `write_children` listed. No child may have been named before, so there can be no cycle."""
    traits, seen = rows.traits(store.traits, 0), set()
    for child, parent in pairs:
        seen.add(parent)
        if child in seen or not (traits[child].family and traits[parent].family):
            raise ValueError("the parents and children do not form trees")
        seen.add(child)
        traits[child].family = traits[parent].family
    for child, parent in reversed(pairs):
        tree.attach(store, child, parent)
    return 0


def read_touching(listed: Any) -> Touching:
    made = Touching()
    for a, b, (first_layer, second_layer), passing, *hidden in listed:
        if not isinstance(a, Handle) or not isinstance(b, Handle):
            raise TypeError("a pair must hold two colliders")
        made.append(
            a, b, (convert.bits(first_layer, "layer"), convert.bits(second_layer, "layer")), passing, sum(hidden) & 3
        )
    return made


def read_rest(store: Store, stepper: Stepper, rest: Any) -> None:
    awake, data = read_touching(rest["touching"]), list(rest["data"])
    if len(data) != store.live or store.live != store.proxies.count:
        raise ValueError("there is not one data for each collider")
    for k in range(2 * awake.count):
        handle = awake.handles[k]
        if handle._is_live() and handle._store is not store:
            raise ValueError("a pair holds another world's collider")
    store.enter()
    stepper.restore((Touching(), awake, stepper.steps))
    for slot in range(store.live):
        store.handles[slot]._keep_data(data[slot])
    store.leave()
