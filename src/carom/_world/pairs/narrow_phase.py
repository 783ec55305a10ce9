# cython: nonecheck=False
"""The second and third stages of the pair search: bounding circles, then the exact test."""

from ..._broadphase.frame_grid import passes
from ..._broadphase.frame_grid.passes import Lane, Sheet
from ..._broadphase.indexes import cells
from ..._geometry.bodies import poses, structs
from ..._geometry.overlap import overlap
from ..._native import boxes, clock, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import filter_groups as shelving
from ..storage import rows
from ..storage.store import Store

AHEAD = 12  # candidates whose memory is asked for before it is needed


class Tester(Lane):
    """A lane that keeps the candidates that really overlap, as keys of slots in rising order."""

    def __init__(self, sheet: Sheet, number: int, store: Store) -> None:
        Lane.__init__(self, sheet, number)
        self.store = store
        self.bodies, self.traits = self.store.bodies, self.store.traits
        self.pairs, self.room = Keys(), Block()
        self.limit = self.box_pairs = self.circle_pairs = 0
        self.ticks = 0.0

    def start_frame(self, limit: int) -> None:
        self.pairs.count = self.box_pairs = self.circle_pairs = 0
        self.limit = limit
        self.ticks = 0.0
        self.cancelled = False

    def drain(self) -> int:
        if self.batch_count == 0:
            return 0
        began = clock.ticks()
        count = keep_pairable(self, self.sheet)
        self.batch_count = 0
        count = test_circles(self, count)
        test_exactly(self, count)
        if self.pairs.count > self.limit:
            self.cancelled = True
        self.ticks += clock.ticks() - began
        return 0


def keep_pairable(tester: Tester, sheet: Sheet) -> int:
    """Turn pairs of tickets into pairs of slots, dropping those that the filters rule out."""
    batch, partners = memory.keys(tester.batch, 0), memory.words(sheet.field.partners, 0)
    needed, mixed = cells.ACTIVE | cells.LEADING, shelving.MIXED
    count = 0
    for k in range(tester.batch_count):
        a, b = num.first(batch[k]), num.second(batch[k])
        mine, theirs = a >> cells.SHELF_SHIFT & (cells.SHELVES - 1), b >> cells.SHELF_SHIFT & (cells.SHELVES - 1)
        keep = partners[mine] >> theirs & ((a | b) & needed == needed)
        a, b = a & cells.SLOT_BITS, b & cells.SLOT_BITS
        if max(mine, theirs) >= mixed:
            keep &= shelving.can_pair(rows.trait(tester.traits, a), rows.trait(tester.traits, b))
        batch[count] = num.pair(min(a, b), max(a, b))
        count += keep & (a != b)
    return count


def test_circles(tester: Tester, count: int) -> int:
    """Settle what the circles around and inside the bodies can, and return how many pairs are left."""
    batch, bodies = memory.keys(tester.batch, 0), structs.bodies(tester.bodies, 0)
    box = boxes.boxes(tester.sheet.field.boxes, 0)
    pairs = memory.keys(tester.pairs.block, tester.pairs.count + count + 1)
    found = before = tester.pairs.count
    left = box_pairs = 0
    padding, tiny = poses.PADDING, 64 * poses.TINY
    for k in range(count):
        if k + AHEAD < count:
            memory.prefetch(structs.body_of(bodies, num.first(batch[k + AHEAD])))
            memory.prefetch(structs.body_of(bodies, num.second(batch[k + AHEAD])))
        key = batch[k]
        a, b = structs.body_of(bodies, num.first(key)), structs.body_of(bodies, num.second(key))
        flags = a.flags & b.flags
        if flags & structs.ROUND:
            between = a.at - b.at
            squared, reach = vec.squared(between), a.reach + b.reach
            margin = padding * (vec.largest(a.at) + reach) + tiny
            box_pairs += vec.largest(between) <= reach + margin
            # Two discs are settled here, by the same sum as the exact test's.
            sure = reach if flags & structs.DISC else a.inner + b.inner - margin
            hit = (squared <= sure * sure) & (sure >= 0)
            pairs[found] = key
            found += hit
            batch[left] = key
            left += (squared <= (reach + margin) * (reach + margin)) & (hit == 0) & (flags & structs.DISC == 0)
        elif boxes.overlap(box[num.first(key)], box[num.second(key)]):
            box_pairs += 1
            batch[left] = key
            left += poses.circles_meet(a, b)
    tester.pairs.count = found
    tester.box_pairs += box_pairs
    tester.circle_pairs += found - before + left
    return left


def test_exactly(tester: Tester, count: int) -> int:
    batch, bodies, pairs = (
        memory.keys(tester.batch, 0),
        structs.bodies(tester.bodies, 0),
        memory.keys(tester.pairs.block, 0),
    )
    for k in range(count):
        if k + AHEAD < count:
            structs.prefetch(bodies[num.first(batch[k + AHEAD])].form)
            structs.prefetch(bodies[num.second(batch[k + AHEAD])].form)
        a, b = structs.body_of(bodies, num.first(batch[k])), structs.body_of(bodies, num.second(batch[k]))
        pairs[tester.pairs.count] = batch[k]
        tester.pairs.count += overlap.exactly(a, b, tester.room)
    return passes.spend(tester, 64 * count + 65536)
