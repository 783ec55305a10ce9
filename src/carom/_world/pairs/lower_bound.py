"""A quick proof that a pile makes too many pairs, which spares finding them all."""

from ..._broadphase.proxies import proxy
from ..._geometry.bodies import poses, structs
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._geometry.scratch import Scratch
from ..._native import boxes, memory, num
from ..._native.runtime import Block
from ..storage import rows
from ..storage.store import Store


def pairs_near(store: Store, key: int) -> float:
    """Return how many pairs there are at least, going by the colliders on one point of an overlapping pair."""
    scratch, first = Scratch(), structs.body(store.bodies, num.first(key))
    point = pushout.common_point(scratch, first, structs.body(store.bodies, num.second(key))).point
    return max(pairs_on(store, scratch, point), pairs_on(store, scratch, first.position))


def pairs_on(store: Store, scratch: Scratch, point: complex) -> float:
    room = Block()
    poses.place_point(scratch.first, point)
    point_box, box = boxes.around(point, 0.0, 0.0), boxes.boxes(store.proxies.boxes, 0)
    tally, groups = memory.ints(room, proxy.GROUPS), memory.octets(store.proxies.groups, 0)
    for slot in range(store.proxies.count):
        if store.has_exclusions and rows.may_exclude(rows.trait(store.traits, slot)):
            continue
        if groups[slot] and boxes.overlap(point_box, box[slot]):
            tally[groups[slot]] += overlap.overlaps(scratch.first, structs.body(store.bodies, slot), scratch.points)
    total = 0.0
    for group in range(1, proxy.MIXED):
        for other in range(1, proxy.MIXED):
            if memory.words(store.proxies.partners, 0)[group] & num.bit(other):
                total += 0.5 * tally[group] * (tally[other] - (1 if other == group else 0))
    return total
