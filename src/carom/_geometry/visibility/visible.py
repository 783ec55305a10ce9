"""Reads a finished envelope: the outline of what is seen, and whether any part of a body is."""

from ..._native import memory, num, vec
from ..._native.runtime import Block
from ..bodies import poses, structs
from . import envelope as envelopes
from . import front_faces as faces
from .envelope import Envelope
from .viewpoint import Viewpoint

SAME_SLOPS = 4.0  # points, and lines, that are this near each other count as one
POINT_TOLERANCES = 64.0  # a stretch of a face that is shorter than this is one point of it


def is_blind(view: Viewpoint) -> bool:
    """Say whether every ray from the eye starts inside a solid, or enters one at once."""
    for span in range(0 if view.buried else view.envelope.span_count):
        if view.envelope.owner_of(span) < 0:
            return False
        face = faces.face(view.envelope.faces, view.envelope.owner_of(span))
        if not (vec.is_zero(face.start - view.eye) and vec.is_zero(face.end - view.eye)):
            return False
    return True


def outline(view: Viewpoint, block: Block) -> int:
    """Write the corners of what is seen, and return how many they are. The envelope includes the rim."""
    spans, count = view.envelope.span_count, 0
    points = memory.points(block, 2 * spans + 1)
    if view.envelope.opening < envelopes.WHOLE_TURN:
        points[0], count = view.eye, 1
    for span in range(spans + 1):
        before = faces.face(view.envelope.faces, max(0, view.envelope.owner_of(max(span - 1, 0))))
        after = faces.face(view.envelope.faces, max(0, view.envelope.owner_of(min(span, spans - 1))))
        bearing = view.envelope.start_of(span) if span < spans else view.envelope.opening
        end, start = step_end(view.envelope, before, after, bearing), step_end(view.envelope, after, before, bearing)
        if vec.largest(start - end) > tolerance_at(view, end):
            points[count] = end
            count += 1
        elif not is_at_corner(after, bearing):  # they meet: keep a true corner, or a level or upright face's line
            level, upright = before.start.imag == before.end.imag, before.start.real == before.end.real
            crossing = vec.of(end.real if upright else start.real, end.imag if level else start.imag)
            start = end if is_at_corner(before, bearing) else crossing
        points[count] = start
        count += 1
    return cleaned(view, points, count)


def is_at_corner(face: faces.FrontFace, bearing: float) -> bool:
    return envelopes.is_at_start(face, bearing) or envelopes.is_at_end(face, bearing)


def step_end(envelope: Envelope, face: faces.FrontFace, other: faces.FrontFace, bearing: float) -> complex:
    """Return a face's point where the outline steps to another. A shadow follows the true corner, with no margin."""
    if is_at_corner(face, bearing) or not is_at_corner(other, bearing):
        return envelope.point_at(face, bearing)
    return envelopes.point_toward(face, other.to_start if envelopes.is_at_start(other, bearing) else other.to_end)


def tolerance_at(view: Viewpoint, point: complex) -> float:
    return SAME_SLOPS * (view.largest_slop + poses.SLOP * vec.largest(point))


def is_straight(view: Viewpoint, a: complex, b: complex, c: complex) -> bool:
    """Say whether a path goes straight on or straight back at `b`."""
    longest = max(vec.largest(b - a), vec.largest(c - b), vec.largest(c - a))
    return abs(vec.cross(b - a, c - b)) <= tolerance_at(view, b) * longest


def cleaned(view: Viewpoint, points: list[complex], count: int) -> int:
    """Drop the corners of a ring that only seams and rounding have made, and return how many are left."""
    first = kept = 0
    for k in range(count):
        while kept > 1 and is_straight(view, points[kept - 2], points[kept - 1], points[k]):
            kept -= 1
        points[kept] = points[k]
        kept += 1
    while kept - first > 2:
        if is_straight(view, points[kept - 2], points[kept - 1], points[first]):
            kept -= 1
        elif is_straight(view, points[kept - 1], points[first], points[first + 1]):
            first += 1
        else:
            break
    for k in range(first, kept):
        points[k - first] = points[k]
    return kept - first


