"""Draws the picture of docs/sight.md."""

from pathlib import Path

from carom import AABB, OBB, Circle, Polygon, Sector, World
from carom.debug import Picture, to_svg

PAPER, GREY, BLUE, ORANGE, RED = "#ffffff", "#57606a", "#2f6fb5", "#c96a12", "#b52f3f"
WALL, TARGET = 1, 2

world, picture = World(), Picture(AABB(0, 0, 680, 260), background=PAPER)
walls = [AABB(x, 220, 20, 20) for x in range(20, 320, 20)]
walls += [Circle((100, 95), 16), OBB((215, 100), 44, 14, 0.9), AABB(500, 95, 20, 30), Circle((560, 175), 14)]
walls += [Polygon([(60, 150), (100, 160), (75, 172), (95, 195), (55, 185)])]
world.add_many(walls, [(0, 0)] * len(walls), layer=WALL)
places = [(62, 68), (160, 50), (250, 180), (580, 95), (575, 128), (520, 200), (440, 40)]
targets = world.add_many(Circle((0, 0), 7), places, layer=TARGET)

seen = []
for region, color in (Circle((160, 140), 130), ORANGE), (Sector((400, 130), 240, 0.05, 1), BLUE):
    picture.add(world.visibility_polygon(region, blocked_by=WALL), fill=color + "33", stroke=color, width=1)
    picture.add(Circle(region.center, 3), fill=color)
    seen += world.in_sight(region, mask=TARGET, blocked_by=WALL)
for wall in walls:
    picture.add(wall, fill=GREY + "55", stroke=GREY, width=1)
for target in targets:
    picture.add(target.placed, fill=RED if target in seen else PAPER, stroke=RED, width=1)

(Path(__file__).parents[1] / "images/sight.svg").write_text(to_svg(picture), encoding="utf-8")
