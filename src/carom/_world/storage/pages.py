"""The table of saved pages of rows, which snapshots share, and the list of the pages that have changed since.

A table is a list of directories, and a directory is a list of pages. Neither changes once it is made, so a new table
copies only the directories in which a page differs. `None` stands for a page with no rows.
"""

from __future__ import annotations

from typing import Any

from ..._native import memory
from ..._native.keys import Slots
from ..._native.runtime import Block
from . import rows

PAGE_ROWS = 16  # small, so that moving colliders that lie among still ones drag few of them along
DIRECTORY_PAGES = 64


class Pages:
    """Each of the first `count` pages is either listed in `unsaved`, or marked `SAVED` and the same as in `table`."""

    def __init__(self, marks: Block) -> None:
        self.marks = marks
        self.table: list[Any] = []
        self.unsaved = Slots()
        self.count = self.dropped = 0  # so many of the unsaved pages, the first, are gone from the table
        self.objects_changed = True  # whether any slot has another collider, shape or data than in the table

    def unsave(self, slot: int) -> int:
        """Call before writing anything of a slot's that a snapshot keeps. It cannot fail."""
        marks, number = memory.octets(self.marks, 0), slot // PAGE_ROWS
        if marks[slot] & rows.SAVED:
            for other in range(number * PAGE_ROWS, (number + 1) * PAGE_ROWS):
                marks[other] &= 255 - rows.SAVED
            self.unsaved.add(number)
        return 0

    def cover(self, slots: int) -> int:
        """List as unsaved the pages of so many slots that the table has never held."""
        count = (slots + PAGE_ROWS - 1) // PAGE_ROWS
        if count > self.count:
            memory.ints(self.unsaved.block, count + 1)
            missing = (count + DIRECTORY_PAGES - 1) // DIRECTORY_PAGES - len(self.table)
            self.table = self.table + [[None] * DIRECTORY_PAGES] * missing
            for number in range(self.count, count):
                self.unsaved.add(number)
            self.count = count
        return 0

    def unsave_differing(self, table: list[Any]) -> int:
        """List as unsaved the pages that another table, of the same length, has otherwise."""
        for place in range(len(table)):
            mine, theirs = self.table[place], table[place]
            for k in range(0 if mine is theirs else DIRECTORY_PAGES):
                if mine[k] is not theirs[k]:
                    self.unsave((place * DIRECTORY_PAGES + k) * PAGE_ROWS)
        return 0

    def padded(self, table: list[Any]) -> list[Any]:
        """Return an earlier table at the present one's length."""
        missing = len(self.table) - len(table)
        return table + [[None] * DIRECTORY_PAGES] * missing if missing else table

    def number_at(self, index: int) -> int:
        return memory.ints(self.unsaved.block, 0)[index]

    def put(self, table: list[Any], number: int, page: object) -> int:
        """Put a page in a table that began as a copy of the present one."""
        place = number // DIRECTORY_PAGES
        directory = table[place]
        if directory is self.table[place]:
            table[place] = directory = directory[:]
        directory[number % DIRECTORY_PAGES] = page
        return 0

    def adopt(self, table: list[Any]) -> int:
        """Call once the rows are the same as in a table."""
        marks = memory.octets(self.marks, 0)
        for k in range(self.unsaved.count):
            first = self.number_at(k) * PAGE_ROWS
            for slot in range(first, first + PAGE_ROWS):
                marks[slot] |= rows.SAVED
        self.table, self.objects_changed = table, False
        self.unsaved.count = self.dropped = 0
        return 0

    def drop_unsaved(self) -> object:
        """Forget the pages that may hold removed colliders. Returns the old table, to be let go outside the world."""
        released = self.table
        if self.objects_changed and self.dropped < self.unsaved.count:
            table = self.table[:]
            for k in range(self.dropped, self.unsaved.count):
                self.put(table, self.number_at(k), None)
            self.table, self.dropped = table, self.unsaved.count
        return released


def page_in(table: list[Any], number: int) -> Any:
    directory = table[number // DIRECTORY_PAGES]
    return directory[number % DIRECTORY_PAGES]
