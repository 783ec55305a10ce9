"""A box tree over the regions that a push-out has kept, grown one leaf at a time.

Node 0 is the root. Each later region adds two nodes side by side, so a left child has an odd number.
"""

from ..._native import boxes
from ..._native.runtime import Block
from . import items


def insert(block: Block, region: int, box: boxes.Box) -> int:
    """Add the next region; they are numbered from 0."""
    nodes = items.branches(block, 2 * region + 1)
    if region == 0:
        return make_leaf(block, 0, -1, region, box)
    index = 0
    while nodes[index].count > 1:
        nodes[index].box = boxes.union(nodes[index].box, box)
        nodes[index].count += 1
        index = nodes[index].child
        index += cost(nodes[index + 1].box, nodes[index + 1].count, box) < cost(
            nodes[index].box, nodes[index].count, box
        )
    make_leaf(block, 2 * region - 1, index, nodes[index].child, nodes[index].box)
    make_leaf(block, 2 * region, index, region, box)
    nodes[index].box, nodes[index].count, nodes[index].child = boxes.union(nodes[index].box, box), 2, 2 * region - 1
    return 0


def make_leaf(block: Block, index: int, parent: int, region: int, box: boxes.Box) -> int:
    nodes = items.branches(block, 0)
    nodes[index].box, nodes[index].parent, nodes[index].count, nodes[index].child = box, parent, 1, region
    return 0


def cost(held: boxes.Box, count: int, added: boxes.Box) -> float:
    """Return how much dearer a subtree becomes to search: its size, for each of its leaves."""
    return boxes.size(boxes.union(held, added)) * (count + 1) - boxes.size(held) * count


def next_leaf(block: Block, last: int, box: boxes.Box) -> int:
    """Return the leaf after `last`, or the first for -1, that meets a box; -1 at the end."""
    nodes = items.branches(block, 0)
    index = 0 if last < 0 else last
    while True:
        if index != last and boxes.overlap(nodes[index].box, box):
            if nodes[index].count == 1:
                return index
            index = nodes[index].child
            continue
        while index and not index & 1:
            index = nodes[index].parent
        if index == 0:
            return -1
        index += 1


def region_at(block: Block, leaf: int) -> int:
    return items.branches(block, 0)[leaf].child
