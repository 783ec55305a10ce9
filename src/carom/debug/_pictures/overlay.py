"""The debug view of a world: outlines by state, contacts, bounds and the index."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ... import Collider, Vec2, World
from ..._shapes.base import as_shape
from .figures import AREA, DOT, LINE, Figure, box, polyline
from .marks import PINNED, SCENE, Mark, mark, mark_of
from .views import Box

# Middle tones, which show on white pages and on dark games alike.
MOVING, STATIC, SENSOR, COLLIDING, DISABLED = 0x2F9BFFFF, 0x2FB36BFF, 0xE0A800FF, 0xFF4040FF, 0x8A8A8AFF
CONTACT, BOUNDS, INDEX = 0xE040E0FF, 0x9A7FD0FF, 0x56657AFF
TINT = 0xFFFFFF40

_NORMAL = Figure([polyline(DOT, [(0, 0)]), polyline(LINE, [(0, 0), (14, 0)])])


def in_view(world: World[Any], region: Box | None) -> list[Collider[Any]]:
    return list(world) if region is None else world._in_view(*(max(-4e12, min(4e12, side)) for side in region))


def as_world(things: Iterable[Any]) -> World[Any]:
    """Return a world of copies, so that loose shapes and colliders show their contacts too."""
    world: World[Any] = World()
    copies: dict[Collider[Any], Collider[Any]] = {}
    for index, thing in enumerate(things):
        if isinstance(thing, Collider):
            options = {name: getattr(thing, name) for name in ("layer", "mask", "static", "sensor")}
            shape, takes_part = thing._as_seen()
            copies[thing] = world.add(shape, thing.position, thing.angle, enabled=takes_part, **options)
        else:
            world.add(as_shape(thing, f"shapes[{index}]"))
    _copy_exclusions(world, copies)
    return world


def _copy_exclusions(world: World[Any], copies: dict[Collider[Any], Collider[Any]]) -> None:
    """Keep apart the copies of relatives, and of colliders that ignore each other."""
    originals = {copy: original for original, copy in copies.items()}
    for original, copy in copies.items():
        for other in world.query(copy) if original._may_exclude() else ():
            if other in originals and original._excludes(originals[other]):
                world.ignore_pair(copy, other)


def overlay(world: World[Any], region: Box | None, bounds: bool, index: bool, contacts: bool, tint: bool) -> list[Mark]:
    colliders = in_view(world, region)
    partners = {collider: _partners(world, collider) for collider in colliders}
    marks = [_outline(cell, INDEX) for cell in world._cells() if _meets(cell, region)] if index else []
    if bounds:
        marks += [_outline(collider._bounds(), BOUNDS) for collider in colliders]
    for collider, others in partners.items():
        color = COLLIDING if others else _state_color(collider)
        marks.append(mark_of(collider, color & TINT if tint else 0, color))
    if contacts:
        for collider, others in partners.items():
            for other in others:
                if _owns_normal(collider, other) and other in partners and (contact := collider.contact(other)):
                    marks.append(_normal(contact.point, contact.normal))
    return marks


def _owns_normal(collider: Collider[Any], other: Collider[Any]) -> bool:
    return other.static or (not collider.static and collider.id < other.id)


def _normal(point: Vec2, normal: Vec2) -> Mark:
    return mark(_NORMAL, complex(*point), complex(*normal), 0, CONTACT, 0.0, PINNED)


def _partners(world: World[Any], collider: Collider[Any]) -> list[Collider[Any]]:
    """Return what it collides with. `world.pairs()` would search out of view too, and replace `world.stats`."""
    if not collider._as_seen()[1]:
        return []
    found = world.query(collider)
    return found and [
        other for other in found if other.mask & collider.layer and not (other.static and collider.static)
    ]


def _state_color(collider: Collider[Any]) -> int:
    if not collider._as_seen()[1]:
        return DISABLED
    return SENSOR if collider.sensor else STATIC if collider.static else MOVING


def _outline(sides: Box, color: int) -> Mark:
    min_x, min_y, max_x, max_y = sides
    longer = max(max_x - min_x, max_y - min_y) or 1.0
    # Boxes of the same proportions, such as a grid's cells, share one figure.
    figure = _unit_box((max_x - min_x) / longer, (max_y - min_y) / longer)
    return mark(figure, complex(min_x, min_y), longer, 0, color, 0.0, SCENE)


@lru_cache(maxsize=256)
def _unit_box(width: float, height: float) -> Figure:
    return Figure([box(AREA, 0, 0, width, height)])


def _meets(a: Box, b: Box | None) -> bool:
    return b is None or (a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3])
