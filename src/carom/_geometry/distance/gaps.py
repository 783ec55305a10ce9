"""The gap between two bodies that do not overlap, and the points that span it."""

import math

from ..._native import boxes, vec
from ..bodies import poses, structs
from ..minkowski.scene import Scene
from ..overlap import overlap


def gap(scene: Scene, a: structs.Body, b: structs.Body) -> float:
    """Return 0 if the bodies overlap, and otherwise more than 0, however small the gap is."""
    if overlap.overlaps(a, b, scene.points):
        return 0.0
    return max(between(scene, a, b), 1e-300)


def between(scene: Scene, a: structs.Body, b: structs.Body) -> float:
    """Return the gap between the two boundaries. The scene's `point` is then on `a`, and `other_point` on `b`."""
    scene.distance = math.inf
    descend(scene, a, 0, b, 0)
    return scene.distance


def descend(scene: Scene, a: structs.Body, mine: int, b: structs.Body, theirs: int) -> int:
    """Search two subtrees, nearer halves first, leaving out what cannot beat the best so far."""
    my_piece, their_piece = a.geometry.nodes[mine].piece, b.geometry.nodes[theirs].piece
    if my_piece >= 0 and their_piece >= 0:
        return measure(scene, a, my_piece, b, their_piece)
    split_mine = their_piece >= 0 or (
        my_piece < 0 and boxes.size(a.geometry.nodes[mine].box) > boxes.size(b.geometry.nodes[theirs].box)
    )
    split = a if split_mine else b
    whole = b if split_mine else a
    whole_node = theirs if split_mine else mine
    near = (mine if split_mine else theirs) + 1
    far = split.geometry.nodes[near].skip
    near_gap = least_gap(split, near, whole, whole_node)
    far_gap = least_gap(split, far, whole, whole_node)
    if far_gap < near_gap:
        near, far, near_gap, far_gap = far, near, far_gap, near_gap
    if near_gap < scene.distance:
        descend(scene, a, near if split_mine else mine, b, theirs if split_mine else near)
    if far_gap < scene.distance:
        descend(scene, a, far if split_mine else mine, b, theirs if split_mine else far)
    return 0


def least_gap(a: structs.Body, mine: int, b: structs.Body, theirs: int) -> float:
    return boxes.gap(poses.to_world(a, a.geometry.nodes[mine].box), poses.to_world(b, b.geometry.nodes[theirs].box))


def measure(scene: Scene, a: structs.Body, mine: int, b: structs.Body, theirs: int) -> int:
    scene.difference.load(a, mine, b, theirs)
    scene.difference.merge(0.0)
    apart = scene.difference.gap(vec.of(0.0, 0.0))
    if apart < scene.distance:
        normal = scene.difference.normal
        scene.distance = apart
        slop = max(poses.slop_of(a), poses.slop_of(b))
        scene.other_point = scene.difference.meeting(vec.of(0.0, 0.0), normal, slop)
        scene.point = vec.along(scene.other_point, normal, apart)
        outside = scene.difference.gap_of(
            structs.arcs(scene.difference.mine, 0), 0, scene.difference.my_count, scene.point
        )
        if outside > slop:  # a normal that is off by a hair hardly changes a long gap, but it moves its end
            scene.point = vec.along(scene.point, scene.difference.normal, -outside)
    return scene.tick()
