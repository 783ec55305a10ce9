"""Turns bodies into the faces that they show to the centre of a circle or a sector, by the rules of rays."""

import math

from ..._native import boxes, vec
from ..bodies import poses, structs
from ..casts import linear
from ..overlap import overlap
from ..scratch import Scratch
from . import envelope as envelopes
from . import front_faces as faces
from .envelope import Envelope

ARC_ERROR = 1.0 / 520  # of the radius, by an estimate that runs a little low; 1/500 is promised
MOST_STEPS = 12.0  # along an arc; a longer one is halved, since much of it may be hidden or out of reach
FEWEST_MERGED = 12  # faces; with fewer, merging early costs more than they could hide


class Viewpoint:
    def __init__(self, scratch: Scratch) -> None:
        self.scratch, self.envelope = scratch, Envelope()
        self.eye = self.last_side = 0j
        self.box = boxes.empty()  # around the region
        self.radius = self.largest_slop = 0.0
        self.buried = False  # the eye is inside a solid
        self.slop, self.open_side = 0.0, 0j  # of the body in hand
        self.outside = self.touching = False  # the eye, of the piece in hand
        self.first_normal = self.last_normal = 0j  # of the surface that it touches

    def aim(self, region: structs.Body) -> int:
        """Look from the centre of a circle or a sector. One of no spread or no radius is a segment or a point."""
        geometry = region.geometry
        piece, axis = structs.piece_of(geometry, 0), vec.of(1.0, 0.0)
        self.box, self.radius, self.last_side = poses.box_of(region), piece.radius, axis
        if piece.corners == 0:  # one of more than half a turn has two pieces
            axis = vec.rotate(geometry.arcs[2].normal, region.rotation)
            self.last_side = vec.rotate(geometry.arcs[3 if geometry.simple else 7].normal, region.rotation)
        elif piece.corners == 2:
            run = geometry.arcs[1].point - geometry.arcs[0].point
            self.radius = vec.length(run)
            self.last_side = axis = vec.rotate(vec.unit(run), region.rotation)
        self.eye = vec.rotate(geometry.arcs[0].point, region.rotation) + region.position
        self.envelope.eye, self.envelope.axis = self.eye, axis
        opening = self.envelope.bearing_of(self.last_side)
        if piece.corners == 1 or (not geometry.simple and opening < 1):
            opening = envelopes.WHOLE_TURN
        elif geometry.simple and opening > 3:
            opening = 0.0
        self.envelope.opening = max(opening, 1e-300)
        return 0

    def add_rim(self) -> int:
        """Add the region's own arc, which ends every line of sight."""
        self.slop, self.open_side = poses.SLOP * (vec.largest(self.eye) + self.radius) + poses.TINY, vec.of(0.0, 0.0)
        side, left = self.envelope.axis, self.envelope.opening
        while left > 0:
            self.add_arc(self.eye, self.radius, side, vec.left(side) if left > 1 else self.last_side, True)
            side, left = vec.left(side), left - 1
        return 0

    def add_solid(self, body: structs.Body, open_side: complex, group: int, tag: int) -> int:
        """Add a body that casts a shadow. If the near ones come first, those that they hide cost little."""
        if self.envelope.face_count - self.envelope.merged > max(FEWEST_MERGED, self.envelope.span_count >> 2):
            self.envelope.catch_up()
        if self.hides(body):
            return 0
        first, self.envelope.group, self.envelope.tag = self.envelope.face_count, group, tag
        if vec.is_zero(open_side):
            self.buried |= self.add_faces(body, open_side)
        elif not self.holds(body, vec.along(self.eye, open_side, 64 * self.slop_with(body))):
            self.add_faces(body, open_side)
            self.keep_open_faces(first)
        if self.envelope.face_count > first:
            self.largest_slop = max(self.largest_slop, self.slop)
        return 0

    def hides(self, body: structs.Body) -> bool:
        """Say whether a body's bounding circle shows that none of it can be seen."""
        return self.hides_circle(poses.center_of(body), body.geometry.radius + 1024 * self.slop_with(body))

    def hides_circle(self, center: complex, radius: float) -> bool:
        return not vec.within(center, self.eye, self.radius + radius) or self.envelope.hides(center, radius)

    def slop_with(self, body: structs.Body) -> float:
        return max(poses.slop_of(body), poses.SLOP * vec.largest(self.eye))

    def holds(self, body: structs.Body, point: complex) -> bool:
        poses.place_point(self.scratch.second, point)
        return overlap.overlaps(self.scratch.second, body, self.scratch.points)

    def keep_open_faces(self, first: int) -> int:
        """A ray passes through the whole of a one-way solid, unless the first face it meets is on the open side."""
        stop, base = self.envelope.face_count, self.envelope.span_count
        self.envelope.stack(first, stop)
        count, spans = 0, self.envelope.span_count
        faces.faces(self.envelope.faces, stop + spans)
        for span in range(base, spans):
            if self.envelope.owner_of(span) >= 0:
                face = faces.face(self.envelope.faces, stop + count)
                faces.copy_face(face, faces.face(self.envelope.faces, self.envelope.owner_of(span)))
                margin = envelopes.SNAP * max(face.first_margin, face.last_margin)
                face.low = max(face.low, self.envelope.start_of(span) - margin)
                face.high = min(face.high, self.envelope.end_of(span, spans) + margin)
                count += vec.dot(face.normal, self.open_side) >= linear.ONE_WAY_COSINE
        for k in range(count):
            faces.copy_face(faces.face(self.envelope.faces, first + k), faces.face(self.envelope.faces, stop + k))
        self.envelope.face_count, self.envelope.span_count = first + count, base
        return 0

    def add_faces(self, body: structs.Body, open_side: complex) -> bool:
        """Add the faces of a body's pieces near the region, and say whether the eye is inside one."""
        self.slop, self.open_side = self.slop_with(body), open_side
        geometry, inside = body.geometry, False
        probe = poses.probe_in(body, self.box, vec.of(0.0, 0.0))
        node = poses.next_leaf(geometry, geometry.decomposition, geometry.decomposition, probe)
        while node >= 0:
            piece = structs.piece_of(geometry, geometry.nodes[node].piece)
            if piece.thin:
                self.add_segment(place_of(body, piece.first), place_of(body, piece.first + 1))
            else:
                inside |= self.add_piece(body, piece)
            node = poses.next_leaf(geometry, geometry.decomposition, node + 1, probe)
        return inside

    def add_segment(self, start: complex, end: complex) -> int:
        """Seen end on, a segment is its nearer end. A ray that starts on it only ever leaves it."""
        normal = vec.left(vec.unit(end - start))
        height, length = vec.dot(normal, self.eye - start), vec.largest(end - start)
        if abs(height) <= self.slop or vec.is_zero(end - start):
            nearer = start if vec.squared(start - self.eye) < vec.squared(end - self.eye) else end
            if vec.dot(start - self.eye, end - self.eye) <= 0 or vec.length(nearer - self.eye) <= self.slop:
                return 0
            start, end, normal = nearer, nearer, vec.unit(self.eye - nearer)
        elif height < 0:
            start, end, normal = end, start, -normal
        face = self.envelope.draft(start, end, normal)
        face.thin, face.length = True, length
        return self.envelope.commit(self.slop)

    def add_piece(self, body: structs.Body, piece: structs.Piece) -> bool:
        """Walk around a convex piece: each entry of its ring is an edge, and then a corner that may be round."""
        arcs, stop, first_face = body.geometry.arcs, piece.first + piece.count, self.envelope.face_count
        self.outside = self.touching = False
        before, before_radius = place_of(body, stop - 1), arcs[stop - 1].radius
        for k in range(piece.first, stop):
            point, radius, normal = place_of(body, k), arcs[k].radius, vec.rotate(arcs[k].normal, body.rotation)
            start, end = vec.along(point, normal, radius), vec.along(before, normal, before_radius)
            if self.is_above(vec.dot(normal, self.eye - start), normal) and not vec.is_zero(end - start):
                self.envelope.draft(start, end, normal)
                self.envelope.commit(self.slop)
            if radius > 0:
                after = vec.rotate(arcs[k + 1 if k + 1 < stop else piece.first].normal, body.rotation)
                self.add_round_corner(point, radius, normal, after)
            before, before_radius = point, radius
        if self.outside:
            return False
        self.envelope.face_count = first_face
        if self.touching:
            self.add_wedge()
        return not self.touching

    def is_above(self, height: float, normal: complex) -> bool:
        """Take note of the eye's height above one of a piece's tangents."""
        if height > self.slop:
            self.outside = True
        elif height >= -self.slop:
            if not self.touching or vec.cross(normal, self.first_normal) > 0:
                self.first_normal = normal
            if not self.touching or vec.cross(self.last_normal, normal) > 0:
                self.last_normal = normal
            self.touching = True
        return height > self.slop

    def add_wedge(self) -> int:
        """An eye on a surface sees nothing in the directions that enter it. Those become two faces of no length."""
        if vec.dot(self.first_normal, self.last_normal) < -1 + 1e-15:
            return 0
        normal = vec.unit(self.first_normal + self.last_normal)
        for half in range(2):  # one normal for both, so that an eye on a seam between one-way tiles sees no leak
            face = self.envelope.draft(self.eye, self.eye, normal)
            face.to_start = -normal if half else vec.left(self.last_normal)
            face.to_end = -vec.left(self.first_normal) if half else -normal
            self.envelope.commit(self.slop)
        return 0

    def add_round_corner(self, center: complex, radius: float, first: complex, last: complex) -> int:
        """Add the part of an arc that lies between the two tangents from the eye."""
        toward, distance = vec.unit(self.eye - center), vec.length(self.eye - center)
        if poses.spans(first, last, toward):
            self.is_above(distance - radius, toward)
        if distance - radius <= self.slop:
            return 0
        turn = vec.of(radius / distance, math.sqrt((distance - radius) * (distance + radius)) / distance)
        start, end = vec.unrotate(toward, turn), vec.rotate(toward, turn)
        start, end = start if poses.spans(first, last, start) else first, end if poses.spans(first, last, end) else last
        if vec.dot(halfway(start, end), toward) > turn.real:
            self.add_arc(center, radius, start, end, False)
        return 0

    def add_arc(self, center: complex, radius: float, first: complex, last: complex, is_rim: bool) -> int:
        """Add chords for an arc. They end at its nearest point, and where a one-way solid stops blocking."""
        middle, chord = halfway(first, last), vec.length(last - first)
        # The error of a chord of the unit circle is an eighth of its square.
        longest = min(1.0, math.sqrt(8 * max(ARC_ERROR * min(radius, self.radius), self.slop) / radius))
        cut = vec.of(0.0, 0.0)
        if not is_rim:
            if self.hides_circle(vec.along(center, middle, radius), 0.72 * radius * chord + 1024 * self.slop):
                return 0
            toward, aside = vec.unit(self.eye - center), vec.left(self.open_side)
            cut = toward if poses.spans(first, last, toward) else aside if poses.spans(first, last, aside) else -aside
        if not poses.spans(first, last, cut):
            if chord <= MOST_STEPS * longest:
                return self.add_chords(center, radius, first, last, longest, is_rim)
            cut = middle
        self.add_arc(center, radius, cut if is_rim else first, last if is_rim else cut, is_rim)
        return self.add_arc(center, radius, first if is_rim else cut, cut if is_rim else last, is_rim)

    def add_chords(
        self, center: complex, radius: float, first: complex, last: complex, longest: float, is_rim: bool
    ) -> int:
        """Step along an arc by falling bearings. The steps are a little short, so that the last is no sliver."""
        sine = 0.49 * longest
        half = vec.of(math.sqrt(1 - sine * sine), -sine if is_rim else sine)
        way, goal = (last, first) if is_rim else (first, last)
        done = False
        while not done:
            done = vec.squared(goal - way) <= longest * longest
            middle = halfway(way, goal) if done else vec.rotate(way, half)
            onward = goal if done else vec.rotate(middle, half)
            start, end = vec.along(center, onward, radius), vec.along(center, way, radius)
            face = self.envelope.draft(start, end, -middle if is_rim else middle)
            face.error = 1.01 * radius * vec.squared(onward - way) / 8
            self.envelope.commit(self.slop)
            way = onward
        return 0


def place_of(body: structs.Body, arc: int) -> complex:
    return vec.rotate(body.geometry.arcs[arc].point, body.rotation) + body.position


def halfway(first: complex, last: complex) -> complex:
    """Return the direction between two that are at most half a turn apart."""
    return vec.unit(first + last if vec.dot(first, last) > 0 else vec.left(first - last))
