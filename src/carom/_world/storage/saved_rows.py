"""A store's rows, copied out and put back: the core of snapshots and pickles."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import structs
from ..._native import boxes, memory, vec
from ..._native.runtime import Block
from ..._shapes.solid import Solid
from . import changes, ignoring, rows
from .handle import Handle
from .motion_log import MotionLog
from .pair_set import PairSet
from .store import Store


class Membership:
    """A world's colliders, with their shapes and data. Snapshots share one for as long as only poses change."""

    def __init__(self, count: int) -> None:
        self.handles: list[Any] = []
        self.shapes: list[Any] = [None] * count
        self.data: list[Any] = [None] * count


class SavedRows:
    """Rows as the store has them, with the objects that they lean on. Nothing here changes once it is filled in."""

    def __init__(self, store: Store, count: int, membership: Membership) -> None:
        self.store, self.count, self.membership = store, count, membership
        self.bodies, self.boxes, self.traits, self.extras, self.marks = Block(), Block(), Block(), Block(), Block()
        self.has_extras = False
        self.fast: dict[int, Any] = {}
        self.motion, self.next_id = MotionLog(), 0
        self.ignored = PairSet(0)


def membership_of(store: Store) -> Membership:
    if store.membership_changed or store.membership is None:
        membership = Membership(store.proxies.count)
        membership.handles = store.handles[:]
        for slot in range(store.proxies.count):
            handle: Handle = membership.handles[slot]
            if handle is not None:
                membership.shapes[slot], membership.data[slot] = handle._shape, handle._data
        store.membership, store.membership_changed = membership, False
    found: Membership = store.membership
    return found


def capture(store: Store) -> SavedRows:
    count = store.proxies.count
    saved = SavedRows(store, count, membership_of(store))
    rows.copy_rows(saved.bodies, saved.boxes, saved.traits, store.bodies, store.proxies.boxes, store.traits, count)
    rows.copy_extras(saved.extras, store.extras, count if store.has_extras else 0)
    kept, marks = memory.octets(saved.marks, count), memory.octets(store.marks, 0)
    for slot in range(count):
        kept[slot] = marks[slot] & (rows.CHANGED | rows.WAITING | rows.ALTERED)
    saved.has_extras, saved.next_id = store.has_extras, store.next_id
    saved.fast, saved.motion = store.fast.copy(), store.motion.copy()
    saved.ignored = store.ignored
    saved.ignored.shared = True
    return saved


def restore(store: Store, saved: SavedRows, released: list[Any]) -> int:
    """Put the rows back. Users' objects go into `released`, to be let go only once the world is whole again."""
    store.reserve(saved.count)
    if saved.has_extras:
        store.need_extras()
    fast, motion = saved.fast.copy(), saved.motion.copy()
    repaired = ignoring.differences(store.ignored, saved.ignored)
    released.append((store.handles, store.membership, store.motion))
    if store.membership_changed or store.membership is not saved.membership:
        restore_membership(store, saved, released)
    put_back(store, saved)
    store.fast, store.motion, store.next_id = fast, motion, saved.next_id
    store.ignored = saved.ignored
    store.has_exclusions |= saved.ignored.used > 0
    for identity in repaired:
        slot = store.slot_of(identity)
        if slot >= 0:
            changes.invalidate(store, slot)
    return 0


def put_back(store: Store, saved: SavedRows) -> int:
    """Restore the rows. The index and the pair cache hear only of those whose pose or box differs."""
    bodies, old = structs.bodies(store.bodies, 0), structs.bodies(saved.bodies, 0)
    box, old_box = boxes.boxes(store.proxies.boxes, 0), boxes.boxes(saved.boxes, 0)
    marks, old_marks = memory.octets(store.marks, 0), memory.octets(saved.marks, 0)
    for slot in range(saved.count):
        moved = not vec.is_zero(bodies[slot].position - old[slot].position) or bodies[slot].angle != old[slot].angle
        # One pose may have either of two boxes: `Batch.place` takes a shortcut to a looser one.
        if moved or box[slot].min_x != old_box[slot].min_x or box[slot].min_y != old_box[slot].min_y:
            changes.invalidate(store, slot)
        marks[slot] = marks[slot] & (rows.STALE | rows.MOVED | rows.ASLEEP) | old_marks[slot]
    rows.copy_rows(
        store.bodies, store.proxies.boxes, store.traits, saved.bodies, saved.boxes, saved.traits, saved.count
    )
    rows.copy_extras(store.extras, saved.extras, saved.count if saved.has_extras else 0)
    for slot in range(saved.count if store.has_extras and not saved.has_extras else 0):
        rows.clear_extra(rows.extra(store.extras, slot))
    return changes.relist(store)


def restore_membership(store: Store, saved: SavedRows, released: list[Any]) -> int:
    """Bring back the saved's colliders, with their shapes, data and filters. Only the first two steps can fail."""
    membership = saved.membership
    handles = membership.handles[:]
    for handle in prepare(store, membership, saved.count, released):
        handle._slot = -1
    if saved.count < store.proxies.count:
        changes.vacate(store, saved.count)
    store.live = 0
    for slot in range(saved.count):
        handle = handles[slot]
        traits, old = rows.trait(store.traits, slot), rows.trait(saved.traits, slot)
        same = slot < store.proxies.count and store.handles[slot] is handle
        same = same and (handle is None or handle._shape is membership.shapes[slot])
        if not (same and traits.layer == old.layer and traits.mask == old.mask and traits.flags == old.flags):
            rows.copy_traits(traits, old)
            changes.regroup(store, slot)
            changes.invalidate(store, slot)
        if handle is not None:
            shape: Solid = membership.shapes[slot]
            handle._slot, handle._shape, handle._block, handle._data = slot, shape, shape._block, membership.data[slot]
            store.live += 1
    store.proxies.count, store.handles, store.membership = saved.count, handles, membership
    store.membership_changed = False
    store.layout += 1
    store.has_surfaces |= saved.has_extras
    store.moving_groups |= store.proxies.used
    return 0


def prepare(store: Store, membership: Membership, count: int, released: list[Any]) -> list[Any]:
    """Return the colliders that may not be in the membership, ready to be removed."""
    leaving = []
    for slot in range(store.proxies.count):
        handle: Handle = store.handles[slot]
        if handle is not None and (slot >= count or membership.handles[slot] is not handle):
            handle._copy_row_out()
            leaving.append(handle)
    for slot in range(count):
        handle = membership.handles[slot]
        if handle is not None and (
            handle._shape is not membership.shapes[slot] or handle._data is not membership.data[slot]
        ):
            released.append((handle._shape, handle._data))
    return leaving
