"""Questions about the edge of a solid: what it contains, where a line leaves it, and its nearest point.

The edges of a solid's pieces are cut wherever they meet others. Each stretch is then wholly buried or wholly bare, and
wholly inside or outside another solid, so one point beside it tells. Arcs stay true arcs.
"""

from __future__ import annotations

import math
from operator import itemgetter
from typing import Any

from .._geometry.bodies import poses, structs
from .._geometry.distance import gaps
from .._geometry.overlap import overlap
from .._geometry.scratch import Scratch
from .._native import boxes, buffers, memory, num, runtime, vec
from .._native.runtime import Block
from .._values import arrays, convert, vec2
from . import solid
from .solid import Solid


class Curve:
    """A segment or, with a radius, an arc of at most a quarter turn from +x toward +y."""

    start: complex
    end: complex
    center: complex
    radius: float


def curve_of(start: complex, end: complex, center: complex, radius: float) -> Curve:
    curve = Curve()
    curve.start, curve.end, curve.center, curve.radius = start, end, center, radius
    return curve


def box_of(curve: Curve) -> boxes.Box:
    ends = boxes.union(boxes.around(curve.start, 0.0, 0.0), boxes.around(curve.end, 0.0, 0.0))
    return boxes.grown(ends, vec.length(curve.end - curve.start) / 4) if curve.radius else ends


def nearest_on(curve: Curve, point: complex) -> complex:
    run = curve.end - curve.start
    if curve.radius:
        out = point - curve.center
        if vec.cross(curve.start - curve.center, out) > 0 and vec.cross(out, curve.end - curve.center) > 0:
            return vec.along(curve.center, vec.unit(out), curve.radius)
    elif 0 < vec.dot(point - curve.start, run) < vec.squared(run):
        return vec.along(curve.start, run, vec.dot(point - curve.start, run) / vec.squared(run))
    return curve.start if vec.squared(point - curve.start) <= vec.squared(point - curve.end) else curve.end


def normal_of(curve: Curve) -> complex:
    """Return the outward normal at the middle."""
    return -vec.left(vec.unit(curve.end - curve.start))


def middle_of(curve: Curve) -> complex:
    if curve.radius:
        return vec.along(
            curve.center, vec.unit((curve.start - curve.center) + (curve.end - curve.center)), curve.radius
        )
    return vec.scale(curve.start + curve.end, 0.5)


def meetings(a: Curve, b: Curve) -> list[complex]:
    """Return where the whole lines or circles of two curves cross or, failing that, come nearest."""
    if a.radius and not b.radius:
        a, b = b, a
    if not b.radius:
        slant = vec.cross(a.end - a.start, b.end - b.start)
        reach = vec.cross(b.start - a.start, b.end - b.start)
        return [vec.along(a.start, a.end - a.start, reach / slant)] if abs(reach) < abs(slant) else []
    if a.radius:  # the crossings lie on the radical axis
        apart = vec.length(a.center - b.center)
        if apart == 0:
            return []
        across = vec.unit(a.center - b.center)
        depth = (apart + (b.radius - a.radius) * (b.radius + a.radius) / apart) / 2
    else:
        across = normal_of(a)
        depth = vec.dot(across, a.start - b.center)
    depth = max(-b.radius, min(b.radius, depth))
    foot, half = vec.along(b.center, across, depth), math.sqrt((b.radius - depth) * (b.radius + depth))
    return [vec.along(foot, vec.left(across), half), vec.along(foot, vec.left(across), -half)]


