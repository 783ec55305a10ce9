"""The shortest push that parts two small polygons, convex or not, from their outlines alone.

The moves that put a convex corner of one on an edge of the other make segments: the reduced convolution (Behar and
Lien). The push is the foot of a segment, or a crossing of two, after which no two edges cross. Ties and exact fits
are left to the general routine, because rounding decides them.
"""

import math

from ..._native import vec
from ..bodies import structs
from ..overlap import overlap
from ..scratch import Scratch

MOST_EDGE_PAIRS = 300  # with more, the general routine is quicker
CLEAR_SLOPS = 64.0
PARALLEL = 1e-9  # a corner is paired with the edges that miss its normals by this sine, too


def corners_of(body: structs.Body) -> int:
    """Return the corners of a polygon with no holes, and 0 for any other body."""
    geometry = body.geometry
    if geometry.simple:
        return geometry.pieces[0].corners if geometry.pieces[0].corners > 2 else 0
    is_ring = geometry.seed_count == 1 and geometry.pieces[0].roles == structs.BOUNDARY
    return (geometry.nodes[0].skip + 1) >> 1 if is_ring else 0


def push(scratch: Scratch, a: structs.Body, b: structs.Body, slop: float) -> bool:
    """Fill in the normal and the depth of two bodies that overlap deeply, or return False."""
    m, n = corners_of(a), corners_of(b)
    if not 0 < 1.0 * m * n <= MOST_EDGE_PAIRS:
        return False
    # The two rings come first, and then the segments, each as its start, its normal and its length.
    first = m + n + 2
    arcs, clear = structs.arcs(scratch.pairs.faces, first + 2 * m * n + 1), CLEAR_SLOPS * slop
    place(a, arcs, 0, m)
    place(b, arcs, m + 1, n)
    end = convolve(arcs, m + 1, n, 0, m, -1.0, convolve(arcs, 0, m, m + 1, n, 1.0, first))
    depth = runner_up = math.inf
    move = normal = outward = vec.of(0.0, 0.0)
    witness = 0
    for crossings in range(2):
        for i in range(first, end):
            reach, start = vec.dot(arcs[i].normal, arcs[i].point), vec.cross(arcs[i].normal, arcs[i].point)
            for j in range(first if crossings else i, i if crossings else i + (reach > 0)):
                run = meeting(arcs, i, j, reach, clear) if crossings else 0.0
                if not start - clear <= run <= start + arcs[i].radius + clear:
                    continue
                if reach * reach + run * run > (depth + clear) * (depth + clear):
                    continue
                trial = vec.along(vec.scale(arcs[i].normal, reach), vec.left(arcs[i].normal), run)
                blocker = crossing_edges(arcs, m, n, trial, clear, witness)
                witness = max(blocker, 0)
                if blocker < 0 and (depth == math.inf or vec.largest(trial - move) > clear):
                    runner_up = min(runner_up, max(depth, vec.length(trial)))
                    if vec.length(trial) < depth:
                        move, outward = trial, vec.unit(arcs[i].normal + arcs[j].normal)
                        depth = vec.length(trial) if crossings else reach
                        normal = vec.unit(trial) if crossings else arcs[i].normal
        end = keep_nearer(arcs, first, end, depth + clear)
    if not clear < depth < runner_up - clear:
        return False
    structs.copy_body(scratch.spare, a)
    scratch.spare.position = vec.along(a.position + move, outward, slop)
    if overlap.exactly(scratch.spare, b, scratch.points):
        return False
    scratch.penetration.normal, scratch.penetration.depth = normal, depth
    return True


def place(body: structs.Body, arcs: list[structs.Arc], first: int, count: int) -> None:
    """Write a ring, with its last corner before its first too. Each corner has the normal of the edge before it."""
    source, step = body.geometry.arcs, 1 if body.geometry.simple else 2
    for k in range(count + 1):
        index = step * (k if k else count) - 1
        arcs[first + k].point = vec.rotate(source[index].point, body.rotation) + body.position
        arcs[first + k].normal = vec.rotate(source[index].normal, body.rotation)


def convolve(arcs: list[structs.Arc], corners: int, m: int, edges: int, n: int, sign: float, end: int) -> int:
    """Add the segments of one ring's corners on the other's edges, and return where the segments now end."""
    for i in range(corners, corners + m):
        before, after = arcs[i].normal, arcs[i + 1].normal
        for j in range(edges + 1, edges + 1 + (n if vec.cross(before, after) >= -PARALLEL else 0)):
            normal = arcs[j].normal
            arcs[end].point = vec.scale(arcs[j - 1].point - arcs[i].point, sign)
            arcs[end].normal, arcs[end].radius = (
                vec.scale(normal, sign),
                vec.cross(normal, arcs[j].point - arcs[j - 1].point),
            )
            faces = (vec.dot(before, after) <= 0) | (vec.dot(before, normal) < 0)
            end += faces & (max(vec.cross(before, normal), vec.cross(normal, after)) <= PARALLEL)
    return end


def meeting(arcs: list[structs.Arc], i: int, j: int, reach: float, clear: float) -> float:
    """Return how far from its foot the line of one segment meets another segment; infinity if it does not."""
    height, slant = vec.dot(arcs[i].normal, arcs[j].point) - reach, vec.cross(arcs[j].normal, arcs[i].normal)
    other = height + slant * arcs[j].radius
    if (min(height, other) > clear) | (max(height, other) < -clear) | (slant == 0):
        return math.inf
    return vec.cross(arcs[i].normal, arcs[j].point) - height / slant * vec.dot(arcs[i].normal, arcs[j].normal)


def keep_nearer(arcs: list[structs.Arc], first: int, end: int, limit: float) -> int:
    """Drop the segments that lie farther than `limit`."""
    kept = first
    for i in range(first, end):
        reach, start = vec.dot(arcs[i].normal, arcs[i].point), vec.cross(arcs[i].normal, arcs[i].point)
        run = max(start, min(0.0, start + arcs[i].radius))
        arcs[kept].point, arcs[kept].normal, arcs[kept].radius = arcs[i].point, arcs[i].normal, arcs[i].radius
        kept += reach * reach + run * run <= limit * limit
    return kept


def crossing_edges(arcs: list[structs.Arc], m: int, n: int, move: complex, clear: float, witness: int) -> int:
    """Return an edge of the first ring that clearly crosses the second after a move, or -1. `witness` goes first."""
    for k in range(m):
        i = witness + k if witness + k < m else witness + k - m
        start, end, normal = arcs[i].point + move, arcs[i + 1].point + move, arcs[i + 1].normal
        before = vec.dot(normal, arcs[m + 1].point - start)
        for j in range(m + 2, m + 2 + n):
            after = vec.dot(normal, arcs[j].point - start)
            if (min(before, after) < -clear) & (max(before, after) > clear):
                one, other = (
                    vec.dot(arcs[j].normal, start - arcs[j].point),
                    vec.dot(arcs[j].normal, end - arcs[j].point),
                )
                if (min(one, other) < -clear) & (max(one, other) > clear):
                    return i
            before = after
    return -1
