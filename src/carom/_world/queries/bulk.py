"""Answers for many rays at once, written straight into arrays."""

from __future__ import annotations

from array import array
from typing import Any

from ..._native import buffers, memory, num, runtime, thread_pool, vec
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..._values import arrays, convert
from ..storage import changes, rows
from ..storage.store import Store
from . import single
from .context import QueryContext

RAYS_A_THREAD = 400
RAYS_A_RUN = 256  # threads take runs of rays by turns, which evens out their work


class RayTask(Task):
    """One thread's share of a batch of rays."""

    order: list[int]

    def __init__(self, store: Store, views: tuple[Any, ...], number: int, share: int) -> None:
        self.context = QueryContext(store)
        self.views = views
        self.starts, self.ends = buffers.doubles(views[0]), buffers.doubles(views[1])
        self.ignored, self.ids = buffers.longs(views[2]), buffers.longs(views[3])
        self.fractions, self.normals = buffers.doubles(views[4]), buffers.doubles(views[5])
        self.count, self.ignoring = len(views[3]), len(views[2]) > 0
        self.number, self.share = number, share

    def run(self, part: int) -> int:
        start = self.number * RAYS_A_RUN
        while start < self.count:
            for k in range(start, min(start + RAYS_A_RUN, self.count)):
                self.fetch(num.second(self.order[min(k + 4, self.count - 1)]))
                self.cast(self.context, num.second(self.order[k]))
            start += self.share * RAYS_A_RUN
            runtime.poll()
        return 0

    def fetch(self, k: int) -> None:
        """The rays are taken out of order, so ask early for the memory of one that comes soon."""
        memory.prefetch_double(self.starts, 2 * k)
        memory.prefetch_double(self.ends, 2 * k)
        memory.prefetch_double(self.normals, 2 * k)
        memory.prefetch_double(self.fractions, k)

    def cast(self, context: QueryContext, k: int) -> int:
        start = vec.of(self.starts[2 * k], self.starts[2 * k + 1])
        context.skip_only(0)
        if self.ignoring:
            slot = context.store.slot_of(self.ignored[k])
            if slot >= 0:
                context.skip(slot)
        context.aim_ray(start)
        self.ids[k], self.fractions[k], self.normals[2 * k], self.normals[2 * k + 1] = -1, 1.0, 0.0, 0.0
        output = context.first_hit(vec.of(self.ends[2 * k], self.ends[2 * k + 1]) - start, True)
        if output.hit:
            self.ids[k], self.fractions[k] = output.tag, output.fraction + 0.0
            self.normals[2 * k], self.normals[2 * k + 1] = output.normal.real + 0.0, output.normal.imag + 0.0
        return 0


def slots_to_ids(store: Store, slots: list[int], count: int) -> int:
    """Done in a loop of its own, so that the cache misses overlap."""
    traits = rows.traits(store.traits, 0)
    for k in range(count):
        if slots[k] >= 0:
            slots[k] = traits[slots[k]].id
    return 0


def order_rays(starts: list[float], count: int, side: float) -> Keys:
    """Order rays by the square that they start in, so that each finds in the cache what the last one read."""
    order = Keys()
    keys, scale = memory.keys(order.block, count), 1 / side
    for k in range(count):
        square = (num.floor(starts[2 * k + 1] * scale) & 63) << 6 | num.floor(starts[2 * k] * scale) & 63
        keys[k] = num.pair(square, k)
    order.count = count
    if count <= 1 << 24:  # what the sort can hold
        order.sort(max(count, 4096), Block())
    return order


def raycast_many(context: QueryContext, starts: Any, ends: Any, filters: Any, threads: int) -> tuple[Any, ...]:
    np = arrays.numpy("raycast_many")
    mask, ignore, sensors = filters
    # Copies, because another thread could change the caller's arrays once the GIL is released.
    origins = changes.checked(arrays.copied(arrays.flat(starts, "starts", 2)), "starts", 2)
    targets = changes.checked(arrays.copied(arrays.flat(ends, "ends", 2)), "ends", 2)
    count = len(origins) // 2
    arrays.check_length(len(targets) // 2, count, "ends", "starts")
    ignored = array("q") if ignore is None else arrays.whole_numbers(ignore, "ignore")
    if ignore is not None:
        arrays.check_length(len(ignored), count, "ignore", "rays")
    layers, sensing = single.read_mask(mask, None), convert.switch(sensors, "sensors")
    ids, fractions, normals = np.empty(count, "int64"), np.empty(count), np.empty(2 * count)
    outputs = arrays.sized(ids, count), arrays.sized(fractions, count), arrays.sized(normals, 2 * count)
    views = (origins, targets, memoryview(ignored), *outputs)
    context.open(layers, sensing)
    store, wanted = context.store, context.wanted
    try:
        store.broad_phase.index.expect(wanted, count)
        share = max(1, min(threads, count // RAYS_A_THREAD))
        order = order_rays(buffers.doubles(origins), count, 3 * store.broad_phase.index.stride(wanted))
        tasks = []
        for number in range(share):
            task = RayTask(store, views, number, share)
            task.order = memory.keys(order.block, 0)
            task.context.begin(layers, sensing)
            tasks.append(task)
        thread_pool.run(tasks, 0)
        slots_to_ids(store, buffers.longs(views[3]), count)
    finally:
        store.leave()
    return ids, fractions, normals.reshape(-1, 2)
