# cython: nonecheck=False
"""A hash set of pairs of ids, which threads can read without the GIL."""

from typing import Any

from ..._native import memory, num
from ..._native.runtime import Block


class PairSet:
    """Open addressing. An entry is the lower id, then twice the higher id, plus 1 unless the pair was taken out."""

    def __init__(self, room: int) -> None:
        self.block = Block()
        self.size, self.used = 4, 0
        while self.size < 4 * room:
            self.size *= 2
        memory.keys(self.block, 2 * self.size)
        # A snapshot keeps a version. The present one is empty. Any other is the change that makes it from its
        # neighbour, and then that neighbour, which is nearer to the present.
        self.version: list[Any] = []
        self.changes = 0

    def is_full(self) -> bool:
        return 2 * self.used >= self.size or self.changes >= self.size

    def find(self, low: int, high: int) -> int:
        """Return the place of a pair's entry, or the empty place where it belongs."""
        entries = memory.keys(self.block, 0)
        place = num.first((low * 1597334677 + high) * 1597334677 * 1103515245) & (self.size - 1)
        while entries[2 * place + 1] and (entries[2 * place] != low or entries[2 * place + 1] >> 1 != high):
            place = (place + 1) & (self.size - 1)
        return place

    def holds(self, a: int, b: int) -> bool:
        return memory.keys(self.block, 0)[2 * self.find(min(a, b), max(a, b)) + 1] & 1 != 0

    def put(self, a: int, b: int, held: bool) -> int:
        """Add or take out a pair of two different ids. The set must not be full."""
        entries, place = memory.keys(self.block, 0), self.find(min(a, b), max(a, b))
        self.used += entries[2 * place + 1] == 0
        entries[2 * place], entries[2 * place + 1] = min(a, b), 2 * max(a, b) + (1 if held else 0)
        return 0

    def change(self, a: int, b: int, held: bool) -> int:
        """Do the same, as a new version."""
        newer: list[Any] = []
        self.version[:] = a, b, not held, newer
        self.version, self.changes = newer, self.changes + 1
        return self.put(a, b, held)

    def go_to(self, version: list[Any]) -> list[int]:
        """Make a version the present one, and return one id from each pair that changes on the way."""
        way, link = [], version
        while link:
            way.append(link)
            link = link[3]
        changed = [link[0] for link in way]
        for link in reversed(way):
            a, b, held, neighbour = link
            neighbour[:] = a, b, not held, link
            link.clear()
            self.put(a, b, held)
        self.version = version
        return changed

    def listed(self) -> list[tuple[int, int]]:
        entries, found = memory.keys(self.block, 0), []
        for place in range(self.size):
            if entries[2 * place + 1] & 1:
                found.append((entries[2 * place], entries[2 * place + 1] >> 1))
        return found
