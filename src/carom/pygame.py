"""pygame's sprite collision functions, with the same arguments and results, but quick for large groups; and `Body`.

A sprite whose `hitbox` is a carom shape is tested by that shape, with the shape's origin on the middle of its `rect`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ._values.errors import brief

try:
    from ._sprites import hitboxes, search
    from ._sprites.body import Body
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] != "pygame":
        raise
    raise ModuleNotFoundError(
        "carom.pygame needs pygame or pygame-ce, and neither is installed: pip install pygame-ce", name="pygame"
    ) from None

__all__ = ["Body", "collide_by", "groupcollide", "spritecollide", "spritecollideany"]

_A = TypeVar("_A")
_B = TypeVar("_B")


def collide_by(name: str, other_name: str | None = None) -> Callable[[Any, Any], bool]:
    """Return a `collided` callback that tests each sprite by the `Rect` or the shape in its attribute `name`.

    A sprite without that attribute is tested by its `rect`. `other_name` is the attribute of the second sprite, if it
    differs. A shape's origin is on the middle of the `rect`.
    """
    names = name, name if other_name is None else other_name
    for argument, value in zip(("name", "other_name"), names, strict=True):
        if not isinstance(value, str) or not value.isidentifier():
            error = ValueError if isinstance(value, str) else TypeError
            raise error(f'{argument} must name an attribute of the sprites, such as "hit_rect", not {brief(value)}')
    return hitboxes.CollideBy(*map(sys.intern, names))


def spritecollide(
    sprite: _A, group: Iterable[_B], dokill: bool, collided: Callable[[_A, _B], Any] | None = None
) -> list[_B]:
    """Return the sprites of `group` that `sprite` collides with, in the group's order. `dokill` kills them.

    `collided(sprite, other)` replaces the test by `rect` or `hitbox`. pygame's own callbacks and `collide_by` test
    only nearby pairs. Any other callback is called for every pair.
    """
    found: list[_B] = search.spritecollide(sprite, group, dokill, collided)
    return found


def spritecollideany(sprite: _A, group: Iterable[_B], collided: Callable[[_A, _B], Any] | None = None) -> _B | None:
    """Return the first sprite of `group` that `sprite` collides with, or `None`."""
    found: list[_B] = search.colliding(sprite, group, collided, True, False)
    return found[0] if found else None


def groupcollide(
    groupa: Iterable[_A],
    groupb: Iterable[_B],
    dokilla: bool,
    dokillb: bool,
    collided: Callable[[_A, _B], Any] | None = None,
) -> dict[_A, list[_B]]:
    """Return, for each sprite of `groupa` that collides, the sprites of `groupb` that it collides with.

    `dokilla` and `dokillb` kill the colliding sprites of each group, at the same moment as the installed pygame would.
    A sprite of `groupb` is killed at its first collision, so it is in one list only.
    """
    found: dict[_A, list[_B]] = search.groupcollide(groupa, groupb, dokilla, dokillb, collided)
    return found