def mark_curved(view: Viewpoint, seen: list[int]) -> int:
    """Set `seen` at the tag of each solid of which a chord is in plain view, which spares making its chords again."""
    envelope = view.envelope
    for span in range(envelope.span_count):
        if envelope.owner_of(span) >= 0:
            face = faces.face(envelope.faces, envelope.owner_of(span))
            width = envelope.end_of(span, envelope.span_count) - envelope.start_of(span)
            wide = width > SAME_SLOPS * POINT_TOLERANCES * max(face.first_margin, face.last_margin)
            seen[face.tag] |= wide & (face.error > 0) & (face.farthest < view.radius * view.radius)
    return 0


def sees(view: Viewpoint, body: structs.Body, open_side: complex, walls: int) -> bool:
    """Say whether any part of a body that overlaps the region is seen. The envelope leaves out the rim.

    `walls` has a bit for each group of solids with which the body makes one wall.
    """
    first, seen = view.envelope.face_count, view.holds(body, view.eye)
    if not seen:
        view.add_faces(body, open_side)
    for index in range(first, view.envelope.face_count):
        seen = seen or sees_face(view, faces.face(view.envelope.faces, index), walls)
    view.envelope.face_count = first
    return seen


def sees_face(view: Viewpoint, face: faces.FrontFace, walls: int) -> bool:
    opening, spans = view.envelope.opening, view.envelope.span_count
    first, last = max(0.0, min(face.first, opening)), max(0.0, min(face.last, opening))
    span = view.envelope.span_at(first)
    while span < spans and view.envelope.start_of(span) <= last:
        low, high = max(first, view.envelope.start_of(span)), min(last, view.envelope.end_of(span, spans))
        if sees_stretch(view, face, view.envelope.owner_of(span), low, high, walls):
            return True
        span += 1
    return False


def sees_stretch(view: Viewpoint, face: faces.FrontFace, owner: int, low: float, high: float, walls: int) -> bool:
    """Say whether, between two bearings, some of a face is within reach and not behind the nearest solid's."""
    start, end = view.envelope.point_at(face, low), view.envelope.point_at(face, high)
    tolerance = SAME_SLOPS * max(view.slop, view.largest_slop)
    reach = view.radius + face.error
    if owner >= 0:
        wall = faces.face(view.envelope.faces, owner)
        # A solid that leans on the far side of a wall of no thickness touches its near side too, and yet is hidden.
        lift = -tolerance if wall.thin and not face.thin else tolerance
        start_height = vec.dot(wall.normal, start - wall.start) + lift
        end_height = vec.dot(wall.normal, end - wall.start) + lift
        if start_height < 0 and end_height < 0:
            return False
        crossing = vec.along(start, end - start, envelopes.part_to_zero(start_height, end_height))
        start, end = crossing if start_height < 0 else start, crossing if end_height < 0 else end
        near = POINT_TOLERANCES * tolerance
        is_point = vec.largest(end - start) < min(near, 0.5 * face.length)
        if is_point and is_behind_wall(view, start, high if start_height < 0 else low, near, walls):
            return False
        # In its margins a wall hides more than its line does.
        one, other = view.envelope.point_at(wall, low) - view.eye, view.envelope.point_at(wall, high) - view.eye
        reach = min(reach, max(vec.length(one), vec.length(other)) * (1 + 1e-9))
    part = envelopes.part_to_zero(vec.dot(start - view.eye, end - start), vec.dot(end - view.eye, end - start))
    return vec.length(vec.along(start, end - start, part) - view.eye) <= reach + tolerance


def is_behind_wall(view: Viewpoint, point: complex, bearing: float, near: float, walls: int) -> bool:
    """Say whether solids close in on a point from both sides, as two tiles do on the corner that they share."""
    opening = view.envelope.opening
    aside = envelopes.margin_of(point - view.eye, near)
    for side in range(-1, 2, 2):
        beside = bearing + side * aside
        if opening == envelopes.WHOLE_TURN and not 0 <= beside < opening:
            beside -= side * opening
        owner = view.envelope.owner_of(view.envelope.span_at(beside))
        if owner < 0:
            return False
        wall = faces.face(view.envelope.faces, owner)
        if walls & num.bit(wall.group) or vec.dot(wall.normal, point - wall.start) > near:
            return False
    return True
