"""Everything that a world's future depends on, copied out and put back."""

from __future__ import annotations

from typing import Any, NoReturn

from ..._values.errors import StateError
from ..step.stepper import Stepper
from ..storage import saved_rows
from ..storage.store import Store


class Snapshot:
    """A moment that `World.restore` can go back to, any number of times. Only its own world can restore it."""

    __slots__ = ("_rows", "_step", "_tile_maps")

    _rows: saved_rows.SavedRows
    _step: Any
    _tile_maps: Any  # each with its settings

    def __init__(self) -> None:
        raise TypeError("a Snapshot is made by world.snapshot(), not by hand")

    def __copy__(self) -> Snapshot:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Snapshot fits only its own world, so it cannot be pickled or deep-copied; pickle the world")


def capture(store: Store, stepper: Stepper) -> Snapshot:
    snapshot, _released = Snapshot.__new__(Snapshot), store.pages.table  # users' objects are let go outside the world
    store.enter()
    try:
        snapshot._rows, snapshot._step = saved_rows.capture(store), stepper.capture()
    finally:
        store.leave()
    return snapshot


def restore(store: Store, stepper: Stepper, rows: saved_rows.SavedRows, step: Any) -> None:
    if rows.store is not store:
        raise StateError("snapshot was taken from another world; a snapshot fits only its own")
    released: list[Any] = [stepper.capture()]
    store.enter()
    try:
        saved_rows.restore(store, rows, released)
        stepper.restore(step)
    finally:
        store.leave()
