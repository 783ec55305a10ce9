# cython: nonecheck=False
"""Sorts colliders by who they pair with. Indexes keep groups apart, so those that cannot pair cost nothing."""

from ..._broadphase.indexes import cells
from ..._native import memory, num
from ..._native.runtime import Block
from . import rows

# Past 29 kinds of filter the rest share two groups, and are told apart pair by pair.
MIXED = 30
MIXED_STATIC = 31


class FilterGroups:
    """A set of groups is a word with a bit for each. FilterGroup 0 is for no one."""

    def __init__(self, partners: Block) -> None:
        self.block, self.partners = Block(), partners
        self.used = self.total = 0
        rows.group(self.block, cells.GROUPS)

    def count(self, group: int) -> int:
        return rows.group(self.block, group).count

    def take(self, traits: rows.Traits) -> int:
        """Count a collider in, and return its group."""
        group = self.find(traits.layer, traits.mask, traits.flags & (rows.STATIC | rows.SENSOR))
        rows.group(self.block, group).count += 1
        self.total += 1
        return group

    def release(self, group: int) -> int:
        rows.group(self.block, group).count -= 1
        self.total -= 1
        if self.count(group) == 0:
            self.used ^= num.bit(group)
        return 0

    def find(self, layer: int, mask: int, flags: int) -> int:
        found = MIXED_STATIC if flags & rows.STATIC else MIXED
        for index in range(MIXED - 1, 0, -1):
            if not self.used & num.bit(index):
                found = index
                continue
            group = rows.group(self.block, index)
            if group.layer == layer and group.mask == mask and group.flags == flags:
                return index
        group = rows.group(self.block, found)
        if group.count:
            layer, mask, flags = layer | group.layer, mask | group.mask, flags & group.flags
        group.layer, group.mask, group.flags = layer, mask, flags
        self.used |= num.bit(found)
        partners = memory.words(self.partners, 0)
        partners[found] = 0
        for index in range(1, cells.GROUPS):
            other = rows.group(self.block, index)
            partners[index] = (partners[index] | num.bit(found)) ^ num.bit(found)
            if layer & other.mask and mask & other.layer and not flags & other.flags & rows.STATIC:
                partners[index] |= num.bit(found)
                partners[found] |= num.bit(index)
        return found

    def holding(self, mask: int, sensors: bool) -> int:
        """Return the groups that may hold one of these layers. Without `sensors`, those do not count."""
        wanted, left = num.low32(0), self.used
        while left:
            index = num.lowest_bit(left)
            left &= left - 1
            group = rows.group(self.block, index)
            if group.layer & mask and (sensors or not group.flags & rows.SENSOR):
                wanted |= num.bit(index)
        return wanted


def can_pair(a: rows.Traits, b: rows.Traits) -> bool:
    return a.layer & b.mask != 0 and a.mask & b.layer != 0 and not a.flags & b.flags & rows.STATIC
