"""A quadtree for each group. A box lives in the one leaf that holds its centre, and each node covers its boxes.

So nothing is stored twice or above the leaves, whatever straddles a border or dwarfs its neighbours.
"""

import math

from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..proxies import proxy
from ..proxies.proxy_array import ProxyArray
from . import cells
from .index import Index


class Tree(Index):
    """Node `group` is that group's root. Other nodes come in runs of four, chained through `parent` when free."""

    def __init__(self, proxies: ProxyArray, capacity: int, max_depth: int) -> None:
        self.proxies = proxies
        self.capacity = capacity
        self.finest = math.ldexp(1.0, -max_depth)  # the smallest cell, as a part of its root
        self.members, self.quads = Block(), Block()
        self.node_count = proxy.GROUPS
        self.free = self.leaves = self.used = self.updated = 0
        cells.quads(self.quads, self.node_count)

    def update(self, slot: int) -> int:
        home = cells.member(self.members, slot).home
        group = memory.octets(self.proxies.groups, 0)[slot]
        box = boxes.boxes(self.proxies.boxes, 0)[slot]
        center = boxes.center(box)
        self.updated |= num.bit(group)
        if home:
            leaf = cells.quad(self.quads, home)
            if leaf.group == group and vec.largest(center - leaf.center) <= leaf.half:
                leaf.spread = boxes.union(leaf.spread, boxes.around(center, 0.0, 0.0))
                cover(self, home, box, 0)
                return split(self, home)
            remove(self, slot)
        if group == 0:
            return 0
        reach(self, group, box)
        quads = cells.quads(self.quads, 0)
        node = group + 0
        while quads[node].children:
            node = quads[node].children + quadrant(center - quads[node].center)
        attach(self, node, slot)
        cover(self, quads[node].parent, box, 1)
        self.used |= num.bit(group)
        return split(self, node)

    def search(self, probe: boxes.Probe, wanted: int, found: Keys) -> int:
        wanted &= self.used
        while wanted:
            collect(self, num.lowest_bit(wanted), probe, found)
            wanted &= wanted - 1
        return 0

    def stride(self, wanted: int) -> float:
        """Return the width of a leaf in the fullest part of the fullest tree."""
        quads = cells.quads(self.quads, 0)
        node = 0
        for group in range(proxy.GROUPS):
            if wanted & num.bit(group) and quads[group].count > quads[node].count:
                node = group
        if quads[node].children == 0:
            return math.inf
        while quads[node].children:
            first = node = quads[node].children
            for child in range(first + 1, first + 4):
                if quads[child].count > quads[node].count:
                    node = child
        return max(4 * quads[node].half, boxes.size(boxes.boxes(self.proxies.boxes, 0)[quads[node].first - 1]))

    def extent(self, wanted: int) -> boxes.Box:
        quads, whole = cells.quads(self.quads, 0), boxes.empty()
        for group in range(proxy.GROUPS):
            if wanted & num.bit(group) and quads[group].count:
                whole = boxes.union(whole, quads[group].box)
        return whole

    def occupancy(self) -> float:
        total = 0.0
        for group in range(proxy.GROUPS):
            total += cells.quads(self.quads, 0)[group].count
        return total / max(1, self.leaves)

    def regions(self) -> list[tuple[float, float, float, float]]:
        found = []
        for node in range(self.node_count):
            quad = cells.quad(self.quads, node)
            if quad.first:
                box = boxes.around(quad.center, quad.half, quad.half)
                found.append((box.min_x, box.min_y, box.max_x, box.max_y))
        return found


def quadrant(offset: complex) -> int:
    return (1 if offset.real >= 0 else 0) + (2 if offset.imag >= 0 else 0)


def collect(tree: Tree, node: int, probe: boxes.Probe, found: Keys) -> int:
    quads = cells.quads(tree.quads, 0)
    if quads[node].children:
        for child in range(quads[node].children, quads[node].children + 4):
            if quads[child].count and boxes.meets(probe, quads[child].box):
                collect(tree, child, probe, found)
        return 0
    members, box = cells.members(tree.members, 0), boxes.boxes(tree.proxies.boxes, 0)
    slot = quads[node].first
    while slot:
        if boxes.meets(probe, box[slot - 1]):
            found.add(slot - 1)
        slot = members[slot - 1].next
    return 0


def cover(tree: Tree, node: int, box: boxes.Box, added: int) -> int:
    quads = cells.quads(tree.quads, 0)
    while node:
        quads[node].box = boxes.union(quads[node].box, box)
        quads[node].count += added
        node = quads[node].parent
    return 0


def attach(tree: Tree, node: int, slot: int) -> int:
    leaf, members = cells.quad(tree.quads, node), cells.members(tree.members, 0)
    box = boxes.boxes(tree.proxies.boxes, 0)[slot]
    members[slot].home, members[slot].previous, members[slot].next = node, 0, leaf.first
    if leaf.first:
        members[leaf.first - 1].previous = slot + 1
    else:
        tree.leaves += 1
        leaf.box = leaf.spread = boxes.empty()
    leaf.first = slot + 1
    leaf.count += 1
    leaf.box = boxes.union(leaf.box, box)
    leaf.spread = boxes.union(leaf.spread, boxes.around(boxes.center(box), 0.0, 0.0))
    return 0


