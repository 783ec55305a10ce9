"""Moves one collider through its world."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Generic

from .._shapes.stored import FORMAT, check_format, own_attributes
from .._values.errors import brief
from .._values.generic import Data
from .._world import stored
from .._world.collider import Collider
from .._world.events import ALL
from .._world.motion import character
from . import moves

if TYPE_CHECKING:
    from .._shapes.base import ShapeLike
    from .._values.vec2 import PointLike, Vec2
    from .result import Move

_FIFTY_DEGREES = math.radians(50)


def _setting(index: int, doc: str) -> Any:
    def read(mover: Mover[Any]) -> Any:
        return mover._settings()[index]

    def write(mover: Mover[Any], value: Any) -> None:
        settings = list(mover._settings())
        settings[index] = value
        moves.assign(mover._character, mover._collider, character.checked(settings))

    return property(read, write, doc=doc)


class Mover(Generic[Data]):
    """Sweeps a collider, sliding or bouncing along the solids that it pairs with.

    Without `up` it is top-down. Move the solids first, then the movers. Each argument but `collider` is an
    attribute that can be assigned.

    >>> from carom import AABB, World
    >>> world = World()
    >>> floor = world.add(AABB(0, 100, 400, 20), static=True)
    >>> player = Mover(world.add(AABB(0, 0, 10, 20), position=(50, 70)), up=(0, -1))
    >>> move = player.move((4, 20))
    >>> move.position, move.on_floor
    (Vec2(54.0, 80.0), True)
    """

    __module__ = "carom"
    __slots__ = ("__weakref__", "_character", "_collider")

    up: Vec2 | None = _setting(0, "The direction against gravity, or `None` for top-down.")
    max_slope: float = _setting(1, "The steepest floor, in radians.")
    snap: float = _setting(2, "How far down it follows the ground, unless it moves up.")
    step_height: float = _setting(3, "The highest step that it walks up.")
    bounce: float = _setting(4, "The part of its speed into a solid that it keeps: 0 slides, 1 bounces fully.")
    blocked_by: int = _setting(5, "The layers that block it. Colliders on other layers still give events.")
    pushable: bool = _setting(6, "Whether another mover that walks into it pushes it along.")
    corner_correction: float = _setting(7, "How far it may be nudged sideways to get round a corner that it clips.")

    def __init__(
        self,
        collider: Collider[Data],
        *,
        up: PointLike | None = None,
        max_slope: float = _FIFTY_DEGREES,
        snap: float = 0.0,
        step_height: float = 0.0,
        bounce: float = 0.0,
        blocked_by: int = ALL,
        pushable: bool = False,
        corner_correction: float = 0.0,
    ) -> None:
        if hasattr(self, "_character"):
            raise TypeError("this Mover is already set up; assign its attributes, or make a new one")
        if not isinstance(collider, Collider):
            raise TypeError(f"collider must be a Collider from world.add(shape), not {brief(collider)}")
        settings = up, max_slope, snap, step_height, bounce, blocked_by, pushable, corner_correction
        self._collider, self._character = collider, moves.make_character(collider, character.checked(settings))

    def _settings(self) -> tuple[Any, ...]:
        return self._character.current(self._collider._store.motion)

    @property
    def collider(self) -> Collider[Data]:
        """What it moves."""
        return self._collider

    @property
    def last(self) -> Move[Data] | None:
        """The result of its collider's latest `move`."""
        last: Move[Data] | None = self._collider._store.motion.moves.get(self._collider.id)
        return last if self._collider.alive else None

    def move(self, motion: PointLike, *, drop: bool = False) -> Move[Data]:
        """Move by `motion`, as far as the solids allow. `drop=True` falls through the one-way solid underfoot."""
        result: Move[Data] = moves.move(self._character, self._collider, motion, drop, True)
        return result

    def check(self, motion: PointLike, *, drop: bool = False) -> Move[Data]:
        """Return what `move` would, and change nothing."""
        result: Move[Data] = moves.move(self._character, self._collider, motion, drop, False)
        return result

    def fits(self, shape: ShapeLike | None = None, position: PointLike | None = None) -> bool:
        """Say whether it would be free with this shape, at this position, or both. This changes nothing.

        It is free if it overlaps no solid, or if it can be pushed out of them without crossing one.
        """
        return moves.fits(self._character, self._collider, shape, position)

    def separate(self) -> Vec2:
        """Apply and return the shortest push out of all the solids at once."""
        push: Vec2 = moves.separate(self._character, self._collider)
        return push

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._collider!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = FORMAT, type(self), self._settings(), self._character.born
        return load_mover, arguments, (self._collider, own_attributes(self, Mover))

    def __setstate__(self, state: tuple[Collider[Data], Any]) -> None:
        def read() -> None:
            self._collider, attributes = state
            loaded: Any = self._character
            self._character = moves.load_character(self._collider, *loaded)
            stored.set_attributes(self, attributes)

        stored.guarded("mover", read)


def load_mover(version: int, kind: Any, settings: Any, born: int) -> Any:
    """Begin to unpickle a mover. Stored pickles name this function, so it may never move or be renamed."""
    check_format(version, "mover")
    mover = kind.__new__(kind)
    mover._character = stored.guarded("mover", lambda: (character.checked(settings), born))
    return mover
