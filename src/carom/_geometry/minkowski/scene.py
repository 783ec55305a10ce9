"""One body among obstacles that together count as one solid: the setting of every push-out and cast."""

import math

from ..._native import boxes, runtime, vec
from ..._native.runtime import Block
from ..bodies import poses, structs
from ..casts.path import Path
from . import scratch
from .minkowski import MinkowskiDifference

INFLATION_SLOPS = 4.0  # a piece with no area is grown by this many slops, so that it cannot lie in a seam
NEAR_SLOPS = 8.0  # a face this near to a contact is a candidate for its normal
MANY_PAIRS = 2048.0  # two large outlines have too many pairs of pieces to list, so they are taken in parts


class Scene:
    """The mover, its obstacles, scratch space, and the answer to the latest question."""

    def __init__(self) -> None:
        self.difference = MinkowskiDifference()
        self.mine, self.theirs = Path(), Path()
        self.obstacles, self.pairs, self.points = Block(), Block(), Block()
        self.regions, self.region_arcs, self.borders, self.exits = Block(), Block(), Block(), Block()
        self.branches, self.own_bodies, self.dot_block = Block(), Block(), Block()
        self.obstacle_count = self.pair_count = self.region_count = self.exit_count = self.work = 0
        self.mover = structs.body_of(structs.bodies(self.own_bodies, 5), 0)
        self.other = structs.body(self.own_bodies, 1)  # an obstacle that is in no world
        self.point_body = structs.body(self.own_bodies, 2)
        self.mover_later = structs.body(self.own_bodies, 3)
        self.other_later = structs.body(self.own_bodies, 4)
        self.dot = make_dot(self.dot_block)
        self.inclusive = False  # a cast counts touching as a hit, as rays do
        self.inflated = False  # a cast grows thin pieces too, as movers do

        self.fraction = self.distance = 0.0
        self.normal = self.point = self.other_point = 0j
        self.struck = 0  # the obstacle that was hit
        self.inside = False

    def clear(self) -> None:
        self.obstacle_count = 0
        self.inclusive = self.inflated = False

    def add(self, body: structs.Body, tag: int, one_way: complex) -> int:
        obstacle = scratch.obstacle(self.obstacles, self.obstacle_count)
        obstacle.body = body
        obstacle.box = poses.box_of(body)
        obstacle.tag = tag
        obstacle.one_way = one_way
        obstacle.slop = poses.slop_of(body)
        self.obstacle_count += 1
        return 0

    def against_other(self) -> int:
        """Make `other` the only obstacle."""
        self.clear()
        return self.add(self.other, 0, vec.of(0.0, 0.0))

    def tick(self) -> int:
        """Count a unit of work, and now and then let Ctrl-C through."""
        self.work = (self.work + 1) & 0xFFFF
        return runtime.poll() if self.work == 0 else 0

    def find_pairs(self, shift: complex, motion: complex, margin: float) -> int:
        """List the pairs of pieces that may come within `margin` as the mover, shifted, goes along `motion`."""
        return self.find_pairs_up_to(math.inf, shift, motion, margin)

    def find_pairs_up_to(self, most: float, shift: complex, motion: complex, margin: float) -> bool:
        """Do the same, but stop soon after `most` pairs. Say whether the list is complete.

        A convex mover has no more pairs than the obstacles have pieces, so its list is always complete.
        """
        self.pair_count = 0
        self.difference.pair = -1
        mover = self.mover
        margin += poses.PADDING * vec.largest(shift)
        whole = poses.box_of(mover)
        path = poses.sweeping(boxes.grown(boxes.moved(whole, shift), margin), motion)
        obstacles = scratch.obstacles(self.obstacles, 0)
        for index in range(self.obstacle_count):
            if not boxes.meets(path, obstacles[index].box):
                continue
            body = obstacles[index].body
            if mover.geometry.simple and body.geometry.simple:
                self.add_pair(index, 0, 0, whole, obstacles[index].box)
                continue
            root, mine = body.geometry.decomposition, mover.geometry.decomposition
            while mine < mover.geometry.nodes[mover.geometry.decomposition].skip:
                box, piece = poses.to_world(mover, mover.geometry.nodes[mine].box), mover.geometry.nodes[mine].piece
                swept = poses.probe_in(body, boxes.grown(boxes.moved(box, shift), margin), motion)
                theirs = poses.next_leaf(body.geometry, root, root, swept)
                mine = mine + 1 if theirs >= 0 else mover.geometry.nodes[mine].skip
                while piece >= 0 and theirs >= 0:
                    their_box = poses.to_world(body, body.geometry.nodes[theirs].box)
                    self.add_pair(index, piece, body.geometry.nodes[theirs].piece, box, their_box)
                    theirs = poses.next_leaf(body.geometry, root, theirs + 1, swept)
                if self.pair_count > most and not self.is_convex(mover):
                    return False
        return True

    def pair_budget(self) -> float:
        """Return how many pairs a cast lists at once. A one-way solid must be seen whole, from the start on."""
        for index in range(self.obstacle_count):
            if not vec.is_zero(scratch.obstacle(self.obstacles, index).one_way):
                return math.inf
        return MANY_PAIRS

    def add_pair(self, obstacle: int, mine: int, theirs: int, a: boxes.Box, b: boxes.Box) -> int:
        pair = scratch.pair(self.pairs, self.pair_count)
        pair.number, pair.obstacle, pair.mine, pair.theirs = self.pair_count, obstacle, mine, theirs
        pair.box = boxes.of(b.min_x - a.max_x, b.min_y - a.max_y, b.max_x - a.min_x, b.max_y - a.min_y)
        pair.hit = False
        pair.side = 0
        self.pair_count += 1
        return self.tick()

    def is_near(self, pair: scratch.PiecePair, move: complex) -> bool:
        """Say whether a pair's pieces may touch after a move, going by their boxes."""
        return boxes.overlap(pair.box, boxes.around(move, 0.0, 0.0))

    def slop_with(self, obstacle: int) -> float:
        return max(poses.slop_of(self.mover), scratch.obstacles(self.obstacles, 0)[obstacle].slop)

    def load(self, pair: scratch.PiecePair, inflated: bool) -> float:
        """Put a pair's difference in `ring`, and return its slop. No body may have moved since the pairs were made."""
        body = scratch.obstacle(self.obstacles, pair.obstacle).body
        slop = self.slop_with(pair.obstacle)
        inflation = 0.0
        # A thin obstacle needs a inflation only where the mover has seams of its own.
        if inflated and (
            self.mover.geometry.pieces[pair.mine].thin
            or (body.geometry.pieces[pair.theirs].thin and not self.is_convex(self.mover))
        ):
            inflation = INFLATION_SLOPS * slop
        if self.difference.pair != pair.number or self.difference.inflation != inflation:
            self.difference.load(self.mover, pair.mine, body, pair.theirs)
            self.difference.merge(inflation)
            self.difference.pair = pair.number
            self.tick()
        return slop

    def is_convex(self, body: structs.Body) -> bool:
        return body.geometry.nodes[body.geometry.decomposition].piece >= 0


def make_dot(block: Block) -> structs.Geometry:
    """Make the geometry of a point at the origin: what a ray sweeps."""
    geometry = structs.allocate(block, 2, 1, 1, 1)
    geometry.simple = True
    geometry.seed_count = 1
    geometry.inner = -1.0
    geometry.arcs[0].normal = vec.of(1.0, 0.0)
    geometry.arcs[1].normal = vec.of(-1.0, 0.0)
    geometry.pieces[0].count = 2
    geometry.pieces[0].corners = 1
    geometry.pieces[0].roles = structs.BOUNDARY | structs.DECOMPOSITION
    geometry.pieces[0].thin = True
    geometry.nodes[0].skip = 1
    return geometry
