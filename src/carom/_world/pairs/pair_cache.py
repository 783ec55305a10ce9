# cython: nonecheck=False
"""Keeps the overlapping pairs from call to call, so that a pair of which neither moved keeps its answer.

Pairs that have lasted a while fall asleep: they are not even read until one of their colliders changes.
"""

from ..._native import memory, num
from ..._native.keys import Keys
from ..._values import convert
from ..storage import changes, rows
from ..storage.store import Store
from .pair_search import PairSearch

SLEEP_PAIRS = 256  # kept pairs fall asleep once there have been this many...
SLEEP_CALLS = 3  # ...for this many calls


class PairCache:
    def __init__(self, store: Store, search: PairSearch) -> None:
        self.store, self.search = store, search
        self.awake, self.asleep, self.chosen, self.whole = Keys(), Keys(), Keys(), Keys()
        self.awake_version = self.asleep_version = self.quiet_calls = 0

    def refresh(self) -> int:
        """Bring the pairs up to date. A failure changes no answer."""
        store, search = self.store, self.search
        if store.moved.count == 0:
            return search.check_limit(self.count())
        if self.asleep.count and self.any_asleep():
            self.merge_into(self.awake, self.asleep)
            changes.mark_pairs(store, self.asleep, False)
            self.asleep.count = 0
            self.asleep_version += 1
        search.refresh(self.awake, store.moved, rows.MOVED, 0, self.asleep.count)
        self.quiet_calls = self.quiet_calls + 1 if search.kept.count >= SLEEP_PAIRS else 0
        if self.quiet_calls >= SLEEP_CALLS:
            self.merge_into(self.asleep, search.kept)
            changes.mark_pairs(store, search.kept, True)
            self.asleep_version += 1
            self.quiet_calls = 0
        elif search.kept.count:
            self.merge_into(search.found, search.kept)
        swap(self.awake, search.found)
        self.awake_version += 1
        return changes.note_paired(store)

    def any_asleep(self) -> bool:
        moved, marks = memory.ints(self.store.moved.block, 0), memory.octets(self.store.marks, 0)
        seen = 0
        for k in range(self.store.moved.count):
            seen |= marks[moved[k]]
        return seen & rows.ASLEEP != 0

    def merge_into(self, target: Keys, other: Keys) -> int:
        merge(target, other, self.whole)
        swap(target, self.whole)
        return 0

    def count(self) -> int:
        return self.awake.count + self.asleep.count

    def current(self, first: int, second: int) -> Keys:
        """Return the overlapping pairs with one collider in each set of layers, in that order. The list is lent."""
        began = self.search.start_call()
        self.refresh()
        pairs = self.between(first, second)
        self.search.end_call(began, self.count())
        return pairs

    def between(self, first: int, second: int) -> Keys:
        pairs = self.awake
        if self.asleep.count:
            merge(self.awake, self.asleep, self.whole)
            pairs = self.whole
        if first & second == convert.ALL_BITS:  # any collider that pairs is on some layer
            return pairs
        keys, traits = memory.keys(pairs.block, 0), rows.traits(self.store.traits, 0)
        self.chosen.count = 0
        turned = False
        for k in range(pairs.count):
            a, b = num.first(keys[k]), num.second(keys[k])
            if traits[a].layer & first and traits[b].layer & second:
                self.chosen.add(keys[k])
            elif traits[b].layer & first and traits[a].layer & second:
                self.chosen.add(num.pair(b, a))
                turned = True
        if turned:
            self.chosen.sort(self.store.proxies.count, self.search.spare)
        return self.chosen


def swap(a: Keys, b: Keys) -> None:
    a.block, b.block = b.block, a.block
    a.count, b.count = b.count, a.count


def merge(a: Keys, b: Keys, out: Keys) -> int:
    left, right = memory.keys(a.block, 0), memory.keys(b.block, 0)
    merged = memory.keys(out.block, a.count + b.count)
    out.count = a.count + b.count
    i = j = 0
    for k in range(out.count):
        if j == b.count or (i < a.count and left[i] < right[j]):
            merged[k] = left[i]
            i += 1
        else:
            merged[k] = right[j]
            j += 1
    return 0
