"""A thousand shapes of every kind, all tested against each other every frame."""

from __future__ import annotations

import math
from array import array
from itertools import compress
from operator import not_
from typing import Any

from carom import AABB, OBB, Capsule, Circle, Compound, Point, Polygon, Polyline, Sector, Segment, Shape, Vec2
from carom.debug import Picture

from ._game import COUNTING, GOLD, HEIGHT, NIGHT, SETTINGS, WHITE, WIDTH, Control, Game, Input

STAR = Polygon([Vec2(0, -5 if corner % 2 else -11).rotated(corner * math.tau / 10) for corner in range(10)])
KINDS: tuple[tuple[Shape, str, str], ...] = (  # a shape, its colour alone, and its colour while it touches another
    (Circle((0, 0), 6), "#27618a", "#6fdcff"),
    (AABB(-6, -4.5, 12, 9), "#2a6d66", "#6ff2c8"),
    (OBB((0, 0), 16, 6, 0.5), "#3f5299", "#9db4ff"),
    (Capsule((-6, 0), (6, 0), 3), "#5f4796", "#c9a6ff"),
    (Sector((-4, 0), 13, 0, 1.2), "#87405f", "#ff8fbd"),
    (Polygon.regular((0, 0), 7, 5), "#3c7046", "#a4f28a"),
    (Polygon([(-8, -7), (9, 0), (-8, 7), (-3, 0)]), "#8a4a40", "#ff9a7a"),
    (Polygon.regular((0, 0), 8, 6), "#27618a", "#6fdcff"),
    (Polygon([(-7, -7), (7, -7), (7, 7), (-7, 7)], [[(-4, -4), (4, -4), (4, 4), (-4, 4)]]), "#3f5299", "#9db4ff"),
    (Polyline([(-9, 3), (-3, -3), (3, 3), (9, -3)]), "#7d68b8", "#e2ceff"),
    (Compound([Circle((-5, 0), 3.5), Circle((5, 0), 3.5), AABB(-5, -1, 10, 2)]), "#87405f", "#ff8fbd"),
    (Segment((-9, 0), (9, 0)), "#66759c", WHITE),
    (Point((0, 0)), "#66759c", WHITE),
)
SHAPES, PROBE = 1, 2  # layers
WIDEST = 24  # of the kinds
CRUISE = 0.6  # the top speed along each axis of a shape that is left alone
PULSE_RADIUS, PULSE_TIME = 150, 24


