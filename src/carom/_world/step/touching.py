"""The pairs that touched at one step: finished lists, sorted by ids, that events compare."""

from __future__ import annotations

from typing import Any

from ..._native import memory, num, runtime
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import rows
from ..storage.handle import Handle
from ..storage.store import Store
from . import touch_rows

EVERY, NOT_SHARED, SHARED = 0, 1, 2


class Touching:
    """Once a step has handed one out, it never changes."""

    def __init__(self) -> None:
        self.block = Block()
        self.count = 0
        self.handles: list[Any] = []  # two a pair
        self.any_passing = False  # or hidden: so it is not just the pairs that overlap

    def append(self, a: Handle, b: Handle, layers: tuple[int, int], passing: bool, hidden: int) -> None:
        touch = touch_rows.touch(self.block, self.count)
        touch.first, touch.second, touch.passing = a._traits().id, b._traits().id, passing
        touch.first_layer, touch.second_layer = layers
        touch.hidden = hidden
        self.handles[2 * self.count :] = a, b
        self.any_passing |= passing or hidden != 0
        self.count += 1

    def copy_from(self, other: Touching, index: int) -> int:
        touch = touch_rows.touch(self.block, self.count)
        touch_rows.copy_touch(touch, touch_rows.touch(other.block, index))
        self.handles.append(other.handles[2 * index])
        self.handles.append(other.handles[2 * index + 1])
        self.any_passing |= touch.passing or touch.hidden != 0
        self.count += 1
        return 0

    def holds(self, first: int, second: int) -> bool:
        index = self.find(first, second)
        return index >= 0 and not touch_rows.touch(self.block, index).hidden

    def find(self, first: int, second: int) -> int:
        touches = touch_rows.touches(self.block, 0)
        low, high = 0, self.count
        while low < high:
            middle = (low + high) >> 1
            if touches[middle].first < first or (touches[middle].first == first and touches[middle].second < second):
                low = middle + 1
            else:
                high = middle
        return low if low < self.count and touches[low].first == first and touches[low].second == second else -1

    def listed(self) -> list[Any]:
        """Return (a, b, layers, passing, hidden) for each pair, as `append` takes them."""
        found = []
        for k in range(self.count):
            touch = touch_rows.touch(self.block, k)
            layers = touch.first_layer, touch.second_layer
            found.append((self.handles[2 * k], self.handles[2 * k + 1], layers, touch.passing != 0, touch.hidden))
        return found


def from_keys(store: Store, pairs: Keys, passing: bool) -> Touching:
    made = Touching()
    keys, traits = memory.keys(pairs.block, 0), rows.traits(store.traits, 0)
    touches = touch_rows.touches(made.block, pairs.count)
    handles, listed = store.handles, made.handles
    for k in range(pairs.count):
        a, b = num.first(keys[k]), num.second(keys[k])
        touches[k].first, touches[k].first_layer = traits[a].id, traits[a].layer
        touches[k].second, touches[k].second_layer = traits[b].id, traits[b].layer
        touches[k].passing = passing
        listed.append(handles[a])
        listed.append(handles[b])
        if k & 0xFFFF == 0xFFFF:
            runtime.poll()
    made.count, made.any_passing = pairs.count, passing and pairs.count > 0
    return made


def order(a: touch_rows.Touch, b: touch_rows.Touch) -> int:
    if a.first != b.first:
        return -1 if a.first < b.first else 1
    return -1 if a.second < b.second else 1 if a.second > b.second else 0


def united(a: Touching, b: Touching) -> Touching:
    """Merge two lists. A pair in both keeps the first's record."""
    if a.count == 0 or b.count == 0:
        return a if a.count else b
    made = Touching()
    i = j = 0
    while i < a.count or j < b.count:
        side = 1 if i == a.count else -1
        if i < a.count and j < b.count:
            side = order(touch_rows.touch(a.block, i), touch_rows.touch(b.block, j))
        if side <= 0:
            made.copy_from(a, i)
        else:
            made.copy_from(b, j)
        i += side <= 0
        j += side >= 0
    return made


def hiding(source: Touching, indexes: list[int], reason: int) -> Touching:
    if not indexes:
        return source
    made = Touching()
    for k in range(source.count):
        made.copy_from(source, k)
    for index in indexes:
        touch_rows.touch(made.block, index).hidden |= reason
    made.any_passing = True
    return made


def ending_restarted(source: Touching) -> Touching:
    indexes = []
    for k in range(2 * source.count):
        handle: Handle = source.handles[k]
        if handle._traits().flags & rows.RESTARTED:
            indexes.append(k >> 1)
    return hiding(source, indexes, touch_rows.ENDED)


def only_passing(source: Touching) -> Touching:
    made = Touching()
    for k in range(source.count if source.any_passing else 0):
        if touch_rows.touch(source.block, k).passing:
            made.copy_from(source, k)
    return made


def without(source: Touching, other: Touching) -> Touching:
    made = Touching()
    for k in range(source.count):
        if not other.holds(touch_rows.touch(source.block, k).first, touch_rows.touch(source.block, k).second):
            made.copy_from(source, k)
    return made


def select(source: Touching, other: Touching, rule: int, first: int, second: int, stopping: bool) -> list[Any]:
    """Return the pairs of `source` that `rule` admits against `other`, with one collider in each set of layers.

    With `stopping`, neither list has the pairs that lie beyond a static solid.
    """
    pairs = []
    turned = False
    j, every, shared, absent = 0, EVERY, SHARED, touch_rows.BEYOND if stopping else 0
    touches, others = touch_rows.touches(source.block, 0), touch_rows.touches(other.block, 0)
    for i in range(source.count):
        touch = touch_rows.touch_of(touches, i)
        if touch.hidden & absent:
            continue
        if rule != every:
            while j < other.count and order(touch_rows.touch_of(others, j), touch) < 0:
                j += 1
            found = j < other.count and order(touch_rows.touch_of(others, j), touch) == 0
            if (rule == shared) != (found and not (others[j].hidden | touch.hidden) & (absent | touch_rows.ENDED)):
                continue
        if touch.first_layer & first and touch.second_layer & second:
            pairs.append((source.handles[2 * i], source.handles[2 * i + 1]))
        elif touch.second_layer & first and touch.first_layer & second:
            pairs.append((source.handles[2 * i + 1], source.handles[2 * i]))
            turned = True
    if turned:
        pairs.sort(key=ids_of)
    return pairs


def ids_of(pair: tuple[Handle, Handle]) -> tuple[int, int]:
    a, b = pair
    return a._traits().id, b._traits().id


def both_active(pair: tuple[Handle, Handle]) -> bool:
    a, b = pair
    return a._is_live() and b._is_live() and a._traits().flags & b._traits().flags & rows.ENABLED != 0
