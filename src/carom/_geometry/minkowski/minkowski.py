"""The Minkowski difference of two convex pieces, and the questions that it answers.

The difference is the set of moves of the first piece that make the two overlap. It is stored as a ring, like the
pieces themselves, so the gap, the depth and a sweep are each one walk around it, with no iteration.
"""

import math

from ..._native import runtime, vec
from ..._native.runtime import Block
from ..bodies import poses, structs


class MinkowskiDifference:
    """Two placed pieces and their difference. `normal` and the chord fields hold the latest answer."""

    def __init__(self) -> None:
        self.mine, self.theirs, self.merged = Block(), Block(), Block()
        self.my_count = self.their_count = self.count = 0
        self.key, self.work = -1, 0
        self.inflation = 0.0
        self.normal = self.exit_normal = 0j
        self.enter = self.leave = self.enter_reach = self.leave_reach = self.low = self.high = self.spare = 0.0

    def load(self, a: structs.Body, mine: int, b: structs.Body, theirs: int, inflation: float, key: int) -> int:
        """Take the difference of a piece of each body, grown by `inflation`. The caller knows it again by `key`."""
        self.my_count, self.their_count = place(a, mine, self.mine), place(b, theirs, self.theirs)
        self.merge(inflation)
        self.key = key
        return self.tick()

    def forget(self) -> None:
        self.key = -1

    def replace(self, mine: bool, center: complex, radius: float, inflation: float) -> int:
        """Put a circle in place of one piece."""
        arcs = structs.arcs(self.mine, 2) if mine else structs.arcs(self.theirs, 2)
        for k in range(2):
            arcs[k].point, arcs[k].radius, arcs[k].normal = center, radius, vec.of(1.0 - 2 * k, 0.0)
        self.my_count, self.their_count = (2 if mine else self.my_count), (self.their_count if mine else 2)
        return self.merge(inflation)

    def shift(self, move: complex) -> int:
        """Move the first piece."""
        arcs = structs.arcs(self.mine, 0)
        for k in range(self.my_count):
            arcs[k].point = arcs[k].point + move
        return self.merge(0.0)

    def tick(self) -> int:
        """Count a unit of work, and now and then let Ctrl-C through. A unit costs more with a long ring."""
        self.work += 1 + (self.count >> 5)
        if self.work > 0xFF:
            self.work = runtime.poll()
        return 0

    def merge(self, inflation: float) -> int:
        """Walk the two rings together, the first reversed."""
        m, n = self.my_count, self.their_count
        mine, theirs = structs.arcs(self.mine, 0), structs.arcs(self.theirs, 0)
        merged = structs.arcs(self.merged, m + n)
        self.count = m + n
        self.inflation, self.key = inflation, -1
        normal = theirs[0].normal
        i, j = holder(mine, m, -normal), 0
        mine_left, theirs_left = m, n - 1
        for k in range(m + n):
            merged[k].normal = normal
            merged[k].point = theirs[j].point - mine[i].point
            merged[k].radius = theirs[j].radius + mine[i].radius + inflation
            after_i = i + 1 if i + 1 < m else 0
            after_j = j + 1 if j + 1 < n else 0
            if theirs_left == 0 or (mine_left > 0 and sooner(normal, -mine[after_i].normal, theirs[after_j].normal)):
                i = after_i
                normal = -mine[i].normal
                mine_left -= 1
            else:
                j = after_j
                normal = theirs[j].normal
                theirs_left -= 1
        return 0

    def gap(self, move: complex) -> float:
        """Return the distance after a move of the first piece, or minus the depth. Sets `normal`."""
        return self.gap_of(structs.arcs(self.merged, 0), 0, self.count, move)

    def gap_of(self, arcs: list[structs.Arc], first: int, count: int, move: complex) -> float:
        widest = -math.inf
        for k in range(first, first + count):
            offset = move - arcs[k].point
            normal = arcs[k].normal
            if poses.spans(normal, arcs[k + 1 if k + 1 < first + count else first].normal, offset):
                normal = vec.unit(offset)
                gap = vec.length(offset) - arcs[k].radius
            else:
                gap = vec.dot(normal, offset) - arcs[k].radius
            if gap > widest:
                widest = gap
                self.normal = normal
        return widest

    def reach(self, direction: complex) -> float:
        """Return how far the difference extends in a unit direction."""
        return support(structs.arcs(self.merged, 0), self.count, direction)

    def chord(self, motion: complex, shrink: float) -> int:
        """Find where the line along `motion` enters and leaves the difference, made smaller by `shrink`.

        The line must meet it. `enter` and `leave` are in units of `motion`; each comes with its normal, and the
        reach of the difference along that normal.
        """
        arcs = structs.arcs(self.merged, 0)
        length = vec.length(motion)
        ahead = vec.unit(motion)
        self.enter, self.leave = -math.inf, math.inf
        self.normal, self.exit_normal = -ahead, ahead
        self.enter_reach = self.leave_reach = math.inf
        for k in range(self.count):
            point, normal = arcs[k].point, arcs[k].normal
            radius = arcs[k].radius - shrink
            self.clip(normal, vec.dot(normal, point) + radius, motion)
            aside = vec.cross(ahead, point)
            if abs(aside) < radius:
                last = arcs[k + 1 if k + 1 < self.count else 0].normal
                half = math.sqrt((radius - aside) * (radius + aside))
                middle = vec.dot(ahead, point)
                toward = vec.scale(vec.left(ahead), -aside)
                front, back = vec.along(toward, ahead, -half), vec.along(toward, ahead, half)
                if poses.spans(normal, last, front) and (middle - half) / length > self.enter:
                    self.enter = (middle - half) / length
                    self.normal = vec.unit(front)
                    self.enter_reach = vec.dot(self.normal, point) + radius
                if poses.spans(normal, last, back) and (middle + half) / length < self.leave:
                    self.leave = (middle + half) / length
                    self.exit_normal = vec.unit(back)
                    self.leave_reach = vec.dot(self.exit_normal, point) + radius
        return 0

    def clip(self, normal: complex, reach: float, motion: complex) -> None:
        speed = vec.dot(normal, motion)
        if speed < 0 and reach / speed > self.enter:
            self.enter, self.normal, self.enter_reach = reach / speed, normal, reach
        elif speed > 0 and reach / speed < self.leave:
            self.leave, self.exit_normal, self.leave_reach = reach / speed, normal, reach

    def face(self, arcs: list[structs.Arc], count: int, direction: complex, tolerance: float) -> float:
        """Return a ring's reach, and set `low` and `high` to the stretch, leftward, that comes that far."""
        reach = support(arcs, count, direction)
        sideways = vec.left(direction)
        self.low, self.high = math.inf, -math.inf
        for k in range(count):
            point = farthest(arcs, count, k, direction)
            if vec.dot(point, direction) >= reach - tolerance:
                self.low = min(self.low, vec.dot(point, sideways))
                self.high = max(self.high, vec.dot(point, sideways))
        return reach

    def meeting(self, move: complex, normal: complex, tolerance: float) -> complex:
        """Return the point of the second piece that faces the first, moved.

        Where faces meet it is the middle, and `spare` is how far they run on to either side.
        """
        sideways = vec.left(normal)
        mine, theirs = structs.arcs(self.mine, 0), structs.arcs(self.theirs, 0)
        my_reach = self.face(mine, self.my_count, -normal, tolerance)
        shift = vec.dot(move, sideways)
        my_low, my_high = shift - self.high, shift - self.low
        reach = self.face(theirs, self.their_count, normal, tolerance)
        low, high = max(my_low, self.low), min(my_high, self.high)
        middle = 0.5 * (low + high)
        self.spare = max(0.0, high - middle)
        across = max(self.low, min(self.high, middle))
        if low - high > 16 * tolerance:
            # Rounding chose the normal of a nearly parallel neighbour. Take the end that suits both pieces.
            other, kept = max(my_low, min(my_high, middle)), self.normal
            on_mine = vec.along(vec.scale(normal, -my_reach), sideways, across - shift)
            on_theirs = vec.along(vec.scale(normal, reach), sideways, other)
            if self.gap_of(theirs, 0, self.their_count, on_theirs) < self.gap_of(mine, 0, self.my_count, on_mine):
                across = other
            self.normal = kept
        return vec.along(vec.scale(normal, reach), sideways, across)

    def shared_point(self, tolerance: float) -> complex:
        """Return a point of both pieces, near where they press on each other.

        They touch after the shortest push, and again after a push the opposite way. A mix of those two meeting
        points, weighted so that the pushes cancel, lies in both.
        """
        depth = -self.gap(vec.of(0.0, 0.0))
        normal = self.normal
        near = self.meeting(vec.scale(normal, depth), normal, tolerance)
        if depth <= tolerance:
            return near
        self.chord(normal, 0.0)
        back = max(0.0, -self.enter)
        far = self.meeting(vec.scale(normal, -back), self.normal, tolerance)
        return vec.along(near, far - near, depth / (depth + back))


