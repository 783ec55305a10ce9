"""Says with one look-up that a box is far from all of a set of boxes."""

from ..._native import boxes, memory, num
from ..._native.runtime import Block

BITS_A_BOX = 64
CELLS_A_BOX = 24  # a map that needs more is too full to tell much


class NearMap:
    """Each box marks the cells that could hold the low corner of a box of `usual` size that touches it.

    The plane is wrapped onto a table, with a bit for each cell.
    """

    def __init__(self) -> None:
        self.block = Block()
        self.bits = memory.words(self.block, 0)
        self.usual = self.scale = self.budget = 0.0
        self.stride = self.mask = 0

    def clear(self, typical_size: float, count: int) -> int:
        """Get ready for so many boxes, and for questions about boxes of that size."""
        side = 64
        while side * side < BITS_A_BOX * min(count, 1 << 22):
            side *= 2
        self.bits = bits = memory.words(self.block, side * side >> 5)
        for word in range(side * side >> 5):
            bits[word] = 0
        self.usual, self.stride, self.mask = max(0.01, 1.5 * typical_size), side + 7, side * side - 1
        self.scale, self.budget = 1 / self.usual, 1.0 * CELLS_A_BOX * count
        return 0

    def add(self, box: boxes.Box) -> bool:
        """Mark a box. Returns False if the boxes cover too many cells, and the map is of no use."""
        self.budget -= ((box.max_x - box.min_x) * self.scale + 2) * ((box.max_y - box.min_y) * self.scale + 2)
        if self.budget < 0:
            return False
        x, y = self.cell_of(box.min_x - self.usual), self.cell_of(box.min_y - self.usual)
        columns, rows = num.low32(self.cell_of(box.max_x) - x), num.low32(self.cell_of(box.max_y) - y)
        for row in range(rows + 1):
            for column in range(columns + 1):
                cell = ((y + row) * self.stride + x + column) & self.mask
                self.bits[cell >> 5] |= num.bit(cell & 31)
        return True

    def may_touch(self, box: boxes.Box) -> bool:
        cell = (self.cell_of(box.min_y) * self.stride + self.cell_of(box.min_x)) & self.mask
        large = (box.min_x < box.max_x - self.usual) | (box.min_y < box.max_y - self.usual)
        return large | (self.bits[cell >> 5] & num.bit(cell & 31) != 0)

    def cell_of(self, coordinate: float) -> int:
        return num.wide(num.nearest32(coordinate * self.scale))
