"""What began, went on and ended touching in one step."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

from .._values import arrays, convert
from .._values.errors import brief
from .._values.generic import Data
from . import stored
from .collider import Collider
from .step import touching
from .step.stepper import Outcome
from .step.touching import Touching

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .._values.results import Hit

ALL = 0xFFFFFFFFFFFFFFFF
Pair: TypeAlias = tuple[Collider[Data], Collider[Data]]


class Events(Generic[Data]):
    """The result of `World.step`. It stays readable after later steps.

    The methods give pairs `(a, b)` with `a` on a layer in `first` and `b` on a layer in `second`. `entered`, `stayed`
    and `touching` skip a pair as soon as either collider is removed or disabled, unless `all=True`.
    """

    __slots__ = ("__weakref__", "_outcome")

    _outcome: Outcome

    def __init__(self) -> None:
        raise TypeError("Events are made by world.step(), not by hand")

    def entered(
        self, first: int = ALL, second: int = ALL, *, all: bool = False, stopped_by: int | None = None
    ) -> Iterator[Pair[Data]]:
        """Iterate over the pairs that began to touch: those with a fast collider by impact, then those that moves met.

        A static solid ends the path of a fast collider that is not a sensor. `stopped_by` names the layers that end
        paths instead, and 0 lets nothing end them.
        """
        now, before = self._changing()
        pairs = _select(now, before, touching.NOT_SHARED, first, second, stopped_by is None)
        if stopped_by is not None and (layers := convert.bits(stopped_by, "stopped_by")) and self._outcome.impacts:
            stops = self._stops(layers)
            pairs = [pair for pair in pairs if _is_reached(pair, self._fraction(pair), stops)]
        if len(pairs) > 1 and (order := self._outcome.order):
            pairs.sort(key=lambda pair: order.get(tuple(sorted(touching.ids_of(pair))), math.inf))  # type: ignore[arg-type]
        if self._outcome.impacts:
            pairs.sort(key=self._fraction)
        return _current(pairs, all)

    def stayed(self, first: int = ALL, second: int = ALL, *, all: bool = False) -> Iterator[Pair[Data]]:
        """Iterate over the pairs that touched at the last step too."""
        return _current(_select(self._now(), self._before(), touching.SHARED, first, second), all)

    def exited(self, first: int = ALL, second: int = ALL, *, all: bool = False) -> Iterator[Pair[Data]]:
        """Iterate over the pairs that no longer touch, including those in which a collider was removed.

        `first` and `second` select by the layers that the colliders had when they last touched.
        """
        convert.switch(all, "all")
        now, before = self._changing()
        return iter(_select(before, now, touching.NOT_SHARED, first, second))

    def touching(self, first: int = ALL, second: int = ALL, *, all: bool = False) -> Iterator[Pair[Data]]:
        """Iterate over the pairs that entered or stayed."""
        now = self._now()
        return _current(_select(now, now, touching.EVERY, first, second), all)

    def entered_ids(
        self, first: int = ALL, second: int = ALL, *, all: bool = False, stopped_by: int | None = None
    ) -> NDArray[np.int64]:
        """Return `entered` as an `(n, 2)` array of ids."""
        return _as_ids(self.entered(first, second, all=all, stopped_by=stopped_by), "entered_ids")

    def exited_ids(self, first: int = ALL, second: int = ALL, *, all: bool = False) -> NDArray[np.int64]:
        """Return `exited` as an `(n, 2)` array of ids."""
        return _as_ids(self.exited(first, second, all=all), "exited_ids")

    def impact(self, a: Collider[Data], b: Collider[Data]) -> Hit[Data] | None:
        """Return where `a` met `b` along their paths, if either is fast; `None` for an ordinary pair."""
        for name, collider in ("a", a), ("b", b):
            if not isinstance(collider, Collider):
                raise TypeError(f"{name} must be a Collider, not {brief(collider)}")
        hit: Hit[Data] | None = (self._outcome.impacts or {}).get((a.id, b.id))
        return hit if hit is not None and hit.collider is b else None

    def _fraction(self, pair: Pair[Data]) -> float:
        hit = (self._outcome.impacts or {}).get(touching.ids_of(pair))
        return 1.0 if hit is None else hit.fraction

    def _stops(self, layers: int) -> dict[Collider[Data], float]:
        """Return when each fast collider first struck one of these layers, other than one that had stopped sooner."""
        now, impacts = self._now(), self._outcome.impacts or {}
        pairs = _select(now, now, touching.EVERY, ALL, layers, False)
        pairs += [(b, a) for a, b in _select(now, now, touching.EVERY, layers, layers, False)]
        stops: dict[Collider[Data], float] = {}
        for collider, fraction, layer in self._outcome.pressed or ():
            if layer & layers:
                stops[collider] = min(fraction, stops.get(collider, 1.0))
        for pair in sorted(
            (pair for pair in pairs if touching.ids_of(pair) in impacts and pair[0].fast), key=self._fraction
        ):
            if _is_reached(pair, self._fraction(pair), stops):
                stops[pair[0]] = self._fraction(pair)
        return stops

    def _before(self) -> Touching:
        return touching.united(self._outcome.before_asleep, self._outcome.before)

    def _now(self) -> Touching:
        return touching.united(self._outcome.asleep, self._outcome.awake)

    def _changing(self) -> tuple[Touching, Touching]:
        """Return now and before, leaving out the asleep pairs if they are the same in both."""
        if self._outcome.before_asleep is self._outcome.asleep:
            return self._outcome.awake, self._outcome.before
        return self._now(), self._before()

    def __repr__(self) -> str:
        kinds = self.entered, self.stayed, self.exited
        return "<Events: {} entered, {} stayed, {} exited>".format(*(len(list(kind(all=True))) for kind in kinds))

    def __reduce__(self) -> tuple[Any, ...]:
        return stored.load_events, (type(self), self._before().listed(), self._now().listed(), *self._outcome[4:])


def _select(source: Touching, other: Touching, rule: int, first: int, second: int, stopping: bool = True) -> list[Any]:
    return touching.select(source, other, rule, convert.bits(first, "first"), convert.bits(second, "second"), stopping)


def _is_reached(pair: Pair[Any], fraction: float, stops: dict[Collider[Any], float]) -> bool:
    return fraction <= min(stops.get(pair[0], 1.0), stops.get(pair[1], 1.0))


def _current(pairs: list[Any], everything: bool) -> Iterator[Any]:
    return iter(pairs) if convert.switch(everything, "all") else filter(touching.both_active, pairs)


def _as_ids(pairs: Iterator[Any], caller: str) -> NDArray[np.int64]:
    ids = array("q", [collider.id for pair in pairs for collider in pair])
    found: NDArray[np.int64] = arrays.numpy(caller).array(ids, "int64").reshape(-1, 2)
    return found
