"""Pinball: a ball that is a `Mover`, and flippers that are `fast` solids, so they strike it anywhere in their swing."""

from __future__ import annotations

from typing import Any

from carom import AABB, Circle, Collider, Hit, Mover, Polygon, Vec2
from carom.debug import Picture

from ._game import (
    COUNTING,
    CYAN,
    GOLD,
    GRAY,
    GREEN,
    RED,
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
from ._multiball import Multiball
from ._table import MIDDLE, OUTLINE, PLUNGER, SHOOTER_WALL, Layer, Table

GRAVITY, TOP_SPEED = 0.14, 17
KICKS = {"bumper": (6.0, 100), "sling": (4.5, 10), "target": (1.5, 250), "windmill": (0.5, 25)}  # speed, points
BONUS_BALLS, BONUS_TIME = 200, 720
SAVE_TIME, LAUNCH_WAIT, STILL_TIME, LONGEST_FLIP = 400, 600, 180, 600  # in updates
# Kicks feed the ball energy, so it could bounce for ever. They stop after this much without a flipper touching it.
MOST_SLING_KICKS, KICK_TIME = 4, 1200
HINTS = (
    ("Lanes raise\nthe multiplier", 400, GREEN),
    ("Targets start\na multiball", 455, GOLD),
    ("Hold and release\nto launch", 540, GRAY),
)
HINT_SIZE = 15  # larger hints would cover the table, so a small screen goes without
ROD = AABB(PLUNGER.x - 8, PLUNGER.y + 10, 16, 40)


class Pinball(Game):
    """The table's parts move first, and the movers last, so that they feel the flippers."""

    name, title = "pinball", "Pinball"
    blurb = "Light the three lanes to raise the multiplier. Drop the six targets for a multiball."
    counts, _usual_count, _most = (1, 100, 300, 1000), 1, 3000
    _halves = ("left", "right")
    controls = (
        Control("left", "Left flipper", "◀", touch=True),
        Control("right", "Right flipper", "▶", touch=True),
        Control("space", "Plunger (hold)", "▼", touch=True),
        Control("m", "1,000 balls", "M"),
        *COUNTING,
        *SETTINGS,
    )

    def _start(self) -> None:
        self.table = Table(self.world)
        self.scenery, self.hints = self.paint_scenery(), Picture()
        for text, y, color in HINTS:
            self.hints.text(text, (795, y), color, size=HINT_SIZE)
        self.ball = self.world.add(Circle((0, 0), 9), PLUNGER, layer=Layer.BALL, fast=True)
        self.mover = Mover(self.ball, bounce=0.35)
        self.velocity = Vec2(0, 0)
        self.multiball: Multiball | None = None
        self.raised = [0.0, 0.0]  # each flipper, from 0 at rest to 1
        self.held_for = [0, 0]
        self.lit: set[Collider[Any]] = set()
        self.flashing: dict[Collider[Any], int] = {}
        self.lives, self.multiplier, self.pull, self.bonus_until, self.safe_until = 3, 1, 0.0, 0, 0
        self.save_unused = True
        self.waited = self.sling_kicks = self.flipped_at = 0
        self.still_at, self.still_since = PLUNGER, self.frame

    def _thumbs(self) -> tuple[list[str], list[str]]:
        return ["left"], ["space", "right"]

    @property
    def balls(self) -> int:
        return 1 + (len(self.multiball.balls) if self.multiball else 0)

    def _change_setting(self, key: str) -> None:
        if key == "m":
            self.count = 1 if self.count == 1000 else 1000
        super()._change_setting(key)

    def _play(self, keys: Input) -> None:
        self.work_table(keys)
        self.count_balls()
        if self.multiball:
            self.multiball.fall()

        events = self.world.step()
        for _, lane in events.entered(Layer.BALL, Layer.LANE):
            self.light(lane)
        for _ in events.entered(Layer.BALL, Layer.DRAIN):
            self.drain()

        velocity = self.velocity + (0, GRAVITY)
        velocity = velocity.normalized() * min(velocity.length, TOP_SPEED)
        move = self.mover.move(velocity)
        self.velocity = move.deflect(velocity)
        for hit in move.hits:
            self.strike(hit)
        self.free_stuck_ball()
        if self.multiball:
            self.multiball.recycle(events)
            struck = events.entered(Layer.SMALL_BALL, Layer.SOLID)
            self.score += 10 * self.multiplier * sum(part.data == "bumper" for _, part in struck)

    def light(self, lane: Collider[Any]) -> None:
        self.score += 500 * self.multiplier
        self.lit.add(lane)
        if len(self.lit) == len(self.table.lanes):
            self.lit.clear()
            self.multiplier += 1
            self._announce(f"Multiplier x{self.multiplier}")

    def work_table(self, keys: Input) -> None:
        touched = keys.pointer if keys.pointer_down else None
        for side, (key, sign) in enumerate((("left", 1), ("right", -1))):
            up = key in keys.held or (touched is not None and sign * (WIDTH / 2 - touched[0]) > 0)
            self.held_for[side] = self.held_for[side] + 1 if up else 0
            up = 0 < self.held_for[side] <= LONGEST_FLIP  # or a raised flipper could hold the ball for ever
            self.raised[side] = min(max(self.raised[side] + (0.25 if up else -0.12), 0), 1)
            self.table.flippers[side].angle = sign * (0.5 - 0.95 * self.raised[side])
            self.table.windmills[side].angle += sign * 0.05
        self.work_plunger(bool(keys.held & {"space", "down"} or touched))

    def work_plunger(self, pulling: bool) -> None:
        if self.ball.distance(self.table.plunger) > 2:
            self.pull, self.waited = 0, 0
            return
        self.waited += 1
        if pulling and self.waited < LAUNCH_WAIT:
            self.pull = min(self.pull + 0.025, 1)
        elif self.pull or self.waited >= LAUNCH_WAIT:
            self.velocity = Vec2(0, -12.2 - 4 * self.pull - self.random.uniform(0, 0.3))
            self.sling_kicks, self.flipped_at = 0, self.frame
            if self.save_unused:
                self.save_unused, self.safe_until = False, self.frame + SAVE_TIME

    def free_stuck_ball(self) -> None:
        """Nudge a ball that has come to rest anywhere but on the plunger or a flipper."""
        if self.waited or self.flipped_at == self.frame or (self.ball.position - self.still_at).length > 20:
            self.still_at, self.still_since = self.ball.position, self.frame
        elif self.frame - self.still_since > STILL_TIME:
            self.velocity, self.still_since = Vec2(self.random.uniform(-3, 3), -3), self.frame

    def strike(self, hit: Hit) -> None:
        part = hit.collider
        if part in self.table.flippers:
            self.sling_kicks, self.flipped_at = 0, self.frame
        if part is None or part.data not in KICKS or self.frame > self.flipped_at + KICK_TIME:
            return
        if part.data == "sling":
            if hit.normal.y > -0.3 or self.sling_kicks == MOST_SLING_KICKS:
                return
            self.sling_kicks += 1
        speed, points = KICKS[part.data]
        self.velocity += hit.normal.rotated(self.random.uniform(-0.1, 0.1)) * speed
        self.score += points * self.multiplier
        self.flashing[part] = self.frame + 8
        self.sparks.burst(hit.point, GOLD, 10 + 6 * speed)
        if part.data == "target":
            part.enabled = False
            if not any(target.enabled for target in self.table.targets):
                self.bonus_until = self.frame + BONUS_TIME
                self._announce("Multiball!")

    def count_balls(self) -> None:
        if self.bonus_until and self.frame >= self.bonus_until:
            self.bonus_until = 0
            for target in self.table.targets:
                target.enabled = True
        wanted = max(self.count or 1, BONUS_BALLS if self.bonus_until else 1)
        if wanted != self.balls:
            if self.multiball:
                self.world.remove(self.multiball.balls)
            self.multiball = Multiball(self.world, wanted - 1, self.random) if wanted > 1 else None

    def drain(self) -> None:
        self.ball.teleport(PLUNGER)
        self.velocity = Vec2(0, 0)
        if self.bonus_until or self.frame < self.safe_until:
            self.safe_until = 0
            self._announce("Ball saved")
        else:
            self.lives, self.multiplier, self.save_unused = self.lives - 1, 1, True
            self._announce(f"Ball {4 - self.lives}" if self.lives else "Game over", over=not self.lives)

    def _autopilot(self) -> Input:
        x, y = self.ball.position + self.velocity * 2
        flip = abs(x - MIDDLE) < 65 and y > 552 - 0.5 * abs(x - MIDDLE) and self.frame % 60 < 56
        pull = self.ball.x > SHOOTER_WALL and self.pull < self.random.uniform(0.1, 3) and self.pull < 1
        return holding(left=flip and x < MIDDLE + 8, right=flip and x > MIDDLE - 8, space=pull)

    def paint_scenery(self) -> Picture:
        """Draw what never changes, once. A Canvas keeps such a beginning as an image."""
        picture, table = Picture(), self.table
        picture.add(Polygon(OUTLINE), fill="#171d3a")
        picture.add(table.lanes, fill="#1d3f43", stroke=GREEN, width=1.5)
        picture.add([*table.rails, table.gate], fill="#59659a")
        picture.add(table.walls, fill="#8391e6")
        picture.add(table.slings, fill="#4a3487", stroke=VIOLET, width=3)
        picture.add(table.bumpers, fill="#8c2748", stroke=RED, width=3)
        picture.add([Circle(bumper.position, 11) for bumper in table.bumpers], fill="#ffb3ba")
        return picture

    def _paint(self, picture: Picture) -> None:
        table = self.table
        picture.extend(self.scenery)
        if self.smallest_text <= HINT_SIZE:
            picture.extend(self.hints)
        picture.text(f"x{self.multiplier}", (MIDDLE, 370), "#2b3566", size=72, align="center")
        if self.multiball:  # a Canvas is quickest when many small shapes come straight after the scenery
            picture.text(f"{self.balls:,} balls", (16, 102), CYAN, size=18)
            picture.add(self.multiball.balls, fill=CYAN)
        picture.add([lane for lane in table.lanes if lane in self.lit], fill=GREEN)
        picture.add(table.targets + table.flippers, fill=GOLD)
        flashing = [part for part in table.slings + table.bumpers if self.flashing.get(part, 0) > self.frame]
        picture.add(flashing, fill=WHITE)
        picture.add(table.windmills, fill=GREEN)
        picture.add(ROD, (0, 28 * self.pull), fill=RED)
        picture.add(self.ball, fill=WHITE, stroke="#aab4d4", width=1.5)
        paint_lives(picture, self.lives, WHITE)

    def _details(self) -> dict[str, Any]:
        left, right = self.raised
        return {"left_flipper": left, "right_flipper": right, "balls": self.balls, "lives": self.lives}
