"""A box and a filter group for each slot. Indexes keep groups apart, so those that cannot pair cost nothing."""

from ..._native import memory, num
from ..._native.runtime import Block
from . import proxy


class ProxyArray:
    """Its owner writes the boxes and `count`. A set of groups is a word with a bit for each."""

    def __init__(self) -> None:
        self.boxes, self.groups, self.filters, self.partners = Block(), Block(), Block(), Block()
        self.count = self.total = 0  # of the slots, and of those in a group
        self.used = 0
        proxy.group(self.filters, proxy.GROUPS)
        memory.words(self.partners, proxy.GROUPS)  # for each group, those that it can pair with

    def size_of(self, group: int) -> int:
        return proxy.group(self.filters, group).count

    def leave(self, slot: int) -> int:
        groups = memory.octets(self.groups, 0)
        if groups[slot]:
            proxy.group(self.filters, groups[slot]).count -= 1
            self.total -= 1
            if self.size_of(groups[slot]) == 0:
                self.used ^= num.bit(groups[slot])
            groups[slot] = 0
        return 0

    def join(self, slot: int, layer: int, mask: int, static: bool, sensor: bool) -> int:
        """Put a slot that is in no group into the one for its filter, and return that group."""
        group = memory.octets(self.groups, 0)[slot] = self.find(layer, mask, static, sensor)
        proxy.group(self.filters, group).count += 1
        self.total += 1
        return group

    def find(self, layer: int, mask: int, static: bool, sensor: bool) -> int:
        found = proxy.MIXED_STATIC if static else proxy.MIXED
        for index in range(proxy.MIXED - 1, 0, -1):
            group = proxy.group(self.filters, index)
            if not self.used & num.bit(index):
                found = index
            elif group.layer == layer and group.mask == mask and group.static == static and group.sensor == sensor:
                return index
        group = proxy.group(self.filters, found)
        if group.count:
            layer, mask, sensor = layer | group.layer, mask | group.mask, sensor and group.sensor
        group.layer, group.mask, group.static, group.sensor = layer, mask, static, sensor
        self.used |= num.bit(found)
        partners = memory.words(self.partners, 0)
        partners[found] = 0
        for index in range(1, proxy.GROUPS):
            other = proxy.group(self.filters, index)
            partners[index] = (partners[index] | num.bit(found)) ^ num.bit(found)
            if proxy.can_pair(layer, mask, other.layer, other.mask, static and other.static):
                partners[index] |= num.bit(found)
                partners[found] |= num.bit(index)
        return found

    def holding(self, mask: int, sensors: bool) -> int:
        """Return the groups that may hold one of these layers. Without `sensors`, those do not count."""
        wanted, left = num.low32(0), self.used
        while left:
            index = num.lowest_bit(left)
            left &= left - 1
            group = proxy.group(self.filters, index)
            if group.layer & mask and (sensors or not group.sensor):
                wanted |= num.bit(index)
        return wanted
