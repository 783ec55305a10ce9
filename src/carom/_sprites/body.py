"""A sprite in a world."""

from __future__ import annotations

import inspect
import math
from typing import TYPE_CHECKING, Any, Generic

from pygame.sprite import Sprite

from .._motion.mover import Mover
from .._shapes.base import Shape
from .._shapes.rectangles import AABB
from .._shapes.solid import is_rect
from .._values.errors import RemovedError, brief
from .._values.generic import Data
from .._world.world import World
from . import hitboxes
from .killing import Membership

if TYPE_CHECKING:
    from .._motion.result import Move
    from .._shapes.base import RectLike
    from .._values.vec2 import PointLike
    from .._world.collider import Collider


def _options_of(function: Any) -> list[str]:
    return [name for name, given in inspect.signature(function).parameters.items() if given.kind is given.KEYWORD_ONLY]


_MOVER_OPTIONS = _options_of(Mover)
_OPTIONS = sorted({"angle", *_MOVER_OPTIONS, *_options_of(World.add)} - {"data", "parent"})


class Body(Generic[Data]):
    """A collider centred on a sprite's `rect`, with the sprite as its `data`, and a mover. `sprite.kill()` removes it.

    `shape` is a shape about the rect's middle, or a `Rect` for its size. By default it is the sprite's `hitbox` shape,
    or else its `rect`. The options are those of `World.add` and of `Mover`; `bounce` is the mover's.
    """

    __slots__ = ("__weakref__", "_membership", "_mover", "_sprite", "_written")

    def __init__(self, sprite: Data, world: World[Any], shape: Shape | RectLike | None = None, **options: Any) -> None:
        rect: Any = getattr(sprite, "rect", None)
        if not is_rect(rect):
            raise TypeError(
                f"sprite must have a rect before it gets a Body, but that of {brief(sprite)} is {brief(rect)}"
            )
        if not isinstance(world, World):
            raise TypeError(f"world must be a carom.World, not {brief(world)}")
        if unknown := sorted(options.keys() - set(_OPTIONS)):
            raise TypeError(f"Body has no option {unknown[0]!r}; the options are {', '.join(_OPTIONS)}")
        if shape is None:
            shape = hitbox if isinstance(hitbox := getattr(sprite, "hitbox", None), Shape) else rect
        if not isinstance(shape, Shape):
            if not is_rect(shape):
                raise TypeError(f"shape must be a shape or a Rect, not {brief(shape)}")
            shape = AABB.from_rect(shape).centered()
        settings = {name: options.pop(name) for name in _MOVER_OPTIONS if name in options}
        middle = hitboxes.middle_of(rect)
        collider = world.add(shape, (middle.real, middle.imag), data=sprite, **options)
        try:
            self._mover = Mover(collider, **settings)
        except BaseException:
            world.remove(collider)
            raise
        self._sprite: Any = sprite
        self._written = rect.center
        self._membership = Membership(world, collider)
        self._join()

    @property
    def collider(self) -> Collider[Data]:
        """The sprite's collider. Its `position` is the middle of the sprite, with the fractions of a pixel."""
        return self._mover.collider

    @property
    def mover(self) -> Mover[Data]:
        """The mover of that collider."""
        return self._mover

    def move(self, motion: PointLike, *, drop: bool = False) -> Move[Data]:
        """Move as `Mover.move` does, and put the sprite's `rect` on the nearest pixel.

        If the game has put the rect somewhere else since the last move, the body starts from there.
        """
        mover, rect = self._mover, self._sprite.rect
        if not mover.collider.alive:
            mover = self._outside()
        elif not self._membership.spritedict:  # a restore has brought the collider back
            self._join()
        whole = isinstance(rect.x, int)
        if rect.center != self._written:
            self._follow(mover.collider, 1 if whole else 0.01)
        move = mover.move(motion, drop=drop)
        x, y = move.position
        x, y = x - rect.w / 2, y - rect.h / 2
        rect.topleft = (math.floor(x + 0.5), math.floor(y + 0.5)) if whole else (x, y)
        self._written = rect.center
        return move

    def _join(self) -> None:
        if isinstance(self._sprite, Sprite):
            self._membership.add(self._sprite)

    def _follow(self, collider: Collider[Data], rounding: float) -> None:
        """Go where the game has put the rect. Along an axis on which the two agree, keep the fraction."""
        rect, position = self._sprite.rect, list(collider.position)
        middle = hitboxes.middle_of(rect)
        for axis, wanted in enumerate((middle.real, middle.imag)):
            if rect.center[axis] != self._written[axis] and abs(wanted - position[axis]) >= rounding:
                position[axis] = wanted
        if position != list(collider.position):
            collider.teleport(position)

    def _outside(self) -> Mover[Data]:
        """Return a mover that nothing blocks. `Group.update` still updates a sprite that was killed during its loop."""
        if not isinstance(self._sprite, Sprite) or self._sprite.alive():
            raise RemovedError(f"the collider of {brief(self._sprite)} has left its world; give the sprite a new Body")
        middle = hitboxes.middle_of(self._sprite.rect)
        return Mover(World[Any]().add(self.collider.shape, (middle.real, middle.imag), data=self._sprite))

    def __repr__(self) -> str:
        return f"<Body of {self.collider!r}>"
