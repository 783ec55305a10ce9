# cython: nonecheck=False
"""Steps under a `Schedule`: a slow collider waits for its turn to be tested, and meanwhile keeps its pairs."""

from ..._geometry.bodies import structs
from ..._motion import tracking
from ..._native import memory, num, vec
from ..._native.keys import Keys, Slots
from ..pairs import pair_cache
from ..pairs.pair_search import PairSearch
from ..storage import changes, rows
from ..storage.handle import Handle
from ..storage.store import Store
from . import touch_rows, touching
from .touching import Touching

SAMPLE = 64
SAMPLED_FROM = 1000  # colliders


class Scheduler:
    def __init__(self, store: Store, search: PairSearch) -> None:
        self.store, self.search = store, search
        self.every, self.slow = 1, 0.0  # 1 for no schedule
        self.waiting, self.due = Slots(), Slots()  # the slots that have those marks
        self.keys = Keys()  # what overlapped at the last step
        self.layout = -1  # the store's layout, for as long as `waiting` and `keys` hold

    def configure(self, every: int, slow: float) -> int:
        if every > 1:
            self.store.need_extras()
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
        moving = self.choose_due(steps % self.every == 0 or self.many_are_due())
        if known and self.due.count == 0 and not awake.any_passing:
            return awake
        self.search.refresh(self.keys, self.due, rows.DUE, moving, 0)
        if self.search.kept.count:
            pair_cache.merge(self.search.kept, self.search.found, self.keys)
        else:
            pair_cache.swap(self.keys, self.search.found)
        return touching.from_keys(store, self.keys, False)

    def recall(self, before: Touching) -> int:
        """List the waiting slots, and the slots of the pairs that overlapped at the last step."""
        marks = memory.octets(self.store.marks, 0)
        self.keys.count = self.waiting.count = self.due.count = 0
        for slot in range(self.store.proxies.count):
            marks[slot] &= 255 - rows.DUE  # a step that failed may have left it
            if marks[slot] & rows.WAITING:
                self.waiting.add(slot)
        for k in range(before.count):
            a: Handle = before.handles[2 * k]
            b: Handle = before.handles[2 * k + 1]
            if a._is_live() and b._is_live() and not touch_rows.touch(before.block, k).passing:
                self.keys.add(num.pair(a._slot, b._slot))
        return 0

    def many_are_due(self) -> bool:
        """Say whether over a quarter of a large crowd has gone far, when choosing would cost more than it saves.

        The sample goes by ids, which a pickle and a snapshot keep, as they do not keep slots or the order of moves.
        """
        store, marks = self.store, memory.octets(self.store.marks, 0)
        moving = gone = 0
        for k in range(SAMPLE if store.live >= SAMPLED_FROM else 0):
            slot = store.slot_of(num.wide(k) * 2654435761 % store.next_id)
            if slot >= 0 and marks[slot] & (rows.CHANGED | rows.WAITING):
                traits, extra = rows.trait(store.traits, slot), rows.extra(store.extras, slot)
                position = extra.tested_position if marks[slot] & rows.WAITING else traits.start_position
                angle = extra.tested_angle if marks[slot] & rows.WAITING else traits.start_angle
                moving += 1
                gone += has_gone(structs.body(store.bodies, slot), position, angle, self.slow)
        return 4 * moving >= SAMPLE and 4 * gone > moving

    def choose_due(self, everyone: bool) -> int:
        """List and mark the slots to test now, and put off the rest. Returns how many there are of both."""
        store, before, arrivals = self.store, self.waiting.count, self.store.changed.count
        marks, changed = memory.octets(store.marks, 0), memory.ints(store.changed.block, 0)
        most = min(before + arrivals, store.proxies.count)
        waiting, due = memory.ints(self.waiting.block, most), memory.ints(self.due.block, most)
        bodies, traits = structs.bodies(store.bodies, 0), rows.traits(store.traits, 0)
        extras, slow = rows.extras(store.extras, 0), self.slow
        any_urgent = store.has_movers or len(store.fast) > 0
        count = kept = 0
        for k in range(before):
            slot = waiting[k]
            if (
                everyone
                or marks[slot] & rows.ALTERED
                or has_gone(
                    structs.body_of(bodies, slot), extras[slot].tested_position, extras[slot].tested_angle, slow
                )
                or (any_urgent and is_urgent(store, slot))
            ):
                due[count] = slot
                marks[slot] |= rows.DUE
                count += 1
            else:
                waiting[kept] = slot
                kept += 1
        for k in range(arrivals):
            slot = changed[k]
            if marks[slot] & rows.WAITING:
                continue
            if (
                everyone
                or marks[slot] & rows.ALTERED
                or has_gone(structs.body_of(bodies, slot), traits[slot].start_position, traits[slot].start_angle, slow)
                or (any_urgent and is_urgent(store, slot))
            ):
                due[count] = slot
                marks[slot] |= rows.DUE
                count += 1
            else:
                changes.put_off(store, slot)
                waiting[kept] = slot
                kept += 1
        self.due.count, self.waiting.count = count, kept
        return count + kept

    def finish_step(self) -> int:
        store = self.store
        if self.every > 1:
            changes.mark_slots(store, self.due, rows.WAITING | rows.DUE, 0)
        elif self.layout < 0 and store.has_extras:  # a schedule may have left some waiting
            self.recall(Touching())
            changes.mark_slots(store, self.waiting, rows.WAITING, 0)
            self.waiting.count = 0
        self.layout = store.layout
        return 0


def has_gone(body: structs.Body, position: complex, angle: float, distance: float) -> bool:
    """Say whether a point of a body may be `distance` or more from where it was in an earlier pose."""
    swing = min(abs(body.angle - angle), 1e200) * body.reach
    left = distance - swing * (body.flags & structs.DISC == 0)  # a branch on the kind could not be foreseen
    return vec.squared(body.position - position) >= left * abs(left)


def is_urgent(store: Store, slot: int) -> bool:
    return tracking.is_driven(store, slot) or rows.trait(store.traits, slot).flags & rows.FAST != 0
