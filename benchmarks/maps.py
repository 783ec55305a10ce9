"""Loading a large Tiled map into a world, beside pytmx merely parsing it."""

import base64
import math
import random
import struct
import tempfile
import zlib
from pathlib import Path

import pytmx

import carom
from carom import tiled

from . import report
from .timing import Contender, race

TILE = 16
SLOPE, LEDGE, FLIP_X = 9, 10, 1 << 31
MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" tilecount="16" columns="4">
  <image source="stone.png" width="64" height="64"/>
  <tile id="8"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0"/></object></objectgroup></tile>
  <tile id="9" type="ledge"><objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 </tileset>
 <layer id="1" name="ground" width="{side}" height="{side}">{data}</layer>
</map>
"""


def caves(side, rng):
    """Rock of eight looks round winding hollows, with slopes and ledges."""
    rows = []
    for y in range(side):
        depth = (math.sin(x / 9 + 2 * math.sin(y / 13)) + math.sin(y / 6 + 2 * math.sin(x / 17)) for x in range(side))
        rows.append([rng.randint(1, 8) if value > 0.2 else 0 for value in depth])
    for y in range(side - 1):
        for x in range(1, side - 1):
            if not rows[y][x] and 0 < rows[y + 1][x] < SLOPE and rows[y][x + 1]:
                rows[y][x] = SLOPE
            elif not rows[y][x] and 0 < rows[y + 1][x] < SLOPE and 0 < rows[y][x - 1] < SLOPE:
                rows[y][x] = SLOPE | FLIP_X
            elif not rows[y][x] and y % 10 == 0 and x % 25 < 4:
                rows[y][x] = LEDGE
    return rows


def noise(side, rng):
    """Three cells in ten, at random: hardly anything merges."""
    return [[rng.randint(1, 8) if rng.random() < 0.3 else 0 for _ in range(side)] for _ in range(side)]


def write(path, rows, encoding):
    if encoding == "csv":
        data = '<data encoding="csv">\n' + ",\n".join(",".join(map(str, row)) for row in rows) + "\n</data>"
    else:
        packed = zlib.compress(b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows))
        data = f'<data encoding="base64" compression="zlib">{base64.b64encode(packed).decode()}</data>'
    path.write_text(MAP.format(side=len(rows), data=data))


def into_world(path):
    world = carom.World()
    tiled.load(path, solid="ground").add_to(world)
    world.query_point((0, 0))  # the index is built by the first query
    return world


def check(path, rows, rng):
    """Return the number of colliders, once both readers agree with the cells."""
    world, theirs = into_world(path), pytmx.TiledMap(str(path)).layers[0].data
    for _ in range(2000):
        x, y = rng.randrange(len(rows)), rng.randrange(len(rows))
        inside = (x + 0.5) * TILE, y * TILE + (2 if rows[y][x] == LEDGE else 14)
        found = bool(world.query_point(inside)), bool(theirs[y][x])
        report.require(found == (bool(rows[y][x]),) * 2, f"cell {x}, {y}")
    return len(world)


def measure(path, scene, side, encoding):
    rng = random.Random(1)
    rows = scene(side, rng)
    write(path, rows, encoding)
    colliders = check(path, rows, rng)
    del rows
    kept = []  # so that freeing the last result is not timed
    runs = {"carom": lambda: kept.append(into_world(path)), "pytmx": lambda: kept.append(pytmx.TiledMap(str(path)))}
    seconds = race({name: Contender(run, lambda frame: kept.clear()) for name, run in runs.items()}, rounds=3, burst=0)
    return [
        f"{scene.__name__}, {side:,} by {side:,}, {encoding}",
        f"{colliders:,}",
        report.ms(seconds["carom"]),
        report.in_units(seconds["carom"] / side**2, 1e9),
        report.ms(seconds["pytmx"]),
        *report.at_least(seconds["pytmx"] / seconds["carom"], 1),
    ]


def main():
    report.options(__doc__)
    cases = [(caves, side, "csv") for side in (250, 500, 1000, 2000)]
    cases += [(caves, 1000, "zlib"), (noise, 1000, "csv"), (noise, 1000, "zlib")]
    with tempfile.TemporaryDirectory() as folder:
        report.table(
            "From a file to a world that has answered a query, beside pytmx parsing the file",
            ["Map", "Colliders", "carom, ms", "ns a cell", "pytmx, ms", "Times faster", "Target"],
            (measure(Path(folder, "map.tmx"), *case) for case in cases),
        )


if __name__ == "__main__":
    main()
