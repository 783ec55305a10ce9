"""What movers need to know of a world's recent past."""

from __future__ import annotations

from typing import Any

MOST_LEGS = 1024  # kept for a fast mover's path, should its world never step


class MotionLog:
    def __init__(self) -> None:
        self.clock = 1  # counts steps and movers' moves
        self.step_clock = self.move_clock = 0  # the clock after the latest of each
        self.expiry = 0  # a solid's last move is over if it began before this
        self.fast_solids: dict[int, Any] = {}  # by id: those that something other than a mover has moved
        self.legs: dict[int, list[complex]] = {}  # where each fast mover has turned since the last step
        self.moves: dict[int, Any] = {}  # each mover's last result

    def copy(self) -> MotionLog:
        twin = MotionLog()
        twin.load((self.clock, self.step_clock, self.move_clock, self.expiry), self.fast_solids, self.legs)
        twin.moves = self.moves.copy()
        return twin

    def load(self, clocks: tuple[int, ...], fast_solids: dict[int, Any], legs: dict[int, list[complex]]) -> int:
        self.clock, self.step_clock, self.move_clock, self.expiry = clocks
        self.fast_solids, self.legs = fast_solids.copy(), legs.copy()
        return 0

    def load_moves(self, moves: dict[int, Any]) -> int:
        self.moves = moves
        return 0

    def forget(self, identity: int) -> int:
        self.fast_solids.pop(identity, None)
        self.legs.pop(identity, None)
        self.moves.pop(identity, None)
        return 0

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    def note_move(self, identity: int, result: object, legs: list[complex] | None) -> int:
        if legs:
            self.legs[identity] = self.legs.get(identity, [])[-MOST_LEGS:] + legs
        self.moves[identity] = result
        self.move_clock = self.tick()
        return 0

    def note_step(self) -> int:
        self.legs.clear()
        # A solid's last move is over once the movers have had their turn after it, or a whole step has gone by.
        self.expiry = max(self.step_clock, self.move_clock)
        self.step_clock = self.tick()
        return 0
