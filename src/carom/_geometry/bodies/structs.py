"""The records that describe a shape to the kernels: C structs when compiled."""

from ..._native import memory
from ..._native.boxes import Box
from ..._native.runtime import Block

# A piece's roles. The skin answers exact questions; the flesh answers those that need an inside.
SKIN = 1
FLESH = 2

# Body flags.
ROUND = 1  # the circle of `reach` about `at` is a close fit
DISC = 2  # the body is exactly that circle
BOX = 4  # its form is exactly its own box


class Arc:
    """One entry of a convex ring: from `normal` to the next entry's, the shape reaches `n·point + radius`."""

    point = normal = 0j
    radius = 0.0


class Piece:
    """A convex part of a form: a core of `corners` points grown by `radius`, or a sector."""

    first = count = 0  # its ring, in the form's arcs
    corners = 0  # 0 for a sector
    roles = 0  # SKIN alone marks an edge of an outline, with the inside to its left
    thin = False  # it has no area
    radius = 0.0


class Node:
    """An entry of a box tree, laid out depth first."""

    box = Box()
    skip = 0  # the first node after this subtree
    piece = 0  # -1 unless a leaf


class Form:
    """A shape in its own coordinates. The skin's tree starts at node 0."""

    box = Box()
    center = 0j  # of the bounding circle
    radius = 0.0
    reach = 0.0  # of the farthest point from the origin
    inner = 0.0  # a circle of this radius about the origin lies inside; negative if none does
    flesh = 0  # the root of the flesh's tree
    simple = False  # one convex piece is both skin and flesh
    outlined = False  # some of the skin is edges around an inside
    seed_count = 0
    arcs: list[Arc]
    pieces: list[Piece]
    nodes: list[Node]
    seeds: list[complex]  # one point of each connected part


class Body:
    """A form in the world. It fills one cache line."""

    at = 0j
    turn = 1 + 0j
    form: Form
    angle = reach = inner = 0.0
    flags = 0


arcs, arc = memory.view(Arc), memory.item(Arc)
pieces, piece = memory.view(Piece), memory.item(Piece)
bodies, body = memory.view(Body), memory.item(Body)


def allocate(block: Block, arc_count: int, piece_count: int, node_count: int, seed_count: int) -> Form:
    """Lay out a form and its arrays in one block."""
    form = Form()
    form.arcs = [Arc() for _ in range(arc_count)]
    form.pieces = [Piece() for _ in range(piece_count)]
    form.nodes = [Node() for _ in range(node_count)]
    form.seeds = [0j] * seed_count
    block.items = [form]
    return form


def prefetch(form: Form) -> None:
    """Ask the processor to load a small form that is needed soon."""


def form_in(block: Block) -> Form:
    form: Form = block.items[0]
    return form


def piece_of(form: Form, index: int) -> Piece:
    return form.pieces[index]


def body_of(rows: list[Body], index: int) -> Body:
    return rows[index]


def copy_body(target: Body, source: Body) -> None:
    vars(target).update(vars(source))
