"""Two thousand enemies chase one player through ruins, by the light of a torch."""

from __future__ import annotations

import math
from array import array
from enum import IntFlag
from typing import Any

from carom import AABB, Capsule, Circle, Collider, Mover, Polygon, Vec2
from carom.debug import Picture

from ._game import COUNTING, CYAN, GOLD, GREEN, HEIGHT, NIGHT, RED, SETTINGS, WHITE, WIDTH, Control, Game, Input

TILE, COLUMNS, ROWS = 32, 50, 34
LEVEL = AABB(0, 0, TILE * COLUMNS, TILE * ROWS)
START = Vec2(TILE * COLUMNS / 2, TILE * ROWS / 2)
BODY = Circle((0, 0), 5)
KINDS = ((BODY, "#b8405e", 0.8), (BODY, "#8560d0", 1.1))  # a shape, a colour and a speed
BLADE = Capsule((16, 0), (78, 0), 4)
NOSE = Polygon([(15, 0), (5, -6), (5, 6)])
WALK, HEALTH, DAWN = 2.6, 100, 90 * 60
BITES = 2.1  # a bite costs this much health among a hundred enemies, and less in a larger crowd
SWING, REST = 16, 30  # updates
HASTE = 1.1  # the enemies get this much faster every ten seconds
SHOTS, SHOT_SPEED, SHOT_TURN, SHOT_LIFE, RELOAD = 12, 9, 0.3, 60, 5
TORCH = ((330, "#2b2526"), (220, "#463629"), (120, "#63492d"))


class Layer(IntFlag):
    """What each collider is."""

    WALL = 1
    PLAYER = 2
    ENEMY = 4
    BLADE = 8
    SHOT = 16


