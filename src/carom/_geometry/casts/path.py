"""How a body moves during a cast."""

from ..._native import boxes, vec
from ..._values import trig
from ..bodies import poses, structs


class Path:
    """A body's motion over a cast: its pivot travels by `motion` while it turns by `spin` about that pivot."""

    def __init__(self) -> None:
        self.pivot = self.motion = 0j
        self.spin = 0.0

    def set(self, pivot: complex, motion: complex, spin: float) -> None:
        self.pivot, self.motion, self.spin = pivot, motion, spin

    def pose(self, later: structs.Body, body: structs.Body, time: float) -> None:
        rotation = trig.rotation_of(self.spin * time)
        structs.copy_body(later, body)
        later.position = self.carry(body.position, time, rotation)
        later.rotation = vec.rotate(body.rotation, rotation)

    def carry(self, point: complex, time: float, rotation: complex) -> complex:
        if self.spin != 0:
            point = self.pivot + vec.rotate(point - self.pivot, rotation)
        return vec.along(point, self.motion, time)

    def velocity(self, point: complex, time: float) -> complex:
        return vec.along(self.motion, vec.left(point - vec.along(self.pivot, self.motion, time)), self.spin)

    def swing(self, body: structs.Body) -> float:
        """Return how far turning can take any point of the body from its straight path."""
        return min(2.0, abs(self.spin)) * self.arm(body) if self.spin != 0 else 0.0

    def arm(self, body: structs.Body) -> float:
        """Return a distance from the pivot that no point of the body exceeds."""
        center = vec.rotate(body.geometry.center, body.rotation) + body.position
        return (vec.length(center - self.pivot) + body.geometry.radius) * (1 + 1e-9)

    def probe(self, body: structs.Body) -> boxes.Probe:
        return poses.sweeping(boxes.grown(poses.box_of(body), self.swing(body)), self.motion)

    def turns(self, body: structs.Body) -> bool:
        """Say whether the turning matters: a circle spinning on its centre stays where it is."""
        if self.spin == 0:
            return False
        if not body.geometry.simple or body.geometry.pieces[0].corners != 1:
            return True
        return not vec.is_zero(vec.rotate(body.geometry.arcs[0].point, body.rotation) + body.position - self.pivot)
