"""The memory that geometric routines work in. Each thread keeps one, and it carries nothing between questions."""

from .._native.runtime import Block
from . import outputs
from .bodies import poses, structs
from .minkowski.piece_pairs import PiecePairs
from .minkowski.regions import Regions


class Scratch:
    def __init__(self) -> None:
        self.pairs = PiecePairs()
        self.difference = self.pairs.difference
        self.regions = Regions(self.difference)
        self.points, self.faces, self.bodies, self.obstacle = Block(), Block(), Block(), Block()
        self.oriented_boxes = Block()
        self.first = structs.body_of(structs.bodies(self.bodies, 4), 0)  # these two are the caller's to fill in
        self.second = structs.body(self.bodies, 1)
        self.spare, self.other_spare = structs.body(self.bodies, 2), structs.body(self.bodies, 3)
        self.records = Block(), Block(), Block()
        self.cast, self.distance = outputs.cast(self.records[0], 0), outputs.distance(self.records[1], 0)
        self.penetration = outputs.penetration(self.records[2], 0)
        self.single = structs.obstacles(self.obstacle, 1)

    def scene_of(self, body: structs.Body, other: structs.Body, one_way: complex, inclusive: bool) -> structs.Scene:
        """Return a scene with one obstacle. It holds until the next call."""
        poses.set_obstacle(self.single, 0, other, 0, one_way)
        return structs.scene(body, self.single, 1, inclusive, False)
