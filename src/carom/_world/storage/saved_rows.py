"""A store's rows, copied out and put back a page at a time. Only the pages that differ are read or written."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import structs
from ..._motion import motion_rows
from ..._native import boxes, memory, vec
from ..._native.runtime import Block
from . import changes, ignoring, pages, rows
from .handle import Handle
from .store import Store


class Page:
    """Some consecutive rows. Nothing here changes once it is filled in."""

    def __init__(self) -> None:
        self.count, self.rows = 0, Block()
        self.extras: Block | None = None  # if the world had them
        self.links: Block | None = None  # if any row has one
        self.motions: Block | None = None  # likewise
        self.objects: list[Any] = []  # each row's collider, shape, variants and data; pages share it if they can


class SavedRows:
    """A table of pages, and what a store keeps beside its rows."""

    def fill(self, store: Store) -> int:
        self.store, self.count, self.live, self.next_id = store, store.proxies.count, store.live, store.next_id
        self.fast, self.motion, self.ignored = store.fast.copy(), store.motion.copy(), store.ignored
        self.ignored_version, self.has_movers = store.ignored.version, store.has_movers
        self.ancestor_starts, self.table = store.ancestor_starts.copy(), store.pages.table[:]
        return 0


def capture(store: Store) -> SavedRows:
    store.pages.cover(store.proxies.count)
    saved = SavedRows()
    saved.fill(store)
    for k in range(store.pages.unsaved.count):
        number = store.pages.number_at(k)
        store.pages.put(saved.table, number, copy_page(store, number))
    store.pages.adopt(saved.table)
    return saved


def copy_page(store: Store, number: int) -> Page | None:
    first = number * pages.PAGE_ROWS
    if first >= store.proxies.count:
        return None
    page = Page()
    page.count = min(pages.PAGE_ROWS, store.proxies.count - first)
    page.extras = Block() if store.has_extras else None
    marks, box = memory.octets(store.marks, 0), boxes.boxes(store.proxies.boxes, 0)
    for k in range(page.count - 1, -1, -1):  # from the last, so that each block grows once
        row, traits = rows.saved_row(page.rows, k), rows.trait(store.traits, first + k)
        structs.copy_body(rows.saved_body(row), structs.body(store.bodies, first + k))
        rows.copy_traits(rows.saved_traits(row), traits)
        row.box, row.marks = box[first + k], marks[first + k] & (rows.CHANGED | rows.WAITING | rows.ALTERED)
        if page.extras is not None:
            rows.copy_extra(rows.extra(page.extras, k), rows.extra(store.extras, first + k))
        if traits.family:
            if page.links is None:
                page.links = Block()
            rows.copy_link(rows.link(page.links, k), rows.link(store.links, first + k))
        if traits.flags & rows.TRACKED:
            if page.motions is None:
                page.motions = Block()
            motion_rows.copy_row(motion_rows.row(page.motions, k), motion_rows.row(store.motions, first + k))
    objects = unchanged_objects(store, number)
    page.objects = list_objects(store, first, page.count) if objects is None else objects
    return page


def unchanged_objects(store: Store, number: int) -> list[Any] | None:
    """Return the saved objects of a page, if the store is sure to have the same."""
    page: Page | None = pages.page_in(store.pages.table, number)
    return None if page is None or store.pages.objects_changed else page.objects


def list_objects(store: Store, first: int, count: int) -> list[Any]:
    objects: list[Any] = [None] * (4 * count)
    for k in range(count):
        handle: Handle = store.handles[first + k]
        if handle is not None:
            objects[4 * k], objects[4 * k + 1] = handle, handle._shape
            objects[4 * k + 2], objects[4 * k + 3] = handle._variants(), handle._data
    return objects


def restore(store: Store, saved: SavedRows, released: list[Any]) -> int:
    """Put the rows back. Users' objects go into `released`, to be let go only once the world is whole again."""
    store.pages.cover(store.proxies.count)
    table = store.pages.padded(saved.table)
    store.pages.unsave_differing(table)
    fast, motion, ancestor_starts = saved.fast.copy(), saved.motion.copy(), saved.ancestor_starts.copy()
    leaving: list[Any] = []
    released.append((store.pages.table, store.motion, leaving))
    differing = []
    for k in range(store.pages.unsaved.count):
        if prepare(store, table, store.pages.number_at(k), leaving, released):
            differing.append(store.pages.number_at(k))
    if saved.has_movers:
        motion_rows.row(store.motions, store.capacity)
    store.handles.extend([None] * (saved.count - store.proxies.count))
    repaired = ignoring.go_back(store, saved.ignored, saved.ignored_version)
    # Nothing from here on can fail.
    handle: Handle
    for handle in leaving:
        handle._slot = -1
    for number in differing:
        put_objects_back(store, number * pages.PAGE_ROWS, pages.page_in(table, number))
    store.has_movers = saved.has_movers  # solids' moves are logged only from then on
    put_rows_back(store, table, saved.count)
    store.pages.adopt(table)
    store.fast, store.motion, store.ancestor_starts = fast, motion, ancestor_starts
    store.live, store.next_id, store.edits = saved.live, saved.next_id, store.edits + 1
    if differing:
        store.layout += 1
    for identity in repaired:
        slot = store.slot_of(identity)
        if slot >= 0:
            changes.invalidate(store, slot)
    return 0