class Outline:
    """A solid where it now stands."""

    room: Block
    held: Block  # the geometry
    scratch: Scratch
    body: structs.Body
    slop: float

    def holds(self, point: complex) -> bool:
        poses.place_point(self.scratch.second, point)
        return overlap.overlaps(self.body, self.scratch.second, self.scratch.points)

    def reaches(self, point: complex, slop: float) -> bool:
        return self.holds(point) or gaps.gap(self.scratch, self.body, self.scratch.second) <= slop

    def is_clear(self, box: boxes.Box) -> bool:
        """Say whether no piece of the boundary is near a box, which is then wholly inside or wholly outside."""
        return poses.next_leaf(self.body.geometry, 0, 0, poses.probe_in(self.body, box, vec.of(0.0, 0.0))) < 0

    def curves(self, box: boxes.Box, motion: complex) -> list[Curve]:
        """Return the edges of the pieces near a box that moves. A point gives a curve of no length."""
        geometry, probe = self.body.geometry, poses.probe_in(self.body, box, motion)
        found: list[Curve] = []
        node = poses.next_leaf(geometry, 0, 0, probe)
        while node >= 0:
            piece = structs.piece_of(geometry, geometry.nodes[node].piece)
            for k in range(1 if piece.thin else piece.count):
                self.add_curves(piece.first + k, piece.first + (k + 1) % piece.count, piece.thin, found)
            node = poses.next_leaf(geometry, 0, node + 1, probe)
        return found

    def add_curves(self, index: int, following: int, thin: bool, found: list[Curve]) -> int:
        arcs, position, rotation = self.body.geometry.arcs, self.body.position, self.body.rotation
        center, radius = vec.rotate(arcs[index].point, rotation) + position, arcs[index].radius
        first, last = vec.rotate(arcs[index].normal, rotation), vec.rotate(arcs[following].normal, rotation)
        start = vec.along(center, last, radius)
        if radius:
            middle = vec.along(center, vec.unit(first + last + vec.left(first - last)), radius)
            found.append(curve_of(vec.along(center, first, radius), middle, center, radius))
            found.append(curve_of(middle, start, center, radius))
        end = vec.along(vec.rotate(arcs[following].point, rotation) + position, last, arcs[following].radius)
        if thin or start != end:
            found.append(curve_of(start, end, start, 0.0))
        return 0

    def near(self, curve: Curve) -> list[Curve]:
        if curve.radius:
            return self.curves(box_of(curve), vec.of(0.0, 0.0))
        return self.curves(boxes.around(curve.start, 0.0, 0.0), curve.end - curve.start)

    def bare_side(self, stretch: Curve, slop: float, other: Outline | None) -> bool:
        """Say whether a point just beside a stretch is outside this solid, and inside the other if there is one."""
        middle = middle_of(stretch)
        normal = vec.unit(middle - stretch.center) if stretch.radius else normal_of(stretch)
        for k in range(2):
            point = vec.along(middle, normal, -2 * slop if k else 2 * slop)
            if (other is None or other.holds(point)) and not self.reaches(point, slop):
                return True
        return False


def outline_of(given: Solid, scratch: Scratch) -> Outline:
    outline = Outline()
    outline.room, outline.scratch = Block(), scratch
    outline.body = structs.body(outline.room, 0)
    outline.held = given._pose(outline.body)
    outline.slop = poses.slop_of(outline.body)
    return outline


def stretches(curve: Curve, others: list[Curve], slop: float) -> list[Curve]:
    """Cut a curve at least wherever the others meet it. A needless cut does no harm."""
    run, box = curve.end - curve.start, boxes.grown(box_of(curve), slop)
    cuts = []
    for other in others:
        if other is curve or not boxes.overlap(box, box_of(other)):
            continue
        for point in [other.start, other.end, *meetings(curve, other)]:
            cut = nearest_on(curve, point)
            if vec.within(cut, point, 64 * slop):
                cuts.append((vec.dot(cut - curve.start, run), cut))
    cuts.sort(key=_first)
    found, start = [], curve.start
    for _, cut in cuts:
        if not vec.within(cut, start, slop) and not vec.within(cut, curve.end, slop):
            found.append(curve_of(start, cut, curve.center, curve.radius))
            start = cut
    found.append(curve_of(start, curve.end, curve.center, curve.radius))
    runtime.poll()
    return found


def contains(first: Solid, second: Solid) -> bool:
    scratch = solid.borrow()
    try:
        return covers(outline_of(first, scratch), outline_of(second, scratch))
    finally:
        solid.give_back(scratch)


