"""A copy of a resting plane of the grid, sorted by cell: a row of cells is then one run of memory, with no chains."""

from .._native import boxes, cells, memory, num
from .._native.runtime import Block

CELLS_A_BOX = 16  # a sparser plane stays hashed


class Pack:
    """The memory that a packed plane points into."""

    def __init__(self) -> None:
        self.starts, self.boxes, self.slots = Block(), Block(), Block()

    def fill(self, plane: cells.Plane, members: list[cells.Member], box: list[boxes.Box]) -> bool:
        """Pack a plane, unless it is too sparse."""
        extent, scale = plane.extent, plane.scale
        width, height = (extent.max_x - extent.min_x) * scale + 2, (extent.max_y - extent.min_y) * scale + 2
        if width * height > CELLS_A_BOX * 1.0 * plane.count or boxes.magnitude(extent) * scale > 1e15:
            return False
        plane.left, plane.top = num.floor(extent.min_x * scale), num.floor(extent.min_y * scale)
        plane.columns = num.floor(extent.max_x * scale) - plane.left + 1
        size = plane.columns * (num.floor(extent.max_y * scale) - plane.top + 1)
        self.starts.release()
        starts = memory.ints(self.starts, size + 2)
        copies, slots = boxes.boxes(self.boxes, plane.count), memory.ints(self.slots, plane.count)
        link = plane.first
        while link:
            starts[place_of(plane, members[link - 1].cell) + 2] += 1
            link = members[link - 1].next_peer
        for place in range(size):
            starts[place + 2] += starts[place + 1]
        link = plane.first
        while link:  # each cell's count moves from its start to its end, which is the next one's start
            place = place_of(plane, members[link - 1].cell) + 1
            copies[starts[place]], slots[starts[place]] = box[link - 1], link - 1
            starts[place] += 1
            link = members[link - 1].next_peer
        plane.starts, plane.boxes, plane.slots = starts, copies, slots
        return True


def place_of(plane: cells.Plane, key: int) -> int:
    row, column = num.low32(num.wide(key >> 32) - plane.top), num.low32(num.wide(num.low32(key)) - plane.left)
    return num.wide(row) * plane.columns + column
