"""A turret against waves of asteroids: pooled fast bullets, a sector radar, a capsule beam and a shield."""

from __future__ import annotations

import enum
import math
from dataclasses import dataclass
from typing import Any

from carom import AABB, Capsule, Circle, Collider, Point, Polygon, Sector, Vec2
from carom.debug import Picture

from ._game import (
    CYAN,
    GOLD,
    GRAY,
    GREEN,
    HEIGHT,
    RED,
    SCREEN,
    SETTINGS,
    VIOLET,
    WHITE,
    WIDTH,
    Control,
    Game,
    Input,
    holding,
    paint_lives,
)

CENTER = Vec2(WIDTH / 2, HEIGHT / 2)
BARREL = Polygon([(0, -8), (24, -5), (36, -5), (36, 5), (24, 5), (0, 8)])
TRACER = Capsule((-14, 0), (0, 0), 2)
RADII = (11, 22, 42)  # by a rock's size
BULLET_SPEED = 26  # more than the smallest rock is wide, so bullets are `fast`
TURN_SPEED = 0.07


class Layer(enum.IntFlag):
    ROCK, BULLET, BASE, SHIELD, BEAM, RADAR = 1, 2, 4, 8, 16, 32


@dataclass
class Rock:
    size: int
    velocity: Vec2
    spin: float
    health: float
    marked_until: int = 0


