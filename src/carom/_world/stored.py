"""The pickle format of worlds, and of what belongs to one.

Stored pickles name the `load_*` functions in this module, so neither they nor it may ever move or be renamed.
A world is made whole before its users' objects are read, since those may refer to it and to its colliders.
"""

from __future__ import annotations

import copyreg
import zlib
from typing import Any

from .._shapes.stored import FORMAT, check_format, guarded, own_attributes, set_attributes
from .._values.errors import StateError
from .collider import Collider
from .saving import records
from .step.stepper import Outcome
from .step.touching import Touching
from .storage import lifetime, members
from .storage.store import Store


def reduce_world(world: Any, base: type) -> tuple[Any, ...]:
    from .._motion import saving  # noqa: PLC0415 - motion is slow to load

    core, rest = records.write_world(world._store, world._stepper)
    core["motion"], rest["motion"] = saving.write(world._store)
    core["options"] = world.index, world.schedule, world.threads, world.max_pairs
    rest["attributes"] = own_attributes(world, base)
    return load_world, (FORMAT, type(world), core), rest


def load_world(version: int, kind: Any, core: dict[str, Any]) -> Any:
    from .._motion import migration, saving  # noqa: PLC0415

    check_format(version, "world")

    def read() -> Any:
        world = kind.__new__(kind)
        world._start(*core["options"])
        records.read_core(world._store, world._stepper, core)
        saving.read_core(world._store, core["motion"] if version >= 3 else migration.core_of(core))
        return world

    return guarded("world", read)


def finish_world(world: Any, rest: dict[str, Any]) -> None:
    from .._motion import migration, saving  # noqa: PLC0415

    def read() -> None:
        records.read_rest(world._store, world._stepper, rest)
        saving.read_rest(world._store, rest["motion"] if "motion" in rest else migration.rest_of(world, rest))
        set_attributes(world, rest["attributes"])

    guarded("world", read)


def reduce_collider(collider: Any) -> tuple[Any, ...]:
    if collider.alive:
        return load_collider, (collider._store.world, collider.id)
    # Pickling a parent pickles its own parent first, so a long chain would overflow the stack. Some ancestors are
    # therefore listed from the top down: as far as one of a higher pseudorandom rank, which keeps the depth near log n.
    ancestors = [collider.parent]
    while ancestors[-1] is not None and not ancestors[-1].alive and _rank(ancestors[-1]) < _rank(collider):
        ancestors.append(ancestors[-1].parent)
    return load_removed, (FORMAT, *records.write_removed(collider)), (collider.data, *reversed(ancestors))


def _rank(collider: Any) -> int:
    return zlib.crc32(collider.id.to_bytes(8))


copyreg.pickle(Collider, reduce_collider)


def load_collider(world: Any, identity: int) -> Any:
    collider = guarded("collider", lambda: lifetime.get(world._store, identity))
    if collider is None:
        raise StateError(f"this pickled collider is damaged: its world has no id {identity!r}")
    return collider


def load_removed(version: int, shape: object, row: object) -> Any:
    check_format(version, "collider")
    return guarded("collider", lambda: records.read_removed(Store(None, Collider), shape, row))


def load_batch(kind: Any, world: Any, colliders: list[Any]) -> Any:
    batch = kind.__new__(kind)
    batch._members = guarded("batch", lambda: members.Members(world._store, colliders))
    return batch


def load_tile_map(version: int, kind: Any, lattice: Any, options: Any) -> Any:
    check_format(version, "tile map")
    tiles = kind.__new__(kind)
    guarded("tile map", lambda: tiles._load(lattice, options))
    return tiles


def load_terrain(version: int, kind: Any, layout: Any, options: Any) -> Any:
    check_format(version, "terrain")
    terrain = kind.__new__(kind)
    guarded("terrain", lambda: terrain._load(layout, options))
    return terrain


def load_events(kind: Any, before: list[Any], now: list[Any], *details: Any) -> Any:
    events, none = kind.__new__(kind), Touching()
    lists = guarded("events", lambda: (records.read_touching(before), records.read_touching(now)))
    events._outcome = guarded("events", lambda: Outcome(none, lists[0], none, lists[1], *details))
    return events
