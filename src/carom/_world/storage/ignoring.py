"""Pairs of colliders that ignore each other. Ids are never reused, so a removed collider's pairs are dropped lazily."""

from __future__ import annotations

from typing import Any

from ..._values import convert
from ..._values.errors import brief
from . import changes, lifetime, rows
from .pair_set import PairSet
from .store import Store


def ignore_pair(store: Store, a: object, b: object, ignore: object) -> None:
    first, second = lifetime.own(store, a, "a"), lifetime.own(store, b, "b")
    on = convert.switch(ignore, "ignore")
    if first is second:
        raise ValueError(f"a and b are both {brief(a)}; give two different colliders")
    if not on and not (first._is_live() and second._is_live()):
        return
    (second if first._is_live() else first)._enter("what it ignores")
    try:
        mine, theirs = first._traits(), second._traits()
        if store.ignored.holds(mine.id, theirs.id) == on:
            return
        if store.ignored.is_full():
            store.ignored = set_of(live_pairs(store))
        changes.alter_solid(store, first._slot)
        changes.alter_solid(store, second._slot)
        store.ignored.change(mine.id, theirs.id, on)
        mine.flags |= rows.IGNORING
        theirs.flags |= rows.IGNORING
        store.has_exclusions = True
    finally:
        store.leave()


def ignored_by(store: Store, collider: Any) -> list[Any]:
    """Return the colliders with which `ignore_pair` has joined this one."""
    own = collider._traits().id
    pairs = live_pairs(store) if collider._traits().flags & rows.IGNORING else []
    return [lifetime.get(store, a + b - own) for a, b in pairs if own in (a, b)]


def live_pairs(store: Store) -> list[tuple[int, int]]:
    return [(a, b) for a, b in store.ignored.listed() if store.slot_of(a) >= 0 and store.slot_of(b) >= 0]


def set_of(pairs: list[tuple[int, int]]) -> PairSet:
    made = PairSet(len(pairs) + 1)
    for a, b in pairs:
        made.put(a, b, True)
    return made


def go_back(store: Store, saved: PairSet, version: list[Any]) -> list[int]:
    """Give a store a set that it once had, and return one id from each pair that may differ."""
    changed = saved.go_to(version)
    if saved is not store.ignored:
        changed = [a for a, _ in set(saved.listed()) ^ set(store.ignored.listed())]
    store.ignored = saved
    return changed
