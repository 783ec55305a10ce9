"""What a move reports."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from .._values.generic import Data
from .._world import stored
from . import memo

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

    _memo: memo.Memo

    def deflect(self, velocity: PointLike, dt: float = 1.0) -> Vec2:
        """Return the velocity after these hits, with what a moving solid gave it. `dt` is the length of the step."""
        after: Vec2 = memo.deflected(self._memo, self.hits, velocity, dt)
        return after

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        return memo.write(state.pop("_memo")) | state if "_memo" in state else state

    def __setstate__(self, state: dict[str, Any]) -> None:
        def read() -> None:
            own = vars(self)
            own.update(state)
            if "_rules" in own:
                self._memo = memo.read(own.pop("_rules"), own.pop("_memory"))

        stored.guarded("move", read)
