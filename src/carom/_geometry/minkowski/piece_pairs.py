"""The pairs of convex pieces, one of a scene's body and one of an obstacle, that lie near each other."""

import math

from ..._native import boxes, vec
from ..._native.runtime import Block
from ..bodies import poses, structs
from . import items
from .minkowski import MinkowskiDifference

INFLATION_SLOPS = 4.0  # a piece with no area is grown by this many slops, so that it cannot lie in a seam
NEAR_SLOPS = 8.0  # a face this near to a contact is a candidate for its normal
MANY_PAIRS = 2048.0  # two large outlines have too many pairs of pieces to list, so they are taken in parts


class PiecePairs:
    scene: structs.Scene  # the one that they were collected from

    def __init__(self) -> None:
        self.difference = MinkowskiDifference()
        self.block, self.faces = Block(), Block()
        self.count = 0

    def clear(self) -> None:
        self.count = 0

    def at(self, index: int) -> items.PiecePair:
        return items.pair(self.block, index)

    def collect(self, scene: structs.Scene, most: float, shift: complex, motion: complex, margin: float) -> bool:
        """List the pairs that may come within `margin` as the body, shifted, goes along `motion`.

        It stops soon after `most` pairs, and says whether the list is complete. For a convex body it always is.
        """
        self.scene, self.count = scene, 0
        self.difference.forget()
        body, obstacles = scene.body, scene.obstacles
        margin += poses.PADDING * vec.largest(shift)
        whole = poses.box_of(body)
        path = poses.sweeping(boxes.grown(boxes.moved(whole, shift), margin), motion)
        for index in range(scene.count):
            if not boxes.meets(path, obstacles[index].box):
                continue
            other = obstacles[index].body
            if body.geometry.simple and other.geometry.simple:
                self.add(index, 0, 0, whole, obstacles[index].box)
                continue
            nodes, mine, root = body.geometry.nodes, body.geometry.decomposition, other.geometry.decomposition
            while mine < nodes[body.geometry.decomposition].skip:
                box, piece = poses.to_world(body, nodes[mine].box), nodes[mine].piece
                swept = poses.probe_in(other, boxes.grown(boxes.moved(box, shift), margin), motion)
                theirs = poses.next_leaf(other.geometry, root, root, swept)
                mine = mine + 1 if theirs >= 0 else nodes[mine].skip
                while piece >= 0 and theirs >= 0:
                    their_box = poses.to_world(other, other.geometry.nodes[theirs].box)
                    self.add(index, piece, other.geometry.nodes[theirs].piece, box, their_box)
                    theirs = poses.next_leaf(other.geometry, root, theirs + 1, swept)
                if self.count > most and not poses.is_convex(body):
                    return False
        return True

    def collect_near(self, scene: structs.Scene, margin: float) -> int:
        """List all the pairs within `margin` of the body where it stands."""
        return self.collect(scene, math.inf, vec.of(0.0, 0.0), vec.of(0.0, 0.0), margin)

    def add(self, obstacle: int, mine: int, theirs: int, a: boxes.Box, b: boxes.Box) -> int:
        pair = self.at(self.count)
        pair.number, pair.obstacle, pair.mine, pair.theirs = self.count, obstacle, mine, theirs
        pair.box = boxes.of(b.min_x - a.max_x, b.min_y - a.max_y, b.max_x - a.min_x, b.max_y - a.min_y)
        pair.hit, pair.side = False, 0
        self.count += 1
        return self.difference.tick()

    def use_body(self, body: structs.Body) -> int:
        """Keep the pairs, but take the body in another pose, of which their boxes say nothing."""
        scene = self.scene
        self.scene = structs.scene(body, scene.obstacles, scene.count, scene.inclusive, scene.inflated)
        self.difference.forget()
        for index in range(self.count):
            self.at(index).box = boxes.around(vec.of(0.0, 0.0), math.inf, math.inf)
        return 0

    def piece(self, pair: items.PiecePair, mine: bool) -> structs.Piece:
        if mine:
            return structs.piece_of(self.scene.body.geometry, pair.mine)
        return structs.piece_of(self.scene.obstacles[pair.obstacle].body.geometry, pair.theirs)

    def is_one_way(self, pair: items.PiecePair) -> bool:
        return not vec.is_zero(self.scene.obstacles[pair.obstacle].one_way)

    def slop(self, pair: items.PiecePair) -> float:
        return max(poses.slop_of(self.scene.body), self.scene.obstacles[pair.obstacle].slop)

    def load(self, pair: items.PiecePair, inflated: bool) -> float:
        """Put a pair's difference in `difference`, and return its slop. No body may have moved since `collect`."""
        body, slop, inflation = self.scene.body, self.slop(pair), 0.0
        # A thin obstacle needs inflating only where the body has seams of its own.
        if inflated and (self.piece(pair, True).thin or (self.piece(pair, False).thin and not poses.is_convex(body))):
            inflation = INFLATION_SLOPS * slop
        if self.difference.key != pair.number or self.difference.inflation != inflation:
            other = self.scene.obstacles[pair.obstacle].body
            self.difference.load(body, pair.mine, other, pair.theirs, inflation, pair.number)
        return slop


def cast_budget(scene: structs.Scene) -> float:
    """Return how many pairs a cast lists at once. A one-way solid must be seen whole, from the start on."""
    for index in range(scene.count):
        if not vec.is_zero(scene.obstacles[index].one_way):
            return math.inf
    return MANY_PAIRS
