"""Draws the picture of docs/paths.md."""

from pathlib import Path

from carom import AABB, Circle, World
from carom.debug import Picture, to_svg

world, picture = World(), Picture(AABB(-4, -4, 296, 168), background="#ffffff")
world.add_tiles(["#########", "#...#...#", "#...#.#.#", "#.....#.#", "#########"], 32)
way = world.navigator(10)
path = way.path((60, 50), (240, 110))

picture.add(world, fill="#c4c8cc")
picture.add(way, stroke="#2f6fb5")
picture.add(path, stroke="#c96a12", width=1.5)
picture.add_many(Circle((0, 0), 10), [path[0], path[-1]], fill="#c96a1255")

(Path(__file__).parents[1] / "images/paths.svg").write_text(to_svg(picture, size=(592, 336)), encoding="utf-8")
