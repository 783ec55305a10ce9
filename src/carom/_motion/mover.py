"""Moves one collider through its world."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Generic

from .._shapes.stored import FORMAT, check_format, own_attributes
from .._values import convert, vec2
from .._values.errors import brief
from .._values.generic import Data
from .._world import stored
from .._world.collider import Collider
from . import moves

if TYPE_CHECKING:
    from .._values.vec2 import PointLike, Vec2
    from .result import Move

_FIFTY_DEGREES = math.radians(50)


def _setting(index: int, doc: str) -> Any:
    def read(mover: Mover[Any]) -> Any:
        return mover._settings[index]

    def write(mover: Mover[Any], value: Any) -> None:
        settings = list(mover._settings)
        settings[index] = value
        mover._configure(_checked(*settings))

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

    __slots__ = ("__weakref__", "_collider", "_controller", "_settings")

    up: Vec2 | None = _setting(0, "The direction against gravity, or `None` for top-down.")
    max_slope: float = _setting(1, "The steepest floor, in radians.")
    snap: float = _setting(2, "How far down it follows the ground, unless it moves up.")
    step_height: float = _setting(3, "The highest step that it walks up.")
    bounce: float = _setting(4, "The part of its speed into a solid that it keeps: 0 slides, 1 bounces fully.")

    def __init__(
        self,
        collider: Collider[Data],
        *,
        up: PointLike | None = None,
        max_slope: float = _FIFTY_DEGREES,
        snap: float = 0.0,
        step_height: float = 0.0,
        bounce: float = 0.0,
    ) -> None:
        if hasattr(self, "_controller"):
            raise TypeError("this Mover is already set up; assign its attributes, or make a new one")
        if not isinstance(collider, Collider):
            raise TypeError(f"collider must be a Collider from world.add(shape), not {brief(collider)}")
        settings = _checked(up, max_slope, snap, step_height, bounce)
        self._collider, self._controller = collider, moves.make_controller(collider)
        self._configure(settings)

    def _configure(self, settings: tuple[Any, ...]) -> None:
        up, *rest = settings
        self._controller.configure(0j if up is None else complex(*up), *rest)
        self._settings = settings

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
        result: Move[Data] = moves.move(self._controller, self._collider, motion, drop, True)
        return result

    def check(self, motion: PointLike, *, drop: bool = False) -> Move[Data]:
        """Return what `move` would, and change nothing."""
        result: Move[Data] = moves.move(self._controller, self._collider, motion, drop, False)
        return result

    def separate(self) -> Vec2:
        """Apply and return the shortest push out of all the solids at once."""
        push: Vec2 = moves.separate(self._controller, self._collider)
        return push

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._collider!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = FORMAT, type(self), self._settings, moves.birth_of(self._controller)
        return load_mover, arguments, (self._collider, own_attributes(self, Mover))

    def __setstate__(self, state: tuple[Collider[Data], Any]) -> None:
        def read() -> None:
            self._collider, attributes = state
            *settings, born = self._settings
            self._controller = moves.load_controller(self._collider, born)
            self._configure(tuple(settings))
            stored.set_attributes(self, attributes)

        stored.guarded("mover", read)


def load_mover(version: int, kind: Any, settings: Any, born: int) -> Any:
    """Begin to unpickle a mover. Stored pickles name this function, so it may never move or be renamed."""
    check_format(version, "mover")
    mover = kind.__new__(kind)
    mover._settings = stored.guarded("mover", lambda: (*_checked(*settings), born))
    return mover


def _checked(up: Any, max_slope: Any, snap: Any, step_height: Any, bounce: Any) -> tuple[Any, ...]:
    slope = convert.size(max_slope, "max_slope", ValueError)
    if slope > math.pi / 2:
        raise ValueError(f"max_slope is {max_slope!r}, more than π/2; for degrees use math.radians({max_slope!r})")
    return (
        None if up is None else vec2.of(convert.direction(up, "up")),
        slope,
        convert.size(snap, "snap", ValueError),
        convert.size(step_height, "step_height", ValueError),
        convert.bounce(convert.real(bounce, "bounce")),
    )
