"""Finds colliding sprites in pygame's order. The box tests are pygame's own, so its rules for rects hold."""

from __future__ import annotations

import math
from typing import Any

from pygame.sprite import AbstractGroup, Sprite

from . import hitboxes, rules
from .rules import Rule

_LEAF_SIZE = 32
_WORTH_SORTING = 200  # with fewer sprites on either side, testing every box is quicker


class Crowd:
    """A group's sprites as they now stand: in one leaf, or for many askers sorted into many."""

    __slots__ = ("leaf_boxes", "leaves", "reaches", "rects", "rule", "sprites")

    def __init__(self, group: Any, rule: Rule, askers: int) -> None:
        self.sprites, self.rule = list(group), rule
        self.rects: list[Any] | None = None  # set if their rects alone decide
        if self.rule.collided is None and not any_hitbox(self.sprites):
            self.rects = [sprite.rect for sprite in self.sprites]
        self.reaches: list[Any] | None = None
        self.leaves: list[Any] = []
        self.leaf_boxes: list[Any] = []
        if min(askers, len(self.sprites)) >= _WORTH_SORTING:
            reaches = self.measured()
            for rows in tiles(reaches):
                boxes = [reaches[row] for row in rows]
                self.leaves.append((rows, boxes, self.rects and [self.rects[row] for row in rows]))
                self.leaf_boxes.append(boxes[0].unionall(boxes))

    def measured(self) -> list[Any]:
        if self.reaches is None:
            self.reaches = [self.rule.reach(sprite) for sprite in self.sprites]
        return self.reaches

    def colliding(self, sprite: Any, gone: set[int]) -> list[Any]:
        rect = sprite.rect
        by_rect = self.rects is not None and rules.is_plain(rect) and not hitboxes.has_hitbox(sprite)
        if self.leaves:
            reach = self.rule.reach(sprite)
            rows = []
            for leaf in reach.collidelistall(self.leaf_boxes):
                members, boxes, rects = self.leaves[leaf]
                for place in rect.collidelistall(rects) if by_rect else reach.collidelistall(boxes):
                    rows.append(members[place])
            rows.sort()
        elif by_rect:
            rows = rect.collidelistall(self.rects)
        else:
            rows = self.rule.reach(sprite).collidelistall(self.measured())
        found = []
        for row in rows:
            other = self.sprites[row]
            if not (gone and id(other) in gone) and (by_rect or self.rule.collide(sprite, other)):
                found.append(other)
        return found


def tiles(boxes: list[Any]) -> list[list[int]]:
    """Deal the boxes' numbers into leaves of neighbours: columns by x, each cut by y."""
    xs, ys = [box.centerx for box in boxes], [box.centery for box in boxes]
    order = sorted(range(len(boxes)), key=xs.__getitem__)
    column_size = _LEAF_SIZE * math.ceil(math.sqrt(len(boxes) / _LEAF_SIZE))
    leaves = []
    for start in range(0, len(order), column_size):
        column = sorted(order[start : start + column_size], key=ys.__getitem__)
        leaves += [column[first : first + _LEAF_SIZE] for first in range(0, len(column), _LEAF_SIZE)]
    return leaves


def any_hitbox(sprites: list[Any]) -> bool:
    for sprite in sprites:  # noqa: SIM110 - a generator is several times slower, compiled or not
        if hitboxes.has_hitbox(sprite):
            return True
    return False


def colliding(sprite: Any, group: Any, collided: Any, first_only: bool) -> list[Any]:
    """Return what one sprite collides with. Each of the group is read once, so there is nothing to sort."""
    found: list[Any] = []
    if collided is None and not hitboxes.has_hitbox(sprite):
        meets = sprite.rect.colliderect
        for other in group:
            if hitboxes.collide(sprite, other) if hitboxes.has_hitbox(other) else meets(other.rect):
                found.append(other)
                if first_only:
                    break
        return found
    rule = rules.rule_for(collided)
    low = high = 0j
    measured = False
    for other in group:
        if rule is not None:
            if not measured:
                rule.measure(sprite)
                low, high, measured = rule.low, rule.high, True
            rule.measure(other)
            if rule.low.real > high.real or rule.high.real < low.real:
                continue
            if rule.low.imag > high.imag or rule.high.imag < low.imag:
                continue
        if collided(sprite, other) if rule is None else rule.collide(sprite, other):
            found.append(other)
            if first_only:
                break
    return found


def between(groupa: Any, groupb: Any, dokillb: Any, collided: Any) -> dict[Any, list[Any]]:
    found: dict[Any, list[Any]] = {}
    askers, rule = list(groupa), rules.rule_for(collided)
    gone: set[int] = set()
    crowd = None
    disturbed = False
    for sprite in askers:
        if rule is None:
            others = colliding(sprite, groupb, collided, False)
        else:
            if crowd is None:
                crowd = Crowd(groupb, rule, 1 if disturbed else len(askers))
            others = crowd.colliding(sprite, gone) if len(gone) < len(crowd.sprites) else []
        if others:
            found[sprite] = others
            if dokillb and not kill_quietly(others, groupb, gone):
                # A game's own kill() may add or move sprites, and later ones must see that.
                crowd, disturbed = None, True
                gone.clear()
    return found


def kill_quietly(sprites: list[Any], group: Any, gone: set[int]) -> bool:
    """Kill the sprites, and say whether all that happened is that they left their groups."""
    quiet = True
    for sprite in sprites:
        quiet = quiet and getattr(sprite.kill, "__func__", None) is Sprite.kill
        sprite.kill()
        if isinstance(group, AbstractGroup):  # a list keeps its dead
            gone.add(id(sprite))
    return quiet
