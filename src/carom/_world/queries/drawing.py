"""What drawing reads of a world."""

from __future__ import annotations

from typing import Any

from ..._native import boxes, memory, num
from ..storage import rows
from ..storage.store import Store


def in_view(store: Store, min_x: float, min_y: float, max_x: float, max_y: float) -> list[Any]:
    """Return the colliders whose boxes meet a view, by id. It reads every box, so that disabled ones count too."""
    view = boxes.of(min_x, min_y, max_x, max_y)
    store.enter()
    try:
        box, traits = boxes.boxes(store.proxies.boxes, 0), rows.traits(store.traits, 0)
        seen = []
        for slot in range(store.proxies.count):
            if boxes.overlap(view, box[slot]) and traits[slot].flags & rows.ALIVE:
                seen.append(store.handles[slot])
        return seen
    finally:
        store.leave()


def cells(store: Store) -> list[tuple[float, float, float, float]]:
    """Return the occupied grid cells or quadtree leaves."""
    store.enter()
    try:
        store.resolve_auto_index()
        store.sync(0, 0)
        size = store.broad_phase.cell_size()
        if not 0 < size < 1e14:
            return store.broad_phase.index.regions()
        box, groups = boxes.boxes(store.proxies.boxes, 0), memory.octets(store.proxies.groups, 0)
        occupied = set()
        for slot in range(store.proxies.count):
            if groups[slot]:
                center = boxes.center(box[slot])
                occupied.add((num.floor(center.real / size), num.floor(center.imag / size)))
        return [(x * size, y * size, (x + 1) * size, (y + 1) * size) for x, y in sorted(occupied)]
    finally:
        store.leave()
