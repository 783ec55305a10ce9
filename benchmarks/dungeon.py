"""The `dungeon` scene: 2,000 circles chase a hero through 24 rooms whose doors open and shut. Paths beside tcod's."""

import math
import random
from itertools import pairwise

import numpy as np
from scipy import ndimage

import carom

from . import report
from .timing import Contender, race

COLUMNS, ROWS, PITCH, TILE = 6, 4, 11, 32
COUNT, RADIUS, SPEED, HERO_SPEED, DOOR_FRAMES, MOST_SHUT = 2000, 7, 1.5, 3, 30, 8
CELL, PATHS, FRAMES = 16, 200, 1800
WALL, ENEMY = 1, 2


class Dungeon:
    def __init__(self, seed=1):
        self.random, self.world, self.shut = random.Random(seed), carom.World(), []
        cells = np.zeros((ROWS * PITCH + 1, COLUMNS * PITCH + 1), int)
        cells[::PITCH], cells[:, ::PITCH] = 1, 1
        self.doors = []
        for left, top in ((PITCH * column, PITCH * row) for column in range(COLUMNS) for row in range(ROWS)):
            for x, y in (left, top + self.random.randint(2, 9)), (left + self.random.randint(2, 9), top):
                if x and y:
                    cells[y, x] = 0
                    door = carom.AABB(x * TILE, y * TILE, TILE, TILE)
                    self.doors.append(self.world.add(door, static=True, enabled=False))
            for _ in range(2):
                center = [TILE * (start + self.random.uniform(3, 9)) for start in (left, top)]
                self.world.add(carom.Circle(center, self.random.uniform(12, 24)), static=True)
        self.world.add_tiles(cells.tolist(), TILE)
        self.size = np.multiply(cells.shape[::-1], TILE)
        self.way = self.world.navigator(RADIUS)
        self.hero, self.route = carom.Vec2(*self.place()), []

    def place(self):
        while True:
            place = [self.random.uniform(0, side) for side in self.size]
            if not self.world.query(carom.Circle(place, RADIUS), mask=WALL):
                return place

    def baked(self):
        """Return 1 for each cell at whose middle the circle fits."""
        middles = np.mgrid[CELL / 2 : self.size[0] : CELL, CELL / 2 : self.size[1] : CELL].transpose(1, 2, 0)
        grid = np.ones(middles.shape[:2], np.int8)
        grid.flat[self.world.query_many(carom.Circle((0, 0), RADIUS), middles.reshape(-1, 2), mask=WALL)[:, 0]] = 0
        return grid

    def script(self, frames):
        """Return the hero's place in each frame, and the door that opens or shuts in it."""
        found = []
        for frame in range(frames):
            door = None
            if frame % DOOR_FRAMES == 0:
                clear = [door for door in self.doors if not door.shape.overlaps(carom.Circle(self.hero, RADIUS))]
                opens = len(self.shut) == MOST_SHUT
                door = self.shut.pop(0) if opens else self.random.choice([each for each in clear if not each.enabled])
                self.shut += [] if opens else [door]
                door.enabled = not opens
                self.route = self.route and self.way.path(self.hero, self.route[-1], partial=True)[1:]
            self.route = self.route or self.way.path(self.hero, self.place(), partial=True)[1:]
            self.hero = self.hero.move_towards(self.route[0], HERO_SPEED)
            self.route = self.route[self.hero == self.route[0] :]
            found.append((self.hero, door and self.doors.index(door)))
        return found


class Chase(Dungeon):
    def __init__(self, paths):
        super().__init__()
        self.via = self.way if paths else None
        places = [self.place() for _ in range(COUNT)]
        self.enemies = self.world.add_many(carom.Circle((0, 0), RADIUS), places, layer=ENEMY, mask=WALL)

    def frame(self, hero, door):
        if door is not None:
            self.doors[door].enabled = not self.doors[door].enabled
        self.enemies.move(self.enemies.toward(hero, SPEED, via=self.via))
        self.enemies.separate()


