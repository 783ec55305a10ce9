"""Questions to a whole world: what overlaps a shape, what is nearest, and what a ray or sweep meets."""

from __future__ import annotations

import heapq
from typing import Any

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import linear, rotating
from ..._geometry.distance import gaps
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._native import boxes, memory, num, vec
from ..._shapes import solid
from ..._shapes.solid import Solid
from ..._values import convert
from ..._values.errors import brief
from ..storage import lifetime
from ..storage.handle import Handle
from ..storage.store import Store
from . import context as contexts
from .context import QueryContext


def read_mask(mask: object, asker: object) -> int:
    if mask is not None:
        return convert.bits(mask, "mask")
    if isinstance(asker, Handle):
        handle: Handle = asker
        return handle._traits().mask
    return convert.ALL_BITS


def read_ignore(store: Store, ignore: Any) -> list[Any]:
    if isinstance(ignore, Handle):
        return [lifetime.own(store, ignore, "ignore")]
    if not hasattr(ignore, "__iter__"):
        raise TypeError(f"ignore must be a Collider or a list of them, not {brief(ignore)}")
    return [lifetime.own(store, collider, "each of ignore") for collider in ignore]


def leave_out(context: QueryContext, collider: object) -> int:
    if isinstance(collider, Handle):
        handle: Handle = collider
        if handle._store is context.store and handle._is_live():
            context.skip(handle._slot)
    return 0


def overlapping(context: QueryContext, touching: bool) -> list[Any]:
    """Return the colliders that overlap the scene's `mover_later`, which no other kernel here disturbs."""
    store, scene = context.store, context.scene
    context.find(poses.sweeping(poses.box_of(scene.mover_later), vec.of(0.0, 0.0)))
    hits = []
    for k in range(context.found.count):
        slot = num.second(memory.keys(context.found.block, 0)[k])
        if not overlap.overlaps(scene.mover_later, structs.body(store.bodies, slot), scene.points):
            continue
        if not touching:
            structs.copy_body(scene.mover, scene.mover_later)
            structs.copy_body(scene.other, structs.body(store.bodies, slot))
            if not pushout.deep(scene):
                continue
        hits.append(store.handles[slot])
    return hits


def query(store: Store, shape: object, mask: object, touching: object) -> list[Any]:
    asker = solid.as_solid(shape, "shape")
    layers, exact = read_mask(mask, asker), convert.switch(touching, "touching")
    asker._geometry_block()
    context = contexts.open_for(store, layers, True)
    try:
        _held = asker._pose(context.scene.mover_later)
        leave_out(context, asker)
        return overlapping(context, exact)
    finally:
        store.leave()


def query_point(store: Store, point: object, mask: object) -> list[Any]:
    position, layers = convert.point(point, "point", ValueError), read_mask(mask, None)
    context = contexts.open_for(store, layers, True)
    try:
        poses.place(context.scene.mover_later, context.scene.dot, position)
        return overlapping(context, True)
    finally:
        store.leave()


def nearest(store: Store, target: object, k: object, mask: object, within: object) -> list[Any]:
    asker: Solid | None = None
    position = vec.of(0.0, 0.0)
    if isinstance(target, Solid) or solid.is_rect(target):
        asker = solid.as_solid(target, "shape_or_point")
        asker._geometry_block()
    else:
        position = convert.point(target, "shape_or_point", ValueError)
    count, layers = min(convert.whole(k, "k", 0), 1 << 30), read_mask(mask, asker)
    reach = convert.real(within, "within")
    if not reach >= 0:
        raise ValueError(f"within must be 0 or more, not {brief(within)}")
    context = contexts.open_for(store, layers, True)
    try:
        poses.place(context.scene.mover, context.scene.dot, position)
        _held = None if asker is None else asker._pose(context.scene.mover)
        leave_out(context, asker)
        best = widen(context, count, reach) if count else []
        return [(store.handles[-slot], -gap) for gap, slot in sorted(best, reverse=True)]
    finally:
        store.leave()


