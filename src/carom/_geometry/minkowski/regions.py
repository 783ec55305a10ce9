"""Candidate moves out of a union of convex regions, nearest first.

The nearest point outside the union is the nearest point of some border, an end of one, or a place where two cross.
"""

import math

from ..._native import boxes, vec
from ..._native.runtime import Block
from ..bodies import poses, structs
from . import items, region_tree
from .minkowski import MinkowskiDifference


class Regions:
    """The differences that a push-out has kept, a box tree over them, and a heap of the exits."""

    def __init__(self, difference: MinkowskiDifference) -> None:
        self.difference = difference
        self.block, self.arcs, self.borders, self.exits, self.branches = Block(), Block(), Block(), Block(), Block()
        self.count = self.exit_count = 0

    def clear(self) -> None:
        self.count = self.exit_count = 0


def keep_region(regions: Regions, pair: items.PiecePair, move: complex, slop: float) -> int:
    """Keep the difference now loaded, which `move` ends in, and offer its exits.

    Shorter moves are known to fail, so exits and whole borders that lie nearer are left out.
    """
    floor = max(0.0, vec.length(move) * (1 - 1e-9) - 1024 * slop)
    floor *= floor
    count = regions.difference.count
    region = items.region(regions.block, regions.count)
    region.first = region.first_border = 0
    if regions.count:
        last = items.region(regions.block, regions.count - 1)
        region.first, region.first_border = last.first + last.count, last.end_border
    region.count, region.slop, region.inflation = count, slop, regions.difference.inflation
    region.obstacle, region.mine, region.theirs = pair.obstacle, pair.mine, pair.theirs
    region.end_border = region.first_border
    region.box = boxes.around(move, 0.0, 0.0)
    arcs = structs.arcs(regions.difference.merged, 0)
    kept = structs.arcs(regions.arcs, region.first + count)
    for k in range(count):
        kept[region.first + k].point = arcs[k].point
        kept[region.first + k].normal = arcs[k].normal
        kept[region.first + k].radius = arcs[k].radius
        add_face(regions, region, arcs, k, floor)
        if arcs[k].radius > 0:
            add_curve(regions, region, arcs, k, floor)
    leaf = region_tree.next_leaf(regions.branches, -1, region.box) if regions.count else -1
    while leaf >= 0:
        cross_regions(regions, region, region_at(regions, leaf), floor)
        leaf = region_tree.next_leaf(regions.branches, leaf, region.box)
    region_tree.insert(regions.branches, regions.count, region.box)
    regions.count += 1
    return 0


def region_at(regions: Regions, leaf: int) -> items.Region:
    return items.region(regions.block, region_tree.region_at(regions.branches, leaf))


def add_border(regions: Regions, region: items.Region, box: boxes.Box) -> items.Border:
    border = items.border(regions.borders, region.end_border)
    border.box = boxes.grown(box, 4 * region.slop)
    region.box = boxes.union(region.box, border.box)
    region.end_border += 1
    return border


def add_face(regions: Regions, region: items.Region, arcs: list[structs.Arc], k: int, floor: float) -> int:
    before = k - 1 if k else region.count - 1
    normal = arcs[k].normal
    start = vec.along(arcs[before].point, normal, arcs[before].radius)
    end = vec.along(arcs[k].point, normal, arcs[k].radius)
    if max(vec.squared(start), vec.squared(end)) < floor:
        return 0
    reach = vec.dot(normal, arcs[k].point) + arcs[k].radius
    if vec.cross(normal, start) <= region.slop and vec.cross(normal, end) >= -region.slop:
        offer(regions, vec.scale(normal, reach), normal, region, region, floor)
    offer(regions, end, vec.of(0.0, 0.0), region, region, floor)
    border = add_border(regions, region, boxes.union(boxes.around(start, 0.0, 0.0), boxes.around(end, 0.0, 0.0)))
    border.curved = False
    border.normal = normal
    border.reach = reach
    return 0


def add_curve(regions: Regions, region: items.Region, arcs: list[structs.Arc], k: int, floor: float) -> int:
    center, radius = arcs[k].point, arcs[k].radius
    first, last = arcs[k].normal, arcs[k + 1 if k + 1 < region.count else 0].normal
    if (vec.length(center) + radius) * (vec.length(center) + radius) < floor:
        return 0
    if poses.spans(first, last, -center):
        normal = vec.unit(-center)
        offer(regions, vec.scale(normal, radius - vec.length(center)), normal, region, region, floor)
    border = add_border(regions, region, poses.arc_box(center, radius, first, last))
    border.curved = True
    border.center = center
    border.reach = radius
    return 0


