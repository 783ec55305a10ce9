"""Growing lists of slots and of pairs of them, and their sort."""

from . import memory, num
from .runtime import Block


class Slots:
    """A growing list of slots, at half the size of `Keys`."""

    def __init__(self) -> None:
        self.block = Block()
        self.count = 0

    def add(self, slot: int) -> int:
        memory.ints(self.block, self.count + 1)[self.count] = slot
        self.count += 1
        return 0


class Keys:
    """A growing list of slots, or of pairs of them, that can be sorted."""

    def __init__(self) -> None:
        self.block = Block()
        self.queue = Block()  # scratch space for the search that fills it
        self.count = 0

    def add(self, key: int) -> int:
        memory.keys(self.block, self.count + 1)[self.count] = key
        self.count += 1
        return 0

    def at(self, index: int) -> int:
        """Return the second half of a key, which is all of a slot."""
        return num.second(memory.keys(self.block, 0)[index])

    def holds(self, key: int) -> bool:
        for k in range(self.count):  # noqa: SIM110 - a generator needs the GIL
            if memory.keys(self.block, 0)[k] == key:
                return True
        return False

    def sort(self, slots: int, spare: Block) -> int:
        """Sort keys whose halves are below `slots`. Few pairs share a first half, so the second seldom needs radix."""
        count = self.count
        keys = memory.keys(self.block, 0)
        if count < 48:
            return insertion_sort(keys, count, count * count)
        width = 1
        while (slots - 1) >> width >> width:
            width += 1
        room = memory.keys(spare, count + (1 << width))
        for shift in range(32, -1, -32):
            radix_pass(keys, room, room, count, shift, width)
            radix_pass(room, keys, room, count, shift + width, width)
            if shift and insertion_sort(keys, count, 2 * count):
                return 0
        radix_pass(keys, room, room, count, 32, width)
        radix_pass(room, keys, room, count, 32 + width, width)
        return 0


def insertion_sort(keys: list[int], count: int, budget: int) -> bool:
    """Sort, unless that takes more than about `budget` moves. Says whether it finished."""
    for k in range(1, count):
        key, index = keys[k], k
        while index and keys[index - 1] > key:
            keys[index] = keys[index - 1]
            index -= 1
        keys[index] = key
        budget -= k - index
        if budget < 0:
            return False
    return True


def radix_pass(source: list[int], target: list[int], tally: list[int], count: int, shift: int, width: int) -> None:
    """Sort by one digit, keeping the order of equals. The tallies lie past the first `count` of `tally`."""
    size = 1 << width
    for digit in range(count, count + size):
        tally[digit] = 0
    for k in range(count):
        tally[count + num.low32(source[k] >> shift & (size - 1))] += 1
    total = 0
    for digit in range(count, count + size):
        here = num.second(tally[digit])
        tally[digit] = total
        total += here
    for k in range(count):
        digit = count + num.low32(source[k] >> shift & (size - 1))
        target[tally[digit]] = source[k]
        tally[digit] += 1
