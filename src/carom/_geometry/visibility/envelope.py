"""The nearest face in each direction from an eye: a lower envelope, found by divide and conquer.

Faces may cross, as those of overlapping solids do. A bearing is a pseudo-angle that needs no trigonometry: it rises
with the angle from `axis`, by 1 for each quarter turn.
"""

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
        self.group = 0  # of the faces to come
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
        face.length, face.group = vec.largest(end - start), self.group
        return face

    def commit(self, slop: float) -> int:
        """Keep the drafted face: once for each time that it lies within the opening."""
        faces.faces(self.faces, self.face_count + 4)
        face = faces.face(self.faces, self.face_count + 3)
        faces.copy_face(face, faces.face(self.faces, self.face_count))
        first, last = self.bearing_of(face.to_start), self.bearing_of(face.to_end)
        if last < first - 1:
            last += WHOLE_TURN
        if not first <= last <= first + 3:  # it is seen edge on, and rounding has swapped its ends
            last = first
        face.first_margin = margin_of(face.start - self.eye, slop)
        face.last_margin = margin_of(face.end - self.eye, slop)
        for turns in range(-1, 2):
            face.first, face.last = first + turns * WHOLE_TURN, last + turns * WHOLE_TURN
            face.low, face.high = face.first - face.first_margin, face.last + face.last_margin
            if face.high > 0 and face.low < self.opening:
                faces.copy_face(faces.face(self.faces, self.face_count), face)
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

    def build(self, first: int, stop: int) -> int:
        """Replace the spans with the envelope of a run of faces."""
        self.span_count = 0
        return self.stack(first, stop)

    def stack(self, first: int, stop: int) -> int:
        """Put the envelope of a run of faces after the spans that there are."""
        base = self.span_count
        if stop - first > 1:
            self.stack(first, (first + stop) >> 1)
            middle = self.span_count
            self.stack((first + stop) >> 1, stop)
            self.merge(base, middle, self.span_count)
            return runtime.poll() if stop - first > 4096 else 0
        self.extend(base, 0.0, -1)
        if stop > first:
            face = faces.face(self.faces, first)
            self.extend(base, max(0.0, face.low), first)
            self.extend(base, face.high, -1)
        return 0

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
