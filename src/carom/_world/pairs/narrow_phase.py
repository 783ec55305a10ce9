# cython: nonecheck=False
"""Keeps the candidates that really overlap: it tests their filters, then bounding circles, then the exact shapes."""

from ..._broadphase.frame_grid.passes import Worker
from ..._broadphase.proxies import proxy
from ..._geometry.bodies import poses, structs
from ..._geometry.overlap import overlap
from ..._geometry.penetration import closed_forms
from ..._native import boxes, clock, memory, num, runtime, simd, vec
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..storage import rows
from ..storage.store import Store

AHEAD = 12  # candidates whose memory is asked for before it is needed


class NarrowPhase(Task):
    """Tests what one worker of the broad phase finds. `pairs` holds keys of two slots, the lower first."""

    def __init__(self, store: Store, worker: Worker) -> None:
        self.store, self.worker = store, worker
        self.pairs, self.candidates, self.room = Keys(), Block(), Block()
        self.limit = self.box_pairs = self.circle_pairs = 0
        self.ticks = 0.0

    def start(self, limit: int) -> None:
        self.pairs.count = self.box_pairs = self.circle_pairs = 0
        self.limit, self.ticks = limit, 0.0

    def run(self, part: int) -> int:
        while self.pairs.count <= self.limit and self.worker.next_batch():
            began = clock.ticks()
            count = keep_pairable(self, self.worker)
            if self.store.has_exclusions:
                count = drop_excluded(self, count)
            test_exactly(self, test_circles(self, count))
            self.ticks += clock.ticks() - began
            runtime.poll()
        return 0


def keep_pairable(narrow: NarrowPhase, worker: Worker) -> int:
    """Turn pairs of proxy keys into pairs of slots, dropping those that the filters rule out."""
    batch, kept = memory.keys(worker.batch, 0), memory.keys(narrow.candidates, worker.batch_count + 1)
    partners, needed = memory.words(narrow.store.proxies.partners, 0), proxy.ACTIVE | proxy.LEADING
    count = 0
    for k in range(worker.batch_count):
        a, b = num.first(batch[k]), num.second(batch[k])
        mine, theirs = a >> proxy.GROUP_SHIFT & (proxy.GROUPS - 1), b >> proxy.GROUP_SHIFT & (proxy.GROUPS - 1)
        keep = partners[mine] >> theirs & ((a | b) & needed == needed)
        a, b = a & proxy.SLOT_BITS, b & proxy.SLOT_BITS
        if max(mine, theirs) >= proxy.MIXED:
            keep &= rows.can_pair(rows.trait(narrow.store.traits, a), rows.trait(narrow.store.traits, b))
        kept[count] = num.pair(min(a, b), max(a, b))
        count += keep & (a != b)
    return count


def drop_excluded(narrow: NarrowPhase, total: int) -> int:
    batch, count = memory.keys(narrow.candidates, 0), 0
    for k in range(total):
        batch[count] = batch[k]
        count += not narrow.store.excludes(num.first(batch[k]), num.second(batch[k]))
    return count


def test_circles(narrow: NarrowPhase, count: int) -> int:
    """Settle what the circles around and inside the bodies can, and return how many pairs are left."""
    batch, bodies = memory.keys(narrow.candidates, 0), structs.bodies(narrow.store.bodies, 0)
    box = boxes.boxes(narrow.store.proxies.boxes, 0)
    needed = narrow.pairs.count + count + 1
    if needed >> 20:  # a block's own growth, by a sixteenth, would copy a pile's list too often
        room = num.wide(1 << 20)
        while room < needed:
            room += room >> 1
        needed = max(needed, min(room, narrow.limit))
    pairs = memory.keys(narrow.pairs.block, needed)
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
            between, reach = a.position - b.position, a.reach + b.reach
            margin = padding * (vec.largest(a.position) + reach) + tiny
            box_pairs += vec.largest(between) <= reach + margin
            sure = reach if flags & structs.DISC else a.inner + b.inner - margin
            hit = vec.within(a.position, b.position, sure) & (sure >= 0)
            pairs[found] = key
            found += hit
            batch[left] = key
            left += vec.within(a.position, b.position, reach + margin) & (hit == 0) & (flags & structs.DISC == 0)
        elif boxes.overlap(box[num.first(key)], box[num.second(key)]):
            box_pairs += 1
            batch[left] = key
            left += poses.circles_meet(a, b)
    narrow.pairs.count = found
    narrow.box_pairs += box_pairs
    narrow.circle_pairs += found - before + left
    return left


def test_exactly(narrow: NarrowPhase, count: int) -> int:
    batch, bodies = memory.keys(narrow.candidates, 0), structs.bodies(narrow.store.bodies, 0)
    pairs, corners = memory.keys(narrow.pairs.block, 0), 0
    for k in range(count):
        if k + AHEAD < count:
            structs.prefetch(bodies[num.first(batch[k + AHEAD])].geometry)
            structs.prefetch(bodies[num.second(batch[k + AHEAD])].geometry)
        a, b = structs.body_of(bodies, num.first(batch[k])), structs.body_of(bodies, num.second(batch[k]))
        m, n, met = closed_forms.kind_of(a), closed_forms.kind_of(b), -1
        if simd.enabled() and (min(m, n) > 0) & (max(m, n) <= 8) & (m + n > 2):
            corners = max(corners, m, n)  # one length of loop for all kinds, so that its branches are foreseen
            turn, shift = vec.unrotate(a.rotation, b.rotation), vec.unrotate(a.position - b.position, b.rotation)
            mine, theirs, radius = (
                a.geometry.arcs,
                b.geometry.arcs,
                a.geometry.pieces[0].radius + b.geometry.pieces[0].radius,
            )
            margin = 1e-5 * (a.reach + b.reach) + poses.PADDING * vec.largest(a.position) + 1e-15
            met = simd.cores_meet(
                mine, m, theirs, n, corners, turn.real, turn.imag, shift.real, shift.imag, radius, margin
            )
        if met < 0:
            met = overlap.exactly(a, b, narrow.room)
            if m == 0 or n == 0:
                runtime.poll()
        pairs[narrow.pairs.count] = batch[k]
        narrow.pairs.count += met
    return 0
