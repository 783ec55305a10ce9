"""pygame's sprite collision functions, with the same arguments and results, but quick for large groups.

A sprite whose `hitbox` is a carom shape is tested by that shape, with the shape's origin on the middle of its `rect`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

try:
    from ._sprites import search
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] != "pygame":
        raise
    raise ModuleNotFoundError(
        "carom.pygame needs pygame or pygame-ce, and neither is installed: pip install pygame-ce", name="pygame"
    ) from None

__all__ = ["groupcollide", "spritecollide", "spritecollideany"]

_A = TypeVar("_A")
_B = TypeVar("_B")


def spritecollide(
    sprite: _A, group: Iterable[_B], dokill: bool, collided: Callable[[_A, _B], Any] | None = None
) -> list[_B]:
    """Return the sprites of `group` that `sprite` collides with, in the group's order. `dokill` kills them.

    `collided(sprite, other)` replaces the test by `rect` or `hitbox`. pygame's own callbacks are called only for
    nearby pairs. Any other callback is called for every pair.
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
