"""One body among obstacles that together count as one solid: the setting of every push-out and cast."""

import math

from ..._native import boxes, runtime, vec
from ..._native.runtime import Block
from ..bodies import poses, structs
from ..casts.path import Path
from . import scratch
from .minkowski import Ring

SKIN_SLOPS = 4.0  # a piece with no area is grown by this many slops, so that it cannot lie in a seam
NEAR_SLOPS = 8.0  # a face this near to a contact is a candidate for its normal
MANY_LINKS = 2048.0  # two large outlines have too many pairs of pieces to list, so they are taken in parts


class Scene:
    """The mover, its obstacles, scratch space, and the answer to the latest question."""

    def __init__(self) -> None:
        self.ring = Ring()
        self.mine, self.theirs = Path(), Path()
        self.obstacles, self.links, self.points = Block(), Block(), Block()
        self.regions, self.region_arcs, self.borders, self.exits = Block(), Block(), Block(), Block()
        self.branches, self.own_bodies, self.dot_block = Block(), Block(), Block()
        self.obstacle_count = self.link_count = self.region_count = self.exit_count = self.work = 0
        self.mover = structs.body_of(structs.bodies(self.own_bodies, 5), 0)
        self.other = structs.body(self.own_bodies, 1)  # an obstacle that is in no world
        self.spot = structs.body(self.own_bodies, 2)
        self.mover_later = structs.body(self.own_bodies, 3)
        self.other_later = structs.body(self.own_bodies, 4)
        self.dot = make_dot(self.dot_block)
        self.inclusive = False  # a cast counts touching as a hit, as rays do
        self.skinned = False  # a cast grows thin pieces too, as movers do

        self.fraction = self.distance = 0.0
        self.normal = self.point = self.other_point = 0j
        self.struck = 0  # the obstacle that was hit
        self.inside = False

    def clear(self) -> None:
        self.obstacle_count = 0
        self.inclusive = self.skinned = False

    def add(self, body: structs.Body, tag: int, one_way: complex) -> int:
        obstacle = scratch.obstacle(self.obstacles, self.obstacle_count)
        obstacle.body = body
        obstacle.box = poses.box_of(body)
        obstacle.tag = tag
        obstacle.one_way = one_way
        obstacle.slop = poses.slop_of(body)
        self.obstacle_count += 1
        return 0

    def face_other(self) -> int:
        """Make `other` the only obstacle."""
        self.clear()
        return self.add(self.other, 0, vec.of(0.0, 0.0))

    def tick(self) -> int:
        """Count a unit of work, and now and then let Ctrl-C through."""
        self.work = (self.work + 1) & 0xFFFF
        return runtime.poll() if self.work == 0 else 0

    def link(self, shift: complex, motion: complex, margin: float) -> int:
        """List the pairs of pieces that may come within `margin` as the mover, shifted, goes along `motion`."""
        return self.link_up_to(math.inf, shift, motion, margin)

    def link_up_to(self, most: float, shift: complex, motion: complex, margin: float) -> bool:
        """Do the same, but stop soon after `most` links. Say whether the list is complete.

        A convex mover has no more links than the obstacles have pieces, so its list is always complete.
        """
        self.link_count = 0
        self.ring.link = -1
        mover = self.mover
        margin += poses.PADDING * vec.largest(shift)
        whole = poses.box_of(mover)
        path = poses.sweeping(boxes.grown(boxes.moved(whole, shift), margin), motion)
        obstacles = scratch.obstacles(self.obstacles, 0)
        for index in range(self.obstacle_count):
            if not boxes.meets(path, obstacles[index].box):
                continue
            body = obstacles[index].body
            if mover.form.simple and body.form.simple:
                self.add_link(index, 0, 0, whole, obstacles[index].box)
                continue
            root, mine = body.form.flesh, mover.form.flesh
            while mine < mover.form.nodes[mover.form.flesh].skip:
                box, piece = poses.to_world(mover, mover.form.nodes[mine].box), mover.form.nodes[mine].piece
                swept = poses.probe_in(body, boxes.grown(boxes.moved(box, shift), margin), motion)
                theirs = poses.next_leaf(body.form, root, root, swept)
                mine = mine + 1 if theirs >= 0 else mover.form.nodes[mine].skip
                while piece >= 0 and theirs >= 0:
                    their_box = poses.to_world(body, body.form.nodes[theirs].box)
                    self.add_link(index, piece, body.form.nodes[theirs].piece, box, their_box)
                    theirs = poses.next_leaf(body.form, root, theirs + 1, swept)
                if self.link_count > most and not self.is_convex(mover):
                    return False
        return True

    def link_budget(self) -> float:
        """Return how many links a cast lists at once. A one-way solid must be seen whole, from the start on."""
        for index in range(self.obstacle_count):
            if not vec.is_zero(scratch.obstacle(self.obstacles, index).one_way):
                return math.inf
        return MANY_LINKS

    def add_link(self, obstacle: int, mine: int, theirs: int, a: boxes.Box, b: boxes.Box) -> int:
        link = scratch.link(self.links, self.link_count)
        link.number, link.obstacle, link.mine, link.theirs = self.link_count, obstacle, mine, theirs
        link.box = boxes.of(b.min_x - a.max_x, b.min_y - a.max_y, b.max_x - a.min_x, b.max_y - a.min_y)
        link.hit = False
        link.side = 0
        self.link_count += 1
        return self.tick()

    def is_near(self, link: scratch.Link, move: complex) -> bool:
        """Say whether a link's pieces may touch after a move, going by their boxes."""
        return boxes.overlap(link.box, boxes.around(move, 0.0, 0.0))

    def slop_with(self, obstacle: int) -> float:
        return max(poses.slop_of(self.mover), scratch.obstacles(self.obstacles, 0)[obstacle].slop)

    def load(self, link: scratch.Link, skinned: bool) -> float:
        """Put a link's difference in `ring`, and return its slop. No body may have moved since the links were made."""
        body = scratch.obstacle(self.obstacles, link.obstacle).body
        slop = self.slop_with(link.obstacle)
        skin = 0.0
        # A thin obstacle needs a skin only where the mover has seams of its own.
        if skinned and (
            self.mover.form.pieces[link.mine].thin
            or (body.form.pieces[link.theirs].thin and not self.is_convex(self.mover))
        ):
            skin = SKIN_SLOPS * slop
        if self.ring.link != link.number or self.ring.skin != skin:
            self.ring.load(self.mover, link.mine, body, link.theirs)
            self.ring.merge(skin)
            self.ring.link = link.number
            self.tick()
        return slop

    def is_convex(self, body: structs.Body) -> bool:
        return body.form.nodes[body.form.flesh].piece >= 0


def make_dot(block: Block) -> structs.Form:
    """Make the form of a point at the origin: what a ray sweeps."""
    form = structs.allocate(block, 2, 1, 1, 1)
    form.simple = True
    form.seed_count = 1
    form.inner = -1.0
    form.arcs[0].normal = vec.of(1.0, 0.0)
    form.arcs[1].normal = vec.of(-1.0, 0.0)
    form.pieces[0].count = 2
    form.pieces[0].corners = 1
    form.pieces[0].roles = structs.SKIN | structs.FLESH
    form.pieces[0].thin = True
    form.nodes[0].skip = 1
    return form
