"""The `lidar` scene beside brute force in NumPy, and rays at a closed `Polyline` beside rays at four boxes."""

import numpy as np

import carom

from . import report
from .timing import Contender, race

ROWS, SIDE, CIRCLES, RAYS, REACH, ROBOT = 16, 200, 8, 32, 150, 6
ARENAS = ROWS * ROWS
OUTLINE = carom.Polyline([(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)], closed=True)
BOXES = [carom.AABB(*box) for at in (-1, SIDE) for box in ((at, 0, 1, SIDE), (0, at, SIDE, 1))]


class Arenas:
    """Places are within each arena, and each robot stands clear of its circles."""

    def __init__(self, pitch, seed=1):
        random = np.random.default_rng(seed)
        self.corners = pitch * np.stack(np.divmod(np.arange(ARENAS), ROWS), axis=1).astype(float)
        self.centers = random.uniform(15, SIDE - 15, (ARENAS, CIRCLES, 2))
        self.radii = random.uniform(5, 15, (ARENAS, CIRCLES))
        tries = random.uniform(ROBOT, SIDE - ROBOT, (ARENAS, 50, 2))
        gaps = np.linalg.norm(tries[:, :, None] - self.centers[:, None], axis=3) - self.radii[:, None]
        self.robots = tries[np.arange(ARENAS), (gaps.min(axis=2) > ROBOT).argmax(axis=1)]
        angles = random.uniform(0, 2 * np.pi, (ARENAS, 1)) + np.arange(RAYS) * 2 * np.pi / RAYS
        self.headings = angles[:, 0]
        self.ways = np.stack([np.cos(angles), np.sin(angles)], axis=2)

    def rays(self):
        starts = np.repeat(self.corners + self.robots, RAYS, axis=0)
        return starts, starts + REACH * self.ways.reshape(-1, 2)

    def with_carom(self, threads, scan=True):
        world, (starts, ends) = carom.World(threads=threads), self.rays()
        world.add_many(OUTLINE, self.corners, static=True)
        circles = [carom.Circle((0, 0), radius) for radius in self.radii.ravel().tolist()]
        world.add_many(circles, (self.corners[:, None] + self.centers).reshape(-1, 2), static=True)
        robots = world.add_many(carom.Circle((0, 0), ROBOT), self.corners + self.robots, self.headings)
        own, angles = np.repeat(robots.ids, RAYS), np.arange(RAYS) * 2 * np.pi / RAYS
        if scan:
            return Contender(lambda: np.ravel(robots.scan(angles, REACH).distances))
        return Contender(lambda: world.raycast_many(starts, ends, ignore=own).fractions * REACH)

    def with_numpy(self, dtype):
        """Rays run along the last axis, which makes the loops inside NumPy long, and the largest arrays are reused."""
        centers, squares, robots = (part.astype(dtype) for part in (self.centers, self.radii**2, self.robots))
        ways = np.ascontiguousarray(self.ways.transpose(0, 2, 1), dtype)
        along, half = np.empty((2, CIRCLES, ARENAS, RAYS), dtype)

        def run():
            offsets = centers - robots[:, None]
            np.matmul(offsets, ways, out=along.transpose(1, 0, 2))
            beyond = np.einsum("ack,ack->ac", offsets, offsets) - squares
            with np.errstate(invalid="ignore", divide="ignore"):  # a miss becomes NaN, which `fmin` passes over
                np.maximum(along, 0, out=along)
                np.subtract(np.square(along, out=half), beyond.T[:, :, None], out=half)
                np.subtract(along, np.sqrt(half, out=half), out=half)
                walls = ((ways > 0) * dtype(SIDE) - robots[:, :, None]) / ways
            return np.fmin(np.fmin.reduce(half), np.minimum(np.minimum(walls[:, 0], walls[:, 1]), REACH)).ravel()

        return Contender(run)


def lidar_row(pitch):
    arenas = Arenas(pitch)
    contenders = {"carom": arenas.with_carom(None), "carom, one thread": arenas.with_carom(1)}
    contenders["carom, raycast_many"] = arenas.with_carom(None, scan=False)
    contenders["NumPy"] = arenas.with_numpy(np.float32)
    expected = arenas.with_numpy(np.float64).run()
    for name, contender in contenders.items():
        report.require(np.allclose(contender.run(), expected, 0, 0.1 if name == "NumPy" else 1e-8), f"{name}'s rays")
    seconds = race(contenders, rounds=9)
    name = "lidar, sharing walls" if pitch == SIDE else f"lidar, {pitch - SIDE} apart"
    return [name, *map(report.ms, seconds.values()), *report.at_least(report.lead_over_peers(seconds), 3)]


def lidar():
    header = ["Scene", "`scan`", "`scan`, one thread", "`raycast_many`", "NumPy", "Times faster", "Target"]
    report.table(f"Milliseconds for {ARENAS * RAYS:,} rays", header, map(lidar_row, (SIDE, SIDE + 20)))


def polyline_row(name, starts, ends):
    contenders = {}
    for title, shapes in ("polyline", [OUTLINE]), ("boxes", BOXES):
        world = carom.World(threads=1)
        for shape in shapes:
            world.add(shape, static=True)
        contenders[title] = Contender(lambda world=world: world.raycast_many(starts, ends).fractions)
    report.require(np.allclose(*(one.run() for one in contenders.values()), 0, 1e-12), "the walls differ")
    outline, boxes = race(contenders).values()
    return [name, report.ms(outline), report.ms(boxes), *report.at_most(outline / boxes, 1.2)]


def polyline():
    arenas = Arenas(0)
    starts, ends = arenas.rays()
    order = np.random.default_rng(2).permutation(len(starts))
    rows = [polyline_row("in fans", starts, ends), polyline_row("shuffled", starts[order], ends[order])]
    header = ["Rays", "`Polyline`", "Four boxes", "Times as long", "Target"]
    report.table(f"Milliseconds for {len(starts):,} rays inside four walls", header, rows)


PARTS = {"lidar": lidar, "polyline": polyline}


def main():
    for part in report.options(__doc__, PARTS).parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
