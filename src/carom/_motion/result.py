# cython: binding=True
"""What a move reports. Most of it is never read, so its objects are made only when they are."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic

from .._native import objects, vec
from .._shapes.stored import FORMAT, check_format, guarded
from .._values import convert, vec2
from .._values.generic import Data
from .._values.results import Hit
from .._world.storage.store import Store
from . import migration, motion_rows
from .controller import hits as clipping
from .path import Path
from .settings import Settings

if TYPE_CHECKING:
    from .._values.vec2 import PointLike, Vec2
    from .._world.collider import Collider


class MoveCore:
    """The compiled core of `Move`. With `_hits` at `None`, the fields from `_solid` on hold one or two plain hits."""

    if TYPE_CHECKING:
        _position: complex
        _motion: complex
        _carried: complex
        _up: complex
        _stuck: bool
        _cornered: bool
        _kinds: int  # a bit for each kind of hit, but that of `FLOOR` says whether it stands
        _floor: Any
        _hits: Any
        _rules: Any  # for each hit: its kind, its bounce, and the motion that it gives
        _start: complex
        _places: Any  # the body's position at each hit, but for those that came before the move
        _turn: float
        _friction: float
        _solid: Any
        _kind: int
        _fraction: float
        _length: float
        _normal: complex
        _point: complex
        _place: complex
        _second: Any
        _second_point: complex
    __slots__ = (
        "_carried", "_cornered", "_floor", "_fraction", "_friction", "_hits", "_kind", "_kinds", "_length", "_motion",
        "_normal", "_place", "_places", "_point", "_position", "_rules", "_second", "_second_point",
        "_solid", "_start", "_stuck", "_turn", "_up",
    )  # fmt: skip

    def _make_hits(self) -> int:
        if self._hits is None:
            still = vec.of(0.0, 0.0)
            found = [hit_of(self._fraction, self._length, self._normal, self._point, self._solid, still)]
            if self._second is not None:
                found.append(
                    hit_of(self._fraction, self._length, self._normal, self._second_point, self._second, still)
                )
            self._rules, self._places = ((self._kind, 0.0, 0j),) * len(found), (self._place,) * len(found)
            self._hits = tuple(found)
        return 0

    @property
    def position(self) -> Vec2:
        """Where the collider ended."""
        return vec2.of(self._position)

    @property
    def motion(self) -> Vec2:
        """How far it went, with rides and pushes."""
        return vec2.of(self._motion)

    @property
    def turn(self) -> float:
        """How far it turned, in radians."""
        return self._turn

    @property
    def path(self) -> tuple[Vec2, ...]:
        """Its position at the start, at each of the `hits`, and at the end."""
        self._make_hits()
        places = [self._start] * (1 + len(self._hits) - len(self._places)) + list(self._places) + [self._position]
        return tuple([vec2.of(place) for place in places])

    @property
    def hits(self) -> tuple[Hit[Any], ...]:
        """The solids that it met, in order. Of several that it met at once, the one with most contact is first."""
        self._make_hits()
        found: tuple[Hit[Any], ...] = self._hits
        return found

    @property
    def on_floor(self) -> bool:
        """Whether it stands on something."""
        return self._kinds >> motion_rows.FLOOR & 1 != 0

    @property
    def on_wall(self) -> bool:
        """Whether it hit a wall."""
        return self._kinds >> motion_rows.WALL & 1 != 0

    @property
    def on_ceiling(self) -> bool:
        """Whether it hit a ceiling."""
        return self._kinds >> motion_rows.CEILING & 1 != 0

    @property
    def floor(self) -> Collider[Any] | None:
        """What it stands on."""
        found: Collider[Any] | None = self._floor
        return found

    @property
    def stuck(self) -> bool:
        """Whether it has no room, and so has stayed where it was."""
        return self._stuck

    @property
    def floor_motion(self) -> Vec2:
        """How far its floor carried it, by moving or as a conveyor. Add it to a jump to keep the platform's speed."""
        return vec2.of(self._carried)

    def deflect(self, velocity: PointLike, dt: float = 1.0) -> Vec2:
        """Return the velocity after these hits, with what a moving solid gave it. `dt` is the length of the step."""
        after: Vec2 = deflected(
            self, convert.offset(velocity, "velocity", ValueError), convert.size(dt, "dt", ValueError)
        )
        return after


