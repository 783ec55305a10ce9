"""Finds colliding sprites in pygame's order. The box tests are pygame's own, so its rules for rects hold."""

from __future__ import annotations

import math
from typing import Any

from pygame import Rect
from pygame.sprite import AbstractGroup, Group

from . import hitboxes, killing, rules
from .rules import AreaRule, Rule

_Rect = Rect
_LEAF_SIZE = 32
_WORTH_SORTING = 200  # with fewer sprites on either side, testing every box is quicker


class SpriteIndex:
    """A snapshot of a group. For many queries, its sprites are sorted into leaves, as in a one-level R-tree."""

    __slots__ = ("bounds", "killed", "leaf_boxes", "leaves", "rects", "rule", "sprites")

    def __init__(self, group: Any, rule: Rule, queries: int) -> None:
        self.sprites, self.rule = listed(group), rule
        self.rects = rects_of(self.sprites, rule)
        self.bounds: list[Any] | None = None
        self.killed: set[int] = set()  # their ids
        self.leaves: list[Any] = []
        self.leaf_boxes: list[Any] = []
        if min(queries, len(self.sprites)) >= _WORTH_SORTING:
            bounds = self.measured()
            for rows in str_leaves(bounds):
                boxes = [bounds[row] for row in rows]
                self.leaves.append((rows, boxes, self.rects and [self.rects[row] for row in rows]))
                self.leaf_boxes.append(boxes[0].unionall(boxes))

    def measured(self) -> list[Any]:
        if self.bounds is None:
            self.bounds = [self.rule.bounding_rect(sprite, False) for sprite in self.sprites]
        return self.bounds

    def colliding(self, sprite: Any) -> list[Any]:
        killed = self.killed
        if len(killed) >= len(self.sprites):
            return []
        rect: Any = None if self.rects is None else rect_of(sprite, self.rule)
        by_rect = rect is not None and rules.is_plain(rect)
        if self.leaves:
            box = self.rule.bounding_rect(sprite, True)
            rows = []
            for leaf in box.collidelistall(self.leaf_boxes):
                members, boxes, rects = self.leaves[leaf]
                for place in rect.collidelistall(rects) if by_rect else box.collidelistall(boxes):
                    rows.append(members[place])
            rows.sort()
        elif by_rect:
            rows = rect.collidelistall(self.rects)
        else:
            rows = self.rule.bounding_rect(sprite, True).collidelistall(self.measured())
        found = []
        for row in rows:
            other = self.sprites[row]
            if not (killed and id(other) in killed) and (by_rect or self.rule.collide(sprite, other)):
                found.append(other)
        return found


def str_leaves(boxes: list[Any]) -> list[list[int]]:
    """Group the boxes' indexes by sort-tile-recursive packing: into columns by x, and each column into leaves by y."""
    xs, ys = [box.centerx for box in boxes], [box.centery for box in boxes]
    order = sorted(range(len(boxes)), key=xs.__getitem__)
    column_size = _LEAF_SIZE * math.ceil(math.sqrt(len(boxes) / _LEAF_SIZE))
    leaves = []
    for start in range(0, len(order), column_size):
        column = sorted(order[start : start + column_size], key=ys.__getitem__)
        leaves += [column[first : first + _LEAF_SIZE] for first in range(0, len(column), _LEAF_SIZE)]
    return leaves


def rect_of(sprite: Any, rule: Rule | None) -> Any:
    """Return the rect of a pair's first sprite, if nothing else of that sprite matters. Otherwise return `None`."""
    if not isinstance(rule, AreaRule):
        return None
    areas: AreaRule = rule
    area = areas.first.area(sprite)
    return None if hitboxes.is_solid(area) else area


def rects_of(sprites: list[Any], rule: Rule) -> list[Any] | None:
    """Do the same for a list of second sprites."""
    if not isinstance(rule, AreaRule):
        return None
    areas: AreaRule = rule
    rects = []
    for sprite in sprites:
        area = areas.second.area(sprite)
        if type(area) is not _Rect and hitboxes.is_solid(area):
            return None
        rects.append(area)
    return rects


