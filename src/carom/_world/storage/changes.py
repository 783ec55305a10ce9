"""The loops that check and write many poses at once."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._native import boxes, buffers, memory, simd, vec
from ..._values import arrays, convert, trig
from . import rows
from .store import Store

CHUNK = 512  # angles turned at a time, so that the results stay in the nearest cache


def checked(view: Any, name: str, width: int) -> Any:
    """Return a flat view whose numbers are all finite; and in range, if they are coordinates."""
    if view.format != "d" or view.ndim != 1:
        raise ValueError(f"{name} must be a flat view of float64")
    if not buffers.is_aligned(view):
        view = arrays.copied(view)
    values, count = buffers.doubles(view), len(view)
    limit = 1e12 if width == 2 else 1.7976931348623157e308
    for k in range(simd.in_range(values, 0, count, limit), count):
        if not abs(values[k]) <= limit:
            place = f"{name}[{k // width}]"
            if width == 2:
                convert.point((values[k - k % 2], values[k - k % 2 + 1]), place, ValueError)
            convert.finite(values[k], place, ValueError)
    return view


def write_turned(
    store: Store, slots: list[int], places: list[float], angles: list[float], rotations: list[complex], count: int
) -> int:
    start = 0
    while start < count:
        end = min(start + CHUNK, count)
        for k in range(simd.rotations(angles, start, end, rotations), end):
            rotations[k - start] = trig.rotation_of(angles[k])
        write(store, slots, places, angles, rotations, start, end, True)
        start = end
    return 0


def write(
    store: Store,
    slots: list[int],
    places: list[float],
    angles: list[float],
    rotations: list[complex],
    start: int,
    end: int,
    turning: bool,
) -> int:
    """Do what `Store.move` does, for many. A round body gets its circle's box, which needs no look at its geometry."""
    bodies, box = structs.bodies(store.bodies, 0), boxes.boxes(store.proxies.boxes, 0)
    marks, moved = memory.octets(store.marks, 0), memory.ints(store.moved.block, 0)
    traits, changed = rows.traits(store.traits, 0), memory.ints(store.changed.block, 0)
    known = rows.STALE | rows.CHANGED
    padding, tiny, has_movers = poses.PADDING, 64 * poses.TINY, store.has_movers
    for k in range(start, end):
        slot = slots[k]
        memory.prefetch(structs.body_of(bodies, slots[min(k + 24, end - 1)]))
        body = structs.body_of(bodies, slot)
        x, y = places[2 * k], places[2 * k + 1]
        if x == body.position.real and y == body.position.imag and not (turning and angles[k] != body.angle):
            continue
        if has_movers:
            store.note_last_move(slot, False)
        mark = marks[slot]
        if mark & (known | rows.MOVED) == known:
            marks[slot] = mark | rows.MOVED
            moved[store.moved.count] = slot
            store.moved.count += 1
        elif mark & (known | rows.MOVED) == rows.STALE:  # as it is after every step
            marks[slot] = mark | rows.MOVED | rows.CHANGED
            moved[store.moved.count] = changed[store.changed.count] = slot
            store.moved.count += 1
            store.changed.count += 1
            traits[slot].start_position, traits[slot].start_angle = body.position, body.angle
        else:
            store.touch(slot)
        body.position = vec.of(x, y)
        if turning:
            body.angle, body.rotation = angles[k], rotations[k - start]
        if body.flags & structs.ROUND:
            reach = body.reach + (padding * (abs(x) + abs(y) + body.reach) + tiny)
            box[slot] = boxes.of(x - reach, y - reach, x + reach, y + reach)
        else:
            box[slot] = poses.box_of(body)
    return 0
