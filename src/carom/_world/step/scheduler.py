"""Steps under a `Schedule`: a slow collider waits for its turn to be tested, and meanwhile keeps its pairs."""

from ..._geometry.bodies import structs
from ..._native import memory, num, vec
from ..._native.keys import Keys, Slots
from ..pairs import pair_cache
from ..pairs.pair_cache import PairCache
from ..pairs.pair_search import PairSearch
from ..storage import rows
from ..storage.handle import Handle
from ..storage.store import Store
from . import touching
from .touching import Touching


class Scheduler:
    def __init__(self, store: Store, search: PairSearch, cache: PairCache) -> None:
        self.store, self.search, self.cache = store, search, cache
        self.every, self.slow = 1, 0.0  # 1 for no schedule
        self.due, self.keys = Slots(), Keys()  # who is tested now, and what overlapped last
        self.keys_layout = -1  # the store's layout, for as long as `keys` holds

    def configure(self, every: int, slow: float) -> int:
        if every > 1 and self.every == 1:
            self.store.need_extras()
            for slot in range(self.store.proxies.count):
                note_test(self.store, slot)
        self.every, self.slow = every, slow
        return 0

    def test(self, asleep: Touching, awake: Touching, steps: int) -> Touching:
        """Test the colliders that are due, and carry over the pairs of those that are not."""
        store = self.store
        marks, changed = memory.octets(store.marks, 0), memory.ints(store.changed.block, 0)
        for k in range(store.changed.count):
            if not marks[changed[k]] & rows.WAITING:
                marks[changed[k]] |= rows.WAITING
                store.waiting.add(changed[k])
        self.choose_due(steps % self.every == 0)
        if self.keys_layout != store.layout:
            self.recall_keys(touching.united(awake, asleep))
        elif self.due.count == 0 and not awake.any_passing:
            return awake
        self.cache.keep_unmarked(self.keys, rows.DUE)
        kept = self.cache.kept
        self.search.find(self.due, rows.DUE, store.waiting.count, kept.count)
        self.search.box_pairs += kept.count
        self.search.circle_pairs += kept.count
        self.keys_layout = -1  # until the step has been taken
        pair_cache.merge(kept, self.search.pairs, self.keys)
        return touching.from_keys(store, self.keys)

    def recall_keys(self, before: Touching) -> int:
        """Work out the slots of the pairs that overlapped at the last step."""
        self.keys.count = 0
        for k in range(before.count):
            a: Handle = before.handles[2 * k]
            b: Handle = before.handles[2 * k + 1]
            if a._is_live() and b._is_live() and not rows.touch(before.block, k).passing:
                self.keys.add(num.pair(a._slot, b._slot))
        return 0

    def choose_due(self, everyone: bool) -> int:
        store = self.store
        marks, waiting = memory.octets(store.marks, 0), memory.ints(store.waiting.block, 0)
        bodies, extras = structs.bodies(store.bodies, 0), rows.extras(store.extras, 0)
        due = memory.ints(self.due.block, store.waiting.count + 1)
        count = 0
        for k in range(store.waiting.count):
            slot = num.second(waiting[k])
            chosen = everyone or marks[slot] & rows.ALTERED != 0
            if not chosen:
                swing = (
                    0.0 if bodies[slot].flags & structs.DISC else abs(bodies[slot].angle - extras[slot].tested_angle)
                )
                chosen = (
                    vec.length(bodies[slot].position - extras[slot].tested_position) + swing * bodies[slot].reach
                    >= self.slow
                )
            marks[slot] = marks[slot] & (255 - rows.DUE) | rows.DUE * chosen
            due[count] = slot
            count += chosen
        self.due.count = count
        for handle in store.fast.values():
            if marks[handle._slot] & (rows.WAITING | rows.DUE) == rows.WAITING:
                marks[handle._slot] |= rows.DUE
                self.due.add(handle._slot)
        return 0

    def finish_step(self) -> int:
        store, scheduled = self.store, self.every > 1
        marks, waiting = memory.octets(store.marks, 0), memory.ints(store.waiting.block, 0)
        self.keys_layout = store.layout if scheduled else -1
        kept = 0
        for k in range(store.waiting.count):
            slot = num.second(waiting[k])
            if scheduled and not marks[slot] & rows.DUE:
                waiting[kept] = slot
                kept += 1
            else:
                marks[slot] &= 255 - rows.WAITING - rows.DUE
                note_test(store, slot)
        store.waiting.count = kept
        return 0


def note_test(store: Store, slot: int) -> int:
    extra, body = rows.extra(store.extras, slot), structs.body(store.bodies, slot)
    extra.tested_position, extra.tested_angle = body.position, body.angle
    return 0
