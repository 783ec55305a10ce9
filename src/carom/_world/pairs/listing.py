"""The overlapping pairs as users get them: colliders, ids or contacts."""

from __future__ import annotations

from array import array
from typing import Any

from ..._geometry.scratch import Scratch
from ..._native import buffers, memory, num, runtime
from ..._values import arrays
from ..storage import rows
from ..storage.store import Store
from . import bulk_contacts
from .pair_cache import PairCache


def pairs(cache: PairCache, first: int, second: int) -> list[Any]:
    cache.store.enter()
    try:
        current, handles = cache.current(first, second), cache.store.handles
        keys, found = memory.keys(current.block, 0), []
        for k in range(current.count):
            found.append((handles[num.first(keys[k])], handles[num.second(keys[k])]))
            if k & 0xFFF == 0xFFF:
                runtime.poll()
        return found
    finally:
        cache.store.leave()


def pair_ids(cache: PairCache, first: int, second: int, make: Any) -> Any:
    """Return `make(n)`, a flat buffer of `n` 64-bit integers, filled with the pairs' ids."""
    cache.store.enter()
    try:
        current = cache.current(first, second)
        made = make(2 * current.count)
        write_ids(cache.store, memory.keys(current.block, 0), current.count, made)
        return made
    finally:
        cache.store.leave()


def converted(ids: Any, typecode: str) -> Any:
    """Return `array(typecode, ids)`, without making a Python number of each id."""
    count = len(ids)
    made = array(typecode, [0]) * count
    source, target = arrays.sized(ids, count), memoryview(made)
    wide = buffers.longs(source)
    if typecode == "d":
        floats = buffers.doubles(target)
        for k in range(count):
            floats[k] = wide[k]
        return made
    narrow = buffers.ints(target)
    for k in range(count):
        if wide[k] > 0x7FFFFFFF:
            raise OverflowError(f"the id {wide[k]} does not fit typecode 'i'; use 'q' or 'd'")
        narrow[k] = wide[k]
    return made


def write_ids(store: Store, keys: list[int], count: int, out: Any) -> int:
    view = arrays.sized(out, 2 * count)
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


def contacts(cache: PairCache, scratch: Scratch, first: int, second: int) -> tuple[Any, ...]:
    np, store = arrays.numpy("contact_arrays"), cache.store
    store.enter()
    try:
        current = cache.current(first, second)
        count, keys = current.count, memory.keys(current.block, 0)
        made = np.empty(2 * count, "int64"), np.empty(2 * count), np.empty(count), np.empty(2 * count)
        write_ids(store, keys, count, made[0])
        views = arrays.sized(made[1], 2 * count), arrays.sized(made[2], count), arrays.sized(made[3], 2 * count)
        bulk_contacts.solve(store, current, scratch, views, cache.search.threads)
        return made[0].reshape(-1, 2), made[1].reshape(-1, 2), made[2], made[3].reshape(-1, 2)
    finally:
        store.leave()
