"""What an edit of a tile map costs as the map grows, and what walking on one costs beside separate merged boxes."""

import numpy as np

import carom

from . import report
from .timing import Contender, race

SIDES, SIZE, EDITS, TARGET = (64, 200, 640, 2000), 16, 64, 1.5


def cave(side):
    """Return clumps of solid cells, in a pattern that repeats so that maps of every size are alike where edited."""
    clumps = np.random.default_rng(1).random((16, 16)) < 0.5
    return np.tile(clumps.repeat(4, axis=0).repeat(4, axis=1), (side // 64 + 1, side // 64 + 1))[:side, :side]


def digger(side):
    """Return a frame that flips some cells, and after each casts a ray, so that the index catches up too."""
    cells, world = cave(side), carom.World()
    tiles = world.add_tiles(cells, SIZE)
    chosen = [(cell % 64, cell // 64) for cell in np.random.default_rng(2).permutation(64 * 64)[:EDITS].tolist()]

    def run():
        for column, row in chosen:
            tiles[column, row] = cells[row, column] = not cells[row, column]
            world.raycast((0, -5), (5, -5))

    run()
    found = [[bool(world.query_point((SIZE * (x + 0.5), SIZE * (y + 0.5)))) for x in range(64)] for y in range(64)]
    report.require(found == cells[:64, :64].tolist(), f"the map of side {side} differs from its cells")
    return Contender(run)


def edits(_):
    seconds = race({side: digger(side) for side in SIDES})
    rows = [
        [f"{side**2:,}", report.in_units(time / EDITS, 1e6), *report.at_most(time / seconds[SIDES[0]], TARGET)]
        for side, time in seconds.items()
    ]
    report.table("Microseconds for an edit and a ray", ["Cells", "Time", "Times the smallest map's", "Target"], rows)


def walkers(editable):
    cells, world = cave(128), carom.World()
    if editable:
        world.add_tiles(cells, SIZE)
    else:
        for box in carom.tiles(cells, SIZE):
            world.add(box, static=True)
    places = (np.argwhere(~cells[:-1] & cells[1:])[::2, ::-1] * SIZE + (3, 4)).tolist()
    movers = [carom.Mover(world.add(carom.AABB(0, 0, 10, 12), at, layer=2, mask=1), up=(0, -1)) for at in places]
    return Contender(lambda: [mover.move((way, 1)).position for way in (2, -2) for mover in movers])


def walking(_):
    contenders = {"add_tiles": walkers(True), "tiles": walkers(False)}
    found, expected = (contender.run() for contender in contenders.values())
    report.require(np.allclose(found, expected, rtol=0, atol=1e-6), "walkers end up in different places")
    rows = [[name, report.in_units(time / len(found), 1e6)] for name, time in race(contenders).items()]
    report.table("Microseconds for a walker's move", ["Ground", "Time"], rows)


if __name__ == "__main__":
    report.run_parts(__doc__, {"edits": edits, "walking": walking})
