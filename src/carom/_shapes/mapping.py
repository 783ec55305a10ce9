"""The transforms that keep a shape's kind: moving, turning, scaling and mirroring."""

import math

from .._native import vec
from .._values import trig, vec2
from .._values.vec2 import Vec2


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
        x, y = (point[0] - self.pivot.real) * self.factor, (point[1] - self.pivot.imag) * self.factor
        local = complex(-x if self.flip_x else x, -y if self.flip_y else y)
        return vec2.of(vec.rotate(local, self.rotation) + self.target)

    def direction(self, angle: float) -> float:
        if self.flip_y:
            angle = -angle
        if self.flip_x:
            angle = math.pi - angle
        return angle + self.angle
