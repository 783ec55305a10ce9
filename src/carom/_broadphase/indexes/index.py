"""What every index works on and offers. The base class itself is brute force."""

import math

from ..._native import boxes, memory, num
from ..._native.keys import Keys
from ..._native.runtime import Block
from . import cells


class Field:
    """A box and a shelf for each slot. Boxes on one shelf pair alike, and an index keeps each shelf apart."""

    def __init__(self) -> None:
        self.boxes, self.shelves, self.partners = Block(), Block(), Block()
        self.count = 0
        memory.words(self.partners, cells.SHELVES)  # for each shelf, a bit for each shelf that it can pair with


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

    def expect(self, wanted: int, searches: int) -> int:
        """Get ready for so many searches of these shelves. No search is under way."""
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