def covers(outer: Outline, inner: Outline) -> bool:
    slop, box, room = max(outer.slop, inner.slop), poses.bounds_of(inner.body), poses.bounds_of(outer.body)
    if min(box.min_x - room.min_x, box.min_y - room.min_y, room.max_x - box.max_x, room.max_y - box.max_y) < -slop:
        return False
    if outer.body.flags & structs.BOX and outer.body.rotation.imag == 0:
        return True
    if outer.is_clear(box):
        return outer.holds(boxes.center(box))
    for curve in inner.curves(box, vec.of(0.0, 0.0)):
        for stretch in stretches(curve, outer.near(curve), slop):
            if not outer.reaches(middle_of(stretch), slop):
                return False
    if poses.is_convex(outer.body):
        return True
    for curve in outer.curves(box, vec.of(0.0, 0.0)):  # a hole may lie inside the other
        for stretch in stretches(curve, outer.near(curve) + inner.near(curve), slop):
            if outer.bare_side(stretch, slop, inner):
                return False
    return True


def exit_point(given: Solid, start: complex, end: complex) -> Any:
    scratch = solid.borrow()
    try:
        outline, line = outline_of(given, scratch), curve_of(start, end, start, 0.0)
        slop = max(outline.slop, poses.SLOP * vec.largest(start))
        inside = outline.reaches(start, slop)
        for stretch in stretches(line, outline.near(line), slop):
            if outline.reaches(middle_of(stretch), slop):
                inside = True
            elif inside or outline.reaches(stretch.start, slop):
                return vec2.of(stretch.start)
        return None
    finally:
        solid.give_back(scratch)


def closest_edge_point(given: Solid, point: complex) -> Any:
    scratch = solid.borrow()
    try:
        outline = outline_of(given, scratch)
        if not outline.holds(point):
            gaps.gap(scratch, outline.body, scratch.second)
            return vec2.of(scratch.distance.point)
        size = boxes.size(poses.box_of(outline.body))
        best, reach = point, size / 256
        while reach <= 2 * size:
            least = reach
            curves = outline.curves(boxes.around(point, reach, reach), vec.of(0.0, 0.0))
            for gap, curve in sorted([(gap_to(each, point), each) for each in curves], key=_first):
                if gap >= least:
                    break
                for stretch in stretches(curve, outline.near(curve), outline.slop):
                    if gap_to(stretch, point) < least and outline.bare_side(stretch, outline.slop, None):
                        best, least = nearest_on(stretch, point), gap_to(stretch, point)
            if least < reach:
                break
            reach *= 2
        return vec2.of(best)
    finally:
        solid.give_back(scratch)


def gap_to(curve: Curve, point: complex) -> float:
    return vec.length(nearest_on(curve, point) - point)


def contains_points(given: Solid, points: Any) -> Any:
    view = arrays.flat(points, "points", 2)
    flags = bytearray(len(view) // 2)
    scratch = solid.borrow()
    try:
        mark_inside(outline_of(given, scratch), view, flags)
    finally:
        solid.give_back(scratch)
    if hasattr(points, "__array__"):
        return arrays.numpy("contains_points").frombuffer(flags, "bool")
    return list(map(bool, flags))


def mark_inside(outline: Outline, view: Any, flags: bytearray) -> int:
    """Lay a grid over the solid. In a cell that is clear of the boundary, the first point answers for the rest."""
    count, box = len(flags), poses.box_of(outline.body)
    side = min(1024, 1 + num.whole(math.sqrt(count) / 4))
    width, height = (box.max_x - box.min_x) / side, (box.max_y - box.min_y) / side
    block, numbers = Block(), buffers.doubles(view)
    cells = memory.octets(block, (side + 1) * (side + 1))  # 0 is unknown, 1 outside, 2 inside and 3 mixed
    for k in range(count):
        x, y = numbers[2 * k], numbers[2 * k + 1]
        if box.min_x <= x <= box.max_x and box.min_y <= y <= box.max_y:
            column, row = num.whole((x - box.min_x) / width), num.whole((y - box.min_y) / height)
            cell = row * (side + 1) + column
            if cells[cell] == 0:
                center = vec.of(box.min_x + (column + 0.5) * width, box.min_y + (row + 0.5) * height)
                clear = outline.is_clear(boxes.around(center, width / 2, height / 2))
                cells[cell] = 1 + outline.holds(vec.of(x, y)) if clear else 3
            if cells[cell] == 2 or (cells[cell] == 3 and outline.holds(vec.of(x, y))):
                flags[k] = 1
        elif not (abs(x) <= 1e12 and abs(y) <= 1e12):
            convert.point((x, y), f"points[{k}]", ValueError)
        if k & 0xFFF == 0xFFF:
            runtime.poll()
    return 0


_first = itemgetter(0)
