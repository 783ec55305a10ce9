"""Circles on one spot: how soon too many are refused, and what a pile just under the limit costs."""

import time

import numpy as np
import psutil

import carom

from . import report
from .scaling import in_new_process

INDEXES = ["auto", "grid", "quadtree", "brute"]
CALLS = ["pairs", "pair_ids", "step", "contact_arrays"]


def pile(index, count):
    world = carom.World(index)
    world.add_many(carom.Circle((0, 0), 6), np.full((count, 2), 7.0))
    return world


def seconds_to_refuse(index, call):
    world, began = pile(index, 100_000), time.perf_counter()
    try:
        getattr(world, call)()
    except carom.LimitError:
        return time.perf_counter() - began
    return report.require(False, f"{call} did not refuse a pile")


def refused():
    times = {index: [seconds_to_refuse(index, call) for call in CALLS] for index in INDEXES}
    rows = ([index, *map(report.ms, row), *report.at_most(1000 * max(row), 1000)] for index, row in times.items())
    report.table("Milliseconds to refuse 100,000 circles on one spot", ["Index", *CALLS, "Most", "Target"], rows)


def allowed_row(index, count=10_000):
    world, process = pile(index, count), psutil.Process()
    before, began = process.memory_info().rss, time.perf_counter()
    found = world.pair_ids()
    seconds, grown = time.perf_counter() - began, process.memory_info().rss - before
    report.require(np.array_equal(found.T, np.triu_indices(count, 1)), "the pairs of a pile")
    return [index, *map(report.figure, (seconds, grown / 1e9, found.nbytes / 1e9))]


def allowed():
    rows = (in_new_process(allowed_row, index) for index in ("grid", "quadtree"))
    report.table("`pair_ids` for 10,000 circles on one spot", ["Index", "Seconds", "GB used", "GB of result"], rows)


PARTS = {"refused": refused, "allowed": allowed}


def main():
    for part in report.options(__doc__, PARTS).parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
