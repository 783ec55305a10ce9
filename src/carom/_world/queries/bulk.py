"""Answers to many questions at once, written straight into arrays. Each row runs the single call's code."""

from __future__ import annotations

import functools
from typing import Any

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import fans, ray_rows
from ..._geometry.casts.fans import Fan
from ..._native import buffers, memory, num, objects, runtime, thread_pool, vec
from ..._native.keys import Keys
from ..._native.runtime import COMPILED, Block, Task
from ..._shapes import solid
from ..._values import arrays, convert
from ..._values.errors import LimitError
from ..reports import RayArrays
from ..storage import changes, rows
from ..storage.store import Store
from . import filters, plain_rows, single
from .context import QueryContext
from .nearest import NearestSearch

ROWS_A_THREAD = 400
ROWS_A_RUN = 256  # threads take runs of rows by turns, which evens out their work
FEWEST_ORDERED = 64
FEWEST_FANNED = 8  # rays in a row with one start
RAYS_A_STRIDE = 12.0
MOST_ANSWERS = 50_000_000
FEWEST_RELEASING = 8  # so few rays take less time than handing over the GIL


@functools.cache
def array_maker() -> tuple[Any, Any]:
    """Return `numpy.empty` and the type of ids, which take longer to look up than a ray takes to cast."""
    np = arrays.numpy("raycast_many")
    return np.empty, np.dtype("int64")


class Points:
    """A checked copy of a caller's points, since another thread could change those once the GIL is released."""

    def __init__(self, values: Any, name: str) -> None:
        self.block = Block()
        self.count = -1 if hasattr(values, "mask") else plain_rows.copy(values, self.block)  # buffers have no mask
        if self.count < 0:
            view = arrays.flat(values, name, 2)
            view = view if buffers.is_aligned(view) else arrays.copied(view)
            self.count = len(view) // 2
            numbers, given = memory.doubles(self.block, 2 * self.count), buffers.doubles(view)
            for k in range(2 * self.count):
                numbers[k] = given[k]
        self.numbers = memory.doubles(self.block, 0)
        for k in range(self.count):
            if not (abs(self.numbers[2 * k]) <= 1e12 and abs(self.numbers[2 * k + 1]) <= 1e12):
                convert.point((self.numbers[2 * k], self.numbers[2 * k + 1]), f"{name}[{k}]", ValueError)
        self.step = 0 if self.count == 1 and hasattr(values, "__len__") and len(values) == 2 else 1  # 0: one for all

    def at(self, row: int) -> complex:
        return vec.of(self.numbers[2 * row * self.step], self.numbers[2 * row * self.step + 1])

    def repeats(self) -> bool:
        """Say whether, going by a sample, most rows are the same as the next."""
        same = 0
        for k in range(7):
            row = (self.count - 1) // 7 * k + k // 2
            same += vec.is_zero(self.at(row) - self.at(row + 1))
        return same > 3


def flat(values: Any) -> Any:
    """Return a contiguous NumPy array as `buffers` takes it. In C its shape makes no difference."""
    return values if COMPILED else values.reshape(-1)


class RowTask(Task):
    """One thread's share of the rows of a call."""

    def start(self, context: QueryContext, places: Points, count: int) -> int:
        self.context, self.places, self.count = context, places, count
        self.order: Keys | None = None
        self.number, self.share, self.ignoring = 0, 1, False
        return 0

    def ignore(self, by_all: list[int] | None, by_row: Any) -> int:
        self.ignoring = by_row is not None
        if self.ignoring:
            self.ignored = buffers.longs(by_row)
        return filters.leave_out(self.context, by_all)

    def run(self, part: int) -> int:
        start = self.number * ROWS_A_RUN
        while start < self.count:
            k, stop = start, min(start + ROWS_A_RUN, self.count)
            while k < stop:
                row = k
                if self.order is not None:
                    order = memory.keys(self.order.block, 0)
                    self.fetch(num.second(order[min(k + 4, self.count - 1)]))
                    row = num.second(order[k])
                if self.ignoring:
                    self.context.leave_out_only(self.ignored[row])
                k += self.answer_from(row, stop if self.order is None else row + 1)
            start += self.share * ROWS_A_RUN
            runtime.poll()
        return 0

    def answer_from(self, k: int, stop: int) -> int:
        """Answer a row, and any of the next ones before `stop`. Returns how many that was."""
        self.answer(k)
        return 1

    def fetch(self, k: int) -> None:
        """The rows are taken out of order, so ask early for the memory of one that comes soon."""
        memory.prefetch_double(self.places.numbers, 2 * k)

    def answer(self, k: int) -> int:
        return 0