def place(body: structs.Body, index: int, block: Block) -> int:
    """Copy a piece's ring into world coordinates, and return its length."""
    piece = structs.piece_of(body.geometry, index)
    source, placed = body.geometry.arcs, structs.arcs(block, piece.count)
    if body.rotation.real == 1 and body.rotation.imag == 0:
        for k in range(piece.count):
            placed[k].point = source[piece.first + k].point + body.position
            placed[k].normal = source[piece.first + k].normal
            placed[k].radius = source[piece.first + k].radius
        return piece.count
    # A circle's two normals only start its ring; leaving them unturned fixes the normal of equal centres.
    rotation = vec.of(1.0, 0.0) if piece.corners == 1 else body.rotation
    for k in range(piece.count):
        placed[k].point = vec.rotate(source[piece.first + k].point, body.rotation) + body.position
        placed[k].normal = vec.rotate(source[piece.first + k].normal, rotation)
        placed[k].radius = source[piece.first + k].radius
    return piece.count


def holder(arcs: list[structs.Arc], count: int, direction: complex) -> int:
    """Return the entry whose span of normals holds a direction."""
    for k in range(count):
        if poses.spans(arcs[k].normal, arcs[k + 1 if k + 1 < count else 0].normal, direction):
            return k
    nearest, least = 0, math.inf  # it is one of the normals, or as good as
    for k in range(count):
        # The sine keeps its precision for small angles, which the cosine does not.
        cosine = vec.dot(arcs[k].normal, direction)
        apart = abs(vec.cross(arcs[k].normal, direction)) if cosine > 0.5 else 2 - cosine
        if apart < least:
            nearest, least = k, apart
    return nearest


def sooner(current: complex, a: complex, b: complex) -> bool:
    """Say whether `a` comes no later than `b`, when both are at most half a turn past `current`."""
    if vec.dot(a, b) < -0.5:
        return vec.dot(current, a) >= vec.dot(current, b)
    return vec.cross(a, b) >= 0


def farthest(arcs: list[structs.Arc], count: int, k: int, direction: complex) -> complex:
    """Return the point of one entry's arc that reaches farthest in a unit direction."""
    if arcs[k].radius == 0:
        return arcs[k].point
    first, last = arcs[k].normal, arcs[k + 1 if k + 1 < count else 0].normal
    if not poses.spans(first, last, direction):
        direction = first if vec.dot(first - last, direction) >= 0 else last
    return vec.along(arcs[k].point, direction, arcs[k].radius)


def support(arcs: list[structs.Arc], count: int, direction: complex) -> float:
    reach = -math.inf
    for k in range(count):
        point = arcs[k].point if arcs[k].radius == 0 else farthest(arcs, count, k, direction)
        reach = max(reach, vec.dot(point, direction))
    return reach
