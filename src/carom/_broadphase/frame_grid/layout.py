"""What the workers share: the keys of the proxies to pair, the layout of the cells, and the sorted entries."""

from ..._native import boxes, memory, num
from ..._native.keys import Slots
from ..._native.runtime import Block
from ..proxies import proxy, sampling
from ..proxies.proxy_array import ProxyArray
from . import near_map

THIN_FROM = 256  # resting proxies; with fewer, sorting them all is cheaper than choosing among them
MAP_FROM = 256  # searches of the index; so few are not worth saving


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
        self.maps, self.active_bits, self.resting_bits = Block(), Block(), Block()
        self.near_resting, self.near_active = near_map.near_map(self.maps, 1), near_map.near_map(self.maps, 0)
        self.watched, self.mapped = 0, False  # the groups that are searched, and whether `near_resting` holds them
        self.searches = self.mappings = 0  # since those groups last changed; and the times that they were mapped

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
        """Give keys only to those of the `extra` resting proxies that may be near an active one, if that is quick."""
        box, keys = boxes.boxes(self.proxies.boxes, 0), memory.words(self.keys, self.count + extra + 1)
        near = self.near_active
        self.clear_map(near, self.active_bits, self.active)
        for k in range(self.active):
            if not near_map.add(near, box[keys[k] & proxy.SLOT_BITS]):
                return False
        marks, groups = memory.octets(self.marks, 0), memory.octets(self.proxies.groups, 0)
        count, mark = self.count, self.mark
        for slot in range(self.proxies.count):
            keys[count] = slot | num.second(groups[slot]) << proxy.GROUP_SHIFT
            count += (
                near_map.may_touch(near, box[slot]) & (joined & num.bit(groups[slot]) != 0) & (marks[slot] & mark == 0)
            )
        self.count, self.thinned = count, True
        return True

    def map_resting(self, searched: int, updated: int) -> int:
        """Keep a map of the groups to search, if the index has had no `updated` proxy in them for long enough."""
        if updated & self.watched or searched & ~self.watched:
            self.watched, self.mapped, self.searches = searched, False, 0
        self.searches += self.active
        # Mapping costs about a search for each proxy. Groups that keep changing must earn that each time.
        if self.mapped or self.searches < MAP_FROM + (num.wide(self.proxies.count) << self.mappings >> 5):
            return 0
        box, groups = boxes.boxes(self.proxies.boxes, 0), memory.octets(self.proxies.groups, 0)
        self.searches, self.mappings = 0, min(self.mappings + 1, 9)
        self.clear_map(self.near_resting, self.resting_bits, self.proxies.count)
        for slot in range(self.proxies.count):
            if self.watched & num.bit(groups[slot]) and not near_map.add(self.near_resting, box[slot]):
                return 0
        self.mapped = True
        return 0

    def clear_map(self, near: near_map.NearMap, bits: Block, count: int) -> int:
        box, keys = boxes.boxes(self.proxies.boxes, 0), memory.words(self.keys, 0)
        size = sampling.typical_size(box, keys, self.active, self.codes)
        near_map.clear(near, memory.words(bits, near_map.words_for(count)), count, size)
        return 0
