"""What a crater costs in smooth hills, beside Shapely's `difference` on chunks, and as the terrain grows or wears."""

import math
import random
from time import process_time

import shapely

import carom

from . import report

DEPTH, CRATERS, CHUNK, TARGET = 800, 150, 128, 2
SIDES = len(carom.Polygon.ellipse((0, 0), 1, 1).points)  # both sides cut the same polygon


def height(x):
    return 300 + 90 * math.sin(x / 170) + 35 * math.sin(x / 53 + 1)


def hills(width):
    return [(x, height(x)) for x in range(width + 1)] + [(width, DEPTH), (0, DEPTH)]


def shots(count=CRATERS):
    rng = random.Random(1)
    return [(x := rng.uniform(0, 2000), height(x), rng.uniform(20, 50)) for _ in range(count)]


def ours(width=2000):
    """Return a function that makes a crater, and gives the height of the ground there."""
    world = carom.World()
    ground = world.add_terrain(carom.Polygon(hills(width)))

    def shoot(x, y, radius):
        ground.carve(carom.Circle((x, y), radius))
        hit = world.raycast((x, 0), (x, DEPTH))
        return hit.point.y if hit else DEPTH

    return shoot


def theirs():
    whole, chunks = shapely.Polygon(hills(2000)), {}
    for column in range(-1, 2000 // CHUNK + 2):
        for row in range(DEPTH // CHUNK + 1):
            part = whole & shapely.box(column * CHUNK, row * CHUNK, (column + 1) * CHUNK, (row + 1) * CHUNK)
            if part.area:
                chunks[column, row] = part

    def shoot(x, y, radius):
        crater = shapely.buffer(shapely.Point(x, y), radius, quad_segs=SIDES // 4)
        for column in range(int((x - radius) // CHUNK), int((x + radius) // CHUNK) + 1):
            for row in range(int((y - radius) // CHUNK), int((y + radius) // CHUNK) + 1):
                if (part := chunks.pop((column, row), None)) is not None:
                    part = shapely.difference(part, crater)
                    if not part.is_empty:
                        chunks[column, row] = part
        ray = shapely.linestrings([(x, 0), (x, DEPTH)])
        for row in range(DEPTH // CHUNK + 1):
            if (part := chunks.get((int(x // CHUNK), row))) is not None:
                met = shapely.intersection(part, ray)
                if not met.is_empty:
                    return met.bounds[1]
        return DEPTH

    return shoot


def timed(makers, rounds=7):
    """Return the least seconds for a crater, and the heights. Craters use a terrain up, so each round has a new one."""
    seconds, heights, given = dict.fromkeys(makers, math.inf), {}, shots()
    for _ in range(rounds):
        for name, make in makers.items():
            shoot = make()
            started = process_time()
            heights[name] = [shoot(*shot) for shot in given]
            seconds[name] = min(seconds[name], (process_time() - started) / CRATERS)
    return seconds, heights


def peers(_):
    seconds, heights = timed({"carom": ours, "Shapely": theirs})
    report.require(math.dist(*heights.values()) < 1e-6, "the rays end at different heights")
    row = [report.in_units(time, 1e6) for time in seconds.values()]
    row += report.at_least(seconds["Shapely"] / seconds["carom"], TARGET)
    report.table("Microseconds for a crater and a ray", [*seconds, "Times as fast", "Target"], [row])


def worn():
    shoot, rng = ours(), random.Random(2)
    for _ in range(10_000):
        x = rng.uniform(0, 2000)
        shoot(x, rng.uniform(height(x) + 60, DEPTH), rng.uniform(1, 4))
    return shoot


def growth(_):
    seconds, _ = timed({"The hills": ours, "32 times as wide": lambda: ours(64_000), "With 10,000 holes": worn}, 2)
    rows = [[name, report.in_units(time, 1e6)] for name, time in seconds.items()]
    report.table("Microseconds for a crater and a ray", ["Terrain", "Time"], rows)


if __name__ == "__main__":
    report.run_parts(__doc__, {"peers": peers, "growth": growth})
