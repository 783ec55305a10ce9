"""The gap between two bodies that do not overlap, and the points that span it."""

import math

from ..._native import boxes, vec
from .. import outputs
from ..bodies import poses, structs
from ..overlap import overlap
from ..scratch import Scratch


def gap(scratch: Scratch, a: structs.Body, b: structs.Body) -> float:
    """Return 0 if the bodies overlap, and otherwise more than 0, however small the gap is."""
    if overlap.overlaps(a, b, scratch.points):
        return 0.0
    return max(between(scratch, a, b).distance, 1e-300)


def between(scratch: Scratch, a: structs.Body, b: structs.Body) -> outputs.DistanceOutput:
    """Return the gap between the two boundaries, and its ends."""
    scratch.distance.distance = math.inf
    descend(scratch, a, 0, b, 0)
    return scratch.distance


def descend(scratch: Scratch, a: structs.Body, mine: int, b: structs.Body, theirs: int) -> int:
    """Search two subtrees, nearer halves first, leaving out what cannot beat the best so far."""
    my_piece, their_piece = a.geometry.nodes[mine].piece, b.geometry.nodes[theirs].piece
    if my_piece >= 0 and their_piece >= 0:
        return measure(scratch, a, my_piece, b, their_piece)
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
    if near_gap < scratch.distance.distance:
        descend(scratch, a, near if split_mine else mine, b, theirs if split_mine else near)
    if far_gap < scratch.distance.distance:
        descend(scratch, a, far if split_mine else mine, b, theirs if split_mine else far)
    return 0


def least_gap(a: structs.Body, mine: int, b: structs.Body, theirs: int) -> float:
    return boxes.gap(poses.to_world(a, a.geometry.nodes[mine].box), poses.to_world(b, b.geometry.nodes[theirs].box))


def measure(scratch: Scratch, a: structs.Body, mine: int, b: structs.Body, theirs: int) -> int:
    scratch.difference.load(a, mine, b, theirs, 0.0, -1)
    apart, best = scratch.difference.gap(vec.of(0.0, 0.0)), scratch.distance
    if apart < best.distance:
        normal, slop = scratch.difference.normal, max(poses.slop_of(a), poses.slop_of(b))
        best.distance, best.other_point = apart, scratch.difference.meeting(vec.of(0.0, 0.0), normal, slop)
        best.point, best.normal = vec.along(best.other_point, normal, apart), normal
        arcs = structs.arcs(scratch.difference.mine, 0)
        outside = scratch.difference.gap_of(arcs, 0, scratch.difference.my_count, best.point)
        if outside > slop:  # a normal that is off by a hair hardly changes a long gap, but it moves its end
            best.point = vec.along(best.point, scratch.difference.normal, -outside)
    return 0
