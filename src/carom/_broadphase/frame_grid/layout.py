"""What the workers share: the keys of the proxies to pair, the layout of the cells, and the sorted entries."""

from ..._native import memory, num
from ..._native.keys import Slots
from ..._native.runtime import Block
from ..proxies import proxy
from ..proxies.proxy_array import ProxyArray


class FrameGrid:
    def __init__(self, proxies: ProxyArray) -> None:
        self.proxies = proxies
        self.keys, self.tallies, self.starts, self.codes, self.owners = Block(), Block(), Block(), Block(), Block()
        self.count = self.active = 0  # of the keys, and of the active ones, which come first
        self.buckets = self.stride = self.widest = 0
        self.scale = 0.0  # 128ths of a cell in a unit
        self.marks, self.mark = Block(), 0  # a byte for each slot, and the bit that the active ones have in it
        self.resting = Block()  # how many of each group are not active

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
        keys = memory.words(self.keys, self.count + extra)
        marks, groups = memory.octets(self.marks, 0), memory.octets(self.proxies.groups, 0)
        for slot in range(self.proxies.count if joined else 0):
            if joined & num.bit(groups[slot]) and not marks[slot] & self.mark:
                keys[self.count] = slot | num.second(groups[slot]) << proxy.GROUP_SHIFT
                self.count += 1
        return joined
