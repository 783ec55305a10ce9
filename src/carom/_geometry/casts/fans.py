"""Casts the rays that share a start together. Each piece is tried only on the rays that point at it."""

import math

from ..._native import boxes, memory, num, vec
from ..._native.runtime import Block
from ..bodies import poses, structs
from . import ray_rows, ray_shortcuts

MOST_RAYS = 32  # a set of rays is the bits of one word
SECTORS = 64
PIECES_A_RAY = 16  # with more, each ray is better off searching alone


class Fan:
    """Its rays are sure only of hits within `reach`."""

    def __init__(self) -> None:
        self.block, self.sectors = Block(), Block()
        self.rays = ray_rows.rays(self.block, MOST_RAYS)
        self.before = memory.words(self.sectors, SECTORS + 2)  # the rays in the sectors before each
        self.count = self.budget = 0
        self.start, self.reach = 0j, 0.0

    def begin(self, start: complex) -> None:
        self.start, self.count = start, 0

    def add(self, motion: complex) -> None:
        ray_rows.aim(ray_rows.ray_of(self.rays, self.count), self.start, motion)
        self.count += 1

    def close(self, reach: float) -> boxes.Box:
        """Sort the rays by direction, and return a box around as much of them as lies within `reach`."""
        before, box, longest = self.before, boxes.around(vec.of(0.0, 0.0), 0.0, 0.0), 0.0
        for sector in range(SECTORS + 2):
            before[sector] = 0
        for k in range(self.count):
            ray = ray_rows.ray_of(self.rays, k)
            before[sector_of(ray.ahead) + 1] |= num.bit(k)
            longest = max(longest, ray.length)
            box = boxes.union(box, boxes.around(vec.scale(ray.ahead, min(ray.length, reach)), 0.0, 0.0))
        earlier = num.low32(0)
        for sector in range(SECTORS + 2):
            earlier |= before[sector]
            before[sector] = earlier
        self.reach, self.budget = min(reach, longest), PIECES_A_RAY * self.count
        return boxes.grown(boxes.moved(box, self.start), poses.PADDING * (vec.largest(self.start) + self.reach))

    def is_sure(self, ray: ray_rows.Ray) -> bool:
        return self.budget >= 0 and min(ray.fraction, 1.0) * ray.length <= self.reach and ray_rows.is_sure(ray)

    def at_body(self, body: structs.Body, tag: int, box: boxes.Box) -> None:
        """Cast the rays at a body's pieces in the fan's box."""
        geometry, clear = body.geometry, ray_rows.clearance(body, self.start)
        if self.budget < 0:
            return
        if geometry.simple:
            self.at_piece(body, 0, poses.center_of(body), geometry.radius, clear, tag)
            return
        probe, root = poses.probe_in(body, box, vec.of(0.0, 0.0)), geometry.decomposition
        node = poses.next_leaf(geometry, root, root, probe)
        while node >= 0 and self.budget >= 0:
            own = geometry.nodes[node].box
            center = vec.rotate(boxes.center(own), body.rotation) + body.position
            self.at_piece(body, geometry.nodes[node].piece, center, vec.length(boxes.half(own)), clear, tag)
            node = poses.next_leaf(geometry, root, node + 1, probe)

    def at_piece(self, body: structs.Body, index: int, center: complex, radius: float, clear: float, tag: int) -> None:
        """Cast at a piece that lies within a circle."""
        offset, radius, piece = center - self.start, radius + 4 * clear, structs.piece_of(body.geometry, index)
        self.budget -= 1
        if vec.squared(offset) > (self.reach + radius) * (self.reach + radius):
            return
        if piece.thin and piece.corners == 2:
            self.at_segment(body, piece.first, clear, tag)
            return
        tangent, gap = math.sqrt(max(0.0, vec.squared(offset) - radius * radius)), vec.length(offset) - radius
        rays = self.between(offset, offset, vec.of(tangent, radius))
        while rays:
            ray = ray_rows.ray_of(self.rays, num.lowest_bit(rays))
            rays &= rays - 1
            if not ray_rows.is_beyond(ray, gap, clear):
                ray_shortcuts.at_piece(ray, body, index, clear, tag)

    def at_segment(self, body: structs.Body, arc: int, clear: float, tag: int) -> None:
        """A long wall's circle would take in every ray, so go by its ends."""
        first, last = ray_rows.corner(body, arc, self.start), ray_rows.corner(body, arc + 1, self.start)
        normal = ray_rows.normal_of(body, arc)
        height, one, other = abs(vec.dot(normal, first)), vec.cross(normal, first), vec.cross(normal, last)
        gap = vec.length(vec.of(height, max(0.0, min(one, other), -max(one, other)))) - 4 * clear
        if gap > self.reach:
            return
        turn, rising = vec.of(height if height > 1e3 * clear else 0.0, 8 * clear), vec.cross(first, last) > 0
        rays = self.between(first if rising else last, last if rising else first, turn)
        while rays:
            ray = ray_rows.ray_of(self.rays, num.lowest_bit(rays))
            rays &= rays - 1
            if not ray_rows.is_beyond(ray, gap, clear):
                ray_shortcuts.at_capsule(ray, body, first, last, normal, 0.0, clear, tag)

    def between(self, first: complex, last: complex, turn: complex) -> int:
        """Return the rays between two directions, each widened by `turn`; all of them, if that is nearly square."""
        every = self.before[SECTORS + 1]
        if turn.real <= 0.01 * turn.imag:
            return every
        low, high = sector_of(vec.unrotate(first, turn)), sector_of(vec.rotate(last, turn))
        return self.before[high + 1] ^ self.before[low] ^ (every if high < low else 0)


def sector_of(direction: complex) -> int:
    """Return a number from 0 to `SECTORS` that rises with a direction's angle from -y."""
    rise = direction.imag / (abs(direction.real) + abs(direction.imag) + 1e-300)
    return num.whole((2 + math.copysign(1 - rise, -direction.real)) * (0.25 * SECTORS))
