# cython: nonecheck=False
"""The second and third stages of the pair search: bounding circles, then the exact test."""

from ..._broadphase.frame_grid import passes
from ..._broadphase.frame_grid.passes import FrameGrid, Worker
from ..._broadphase.indexes import cells
from ..._geometry.bodies import poses, structs
from ..._geometry.overlap import overlap
from ..._native import boxes, clock, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import filter_groups, rows
from ..storage.store import Store

AHEAD = 12  # candidates whose memory is asked for before it is needed


class NarrowPhase(Worker):
    """A worker that keeps the candidates that really overlap, as keys of slots in rising order."""

    def __init__(self, grid: FrameGrid, number: int, store: Store) -> None:
        Worker.__init__(self, grid, number)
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
        count = keep_pairable(self, self.grid)
        self.batch_count = 0
        count = test_circles(self, count)
        test_exactly(self, count)
        if self.pairs.count > self.limit:
            self.cancelled = True
        self.ticks += clock.ticks() - began
        return 0


def keep_pairable(narrow: NarrowPhase, grid: FrameGrid) -> int:
    """Turn pairs of proxy_keys into pairs of slots, dropping those that the filters rule out."""
    batch, partners = memory.keys(narrow.batch, 0), memory.words(grid.proxies.partners, 0)
    needed, mixed = cells.ACTIVE | cells.LEADING, filter_groups.MIXED
    count = 0
    for k in range(narrow.batch_count):
        a, b = num.first(batch[k]), num.second(batch[k])
        mine, theirs = a >> cells.GROUP_SHIFT & (cells.GROUPS - 1), b >> cells.GROUP_SHIFT & (cells.GROUPS - 1)
        keep = partners[mine] >> theirs & ((a | b) & needed == needed)
        a, b = a & cells.SLOT_BITS, b & cells.SLOT_BITS
        if max(mine, theirs) >= mixed:
            keep &= filter_groups.can_pair(rows.trait(narrow.traits, a), rows.trait(narrow.traits, b))
        batch[count] = num.pair(min(a, b), max(a, b))
        count += keep & (a != b)
    return count


def test_circles(narrow: NarrowPhase, count: int) -> int:
    """Settle what the circles around and inside the bodies can, and return how many pairs are left."""
    batch, bodies = memory.keys(narrow.batch, 0), structs.bodies(narrow.bodies, 0)
    box = boxes.boxes(narrow.grid.proxies.boxes, 0)
    pairs = memory.keys(narrow.pairs.block, narrow.pairs.count + count + 1)
    found = before = narrow.pairs.count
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
            between = a.position - b.position
            squared, reach = vec.squared(between), a.reach + b.reach
            margin = padding * (vec.largest(a.position) + reach) + tiny
            box_pairs += vec.largest(between) <= reach + margin
            # Two discs are asleep here, by the same sum as the exact test's.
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
    narrow.pairs.count = found
    narrow.box_pairs += box_pairs
    narrow.circle_pairs += found - before + left
    return left


def test_exactly(narrow: NarrowPhase, count: int) -> int:
    batch, bodies, pairs = (
        memory.keys(narrow.batch, 0),
        structs.bodies(narrow.bodies, 0),
        memory.keys(narrow.pairs.block, 0),
    )
    for k in range(count):
        if k + AHEAD < count:
            structs.prefetch(bodies[num.first(batch[k + AHEAD])].geometry)
            structs.prefetch(bodies[num.second(batch[k + AHEAD])].geometry)
        a, b = structs.body_of(bodies, num.first(batch[k])), structs.body_of(bodies, num.second(batch[k]))
        pairs[narrow.pairs.count] = batch[k]
        narrow.pairs.count += overlap.exactly(a, b, narrow.room)
    return passes.spend(narrow, 64 * count + 65536)
