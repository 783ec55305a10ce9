# cython: nonecheck=False
"""Positions that other movers take during one move, before any collider is changed."""

from ..._geometry.bodies import structs
from ..._native import memory
from ..._native.keys import Slots
from ..._native.runtime import Block
from ..storage.store import Store


class Overlay:
    def __init__(self, store: Store) -> None:
        self.store, self.slots, self.bodies = store, Slots(), Block()

    def find(self, slot: int) -> int:
        slots, index = memory.ints(self.slots.block, 0), self.slots.count - 1
        while index >= 0 and slots[index] != slot:
            index -= 1
        return index

    def body(self, slot: int) -> structs.Body:
        index = self.find(slot) if self.slots.count else -1
        return structs.body(self.store.bodies, slot) if index < 0 else structs.body(self.bodies, index)

    def place(self, slot: int, position: complex) -> int:
        """Note where a mover now is. Every body that `body` has returned is then void."""
        if self.find(slot) < 0:
            structs.copy_body(structs.body(self.bodies, self.slots.count), structs.body(self.store.bodies, slot))
            self.slots.add(slot)
        self.body(slot).position = position
        return 0

    def listed(self) -> list[tuple[int, complex]]:
        found = []
        for index in range(self.slots.count):
            found.append((memory.ints(self.slots.block, 0)[index], structs.body(self.bodies, index).position))
        return found

    def clear(self) -> None:
        self.slots.count = 0
