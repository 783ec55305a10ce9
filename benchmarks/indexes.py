"""A frame of each scene with each index, and queries in `uneven`."""

from functools import partial

import numpy as np

import carom

from . import ours, report, scenes
from .timing import Contender, race

SCENES = ["mixed-30", "mixed-1000", "circles-10000", "mixed-10000", "uneven-10000", "level-1000", "circles-100000"]
INDEXES = ["auto", "grid", "quadtree", "brute"]
BRUTE_LIMIT = 10_000  # moving shapes; past it a frame takes many seconds


def row(name):
    scene = scenes.named(name)
    made = ours.shapes(scene)
    indexes = [index for index in INDEXES if index != "brute" or len(scene) <= BRUTE_LIMIT]
    contenders = {index: ours.contender(scene, made, index=index) for index in indexes}
    ours.check(scene, contenders)
    seconds = race(contenders, rounds=5)
    return [scenes.title(name), *(report.ms(seconds.get(index)) for index in INDEXES)]


def query_rows():
    scene, random = scenes.uneven(10_000), np.random.default_rng(4)
    made = ours.shapes(scene)
    worlds = [ours.build(scene, made, index=index, threads=1)[0] for index in ("grid", "quadtree")]
    anywhere = random.uniform(0, 10 * scenes.side(len(scene)), (2, 1000, 2))
    among = random.normal(random.choice(scene.starts, (2, 1000)), 20)
    calls = {
        "`raycast_many`, from one place anywhere to another": lambda world: world.raycast_many(*anywhere).ids,
        "`raycast_many`, from one cluster to another": lambda world: world.raycast_many(*among).ids,
        "`nearest_many`, anywhere": lambda world: world.nearest_many(anywhere[0])[0],
        "`nearest_many`, in the clusters": lambda world: world.nearest_many(among[0])[0],
        "`query_many`, radius 500, anywhere": lambda world: world.query_many(carom.Circle((0, 0), 500), anywhere[0]),
        "`query_many`, radius 10, in the clusters": lambda world: world.query_many(carom.Circle((0, 0), 10), among[0]),
    }
    for name, call in calls.items():
        report.require(np.array_equal(*map(call, worlds)), f"the indexes differ on {name}")
        grid, tree = race({world: Contender(partial(call, world)) for world in worlds}, rounds=5).values()
        yield [name, report.ms(grid), report.ms(tree), report.figure(grid / tree)]


def main():
    parts = report.options(__doc__, [*SCENES, "queries"]).parts
    if frames := [part for part in parts if part in SCENES]:
        report.table("Milliseconds a frame", ["Scene", *INDEXES], map(row, frames))
    if "queries" in parts:
        header = ["Call", "grid", "quadtree", "Times faster"]
        report.table("Milliseconds for 1,000 rows in a resting `uneven` 10,000", header, query_rows())


if __name__ == "__main__":
    main()
