"""Answers for many pairs or rays at once, written straight into arrays."""

from __future__ import annotations

from array import array
from typing import Any

from ..._geometry.bodies import structs
from ..._geometry.penetration import pushout
from ..._native import buffers, memory, num, runtime, thread_pool, vec
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..._values import arrays, convert
from ..step.stepper import Stepper
from ..storage import changes, rows
from ..storage.store import Store
from . import context as contexts
from . import single
from .context import QueryContext

RAYS_A_THREAD = 400
RAYS_A_RUN = 256  # threads take runs of rays by turns, which evens out their work


def pair_ids(stepper: Stepper, first: int, second: int, make: Any) -> Any:
    """Return `make(n)`, a flat buffer of `n` 64-bit integers, filled with the pairs' ids."""
    store = stepper.store
    store.enter()
    try:
        pairs = stepper.keys_between(first, second)
        made = make(2 * pairs.count)
        write_ids(store, memory.keys(pairs.block, 0), pairs.count, made)
        return made
    finally:
        store.leave()


def sized(values: Any, count: int) -> Any:
    view = memoryview(values)
    if view.nbytes != 8 * count or view.readonly:
        raise ValueError("the array does not fit the answer")
    return view


def write_ids(store: Store, keys: list[int], count: int, out: Any) -> int:
    view = sized(out, 2 * count)
    ids, traits = buffers.longs(view), rows.traits(store.traits, 0)
    last = store.proxies.count - 1
    if count and traits[last].id - traits[0].id == last:  # no gaps, so no row has to be read
        base = traits[0].id
        for k in range(count):
            ids[2 * k], ids[2 * k + 1] = base + num.first(keys[k]), base + num.second(keys[k])
        return 0
    for k in range(count):
        ids[2 * k], ids[2 * k + 1] = traits[num.first(keys[k])].id, traits[num.second(keys[k])].id
    return 0


def contacts(stepper: Stepper, first: int, second: int) -> tuple[Any, ...]:
    np = arrays.numpy("contact_arrays")
    store = stepper.store
    store.enter()
    try:
        pairs = stepper.keys_between(first, second)
        count, keys = pairs.count, memory.keys(pairs.block, 0)
        made = np.empty(2 * count, "int64"), np.empty(2 * count), np.empty(count), np.empty(2 * count)
        write_ids(store, keys, count, made[0])
        views = sized(made[1], 2 * count), sized(made[2], count), sized(made[3], 2 * count)
        normals, depths, points = buffers.doubles(views[0]), buffers.doubles(views[1]), buffers.doubles(views[2])
        context: QueryContext = store.context
        scene = context.scene
        for k in range(count):
            structs.copy_body(scene.mover, structs.body(store.bodies, num.first(keys[k])))
            structs.copy_body(scene.other, structs.body(store.bodies, num.second(keys[k])))
            pushout.contact(scene)
            normals[2 * k], normals[2 * k + 1] = scene.normal.real + 0.0, scene.normal.imag + 0.0
            points[2 * k], points[2 * k + 1] = scene.point.real + 0.0, scene.point.imag + 0.0
            depths[k] = scene.distance + 0.0
            scene.tick()
        return made[0].reshape(-1, 2), made[1].reshape(-1, 2), made[2], made[3].reshape(-1, 2)
    finally:
        store.leave()


class RayTask(Task):
    """One thread's share of a batch of rays."""

    order: list[int]

    def __init__(self, store: Store, views: tuple[Any, ...], number: int, share: int) -> None:
        self.context = QueryContext(store)
        self.views = views
        self.starts, self.ends, self.ignored = (
            buffers.doubles(views[0]),
            buffers.doubles(views[1]),
            buffers.longs(views[2]),
        )
        self.ids, self.fractions = buffers.longs(views[3]), buffers.doubles(views[4])
        self.normals = buffers.doubles(views[5])
        self.count, self.ignoring = len(views[3]), len(views[2]) > 0
        self.number, self.share = number, share

    def run(self, part: int) -> int:
        start = self.number * RAYS_A_RUN
        runs = 0
        while start < self.count and not self.cancelled:
            for k in range(start, min(start + RAYS_A_RUN, self.count)):
                self.fetch(num.second(self.order[min(k + 4, self.count - 1)]))
                self.cast(self.context, num.second(self.order[k]))
            start += self.share * RAYS_A_RUN
            runs += 1
            if runs & 15 == 0:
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
        if context.first_hit(vec.of(self.ends[2 * k], self.ends[2 * k + 1]) - start, True):
            self.ids[k] = context.struck_slot()
            self.fractions[k] = context.scene.fraction + 0.0
            self.normals[2 * k] = context.scene.normal.real + 0.0
            self.normals[2 * k + 1] = context.scene.normal.imag + 0.0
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


def raycast_many(stepper: Stepper, starts: Any, ends: Any, filters: tuple[Any, Any, Any]) -> tuple[Any, ...]:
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
    views = origins, targets, memoryview(ignored), sized(ids, count), sized(fractions, count), sized(normals, 2 * count)
    store = stepper.store
    wanted = contexts.open_for(store, layers, sensing).wanted
    try:
        store.index.expect(wanted, count)
        share = max(1, min(stepper.search.threads, count // RAYS_A_THREAD))
        order = order_rays(buffers.doubles(origins), count, 3 * store.index.stride(wanted))
        workers = []
        for number in range(share):
            task = RayTask(store, views, number, share)
            task.order = memory.keys(order.block, 0)
            task.context.begin(layers, sensing)
            workers.append(task)
        thread_pool.run(workers, 0)
        slots_to_ids(store, buffers.longs(views[3]), count)
    finally:
        store.leave()
    return ids, fractions, normals.reshape(-1, 2)
