"""Moves one collider through its world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic

from .._shapes.stored import FORMAT, check_format, guarded, own_attributes, set_attributes
from .._values.errors import brief
from .._values.generic import Data
from .._world.collider import Collider
from .._world.events import ALL
from .moves import MoverCore
from .settings import FIFTY_DEGREES, Options, Settings

if TYPE_CHECKING:
    from .._values.vec2 import PointLike, Vec2
    from .result import Move


def _option(name: str, doc: str) -> Any:
    def read(mover: Mover[Any]) -> Any:
        return getattr(mover._options(), name)

    def write(mover: Mover[Any], value: Any) -> None:
        mover._assign(Settings(mover._options()._replace(**{name: value})))

    return property(read, write, doc=doc)


class Mover(MoverCore, Generic[Data]):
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
    __slots__ = ("__weakref__", "_loaded")

    _loaded: Settings  # while it is unpickled

    up: Vec2 | None = _option("up", "The direction against gravity, or `None` for top-down.")
    max_slope: float = _option("max_slope", "The steepest floor, in radians.")
    snap: float = _option("snap", "How far down it follows the ground, unless it moves up.")
    step_height: float = _option("step_height", "The highest step that it walks up.")
    bounce: float = _option("bounce", "The part of its speed into a solid that it keeps: 0 slides, 1 bounces fully.")
    friction: float = _option("friction", "How much speed along a solid it loses, for each unit that the solid takes.")
    blocked_by: int = _option("blocked_by", "The layers that block it. Colliders on other layers still give events.")
    pushable: bool = _option("pushable", "Whether another mover that walks into it pushes it along.")
    corner_correction: float = _option(
        "corner_correction", "How far it may be nudged sideways to get round a corner that it clips."
    )

    if TYPE_CHECKING:

        @property
        def collider(self) -> Collider[Data]: ...
        @property
        def last(self) -> Move[Data] | None: ...
        def move(self, motion: PointLike, *, turn: float = 0.0, drop: bool = False) -> Move[Data]: ...
        def check(self, motion: PointLike, *, turn: float = 0.0, drop: bool = False) -> Move[Data]: ...

    def __init__(
        self,
        collider: Collider[Data],
        *,
        up: PointLike | None = None,
        max_slope: float = FIFTY_DEGREES,
        snap: float = 0.0,
        step_height: float = 0.0,
        bounce: float = 0.0,
        blocked_by: int = ALL,
        pushable: bool = False,
        corner_correction: float = 0.0,
        friction: float = 0.0,
    ) -> None:
        if not isinstance(collider, Collider):
            raise TypeError(f"collider must be a Collider from world.add(shape), not {brief(collider)}")
        options = Options(up, max_slope, snap, step_height, bounce, blocked_by, pushable, corner_correction, friction)
        self._start(collider, Settings(options), True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.collider!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return load_mover, (FORMAT, type(self), tuple(self._options())), (self.collider, own_attributes(self, Mover))

    def __setstate__(self, state: tuple[Collider[Data], Any]) -> None:
        def read() -> None:
            collider, attributes = state
            self._start(collider, self._loaded, False)
            set_attributes(self, attributes)

        guarded("mover", read)


def load_mover(version: int, kind: Any, options: Any, _clock: int = 0) -> Any:
    """Begin to unpickle a mover. Stored pickles name this function, so it may never move or be renamed."""
    check_format(version, "mover")
    mover = kind.__new__(kind)
    mover._loaded = guarded("mover", lambda: Settings(Options(*options)))
    return mover
