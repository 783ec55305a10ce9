"""Typical sizes and distances, from a small sample of boxes. Medians keep giants and strays from mattering."""

import math

from ..._native import boxes, memory, vec
from ..._native.runtime import Block
from . import proxy

SAMPLE = 15
NEIGHBOURS = 255


def pick(keys: list[int], count: int, k: int, sample: int) -> int:
    """Return the slot of the `k`th of `sample` evenly spread keys, jittered so that rows do not line up."""
    run = count // sample
    return keys[k * run + k * k * 7919 % run] & proxy.SLOT_BITS


def median(values: list[float], count: int) -> float:
    for k in range(1, count):
        value, index = values[k], k
        while index and values[index - 1] > value:
            values[index] = values[index - 1]
            index -= 1
        values[index] = value
    return values[count >> 1]


def typical_size(box: list[boxes.Box], keys: list[int], count: int, room: Block) -> float:
    sample = min(count, SAMPLE)
    values = memory.doubles(room, SAMPLE)
    for k in range(sample):
        values[k] = boxes.size(box[pick(keys, count, k, sample)])
    return max(median(values, sample), 1e-60)


def typical_spacing(box: list[boxes.Box], keys: list[int], count: int, room: Block) -> float:
    """Return the side of a square that holds about one box, where the boxes are."""
    if count < 2:
        return 0.0
    sample, others = min(count, SAMPLE), min(count, NEIGHBOURS)
    values = memory.doubles(room, SAMPLE)
    for k in range(sample):
        slot = pick(keys, count, k, sample)
        center = boxes.center(box[slot])
        nearest = math.inf
        for j in range(others):
            other = pick(keys, count, j, others)
            if other != slot:
                nearest = min(nearest, vec.squared(boxes.center(box[other]) - center))
        values[k] = nearest
    # Among scattered points, the median distance to the nearest is 0.47 of that side.
    return math.sqrt(median(values, sample) * others / count) / 0.47


def typical_width(box: list[boxes.Box], keys: list[int], count: int, room: Block) -> float:
    """Return a generous guess at how far the boxes spread along x."""
    sample = min(count, SAMPLE)
    values = memory.doubles(room, SAMPLE)
    for k in range(sample):
        values[k] = box[pick(keys, count, k, sample)].min_x
    median(values, sample)
    return 1.7 * (values[sample - 1 - (sample >> 3)] - values[sample >> 3])