def prepare(store: Store, table: list[Any], number: int, leaving: list[Any], released: list[Any]) -> bool:
    """List a page's colliders that will lose their slots, ready to be removed. Say whether its objects may differ."""
    page: Page | None = pages.page_in(table, number)
    if page is not None and page.objects is unchanged_objects(store, number):
        return False
    first = number * pages.PAGE_ROWS
    for k in range(min(pages.PAGE_ROWS, store.proxies.count - first)):
        handle: Handle = store.handles[first + k]
        if handle is not None and (page is None or k >= page.count or page.objects[4 * k] is not handle):
            handle._copy_row_out()
            leaving.append(handle)
    for k in range(0 if page is None else page.count):
        handle = page.objects[4 * k]  # type: ignore[union-attr]
        if handle is not None and not has_objects(handle, page.objects, 4 * k):  # type: ignore[union-attr]
            released.append((handle._shape, handle._variants(), handle._data))
    return True


def has_objects(handle: Handle, objects: list[Any], at: int) -> bool:
    return (
        handle._shape is objects[at + 1] and handle._variants() is objects[at + 2] and handle._data is objects[at + 3]
    )


def put_objects_back(store: Store, first: int, page: Page | None) -> int:
    if page is None:
        return 0
    for k in range(page.count):
        handle: Handle = page.objects[4 * k]
        store.handles[first + k] = handle
        if handle is not None:
            handle._slot, handle._data = first + k, page.objects[4 * k + 3]
            handle._wear(page.objects[4 * k + 1], page.objects[4 * k + 2])
    return 0


def put_rows_back(store: Store, table: list[Any], count: int) -> int:
    """Restore the unsaved pages, and keep the list of changed slots in step with their marks."""
    before, marks = store.proxies.count, memory.octets(store.marks, 0)
    unlisted = count < before
    if count < before:
        changes.vacate(store, count)
        del store.handles[count:]
    store.proxies.count = count
    for index in range(store.pages.unsaved.count):
        number = store.pages.number_at(index)
        page: Page | None = pages.page_in(table, number)
        if page is None:
            continue
        for k in range(page.count):
            slot, row = number * pages.PAGE_ROWS + k, rows.saved_row(page.rows, k)
            put_row_back(store, slot, page, k, slot >= before)
            if row.marks & ~marks[slot] & rows.CHANGED:
                store.changed.add(slot)
            unlisted |= marks[slot] & ~row.marks & rows.CHANGED != 0
            marks[slot] = marks[slot] & (rows.STALE | rows.MOVED | rows.ASLEEP) | row.marks
    if unlisted:
        changed, kept = memory.ints(store.changed.block, 0), 0
        for k in range(store.changed.count):
            changed[kept] = changed[k]
            kept += marks[changed[k]] & rows.CHANGED != 0
        store.changed.count = kept
    return 0


def put_row_back(store: Store, slot: int, page: Page, k: int, new: bool) -> int:
    """The index and the pair cache hear of a row only if what they read of it differs."""
    row, box = rows.saved_row(page.rows, k), boxes.boxes(store.proxies.boxes, 0)
    body, old_body = structs.body(store.bodies, slot), rows.saved_body(row)
    traits, old = rows.trait(store.traits, slot), rows.saved_traits(row)
    refiltered = new or traits.layer != old.layer or traits.mask != old.mask or traits.flags != old.flags
    differs = refiltered or traits.id != old.id or traits.family != old.family or body.geometry is not old_body.geometry
    differs = differs or not vec.is_zero(body.position - old_body.position) or body.angle != old_body.angle
    # One pose may have either of two boxes: `Batch.place` takes a shortcut to a looser one.
    if differs or box[slot].min_x != row.box.min_x or box[slot].min_y != row.box.min_y:
        changes.invalidate(store, slot)
    structs.copy_body(body, old_body)
    rows.copy_traits(traits, old)
    box[slot] = row.box
    if page.extras is not None:
        rows.copy_extra(rows.extra(store.extras, slot), rows.extra(page.extras, k))
    elif store.has_extras:
        store.reset_extra(slot)
    if page.links is not None and traits.family:
        rows.copy_link(rows.link(store.links, slot), rows.link(page.links, k))
    if page.motions is not None and traits.flags & rows.TRACKED:
        motion_rows.copy_row(motion_rows.row(store.motions, slot), motion_rows.row(page.motions, k))
    return changes.regroup(store, slot) if refiltered else changes.note_group(store, slot)
