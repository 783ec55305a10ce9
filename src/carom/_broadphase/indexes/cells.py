# header only
"""The records of the indexes: C structs when compiled. Links count from 1, so that zeroed memory is empty."""

from ..._native import int32_t, int64_t, memory, uint32_t, uint64_t
from ..._native.boxes import Box


class Member:
    """A slot's place in an index."""

    cell = uint64_t()
    home = int32_t()  # its subgrid or leaf; 0 when it is not indexed
    next = previous = int32_t()  # in its bucket or leaf
    next_peer = previous_peer = int32_t()  # in its subgrid


class Subgrid:
    """The boxes of one group that suit one size of cell."""

    extent = Box()  # of their centres
    half = 0j  # of the widest and the tallest
    scale = 0.0  # cells a unit
    count = first = int32_t()
    packings = int32_t()  # the times that it has been packed, or found too sparse
    packed = False  # the fields from `scales` on hold, and `packed_grid.py` explains them
    searches = int64_t()  # since it last changed
    scales = 0j  # cells in a unit along each axis
    left = top = columns = rows = int64_t()
    starts: list[int32_t]
    boxes: list[Box]
    slots: list[int32_t]


class Hierarchy:
    """All the subgrids of one group."""

    cell = 0.0
    levels = uint32_t()  # a bit for each subgrid in use
    count = sized_count = updates = 0


class Quad:
    """A node of a quadtree. Its cell places boxes by their centres; `box` covers the boxes themselves."""

    box = spread = Box()  # `spread` covers a leaf's centres
    center = 0j
    half = 0.0
    parent = children = first = count = group = int32_t()


def prefetch(rows: list[Member], boxes: list[Box], slot: int) -> None:
    """Ask the processor to load what a search reads of a slot."""


members = memory.view(Member)
member = memory.item(Member)
subgrid = memory.item(Subgrid)
hierarchy = memory.item(Hierarchy)
quads = memory.view(Quad)
quad = memory.item(Quad)