def colliding(sprite: Any, group: Any, collided: Any, first_only: bool, kill_each: bool) -> list[Any]:
    """Return what one sprite collides with. Each sprite of the group is read once, so an index would not pay."""
    found: list[Any] = []
    rule: Any = rules.rule_for(collided)
    # With no callback pygame reads the sprite's rect once, whatever a kill does to it.
    rect = rect_of(sprite, rule) if collided is None or not kill_each else None
    if rect is not None:
        if not first_only and not kill_each and rules.is_plain(rect):
            group = listed(group)
            rects = rects_of(group, rule)
            if rects is not None:
                return [group[row] for row in rect.collidelistall(rects)]
        areas: AreaRule = rule
        meets = rect.colliderect
        for other in group:
            area = areas.second.area(other)
            if hitboxes.collide(rect, area) if hitboxes.is_solid(area) else meets(area):
                found.append(other)
                if first_only:
                    break
                if kill_each:
                    other.kill()
        return found
    low = high = 0j
    measured = False
    for other in group:
        if rule is not None:
            if not measured:
                rule.measure(sprite, True)
                low, high, measured = rule.low, rule.high, True
            rule.measure(other, False)
            if rule.low.real > high.real or rule.high.real < low.real:
                continue
            if rule.low.imag > high.imag or rule.high.imag < low.imag:
                continue
        if collided(sprite, other) if rule is None else rule.collide(sprite, other):
            found.append(other)
            if first_only:
                break
            if kill_each:
                other.kill()
                measured = False  # the game's own kill() may have moved the sprite
    return found


def spritecollide(sprite: Any, group: Any, dokill: Any, collided: Any) -> list[Any]:
    if dokill and killing.SPRITECOLLIDE_KILLS_AT_ONCE:
        return colliding(sprite, sprites_of(group), collided, False, True)
    found = colliding(sprite, group, collided, False, False)
    if dokill:
        for other in found:
            other.kill()
    return found


def groupcollide(groupa: Any, groupb: Any, dokilla: Any, dokillb: Any, collided: Any) -> dict[Any, list[Any]]:
    found: dict[Any, list[Any]] = {}
    kill_at_once = bool(dokilla) and killing.GROUPCOLLIDE_KILLS_AT_ONCE
    sprites, rule = sprites_of(groupa) if kill_at_once else listed(groupa), rules.rule_for(collided)
    # A game's own code may add or move sprites during a kill. The index is then built again, without sorting.
    index, queries = None, len(sprites)
    for sprite in sprites:
        if rule is None:
            others = spritecollide(sprite, groupb, dokillb, collided)
        else:
            if index is None:
                index = SpriteIndex(groupb, rule, queries)
            others = index.colliding(sprite)
            if dokillb and others and not kill_indexed(others, groupb, index):
                others, index, queries = spritecollide(sprite, groupb, True, collided), None, 1
        if others:
            found[sprite] = others
            if kill_at_once and (index is None or not kill_indexed([sprite], groupb, index)):
                sprite.kill()
                index, queries = None, 1
    if dokilla and not kill_at_once:
        for sprite in found:
            sprite.kill()
    return found


def kill_indexed(sprites: list[Any], group: Any, index: SpriteIndex) -> bool:
    """Kill the sprites and update the index of `group`. If a kill would run the game's code, kill none."""
    for sprite in sprites:
        if not killing.only_removes(sprite, group):
            return False
    for sprite in sprites:
        if isinstance(group, AbstractGroup) and group.has_internal(sprite):  # a list keeps its killed sprites
            index.killed.add(id(sprite))
        sprite.kill()
    return True


def listed(group: Any) -> list[Any]:
    """Return `list(group)`, which would copy a group three times: for its length, for its iterator and for the list."""
    return group.sprites() if type(group) is Group else list(iter(group))


def sprites_of(group: Any) -> list[Any]:
    """Return the copy that classic pygame loops over when it kills."""
    return list(group.sprites() if isinstance(group, AbstractGroup) else group)