def frames():
    """Play the same script with paths and without, a few frames of each by turns."""
    script, chases, rows = Dungeon().script(FRAMES), [Chase(True), Chase(False)], []
    steps = [iter(script) for _ in chases]
    contenders = [Contender(lambda k=k: chases[k].frame(*next(steps[k]))) for k in range(2)]
    for contender in contenders:
        contender.frame()
    spans = (FRAMES - 1) // (2 * DOOR_FRAMES)
    times = [[np.mean([each.seconds() for _ in range(2 * DOOR_FRAMES)]) for each in contenders] for _ in range(spans)]
    for name, part in ("Spread out", times[:5]), ("Gathering", times[5:-10]), ("Gathered", times[-10:]):
        with_paths, without = np.median(part, axis=0)
        rows.append([name, report.ms(with_paths), report.ms(without), *report.at_most(with_paths / without, 2)])
    header = ["Crowd", "With paths", "Without", "Times as long", "Target"]
    report.table(f"Milliseconds a frame for {COUNT:,} circles, with the doors' edits", header, rows)


def arrivals():
    """The hero stands still, and a member that touches it leaves. A flood fill says which can."""
    rows = []
    for paths in True, False:
        chase = Chase(paths)
        for door in chase.random.sample(chase.doors, 14):
            door.enabled = True
        chase.frame(chase.hero, None)
        grid = chase.baked()
        nearest = ndimage.distance_transform_edt(grid == 0, return_distances=False, return_indices=True)
        regions = ndimage.label(grid)[0][tuple(nearest)]
        cells = (np.vstack([chase.enemies.positions, chase.hero]) // CELL).astype(int)
        joined = regions[tuple(cells[:-1].T)] == regions[tuple(cells[-1])]
        for _ in range(5000):
            chase.frame(chase.hero, None)
            far = np.linalg.norm(chase.enemies.positions - chase.hero, axis=1) > 2 * RADIUS
            chase.enemies.enabled = chase.enemies.enabled & far
        arrived = ~chase.enemies.enabled
        report.require(not paths or (arrived >= joined).all(), "a member that can reach the hero has not")
        rows.append(["With paths" if paths else "Without", int(joined.sum()), int(arrived.sum())])
    report.table("Members that reach a hero who stands still, with 14 doors shut", ["", "Can", "Do"], rows)


def paths():
    import tcod.path  # noqa: PLC0415 - only this part needs it

    dungeon = Dungeon()
    grid = dungeon.baked()
    cells = np.argwhere(grid).tolist()
    pairs = [(dungeon.random.choice(cells), dungeon.random.choice(cells)) for _ in range(PATHS)]
    ends = ((np.array(pairs) + 0.5) * CELL).tolist()
    astar, dijkstra = tcod.path.AStar(grid, math.sqrt(2)), tcod.path.Dijkstra(grid, math.sqrt(2))
    contenders = {
        "carom": Contender(lambda: [dungeon.way.path(*pair) for pair in ends]),
        "tcod": Contender(lambda: [astar.get_path(*start, *goal) for start, goal in pairs]),
    }
    ours, theirs = (contender.run() for contender in contenders.values())
    theirs = [np.multiply([start, *path], CELL) for (start, _), path in zip(pairs, theirs, strict=True)]
    lengths = [sum(math.dist(*step) for path in found for step in pairwise(path)) for found in (ours, theirs)]
    report.require(0.85 < lengths[0] / lengths[1] < 1.01, "the paths' lengths differ")
    seconds = race(contenders)
    times = [report.in_units(each / PATHS, 1e6) for each in seconds.values()]
    row = [*times, *report.at_least(report.lead_over_peers(seconds), 1), report.figure(lengths[0] / lengths[1])]
    header = ["carom", "tcod's A*", "Times faster", "Target", "Length, as a part of tcod's"]
    report.table("Microseconds for one path", header, [row])

    chase, places = Chase(True), iter(lambda: dungeon.random.choice(ends)[0], None)
    contenders = {
        "`toward` for all the members, spread out": lambda: chase.enemies.toward(next(places), SPEED, via=chase.way),
        "tcod's Dijkstra map alone": lambda: dijkstra.set_goal(*(int(each // CELL) for each in next(places))),
        "A new navigator, and its first `toward`": lambda: chase.enemies.toward(
            next(places), SPEED, via=chase.world.navigator(RADIUS)
        ),
    }
    seconds = race({name: Contender(run) for name, run in contenders.items()})
    report.table("Milliseconds for a shared search", ["", "ms"], [[name, report.ms(seconds[name])] for name in seconds])


PARTS = {"paths": paths, "frames": frames, "arrivals": arrivals}


def main():
    for part in report.options(__doc__, PARTS).parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
