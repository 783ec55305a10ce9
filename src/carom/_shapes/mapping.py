"""The transforms that keep a shape's kind: moving, turning, scaling and mirroring."""

import math

from .._values import trig
from .._values.vec2 import Vec2
from . import rings


class Mapping:
    """Scales and mirrors about `pivot`, turns about it, then puts it at `target`."""

    __slots__ = ("angle", "factor", "flip_x", "flip_y", "pivot", "rotation", "target")

    def __init__(
        self,
        pivot: complex,
        target: complex,
        *,
        angle: float = 0.0,
        factor: float = 1.0,
        flip_x: bool = False,
        flip_y: bool = False,
    ) -> None:
        self.pivot, self.target, self.angle, self.factor = pivot, target, angle, factor
        self.flip_x, self.flip_y = flip_x, flip_y
        self.rotation = trig.rotation_of(angle)

    def point(self, point: Vec2) -> Vec2:
        return self.points((point,))[0]

    def points(self, points: tuple[Vec2, ...]) -> list[Vec2]:
        x_factor = -self.factor if self.flip_x else self.factor
        y_factor = -self.factor if self.flip_y else self.factor
        return rings.mapped(points, self.pivot, x_factor, y_factor, self.rotation, self.target)

    def direction(self, angle: float) -> float:
        if self.flip_y:
            angle = -angle
        if self.flip_x:
            angle = math.pi - angle
        return angle + self.angle