class RayTask(RowTask):
    def take(self, ends: Points, ids: Any, fractions: Any, normals: Any) -> int:
        self.ends, self.fan = ends, Fan() if self.count >= FEWEST_FANNED else None
        self.ids, self.fractions = buffers.longs(ids), buffers.doubles(fractions)
        self.normals = buffers.doubles(normals)
        return 0

    def fetch(self, k: int) -> None:
        memory.prefetch_double(self.places.numbers, 2 * k)
        memory.prefetch_double(self.ends.numbers, 2 * k * self.ends.step)
        memory.prefetch_double(self.normals, 2 * k)
        memory.prefetch_double(self.fractions, k)

    def answer_from(self, k: int, stop: int) -> int:
        start, end, stop = self.places.at(k), k + 1, min(stop, k + fans.MOST_RAYS)
        while end < stop and vec.is_zero(self.places.at(end) - start):
            if self.ignoring and self.ignored[end] != self.ignored[k]:
                break
            end += 1
        if end - k < FEWEST_FANNED or self.fan is None:
            self.answer(k)
            return 1
        self.fan.begin(start)
        for row in range(k, end):
            self.fan.add(self.ends.at(row) - start)
        cast_fan(self.context, self.fan)
        for row in range(k, end):
            ray = ray_rows.ray_of(self.fan.rays, row - k)
            if self.fan.is_sure(ray):
                self.write(row, ray.tag, min(ray.fraction, 1.0), ray.normal)
            else:
                self.answer(row)
        return end - k

    def answer(self, k: int) -> int:
        start = self.places.at(k)
        self.context.aim_ray(start)
        output = self.context.first_hit(self.ends.at(k) - start, True)
        if output.hit:
            return self.write(k, output.tag, output.fraction, output.normal)
        return self.write(k, -1, 1.0, vec.of(0.0, 0.0))

    def write(self, k: int, slot: int, fraction: float, normal: complex) -> int:
        """Adding zero clears the sign of -0.0."""
        self.ids[k], self.fractions[k] = slot, fraction + 0.0
        self.normals[2 * k], self.normals[2 * k + 1] = normal.real + 0.0, normal.imag + 0.0
        return 0


def cast_fan(context: QueryContext, fan: Fan) -> int:
    """Search once for all the rays, as far as the share of each stays below the cost of a search of its own."""
    box = fan.close(context.store.broad_phase.index.stride(context.wanted) * fan.count / RAYS_A_STRIDE)
    context.admit(poses.sweeping(box, vec.of(0.0, 0.0)))
    found, bodies = memory.keys(context.found.block, 0), structs.bodies(context.store.bodies, 0)
    for k in range(context.found.count):
        slot = num.second(found[k])
        fan.at_body(structs.body_of(bodies, slot), context.ray_tag(slot), box)
    return 0


class NearestTask(RowTask):
    def take(self, wanted: int, within: float, ids: Any, distances: Any) -> int:
        self.search, self.wanted, self.within = NearestSearch(), wanted, within
        self.ids, self.distances = buffers.longs(ids), buffers.doubles(distances)
        return 0

    def answer(self, k: int) -> int:
        poses.place_point(self.context.body, self.places.at(k))
        self.search.run(self.context, self.wanted, self.within)
        slots, gaps = memory.ints(self.search.slots, 0), memory.doubles(self.search.gaps, 0)
        for rank in range(self.search.count):
            self.ids[k * self.wanted + rank], self.distances[k * self.wanted + rank] = slots[rank], gaps[rank]
        return runtime.poll() if self.search.count + self.search.queued > 1000 else 0


class OverlapTask(RowTask):
    """It lists the slots that each of its rows meets in `met`, and writes how many those are in `counts`."""

    def take(self, angles: Any, touching: bool, counts: Block) -> int:
        self.met, self.turning, self.touching = Keys(), angles is not None, touching
        if self.turning:
            self.angles = buffers.doubles(angles)
        self.counts = memory.ints(counts, self.count)
        return 0

    def answer(self, k: int) -> int:
        if self.met.count > MOST_ANSWERS:  # the call will be refused
            return 0
        body = self.context.body
        body.position = self.places.at(k)
        if self.turning and self.angles[k] != body.angle:
            poses.set_pose(body, body.position, self.angles[k])
        single.find_overlapping(self.context, self.touching)
        self.counts[k] = self.context.found.count
        for index in range(self.context.found.count):
            self.met.add(num.pair(k, self.context.found_at(index)))
        return runtime.poll() if self.context.found.count > 1000 else 0


