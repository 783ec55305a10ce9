# cython: nonecheck=False
"""The contacts of many pairs at once, grouped by kind and shared among threads."""

from __future__ import annotations

from typing import Any

from ..._geometry import outputs
from ..._geometry.bodies import structs
from ..._geometry.penetration import closed_forms, pushout
from ..._geometry.scratch import Scratch
from ..._native import buffers, memory, num, runtime, thread_pool
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..storage.store import Store

CHUNK = 512  # pairs whose shapes stay in the cache while they are sorted and solved
AHEAD = 12  # pairs whose memory is asked for before it is needed
PAIRS_A_THREAD = 2048  # fewer are done before another thread could start
CIRCLES_A_PAIR = 8  # this many pairs of circles cost as much as one other pair
SAMPLES = 16


def solve(store: Store, pairs: Keys, scratch: Scratch, views: tuple[Any, ...], threads: int) -> int:
    """Write each pair's normal, depth and point to three flat views. The caller has entered the store."""
    if pairs.count == 0:
        return 0
    share = max(1, min(threads, work_of(store, pairs) // PAIRS_A_THREAD))
    tasks = [ContactTask(store, pairs, Scratch() if k else scratch, views, k, share) for k in range(share)]
    if pairs.count > CHUNK:
        thread_pool.run(tasks, 0)
        return 0
    task: ContactTask = tasks[0]
    return task.run(0)


def work_of(store: Store, pairs: Keys) -> int:
    """Estimate the cost of the pairs, counted in pairs that are not circles."""
    keys, bodies, others = memory.keys(pairs.block, 0), structs.bodies(store.bodies, 0), 0
    for k in range(SAMPLES):
        key = keys[k * (pairs.count // SAMPLES)]
        others += bodies[num.first(key)].flags & bodies[num.second(key)].flags & structs.DISC == 0
    return pairs.count // CIRCLES_A_PAIR + pairs.count // SAMPLES * others


class ContactTask(Task):
    """One thread's part: every `share`th chunk, from chunk `number` on."""

    def __init__(
        self, store: Store, pairs: Keys, scratch: Scratch, views: tuple[Any, ...], number: int, share: int
    ) -> None:
        self.scratch, self.views, self.room = scratch, views, Block()
        self.read(store, pairs)
        self.normals, self.depths = buffers.doubles(views[0]), buffers.doubles(views[1])
        self.points = buffers.doubles(views[2])
        self.number, self.share = number, share

    def read(self, store: Store, pairs: Keys) -> int:
        self.bodies, self.keys, self.count = structs.bodies(store.bodies, 0), memory.keys(pairs.block, 0), pairs.count
        return 0

    def run(self, part: int) -> int:
        start = self.number * CHUNK
        while start < self.count:
            self.solve_by_kind(self.solve_circles(start, min(self.count, start + CHUNK)))
            runtime.poll()
            start += self.share * CHUNK
        return 0

    def solve_circles(self, start: int, end: int) -> int:
        """Solve the pairs whose bodies say all, with no look at a geometry. List the others, and count them."""
        rest, count = memory.ints(self.room, 2 * (end - start) + 64), 0
        keys, bodies, output = self.keys, self.bodies, self.scratch.penetration
        for k in range(start, end):
            if k + AHEAD < end:
                memory.prefetch(structs.body_of(bodies, num.second(keys[k + AHEAD])))
            a, b = structs.body_of(bodies, num.first(keys[k])), structs.body_of(bodies, num.second(keys[k]))
            if a.flags & b.flags & structs.DISC:
                closed_forms.of_circles(a.position, a.reach, b.position, b.reach, output)
                self.write(k, output)
            else:
                structs.prefetch(a.geometry)
                structs.prefetch(b.geometry)
                rest[count] = k
                count += 1
        return count

    def solve_by_kind(self, count: int) -> int:
        """Solve the listed pairs, those with the same numbers of corners in a row, so that branches are foreseen."""
        rest, keys, bodies = memory.ints(self.room, 0), self.keys, self.bodies
        links, heads = count, 2 * count  # where a linked list for each of 64 kinds lies in `rest`
        for kind in range(64):
            rest[heads + kind] = -1
        for item in range(count):
            mine = min(7, closed_forms.kind_of(structs.body_of(bodies, num.first(keys[rest[item]]))))
            theirs = min(7, closed_forms.kind_of(structs.body_of(bodies, num.second(keys[rest[item]]))))
            kind = 8 * mine + theirs
            rest[links + item], rest[heads + kind] = rest[heads + kind], item
        for kind in range(64):
            item = rest[heads + kind]
            while item >= 0:
                k = rest[item]
                a, b = structs.body_of(bodies, num.first(keys[k])), structs.body_of(bodies, num.second(keys[k]))
                self.write(k, pushout.contact(self.scratch, a, b))
                item = rest[links + item]
        return 0

    def write(self, k: int, found: outputs.PenetrationOutput) -> None:
        """Adding zero clears the sign of -0.0."""
        self.normals[2 * k], self.normals[2 * k + 1] = found.normal.real + 0.0, found.normal.imag + 0.0
        self.points[2 * k], self.points[2 * k + 1] = found.point.real + 0.0, found.point.imag + 0.0
        self.depths[k] = found.depth + 0.0
