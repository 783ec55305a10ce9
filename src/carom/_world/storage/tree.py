# cython: nonecheck=False
"""The links between parents and children. Each parent's children form a doubly linked list of slots."""

from ..._geometry.bodies import structs
from ..._native import memory, vec
from ..._native.runtime import Block
from . import rows
from .store import Store


def is_linked(store: Store, slot: int) -> bool:
    return store.has_links and rows.trait(store.traits, slot).family != 0


def start_link(store: Store, slot: int) -> int:
    """Give a collider a link, if it has none, as a family of one. This changes no answer."""
    if is_linked(store, slot):
        return 0
    store.need_links()
    store.row_for_write(slot)
    link = rows.link(store.links, slot)
    link.local_position, link.local_angle = vec.of(0.0, 0.0), 0.0
    link.scale = link.world_scale = 1.0
    link.mirror = link.world_mirror = link.target = 0
    link.parent = link.first_child = link.next_sibling = link.previous_sibling = -1
    rows.trait(store.traits, slot).family = slot + 1
    return widen_span(store, structs.body(store.bodies, slot).position, structs.body(store.bodies, slot).angle)


def widen_span(store: Store, position: complex, angle: float) -> int:
    store.span = max(store.span, vec.largest(position), abs(angle))
    return 0


def attach(store: Store, slot: int, parent: int) -> int:
    """Make a collider that is in no list the first child of another."""
    links = rows.links(store.links, 0)
    following = links[parent].first_child
    store.row_for_write(slot)
    store.row_for_write(parent)
    if following >= 0:
        store.row_for_write(following)
        links[following].previous_sibling = slot
    links[slot].parent, links[slot].next_sibling, links[slot].previous_sibling = parent, following, -1
    links[parent].first_child = slot
    rows.trait(store.traits, slot).flags |= rows.CHILD
    store.has_exclusions = True
    return 0


def detach(store: Store, slot: int) -> int:
    links = rows.links(store.links, 0)
    parent, previous, following = links[slot].parent, links[slot].previous_sibling, links[slot].next_sibling
    if parent < 0:
        return 0
    store.row_for_write(slot)
    store.row_for_write(previous if previous >= 0 else parent)
    if previous >= 0:
        links[previous].next_sibling = following
    else:
        links[parent].first_child = following
    if following >= 0:
        store.row_for_write(following)
        links[following].previous_sibling = previous
    links[slot].parent = links[slot].next_sibling = links[slot].previous_sibling = -1
    rows.trait(store.traits, slot).flags &= ~rows.CHILD
    return 0


def next_under(store: Store, top: int, slot: int, descend: bool) -> int:
    """Walk the descendants of `top`, parents first, until -1. Without `descend`, skip those of `slot`."""
    links = rows.links(store.links, 0)
    if descend and links[slot].first_child >= 0:
        return links[slot].first_child
    while slot != top and links[slot].next_sibling < 0:
        slot = links[slot].parent
    return -1 if slot == top else links[slot].next_sibling


def descends_from(store: Store, slot: int, top: int) -> bool:
    """Say whether a linked collider is `top` or one of its descendants."""
    links = rows.links(store.links, 0)
    if links[top].first_child < 0:
        return slot == top
    while slot >= 0 and slot != top:
        slot = links[slot].parent
    return slot == top


def carries_fast(store: Store, top: int) -> bool:
    """Say whether a collider or any of its descendants is fast."""
    slot = top
    while slot >= 0 and not rows.trait(store.traits, slot).flags & rows.FAST:
        slot = next_under(store, top, slot, True) if is_linked(store, slot) else -1
    return slot >= 0


def renumber(store: Store) -> int:
    """Give every link the slots that its relatives will have once the holes are closed."""
    room = Block()
    shifted, count = memory.ints(room, store.proxies.count + 1), 0  # indexed by 1 more than the slot, to hold -1
    traits, links = rows.traits(store.traits, 0), rows.links(store.links, 0)
    shifted[0] = -1
    for slot in range(store.proxies.count):
        shifted[slot + 1] = count
        count += traits[slot].flags & rows.ALIVE
    for slot in range(store.proxies.count):
        if traits[slot].family:
            store.row_for_write(slot)
            traits[slot].family = shifted[traits[slot].family] + 1
            links[slot].parent = shifted[links[slot].parent + 1]
            links[slot].first_child = shifted[links[slot].first_child + 1]
            links[slot].next_sibling = shifted[links[slot].next_sibling + 1]
            links[slot].previous_sibling = shifted[links[slot].previous_sibling + 1]
    return 0
