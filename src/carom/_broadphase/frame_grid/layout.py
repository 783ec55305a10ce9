"""What the workers share: the keys of the proxies to pair, the layout of the cells, and the sorted entries."""

from ..._native import boxes, memory, num
from ..._native.keys import Slots
from ..._native.runtime import Block
from ..proxies import proxy, sampling
from ..proxies.proxy_array import ProxyArray

THIN_FROM = 256  # resting proxies; with fewer, sorting them all is cheaper than choosing among them


class FrameGrid:
    def __init__(self, proxies: ProxyArray) -> None:
        self.proxies = proxies
        self.keys, self.tallies, self.starts, self.codes, self.owners = Block(), Block(), Block(), Block(), Block()
        self.count = self.active = 0  # of the keys, and of the active ones, which come first
        self.buckets = self.stride = self.widest = 0
        self.scale = 0.0  # 128ths of a cell in a unit
        self.marks, self.mark = Block(), 0  # a byte for each slot, and the bit that the active ones have in it
        self.resting = Block()  # how many of each group are not active
        self.thinned = False  # whether the resting proxies far from every active one were left out

    def activate(self, changed: Slots, marks: Block, mark: int) -> int:
        """Give keys to the `changed` slots. Returns the groups that hold a resting proxy which one could pair with."""
        slots, groups = memory.ints(changed.block, 0), memory.octets(self.proxies.groups, 0)
        keys = memory.words(self.keys, changed.count + 1)
        count = 0
        for k in range(changed.count):
            slot = num.second(slots[k])
            group = num.second(groups[slot])
            keys[count] = slot | group << proxy.GROUP_SHIFT | proxy.ACTIVE | proxy.LEADING
            count += group != 0
        self.count, self.active, self.marks, self.mark = count, count, marks, mark
        self.thinned = False
        resting = wanted = num.low32(0)
        if count == self.proxies.total:
            return resting
        tally = memory.ints(self.resting, proxy.GROUPS)
        for group in range(proxy.GROUPS):
            tally[group] = self.proxies.size_of(group)
        for k in range(count):
            tally[keys[k] >> proxy.GROUP_SHIFT & (proxy.GROUPS - 1)] -= 1
        for group in range(1, proxy.GROUPS):
            if tally[group]:
                resting |= num.bit(group)
            if tally[group] < self.proxies.size_of(group):
                wanted |= memory.words(self.proxies.partners, 0)[group]
        return resting & wanted

    def join_resting(self, resting: int, moving: int) -> int:
        """Give keys to a group's resting proxies where sorting them is cheaper than searching. Returns those groups."""
        joined = num.low32(0)
        if resting == 0 or self.proxies.count > 16 * moving:
            return joined
        tally, extra = memory.ints(self.resting, 0), 0
        for group in range(1, proxy.GROUPS):
            if resting & num.bit(group) and extra + tally[group] <= 2 * moving:
                joined |= num.bit(group)
                extra += tally[group]
        if extra >= max(THIN_FROM, 4 * self.active) and self.join_near(joined, extra):
            return joined
        keys = memory.words(self.keys, self.count + extra)
        marks, groups = memory.octets(self.marks, 0), memory.octets(self.proxies.groups, 0)
        for slot in range(self.proxies.count if joined else 0):
            if joined & num.bit(groups[slot]) and not marks[slot] & self.mark:
                keys[self.count] = slot | num.second(groups[slot]) << proxy.GROUP_SHIFT
                self.count += 1
        return joined

    def join_near(self, joined: int, extra: int) -> bool:
        """Give keys only to those of the `extra` resting proxies that may be near an active one, if that is quick.

        Each active box marks the cells that could hold the low corner of a box of usual size that touches it.
        """
        box, keys = boxes.boxes(self.proxies.boxes, 0), memory.words(self.keys, self.count + extra + 1)
        usual = max(0.01, 1.5 * sampling.typical_size(box, keys, self.active, self.codes))
        scale, side, budget = 1.0 / usual, 64, 8.0 * extra
        while side * side < 32 * self.active:
            side *= 2
        near, stride, mask = memory.octets(self.tallies, side * side), side + 7, side * side - 1
        for cell in range(side * side):
            near[cell] = 0
        for k in range(self.active):
            own = box[keys[k] & proxy.SLOT_BITS]
            budget -= ((own.max_x - own.min_x) * scale + 2) * ((own.max_y - own.min_y) * scale + 2)
            if budget < 0:
                return False
            x, y = cell_of(own.min_x - usual, scale), cell_of(own.min_y - usual, scale)
            columns, rows = num.low32(cell_of(own.max_x, scale) - x), num.low32(cell_of(own.max_y, scale) - y)
            for row in range(rows + 1):
                for column in range(columns + 1):
                    near[((y + row) * stride + x + column) & mask] = 1
        marks, groups = memory.octets(self.marks, 0), memory.octets(self.proxies.groups, 0)
        count, mark = self.count, self.mark
        for slot in range(self.proxies.count):
            if joined & num.bit(groups[slot]) and not marks[slot] & mark:
                own = box[slot]
                keys[count] = slot | num.second(groups[slot]) << proxy.GROUP_SHIFT
                if own.min_x < own.max_x - usual or own.min_y < own.max_y - usual:
                    count += 1
                else:
                    count += near[(cell_of(own.min_y, scale) * stride + cell_of(own.min_x, scale)) & mask]
        self.count, self.thinned = count, True
        return True


def cell_of(coordinate: float, scale: float) -> int:
    return num.wide(num.nearest32(coordinate * scale))
