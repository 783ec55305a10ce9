"""The pinball table: its solids and its sensors."""

from __future__ import annotations

import enum
import math
from typing import Any

from carom import AABB, Capsule, Circle, Compound, Polygon, Polyline, Shape, Vec2, World

LEFT, RIGHT, BOTTOM = 190, 770, 640
SHOOTER_WALL, MIDDLE = 740, 465
PLUNGER = Vec2(755, 550)
ROOF = [Vec2(480 - 290 * way.x, 190 - 178 * way.y) for way in (Vec2(1, 0).rotated(k * math.pi / 40) for k in range(41))]
OUTLINE = [Vec2(LEFT, BOTTOM), *ROOF, Vec2(RIGHT, BOTTOM)]
FLIPPER = Compound([Circle((0, 0), 10), Polygon([(0, -10), (78, -5), (78, 5), (0, 10)]), Circle((78, 0), 5)])
WINDMILL = Compound([Capsule((-26, 0), (26, 0), 4), Capsule((0, -26), (0, 26), 4)])


class Layer(enum.IntFlag):
    BALL, SMALL_BALL, SOLID, RAIL, LANE, DRAIN = 1, 2, 4, 8, 16, 32


def mirrored(shape: Shape) -> list[Shape]:
    """Return a shape on the left of the table, and its twin on the right."""
    return [shape, shape.flipped(x=True, pivot=(MIDDLE, 0))]


class Table:
    """Each part's `data` says what it is."""

    def __init__(self, world: World[Any]) -> None:
        def part(shape: Shape, kind: str, position: tuple[float, float] = (0, 0), **options: Any) -> Any:
            options = {"layer": Layer.SOLID, "mask": Layer.BALL | Layer.SMALL_BALL} | options
            return world.add(shape, position, data=kind, static="fast" not in options, **options)

        dividers = [Capsule((x, 84), (x, 118), 5) for x in range(MIDDLE - 90, MIDDLE + 91, 60)]
        shooter = Polyline([(SHOOTER_WALL, 205), (SHOOTER_WALL, BOTTOM)], radius=4)
        # In parts, so that the balls in the open meet no wall's box. A mover feels no seam between them.
        sides = [Capsule(OUTLINE[k - 1], OUTLINE[k], 5) for k in (-1, 0, 1)]
        self.walls = [part(shape, "wall") for shape in (Polyline(ROOF, radius=5), *sides, shooter, *dividers)]
        self.gate = part(Capsule((SHOOTER_WALL, 205), (RIGHT, 180), 4), "wall", one_way=(-1, -1))
        self.plunger = part(AABB(SHOOTER_WALL, PLUNGER.y + 10, RIGHT - SHOOTER_WALL, 12), "wall", bounce=0)
        # The rails guide the ball to the flippers. Small balls fall between their bars.
        rails = mirrored(Capsule((LEFT, 405), (MIDDLE - 100, 516), 3))
        self.rails = [part(shape, "wall", layer=Layer.RAIL, mask=Layer.BALL) for shape in rails]
        self.slings = [part(shape, "sling") for shape in mirrored(Polygon([(250, 335), (250, 400), (332, 452)]))]
        places = ((MIDDLE - 62, 205), (MIDDLE + 62, 205), (MIDDLE, 285))
        self.bumpers = [part(Circle((0, 0), 25), "bumper", place) for place in places]
        targets = [shape for y in (225, 262, 299) for shape in mirrored(Capsule((LEFT + 7, y), (LEFT + 7, y + 18), 6))]
        self.targets = [part(shape, "target", layer=Layer.RAIL, mask=Layer.BALL) for shape in targets]
        self.windmills = [part(WINDMILL, "windmill", (MIDDLE + side, 215), fast=True) for side in (-170, 170)]
        self.flippers = [
            part(FLIPPER.flipped(x=side > 0, pivot=(0, 0)), "flipper", (MIDDLE + side, 525), fast=True, bounce=0.3)
            for side in (-98, 98)
        ]
        self.lanes = [
            part(Circle((x, 101), 10), "lane", layer=Layer.LANE, mask=Layer.BALL, sensor=True)
            for x in (MIDDLE - 60, MIDDLE, MIDDLE + 60)
        ]
        part(AABB(LEFT, 615, RIGHT - LEFT, BOTTOM - 615), "drain", layer=Layer.DRAIN, sensor=True)
