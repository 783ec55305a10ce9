# header only
"""The records that describe a shape to the kernels: C structs when compiled."""

from typing import NamedTuple

from ..._native import bool16, float32, int16_t, int32_t, memory
from ..._native.boxes import Box
from ..._native.runtime import Block

# A piece's roles. The exact test reads the boundary. Push-outs and casts read the convex decomposition.
BOUNDARY = 1
DECOMPOSITION = 2
BOTH_ROLES = 3

# Body flags.
ROUND = 1  # the circle of `reach` about `position` is a close fit
DISC = 2  # the body is exactly that circle
BOX = 4  # its geometry is exactly its own box


class Arc:
    """One entry of a convex ring: from `normal` to the next entry's, the shape reaches `n·point + radius`."""

    point = normal = 0j
    radius = 0.0


class Piece:
    """A convex part of a geometry: a core of `corners` points grown by `radius`, or a sector."""

    first = count = int32_t()  # its ring, in the geometry's arcs
    corners = int32_t()  # 0 for a sector
    roles = int16_t()  # BOUNDARY alone marks an edge of an outline, with the inside to its left
    thin = bool16()  # it has no area
    radius = 0.0


class Node:
    """An entry of a box tree, laid out depth first."""

    box = Box()
    skip = int32_t()  # the first node after this subtree
    piece = int32_t()  # -1 unless a leaf


class Geometry:
    """A shape in its own coordinates. The boundary's tree starts at node 0."""

    box = Box()
    center = 0j  # of the bounding circle
    radius = 0.0
    reach = 0.0  # of the farthest point from the origin
    inner = 0.0  # a circle of this radius about the origin lies inside; negative if none does
    decomposition = int32_t()  # the root of the decomposition's tree
    seed_count = int32_t()
    simple = False  # one convex piece is both boundary and decomposition
    outlined = False  # some of the boundary is edges around an inside
    arcs: list[Arc]
    pieces: list[Piece]
    nodes: list[Node]
    seeds: list[complex]  # one point of each connected part


class Body:
    """A geometry in the world. It fills one cache line."""

    position = 0j
    rotation = 1 + 0j
    geometry: Geometry
    angle = reach = 0.0
    inner = float32()
    flags = int32_t()


class Obstacle:
    body: Body
    box = Box()
    tag = 0  # the caller's name for it
    one_way = 0j
    slop = 0.0


class Scene(NamedTuple):
    """The input of a cast or a push-out: one body, among obstacles that together count as one solid."""

    body: Body
    obstacles: list[Obstacle]
    count: int  # type: ignore[assignment]
    inclusive: bool  # touching counts as a hit, as it does for rays
    inflated: bool  # pieces with no area are grown a little, as they are for movers


obstacles, obstacle = memory.view(Obstacle), memory.item(Obstacle)
arcs, arc = memory.view(Arc), memory.item(Arc)
pieces, piece = memory.view(Piece), memory.item(Piece)
bodies, body = memory.view(Body), memory.item(Body)
body_of, copy_body = memory.element(Body), memory.copier(Body)
_piece_at = memory.element(Piece)


def scene(body: Body, obstacles: list[Obstacle], count: int, inclusive: bool, inflated: bool) -> Scene:
    return Scene(body, obstacles, count, inclusive, inflated)


def allocate(block: Block, arc_count: int, piece_count: int, node_count: int, seed_count: int) -> Geometry:
    """Lay out a geometry and its arrays in one block."""
    geometry = Geometry()
    geometry.arcs = [Arc() for _ in range(arc_count)]
    geometry.pieces = [Piece() for _ in range(piece_count)]
    geometry.nodes = [Node() for _ in range(node_count)]
    geometry.seeds = [0j] * seed_count
    block.items = [geometry]
    return geometry


def prefetch(geometry: Geometry) -> None:
    """Ask the processor to load a small geometry that is needed soon."""


def geometry_in(block: Block) -> Geometry:
    geometry: Geometry = block.items[0]
    return geometry


def piece_of(geometry: Geometry, index: int) -> Piece:
    return _piece_at(geometry.pieces, index)
