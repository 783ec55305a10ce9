"""The slots whose static solids have changed, for readers that keep their own copy of the level."""

from ..._native import memory
from ..._native.keys import Slots
from ..._native.runtime import Block


class StaticLog:
    """A reader remembers how many entries it has read. If that is less than `dropped`, it reads every slot again."""

    def __init__(self) -> None:
        self.slots, self.dropped = Slots(), 0
        self.static = Block()  # whether each slot held a static solid when it was last noted
        self.on = False

    def note(self, slot: int, static: bool, slots: int) -> int:
        """Take note of a slot that may have changed, in a store of so many slots."""
        before = memory.octets(self.static, slot + 1)
        if static or before[slot]:
            if self.slots.count > 2 * slots + 64:
                self.dropped, self.slots.count = self.dropped + self.slots.count, 0
            self.slots.add(slot)
            before[slot] = static
        return 0
