"""What every index works on and offers. The base class itself is brute force."""

import math

from .._native import boxes, cells, memory, num
from .._native.runtime import Block


class Field:
    """A box and a shelf for each slot. Boxes on one shelf pair alike, and an index keeps each shelf apart."""

    def __init__(self) -> None:
        self.boxes, self.shelves, self.partners = Block(), Block(), Block()
        self.count = 0
        memory.words(self.partners, cells.SHELVES)  # for each shelf, a bit for each shelf that it can pair with


class Keys:
    """A growing list of slots, or of pairs of them."""

    def __init__(self) -> None:
        self.block = Block()
        self.queue = Block()  # scratch space for the search that fills it
        self.count = 0

    def add(self, key: int) -> int:
        memory.keys(self.block, self.count + 1)[self.count] = key
        self.count += 1
        return 0

    def sort(self, slots: int, spare: Block) -> int:
        """Sort keys whose halves are below `slots`: by insertion when few, otherwise by radix."""
        count = self.count
        keys = memory.keys(self.block, 0)
        if count < 48:
            for k in range(1, count):
                key, at = keys[k], k
                while at and keys[at - 1] > key:
                    keys[at] = keys[at - 1]
                    at -= 1
                keys[at] = key
            return 0
        bits = 1
        while (slots - 1) >> bits:
            bits += 1
        widest = 8 if count < 1500 else 12
        passes = (bits + widest - 1) // widest
        width = (bits + passes - 1) // passes
        size = 1 << width
        source, target = keys, memory.keys(spare, count + size)
        tally = target
        for step in range(2 * passes):  # an even number, so the keys end where they began
            shift = step * width if step < passes else 32 + (step - passes) * width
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
            source, target = target, source
        return 0


class Index:
    """Finds the slots whose boxes a probe meets. An update that fails leaves it sound, to be repeated."""

    def __init__(self, field: Field) -> None:
        self.field = field

    def update(self, slot: int) -> int:
        """Take note of a slot's box and shelf. Shelf 0 takes it out."""
        return 0

    def tidy(self) -> int:
        """Follow a run of updates."""
        return 0

    def search(self, probe: boxes.Probe, wanted: int, found: Keys) -> int:
        """Add each slot on the `wanted` shelves that the probe meets, once and in any order."""
        box, shelves = boxes.boxes(self.field.boxes, 0), memory.octets(self.field.shelves, 0)
        for slot in range(self.field.count):
            if wanted & num.bit(shelves[slot]) and boxes.meets(probe, box[slot]):
                found.add(slot)
        return 0

    def stride(self, wanted: int) -> float:
        """Return a length over which a search finds only a few boxes."""
        return math.inf

    def occupancy(self) -> float:
        """Return the boxes in an occupied cell or leaf, on average; 0 if there are no cells."""
        return 0.0

    def regions(self) -> list[tuple[float, float, float, float]]:
        """Return the occupied leaves, to draw."""
        return []
