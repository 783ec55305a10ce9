"""What can be seen from the centre of a circle or a sector."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._geometry.overlap import overlap
from ..._geometry.visibility import visible
from ..._geometry.visibility.viewpoint import Viewpoint
from ..._native import memory, num, runtime, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..._shapes.capsules import Circle
from ..._shapes.polygon import Polygon
from ..._shapes.sector import Sector
from ..._shapes.solid import Solid
from ..._values import convert, vec2
from ..._values.errors import brief
from ..storage import rows
from ..storage.handle import Handle
from . import filters
from .context import QueryContext

RINGS = 64  # solids are taken in so many rings around the eye, the nearest first


def read_region(region: Any) -> Solid:
    shape = region.shape if isinstance(region, Handle) else region
    if not isinstance(shape, (Circle, Sector)):
        raise TypeError(
            f"region must be a Circle, a Sector or a collider of one, not {brief(region)}; "
            "to look around a point use Circle(point, radius)"
        )
    asker: Solid = region
    asker._geometry_block()
    return asker


def look(context: QueryContext, asker: Solid, ignored: list[int] | None, blocked_by: int) -> Viewpoint:
    """Find the colliders near the posed region, and collect the faces of those that cast shadows."""
    filters.ask_as(context, asker)
    filters.leave_out(context, ignored)
    view, nearest_first = Viewpoint(context.scratch), Keys()
    view.aim(context.body)
    context.find(poses.sweeping(view.box, vec.of(0.0, 0.0)))
    for k in range(context.found.count):
        body = structs.body(context.store.bodies, context.found_at(k))
        gap = vec.length(poses.center_of(body) - view.eye) - body.geometry.radius
        ring = num.whole(min(RINGS * gap / view.radius, RINGS - 1)) if gap > 0 and view.radius > 0 else 0
        nearest_first.add(num.pair(ring, k))
    nearest_first.sort(max(RINGS, context.found.count), context.spare)
    for k in range(nearest_first.count):
        index = num.second(memory.keys(nearest_first.block, 0)[k])
        slot = context.found_at(index)
        if casts_shadow(context, slot, blocked_by):
            group = memory.octets(context.store.proxies.groups, 0)[slot]
            view.add_solid(structs.body(context.store.bodies, slot), context.open_side(slot), group, index)
        if k & 0x3FF == 0x3FF:
            runtime.poll()
    return view


def casts_shadow(context: QueryContext, slot: int, blocked_by: int) -> bool:
    traits = rows.trait(context.store.traits, slot)
    return traits.layer & blocked_by != 0 and not traits.flags & rows.SENSOR


def walls_of(context: QueryContext, slot: int, blocked_by: int) -> int:
    """Return the filter groups with which a collider makes one wall, as the tile in a room's corner does."""
    if not casts_shadow(context, slot, blocked_by):
        return 0
    if rows.trait(context.store.traits, slot).flags & rows.STATIC:
        return num.low32(-1)
    return num.bit(memory.octets(context.store.proxies.groups, 0)[slot])


def is_seen(context: QueryContext, view: Viewpoint, slot: int, blocked_by: int) -> bool:
    body = structs.body(context.store.bodies, slot)
    if view.hides(body) or not overlap.overlaps(context.body, body, context.scratch.points):
        return False
    return visible.sees(view, body, context.open_side(slot), walls_of(context, slot, blocked_by))


def visibility_polygon(context: QueryContext, region: object, blocked_by: object, ignore: object) -> Any:
    asker, blocking = read_region(region), convert.bits(blocked_by, "blocked_by")
    ignored = filters.read_ignore(context.store, ignore)
    context.open(blocking, False)
    try:
        _held = asker._pose(context.body)
        view = look(context, asker, ignored, blocking)
        if view.buried or view.radius == 0:
            return None
        view.add_rim()
        view.envelope.catch_up()
        count = visible.outline(view, context.scratch.points)
        points = memory.points(context.scratch.points, 0)
        corners = tuple([vec2.of(points[k]) for k in range(count)])
    finally:
        context.store.leave()
    if count < 3:
        return None
    polygon = Polygon.__new__(Polygon)
    polygon._seal(corners, ())  # a ring in order of bearing cannot cross itself
    return polygon


def in_sight(
    context: QueryContext, region: object, mask: object, blocked_by: object, ignore: object, sensors: object
) -> list[Any]:
    asker, blocking = read_region(region), convert.bits(blocked_by, "blocked_by")
    layers, ignored = filters.read_mask(mask, asker), filters.read_ignore(context.store, ignore)
    context.open(layers | blocking, convert.switch(sensors, "sensors"))
    try:
        _held = asker._pose(context.body)
        view = look(context, asker, ignored, blocking)
        view.envelope.catch_up()
        seen, room = [], Block()
        plain = memory.octets(room, context.found.count)
        visible.mark_curved(view, plain)
        for k in range(0 if visible.is_blind(view) else context.found.count):
            slot = context.found_at(k)
            traits = rows.trait(context.store.traits, slot)
            if traits.layer & layers and (plain[k] or is_seen(context, view, slot, blocking)):
                seen.append(context.store.handles[slot])
            if k & 0x3FF == 0x3FF:
                runtime.poll()
        return seen
    finally:
        context.store.leave()