def widen(context: QueryContext, count: int, within: float) -> list[Any]:
    """Search ever wider boxes until the nearest are certain. Returns a heap of (-distance, -slot)."""
    store, scene = context.store, context.scene
    own, box = poses.box_of(scene.mover), boxes.boxes(store.proxies.boxes, 0)
    best: list[Any] = []
    worst, searched = within, -1.0
    radius = max(0.5 * store.index.stride(context.wanted), 1e-9 * boxes.magnitude(own), 1e-30)
    while searched < min(worst, 1e13):
        radius = min(radius, worst, 1e13)
        context.find(poses.sweeping(boxes.grown(own, radius * (1 + 1e-9)), vec.of(0.0, 0.0)))
        for k in range(context.found.count):
            slot = num.second(memory.keys(context.found.block, 0)[k])
            least = boxes.gap(own, box[slot]) * (1 - 1e-12)
            if not searched < least <= min(worst, radius):
                continue
            gap = gaps.gap(scene, scene.mover, structs.body(store.bodies, slot))
            if gap <= worst:
                heapq.heappush(best, (-gap, -slot))
                if len(best) > count:
                    heapq.heappop(best)
                if len(best) == count:
                    worst = -best[0][0]
        searched, radius = radius, radius * 4
    return best


def hit_on(context: QueryContext, length: float) -> Any:
    handle: Handle = context.store.handles[context.struck_slot()]
    return handle._hit(context.scene, length)


def raycast(store: Store, start: object, end: object, filters: tuple[Any, Any, Any], every: bool) -> Any:
    """Return the first hit, or with `every` the list of all. `filters` are the mask, ignore and sensors."""
    origin = convert.point(start, "start", ValueError)
    motion = convert.point(end, "end", ValueError) - origin
    mask, ignore, sensors = filters
    layers, ignored, sensing = read_mask(mask, None), read_ignore(store, ignore), convert.switch(sensors, "sensors")
    context = contexts.open_for(store, layers, sensing)
    try:
        for collider in ignored:
            leave_out(context, collider)
        context.aim_ray(origin)
        first = hit_on(context, vec.length(motion)) if context.first_hit(motion, True) else None
        if not every:
            return first
        return [] if first is None else [first, *later_hits(context, motion)]
    finally:
        store.leave()


def later_hits(context: QueryContext, motion: complex) -> list[Any]:
    """Return a ray's hit on each collider, taken alone, but for the one that it has just struck."""
    scene = context.scene
    context.skip(context.struck_slot())
    context.find(poses.sweeping(poses.box_of(scene.mover), motion))
    hits = []
    for k in range(context.found.count):
        scene.obstacle_count = 0
        context.stage(num.second(memory.keys(context.found.block, 0)[k]))
        if linear.whole(scene, motion):
            hits.append((scene.fraction, k, hit_on(context, vec.length(motion))))
    hits.sort()
    return [hit for _, _, hit in hits]


def sweep(store: Store, shape: object, motion: object, turn: object, filters: tuple[Any, Any, Any]) -> Any:
    asker = solid.as_solid(shape, "shape")
    move, spin = convert.offset(motion, "motion", ValueError), convert.coordinate(turn, "turn", ValueError)
    mask, ignore, sensors = filters
    layers, ignored, sensing = read_mask(mask, asker), read_ignore(store, ignore), convert.switch(sensors, "sensors")
    pivot = asker._pivot() if spin != 0 else vec.of(0.0, 0.0)
    asker._geometry_block()
    context = contexts.open_for(store, layers, sensing)
    try:
        scene = context.scene
        _held = asker._pose(scene.mover)
        for collider in [asker, *ignored]:
            leave_out(context, collider)
        if spin == 0:
            return hit_on(context, vec.length(move)) if context.first_hit(move, True) else None
        scene.mine.set(pivot, move, spin)
        scene.theirs.set(pivot, vec.of(0.0, 0.0), 0.0)
        context.gather(scene.mine.probe(scene.mover))
        return hit_on(context, vec.length(move)) if rotating.sweep(scene) else None
    finally:
        store.leave()
