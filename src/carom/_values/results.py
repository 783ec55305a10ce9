"""The answers to questions about shapes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, NamedTuple

from .generic import Data
from .vec2 import Vec2

if TYPE_CHECKING:
    from .._world.collider import Collider


class Contact(NamedTuple):
    """How two shapes overlap.

    `normal` is the unit direction in which the first shape leaves the second soonest, `depth` is how far it has to
    go, and `point` lies in both shapes.
    """

    normal: Vec2
    depth: float
    point: Vec2

    @property
    def push(self) -> Vec2:
        """The shortest move of the first shape that leaves the two at most touching."""
        return self.normal * self.depth


class Hit(NamedTuple, Generic[Data]):
    """Where a ray or a moving shape first meets a solid.

    `fraction` (0 to 1) and `distance` say how far it got. `point` is where they touch, and `normal` faces the ray or
    mover. `collider` is `None` for a bare shape. `surface_motion` is how far that point of a moving solid travels in
    the step. `started_inside` means that the ray or shape began inside the solid, deeper than slop;
    `fraction` is then 0.
    """

    fraction: float
    distance: float
    point: Vec2
    normal: Vec2
    collider: Collider[Data] | None
    surface_motion: Vec2
    started_inside: bool
