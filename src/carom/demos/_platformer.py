"""A platformer on a Tiled map: slopes, steps, ledges, lifts, crates, a conveyor, and guards with a cone of sight."""

from __future__ import annotations

import enum
import math
from pathlib import Path
from typing import Any

from carom import AABB, Capsule, Circle, Collider, Mover, Polygon, Sector, Vec2, World, tiled
from carom.debug import Picture

from ._game import (
    CYAN,
    GOLD,
    GREEN,
    HEIGHT,
    NIGHT,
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

MAP = Path(__file__).with_name("platformer.tmx")
UP = (0, -1)
EDGE = 30.0  # the walls at the map's two ends stay out of view
RUN, JUMP, GRAVITY, TOP_FALL = 4.0, 11.5, 0.55, 14.0
REACH = 25  # from the player's middle to a flag's pole
GRACE = 6  # a jump still works this many updates before landing, or after leaving an edge
BODY, EYE = Capsule((0, -6), (0, 6), 10), Circle((0, -6), 2.2)
CROUCHING, CRATE = Circle((0, 6), 10), AABB.from_center((0, 0), 28, 28)  # crouching keeps the feet where they are
PENNANT = Polygon([(0, 0), (30, 10), (0, 20)])
HILL = Polygon([(-330, 600), (-90, 290), (-30, 330), (40, 230), (330, 600)])


class Layer(enum.IntFlag):
    GROUND, PLATFORM, PLAYER, GUARD, ITEM, PROP = 1, 2, 4, 8, 16, 32


WALLS = Layer.GROUND | Layer.PROP
FLOORS = WALLS | Layer.PLATFORM
OPTIONS: dict[str, dict[str, Any]] = {  # how each type of object in the map joins the world
    "ledge": {"layer": Layer.PLATFORM, "one_way": UP},
    "lift": {"layer": Layer.PLATFORM, "one_way": UP, "static": False},
    "belt": {"layer": Layer.PROP, "surface_motion": (2, 0)},
    **{kind: {"layer": Layer.PROP} for kind in ("beam", "vault")},
    **{kind: {"layer": Layer.ITEM, "sensor": True} for kind in ("coin", "key", "spikes", "spring", "flag", "goal")},
}
COLORS = {
    "ledge": "#c9975b",
    "lift": CYAN,
    "spikes": "#dfe5f5",
    "spring": RED,
    "belt": "#66759c",
    "beam": "#66759c",
}


class Guard:
    """Walks up and down, and runs at a player whom it sees."""

    def __init__(self, world: World[Any], position: Vec2) -> None:
        self.world, self.facing, self.alert = world, -1, 0
        self.body = world.add(BODY, position, data=self, layer=Layer.GUARD, mask=FLOORS | Layer.PLAYER)
        self.cone = world.add(Sector((0, 0), 170, 0, 0.6), position, layer=Layer.GUARD, mask=0, sensor=True)
        self.mover = Mover(self.body, up=UP, snap=8, blocked_by=FLOORS)

    def sees(self, player: Collider[Any]) -> bool:
        eye = self.cone.position
        return self.cone.overlaps(player) and not self.world.raycast(eye, player.position, mask=Layer.GROUND)

    def update(self, player: Collider[Any], pace: float) -> None:
        self.alert = 50 if self.sees(player) else max(self.alert - 1, 0)
        move = self.mover.move((self.facing * pace * (2.6 if self.alert else 1), 4))
        ahead = move.position + (14 * self.facing, 0)
        if move.on_wall or not self.world.raycast(ahead, ahead + (0, 40), mask=FLOORS):
            self.facing = -self.facing
        self.cone.teleport(move.position + (0, -6), 0 if self.facing > 0 else math.pi)


class Platformer(Game):
    """The lifts move first, then the player's `Mover` rides, slides and climbs."""

    name, title = "platformer", "Platformer"
    blurb = "Gather coins on the way to the gold flag. Guards charge when they see you: land on their heads."
    controls = (
        Control("left", "Left", "◀", touch=True),
        Control("right", "Right", "▶", touch=True),
        Control("space", "Jump", "▲", touch=True),
        Control("down", "Duck", "▼", touch=True),
        *SETTINGS,
    )

    def _start(self) -> None:
        self.level = tiled.load(MAP, solid=["ground"], project=False)
        self.length = max(item.shape.bounds.max_x for item in self.level)
        self.lives, self.lap = 5, 0
        self.next_lap()

    def next_lap(self) -> None:
        self.world.clear()
        parts = self.level.add_to(self.world, lambda item: OPTIONS.get(item.type, {"layer": Layer.GROUND}))
        self.lifts = [part for part in parts if part.data.type == "lift"]
        self.guards = [Guard(self.world, item.shape.center) for item in self.level if item.type == "guard"]
        self.vaults = [part for part in parts if part.data.type == "vault"]
        self.flags = [item.shape.center for item in self.level if item.type == "flag"]
        self.goal = next(item.shape.center for item in self.level if item.type == "goal")
        self.has_key = False
        self.crates = [
            Mover(self.world.add(CRATE, item.shape.center, data=item, layer=Layer.PROP), up=UP, pushable=True)
            for item in self.level
            if item.type == "crate"
        ]
        self.checkpoint = next(item.shape.center for item in self.level if item.type == "start")
        self.player = self.world.add(BODY, self.checkpoint, layer=Layer.PLAYER)
        # Guards are not among the layers that block: the player passes through them, and the event decides who wins.
        self.mover = Mover(self.player, up=UP, snap=8, step_height=11, blocked_by=FLOORS, corner_correction=6)
        self.lap, self.time, self.camera, self.facing = self.lap + 1, 0, EDGE, 1
        self.respawn()

    def respawn(self) -> None:
        self.player.teleport(self.checkpoint)
        self.velocity, self.on_floor, self.jump_was_held = Vec2(0, 0), False, False
        self.since_floor = self.since_jump_key = GRACE
        self.floor_speed, self.crouching, self.player.shape = 0.0, False, BODY

    def _play(self, keys: Input) -> None:
        self.time += 1
        for lift in self.lifts:
            route = lift.data.properties
            along = (1 - Vec2(1, 0).rotated(math.tau * self.time / route["period"]).x) / 2
            lift.position = route["dx"] * along, route["dy"] * along
        for crate in self.crates:
            if abs(crate.collider.x - self.player.x) < WIDTH and crate.collider.y < 2 * HEIGHT:
                crate.move((0, 6))
        for guard in self.guards:
            if guard.body.alive and abs(guard.body.x - self.player.x) < WIDTH:
                guard.update(self.player, pace=min(0.7 + 0.3 * self.lap, 2))
        self.crouch("down" in keys.held and self.on_floor)
        self.run_and_jump(keys)
        wanted = min(max(self.player.x - 0.42 * WIDTH, EDGE), self.length - WIDTH - EDGE)
        self.camera += (wanted - self.camera) * 0.12

        events = self.world.step()
        hurt = self.player.y > HEIGHT + 60
        for flag in self.flags:  # passing counts, however high the jump
            if self.checkpoint.x < flag.x < self.player.x + REACH:
                self.checkpoint = flag
                self.sparks.burst(flag, GREEN, 50)
        for _, item in events.entered(Layer.PLAYER, Layer.ITEM):
            hurt |= item.data.type == "spikes"
            self.use(item)
        for _, body in events.entered(Layer.PLAYER, Layer.GUARD):
            if self.velocity.y > 0 and self.player.y < body.y - 8:
                self.velocity = Vec2(self.velocity.x, -9)
                self.collect(body, 50, VIOLET)
                self.world.remove(body.data.cone)
            else:
                hurt = True
        if self.goal.x < self.player.x + REACH:
            self.score += max(1000 - self.time // 6, 100)
            self._announce(f"Lap {self.lap} in {self.time / 60:.1f} s")
            self.next_lap()
        elif hurt:
            self.lives -= 1
            self.sparks.burst(self.player.position, RED, 70)
            self._announce("" if self.lives else "Game over", over=not self.lives)
            self.respawn()

    def crouch(self, wanted: bool) -> None:
        """Crouch, or stand up if there is room."""
        if self.crouching and not wanted:
            # `fits` allows a push out from under a roof. A ray knows nothing of `ignore_pair`.
            here, opened = self.player.position, self.vaults if self.has_key else []
            roof = self.world.raycast(here, here + (0, -15), mask=WALLS, ignore=opened)
            wanted = bool(roof) or not self.mover.fits(BODY)
        if wanted != self.crouching:
            self.crouching, self.player.shape = wanted, CROUCHING if wanted else BODY

    def run_and_jump(self, keys: Input) -> None:
        way, jump = keys.axis("left", "right"), bool(keys.held & {"space", "up"})
        self.facing = way or self.facing
        self.since_floor = 0 if self.on_floor else self.since_floor + 1
        self.since_jump_key = 0 if jump and not self.jump_was_held else self.since_jump_key + 1
        dx, dy = self.velocity
        pace = RUN * way * (0.6 if self.crouching else 1)
        dx += (pace - dx) * 0.3 if self.on_floor else (pace + self.floor_speed - dx) * 0.15
        dy = min(dy + GRAVITY, TOP_FALL)
        if self.since_floor < GRACE and self.since_jump_key < GRACE:
            dy, self.since_floor, self.since_jump_key = -JUMP, GRACE, GRACE
            dx += self.floor_speed if self.on_floor else 0
        elif self.jump_was_held and not jump and -JUMP < dy < 0:  # letting go early makes a lower jump
            dy *= 0.5
        move = self.mover.move((dx, dy), drop="down" in keys.held)
        self.velocity = Vec2(dx, 0) if move.on_floor else move.deflect((dx, dy))
        self.on_floor, self.jump_was_held = move.on_floor, jump
        if move.on_floor:  # a jump keeps the speed of a lift or a conveyor
            self.floor_speed = move.floor_motion.x

    def use(self, item: Collider[Any]) -> None:
        match item.data.type:
            case "coin":
                self.collect(item, 10, GOLD)
            case "key":
                self.collect(item, 50, GREEN)
                self.has_key = True
                for vault in self.vaults:  # it stays solid for everything else
                    self.world.ignore_pair(self.player, vault)
            case "spring":
                self.velocity, self.on_floor, self.since_floor = Vec2(self.velocity.x, -18), False, GRACE

    def collect(self, thing: Collider[Any], points: int, color: str) -> None:
        self.score += points
        self.sparks.burst(thing.center, color)
        self.world.remove(thing)

    def _autopilot(self) -> Input:
        here, world = self.player.position, self.world

        def floor_at(offset: float, above: float = 0) -> bool:
            return bool(world.raycast(here + (offset, -above), (here.x + offset, HEIGHT), mask=FLOORS))

        if not self.on_floor:  # come down on a floor rather than fly past it
            brake = self.velocity.y > 0 and floor_at(0) and not floor_at(45)
            return holding(right=not brake, space=self.velocity.y < 0)
        wall = world.raycast(here + (0, -8), here + (26, -8), mask=WALLS)
        near = world.query(AABB(here.x + 12, here.y - 10, 45, 30), mask=Layer.ITEM | Layer.GUARD)
        danger = any(isinstance(it.data, Guard) or (it.data and it.data.type == "spikes") for it in near)
        edge = not floor_at(24)
        landing = edge and floor_at(110, above=60) and floor_at(145, above=60)
        jump = landing or danger or (wall and wall.normal.y > -0.5)
        return holding(right=landing or not edge, space=jump and not self.jump_was_held)

    def _paint(self, picture: Picture) -> None:
        left = round(self.camera)
        picture.view = view = AABB(left, 0, WIDTH, HEIGHT)
        picture.add(view, fill="#1a2550")
        picture.add(Circle((left + 780, 105), 36), fill="#e8e6cf")
        for spacing, drift, drop, color in ((430, 0.15, 0, "#212f63"), (560, 0.35, 110, "#293a75")):
            for x in range(-spacing, WIDTH + 2 * spacing, spacing):
                picture.add(HILL, (left + x - left * drift % spacing, drop), fill=color)
        for guard in self.guards:
            if guard.body.alive and guard.cone.overlaps(view):
                picture.add(guard.cone, fill=RED + "60" if guard.alert else GOLD + "38")
                paint_figure(picture, guard.body, guard.facing, RED if guard.alert else VIOLET)
        for part in self.world.query(view, mask=Layer.ITEM | Layer.PLATFORM):
            self.paint_part(picture, part)
        for part in self.world.query(view, mask=Layer.PROP):
            self.paint_part(picture, part)
        ground = self.world.query(view, mask=Layer.GROUND)
        for drop, color in ((-2, "#58c777"), (4, "#4b3a45")):  # the earth, drawn lower, leaves grass on every top
            picture.add(ground, (0, drop), fill=color)
        paint_figure(picture, self.player, self.facing, CYAN)
        paint_lives(picture, self.lives, RED, left)
        picture.text(f"Lap {self.lap}  {self.time / 60:.1f} s", (left + 16, 98), WHITE, size=14)

    def paint_part(self, picture: Picture, part: Collider[Any]) -> None:
        kind = part.data.type
        if kind in ("flag", "goal"):
            x, box = part.center.x, part.bounds
            picture.line((x, box.min_y), (x, box.max_y), WHITE, width=3)
            reached = GREEN if x <= self.checkpoint.x else "#66759c"
            picture.add(PENNANT, (x + 1, box.min_y), fill=GOLD if kind == "goal" else reached)
        elif kind == "coin":
            picture.add(part, fill=GOLD, stroke="#c98a1b", width=2)
        elif kind == "key":
            picture.add(Circle(part.center + (-6, 0), 5), stroke=GREEN, width=3)
            for start, end in (((-1, 0), (12, 0)), ((10, 0), (10, 6))):
                picture.line(part.center + start, part.center + end, GREEN, width=3)
        elif kind == "vault":
            picture.add(
                part, fill=GREEN + ("10" if self.has_key else "70"), stroke=GREEN, width=1 if self.has_key else 3
            )
        elif kind == "crate":
            picture.add(part, fill="#a8733c", stroke="#e0b884", width=2)
        else:
            picture.add(part, fill=COLORS[kind])
        if kind == "belt":
            box = part.bounds
            for x in range(round(box.min_x) + 2 * self.time % 20, round(box.max_x), 20):
                picture.line((x, box.min_y), (x, box.max_y), GOLD, width=4)

    def _details(self) -> dict[str, Any]:
        return {"x": self.player.x, "y": self.player.y, "on_floor": self.on_floor, "lives": self.lives, "lap": self.lap}


def paint_figure(picture: Picture, body: Collider[Any], facing: int, color: str) -> None:
    picture.add(body, fill=color, stroke=WHITE, width=1.5)
    for offset in (0, 6):
        picture.add(EYE, (body.x + facing * offset, body.bounds.min_y + 16), fill=NIGHT)
