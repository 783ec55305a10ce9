"""What a move reports."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from .._values import vec2
from .._values.generic import Data
from .._world import stored
from .._world.motion import state as states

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

    __module__ = "carom"
    _state: states.MoveState

    def deflect(self, velocity: PointLike, dt: float = 1.0) -> Vec2:
        """Return the velocity after these hits, with what a moving solid gave it. `dt` is the length of the step."""
        after: Vec2 = states.deflected(self._state, self.hits, velocity, dt)
        return after

    @property
    def floor_motion(self) -> Vec2:
        """How far its floor carried it, by moving or as a conveyor. Add it to a jump to keep the platform's speed."""
        carried: Vec2 = states.floor_motion_of(self._state) if hasattr(self, "_state") else vec2.of(0j)
        return carried

    def __getstate__(self) -> dict[str, Any]:
        own = dict(vars(self))
        return states.write(own.pop("_state")) | own if "_state" in own else own

    def __setstate__(self, state: dict[str, Any]) -> None:
        def read() -> None:
            own = dict(state)
            if "_rules" in own:
                own["_state"] = states.read(own, -1 if self.floor is None else self.floor.id, self.stuck)
            vars(self).update(own)

        stored.guarded("move", read)
