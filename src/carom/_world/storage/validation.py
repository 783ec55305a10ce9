"""Checks what the rest of the code takes for granted about a store. Tests call it after every change."""

from ..._geometry.bodies import poses, structs
from ..._motion import motion_rows, tracking
from ..._native import boxes, memory, num, vec
from . import pages, rows
from .handle import Handle
from .saved_rows import Page
from .store import Store


def validate(store: Store) -> None:
    """Raise `AssertionError`, naming the first rule that does not hold."""
    store.enter()
    try:
        live, fast, last_id = 0, set(), -1
        listed = [slots_in(store, mark) for mark in (rows.STALE, rows.MOVED, rows.CHANGED)]
        require(len(store.handles) == store.proxies.count, "there is a handle for each slot", -1)
        for slot in range(store.proxies.count):
            traits, handle = rows.trait(store.traits, slot), store.handles[slot]
            for mark, slots in zip((rows.STALE, rows.MOVED, rows.CHANGED), listed, strict=True):
                require(
                    (memory.octets(store.marks, 0)[slot] & mark != 0) == (slot in slots),
                    "a marked slot is listed",
                    slot,
                )
            require((handle is not None) == (traits.flags & rows.ALIVE != 0), "just the live rows have handles", slot)
            require(traits.id > last_id, "slots are in order of id", slot)
            last_id = traits.id
            if handle is not None:
                live += 1
                fast.update([traits.id] if traits.flags & rows.FAST else [])
                validate_row(store, slot, handle)
                validate_link(store, slot)
                validate_motion(store, slot)
            validate_saved(store, slot)
        require(live == store.live and last_id < store.next_id, "the counters are right", -1)
        require(fast == set(store.fast), "`fast` holds the fast colliders", -1)
        log = store.motion
        for identity in (*log.settings, *log.moves, *log.unreported, *log.dropped, *log.paths, *log.former_shapes):
            require(store.slot_of(identity) >= 0, "the log holds no removed collider", -1)
    finally:
        store.leave()


def require(holds: bool, rule: str, slot: int) -> int:
    if not holds:
        raise AssertionError(f"not true{f' of slot {slot}' if slot >= 0 else ''}: {rule}")
    return 0


def slots_in(store: Store, mark: int) -> set[int]:
    slots = store.stale if mark == rows.STALE else store.moved if mark == rows.MOVED else store.changed
    found = set()
    for k in range(slots.count):
        found.add(memory.ints(slots.block, 0)[k])
    require(len(found) == slots.count, "no slot is listed twice", -1)
    return found


def validate_row(store: Store, slot: int, handle: Handle) -> int:
    traits, body = rows.trait(store.traits, slot), structs.body(store.bodies, slot)
    require(handle._slot == slot, "a handle knows its slot", slot)
    require(body.geometry is structs.geometry_in(handle._shape._geometry_block()), "a body has its shape", slot)
    box, exact = boxes.boxes(store.proxies.boxes, 0)[slot], poses.bounds_of(body)
    covered = box.min_x <= exact.min_x and box.min_y <= exact.min_y and exact.max_x <= box.max_x
    require(covered and exact.max_y <= box.max_y, "a box covers its body", slot)
    grouped = memory.octets(store.proxies.groups, 0)[slot] != 0
    require(grouped == (traits.flags & rows.ENABLED != 0), "just the enabled are in a group", slot)
    require(store.has_exclusions or not rows.may_exclude(traits), "`has_exclusions` is set", slot)
    require(store.motion.any_restarted or not traits.flags & rows.RESTARTED, "`any_restarted` is set", slot)
    if store.has_extras and not store.has_surfaces:
        extra = rows.extra(store.extras, slot)
        plain = vec.is_zero(extra.one_way) and vec.is_zero(extra.surface_motion) and not extra.has_bounce
        require(plain, "`has_surfaces` is set", slot)
    return 0


def validate_link(store: Store, slot: int) -> int:
    traits = rows.trait(store.traits, slot)
    if not traits.family:
        return require(not traits.flags & rows.CHILD, "a child has a link", slot)
    link = rows.link(store.links, slot)
    require(store.has_links and link.target == 0, "`has_links` is set, and no plan is left", slot)
    require((link.parent >= 0) == (traits.flags & rows.CHILD != 0), "just the children have parents", slot)
    family = rows.trait(store.traits, link.parent).family if link.parent >= 0 else slot + 1
    return require(traits.family == family, "a family is named after its root", slot)


def validate_motion(store: Store, slot: int) -> int:
    traits, log = rows.trait(store.traits, slot), store.motion
    if not traits.flags & rows.TRACKED:
        return require(traits.id not in log.settings, "a mover's collider is tracked", slot)
    state, history = motion_rows.state(store.motions, slot), motion_rows.history(store.motions, slot)
    require(max(state.clock, state.free_clock, history.altered) <= log.clock, "no clock is in the future", slot)
    require(state.has_mover == (traits.id in log.settings), "a state knows of its mover", slot)
    require(state.unreported == (traits.id in log.unreported), "a state knows of its unreported hits", slot)
    if history.count and not history.driven and traits.flags & (rows.SENSOR | rows.ENABLED) == rows.ENABLED:
        clock, group = motion_rows.waypoint(history, 0).clock, memory.octets(store.proxies.groups, 0)[slot]
        require(
            log.solid_clock >= clock and store.moving_groups & num.bit(group) != 0, "a moved solid can be found", slot
        )
        length = (
            vec.largest(tracking.sweep_of(store, slot, clock).motion)
            if tracking.is_swept(store, slot, clock, 1e300)
            else 0.0
        )
        require(length <= log.longest_sweep(clock), "no sweep is longer than the log says", slot)
    return 0


def validate_saved(store: Store, slot: int) -> int:
    """A row that is marked as saved has not been written since."""
    if not memory.octets(store.marks, 0)[slot] & rows.SAVED:
        return 0
    page: Page | None = pages.page_in(store.pages.table, slot // pages.PAGE_ROWS)
    k = slot % pages.PAGE_ROWS
    if page is None or k >= page.count:
        return require(False, "a saved row is in its page", slot)
    old, traits = rows.saved_traits(rows.saved_row(page.rows, k)), rows.trait(store.traits, slot)
    old_body, body = rows.saved_body(rows.saved_row(page.rows, k)), structs.body(store.bodies, slot)
    same = old.flags == traits.flags and old.layer == traits.layer and old.mask == traits.mask and old.id == traits.id
    same = same and vec.is_zero(old_body.position - body.position) and old_body.angle == body.angle
    if same and page.motions is not None and traits.flags & rows.TRACKED:
        before, now = motion_rows.state(page.motions, k), motion_rows.state(store.motions, slot)
        same = before.clock == now.clock and before.reshaped == now.reshaped and before.pushable == now.pushable
    return require(same, "a saved row is as its page has it", slot)
