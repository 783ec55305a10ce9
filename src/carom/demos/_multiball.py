"""A thousand small balls that bounce off the table and off each other, in one call."""

from __future__ import annotations

from array import array
from random import Random
from typing import Any

from carom import Circle, Events, World

from ._table import LEFT, MIDDLE, SHOOTER_WALL, Layer

RADIUS, GRAVITY, DRAG = 3.5, 0.24, 0.953  # a ball feels the last two every fourth step
BOUNCE = 0.85


class Multiball:
    """The balls are one batch. Their mask leaves out each other, since those hits need no events."""

    def __init__(self, world: World[Any], count: int, random: Random) -> None:
        self.world, self.random, self.steps = world, random, 0
        places: list[tuple[float, float]] = []
        while len(places) < count:
            place = random.uniform(LEFT + 10, SHOOTER_WALL - 10), random.uniform(190, 600)
            if not world.query(Circle(place, RADIUS), mask=Layer.SOLID):
                places.append(place)
        self.velocities = array("d", [random.uniform(-3, 3) for _ in range(2 * count)])  # x, y, x, y...
        meets, data = Layer.SOLID | Layer.DRAIN, range(0, 2 * count, 2)  # a ball's place in `velocities`
        self.balls = world.add_many(Circle((0, 0), RADIUS), places, data=data, layer=Layer.SMALL_BALL, mask=meets)
        self.balls.separate(passes=40)

    def fall(self) -> None:
        """Move every ball, before the world's step."""
        self.steps += 1
        quarter = slice(2 * (self.steps % 4) + 1, None, 8)
        self.velocities[quarter] = array("d", [speed * DRAG + GRAVITY for speed in self.velocities[quarter]])
        self.balls.bounce(self.velocities, 1, BOUNCE)

    def recycle(self, events: Events[Any]) -> None:
        """Bring the balls that have drained back at the top."""
        for ball, _ in events.touching(Layer.SMALL_BALL, Layer.DRAIN):
            across = self.random.uniform(-1, 1)
            ball.teleport((MIDDLE + 190 * across, 30 + 60 * across * across))
            self.velocities[ball.data], self.velocities[ball.data + 1] = 1.5 * across, 1.0
