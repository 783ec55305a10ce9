"""Paths that are not straight: the segments of a mover, and the curve of a child whose ancestors turn or are movers."""

from __future__ import annotations

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import paths
from ..._native import boxes, num, vec
from ..._values import trig
from ..storage import changes, rows
from ..storage.store import Store

STRETCH_TURN = 0.04  # radians; a chord of so small a turn strays from its arc by 1/5,000 of the radius
MOST_STRETCHES = 1024


class ChildPath:
    """How a collider moves in its parent's frame during a step: at an even pace, turning the short way.

    A root's has only its turn and its corners. A run of children that are fixed to each other shares one parent.
    """

    def __init__(self, parent: ChildPath | None, start: tuple[complex, float], end: tuple[complex, float]) -> None:
        self.parent, (self.first, self.angle), (self.last, self.last_angle) = parent, start, end
        self.offset = self.motion = 0j
        self.corners: list[complex] = []  # the root's
        self.root: list[tuple[float, complex]] = []  # the same, timed
        self.pivot: ChildPath | None = None  # the first ancestor that turns, or this
        self.turn = self.swing = 0.0  # in the world; and the sum of the sizes of each generation's own turn
        self.bulge = self.reach = 0.0  # how far it strays from a straight line, as seen from the root; its body's size
        self.fixed, self.rigid = False, True  # to its parent; and each generation after the pivot is
        self.join(parent)

    def join(self, parent: ChildPath | None) -> int:
        turn = self.last_angle - self.angle
        if parent is not None:
            turn -= parent.last_angle - parent.angle
            self.hang_from(parent)
        turn = trig.short_way(turn) if turn - turn == 0 else 0.0
        turn = turn if abs(turn) > poses.SLOP * (1 + abs(self.angle)) else 0.0  # the rest is rounding
        if parent is not None:
            slop = poses.PADDING * (vec.largest(self.last) + vec.largest(self.offset))
            self.fixed = turn == 0 and vec.largest(self.motion) <= slop
            self.rigid = parent.rigid and (parent.pivot is None or self.fixed)
            if self.fixed and parent.fixed and parent.parent is not None:
                self.hang_from(parent.parent)
        self.turn, self.swing = self.turn + turn, self.swing + abs(turn)
        self.pivot = self if self.pivot is None and turn != 0 else self.pivot
        return 0

    def hang_from(self, parent: ChildPath) -> int:
        self.offset = vec.unrotate(self.first - parent.first, trig.rotation_of(parent.angle))
        self.motion = vec.unrotate(self.last - parent.last, trig.rotation_of(parent.last_angle)) - self.offset
        self.parent, self.corners, self.root, self.pivot = parent, parent.corners, parent.root, parent.pivot
        self.turn, self.swing, spin = parent.turn, parent.swing, abs(parent.turn)
        arm = max(vec.length(self.offset), vec.length(self.offset + self.motion))
        self.bulge = parent.bulge + min(2 * arm, 0.125 * spin * (spin * arm + 2 * vec.length(self.motion)))
        return 0

    def times(self) -> list[float]:
        """Return the ends of even parts of the step, in each of which the child is taken to turn about one point."""
        return [time for time, _ in self.root] + even_times(1 if self.rigid else stretches_for(self.swing))

    def swept_box(self) -> boxes.Box:
        box, reach = boxes.empty(), 1.01 * self.reach + 2 * self.bulge  # with room for the chords
        start, end = self.first - self.corners[0], self.last - self.corners[len(self.corners) - 1]
        for corner in self.corners:
            box = boxes.union(box, boxes.around(corner + start, reach, reach))
            box = boxes.union(box, boxes.around(corner + end, reach, reach))
        return boxes.grown(box, poses.PADDING * boxes.magnitude(box))

    def position_at(self, time: float) -> complex:
        segment, offsets, path = 0, [], self
        while self.root[segment + 1][0] < time:
            segment += 1
        while path.parent is not None:
            rotation = trig.rotation_of(path.parent.angle + path.parent.turn * time)
            offsets.append(vec.rotate(vec.along(path.offset, path.motion, time), rotation))
            path = path.parent
        position = place_at(self.root, segment, time)
        for offset in reversed(offsets):
            position += offset
        return position

    def launch(self, body: structs.Body, start: float, end: float) -> paths.Path:
        """Stand a body where the child is at `start`, and return a path that takes it to where it is at `end`."""
        poses.set_pose(body, self.position_at(start), self.angle + self.turn * start)
        pivot, spin = body.position if self.pivot is None else self.pivot.position_at(start), self.turn * (end - start)
        arrival = self.position_at(end) + vec.rotate(pivot - body.position, trig.rotation_of(spin))
        return paths.of(pivot, arrival - pivot, spin)

    def length(self) -> float:
        """Return how far the child's origin goes, along the chords of small turns."""
        parts = stretches_for(
            max(0.0 if self.rigid else self.swing, 0.0 if self.pivot is None else abs(self.pivot.turn))
        )
        return length_of([self.position_at(time) for time in sorted({*self.times(), *even_times(parts)})])


