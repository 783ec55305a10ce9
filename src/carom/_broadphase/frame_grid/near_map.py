# header only
"""Says with one look-up that a box is far from all of a set of boxes."""

from ..._native import int64_t, memory, num, uint32_t
from ..._native.boxes import Box

BITS_A_BOX = 64
CELLS_A_BOX = 24  # a map that needs more is too full to tell much


class NearMap:
    """Each box marks the cells that could hold the low corner of a box of `usual` size that touches it.

    The plane is wrapped onto a table, with a bit for each cell.
    """

    bits: list[uint32_t]
    usual = scale = budget = 0.0
    stride = mask = 0


near_map = memory.item(NearMap)


def side_for(count: int) -> int:
    side = 64
    while side * side < BITS_A_BOX * min(count, 1 << 22):
        side *= 2
    return side


def words_for(count: int) -> int:
    return side_for(count) * side_for(count) >> 5


def clear(near: NearMap, bits: list[uint32_t], count: int, typical_size: float) -> None:
    """Get ready for so many boxes, and for questions about boxes of that size."""
    for word in range(words_for(count)):
        bits[word] = 0
    near.bits, near.stride, near.mask = bits, side_for(count) + 7, 32 * words_for(count) - 1
    near.usual = max(0.01, 1.5 * typical_size)
    near.scale, near.budget = 1 / near.usual, 1.0 * CELLS_A_BOX * count


def cell_of(near: NearMap, coordinate: float) -> int64_t:
    return num.wide(num.nearest32(coordinate * near.scale))


def add(near: NearMap, box: Box) -> bool:
    """Mark a box. Returns False if the boxes cover too many cells, and the map is of no use."""
    near.budget -= ((box.max_x - box.min_x) * near.scale + 2) * ((box.max_y - box.min_y) * near.scale + 2)
    if near.budget < 0:
        return False
    x, y = cell_of(near, box.min_x - near.usual), cell_of(near, box.min_y - near.usual)
    columns, rows = num.low32(cell_of(near, box.max_x) - x), num.low32(cell_of(near, box.max_y) - y)
    for row in range(rows + 1):
        for column in range(columns + 1):
            cell = ((y + row) * near.stride + x + column) & near.mask
            near.bits[cell >> 5] |= num.bit(cell & 31)
    return True


def may_touch(near: NearMap, box: Box) -> bool:
    cell = (cell_of(near, box.min_y) * near.stride + cell_of(near, box.min_x)) & near.mask
    marked = near.bits[cell >> 5] & num.bit(cell & 31)
    return (marked != 0) | (box.min_x < box.max_x - near.usual) | (box.min_y < box.max_y - near.usual)
