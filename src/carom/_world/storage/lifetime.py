"""Adding and removing colliders. Whatever can fail is done before anything changes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._geometry.bodies import poses, structs
from ..._motion import motion_rows, tracking
from ..._native import boxes, memory, runtime, vec
from ..._shapes import solid
from ..._shapes.base import Shape, as_shape
from ..._shapes.solid import Solid
from ..._values import convert
from ..._values.errors import LimitError, brief
from . import attached, changes, rows, tree
from .handle import Handle, read_surface_motion
from .store import Store

MAX_COLLIDERS = 10_000_000
MAX_SLOTS = 16_000_000  # the pair search names a slot in 24 bits


class Options(NamedTuple):
    """The arguments of `World.add` after the pose, in its order."""

    data: Any = None
    layer: Any = 1
    mask: Any = convert.ALL_BITS
    static: Any = False
    sensor: Any = False
    fast: Any = False
    one_way: Any = None
    bounce: Any = None
    enabled: Any = True
    surface_motion: Any = None
    parent: Any = None


_NAMES, _DEFAULTS = Options._fields, tuple(Options())


class ColliderDef:
    """The checked arguments of `World.add`, other than the pose."""

    def __init__(self, shape: object) -> None:
        self.take_shape(shape)
        self.data: object = None
        self.parent: object = None  # checked inside the world, where it cannot be removed meanwhile
        self.layer, self.mask = 1, 0xFFFFFFFFFFFFFFFF
        self.flags = rows.ALIVE | rows.ENABLED
        self.one_way = self.surface_motion = 0j
        self.bounce = -1.0

    def take_shape(self, shape: object) -> int:
        self.shape: Solid = shape if isinstance(shape, Shape) else solid.as_solid(as_shape(shape, "shape"), "shape")
        self.shape._geometry_block()
        return 0

    def take(self, name: str, value: object) -> int:
        if name == "data":
            self.data = value
        elif name == "parent":
            self.parent = value
        elif name == "layer":
            self.layer = convert.bits(value, name)
        elif name == "mask":
            self.mask = convert.bits(value, name)
        elif name == "one_way":
            self.one_way = convert.one_way(value)
        elif name == "bounce":
            self.bounce = convert.bounce(value)
        elif name == "surface_motion":
            self.surface_motion = read_surface_motion(value)
        elif name == "shape":
            self.take_shape(value)
        else:
            flag = rows.STATIC if name == "static" else rows.SENSOR if name == "sensor" else rows.FAST
            self.take_flag(rows.ENABLED if name == "enabled" else flag, convert.switch(value, name))
        return 0

    def take_flag(self, flag: int, on: bool) -> None:
        self.flags = self.flags | flag if on else self.flags & ~flag

    def needs_extras(self) -> bool:
        return self.bounce >= 0 or not vec.is_zero(self.one_way) or not vec.is_zero(self.surface_motion)


def read_definition(shape: object, options: Sequence[object]) -> ColliderDef:
    definition = ColliderDef(shape)
    for k in range(len(_NAMES)):
        if options[k] is not _DEFAULTS[k]:
            definition.take(_NAMES[k], options[k])
    return definition


def check_room(store: Store, count: int) -> int:
    if count > MAX_COLLIDERS - store.live:
        raise LimitError(
            f"adding {count:,} to {store.live:,} colliders would pass the limit of {MAX_COLLIDERS:,} in one world; "
            "use several worlds"
        )
    return 0


def make_room(store: Store, count: int) -> int:
    check_room(store, count)
    if store.proxies.count + count > MAX_SLOTS:
        close_holes(store)
    return store.reserve(store.proxies.count + count)


def write_row(store: Store, slot: int, definition: ColliderDef, position: complex, angle: float) -> Handle:
    """Write a row past the end of the store, where nothing sees it until `commit_rows`."""
    if definition.needs_extras():
        store.need_extras()
        store.has_surfaces = True
    handle: Handle = store.collider_type.__new__(store.collider_type)
    handle._bind(store, definition.shape, definition.data)
    body, traits = structs.body(store.bodies, slot), rows.trait(store.traits, slot)
    poses.set_geometry(body, structs.geometry_in(definition.shape._geometry_block()))
    poses.set_pose(body, position, angle)
    traits.id = store.next_id + slot - store.proxies.count
    traits.layer, traits.mask, traits.flags = definition.layer, definition.mask, definition.flags
    traits.family = 0
    if store.has_extras:
        extra = rows.extra(store.extras, slot)
        rows.clear_extra(extra)
        extra.one_way, extra.bounce = definition.one_way, max(definition.bounce, 0.0)
        extra.has_bounce, extra.surface_motion = definition.bounce >= 0, definition.surface_motion
    if definition.parent is not None:
        attached.write_child(store, handle, slot, attached.parent_slot(store, definition.parent))
    return handle


def commit_rows(store: Store, added: list[Handle]) -> int:
    first, count = store.proxies.count, len(added)
    traits = rows.traits(store.traits, 0)
    try:
        for k in range(count):
            if traits[first + k].flags & rows.FAST:
                store.fast[traits[first + k].id] = added[k]
        store.handles.extend(added)
    except BaseException:
        for k in range(count):
            store.fast.pop(traits[first + k].id, None)
        raise
    store.proxies.count += count
    store.live += count
    store.next_id += count
    for k in range(count):
        handle = added[k]
        handle._slot = first + k
        changes.alter(store, first + k)
        changes.refit(store, first + k)
        changes.regroup(store, first + k)
        tracking.note_placed(store, first + k)
        if traits[first + k].family:
            tree.attach(store, first + k, rows.link(store.links, first + k).parent)
            changes.note_ancestors(store, first + k, True)
    return 0


def commit_loaded(store: Store, handles: list[Handle], marks: list[int], next_id: int) -> int:
    """Fill an empty store with rows that were written as they were saved, with their paths."""
    store.handles, store.next_id = handles, next_id
    store.proxies.count = store.live = len(handles)
    for slot in range(len(handles)):
        handle, traits = handles[slot], rows.trait(store.traits, slot)
        handle._slot = slot
        memory.octets(store.marks, 0)[slot] |= marks[slot]
        changes.invalidate(store, slot)
        changes.refit(store, slot)
        changes.regroup(store, slot)
        if traits.flags & rows.FAST:
            store.fast[traits.id] = handle
        store.motion.any_restarted |= traits.flags & rows.RESTARTED != 0
    store.has_surfaces = store.has_extras
    store.layout += 1
    return changes.relist(store)


def add(store: Store, shape: object, position: object, angle: object, options: tuple[object, ...]) -> Any:
    definition = read_definition(shape, options)
    place, turned = convert.point(position, "position", ValueError), convert.finite(angle, "angle", ValueError)
    store.enter()
    try:
        make_room(store, 1)
        handle = write_row(store, store.proxies.count, definition, place, turned)
        commit_rows(store, [handle])
        return handle
    finally:
        store.leave()


def own(store: Store, value: object, name: str) -> Handle:
    """Check that a value is a collider of this world, alive or not."""
    if not isinstance(value, Handle):
        raise TypeError(f"{name} must be a Collider, not {brief(value)}")
    handle: Handle = value
    if handle._store is not store and handle._is_live():
        raise ValueError(f"{name} is {brief(value)}, which belongs to another world")
    return handle


def remove(store: Store, colliders: list[Any]) -> None:
    leaving = [own(store, collider, "collider") for collider in colliders]
    store.enter()
    try:
        if store.has_links:
            leaving = with_descendants(store, leaving)
        for k in range(len(leaving)):
            handle = leaving[k]
            if handle._is_live():
                handle._copy_row_out()
            if k & 0xFFFF == 0xFFFF:
                runtime.poll()
        for handle in leaving:
            if handle._is_live():
                remove_row(store, handle)
        if store.proxies.count > 2 * store.live + 64:
            close_holes(store)
    finally:
        store.leave()


def with_descendants(store: Store, colliders: list[Handle]) -> list[Handle]:
    found, seen = [], set()
    for handle in colliders:
        slot = handle._slot if handle._is_live() else -1
        while slot >= 0:
            new = slot not in seen
            if new:
                seen.add(slot)
                found.append(store.handles[slot])
            slot = tree.next_under(store, handle._slot, slot, new) if tree.is_linked(store, slot) else -1
    return found


def remove_row(store: Store, handle: Handle) -> int:
    slot = handle._slot
    traits = rows.trait(store.traits, slot)
    if traits.flags & (rows.FAST | rows.TRACKED):
        identity = traits.id
        store.fast.pop(identity, None)
        store.motion.forget(identity)
    changes.alter(store, slot)
    if traits.family:
        tree.detach(store, slot)
    traits.flags = traits.family = 0
    changes.regroup(store, slot)
    store.handles[slot] = None
    store.live -= 1
    store.layout += 1
    handle._slot = -1
    return 0


def close_holes(store: Store) -> int:
    """Slide the live rows together, keeping their order."""
    marks, box = memory.octets(store.marks, 0), boxes.boxes(store.proxies.boxes, 0)
    slot_bound = rows.STALE | rows.MOVED | rows.ASLEEP | rows.SAVED
    target = 0
    if store.has_links:
        tree.renumber(store)
    for slot in range(store.proxies.count):
        if store.handles[slot] is None:
            continue
        if target != slot:
            handle = store.handles[slot]
            structs.copy_body(structs.body(store.bodies, target), structs.body(store.bodies, slot))
            rows.copy_traits(rows.trait(store.traits, target), rows.trait(store.traits, slot))
            if store.has_extras:
                rows.copy_extra(rows.extra(store.extras, target), rows.extra(store.extras, slot))
            if rows.trait(store.traits, slot).flags & rows.TRACKED:
                motion_rows.copy_row(motion_rows.row(store.motions, target), motion_rows.row(store.motions, slot))
            if tree.is_linked(store, slot):
                rows.copy_link(rows.link(store.links, target), rows.link(store.links, slot))
            box[target] = box[slot]
            marks[target] = marks[target] & slot_bound | marks[slot] & ~slot_bound
            store.handles[target] = handle
            handle._slot = target
            changes.regroup(store, target)
            changes.invalidate(store, target)
        target += 1
    changes.vacate(store, target)
    del store.handles[target:]
    store.layout += 1
    store.pages.objects_changed = True
    return changes.relist(store)


def get(store: Store, identity: int) -> Any:
    slot = store.slot_of(identity) if 0 <= identity < store.next_id else -1
    return store.handles[slot] if slot >= 0 else None
