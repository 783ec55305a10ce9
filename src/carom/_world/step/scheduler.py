"""Steps under a `Schedule`: a slow collider waits for its turn to be tested, and meanwhile keeps its pairs."""

from ..._geometry.bodies import structs
from ..._native import memory, num, vec
from ..._native.keys import Keys, Slots
from ..pairs import pair_cache
from ..pairs.pair_search import PairSearch
from ..storage import changes, rows
from ..storage.handle import Handle
from ..storage.store import Store
from . import touch_rows, touching
from .touching import Touching


class Scheduler:
    def __init__(self, store: Store, search: PairSearch) -> None:
        self.store, self.search = store, search
        self.every, self.slow = 1, 0.0  # 1 for no schedule
        self.waiting, self.due = Slots(), Slots()  # the slots that have those marks
        self.keys = Keys()  # what overlapped at the last step
        self.layout = -1  # the store's layout, for as long as `waiting` and `keys` hold

    def configure(self, every: int, slow: float) -> int:
        if every > 1 and self.every == 1:
            self.store.need_extras()
            for slot in range(self.store.proxies.count):
                if not memory.octets(self.store.marks, 0)[slot] & rows.WAITING:
                    changes.note_tested(self.store, slot)
        self.every, self.slow, self.layout = every, slow, -1
        return 0

    def forget(self) -> None:
        self.layout = -1

    def test(self, asleep: Touching, awake: Touching, steps: int) -> Touching:
        """Test the colliders that are due, and carry over the pairs of those that are not."""
        store, known = self.store, self.layout == self.store.layout
        self.layout = -1  # until the step has been taken
        if not known:
            self.recall(touching.united(awake, asleep))
        marks, changed = memory.octets(store.marks, 0), memory.ints(store.changed.block, 0)
        for k in range(store.changed.count):
            if not marks[changed[k]] & rows.WAITING:
                self.waiting.add(changed[k])
        changes.mark_slots(store, self.waiting, rows.DUE, rows.WAITING)
        self.choose_due(steps % self.every == 0)
        changes.mark_slots(store, self.due, 0, rows.DUE)
        if known and self.due.count == 0 and not awake.any_passing:
            return awake
        self.search.refresh(self.keys, self.due, rows.DUE, self.waiting.count, 0)
        pair_cache.merge(self.search.kept, self.search.found, self.keys)
        return touching.from_keys(store, self.keys, False)

    def recall(self, before: Touching) -> int:
        """List the waiting slots, and the slots of the pairs that overlapped at the last step."""
        marks = memory.octets(self.store.marks, 0)
        self.keys.count = self.waiting.count = 0
        for slot in range(self.store.proxies.count):
            if marks[slot] & rows.WAITING:
                self.waiting.add(slot)
        for k in range(before.count):
            a: Handle = before.handles[2 * k]
            b: Handle = before.handles[2 * k + 1]
            if a._is_live() and b._is_live() and not touch_rows.touch(before.block, k).passing:
                self.keys.add(num.pair(a._slot, b._slot))
        return 0

    def choose_due(self, everyone: bool) -> int:
        store = self.store
        marks, waiting = memory.octets(store.marks, 0), memory.ints(self.waiting.block, 0)
        bodies, extras = structs.bodies(store.bodies, 0), rows.extras(store.extras, 0)
        due, any_fast = memory.ints(self.due.block, self.waiting.count + 1), len(store.fast) > 0
        count = 0
        for k in range(self.waiting.count):
            slot = num.second(waiting[k])
            chosen = everyone or marks[slot] & rows.ALTERED != 0 or extras[slot].driven
            if not chosen:
                body, angle = structs.body_of(bodies, slot), extras[slot].tested_angle
                swing = 0.0 if body.flags & structs.DISC else abs(body.angle - angle) * body.reach
                chosen = vec.length(body.position - extras[slot].tested_position) + swing >= self.slow
                chosen = chosen or (any_fast and rows.trait(store.traits, slot).flags & rows.FAST != 0)
            due[count] = slot
            count += chosen
        self.due.count = count
        return 0

    def finish_step(self) -> int:
        store, scheduled = self.store, self.every > 1
        if not scheduled and self.layout < 0 and store.has_extras:  # a schedule may have left some waiting
            self.recall(Touching())
        marks, waiting, kept = memory.octets(store.marks, 0), memory.ints(self.waiting.block, 0), 0
        for k in range(self.waiting.count):
            if scheduled and not marks[waiting[k]] & rows.DUE:
                waiting[kept] = waiting[k]
                kept += 1
            else:
                changes.note_tested(store, waiting[k])
        self.waiting.count, self.layout = kept, store.layout
        return 0
