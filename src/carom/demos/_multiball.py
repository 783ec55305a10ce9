"""A thousand small balls that bounce off the table and off each other, with Python only for those that touch."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from random import Random
from typing import Any

from carom import Circle, Collider, Events, Hit, Mover, World

from ._table import LEFT, MIDDLE, SHOOTER_WALL, Layer

RADIUS, GRAVITY, DRAG = 3.5, 0.24, 0.953  # a ball feels the last two every fourth step
TOP_SPEED = 8.0  # with it a ball cannot step over the thinnest wall
REBOUND = 6.0  # the top speed off the table


class Multiball:
    """All the balls move in one call. Only the few that then touch a solid make their move again, with a `Mover`."""

    def __init__(self, world: World[Any], count: int, random: Random) -> None:
        self.random, self.steps = random, 0
        places: list[tuple[float, float]] = []
        while len(places) < count:
            place = random.uniform(LEFT + 10, SHOOTER_WALL - 10), random.uniform(190, 600)
            if not world.query(Circle(place, RADIUS), mask=Layer.SOLID):
                places.append(place)
        self.speeds = array("d", [random.uniform(-3, 3) for _ in range(2 * count)])  # x, y, x, y...
        # As sensors they still pair, but do not block each other's movers. A ball's data is its place in `speeds`.
        meets, data = Layer.SMALL_BALL | Layer.SOLID | Layer.DRAIN, range(0, 2 * count, 2)
        self.balls = world.add_many(
            Circle((0, 0), RADIUS), places, data=data, layer=Layer.SMALL_BALL, mask=meets, sensor=True
        )
        self.movers = {ball: Mover(ball, bounce=0.6) for ball in self.balls}

    def fall(self) -> None:
        """Move every ball, before the world's step."""
        self.steps += 1
        quarter = slice(2 * (self.steps % 4) + 1, None, 8)
        self.speeds[quarter] = array("d", [speed * DRAG + GRAVITY for speed in self.speeds[quarter]])
        self.balls.shift(self.speeds)

    def bounce(self, events: Events[Any]) -> list[Hit]:
        """Answer the step's events, and return the balls' hits on the table."""
        hits: list[Hit] = []
        for ball in dict.fromkeys(ball for ball, _ in events.touching(Layer.SMALL_BALL, Layer.SOLID)):
            speed = self.speeds[ball.data], self.speeds[ball.data + 1]
            ball.position -= speed
            move = self.movers[ball].move(speed)
            after = move.deflect(speed)
            if after.length > REBOUND:
                after = after.normalized() * REBOUND
            self.speeds[ball.data], self.speeds[ball.data + 1] = after
            hits += move.hits
        self.bounce_apart(events.touching(Layer.SMALL_BALL, Layer.SMALL_BALL, all=True))  # none is ever removed
        for ball, _ in events.touching(Layer.SMALL_BALL, Layer.DRAIN):
            across = self.random.uniform(-1, 1)
            ball.teleport((MIDDLE + 190 * across, 30 + 60 * across * across))
            self.speeds[ball.data], self.speeds[ball.data + 1] = 1.5 * across, 1.0
        return hits

    def bounce_apart(self, pairs: Iterable[tuple[Collider[int], Collider[int]]]) -> None:
        """Change speeds only, never places, so that a crowd cannot press a ball into a wall."""
        speeds, most = self.speeds, TOP_SPEED * TOP_SPEED
        for a, b in pairs:
            i, j, dx, dy = a.data, b.data, a.x - b.x, a.y - b.y
            ax, ay, bx, by = speeds[i], speeds[i + 1], speeds[j], speeds[j + 1]
            closing = (bx - ax) * dx + (by - ay) * dy
            if closing > -2.0:  # balls that rest on each other are eased apart too
                kick = (0.85 * closing + 2.0) / (dx * dx + dy * dy + 1.0)
                ax, ay, bx, by = ax + dx * kick, ay + dy * kick, bx - dx * kick, by - dy * kick
                if ax * ax + ay * ay < most and bx * bx + by * by < most:
                    speeds[i], speeds[i + 1], speeds[j], speeds[j + 1] = ax, ay, bx, by
