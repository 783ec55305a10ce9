"""A thousand small balls that bounce off the table and off each other, for a little Python a ball."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable
from operator import add
from random import Random
from typing import Any

from carom import Circle, Hit, Mover, World

from .table import LEFT, MIDDLE, SHOOTER_WALL, Layer

RADIUS, GRAVITY, DRAG = 3.5, 0.06, 0.988
TOP_SPEED = 8.0  # along each axis; with it a ball cannot step over the thinnest wall


def limited(speeds: Iterable[float], most: float) -> list[float]:
    return [speed if abs(speed) < most else math.copysign(most, speed) for speed in speeds]


class Multiball:
    """All the balls move in one call. Only the few that then touch a solid make their move again, with a `Mover`."""

    def __init__(self, world: World[Any], count: int, random: Random) -> None:
        self.world, self.random = world, random
        self.places: list[float] = []  # x, y, x, y...
        while len(self.places) < 2 * count:
            place = random.uniform(LEFT + 10, SHOOTER_WALL - 10), random.uniform(190, 600)
            if not world.query(Circle(place, RADIUS), mask=Layer.SOLID):
                self.places += place
        self.speeds = [random.uniform(-3, 3) for _ in self.places]
        # As sensors they still pair, but do not block each other's movers.
        meets = Layer.SMALL_BALL | Layer.SOLID | Layer.DRAIN
        shape, places = Circle((0, 0), RADIUS), array("d", self.places)
        self.balls = world.add_many(shape, places, layer=Layer.SMALL_BALL, mask=meets, sensor=True)
        self.movers = [Mover(ball, bounce=0.6) for ball in self.balls]
        self.first_id = self.balls[0].id

    def update(self) -> list[Hit]:
        """Move every ball one step, and return their hits on the table."""
        speeds = self.speeds
        speeds[1::2] = [speed * DRAG + GRAVITY for speed in speeds[1::2]]
        if max(map(abs, speeds)) > TOP_SPEED:
            speeds[:] = limited(speeds, TOP_SPEED)
        before, places = self.places, list(map(add, self.places, speeds))
        self.places = places
        self.balls.place(array("d", places))

        # Asked together, before anything moves again, the three questions share one search.
        blocked, drained = self.rows_on(Layer.SOLID), self.rows_on(Layer.DRAIN)
        self.bounce_off_each_other()

        hits: list[Hit] = []
        for row in blocked:
            mover, xy = self.movers[row], slice(2 * row, 2 * row + 2)
            mover.collider.position = before[xy]
            move = mover.move(speeds[xy])
            places[xy] = move.position
            speeds[xy] = limited(move.deflect(speeds[xy]), 0.75 * TOP_SPEED)
            hits += move.hits
        for row in drained:
            xy, across = slice(2 * row, 2 * row + 2), self.random.uniform(-1, 1)
            places[xy], speeds[xy] = (MIDDLE + 190 * across, 30 + 60 * across * across), (1.5 * across, 1.0)
            self.balls[row].position = places[xy]
        return hits

    def rows_on(self, layer: Layer) -> list[int]:
        """Return the rows of the balls that touch something on `layer`."""
        return [ball - self.first_id for ball in dict.fromkeys(self.world.pair_buffer(Layer.SMALL_BALL, layer)[::2])]

    def bounce_off_each_other(self) -> None:
        """Change speeds only, never places, so that a crowd cannot press a ball into a wall."""
        places, speeds, first = self.places, self.speeds, self.first_id
        ids = iter(self.world.pair_buffer(Layer.SMALL_BALL, Layer.SMALL_BALL))
        for a, b in zip(ids, ids, strict=True):
            i, j = 2 * (a - first), 2 * (b - first)
            dx, dy = places[i] - places[j], places[i + 1] - places[j + 1]
            closing = (speeds[j] - speeds[i]) * dx + (speeds[j + 1] - speeds[i + 1]) * dy
            if closing > -2:  # balls that rest on each other are eased apart too
                kick = (0.85 * closing + 2) / (dx * dx + dy * dy + 1)
                dx, dy = dx * kick, dy * kick
                speeds[i] += dx
                speeds[i + 1] += dy
                speeds[j] -= dx
                speeds[j + 1] -= dy
