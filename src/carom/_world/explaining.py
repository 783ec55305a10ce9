"""Says in a sentence why two colliders do not pair, or do not block each other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._values.errors import brief
from .collider import Collider
from .storage import lifetime
from .storage.store import Store


def explain(store: Store, a: Collider[Any], b: Collider[Any]) -> str:
    lifetime.own(store, a, "a")
    lifetime.own(store, b, "b")
    if reasons := list(_against_pairing(a, b)):
        return f"They never pair or block each other, because {' and '.join(reasons)}."
    state = (
        "They overlap, and are a pair" if a.overlaps(b) else f"They can pair, but a gap of {a.distance(b):g} parts them"
    )
    if reasons := list(_against_blocking(store, a, b)):
        return f"{state}; {'; '.join(reasons)}."
    return f"{state}."


def _name(collider: Collider[Any]) -> str:
    return f"collider {collider.id}" + (f" ({brief(collider.data)})" if isinstance(collider.data, str) else "")


def _line(collider: Collider[Any]) -> list[Collider[Any]]:
    """Return a collider and its ancestors."""
    line = [collider]
    while (parent := line[-1].parent) is not None:
        line.append(parent)
    return line


def _bits(value: int) -> str:
    return str(value if value < 1 << 63 else f"~{~value % (1 << 64)}")


def _against_pairing(a: Collider[Any], b: Collider[Any]) -> Iterator[str]:
    if a is b:
        yield f"both are {_name(a)}"
        return
    if removed := [f"{_name(one)} has been removed" for one in (a, b) if not one.alive]:
        yield from removed
        return
    for one, other in (a, b), (b, a):
        if (off := next((each for each in _line(one) if not each.enabled), None)) is not None:
            yield f"{_name(one)} is disabled" if off is one else f"{_name(one)} has a disabled ancestor, {_name(off)}"
        if not one.mask & other.layer:
            layer = f"the layer of {_name(other)}, {_bits(other.layer)}"
            yield f"the mask of {_name(one)}, {_bits(one.mask)}, leaves out {layer}"
    if a.static and b.static:
        yield "both are static"
    if (root := _line(a)[-1]) is _line(b)[-1]:
        yield f"both are in the family of {_name(root)}"
    elif a._excludes(b):
        yield "ignore_pair has joined them"


def _against_blocking(store: Store, a: Collider[Any], b: Collider[Any]) -> Iterator[str]:
    for solid, body in (a, b), (b, a):
        settings = store.motion.settings.get(body.id)
        if solid.sensor:
            yield f"{_name(solid)} is a sensor, which blocks nothing"
        elif settings is not None and not settings.options.blocked_by & solid.layer:
            yield f"the mover of {_name(body)} has a blocked_by that leaves out the layer of {_name(solid)}"
        elif solid.one_way is not None:
            yield f"{_name(solid)} is one_way, and blocks only what comes from {tuple(solid.one_way)}"
    if not any(one.sensor or one.id in store.motion.settings for one in (a, b)):
        yield "neither has a Mover, and only Mover.move and Batch.move are blocked"
