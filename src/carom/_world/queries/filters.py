"""The arguments that choose which colliders a query sees: `mask`, `ignore`, and the collider that asks."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Set
from enum import Flag
from operator import index
from typing import Any

from ..._values import arrays, convert
from ..._values.errors import brief
from ..storage import lifetime
from ..storage.handle import Handle
from ..storage.store import Store
from .context import QueryContext


def read_mask(mask: object, asker: object) -> int:
    if mask is not None:
        return convert.bits(mask, "mask")
    if isinstance(asker, Handle):
        handle: Handle = asker
        return handle._traits().mask
    return convert.ALL_BITS


def id_of(store: Store, value: Any, name: str) -> int:
    """Return the id that a collider, an id or `None` stands for. -1 is nobody's."""
    if isinstance(value, Handle):
        handle: Handle = lifetime.own(store, value, name)
        return handle._traits().id if handle._is_live() else -1  # after a restore, another may have its id
    if value is None:
        return -1
    try:
        if isinstance(value, (bool, Flag)):  # a layer belongs in `mask`
            raise TypeError
        identity = index(value)
    except TypeError:
        raise TypeError(f"{name} must be a Collider or the id of one, not {brief(value)}") from None
    return identity if 0 <= identity < 0x4000000000000000 else -1


def read_ignore(store: Store, ignore: Any) -> list[int] | None:
    """Return the ids that a query leaves out, or `None` if it is given none."""
    if ignore is None or (type(ignore) is tuple and len(ignore) == 0):
        return None
    if isinstance(ignore, (Handle, int, Flag)) or arrays.is_one(ignore):
        return [id_of(store, ignore, "ignore")]
    if isinstance(ignore, (str, bytes, bytearray, Mapping)):
        raise TypeError(f"ignore must be a Collider, an id or a list of them, not {brief(ignore)}")
    listed = list(ignore) if isinstance(ignore, (list, set, frozenset)) else arrays.as_list(ignore, "ignore")
    return [id_of(store, value, "each of ignore") for value in listed]


def read_ignore_by_row(store: Store, ignore: Any, count: int, against: str) -> tuple[Any, Any]:
    """Return the ids that every row of a bulk query leaves out, and an id for each row. At most one is not `None`."""
    ids = None if ignore is None else arrays.int64_copy(ignore)
    if ids is None:
        listed = read_ignore(store, ignore)
        if listed is None or arrays.is_one(ignore) or not is_in_order(ignore):
            return listed, None
        ids = array("q", listed)
    if len(ids) <= 1:
        return list(ids), None
    if len(ids) != count:
        raise ValueError(
            f"ignore has {len(ids)} rows, but there are {count} {against}; give one for each, with None or -1 for "
            f"none, or a set to leave the same colliders out of all the {against}"
        )
    return None, ids


def is_in_order(values: Any) -> bool:
    """Say whether a collection has a first item, a second and so on. A set has not, nor has a tile map."""
    return not isinstance(values, Set) and (hasattr(values, "__len__") or hasattr(values, "__next__"))


def leave_out(context: QueryContext, ids: list[int] | None) -> int:
    """Make an open query pass over these colliders and their families."""
    if ids is None:
        return 0
    for identity in ids:
        slot = context.store.slot_of(identity)
        if slot >= 0:
            context.left_out.add(context.root_of(slot))
    return context.left_out.sort(context.store.proxies.count, context.spare)


def ask_as(context: QueryContext, asker: object) -> int:
    if isinstance(asker, Handle):
        handle: Handle = asker
        if handle._store is context.store and handle._is_live():
            context.ask_as(handle._slot)
    return 0
