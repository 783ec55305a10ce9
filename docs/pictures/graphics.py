"""Draws the pictures of docs/graphics.md and docs/terrain.md."""

import math
import random
from pathlib import Path

from carom import AABB, Circle, Polygon, Polyline, Vec2, World, fill, svg_path
from carom.debug import Picture, to_svg

PAPER, GREY, BLUE, ORANGE = "#ffffff", "#57606a", "#2f6fb5", "#c96a12"
IMAGES = Path(__file__).parents[1] / "images"

rng, world, picture = random.Random(3), World(), Picture(AABB(0, 0, 680, 200), background=PAPER)
dots = world.add_many(
    Circle((0, 0), 6),
    [(x + rng.uniform(-7, 7), y + rng.uniform(-7, 7)) for x in range(25, 220, 30) for y in range(25, 190, 30)],
)
loop = [Vec2(70 + 14 * math.sin(k / 4) + k / 7, 0).rotated(k / 12) + (115, 100) for k in range(84)]
lasso = fill([loop], "nonzero")
picture.add(lasso, fill=ORANGE + "22", stroke=ORANGE, width=1)
chosen = world.query(lasso, inside=True)
for dot in dots:
    picture.add(dot.placed, fill=ORANGE if dot in chosen else PAPER, stroke=GREY, width=1)

heart, node = svg_path("M0 30C-50-5-20-40 0-15 20-40 50-5 0 30z").scaled(1.5).moved((300, 65)), Circle((400, 150), 30)
tail, tip = heart.exit_point(heart.center, node.center), node.exit_point(node.center, heart.center)
back = (tail - tip).normalized() * 10
for thing in heart, node:
    picture.add(thing, fill=BLUE + "33", stroke=BLUE, width=1)
picture.add(Polyline([tail, tip, tip + back.rotated(0.4), tip, tip + back.rotated(-0.4)]), stroke=GREY, width=1.5)

towns = [(rng.uniform(510, 630), rng.uniform(30, 170)) for _ in range(14)]
for town in world.add_many(Circle((0, 0), 3), towns):
    picture.add(town.placed, fill=GREY)
for x, y in towns:
    boxes = (AABB(left, top, 40, 12) for top in (y - 12, y) for left in (x + 4, x - 44))
    if box := next((box for box in boxes if not world.query(box, touching=False)), None):
        picture.add(world.add(box).placed, fill=BLUE + "33", stroke=BLUE, width=1)
(IMAGES / "graphics.svg").write_text(to_svg(picture), encoding="utf-8")

world, picture = World(), Picture(AABB(0, 160, 800, 280), background=PAPER)
hills = [(x, 300 + 60 * math.sin(x / 90) + 20 * math.sin(x / 31)) for x in range(0, 801, 4)]
ground = world.add_terrain(Polygon([*hills, (800, 480), (0, 480)]))
floor = world.raycast((140, 0), (140, 480)).point
for speed in 4, 4, 5.5, 7.4, 7.6, 7.7:
    arc, velocity = [floor - (0, 16)], Vec2(speed, -7.5)
    while not (hit := world.sweep(Circle(arc[-1], 3), velocity)):
        arc.append(arc[-1] + velocity)
        velocity += (0, 0.2)
    ground.carve(Circle(hit.point, 30))
picture.add(ground.shape, fill=ORANGE + "55", stroke=ORANGE, width=1)
picture.add(AABB(floor.x - 10, floor.y - 13, 20, 12), fill=GREY)
for point in arc[::3]:
    picture.add(Circle(point, 2), fill=BLUE)
(IMAGES / "terrain.svg").write_text(to_svg(picture), encoding="utf-8")
