"""A box tree over the regions that a push-out has kept, grown one leaf at a time.

Node 0 is the root. Each later region adds two nodes side by side, so a left child has an odd number.
"""

from ..._native import boxes
from ..._native.runtime import Block
from . import scratch


def insert(block: Block, region: int, box: boxes.Box) -> int:
    """Add the next region; they are numbered from 0."""
    nodes = scratch.branches(block, 2 * region + 1)
    if region == 0:
        return make_leaf(block, 0, -1, region, box)
    at = 0
    while nodes[at].count > 1:
        nodes[at].box = boxes.union(nodes[at].box, box)
        nodes[at].count += 1
        at = nodes[at].child
        at += cost(nodes[at + 1].box, nodes[at + 1].count, box) < cost(nodes[at].box, nodes[at].count, box)
    make_leaf(block, 2 * region - 1, at, nodes[at].child, nodes[at].box)
    make_leaf(block, 2 * region, at, region, box)
    nodes[at].box, nodes[at].count, nodes[at].child = boxes.union(nodes[at].box, box), 2, 2 * region - 1
    return 0


def make_leaf(block: Block, at: int, parent: int, region: int, box: boxes.Box) -> int:
    nodes = scratch.branches(block, 0)
    nodes[at].box, nodes[at].parent, nodes[at].count, nodes[at].child = box, parent, 1, region
    return 0


def cost(held: boxes.Box, count: int, added: boxes.Box) -> float:
    """Return how much dearer a subtree becomes to search: its size, for each of its leaves."""
    return boxes.size(boxes.union(held, added)) * (count + 1) - boxes.size(held) * count


def next_leaf(block: Block, last: int, box: boxes.Box) -> int:
    """Return the leaf after `last`, or the first for -1, that meets a box; -1 at the end."""
    nodes = scratch.branches(block, 0)
    at = 0 if last < 0 else last
    while True:
        if at != last and boxes.overlap(nodes[at].box, box):
            if nodes[at].count == 1:
                return at
            at = nodes[at].child
            continue
        while at and not at & 1:
            at = nodes[at].parent
        if at == 0:
            return -1
        at += 1


def region_at(block: Block, leaf: int) -> int:
    return scratch.branches(block, 0)[leaf].child
