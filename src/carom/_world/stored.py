"""The pickle format of worlds, and of what belongs to one.

Stored pickles name the `load_*` functions in this module, so neither they nor it may ever move or be renamed.
A world is made whole before its users' objects are read, since those may refer to it and to its colliders.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from .._shapes.stored import FORMAT, check_format, own_attributes
from .._values.errors import StateError
from .collider import Collider
from .saving import records
from .step.touching import Touching
from .storage import lifetime, members
from .storage.store import Store

_Made = TypeVar("_Made")


def guarded(what: str, read: Callable[[], _Made]) -> _Made:
    try:
        return read()
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise StateError(f"this pickled {what} is damaged: {error!r}") from error


def reduce_world(world: Any, base: type) -> tuple[Any, ...]:
    core, rest = records.write_world(world._store, world._stepper)
    core["options"] = world.index, world.schedule, world.threads, world.max_pairs
    rest["attributes"] = own_attributes(world, base)
    return load_world, (FORMAT, type(world), core), rest


def load_world(version: int, kind: Any, core: dict[str, Any]) -> Any:
    check_format(version, "world")

    def read() -> Any:
        world = kind.__new__(kind)
        world._start(*core["options"])
        records.read_core(world._store, world._stepper, core)
        return world

    return guarded("world", read)


def finish_world(world: Any, rest: dict[str, Any]) -> None:
    def read() -> None:
        records.read_rest(world._store, world._stepper, rest)
        set_attributes(world, rest["attributes"])

    guarded("world", read)


def set_attributes(instance: object, attributes: Any) -> None:
    """Put back what `own_attributes` found."""
    for group in attributes if isinstance(attributes, tuple) else (attributes,):
        for name, value in (group or {}).items():
            object.__setattr__(instance, name, value)


def reduce_collider(collider: Any) -> tuple[Any, ...]:
    if collider.alive:
        return load_collider, (collider._store.world, collider.id)
    return load_removed, (FORMAT, *records.write_removed(collider)), (collider.data, collider.parent)


Collider.__reduce__ = reduce_collider  # type: ignore[method-assign,assignment]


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


def load_events(kind: Any, before: list[Any], now: list[Any], impacts: Any) -> Any:
    events, none = kind.__new__(kind), Touching()
    lists = guarded("events", lambda: (records.read_touching(before), records.read_touching(now)))
    events._lists = none, lists[0], none, lists[1], impacts
    return events