def prepare(
    kind: Any, context: QueryContext, places: Points, count: int, ignored: tuple[Any, Any], threads: int
) -> list[Any]:
    """Return a task for each thread, the first with the open `context` and the rest with their own."""
    store, tasks = context.store, []
    store.broad_phase.index.expect(context.wanted, count)
    share, order = max(1, min(threads, count // ROWS_A_THREAD)), None
    if FEWEST_ORDERED <= count <= 1 << 24 and not places.repeats():  # what the sort can hold
        order = order_rows(places, 3 * store.broad_phase.index.stride(context.wanted))
    for number in range(share):
        task: RowTask = kind.__new__(kind)
        task.start(QueryContext(store) if number else context, places, count)
        task.context.begin(context.mask, context.sensors)
        task.ignore(ignored[0], ignored[1])
        task.order, task.number, task.share = order, number, share
        tasks.append(task)
    return tasks


def order_rows(places: Points, side: float) -> Keys:
    """Order rows by the square that they lie in, so that each finds in the cache what the last one read."""
    order = Keys()
    keys, scale = memory.keys(order.block, places.count), 1 / side
    for k in range(places.count):
        place = places.at(k)
        keys[k] = num.pair((num.floor(place.imag * scale) & 63) << 6 | num.floor(place.real * scale) & 63, k)
    order.count = places.count
    order.sort(max(places.count, 4096), Block())
    return order


def slots_to_ids(store: Store, slots: list[int], count: int) -> int:
    """Done in a loop of its own, so that the cache misses overlap."""
    traits = rows.traits(store.traits, 0)
    for k in range(count):
        if slots[k] >= 0:
            slots[k] = traits[slots[k]].id
    return 0


def too_many(caller: str) -> LimitError:
    return LimitError(f"{caller} would give more than {MOST_ANSWERS:,} answers; ask about fewer rows at a time")


def raycast_many(
    context: QueryContext, starts: Any, ends: Any, mask: Any, ignore: Any, sensors: Any, threads: int
) -> Any:
    empty, int64 = array_maker()
    origins, targets = Points(starts, "starts"), Points(ends, "ends")
    count = origins.count if origins.step else targets.count
    if targets.step and targets.count != count:
        arrays.check_length(targets.count, count, "ends", "starts")
    ignored = filters.read_ignore_by_row(context.store, ignore, count, "rays")
    layers, sensing = filters.read_mask(mask, None), convert.switch(sensors, "sensors")
    ids, fractions, normals = empty(count, int64), empty(count), empty((count, 2))
    context.open(layers, sensing)
    try:
        tasks = prepare(RayTask, context, origins, count, ignored, threads)
        for task in tasks:
            task.take(targets, ids, fractions, flat(normals))
        if count < FEWEST_RELEASING:
            task.run(0)
        else:
            thread_pool.run(tasks, 0)
        slots_to_ids(context.store, task.ids, count)
    finally:
        context.store.leave()
    return objects.record(RayArrays, (ids, fractions, normals))


def nearest_many(
    context: QueryContext, points: Any, k: Any, within: Any, mask: Any, ignore: Any, sensors: Any, threads: int
) -> tuple[Any, Any]:
    np = arrays.numpy("nearest_many")
    places, wanted = Points(points, "points"), convert.whole(k, "k", 0)
    layers, reach = filters.read_mask(mask, None), single.read_within(within)
    ignored = filters.read_ignore_by_row(context.store, ignore, places.count, "points")
    if max(places.count, 1) * wanted > MOST_ANSWERS:
        raise too_many(f"nearest_many with k={wanted}")
    ids, distances = np.full((places.count, wanted), -1, "int64"), np.full((places.count, wanted), np.inf)
    context.open(layers, convert.switch(sensors, "sensors"))
    try:
        tasks = prepare(NearestTask, context, places, places.count, ignored, threads)
        for task in tasks:
            task.take(wanted, reach, flat(ids), flat(distances))
        thread_pool.run(tasks, 0)
        slots_to_ids(context.store, task.ids, places.count * wanted)
    finally:
        context.store.leave()
    return ids, distances


def query_many(
    context: QueryContext,
    shape: Any,
    positions: Any,
    angles: Any,
    mask: Any,
    ignore: Any,
    sensors: Any,
    touching: Any,
    threads: int,
) -> Any:
    np = arrays.numpy("query_many")
    asker, places, turned = solid.as_solid(shape, "shape"), Points(positions, "positions"), None
    if angles is not None:
        given = arrays.numbers(angles, "angles", places.count, "positions")
        turned = changes.checked(arrays.copied(given), "angles", 1)
    layers, exact, counts = filters.read_mask(mask, asker), convert.switch(touching, "touching"), Block()
    ignored = filters.read_ignore_by_row(context.store, ignore, places.count, "positions")
    asker._geometry_block()
    context.open(layers, convert.switch(sensors, "sensors"))
    try:
        tasks = prepare(OverlapTask, context, places, places.count, ignored, threads)
        _held = asker._pose(context.body)
        for task in tasks:
            task.take(turned, exact, counts)
            structs.copy_body(task.context.body, context.body)
            filters.ask_as(task.context, asker)
        thread_pool.run(tasks, 0)
        return collect(np, context.store, tasks, memory.ints(counts, 0), places.count)
    finally:
        context.store.leave()


def collect(np: Any, store: Store, tasks: list[Any], counts: list[int], count: int) -> Any:
    """Sort what the tasks met by row, with a counting sort. Each row's slots are already in order."""
    total = 0
    for task in tasks:
        total += task.met.count
    if total > MOST_ANSWERS:
        raise too_many("query_many")
    found = np.empty((total, 2), "int64")
    out, traits = buffers.longs(flat(found)), rows.traits(store.traits, 0)
    total = 0
    for k in range(count):
        counts[k], total = total, total + counts[k]
    for task in tasks:
        met = memory.keys(task.met.block, 0)
        for k in range(task.met.count):
            row = num.first(met[k])
            out[2 * counts[row]], out[2 * counts[row] + 1] = row, traits[num.second(met[k])].id
            counts[row] += 1
    return found
