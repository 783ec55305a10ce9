"""What a move reports."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, NamedTuple

from .._values import convert, vec2
from .._values.generic import Data
from . import walker

if TYPE_CHECKING:
    from .._values.results import Hit
    from .._values.vec2 import PointLike, Vec2
    from .._world.collider import Collider


class _Fields(NamedTuple, Generic[Data]):
    position: Vec2
    motion: Vec2
    hits: tuple[Hit[Data], ...]
    on_floor: bool
    on_wall: bool
    on_ceiling: bool
    floor: Collider[Data] | None
    stuck: bool


class Move(_Fields[Data]):
    """The result of `Mover.move`.

    `position` is where the collider ended, and `motion` how far it went, riding and pushes included. `hits` are the
    solids that it met, in order. `floor` is what it stands on, and `stuck` means crushed.
    """

    # Both are pickled with worlds, so their layout is part of the stored format.
    _rules: tuple[complex, list[tuple[int, float, bool]], bool]  # up; a rule for each hit; whether it was cornered
    _memory: tuple[int, complex, complex, complex, float, complex]  # clock, position, shove, floor's pose, foot

    def deflect(self, velocity: PointLike, dt: float = 1.0) -> Vec2:
        """Return the velocity after these hits, with what a moving solid gave it. `dt` is the length of the step."""
        speed, step = convert.offset(velocity, "velocity", ValueError), convert.size(dt, "dt", ValueError)
        up, rules, cornered = self._rules
        # In no time nothing moves, so a surface gives nothing.
        return vec2.of(walker.deflected(speed, step or float("inf"), up, self.hits, rules, cornered))
