"""A quick proof that a pile makes too many pairs, which spares finding them all."""

from ..._broadphase.indexes import cells
from ..._geometry.bodies import poses, structs
from ..._geometry.minkowski.scene import Scene
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._native import boxes, memory, num
from ..._native.runtime import Block
from ..storage import filter_groups as shelving
from ..storage.store import Store


def pairs_near(store: Store, key: int) -> float:
    """Return how many pairs there are at least, going by the colliders on one point of an overlapping pair."""
    scene = Scene()
    structs.copy_body(scene.mover, structs.body(store.bodies, num.first(key)))
    structs.copy_body(scene.other, structs.body(store.bodies, num.second(key)))
    scene.face_other()
    pushout.common_point(scene)
    return max(pairs_on(store, scene, scene.point), pairs_on(store, scene, scene.mover.at))


def pairs_on(store: Store, scene: Scene, point: complex) -> float:
    room = Block()
    poses.put(scene.spot, scene.dot, point)
    spot, box = boxes.around(point, 0.0, 0.0), boxes.boxes(store.field.boxes, 0)
    tally, shelves = memory.ints(room, cells.SHELVES), memory.octets(store.field.shelves, 0)
    for slot in range(store.field.count):
        if shelves[slot] and boxes.overlap(spot, box[slot]):
            tally[shelves[slot]] += overlap.overlaps(scene.spot, structs.body(store.bodies, slot), scene.points)
    total = 0.0
    for shelf in range(1, shelving.MIXED):
        for other in range(1, shelving.MIXED):
            if memory.words(store.field.partners, 0)[shelf] & num.bit(other):
                total += 0.5 * tally[shelf] * (tally[other] - (1 if other == shelf else 0))
    return total
