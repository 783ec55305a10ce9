"""A fan of rays from each member of a batch, and many sweeps of one shape."""

from __future__ import annotations

from array import array
from typing import Any

from ..._geometry.bodies import structs
from ..._geometry.casts import fans, ray_rows
from ..._geometry.casts.fans import Fan
from ..._native import buffers, memory, runtime, thread_pool, vec
from ..._native.runtime import Block
from ..._shapes import solid
from ..._values import arrays, convert, trig
from ..reports import RayArrays, Scan
from ..storage import changes, rows
from ..storage.members import Members
from . import bulk, filters
from .bulk import Points, RayTask, RowTask
from .context import QueryContext


class ScanTask(RowTask):
    """Its rows are rays: `width` of them for each member."""

    def take(self, slots: list[int], motions: list[complex], width: int, reach: float, own_masks: bool) -> int:
        self.slots, self.motions, self.width, self.reach, self.own_masks = slots, motions, width, reach, own_masks
        self.fan = Fan()
        return 0

    def write_to(self, ids: Any, distances: Any) -> int:
        self.ids, self.distances = buffers.longs(ids), buffers.doubles(distances)
        return 0

    def answer_from(self, k: int, stop: int) -> int:
        member = k // self.width
        slot, first = self.slots[member], k - member * self.width
        count = min(stop - k, self.width - first, fans.MOST_RAYS)
        if slot < 0:
            for j in range(count):
                self.ids[k + j], self.distances[k + j] = -1, self.reach
            return count
        body, mask = structs.body(self.context.store.bodies, slot), rows.trait(self.context.store.traits, slot).mask
        if self.own_masks and mask != self.context.mask:
            self.context.begin(mask, self.context.sensors)
        self.context.skip_only(0)
        self.context.ask_as(slot)
        start = body.position
        self.fan.begin(start)
        for j in range(first, first + count):
            self.fan.add((start + vec.rotate(self.motions[j], body.rotation)) - start)  # as `raycast` rounds it
        if count >= bulk.FEWEST_FANNED:
            bulk.cast_fan(self.context, self.fan)
        for j in range(count):
            ray = ray_rows.ray_of(self.fan.rays, j)
            if count >= bulk.FEWEST_FANNED and self.fan.is_sure(ray):
                tag, fraction = ray.tag, min(ray.fraction, 1.0)
            else:
                self.context.aim_ray(start)
                output = self.context.first_hit(ray.motion, True)
                tag, fraction = output.tag if output.hit else -1, output.fraction if output.hit else 1.0
            self.ids[k + j], self.distances[k + j] = tag, fraction * self.reach + 0.0
        return count


class SweepTask(RayTask):
    """Its `ends` are motions."""

    def answer_from(self, k: int, stop: int) -> int:
        self.context.body.position = self.places.at(k)
        output = self.context.first_hit(self.ends.at(k), True)
        if output.hit:
            self.write(k, output.tag, output.fraction, output.normal)
        else:
            self.write(k, -1, 1.0, vec.of(0.0, 0.0))
        return 1 + (runtime.poll() if self.context.obstacle_count > 1000 else 0)


def scan(
    context: QueryContext, members: Members, chosen: Any, angles: Any, reach: Any, mask: Any, sensors: Any, threads: int
) -> Any:
    turns = changes.checked(arrays.copied(arrays.flat(angles, "angles", 1)), "angles", 1)
    length, width = convert.size(reach, "reach", ValueError), len(turns)
    count = len(members.colliders if chosen is None else chosen)
    layers, sensing = filters.read_mask(mask, None), convert.switch(sensors, "sensors")
    if count * width > bulk.MOST_ANSWERS:
        raise bulk.too_many("scan")
    room = Block()
    motions, given = memory.points(room, width), buffers.doubles(turns)
    for k in range(width):
        motions[k] = vec.scale(trig.rotation_of(given[k]), length)
    distances, ids = array("d", [0.0]) * (count * width), array("q", [0]) * (count * width)
    context.open(layers, sensing)
    try:
        slots = members.slots_of(chosen)
        tasks = bulk.prepare(ScanTask, context, Points((0, 0), ""), count * width, (None, None), threads)
        for task in tasks:
            task.take(slots, motions, width, length, mask is None)
            task.write_to(ids, distances)
        thread_pool.run(tasks, 0)
        bulk.slots_to_ids(context.store, task.ids, count * width)
    finally:
        context.store.leave()
    return Scan(arrays.shaped(distances, count, width), arrays.shaped(ids, count, width))


def sweep_many(
    context: QueryContext, shape: Any, starts: Any, motions: Any, mask: Any, ignore: Any, sensors: Any, threads: int
) -> Any:
    asker, origins, moves = solid.as_solid(shape, "shape"), Points(starts, "starts"), Points(motions, "motions")
    count = origins.count if origins.step else moves.count
    if moves.step:
        arrays.check_length(moves.count, count, "motions", "starts")
    ignored = filters.read_ignore_by_row(context.store, ignore, count, "sweeps")
    layers, sensing = filters.read_mask(mask, asker), convert.switch(sensors, "sensors")
    ids, fractions, normals = array("q", [0]) * count, array("d", [0.0]) * count, array("d", [0.0]) * (2 * count)
    asker._geometry_block()
    context.open(layers, sensing)
    try:
        tasks = bulk.prepare(SweepTask, context, origins, count, ignored, threads)
        _held = asker._pose(context.body)
        for task in tasks:
            task.take(moves, ids, fractions, normals)
            structs.copy_body(task.context.body, context.body)
            filters.ask_as(task.context, asker)
        thread_pool.run(tasks, 0)
        bulk.slots_to_ids(context.store, task.ids, count)
    finally:
        context.store.leave()
    return RayArrays(arrays.shaped(ids, count), arrays.shaped(fractions, count), arrays.shaped(normals, count, 2))
