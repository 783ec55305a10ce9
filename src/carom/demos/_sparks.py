"""Bursts of sparks. They are only for show, so they stay out of the world."""

from __future__ import annotations

import math
from collections import deque

from carom import PointLike
from carom.debug import Picture

LIFE = 20  # updates


class Sparks:
    """The bursts that are still glowing."""

    def __init__(self) -> None:
        self.now = 0
        self.bursts: deque[tuple[int, PointLike, str, float]] = deque(maxlen=10)

    def burst(self, place: PointLike, color: str, radius: float = 30) -> None:
        """Set one off."""
        self.bursts.append((self.now, place, color, radius))

    def update(self) -> None:
        """Age them by one step."""
        self.now += 1
        while self.bursts and self.now - self.bursts[0][0] >= LIFE:
            self.bursts.popleft()

    def paint(self, picture: Picture) -> None:
        """Draw each as rays whose tails catch up with their heads."""
        for born, (x, y), color, radius in self.bursts:
            age = (self.now - born) / LIFE
            for ray in range(9):
                angle, reach = born + ray * math.tau / 9, radius * (0.6, 1.0, 0.8)[ray % 3]
                dx, dy, head = reach * math.cos(angle), reach * math.sin(angle), math.sqrt(age)
                picture.line((x + dx * age, y + dy * age), (x + dx * head, y + dy * head), color, width=2)