def take_all(tree: Tree, node: int) -> int:
    """Empty a leaf, and return its first link."""
    leaf = cells.quad(tree.quads, node)
    first = leaf.first
    if first:
        tree.leaves -= 1
    leaf.first = leaf.count = 0
    leaf.box = boxes.empty()
    return first


def make_children(tree: Tree, node: int, center: complex, half: float) -> int:
    """Return the first of four empty leaves that fill the given cell."""
    first = tree.free if tree.free else tree.node_count
    quads = cells.quads(tree.quads, first + 4)
    if tree.free:
        tree.free = quads[first].parent
    else:
        tree.node_count += 4
    for k in range(4):
        child = cells.quad(tree.quads, first + k)
        child.half = half / 2
        child.center = center + vec.of(child.half if k & 1 else -child.half, child.half if k & 2 else -child.half)
        child.parent, child.group = node, quads[node].group
        child.children = child.first = child.count = 0
        child.box = boxes.empty()
    return first


def free_children(tree: Tree, first: int) -> int:
    cells.quad(tree.quads, first).parent = tree.free
    tree.free = first
    return 0


def split(tree: Tree, node: int) -> int:
    """Split a leaf that is past its capacity, unless no split within the depth limit could separate its boxes."""
    leaf = cells.quad(tree.quads, node)
    if leaf.count <= tree.capacity:
        return 0
    least = max(cells.quad(tree.quads, leaf.group).half * tree.finest, 1e-15 * vec.largest(leaf.center))
    if leaf.half < 1.5 * least or boxes.size(leaf.spread) <= least:
        return 0
    first = make_children(tree, node, leaf.center, leaf.half)
    leaf = cells.quad(tree.quads, node)
    count = leaf.count
    slot = take_all(tree, node)
    leaf.children, leaf.count = first, count
    while slot:
        after = cells.members(tree.members, 0)[slot - 1].next
        box = boxes.boxes(tree.proxies.boxes, 0)[slot - 1]
        attach(tree, first + quadrant(boxes.center(box) - leaf.center), slot - 1)
        leaf.box = boxes.union(leaf.box, box)
        slot = after
    for child in range(first, first + 4):
        split(tree, child)
    return 0


def pour(tree: Tree, source: int, target: int) -> int:
    """Move every box under `source` into the leaf `target`, and free the nodes under it."""
    first = cells.quad(tree.quads, source).children
    if first:
        cells.quad(tree.quads, source).children = 0
        cells.quad(tree.quads, source).count = 0
        for child in range(first, first + 4):
            pour(tree, child, target)
        return free_children(tree, first)
    slot = take_all(tree, source)
    while slot:
        after = cells.members(tree.members, 0)[slot - 1].next
        attach(tree, target, slot - 1)
        slot = after
    return 0


def remove(tree: Tree, slot: int) -> int:
    members, quads = cells.members(tree.members, 0), cells.quads(tree.quads, 0)
    node = members[slot].home
    before, after = members[slot].previous, members[slot].next
    if before:
        members[before - 1].next = after
    else:
        quads[node].first = after
    if after:
        members[after - 1].previous = before
    members[slot].home = 0
    quads[node].count -= 1
    if quads[node].count == 0:
        tree.leaves -= 1
    if quads[node].count <= 32:  # tighten its box, unless it is a pile
        pour(tree, node, node)
    while quads[node].parent:
        node = quads[node].parent
        quads[node].count -= 1
        if 2 * quads[node].count <= tree.capacity:
            pour(tree, node, node)
            continue
        quads[node].box = boxes.empty()
        for child in range(quads[node].children, quads[node].children + 4):
            quads[node].box = boxes.union(quads[node].box, quads[child].box)
    return shrink(tree, node)


def hand_over(tree: Tree, source: int, target: int) -> int:
    """Give an empty leaf the contents of another node, which becomes an empty leaf."""
    quads = cells.quads(tree.quads, 0)
    first = quads[source].children
    if first == 0:
        return pour(tree, source, target)
    quads[target].children, quads[target].count, quads[target].box = first, quads[source].count, quads[source].box
    quads[source].children = quads[source].count = 0
    for child in range(first, first + 4):
        quads[child].parent = target
    return 0


def shrink(tree: Tree, root: int) -> int:
    """Drop the levels above the only child that holds anything."""
    quads = cells.quads(tree.quads, 0)
    while quads[root].children:
        first = child = quads[root].children
        while child < first + 4 and quads[child].count != quads[root].count:
            child += 1
        if child == first + 4:
            break
        quads[root].children = quads[root].count = 0
        quads[root].center, quads[root].half = quads[child].center, quads[child].half
        hand_over(tree, child, root)
        free_children(tree, first)
    return 0


def reach(tree: Tree, group: int, box: boxes.Box) -> int:
    """Grow a root until its cell holds the centre of a box."""
    root, center = cells.quad(tree.quads, group), boxes.center(box)
    if root.count == 0:
        root.center, root.half, root.group = center, max(boxes.size(box), 1e-60), group
    while vec.largest(center - root.center) > root.half:
        toward = quadrant(center - root.center)
        half = root.half
        grown = root.center + vec.of(half if toward & 1 else -half, half if toward & 2 else -half)
        if root.children:
            first = make_children(tree, group, grown, 2 * half)
            root = cells.quad(tree.quads, group)
            count = root.count
            hand_over(tree, group, first + 3 - toward)
            root.children, root.count = first, count
        root.center, root.half = grown, 2 * half
    return 0