def cross_regions(regions: Regions, a: items.Region, b: items.Region, floor: float) -> int:
    for i in range(a.first_border, a.end_border):
        mine = items.border(regions.borders, i)
        if boxes.overlap(mine.box, b.box):
            for j in range(b.first_border, b.end_border):
                theirs = items.border(regions.borders, j)
                if boxes.overlap(mine.box, theirs.box):
                    cross_borders(regions, mine, theirs, a, b, floor)
            regions.difference.tick()
    return 0


def cross_borders(
    regions: Regions, a: items.Border, b: items.Border, one: items.Region, two: items.Region, floor: float
) -> int:
    """Offer the places where two borders meet, worked out from the straighter or smaller one for precision."""
    if a.curved and (not b.curved or b.reach < a.reach):
        a, b = b, a
    if not b.curved:
        sideways = vec.left(a.normal)
        slant = vec.dot(sideways, b.normal)
        if slant != 0:
            run = (b.reach - a.reach * vec.dot(a.normal, b.normal)) / slant
            offer_crossing(regions, a, b, vec.along(vec.scale(a.normal, a.reach), sideways, run), one, two, floor)
        return 0
    if a.curved:
        apart = vec.length(b.center - a.center)
        if apart == 0:
            return 0
        normal = vec.unit(b.center - a.center)
        center, radius = a.center, a.reach
        height = ((apart - b.reach) * (apart + b.reach) + radius * radius) / (2 * apart)
    else:
        normal = a.normal
        center, radius = b.center, b.reach
        height = a.reach - vec.dot(normal, center)
    if abs(height) <= radius + max(one.slop, two.slop):
        half = math.sqrt(max(0.0, (radius - height) * (radius + height)))
        foot = vec.along(center, normal, height)
        if not a.curved:
            foot = vec.along(vec.scale(normal, a.reach), vec.left(normal), vec.cross(normal, center))
        offer_crossing(regions, a, b, vec.along(foot, vec.left(normal), half), one, two, floor)
        offer_crossing(regions, a, b, vec.along(foot, vec.left(normal), -half), one, two, floor)
    return 0


def offer_crossing(
    regions: Regions,
    a: items.Border,
    b: items.Border,
    move: complex,
    one: items.Region,
    two: items.Region,
    floor: float,
) -> int:
    point_box = boxes.around(move, 0.0, 0.0)
    if boxes.overlap(point_box, a.box) and boxes.overlap(point_box, b.box):
        offer(regions, move, vec.of(0.0, 0.0), one, two, floor)
    return 0


def offer(regions: Regions, move: complex, normal: complex, one: items.Region, two: items.Region, floor: float) -> int:
    """Add a move that lies on the borders of two regions, or of one given twice, to the heap."""
    squared = vec.squared(move)
    if squared < floor:
        return 0
    index = regions.exit_count
    heap = items.exits(regions.exits, index + 1)
    heap[index].squared, heap[index].move, heap[index].normal = squared, move, normal
    heap[index].inflation, heap[index].spare = max(one.inflation, two.inflation), min(one.inflation, two.inflation)
    regions.exit_count += 1
    while index and before(heap, index, (index - 1) >> 1):
        parent = (index - 1) >> 1
        heap[index], heap[parent] = heap[parent], heap[index]
        index = parent
    return 0


def before(heap: list[items.Exit], a: int, b: int) -> bool:
    if heap[a].squared != heap[b].squared:
        return heap[a].squared < heap[b].squared
    return vec.is_zero(heap[b].normal) and not vec.is_zero(heap[a].normal)  # an exact normal is worth more


def take_nearest(regions: Regions) -> int:
    """Take the nearest move off the heap, and return the index where it now lies."""
    heap = items.exits(regions.exits, 0)
    regions.exit_count -= 1
    end = regions.exit_count
    heap[0], heap[end] = heap[end], heap[0]
    index = 0
    while 2 * index + 1 < end:
        child = 2 * index + 1
        if child + 1 < end and before(heap, child + 1, child):
            child += 1
        if not before(heap, child, index):
            break
        heap[index], heap[child] = heap[child], heap[index]
        index = child
    return end


def covered(regions: Regions, move: complex) -> bool:
    """Say whether a move ends deeper than slop in a region kept so far."""
    point_box = boxes.around(move, 0.0, 0.0)
    arcs = structs.arcs(regions.arcs, 0)
    regions.difference.tick()
    leaf = region_tree.next_leaf(regions.branches, -1, point_box)
    while leaf >= 0:
        region = region_at(regions, leaf)
        if regions.difference.gap_of(arcs, region.first, region.count, move) < -region.slop:
            return True
        leaf = region_tree.next_leaf(regions.branches, leaf, point_box)
    return False
