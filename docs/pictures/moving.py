"""Draws the picture of docs/moving.md."""

from pathlib import Path

from carom import AABB, Circle, Mover, Polygon, Polyline, Vec2, World
from carom.debug import Picture, to_svg

PAPER, GREY, BLUE, ORANGE = "#ffffff", "#57606a", "#2f6fb5", "#c96a12"

world, picture = World(), Picture(AABB(0, 0, 680, 190), background=PAPER)
solids = [AABB(x, 150, 20, 20) for x in range(10, 430, 20)]
solids += [Polygon([(60, 150), (130, 105), (160, 105), (230, 150)])]
solids += [AABB(280 + 35 * k, 140 - 10 * k, 150 - 35 * k, 10) for k in range(4)]
solids += [Polyline([(470, 170), (665, 150), (640, 20), (560, 70), (480, 25)], closed=True)]
for solid in solids:
    picture.add(world.add(solid, static=True).shape, fill=GREY + "22", stroke=GREY, width=1)

walker = Mover(world.add(AABB(-7, -24, 14, 24), (25, 150)), up=(0, -1), snap=6, step_height=10)
for frame in range(97):
    if frame % 6 == 0:
        picture.add(walker.collider.placed, fill=BLUE + "33", stroke=BLUE, width=1)
    walker.move((4, 1))

ball, velocity = Mover(world.add(Circle((0, 0), 6), (500, 140)), bounce=1), Vec2(11, -6)
for _ in range(38):
    picture.add(ball.collider.placed, fill=ORANGE + "33", stroke=ORANGE, width=1)
    velocity = ball.move(velocity).deflect(velocity)

(Path(__file__).parents[1] / "images/moving.svg").write_text(to_svg(picture), encoding="utf-8")