class Survivors(Game):
    """The enemies are one batch, which finds its way round the walls. One that dies comes back at the rim."""

    name, title = "survivors", "Survivors"
    blurb = "Last until dawn. Your sword cuts down enemies and walls, and you shoot as long as you keep moving."
    counts, _usual_count, _most = (200, 500, 1000, 2000, 5000), 2000, 10_000
    controls = (
        Control("left", "Left", "◀", touch=True),
        Control("right", "Right", "▶", touch=True),
        Control("up", "Up", "▲", touch=True),
        Control("down", "Down", "▼", touch=True),
        Control("space", "Swing", "◎", touch=True),
        *COUNTING,
        *SETTINGS,
    )

    def _start(self) -> None:
        world, (width, height) = self.world, (LEVEL.max_x, LEVEL.max_y)
        self.tiles = world.add_tiles(self.ruins(), TILE, layer=Layer.WALL)
        for edge in (
            (0, -TILE, width, TILE),
            (0, height, width, TILE),
            (-TILE, 0, TILE, height),
            (width, 0, TILE, height),
        ):
            world.add(AABB(*edge), layer=Layer.WALL, static=True)
        self.player = world.add(Circle((0, 0), 10), START, layer=Layer.PLAYER, mask=Layer.WALL | Layer.ENEMY)
        self.mover = Mover(self.player, blocked_by=Layer.WALL)
        self.way = world.navigator(BODY.radius, blocked_by=Layer.WALL)
        self.sword = world.add(
            BLADE, parent=self.player, layer=Layer.BLADE, mask=Layer.ENEMY, sensor=True, fast=True, enabled=False
        )
        self.shots = world.add_many(
            Capsule((-5, 0), (0, 0), 3),
            [START] * SHOTS,
            layer=Layer.SHOT,
            mask=Layer.ENEMY | Layer.WALL,
            sensor=True,
            fast=True,
            enabled=False,
            data=0,  # the time at which it fades
        )
        self.health, self.time, self.swing, self.broken = float(HEALTH), 0, 0, 0
        self.view = AABB.from_center(START, WIDTH, HEIGHT)
        self.fill()

    def ruins(self) -> list[list[bool]]:
        """Return scattered walls. The rim and the middle stay clear."""
        cells, between = [[False] * COLUMNS for _ in range(ROWS)], self.random.randint
        for _ in range(75):
            left, top, length = between(2, COLUMNS - 3), between(2, ROWS - 3), between(1, 4)
            width, height = self.random.choice([(length, 1), (1, length), (2, 2)])
            for row in range(top, min(top + height, ROWS - 2)):
                for column in range(left, min(left + width, COLUMNS - 2)):
                    cells[row][column] = max(abs(column - COLUMNS / 2), abs(row - ROWS / 2)) > 2
        return cells

    def fill(self) -> None:
        count, uniform = self.count or 0, self.random.uniform
        cells = [(column, row) for row in range(ROWS) for column in range(COLUMNS) if not self.tiles[column, row]]
        middles = [self.tiles.box(cell).center for cell in cells]
        far = [middle for middle in middles if (middle - self.player.position).length > 260]
        places = [self.random.choice(far) + Vec2(uniform(-10, 10), uniform(-10, 10)) for _ in range(count)]
        kinds = [KINDS[row * len(KINDS) // count] for row in range(count)]
        self.speeds = array("d", [speed * HASTE ** (self.time // 600) for _, _, speed in kinds])
        shapes = [shape for shape, _, _ in kinds]
        self.enemies = self.world.add_many(shapes, places, layer=Layer.ENEMY, mask=~Layer.ENEMY)

    def _play(self, keys: Input) -> None:
        if len(self.enemies) != self.count:
            self.world.remove(self.enemies)
            self.fill()
        self.time += 1
        if self.time % 600 == 0:
            self.speeds = array("d", [HASTE * speed for speed in self.speeds])
        before = self.player.position
        self.walk(keys)
        self.swing_sword("space" in keys.held or keys.pointer_down)
        self.guide_shots(firing=(self.player.position - before).length > WALK / 4)
        self.enemies.move(self.enemies.toward(self.player.position, self.speeds, via=self.way), blocked_by=Layer.WALL)
        self.enemies.separate(blocked_by=Layer.WALL)

        events = self.world.step()
        for _, enemy in events.entered(Layer.BLADE, Layer.ENEMY):
            self.score += 10
            self.respawn(enemy)
        for shot, enemy in events.entered(Layer.SHOT, Layer.ENEMY, stopped_by=Layer.WALL):
            shot.enabled = False
            self.score += 10
            self.sparks.burst(enemy.position, CYAN, 14)
            self.respawn(enemy)
        for shot, _ in events.touching(Layer.SHOT, Layer.WALL):
            shot.enabled = False
        for _, enemy in events.touching(Layer.PLAYER, Layer.ENEMY):
            self.health = max(self.health - BITES * 100 / max(len(self.enemies), 100), 0)
            self.sparks.burst(self.player.position, RED, 24)
            self.respawn(enemy)
        if self.health == 0:
            self._announce("Overrun", over=True)
        elif self.time == DAWN:
            self.score += round(100 * self.health)
            self._announce("Dawn!", over=True)

    def walk(self, keys: Input) -> None:
        way = Vec2(keys.axis("left", "right"), keys.axis("up", "down")) * WALK
        if keys.pointer and keys.pointer_down:
            way = Vec2(self.view.min_x, self.view.min_y) + keys.pointer - self.player.position
        x, y = self.mover.move(way.normalized() * min(way.length, WALK)).position
        if way.length > 0 and not self.sword.enabled:
            self.player.angle = math.atan2(way.y, way.x)
        left = min(max(x - WIDTH / 2, -TILE), LEVEL.max_x + TILE - WIDTH)
        top = min(max(y - HEIGHT / 2, -TILE), LEVEL.max_y + TILE - HEIGHT)
        self.view = AABB(round(left), round(top), WIDTH, HEIGHT)

    def swing_sword(self, wanted: bool) -> None:
        """The sword is the player's child, so a swing is one angle. It is fast, so it hits along the whole arc."""
        self.swing = max(self.swing - 1, 0) or (SWING + REST) * wanted
        self.sword.local_angle = math.tau * max(self.swing - REST, 0) / SWING
        self.sword.enabled = self.swing >= REST
        if self.sword.enabled and abs(math.remainder(self.sword.local_angle, math.tau)) < 0.5:  # only the walls ahead
            for cell in self.tiles.cells(self.sword):
                self.tiles[cell] = False
                self.broken += 1
                self.sparks.burst(self.tiles.box(cell).center, WHITE, 36)

    def guide_shots(self, firing: bool) -> None:
        loaded = firing and self.time % RELOAD == 0
        for shot in self.shots:
            if loaded and not shot.enabled:
                shot.teleport(self.player.position)
                shot.angle, shot.data = self.random.uniform(0, math.tau), self.time + SHOT_LIFE
                shot.enabled, loaded = True, False
            if shot.enabled:
                for enemy, _ in self.world.nearest(shot.position, mask=Layer.ENEMY, within=250):
                    x, y = enemy.position - shot.position
                    turn = math.remainder(math.atan2(y, x) - shot.angle, math.tau)
                    shot.angle += min(max(turn, -SHOT_TURN), SHOT_TURN)
                shot.position += Vec2(SHOT_SPEED, 0).rotated(shot.angle)
                shot.enabled = self.time < shot.data

    def respawn(self, enemy: Collider[Any]) -> None:
        """Bring an enemy back on the rim of the level, on a side that is far from the player."""
        x, y = self.random.uniform(8, LEVEL.max_x - 8), self.random.uniform(8, LEVEL.max_y - 8)
        side = 8 if self.player.x > START.x else LEVEL.max_x - 8
        end = 8 if self.player.y > START.y else LEVEL.max_y - 8
        enemy.teleport(self.random.choice([(side, y), (x, end)]))

    def _autopilot(self) -> Input:
        """Circle the middle, and back away from the nearest enemies."""
        here = self.player.position
        way = (START + Vec2(330, 0).rotated(self.time / 240) - here).normalized()
        for enemy, _ in self.world.nearest(here, 4, mask=Layer.ENEMY, within=45):
            way += (here - enemy.position).normalized() * 0.4
        return Input(pointer=here + way * WALK - (self.view.min_x, self.view.min_y), pointer_down=True)

    def _paint(self, picture: Picture) -> None:
        picture.view = view = self.view
        for radius, color in TORCH:
            if light := self.world.visibility_polygon(Circle(self.player.position, radius), blocked_by=Layer.WALL):
                picture.add(light, fill=color)
        picture.add(self.world.query(view, mask=Layer.WALL), fill="#4a5678")
        places, count = self.enemies.position_buffer(), len(self.enemies)
        for kind, (shape, color, _) in enumerate(KINDS):
            start, end = (math.ceil(k * count / len(KINDS)) for k in (kind, kind + 1))
            picture.add_many(shape, places[2 * start : 2 * end], fill=color)
        picture.add([shot for shot in self.shots if shot.enabled], fill=CYAN)
        if self.sword.enabled:
            for behind, color in (0.3, "#8a7f70"), (0.15, "#c4beb6"), (0, WHITE):
                picture.add(BLADE, self.sword.position, self.sword.angle + behind, fill=color)
        picture.add(NOSE, self.player.position, self.player.angle, fill=GOLD)
        picture.add(self.player, fill=GOLD, stroke=WHITE, width=2)

        picture.add(AABB(view.min_x, view.min_y, WIDTH, 46), fill=NIGHT + "80")  # the crowd shows through it
        seconds = math.ceil((DAWN - self.time) / 60)
        picture.text(f"Dawn in {seconds} s", (view.max_x - 16, view.min_y + 16), GOLD, size=18, align="right")
        for health, color in (HEALTH, "#39425e"), (self.health, GREEN if self.health > 30 else RED):
            if health:
                picture.add(AABB(view.min_x, view.min_y, WIDTH * health / HEALTH, 8), fill=color)

    def _details(self) -> dict[str, Any]:
        return {"x": self.player.x, "y": self.player.y, "health": math.ceil(self.health), "broken": self.broken}
