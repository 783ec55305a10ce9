"""Time and memory a collider, from ten thousand to a million."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import psutil

import carom

from . import ours, report, scenes
from .timing import race

COUNTS = [10_000, 100_000, 1_000_000]


def in_new_process(function, *args):
    """Memory that an earlier world freed would be reused, and so hide growth."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()


def bytes_used(count, share_one_circle):
    """Return how much the process grows for a world of circles, with their shapes, over three steps."""
    scene, process = scenes.circles(count), psutil.Process()
    poses = [scene.poses(frame) for frame in range(3)]
    carom.World()  # the library loads at first use, and its code is no cost of a collider
    before = process.memory_info().rss
    world = carom.World()
    batch = world.add_many(carom.Circle((0, 0), 6) if share_one_circle else ours.shapes(scene), scene.starts)
    for pose in poses:
        batch.place(*pose)
        world.step()
    return process.memory_info().rss - before


def spread_row(title, values):
    return [title, *map(report.figure, values), *report.at_most(max(values) / min(values), 3)]


def time_rows():
    contenders = {}
    for count in COUNTS:
        scene = scenes.circles(count)
        contenders[count] = ours.contender(scene)
        ours.check(scene, {count: contenders[count]})
    yield spread_row("Nanoseconds a frame", [time / count * 1e9 for count, time in race(contenders).items()])


def memory_rows():
    for title, shared in (("Bytes, one shared circle", True), ("Bytes, a circle each", False)):
        yield spread_row(title, [in_new_process(bytes_used, count, shared) / count for count in COUNTS])


def main():
    parts = report.options(__doc__, ["time", "memory", "shared"]).parts
    sources = [rows for part, rows in (("time", time_rows), ("memory", memory_rows)) if part in parts]
    if sources:
        header = ["", *(f"{count:,}" for count in COUNTS), "Most ÷ least", "Target"]
        report.table("The cost of one collider in `circles`", header, (row for rows in sources for row in rows()))
    if "shared" in parts:
        row = ["100,000 that share one circle", *report.at_most(in_new_process(bytes_used, 100_000, True) / 1e6, 40)]
        report.table("Memory after three steps", ["Colliders", "Megabytes", "Target"], [row])


if __name__ == "__main__":
    main()
