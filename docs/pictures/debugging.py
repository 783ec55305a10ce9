"""Draws the picture of docs/debugging.md."""

from pathlib import Path

import carom
from carom.debug import to_svg

world = carom.World()
world.add(carom.AABB(10, 200, 290, 30), static=True)
world.add(carom.Polyline([(320, 220), (390, 185), (460, 220), (620, 200)]), static=True)
frame = carom.Polygon.regular((0, 0), 55, 6)
world.add(carom.Polygon(frame.points, [frame.scaled(0.5).points]), (75, 75), static=True)
world.add(carom.Sector((0, 0), 130, 0.3, 0.9), (170, 45), sensor=True)
world.add(carom.Capsule((-35, 0), (35, 0), 18), (385, 60), -0.4)
world.add(carom.OBB((0, 0), 80, 45), (385, 140), 0.15, enabled=False)
world.add(carom.Circle((0, 0), 32), (496, 52))
world.add(carom.Polygon([(-45, -50), (45, -50), (45, 60), (-60, 60), (-60, 25), (0, 25)]), (560, 90), 0.1)
world.add(carom.Compound([carom.Circle((0, 0), 22), carom.AABB(0, -8, 60, 16)]), (120, 181), -0.3)

(Path(__file__).parents[1] / "images" / "debugging.svg").write_text(
    to_svg(world, view=carom.AABB(0, 0, 640, 240)), encoding="utf-8"
)
