"""When the installed pygame kills a sprite, and whether a kill runs any of the game's own code."""

from typing import Any

import pygame
from pygame.sprite import AbstractGroup, Group, Sprite


def _kills_at_once(dokilla: bool, dokillb: bool) -> bool:
    """Ask pygame itself: classic pygame kills a sprite before it tests the next, and pygame-ce after the last."""
    group: Any = Group(Sprite(), Sprite())
    sizes = []
    for sprite in group:
        sprite.rect = pygame.Rect(0, 0, 1, 1)
    pygame.sprite.groupcollide(group, group, dokilla, dokillb, lambda _a, _b: sizes.append(len(group)) is None)  # type: ignore[func-returns-value]
    return 1 in sizes


GROUPCOLLIDE_KILLS_AT_ONCE = _kills_at_once(True, False)
SPRITECOLLIDE_KILLS_AT_ONCE = _kills_at_once(False, True)


class Membership(AbstractGroup):  # type: ignore[type-arg]
    """A group of one sprite. `kill()` tells only a sprite's groups, so this is how its collider hears of it."""

    def __init__(self, world: Any, collider: Any) -> None:
        super().__init__()
        self.world, self.collider = world, collider

    def remove_internal(self, sprite: Any) -> None:
        super().remove_internal(sprite)
        self.world.remove(self.collider)


def only_removes(sprite: Any, searched: Any) -> bool:
    """Say whether killing the sprite will do nothing but take it out of its groups, as `searched` shows them."""
    if not _is_pygames(sprite.kill):
        return False
    if isinstance(searched, AbstractGroup) and not (_is_pygames(searched.sprites) and _is_pygames(searched.__iter__)):
        return False
    # Called through the class, because many games store something else as `self.groups`.
    return all(type(group) is Membership or _is_pygames(group.remove_internal) for group in Sprite.groups(sprite))


def _is_pygames(method: Any) -> bool:
    return getattr(method, "__globals__", None) is vars(pygame.sprite)