class Move(MoveCore, Generic[Data]):
    """The result of `Mover.move`. It unpacks and compares like a named tuple of its arguments."""

    __module__ = "carom"
    __match_args__ = ("position", "motion", "hits", "on_floor", "on_wall", "on_ceiling", "floor", "stuck")
    _fields = __match_args__

    if TYPE_CHECKING:

        @property
        def hits(self) -> tuple[Hit[Data], ...]: ...
        @property
        def floor(self) -> Collider[Data] | None: ...

    def __new__(
        cls,
        position: PointLike,
        motion: PointLike,
        hits: Sequence[Hit[Data]],
        on_floor: bool,
        on_wall: bool,
        on_ceiling: bool,
        floor: Collider[Data] | None,
        stuck: bool,
    ) -> Move[Data]:
        made: Move[Data] = objects.instance(MoveCore, cls)
        kinds = bool(on_floor) << motion_rows.FLOOR | bool(on_wall) << motion_rows.WALL
        fill(
            made,
            read_place(position),
            read_place(motion),
            kinds | bool(on_ceiling) << motion_rows.CEILING,
            floor,
            bool(stuck),
        )
        set_hits(made, tuple(hits), ((motion_rows.WALL, 0.0, 0j),) * len(hits), 0j, 0j, False)
        set_course(made, read_place(position) - read_place(motion), (), 0.0, 0.0)
        return made

    def __iter__(self) -> Iterator[Any]:
        return iter([getattr(self, name) for name in self._fields])

    def __len__(self) -> int:
        return len(self._fields)

    def __getitem__(self, index: int | slice) -> Any:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, (Move, tuple)) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **changes: Any) -> Move[Data]:
        return type(self)(**self._asdict() | changes)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([f'{name}={value!r}' for name, value in self._asdict().items()])})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self), vars(self) | {"_deflection": deflection_of(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        own = guarded("move", lambda: dict(state))
        guarded("move", lambda: read_deflection(self, own))
        vars(self).update(own)


Sequence.register(Move)


def read_place(place: Any) -> complex:
    return convert.within(
        (place.real, place.imag) if isinstance(place, complex) else place, "a place", ValueError, 1e13
    )


def deflection_of(move: MoveCore) -> tuple[Any, ...]:
    move._make_hits()
    course = move._start, move._places, move._turn, move._friction
    return FORMAT, move._rules, move._up, move._carried, move._cornered, course


def read_deflection(move: MoveCore, stored: dict[str, Any]) -> None:
    """Take what `deflect` needs out of a pickled move's attributes. Formats 1 and 2 leave `_memory` for their world."""
    if "_rules" in stored:
        (up, listed, cornered), carried = stored.pop("_rules"), stored.pop("_floor_motion", 0j)
        rules = migration.rules_of(listed, move._hits)
    elif "_deflection" in stored:
        check_format(stored["_deflection"][0], "move")
        _, rules, up, carried, cornered, (start, places, turn, friction) = stored.pop("_deflection")
        turn, friction = convert.finite(turn, "turn", ValueError), convert.size(friction, "friction", ValueError)
        set_course(move, read_place(start), tuple([read_place(place) for place in places]), turn, friction)
    else:
        return
    set_hits(move, move._hits, read_rules(rules), read_place(up), read_place(carried), bool(cornered))


def read_rules(rules: Any) -> tuple[Any, ...]:
    return tuple(
        [
            (int(kind) & 3, convert.size(bounce, "bounce", ValueError), read_place(given))
            for kind, bounce, given in rules
        ]
    )


def fill(move: MoveCore, position: complex, motion: complex, kinds: int, floor: object, stuck: bool) -> None:
    move._position, move._motion, move._kinds, move._floor, move._stuck = position, motion, kinds, floor, stuck


def set_hits(move: MoveCore, found: object, rules: object, up: complex, carried: complex, cornered: bool) -> None:
    move._hits, move._rules, move._up, move._carried, move._cornered = found, rules, up, carried, cornered


def set_course(move: MoveCore, start: complex, places: object, turn: float, friction: float) -> None:
    move._start, move._places, move._turn, move._friction = start, places, turn, friction


def places_of(path: Path) -> tuple[Any, ...]:
    places = [] if path.earlier is None else list(places_of(path.earlier))
    for index in range(path.hit_count):
        places.append(motion_rows.hit(path.hits, index).position)
    return tuple(places)


def hit_of(fraction: float, length: float, normal: complex, point: complex, collider: object, motion: complex) -> Any:
    fields = fraction + 0.0, fraction * length + 0.0, vec2.of(point), vec2.of(normal), collider, vec2.of(motion), False
    return objects.record(Hit, fields)


def summed(store: Store, path: Path, before: Any) -> tuple[Any, ...]:
    """Return the hits, their rules and the ride of a path and those before it, after the same from earlier calls."""
    if path.earlier is not None:
        before = summed(store, path.earlier, before)
    found, rules, carried = ([], [], 0j) if before is None else (list(before[0]), list(before[1]), before[2])
    for index in range(path.hit_count):
        row = motion_rows.hit(path.hits, index)
        found.append(
            hit_of(row.fraction, row.length, row.normal, row.point, store.handles[row.slot], row.surface_motion)
        )
        rules.append((row.kind, row.bounce, row.given))
    return tuple(found), tuple(rules), carried + path.carried


def of(store: Store, path: Path, settings: Settings, stuck: bool, start: complex, unreported: Any) -> MoveCore:
    move: MoveCore = objects.instance(MoveCore, Move)
    set_hits(move, (), (), settings.up, path.carried, path.cornered)
    set_course(move, start, (), path.turned, settings.friction)
    kinds, row, alone = 0, motion_rows.hit(path.hits, 0), unreported is None and path.earlier is None
    second = motion_rows.hit(path.hits, max(0, path.hit_count - 1))
    if alone and 0 < path.hit_count <= 2 and is_plain(row) and is_plain(second) and are_at_once(row, second):
        move._hits, move._solid, move._kind, kinds = None, store.handles[row.slot], row.kind, 1 << row.kind
        move._fraction, move._length, move._normal, move._point = row.fraction, row.length, row.normal, row.point
        move._place, move._second_point = row.position, second.point
        move._second = store.handles[second.slot] if path.hit_count == 2 else None
    elif not alone or path.hit_count:
        move._hits, move._rules, move._carried = summed(store, path, unreported)
        move._places = places_of(path)
        for rule in move._rules:
            kind: int = rule[0]
            kinds |= 1 << kind
    kinds = kinds & ~(1 << motion_rows.FLOOR) | (path.floor >= 0) << motion_rows.FLOOR
    fill(move, path.end, path.end - start, kinds, store.handles[path.floor] if path.floor >= 0 else None, stuck)
    return move


def is_plain(row: motion_rows.HitRow) -> bool:
    return row.bounce == 0 and vec.is_zero(row.surface_motion) and vec.is_zero(row.given)


def are_at_once(a: motion_rows.HitRow, b: motion_rows.HitRow) -> bool:
    alike = a.kind == b.kind and a.fraction == b.fraction and a.length == b.length
    return alike and vec.is_zero(a.normal - b.normal) and vec.is_zero(a.position - b.position)


def deflected(move: MoveCore, velocity: complex, step: float) -> Any:
    """Apply a move's hits to a velocity, each in the frame of the surface that was hit."""
    step = step or math.inf  # in no time nothing moves, so a surface gives nothing
    surface, speed = vec.of(0.0, 0.0), velocity
    for _ in range(1 + (move._second is not None) if move._hits is None else 0):
        speed = surface + clipping.deflected(speed, move._normal, move._up, move._kind, 0.0, move._friction)
    for k in range(0 if move._hits is None else len(move._hits)):
        kind, bounce, surface = move._rules[k]
        surface = vec.of(surface.real / step, surface.imag / step)
        normal = vec2.plain(move._hits[k].normal)
        speed = surface + clipping.deflected(speed - surface, normal, move._up, kind, bounce, move._friction)
    return vec2.of(surface if move._cornered and not vec.is_zero(speed - velocity) else speed)
