"""Finds a deep pair of pieces of two large bodies, by branch and bound in trees of oriented boxes.

Long slanted pieces, such as the spikes of a star, have axis-aligned boxes that nearly all overlap. Oriented boxes
(Gottschalk, Lin and Manocha's OBBTree) fit them closely, and the depth of two boxes bounds that of what they hold.
"""

import math

from ..._native import boxes, vec
from ..bodies import poses, structs
from ..minkowski import seams
from ..scratch import Scratch
from . import oriented_boxes

GAIN = 1.5  # a branch is searched only if it may hold a pair this many times as deep as the best so far


def size_of(body: structs.Body) -> int:
    """Return the number of nodes in the tree of a body's convex pieces."""
    return body.geometry.nodes[body.geometry.decomposition].skip - body.geometry.decomposition


def build(scratch: Scratch, a: structs.Body, b: structs.Body) -> int:
    """Put a world box around each node of both trees: those of `a`, then those of `b`."""
    fitted = oriented_boxes.boxes(scratch.oriented_boxes, size_of(a) + size_of(b))
    fit_tree(a, fitted, -a.geometry.decomposition)
    fit_tree(b, fitted, size_of(a) - b.geometry.decomposition)
    return 0


def fit_tree(body: structs.Body, fitted: list[oriented_boxes.OrientedBox], shift: int) -> None:
    nodes, root = body.geometry.nodes, body.geometry.decomposition
    for node in range(nodes[root].skip - 1, root - 1, -1):
        if nodes[node].piece >= 0:
            fit_piece(body, structs.piece_of(body.geometry, nodes[node].piece), fitted, node + shift)
        else:
            fit_children(fitted, node + shift, node + 1 + shift, nodes[node + 1].skip + shift)


def fit_piece(body: structs.Body, piece: structs.Piece, fitted: list[oriented_boxes.OrientedBox], index: int) -> None:
    """Fit a box along the longest side."""
    arcs, last = body.geometry.arcs, piece.first + piece.count - 1
    side = arcs[piece.first].point - arcs[last].point
    for k in range(piece.first, last):
        if vec.squared(arcs[k + 1].point - arcs[k].point) > vec.squared(side):
            side = arcs[k + 1].point - arcs[k].point
    axis, box = vec.unit(side), boxes.empty()
    for k in range(piece.first, last + 1):
        box = boxes.union(box, boxes.around(vec.unrotate(arcs[k].point, axis), arcs[k].radius, arcs[k].radius))
    set_box(fitted, index, box, vec.rotate(axis, body.rotation))
    fitted[index].center = fitted[index].center + body.position


def fit_children(fitted: list[oriented_boxes.OrientedBox], index: int, left: int, right: int) -> None:
    """Fit a box along the mean of two boxes' axes."""
    weight = fitted[right].along if vec.dot(fitted[left].axis, fitted[right].axis) >= 0 else -fitted[right].along
    axis = vec.unit(vec.along(vec.scale(fitted[left].axis, fitted[left].along), fitted[right].axis, weight))
    set_box(fitted, index, boxes.union(seen_along(fitted, left, axis), seen_along(fitted, right, axis)), axis)


def seen_along(fitted: list[oriented_boxes.OrientedBox], index: int, axis: complex) -> boxes.Box:
    """Return the box around an oriented one, in coordinates whose x runs along `axis`."""
    center, half = vec.unrotate(fitted[index].center, axis), vec.of(fitted[index].along, fitted[index].across)
    return poses.turned_box(center, half, vec.unrotate(fitted[index].axis, axis), 0.0)


def set_box(fitted: list[oriented_boxes.OrientedBox], index: int, box: boxes.Box, axis: complex) -> None:
    fitted[index].center, fitted[index].axis = vec.rotate(boxes.center(box), axis), axis
    fitted[index].along, fitted[index].across = boxes.half(box).real, boxes.half(box).imag


def depth_bound(fitted: list[oriented_boxes.OrientedBox], mine: int, theirs: int, move: complex) -> float:
    """Return the depth of two boxes after a move of the first, by their four separating axes."""
    between = fitted[mine].center + move - fitted[theirs].center
    turn = vec.unrotate(fitted[mine].axis, fitted[theirs].axis)
    cosine, sine = abs(turn.real), abs(turn.imag)
    my_view, their_view = vec.unrotate(between, fitted[mine].axis), vec.unrotate(between, fitted[theirs].axis)
    my_along, my_across = fitted[mine].along, fitted[mine].across
    along, across = fitted[theirs].along, fitted[theirs].across
    return min(
        my_along + cosine * along + sine * across - abs(my_view.real),
        my_across + sine * along + cosine * across - abs(my_view.imag),
        along + cosine * my_along + sine * my_across - abs(their_view.real),
        across + sine * my_along + cosine * my_across - abs(their_view.imag),
    )


def deep_pair(scratch: Scratch, move: complex) -> int:
    """Return a pair that a move ends nearly deepest in, or -1. The pairs' scene has one obstacle, and is built."""
    scene = scratch.pairs.scene
    a, b = scene.body, scene.obstacles[0].body
    scratch.pairs.clear()
    scratch.difference.forget()
    descend(scratch, a, a.geometry.decomposition, b, b.geometry.decomposition, move, 0.0)
    return scratch.pairs.count - 1


def descend(
    scratch: Scratch, a: structs.Body, mine: int, b: structs.Body, theirs: int, move: complex, depth: float
) -> float:
    """List each pair under two nodes that is deeper than all before it, and return the greatest depth."""
    my_nodes, their_nodes = a.geometry.nodes, b.geometry.nodes
    if my_nodes[mine].piece >= 0 and their_nodes[theirs].piece >= 0:
        return try_pair(scratch, my_nodes[mine].piece, their_nodes[theirs].piece, move, depth)
    scratch.difference.tick()
    fitted = oriented_boxes.boxes(scratch.oriented_boxes, 0)
    my_shift, their_shift = -a.geometry.decomposition, size_of(a) - b.geometry.decomposition
    my_first, my_second, their_first, their_second = mine, mine, theirs, theirs
    if their_nodes[theirs].piece >= 0 or (
        my_nodes[mine].piece < 0 and fitted[mine + my_shift].across > fitted[theirs + their_shift].across
    ):
        my_first, my_second = mine + 1, my_nodes[mine + 1].skip
    else:
        their_first, their_second = theirs + 1, their_nodes[theirs + 1].skip
    first = depth_bound(fitted, my_first + my_shift, their_first + their_shift, move)
    second = depth_bound(fitted, my_second + my_shift, their_second + their_shift, move)
    if second > first:
        my_first, my_second, their_first, their_second = my_second, my_first, their_second, their_first
        first, second = second, first
    if first > GAIN * depth:
        depth = descend(scratch, a, my_first, b, their_first, move, depth)
    if second > GAIN * depth:
        depth = descend(scratch, a, my_second, b, their_second, move, depth)
    return depth


def try_pair(scratch: Scratch, mine: int, theirs: int, move: complex, depth: float) -> float:
    everywhere = boxes.around(vec.of(0.0, 0.0), math.inf, math.inf)
    scratch.pairs.add(0, mine, theirs, everywhere, everywhere)
    pair = scratch.pairs.at(scratch.pairs.count - 1)
    slop = scratch.pairs.load(pair, seams.needs_inflation(scratch.pairs, pair))
    own = -scratch.difference.gap(move)
    if own > max(slop, depth):
        return own
    scratch.pairs.count -= 1
    scratch.difference.forget()
    return depth
