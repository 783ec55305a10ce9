"""A quick proof that a pile makes too many pairs, which spares finding them all."""

from ..._broadphase.indexes import cells
from ..._geometry.bodies import poses, structs
from ..._geometry.minkowski.scene import Scene
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._native import boxes, memory, num
from ..._native.runtime import Block
from ..storage import filter_groups
from ..storage.store import Store


def pairs_near(store: Store, key: int) -> float:
    """Return how many pairs there are at least, going by the colliders on one point of an overlapping pair."""
    scene = Scene()
    structs.copy_body(scene.mover, structs.body(store.bodies, num.first(key)))
    structs.copy_body(scene.other, structs.body(store.bodies, num.second(key)))
    scene.against_other()
    pushout.common_point(scene)
    return max(pairs_on(store, scene, scene.point), pairs_on(store, scene, scene.mover.position))


def pairs_on(store: Store, scene: Scene, point: complex) -> float:
    room = Block()
    poses.place(scene.point_body, scene.dot, point)
    point_box, box = boxes.around(point, 0.0, 0.0), boxes.boxes(store.proxies.boxes, 0)
    tally, groups = memory.ints(room, cells.GROUPS), memory.octets(store.proxies.groups, 0)
    for slot in range(store.proxies.count):
        if groups[slot] and boxes.overlap(point_box, box[slot]):
            tally[groups[slot]] += overlap.overlaps(scene.point_body, structs.body(store.bodies, slot), scene.points)
    total = 0.0
    for group in range(1, filter_groups.MIXED):
        for other in range(1, filter_groups.MIXED):
            if memory.words(store.proxies.partners, 0)[group] & num.bit(other):
                total += 0.5 * tally[group] * (tally[other] - (1 if other == group else 0))
    return total
