"""A copy of a resting subgrid, sorted by cell: a row of cells is then one run of memory, with no chains."""

from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from . import cells

CELLS_A_BOX = 16  # a sparser subgrid stays hashed
THIN = 0.125  # of a cell
FARTHEST = 1e8  # cells from the origin; within that, rounding is far less than...
SLACK = 1e-4  # ...this part of a cell


class Pack:
    """The memory that a packed subgrid points into."""

    def __init__(self) -> None:
        self.starts, self.boxes, self.slots = Block(), Block(), Block()

    def fill(self, subgrid: cells.Subgrid, members: list[cells.Member], box: list[boxes.Box]) -> bool:
        """Pack a subgrid, unless it is too sparse."""
        extent, scale = subgrid.extent, subgrid.scale
        width, height = (extent.max_x - extent.min_x) * scale + 2, (extent.max_y - extent.min_y) * scale + 2
        if width * height > CELLS_A_BOX * 1.0 * subgrid.count:
            return False
        # Long floors or walls would share a few large cells, so those are cut as thin as the boxes allow.
        most, thinnest = 4.0 * subgrid.count / (width * height), 2 * scale * min(subgrid.half.real, subgrid.half.imag)
        finer = scale * (min(most, 1 / max(thinnest, 1e-9)) if most > 2 and thinnest < THIN else 1.0)
        x = finer if subgrid.half.real < subgrid.half.imag else scale
        y = scale if subgrid.half.real < subgrid.half.imag else finer
        if boxes.magnitude(extent) * finer > FARTHEST:
            return False
        subgrid.scales = vec.of(x, y)
        subgrid.left, subgrid.top = num.floor(extent.min_x * x), num.floor(extent.min_y * y)
        subgrid.columns = num.floor(extent.max_x * x) - subgrid.left + 1
        subgrid.rows = num.floor(extent.max_y * y) - subgrid.top + 1
        size = subgrid.columns * subgrid.rows
        self.starts.release()
        starts = memory.ints(self.starts, size + 2)
        copies, slots = boxes.boxes(self.boxes, subgrid.count), memory.ints(self.slots, subgrid.count)
        link = subgrid.first
        while link:
            starts[place_of(subgrid, box[link - 1]) + 2] += 1
            link = members[link - 1].next_peer
        for place in range(size):
            starts[place + 2] += starts[place + 1]
        link = subgrid.first
        while link:  # each cell's count moves from its start to its end, which is the next one's start
            place = place_of(subgrid, box[link - 1]) + 1
            copies[starts[place]], slots[starts[place]] = box[link - 1], link - 1
            starts[place] += 1
            link = members[link - 1].next_peer
        subgrid.starts, subgrid.boxes, subgrid.slots = starts, copies, slots
        return True


def place_of(subgrid: cells.Subgrid, box: boxes.Box) -> int:
    """A box that has moved, and has yet to be updated, may lie outside the grid."""
    center, extent = boxes.center(box), subgrid.extent
    x = min(center.real, extent.max_x) if center.real > extent.min_x else extent.min_x
    y = min(center.imag, extent.max_y) if center.imag > extent.min_y else extent.min_y
    row, column = num.floor(y * subgrid.scales.imag) - subgrid.top, num.floor(x * subgrid.scales.real) - subgrid.left
    return row * subgrid.columns + column


def search(subgrid: cells.Subgrid, probe: boxes.Probe, found: Keys) -> int:
    """Add the slots whose boxes the probe meets. Lengths here are in cells, from the subgrid's first."""
    scale, row_scale, half, across = subgrid.scales.real, subgrid.scales.imag, subgrid.half, probe.across
    min_x = max((probe.min_x - half.real) * scale - (subgrid.left + SLACK), 0.0)
    max_x = min((probe.max_x + half.real) * scale - (subgrid.left - SLACK), subgrid.columns - 0.5 * SLACK)
    min_y = max((probe.min_y - half.imag) * row_scale - (subgrid.top + SLACK), 0.0)
    max_y = min((probe.max_y + half.imag) * row_scale - (subgrid.top - SLACK), subgrid.rows - 0.5 * SLACK)
    if min_x > max_x or min_y > max_y:
        return 0
    starts, box, slots, columns = subgrid.starts, subgrid.boxes, subgrid.slots, subgrid.columns
    first, last, count = num.whole(min_x), num.whole(max_x), found.count
    if probe.width == 0:
        for row in range(num.whole(min_y), num.whole(max_y) + 1):
            start, end = starts[row * columns + first], starts[row * columns + last + 1]
            out = memory.keys(found.block, count + end - start)
            for k in range(start, end):
                out[count] = slots[k]
                count += boxes.in_box(probe, box[k])
        found.count = count
        return 0

    # The band crosses each row within `spread` of `middle`.
    slope, middle, spread = 0.0, 0.0, 4 * FARTHEST
    if abs(across.real) > 1e-3:
        run = 1 / across.real
        width = probe.width + abs(across.real) * half.real + abs(across.imag) * half.imag + 1e-12 * abs(probe.middle)
        slope = across.imag * run * (scale / row_scale)
        middle = probe.middle * run * scale - subgrid.left - slope * (subgrid.top + 0.5)
        spread = width * abs(run) * scale + 0.51 * abs(slope) + SLACK
    for row in range(num.whole(min_y), num.whole(max_y) + 1):
        low, high = max(middle - slope * row - spread, min_x), min(middle - slope * row + spread, max_x)
        if low <= high:
            start, end = starts[row * columns + num.whole(low)], starts[row * columns + num.whole(high) + 1]
            out = memory.keys(found.block, count + end - start)
            for k in range(start, end):
                out[count] = slots[k]
                count += boxes.in_band(probe, box[k]) & boxes.in_box(probe, box[k])
    found.count = count
    return 0
