"""Bulk queries, what a small call of one costs, and `nearest` from far outside the world."""

import numpy as np

import carom

from . import ours, report, scenes
from .timing import Contender, race, race_statements

COUNT, FAR_TARGET, CALL_TARGET = 10_000, 2, 3


def check_nearest(scene, points, found):
    """Compare the ids and gaps of the nearest circles with arithmetic on all of them."""
    for point, (identity, gap) in zip(points, found, strict=True):
        gaps = np.maximum(np.hypot(*(scene.starts - point).T) - scene.radii, 0)
        report.require(abs(gap - gaps.min()) < 1e-6 > abs(gap - gaps[identity]), f"nearest to {point} is wrong")


def bulk(_):
    scene, random = scenes.circles(COUNT), np.random.default_rng(7)
    (world, _), (single, _) = ours.build(scene), ours.build(scene, threads=1)
    points = random.uniform(0, scenes.side(COUNT), (COUNT, 2))
    listed, disc = points.tolist(), carom.Circle((0, 0), 20)
    discs = [disc.moved(point) for point in listed]

    ids, gaps = world.nearest_many(points)
    found = list(zip(ids[:, 0].tolist(), gaps[:, 0].tolist(), strict=True))
    check_nearest(scene, points[:500], found[:500])
    report.require(
        found == [(c.id, gap) for point in listed for c, gap in world.nearest(point)], "nearest_many differs"
    )
    met = [np.flatnonzero(np.hypot(*(scene.starts - point).T) <= scene.radii + 20).tolist() for point in points]
    expected = [[row, identity] for row, each in enumerate(met) for identity in each]
    report.require(world.query_many(disc, points).tolist() == expected, "query_many is wrong")

    calls = {
        "nearest_many": (lambda w: w.nearest_many(points), lambda: [world.nearest(point) for point in listed]),
        "query_many": (lambda w: w.query_many(disc, points), lambda: [world.query(each) for each in discs]),
    }
    rows = []
    for name, (many, loop) in calls.items():
        runs = {"all": lambda many=many: many(world), "one": lambda many=many: many(single), "loop": loop}
        rows.append([name, *map(report.ms, race({key: Contender(run) for key, run in runs.items()}).values())])
    header = ["Call", "In bulk", "On one thread", "One call a row"]
    report.table(f"Milliseconds for {COUNT:,} rows among {COUNT:,} circles", header, rows)


def small_calls(_):
    world, _ = ours.build(scenes.mixed(COUNT))
    starts, ends = np.array([(500.0, 500.0)]), np.array([(800.0, 500.0)])
    hit, found = world.raycast(starts[0], ends[0]), world.raycast_many(starts, ends)
    report.require((found.ids[0], found.fractions[0]) == (hit.collider.id, hit.fraction), "one ray differs")
    cases = {
        "no ray": (starts[:0], ends[:0]),
        "one ray": (starts, ends),
        "one ray, as tuples": ((500, 500), (800, 500)),
    }
    statements = {name: ("cast(a, b)", {"cast": world.raycast_many, "a": a, "b": b}) for name, (a, b) in cases.items()}
    rows = [
        [name, *report.at_most(seconds * 1e6, CALL_TARGET if name == "no ray" else None)]
        for name, seconds in race_statements(statements, number=5000).items()
    ]
    report.table("Microseconds for a call of raycast_many", ["Rays", "Time", "Target"], rows)


def far_row(count, index):
    scene, side = scenes.circles(count), scenes.side(count)
    world, _ = ours.build(scene, index=index)
    angles = np.arange(16) * np.pi / 8
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    places = {
        name: (side / 2 + reach * side * ring).tolist() for name, reach in (("in", 0.3), ("out", 2), ("far", 100))
    }
    for points in places.values():
        check_nearest(scene, points, [(c.id, gap) for point in points for c, gap in world.nearest(point)])
        world.nearest_many(np.tile(places["in"], (1 if index == "brute" else 500, 1)))  # as if it had rested a while
    seconds = race({name: Contender(lambda each=each: list(map(world.nearest, each))) for name, each in places.items()})
    times = [report.in_units(time / len(ring), 1e6) for time in seconds.values()]
    return [f"{count:,}, {index}", *times, *report.at_most(max(seconds.values()) / seconds["in"], FAR_TARGET)]


def far(_):
    header = ["Circles, index", "Inside", "2 sides away", "100 sides away", "Worst, times inside", "Target"]
    rows = (far_row(count, index) for index in ("grid", "quadtree", "brute") for count in (20_000, 200_000))
    report.table("Microseconds for nearest, from 16 directions", header, rows)


if __name__ == "__main__":
    report.run_parts(__doc__, {"bulk": bulk, "small-calls": small_calls, "far": far})