class SpaceDefense(Game):
    """Everything is a collider on its own layer, and the rules are loops over one step's events."""

    name, title = "space-defense", "Space defense"
    blurb = "Hold off the asteroids. Rocks that the radar has marked score double; beam and shield share a battery."
    controls = (
        Control("left", "Turn left", "◀", touch=True),
        Control("right", "Turn right", "▶", touch=True),
        Control("space", "Fire", "●", touch=True),
        Control("up", "Beam", "▲", touch=True),
        Control("down", "Shield", "▼", touch=True),
        *SETTINGS,
    )

    def _start(self) -> None:
        add, uniform = self.world.add, self.random.uniform
        self.base = add(Polygon.regular((0, 0), 24, 8), CENTER, layer=Layer.BASE, mask=Layer.ROCK)
        self.shield = add(Circle((0, 0), 64), CENTER, layer=Layer.SHIELD, mask=Layer.ROCK, enabled=False)
        self.beam = add(Capsule((40, 0), (560, 0), 6), CENTER, layer=Layer.BEAM, mask=Layer.ROCK, enabled=False)
        self.radar = add(Sector((0, 0), 280, 0, 0.6), CENTER, layer=Layer.RADAR, mask=Layer.ROCK, sensor=True)
        self.bullets = [
            add(Circle((0, 0), 2), layer=Layer.BULLET, mask=Layer.ROCK, fast=True, enabled=False) for _ in range(8)
        ]
        self.rocks: list[Collider[Rock]] = []
        self.stars = [Point((uniform(0, WIDTH), uniform(0, HEIGHT))) for _ in range(70)]
        self.aim, self.energy, self.lives = -math.pi / 2, 100.0, 5
        self.wave = self.shots = self.reloaded_at = self.recharged_at = 0
        self.pointer: tuple[float, float] | None = None

    def add_rock(self, size: int, position: Vec2, velocity: Vec2) -> None:
        uniform, corners = self.random.uniform, 8 + 3 * size
        reaches = [uniform(0.5, 0.7) if corner % 4 == 1 else uniform(0.85, 1.1) for corner in range(corners)]
        outline = [Vec2(RADII[size] * reach, 0).rotated(math.tau * k / corners) for k, reach in enumerate(reaches)]
        rock = Rock(size, velocity, uniform(-0.03, 0.03), health=size + 1)
        self.rocks.append(self.world.add(Polygon(outline), position, data=rock, layer=Layer.ROCK))

    def next_wave(self) -> None:
        self.wave += 1
        self.lives += self.wave % 3 == 0
        self._announce(f"Wave {self.wave}")
        for rank in range(4 + 2 * self.wave):
            way = Vec2(1, 0).rotated(self.random.uniform(0, math.tau))
            position = CENTER + (way.x * (480 + 22 * rank), way.y * (310 + 22 * rank))
            self.add_rock(2 - rank % 3 // 2, position, -way.rotated(self.random.uniform(-0.5, 0.5)))

    def _play(self, keys: Input) -> None:
        if not self.rocks:
            self.next_wave()
        self.work_turret(keys)
        self.move_things()

        events = self.world.step()
        for _, rock in events.touching(Layer.RADAR, Layer.ROCK):
            rock.data.marked_until = self.frame + 100
        for bullet, rock in events.entered(Layer.BULLET, Layer.ROCK):
            hit = events.impact(bullet, rock)
            self.sparks.burst(hit.point if hit else bullet.position, GOLD, 16)
            bullet.enabled = False  # back to the pool; the loop does not offer it again
            self.damage(rock, 1)
        for _, rock in events.touching(Layer.BEAM, Layer.ROCK):
            self.damage(rock, 0.25)
        for _, rock in events.touching(Layer.SHIELD, Layer.ROCK):
            if contact := rock.contact(self.shield):
                rock.position += contact.push
                rock.data.velocity = contact.normal * 4
        for a, b in events.touching(Layer.ROCK, Layer.ROCK):
            away = (a.position - b.position).normalized() * 0.06
            a.data.velocity += away
            b.data.velocity -= away
        for _, rock in events.entered(Layer.BASE, Layer.ROCK):
            self.world.remove(rock)
            self.sparks.burst(CENTER, RED, 120)
            self.lives = max(self.lives - 1, 0)
        self.rocks = [rock for rock in self.rocks if rock.alive]
        if not self.lives:
            self._announce("Game over", over=True)

    def work_turret(self, keys: Input) -> None:
        self.aim += TURN_SPEED * keys.axis("left", "right")
        if keys.pointer and (
            keys.pointer_down or keys.pointer != self.pointer
        ):  # a resting mouse leaves it to the keys
            self.aim = (keys.pointer - CENTER).angle
        self.pointer = keys.pointer

        spare = next((bullet for bullet in self.bullets if not bullet.enabled), None)
        if ("space" in keys.held or keys.pointer_down) and spare is not None and self.frame >= self.reloaded_at:
            spare.enabled = True
            spare.teleport(CENTER + Vec2(16, 0).rotated(self.aim), self.aim)
            self.shots, self.reloaded_at = self.shots + 1, self.frame + 8

        charged = self.frame >= self.recharged_at
        self.beam.enabled, self.shield.enabled = charged and "up" in keys.held, charged and "down" in keys.held
        self.energy = min(self.energy + 0.2 - 1.2 * self.beam.enabled - 0.9 * self.shield.enabled, 100)
        if self.energy <= 0:
            self.energy, self.recharged_at = 0, self.frame + 120
        self.beam.angle = self.aim
        self.radar.angle += 0.03

    def move_things(self) -> None:
        for bullet in self.bullets:
            if bullet.enabled:
                bullet.enabled = bullet.overlaps(SCREEN)
                bullet.position += Vec2(BULLET_SPEED, 0).rotated(bullet.angle)
        for rock in self.rocks:
            cruise = (CENTER - rock.position).normalized() * (0.7 + 0.05 * self.wave - 0.12 * rock.data.size)
            rock.data.velocity += (cruise - rock.data.velocity) * 0.012
            rock.position += rock.data.velocity
            rock.angle += rock.data.spin

    def damage(self, rock: Collider[Rock], amount: float) -> None:
        rock.data.health -= amount
        if rock.data.health > 0:
            return
        size = rock.data.size
        self.world.remove(rock)
        self.score += (50, 20, 10)[size] * (2 if rock.data.marked_until > self.frame else 1)
        self.sparks.burst(rock.position, WHITE, 2.2 * RADII[size])
        outward = (rock.position - CENTER).normalized()
        for side in (-1, 1) if size else ():
            way = outward.rotated(side * self.random.uniform(1.0, 1.7))
            self.add_rock(size - 1, rock.position + way * RADII[size - 1], way * 1.8)

    def _autopilot(self) -> Input:
        for rock, gap in self.world.nearest(self.base, mask=Layer.ROCK, within=210):
            ahead = rock.position + rock.data.velocity * (gap / BULLET_SPEED)
            error = math.remainder((ahead - CENTER).angle - self.aim, math.tau)
            beam = abs(error) < 0.1 and self.energy > (45 if self.beam.enabled else 95)
            left, right = error < -TURN_SPEED / 2, error > TURN_SPEED / 2
            return holding(left=left, right=right, space=abs(error) < 0.3, up=beam, down=gap < 45)
        return Input()

    def _paint(self, picture: Picture) -> None:
        picture.add(self.stars, fill="#39446b")
        picture.add(self.radar, fill="#12302f")
        for radius in (140, 280):
            picture.add(Circle(CENTER, radius), stroke="#1b4440")
        picture.line(CENTER, CENTER + Vec2(280, 0).rotated(self.radar.angle + 0.3), "#2f8f6c", width=2)
        reach = CENTER + Vec2(600, 0).rotated(self.aim)
        sight = self.world.raycast(CENTER, reach, mask=Layer.ROCK)
        picture.line(CENTER, sight.point if sight else reach, "#5a3040")
        for rock in self.rocks:
            marked = rock.data.marked_until > self.frame
            picture.add(rock, fill="#24564b" if marked else "#3a4160", stroke=GREEN if marked else "#aab4d4", width=2)
        for bullet in self.bullets:
            if bullet.enabled:
                picture.add(TRACER, bullet.position, bullet.angle, fill=GOLD)
        if self.beam.enabled:
            picture.add(self.beam, fill=WHITE, stroke=VIOLET, width=4 + self.frame % 3)
        if self.shield.enabled:
            picture.add(self.shield, fill=CYAN + "30", stroke=CYAN, width=3)
        picture.add(self.base, fill="#1d3b63", stroke=CYAN, width=3)
        picture.add(BARREL, CENTER, self.aim, fill=WHITE)
        picture.add(Circle(CENTER, 11), fill=CYAN, stroke=WHITE, width=2)
        paint_lives(picture, self.lives, RED)
        picture.add(AABB(16, 574, 160, 10), fill="#232b45")
        picture.add(AABB(16, 574, 1.6 * self.energy, 10), fill=VIOLET if self.frame >= self.recharged_at else RED)
        picture.text("Battery", (16, 568 - max(self.smallest_text, 14)), GRAY, size=14)
        picture.text(f"Wave {self.wave}", (WIDTH - 16, 568), GRAY, size=18, align="right")

    def _details(self) -> dict[str, Any]:
        return {"aim": self.aim, "shots": self.shots, "lives": self.lives, "wave": self.wave}
