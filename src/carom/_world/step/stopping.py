"""Where solids end the paths of fast colliders. The step settles it, before the game answers any event."""

from __future__ import annotations

import math
from typing import Any

from ..storage import rows
from . import touch_rows, touching
from .continuous import ContinuousCollision
from .touching import Touching

AT_ONCE = 1e-9  # of a step: what is met no later than this after a stop is met with it


def pressed(paths: ContinuousCollision) -> list[tuple[Any, float, int]]:
    """List the fast colliders that went into a solid that they touched already, and so have no impact."""
    store, found = paths.store, []
    for slot, others in paths.met_by.items():
        for other in others if len(others) > 1 else ():
            mine, theirs = rows.trait(store.traits, slot), rows.trait(store.traits, other)
            if (mine.id, theirs.id) not in paths.impacts and not theirs.flags & rows.SENSOR:
                time = paths.time_into(slot, [other])
                if time <= 1:
                    found.append((store.handles[slot], time, theirs.layer))
    return found


def hide_beyond(paths: ContinuousCollision, awake: Touching, moved_into: dict[tuple[int, int], int]) -> Touching:
    """Hide the new pairs that a fast collider met after a static solid had stopped it, unless a move met them too."""
    traits, indexes = rows.traits(paths.store.traits, 0), []
    for slot, others in paths.met_by.items():
        stop = stop_of(paths, slot, others) + AT_ONCE if len(others) > 1 else math.inf
        for other in others if stop < 1 else ():
            first, second = min(traits[slot].id, traits[other].id), max(traits[slot].id, traits[other].id)
            hit, index = paths.impacts.get((first, second)), awake.find(first, second)
            if hit is None or hit.fraction <= stop or index < 0:
                continue
            if not paths.is_known(first, second) and (first, second) not in moved_into:
                indexes.append(index)
    return touching.hiding(awake, indexes, touch_rows.BEYOND)


def stop_of(paths: ContinuousCollision, slot: int, others: list[int]) -> float:
    """Return when a static solid stops a collider. A mover's path has gone round those that block it."""
    traits, still, stop = rows.traits(paths.store.traits, 0), [], math.inf
    if traits[slot].flags & rows.SENSOR or paths.corners_of(slot):
        return stop
    for other in others:
        if traits[other].flags & (rows.STATIC | rows.SENSOR) == rows.STATIC:
            if paths.is_still(other):
                still.append(other)
            else:
                stop = min(stop, paths.time_into(slot, [other]))
    return min(stop, paths.time_into(slot, sorted(still))) if still else stop
