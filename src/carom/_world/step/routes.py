"""Paths that are not straight: the legs of a mover, and the curve of a child whose ancestors turn or take legs."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import paths
from ..._native import boxes, num, vec
from ..._values import trig
from ..storage import changes, rows
from ..storage.store import Store

STRETCH_TURN = 0.04  # radians; a chord of so small a turn strays from its arc by 1/5,000 of the radius
MOST_STRETCHES = 1024


class Joint:
    """How a collider moves in its parent's frame during a step: at an even pace, turning the short way."""

    def __init__(self) -> None:
        self.start = self.motion = 0j
        self.angle = self.turn = 0.0  # in the world, so with its ancestors' turns once it is part of a path


class ChildPath:
    """The root's path, followed by a joint for each generation down to the child."""

    def __init__(self) -> None:
        self.corners: list[complex] = []  # the root's
        self.root: list[tuple[float, complex]] = []  # the same, timed
        self.joints: list[Joint] = []  # the first holds only the root's turn
        self.pivot = -1  # the first joint that turns
        self.stretches = 1  # even parts of the step, in each of which the child is taken to turn about one point
        self.reach = 0.0  # from the root's origin

    def times(self) -> list[float]:
        return [time for time, _ in self.root] + even_times(self.stretches)

    def swept_box(self) -> boxes.Box:
        box = boxes.empty()
        for corner in self.corners:
            box = boxes.union(box, boxes.around(corner, self.reach, self.reach))
        return boxes.grown(box, poses.PADDING * boxes.magnitude(box))

    def position_at(self, time: float, count: int) -> complex:
        """Return where the first so many joints lead."""
        leg = 0
        while self.root[leg + 1][0] < time:
            leg += 1
        position = place_at(self.root, leg, time)
        for k in range(1, count):
            joint = self.joints[k]
            offset = vec.along(joint.start, joint.motion, time)
            position += vec.rotate(offset, trig.rotation_of(self.angle_at(time, k)))
        return position

    def angle_at(self, time: float, count: int) -> float:
        joint = self.joints[count - 1]
        return joint.angle + joint.turn * time

    def launch(self, body: structs.Body, start: float, end: float) -> paths.Path:
        """Stand a body where the child is at `start`, and return a path that takes it to where it is at `end`."""
        count = len(self.joints)
        poses.set_pose(body, self.position_at(start, count), self.angle_at(start, count))
        pivot = self.position_at(start, self.pivot + 1) if self.pivot >= 0 else body.position
        joint = self.joints[count - 1]
        spin = joint.turn * (end - start)
        arrival = self.position_at(end, count) + vec.rotate(pivot - body.position, trig.rotation_of(spin))
        return paths.of(pivot, arrival - pivot, spin)

    def length(self) -> float:
        """Return how far the child's origin goes, along the chords of small turns."""
        count, joint = len(self.joints), self.joints[max(0, self.pivot)]
        times = sorted({*self.times(), *even_times(max(self.stretches, stretches_for(joint.turn)))})
        return length_of([self.position_at(time, count) for time in times])


def even_times(parts: int) -> list[float]:
    return [float(k) / parts for k in range(1, parts)]


def stretches_for(turn: float) -> int:
    return min(MOST_STRETCHES, 1 + num.whole(abs(turn) / STRETCH_TURN))


def child_path(store: Store, slot: int) -> ChildPath | None:
    """Return the path of a child that has changed in this step; `None` if it is the straight one."""
    traits, body = rows.trait(store.traits, slot), structs.body(store.bodies, slot)
    ends, root = changes.ancestor_poses(store, slot, True), traits.family - 1
    starts, legs = store.ancestor_starts.get(traits.id), None
    if starts is None or len(starts) != len(ends):
        starts, legs = (
            changes.ancestor_poses(store, slot, False),
            store.motion.legs.get(rows.trait(store.traits, root).id),
        )
    if legs is None and [angle for _, angle in starts] == [angle for _, angle in ends]:
        return None
    starts, ends = (
        [*starts[::-1], (traits.start_position, traits.start_angle)],
        [*ends[::-1], (body.position, body.angle)],
    )
    path = ChildPath()
    path.corners = [starts[0][0], *(legs or ()), ends[0][0]]
    path.root, path.reach = timed(path.corners), body.reach
    turned, swing, rigid = 0.0, 0.0, True
    for k in range(len(ends)):
        joint = joint_of(starts, ends, k)
        slop = poses.PADDING * (vec.largest(ends[k][0]) + vec.largest(joint.start))
        rigid = rigid and (path.pivot < 0 or (joint.turn == 0 and vec.largest(joint.motion) <= slop))
        if path.pivot < 0 and joint.turn != 0:
            path.pivot = k
        swing += abs(joint.turn)
        joint.turn = turned = turned + joint.turn
        path.reach += max(vec.length(joint.start), vec.length(joint.start + joint.motion))
        path.joints.append(joint)
    path.stretches = 1 if rigid else stretches_for(swing)
    path.reach *= 1.01  # room for the chords
    return path


def joint_of(starts: list[Any], ends: list[Any], k: int) -> Joint:
    """Compare one generation's poses, at the start and the end, with those of the generation before."""
    joint = Joint()
    joint.angle, turn = starts[k][1], ends[k][1] - starts[k][1]
    if k:
        turn -= ends[k - 1][1] - starts[k - 1][1]
        joint.start = vec.unrotate(starts[k][0] - starts[k - 1][0], trig.rotation_of(starts[k - 1][1]))
        joint.motion = vec.unrotate(ends[k][0] - ends[k - 1][0], trig.rotation_of(ends[k - 1][1])) - joint.start
    turn = trig.short_way(turn) if turn - turn == 0 else 0.0
    joint.turn = turn if abs(turn) > poses.SLOP * (1 + abs(joint.angle)) else 0.0  # the rest is rounding
    return joint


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


def place_at(path: list[tuple[float, complex]], leg: int, time: float) -> complex:
    (began, start), (ended, end) = path[leg], path[leg + 1]
    return end if time >= ended else vec.along(start, end - start, (time - began) / (ended - began))