class Swarm(Game):
    """The speeds live in flat arrays, and move every shape in one call a frame."""

    name, title = "swarm", "Swarm"
    blurb = "Shapes of every kind light up where they touch. Plough through them and catch the stars."
    counts, _usual_count, _most = (100, 300, 1000, 3000, 10_000), 1000, 100_000
    controls = (
        Control("left", "Left", "◀", touch=True),
        Control("right", "Right", "▶", touch=True),
        Control("up", "Up", "▲", touch=True),
        Control("down", "Down", "▼", touch=True),
        Control("space", "Pulse", "◎", touch=True),
        *COUNTING,
        Control("t", "Schedule", "T"),
        *SETTINGS,
    )

    def _start(self) -> None:
        self.probe = self.world.add(Circle((0, 0), 20), (WIDTH / 2, HEIGHT / 2), layer=PROBE, mask=0)
        self.star = self.world.add(STAR.scaled(1.6), mask=0, layer=PROBE)
        self.pulse = self.time = 0
        self.hide_star()
        self.fill()

    def fill(self) -> None:
        count, uniform = self.count or 0, self.random.uniform
        scale = min(2.5, math.sqrt(1000 / count))  # the screen stays equally crowded
        kinds = [shape.scaled(scale, (0, 0)) for shape, _, _ in KINDS]
        self.sides = sides(WIDEST * scale)
        places = [(uniform(0, WIDTH), uniform(0, HEIGHT)) for _ in range(count)]
        self.speeds = array("d", [uniform(-CRUISE, CRUISE) for _ in range(2 * count)])  # x, y, x, y...
        self.spins = array("d", [0.0 if row % len(KINDS) < 2 else uniform(-0.03, 0.03) for row in range(count)])
        self.touching = bytearray(count)
        shapes = [kinds[row % len(kinds)] for row in range(count)]
        self.batch = self.world.add_many(shapes, places, data=list(range(count)), layer=SHAPES)
        self.by_kind = [list(self.batch)[kind :: len(KINDS)] for kind in range(len(KINDS))]

    def hide_star(self) -> None:
        self.star.position = self.random.uniform(60, WIDTH - 60), self.random.uniform(120, HEIGHT - 60)
        self.worth = 300

    def _change_setting(self, key: str) -> None:
        if key == "t":
            self.schedule = not self.schedule
            self._announce("Slow shapes tested less often" if self.schedule else "Every shape tested every frame")
        super()._change_setting(key)

    def _play(self, keys: Input) -> None:
        if len(self.batch) != self.count:
            self.world.remove(self.batch)
            self.fill()
        self.steer(keys)
        self.drift()

        events = self.world.step()
        self.touching = touching = bytearray(len(self.batch))
        for a, b in events.touching():
            touching[a.data] = touching[b.data] = 1
        speeds = self.speeds
        for a, b in events.entered():  # equal masses, meeting head on, trade velocities
            i, j = 2 * a.data, 2 * b.data
            speeds[i : i + 2], speeds[j : j + 2] = speeds[j : j + 2], speeds[i : i + 2]

    def drift(self) -> None:
        """Wrapping around and slowing down can wait, so each frame sees to one side and to a part of the speeds."""
        outside, jump = self.sides[self.time % 4]
        for shape in self.world.query(outside, mask=SHAPES):
            shape.position += jump
        for k in range(self.time % 16, len(self.speeds), 16):
            if not -CRUISE < self.speeds[k] < CRUISE:
                self.speeds[k] *= 0.65
        self.batch.shift(self.speeds, self.spins)
        self.time += 1

    def steer(self, keys: Input) -> None:
        probe = self.probe
        way = Vec2(keys.axis("left", "right"), keys.axis("up", "down")) * 5
        if keys.pointer and keys.pointer_down:
            way = (keys.pointer - probe.position) * 0.1
        x, y = probe.position + way.normalized() * min(way.length, 5)
        probe.position = min(max(x, 0), WIDTH), min(max(y, 0), HEIGHT)

        self.pulse = max(self.pulse - 1, 0) or PULSE_TIME * ("space" in keys.held)
        reach = Circle(probe.position, PULSE_RADIUS) if self.pulse == PULSE_TIME else probe
        for shape in self.world.query(reach, mask=SHAPES):
            k = 2 * shape.data
            self.speeds[k], self.speeds[k + 1] = (shape.position - probe.position).normalized() * 3.5

        self.star.angle += 0.04
        self.worth = max(self.worth - 1, 10)
        if probe.overlaps(self.star):
            self.score += self.worth
            self.sparks.burst(self.star.position, GOLD, 70)
            self.hide_star()

    def _autopilot(self) -> Input:
        target = self.probe.position + (self.star.position - self.probe.position).normalized() * 25
        return Input(frozenset({"space"} if self.frame % 240 == 200 else ()), pointer=target, pointer_down=True)

    def _paint(self, picture: Picture) -> None:
        for kind, (shapes, (_, alone, lit)) in enumerate(zip(self.by_kind, KINDS, strict=True)):
            touching = self.touching[kind :: len(KINDS)]
            picture.add(list(compress(shapes, map(not_, touching))), fill=alone)
            picture.add(list(compress(shapes, touching)), fill=lit)
        if self.pulse:
            ring = Circle(self.probe.position, 20 + (PULSE_RADIUS - 20) * (1 - self.pulse / PULSE_TIME))
            picture.add(ring, stroke=WHITE, width=self.pulse / 6)
        picture.add(self.star, fill=GOLD, stroke=WHITE, width=2)
        picture.add(self.probe, fill=NIGHT, stroke=WHITE, width=4)
        size = max(self.smallest_text, 14)
        picture.add(AABB(0, 0, 130 + 5 * size, 62 + 2.4 * size), fill=NIGHT + "e0")  # behind the score
        picture.text(f"{len(self.batch):,} shapes", (16, 48 + 1.2 * size), GOLD, size=size)

    def _details(self) -> dict[str, Any]:
        return {"probe_x": self.probe.x, "probe_y": self.probe.y}


def sides(margin: float) -> list[tuple[AABB, tuple[float, float]]]:
    """Return the area beyond each side's margin, and the jump from there to just outside the opposite side."""
    far, width, height = 500, WIDTH + margin, HEIGHT + margin
    return [
        (AABB.from_bounds(-far, -far, -margin, height + far), (width, 0)),
        (AABB.from_bounds(width, -far, width + far, height + far), (-width, 0)),
        (AABB.from_bounds(-far, -far, width + far, -margin), (0, height)),
        (AABB.from_bounds(-far, height, width + far, height + far), (0, -height)),
    ]
