# cython: nonecheck=False
"""Sorts colliders by who they pair with. Indexes keep shelves apart, so those that cannot pair cost nothing."""

from ..._broadphase.indexes import cells
from ..._native import memory, num
from ..._native.runtime import Block
from . import rows

# Past 29 kinds of filter the rest share two shelves, and are told apart pair by pair.
MIXED = 30
MIXED_STATIC = 31


class Shelves:
    """A set of shelves is a word with a bit for each. Shelf 0 is for no one."""

    def __init__(self, partners: Block) -> None:
        self.block, self.partners = Block(), partners
        self.used = self.total = 0
        rows.shelf(self.block, cells.SHELVES)

    def count(self, shelf: int) -> int:
        return rows.shelf(self.block, shelf).count

    def take(self, traits: rows.Traits) -> int:
        """Count a collider in, and return its shelf."""
        shelf = self.find(traits.layer, traits.mask, traits.flags & (rows.STATIC | rows.SENSOR))
        rows.shelf(self.block, shelf).count += 1
        self.total += 1
        return shelf

    def release(self, shelf: int) -> int:
        rows.shelf(self.block, shelf).count -= 1
        self.total -= 1
        if self.count(shelf) == 0:
            self.used ^= num.bit(shelf)
        return 0

    def find(self, layer: int, mask: int, flags: int) -> int:
        found = MIXED_STATIC if flags & rows.STATIC else MIXED
        for index in range(MIXED - 1, 0, -1):
            if not self.used & num.bit(index):
                found = index
                continue
            shelf = rows.shelf(self.block, index)
            if shelf.layer == layer and shelf.mask == mask and shelf.flags == flags:
                return index
        shelf = rows.shelf(self.block, found)
        if shelf.count:
            layer, mask, flags = layer | shelf.layer, mask | shelf.mask, flags & shelf.flags
        shelf.layer, shelf.mask, shelf.flags = layer, mask, flags
        self.used |= num.bit(found)
        partners = memory.words(self.partners, 0)
        partners[found] = 0
        for index in range(1, cells.SHELVES):
            other = rows.shelf(self.block, index)
            partners[index] = (partners[index] | num.bit(found)) ^ num.bit(found)
            if layer & other.mask and mask & other.layer and not flags & other.flags & rows.STATIC:
                partners[index] |= num.bit(found)
                partners[found] |= num.bit(index)
        return found

    def holding(self, mask: int, sensors: bool) -> int:
        """Return the shelves that may hold one of these layers. Without `sensors`, those do not count."""
        wanted, left = num.low32(0), self.used
        while left:
            index = num.lowest_bit(left)
            left &= left - 1
            shelf = rows.shelf(self.block, index)
            if shelf.layer & mask and (sensors or not shelf.flags & rows.SENSOR):
                wanted |= num.bit(index)
        return wanted


def can_pair(a: rows.Traits, b: rows.Traits) -> bool:
    return a.layer & b.mask != 0 and a.mask & b.layer != 0 and not a.flags & b.flags & rows.STATIC
