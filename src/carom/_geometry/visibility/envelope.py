"""The nearest face in each direction from an eye: a lower envelope, found by divide and conquer.

Faces may cross, as those of overlapping solids do. A bearing is a pseudo-angle that needs no trigonometry: it rises
with the angle from `axis`, by 1 for each quarter turn.
"""

import math

from ..._native import memory, runtime, vec
from ..._native.runtime import Block
from . import front_faces as faces

WHOLE_TURN = 4.0
USUAL_COUNT = 32  # of faces; growing to that from nothing would be a tenth of the work
SNAP = 4.0  # within so many margins of a face's end, its point is that end
MARGIN_AT_EYE = 1e-9  # of an end that touches the eye, where slop would span any angle


class Envelope:
    """Span `k` runs from `bearings[k]` to the next, or to `opening`. `owners[k]` is its nearest face, or -1."""

    def __init__(self) -> None:
        self.faces, self.bearings, self.owners = Block(), Block(), Block()
        faces.faces(self.faces, USUAL_COUNT)
        memory.doubles(self.bearings, 4 * USUAL_COUNT)
        memory.ints(self.owners, 4 * USUAL_COUNT)
        self.face_count = self.span_count = 0
        self.merged = 0  # so many faces, the first, are in the spans
        self.group = self.tag = 0  # of the faces to come
        self.eye, self.axis, self.opening = 0j, 1 + 0j, WHOLE_TURN

    def bearing_of(self, direction: complex) -> float:
        turned = vec.unrotate(direction, self.axis)
        size = abs(turned.real) + abs(turned.imag)
        rise = turned.imag / size if size > 0 else 0.0
        return 2 - rise if turned.real < 0 else rise if rise >= 0 else WHOLE_TURN + rise

    def direction_of(self, bearing: float) -> complex:
        y = bearing if bearing <= 1 else 2 - bearing if bearing <= 3 else bearing - WHOLE_TURN
        return vec.rotate(vec.of(1 - bearing if bearing <= 2 else bearing - 3, y), self.axis)

    def draft(self, start: complex, end: complex, normal: complex) -> faces.FrontFace:
        """Begin a face, for the caller to amend and then `commit`."""
        face = faces.face(self.faces, self.face_count)
        face.start, face.end, face.normal, face.error, face.thin = start, end, normal, 0.0, False
        face.to_start, face.to_end = start - self.eye, end - self.eye
        face.length, face.group, face.tag = vec.largest(end - start), self.group, self.tag
        return face

    def commit(self, slop: float) -> int:
        """Keep the drafted face: once for each time that it lies within the opening."""
        faces.faces(self.faces, self.face_count + 3)
        face = faces.face(self.faces, self.face_count)
        first, last = self.bearing_of(face.to_start), self.bearing_of(face.to_end)
        if last < first - 1:
            last += WHOLE_TURN
        if not first <= last <= first + 3:  # it is seen edge on, and rounding has swapped its ends
            last = first
        start, end = face.start - self.eye, face.end - self.eye
        before, after = margin_of(start, slop), margin_of(end, slop)
        height = vec.dot(face.normal, start)
        face.nearest = min(vec.squared(start), vec.squared(end))
        face.farthest = max(vec.squared(start), vec.squared(end))
        if vec.dot(start, end) < face.nearest:  # the nearest point is between the ends
            face.nearest = height * height
        face.first_margin, face.last_margin = before, after
        for turns in range(-1, 2):
            low, high = first + turns * WHOLE_TURN, last + turns * WHOLE_TURN
            if high + after > 0 and low - before < self.opening:
                kept = faces.face(self.faces, self.face_count)
                if kept is not face:
                    faces.copy_face(kept, face)
                kept.first, kept.last, kept.low, kept.high = low, high, low - before, high + after
                self.face_count += 1
        return 0

    def point_at(self, face: faces.FrontFace, bearing: float) -> complex:
        if is_at_start(face, bearing):
            return face.start
        return face.end if is_at_end(face, bearing) else point_toward(face, self.direction_of(bearing))

    def depth_at(self, face: faces.FrontFace, bearing: float) -> float:
        return vec.largest(self.point_at(face, bearing) - self.eye)

    def start_of(self, span: int) -> float:
        return memory.doubles(self.bearings, 0)[span]

    def end_of(self, span: int, stop: int) -> float:
        return self.start_of(span + 1) if span + 1 < stop else self.opening

    def owner_of(self, span: int) -> int:
        return memory.ints(self.owners, 0)[span]

    def span_at(self, bearing: float) -> int:
        low, high = 0, self.span_count - 1
        while low < high:
            middle = (low + high + 1) >> 1
            if self.start_of(middle) <= bearing:
                low = middle
            else:
                high = middle - 1
        return low

    def catch_up(self) -> int:
        """Bring the spans up to date with the faces."""
        before = self.span_count
        if before == 0 or self.merged < self.face_count:
            self.stack(self.merged, self.face_count)
            self.merged = self.face_count
            return self.merge(0, before, self.span_count) if before else 0
        return 0

    def hides(self, center: complex, radius: float) -> bool:
        """Say whether a circle lies wholly outside the opening or behind the spans."""
        offset = center - self.eye
        distance = vec.length(offset)
        if distance <= 1.001 * radius:
            return False
        turn = vec.of(math.sqrt((distance - radius) * (distance + radius)), radius)
        first, last = self.bearing_of(vec.unrotate(offset, turn)), self.bearing_of(vec.rotate(offset, turn))
        gap = (distance - radius) * (distance - radius)
        if first <= last:
            return self.covers(first, last, center, radius, gap)
        return self.covers(0.0, last, center, radius, gap) and self.covers(first, WHOLE_TURN, center, radius, gap)

    def covers(self, low: float, high: float, center: complex, radius: float, gap: float) -> bool:
        """Say whether a circle, at a squared `gap` from the eye, is behind the faces between two bearings."""
        if low > self.opening:
            return True
        span = self.span_at(low)
        while span < self.span_count and self.start_of(span) <= high:
            if self.owner_of(span) < 0:
                return False
            face = faces.face(self.faces, self.owner_of(span))
            if gap <= face.farthest and vec.dot(face.normal, center - face.start) >= -radius:
                return False
            span += 1
        return self.span_count > 0

    def stack(self, first: int, stop: int) -> int:
        """Put the envelope of a run of faces after the spans that there are."""
        base, cut = self.span_count, (first + stop + 1) >> 1
        while cut < stop and self.continues(cut):
            cut += 1
        if cut == stop:
            cut = (first + stop - 1) >> 1
            while cut > first and self.continues(cut):
                cut -= 1
        if first < cut < stop:
            self.stack(first, cut)
            middle = self.span_count
            self.stack(cut, stop)
            self.merge(base, middle, self.span_count)
            return runtime.poll() if stop - first > 4096 else 0
        self.extend(base, 0.0, -1)
        for index in range(stop - 1, first - 1, -1):  # a chain hides no part of itself
            face = faces.face(self.faces, index)
            self.extend(base, max(0.0, face.low if index == stop - 1 else face.first), index)
        return self.extend(base, faces.face(self.faces, first).high, -1) if stop > first else 0

    def continues(self, index: int) -> bool:
        """Say whether a face ends where the one before it starts, as the chords of an arc do."""
        face, before = faces.face(self.faces, index), faces.face(self.faces, index - 1)
        joined = vec.is_zero(face.end - before.start) and face.last == before.first
        return joined and face.low < before.low <= face.last <= face.high < before.high

    def extend(self, base: int, bearing: float, owner: int) -> int:
        """Begin a span of the envelope that starts at `base`, unless the last one goes on."""
        bearings = memory.doubles(self.bearings, self.span_count + 1)
        owners = memory.ints(self.owners, self.span_count + 1)
        if bearing >= self.opening:
            return 0
        if self.span_count > base and bearings[self.span_count - 1] >= bearing:
            self.span_count -= 1
        if self.span_count == base or owners[self.span_count - 1] != owner:
            bearings[self.span_count], owners[self.span_count] = bearing, owner
            self.span_count += 1
        return 0

    def merge(self, base: int, middle: int, stop: int) -> int:
        """Replace the last two envelopes with one."""
        i, j, low = base, middle, 0.0
        while low < self.opening:
            my_end, their_end = self.end_of(i, middle), self.end_of(j, stop)
            mine, theirs, high = self.owner_of(i), self.owner_of(j), min(my_end, their_end)
            if mine < 0 or theirs < 0:
                self.extend(stop, low, max(mine, theirs))
            else:
                self.choose(stop, mine, theirs, low, high)
            i, j, low = i + (my_end == high), j + (their_end == high), high
        bearings, owners = memory.doubles(self.bearings, 0), memory.ints(self.owners, 0)
        for k in range(self.span_count - stop):
            bearings[base + k], owners[base + k] = bearings[stop + k], owners[stop + k]
        self.span_count -= stop - base
        return 0

    def choose(self, base: int, mine: int, theirs: int, low: float, high: float) -> int:
        """Extend an envelope with the nearer of two faces, or with each in turn if they cross."""
        a, b = faces.face(self.faces, mine), faces.face(self.faces, theirs)
        if a.farthest < b.nearest or b.farthest < a.nearest:
            return self.extend(base, low, mine if a.farthest < b.nearest else theirs)
        start, end = self.point_at(a, low), self.point_at(a, high)
        behind_at_low = vec.largest(start - self.eye) - self.depth_at(b, low)
        behind_at_high = vec.largest(end - self.eye) - self.depth_at(b, high)
        if behind_at_low <= 0 and behind_at_high <= 0:
            return self.extend(base, low, mine)
        if behind_at_low >= 0 and behind_at_high >= 0:
            return self.extend(base, low, theirs)
        part = part_to_zero(vec.dot(b.normal, start - b.start), vec.dot(b.normal, end - b.start))
        crossing = self.bearing_of(vec.along(start, end - start, part) - self.eye)
        if abs(crossing - 0.5 * (low + high)) > 2:  # rounding has taken it across the axis
            crossing += WHOLE_TURN if crossing < low else -WHOLE_TURN
        self.extend(base, low, mine if behind_at_low < 0 else theirs)
        return self.extend(base, max(low, min(crossing, high)), theirs if behind_at_low < 0 else mine)


def margin_of(offset: complex, slop: float) -> float:
    return min(slop / vec.largest(offset), 0.125) if vec.largest(offset) > 0 else MARGIN_AT_EYE


def is_at_start(face: faces.FrontFace, bearing: float) -> bool:
    return bearing <= face.first + SNAP * face.first_margin


def is_at_end(face: faces.FrontFace, bearing: float) -> bool:
    return bearing >= face.last - SNAP * face.last_margin


def part_to_zero(start: float, end: float) -> float:
    """Return how far along a linear quantity is zero, from 0 to 1."""
    return max(0.0, min(1.0, start / (start - end))) if start != end else 0.0


def point_toward(face: faces.FrontFace, direction: complex) -> complex:
    part = part_to_zero(vec.cross(face.to_start, direction), vec.cross(face.to_end, direction))
    return vec.along(face.start, face.end - face.start, part)
