"""Questions to a whole world: what overlaps a shape, what is nearest, and what a ray or sweep meets."""

from __future__ import annotations

from typing import Any

from ..._geometry import outputs
from ..._geometry.bodies import poses, structs
from ..._geometry.casts import linear, paths, rotating
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._native import memory, num, vec
from ..._shapes import solid
from ..._shapes.solid import Solid
from ..._values import convert
from ..._values.errors import brief
from ..storage.handle import Handle
from . import filters
from .context import QueryContext
from .nearest import NearestSearch


def read_within(within: object) -> float:
    reach = convert.real(within, "within")
    if not reach >= 0:
        raise ValueError(f"within must be 0 or more, not {brief(within)}")
    return reach


def find_overlapping(context: QueryContext, touching: bool) -> int:
    """Leave in `context.found` the slots that overlap the context's body, in order."""
    context.admit(poses.sweeping(poses.box_of(context.body), vec.of(0.0, 0.0)))
    found, count = memory.keys(context.found.block, 0), 0
    for k in range(context.found.count):
        other = structs.body(context.store.bodies, num.second(found[k]))
        met = overlap.overlaps(context.body, other, context.scratch.points)
        if met and (touching or pushout.deep(context.scratch, context.body, other)):
            found[count] = found[k]
            count += 1
    context.found.count = count
    return context.found.sort(context.store.proxies.count, context.spare)


def overlapping(context: QueryContext, touching: bool) -> list[Any]:
    find_overlapping(context, touching)
    return [context.store.handles[context.found_at(k)] for k in range(context.found.count)]


def query(context: QueryContext, shape: object, mask: object, ignore: object, sensors: object, touching: object) -> Any:
    asker = solid.as_solid(shape, "shape")
    layers, ignored = filters.read_mask(mask, asker), filters.read_ignore(context.store, ignore)
    sensing, exact = convert.switch(sensors, "sensors"), convert.switch(touching, "touching")
    asker._geometry_block()
    context.open(layers, sensing)
    try:
        _held = asker._pose(context.body)
        filters.ask_as(context, asker)
        filters.leave_out(context, ignored)
        return overlapping(context, exact)
    finally:
        context.store.leave()


def query_point(
    context: QueryContext, point: object, mask: object, ignore: object, sensors: object, touching: object
) -> Any:
    position = convert.point(point, "point", ValueError)
    layers, ignored = filters.read_mask(mask, None), filters.read_ignore(context.store, ignore)
    sensing, exact = convert.switch(sensors, "sensors"), convert.switch(touching, "touching")
    context.open(layers, sensing)
    try:
        poses.place_point(context.body, position)
        filters.leave_out(context, ignored)
        return overlapping(context, exact)
    finally:
        context.store.leave()


def nearest(
    context: QueryContext, target: object, k: object, within: object, mask: object, ignore: object, sensors: object
) -> Any:
    asker: Solid | None = None
    position = vec.of(0.0, 0.0)
    if isinstance(target, Solid) or solid.is_rect(target):
        asker = solid.as_solid(target, "shape_or_point")
        asker._geometry_block()
    else:
        position = convert.point(target, "shape_or_point", ValueError)
    count, layers = min(convert.whole(k, "k", 0), 1 << 30), filters.read_mask(mask, asker)
    reach, search = read_within(within), NearestSearch()
    ignored, sensing = filters.read_ignore(context.store, ignore), convert.switch(sensors, "sensors")
    context.open(layers, sensing)
    try:
        poses.place_point(context.body, position)
        _held = None if asker is None else asker._pose(context.body)
        filters.ask_as(context, asker)
        filters.leave_out(context, ignored)
        search.run(context, count, reach)
        slots, gaps = memory.ints(search.slots, 0), memory.doubles(search.gaps, 0)
        return [(context.store.handles[slots[rank]], gaps[rank]) for rank in range(search.count)]
    finally:
        context.store.leave()


def hit_on(context: QueryContext, output: outputs.CastOutput, motion: complex) -> Any:
    if not output.hit:
        return None
    handle: Handle = context.store.handles[output.tag]
    return handle._hit(output, vec.length(motion))


def raycast(
    context: QueryContext, start: object, end: object, mask: object, ignore: object, sensors: object, every: bool
) -> Any:
    """Return the first hit, or with `every` the list of all."""
    origin = convert.point(start, "start", ValueError)
    motion = convert.point(end, "end", ValueError) - origin
    layers, ignored = filters.read_mask(mask, None), filters.read_ignore(context.store, ignore)
    sensing = convert.switch(sensors, "sensors")
    context.open(layers, sensing)
    try:
        filters.leave_out(context, ignored)
        context.aim_ray(origin)
        first = hit_on(context, context.first_hit(motion, True), motion)
        if not every:
            return first
        if first is None:
            return []
        struck: Handle = first.collider
        context.skip(struck._slot)
        return [first, *later_hits(context, motion)]
    finally:
        context.store.leave()


def later_hits(context: QueryContext, motion: complex) -> list[Any]:
    """Return a ray's hit on each collider, taken alone."""
    context.find(poses.sweeping(poses.box_of(context.body), motion))
    hits = []
    for k in range(context.found.count):
        slot = context.found_at(k)
        scene = context.scratch.scene_of(
            context.body, structs.body(context.store.bodies, slot), context.open_side(slot), True
        )
        output = linear.cast(scene, context.scratch, motion)
        if output.hit:
            handle: Handle = context.store.handles[slot]
            hits.append((output.fraction, k, handle._hit(output, vec.length(motion))))
    hits.sort()
    return [hit for _, _, hit in hits]


def sweep(
    context: QueryContext, shape: object, motion: object, turn: object, mask: object, ignore: object, sensors: object
) -> Any:
    asker = solid.as_solid(shape, "shape")
    move, spin = convert.offset(motion, "motion", ValueError), convert.coordinate(turn, "turn", ValueError)
    layers, ignored = filters.read_mask(mask, asker), filters.read_ignore(context.store, ignore)
    sensing = convert.switch(sensors, "sensors")
    pivot = asker._pivot() if spin != 0 else vec.of(0.0, 0.0)
    asker._geometry_block()
    context.open(layers, sensing)
    try:
        _held = asker._pose(context.body)
        filters.ask_as(context, asker)
        filters.leave_out(context, ignored)
        if spin == 0:
            return hit_on(context, context.first_hit(move, True), move)
        path, still = paths.of(pivot, move, spin), paths.of(pivot, vec.of(0.0, 0.0), 0.0)
        context.gather(rotating.probe(path, context.body))
        return hit_on(context, rotating.cast(context.scene(), context.scratch, path, still), move)
    finally:
        context.store.leave()
