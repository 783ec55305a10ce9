# cython: nonecheck=False
"""Keeps the overlapping pairs from call to call, so that a pair of which neither moved keeps its answer.

Pairs that have lasted a while move to a asleep list, which is not even read until one of its colliders changes.
"""

from ..._native import memory, num
from ..._native.keys import Keys
from ..._values import convert
from ..storage import rows
from ..storage.store import Store
from .pair_search import PairSearch

SLEEP_PAIRS = 256  # kept pairs are asleep once there have been this many...
SLEEP_CALLS = 3  # ...for this many calls


class PairCache:
    def __init__(self, store: Store, search: PairSearch) -> None:
        self.store, self.search = store, search
        self.awake, self.asleep, self.kept, self.whole = Keys(), Keys(), Keys(), Keys()
        self.awake_version = self.asleep_version = self.quiet_calls = 0

    def refresh(self) -> bool:
        """Bring the pairs up to date, and say whether there was anything to do. A failure changes no answer."""
        store = self.store
        if store.moved.count == 0:
            return False
        if self.asleep.count and self.any_asleep():
            self.merge_into(self.awake, self.asleep)
            self.mark_asleep(self.asleep, False)
            self.asleep.count = 0
            self.asleep_version += 1
        self.kept.count = 0
        if store.moved.count < store.capacity:
            self.keep_unmarked(self.awake, rows.MOVED)
        self.search.find(store.moved, rows.MOVED, 0, self.kept.count + self.asleep.count)
        self.search.box_pairs += self.kept.count + self.asleep.count
        self.search.circle_pairs += self.kept.count + self.asleep.count

        self.quiet_calls = self.quiet_calls + 1 if self.kept.count >= SLEEP_PAIRS else 0
        if self.quiet_calls >= SLEEP_CALLS:
            self.merge_into(self.asleep, self.kept)
            self.mark_asleep(self.kept, True)
            self.asleep_version += 1
            self.quiet_calls = 0
        elif self.kept.count:
            self.merge_into(self.search.pairs, self.kept)
        swap(self.awake, self.search.pairs)
        self.awake_version += 1
        moved, marks = memory.ints(store.moved.block, 0), memory.octets(store.marks, 0)
        for k in range(store.moved.count):
            marks[moved[k]] &= 255 - rows.MOVED
        store.moved.count = 0
        return True

    def any_asleep(self) -> bool:
        moved, marks = memory.ints(self.store.moved.block, 0), memory.octets(self.store.marks, 0)
        seen = 0
        for k in range(self.store.moved.count):
            seen |= marks[moved[k]]
        return seen & rows.ASLEEP != 0

    def mark_asleep(self, pairs: Keys, on: bool) -> int:
        keys, marks = memory.keys(pairs.block, 0), memory.octets(self.store.marks, 0)
        mark = rows.ASLEEP if on else 0
        for k in range(pairs.count):
            marks[num.first(keys[k])] = marks[num.first(keys[k])] & (255 - rows.ASLEEP) | mark
            marks[num.second(keys[k])] = marks[num.second(keys[k])] & (255 - rows.ASLEEP) | mark
        return 0

    def keep_unmarked(self, pairs: Keys, mark: int) -> int:
        """Copy to `kept` the pairs in which neither collider bears the mark."""
        keys, marks = memory.keys(pairs.block, 0), memory.octets(self.store.marks, 0)
        kept = memory.keys(self.kept.block, pairs.count + 1)
        count = 0
        for k in range(pairs.count):
            kept[count] = keys[k]
            count += (marks[num.first(keys[k])] | marks[num.second(keys[k])]) & mark == 0
        self.kept.count = count
        return 0

    def merge_into(self, target: Keys, other: Keys) -> int:
        merge(target, other, self.whole)
        swap(target, self.whole)
        return 0

    def count(self) -> int:
        return self.awake.count + self.asleep.count

    def between(self, first: int, second: int) -> Keys:
        """Return the pairs with one collider in each set of layers, in that order. The list is only lent."""
        pairs = self.awake
        if self.asleep.count:
            merge(self.awake, self.asleep, self.whole)
            pairs = self.whole
        if first & second == convert.ALL_BITS:  # any collider that pairs is on some layer
            return pairs
        keys, traits = memory.keys(pairs.block, 0), rows.traits(self.store.traits, 0)
        self.kept.count = 0
        turned = False
        for k in range(pairs.count):
            a, b = num.first(keys[k]), num.second(keys[k])
            if traits[a].layer & first and traits[b].layer & second:
                self.kept.add(keys[k])
            elif traits[b].layer & first and traits[a].layer & second:
                self.kept.add(num.pair(b, a))
                turned = True
        if turned:
            self.kept.sort(self.store.proxies.count, self.search.spare)
        return self.kept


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