def even_times(parts: int) -> list[float]:
    return [float(k) / parts for k in range(1, parts)]


def stretches_for(turn: float) -> int:
    return min(MOST_STRETCHES, 1 + num.whole(abs(turn) / STRETCH_TURN))


def child_path(store: Store, slot: int, known: dict[int, ChildPath]) -> ChildPath | None:
    """Return the path of a child that has changed in this step, or `None` if it is straight.

    `known` holds the paths that have been worked out, by slot, for their descendants to build on.
    """
    traits, body = rows.trait(store.traits, slot), structs.body(store.bodies, slot)
    starts = store.ancestor_starts.get(traits.id)
    ends = [] if starts is None else changes.ancestor_poses(store, slot, True)
    if starts is None or len(starts) != len(ends):
        parent = path_of(store, rows.link(store.links, slot).parent, known)
    else:
        parent = root_path(starts[len(ends) - 1], ends[len(ends) - 1], [])
        for k in range(len(ends) - 2, -1, -1):
            parent = ChildPath(parent, starts[k], ends[k])
    if parent.pivot is None and len(parent.corners) == 2:
        return None
    path = ChildPath(parent, (traits.start_position, traits.start_angle), (body.position, body.angle))
    path.reach = body.reach
    return path


def path_of(store: Store, slot: int, known: dict[int, ChildPath]) -> ChildPath:
    line, above = [], slot
    while above >= 0 and above not in known:
        line.append(above)
        above = rows.link(store.links, above).parent
    for above in reversed(line):
        traits, body, parent = (
            rows.trait(store.traits, above),
            structs.body(store.bodies, above),
            rows.link(store.links, above).parent,
        )
        start = end = body.position, body.angle
        if changes.has_moved(store, above):
            start = traits.start_position, traits.start_angle
        if parent < 0:
            known[above] = root_path(start, end, store.motion.corners_of(traits.id))
        else:
            known[above] = ChildPath(known[parent], start, end)
    return known[slot]


def root_path(start: tuple[complex, float], end: tuple[complex, float], corners: list[complex]) -> ChildPath:
    path = ChildPath(None, start, end)
    path.corners = [start[0], *corners, end[0]]
    path.root = timed(path.corners)
    return path


def length_of(corners: list[complex]) -> float:
    length = 0.0
    for k in range(1, len(corners)):
        length += vec.length(corners[k] - corners[k - 1])
    return length


def timed(corners: list[complex]) -> list[tuple[float, complex]]:
    """Give each corner of a path the time at which an even pace reaches it."""
    whole, length = length_of(corners), 0.0
    found = [(0.0, corners[0])]
    for k in range(1, len(corners) - 1):
        length += vec.length(corners[k] - corners[k - 1])
        if found[len(found) - 1][0] * whole < length < whole:
            found.append((length / whole, corners[k]))
    return [*found, (1.0, corners[len(corners) - 1])]


def place_at(path: list[tuple[float, complex]], segment: int, time: float) -> complex:
    (began, start), (ended, end) = path[segment], path[segment + 1]
    return end if time >= ended else vec.along(start, end - start, (time - began) / (ended - began))
