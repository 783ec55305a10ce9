"""Many colliders, added and placed with one call."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, ValuesView
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, overload

from .._motion.crowd import batch_move, bouncing, moving, separation
from .._motion.crowd.batch_move import BatchMove
from .._motion.settings import FIFTY_DEGREES, Options, Settings
from .._shapes.base import Shape, as_shape
from .._shapes.capsules import Point
from .._shapes.solid import Solid, is_rect
from .._values import arrays, convert, writing
from .._values.errors import brief
from .._values.generic import Data
from . import stored
from .batch_rows import Rows
from .collider import Collider
from .events import ALL
from .storage import lifetime, members
from .storage.store import Store

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .._values.vec2 import PointLike
    from .navigation.navigator import Navigator
    from .reports import Scan

Numbers: TypeAlias = Iterable[Any]


class Batch(Generic[Data]):
    """A sequence of the colliders that one call of `World.add_many` made, in the order given."""

    __module__ = "carom"
    __slots__ = ("__weakref__", "_bouncing", "_members", "_moving", "_separation")

    _members: members.Members
    _moving: moving.CrowdMove  # these three are scratch space, made on first use
    _bouncing: bouncing.Bouncing
    _separation: separation.Separation

    def __init__(self) -> None:
        raise TypeError("a Batch is made by world.add_many(shapes, positions), not by hand")

    def place(
        self,
        positions: Numbers,
        angles: Numbers | float | None = None,
        *,
        rows: Numbers | None = None,
        teleport: bool = False,
    ) -> None:
        """Move every collider, or those in `rows`. Without `angles`, their angles stay as they are.

        `positions` is any buffer or sequence, as (x, y) rows or flat. Give one angle for all, or one for each. `rows`
        holds row numbers, or is a mask. With `teleport=True`, the colliders do not pass through what lies between.
        """
        picked = Rows(rows, len(self))
        places = picked.column(positions, "positions", 2)
        turned = None if angles is None else picked.numbers(angles, "angles")
        self._members.place(places, turned, picked.chosen, convert.switch(teleport, "teleport"))

    def shift(self, offsets: Numbers, turns: Numbers | float | None = None, *, rows: Numbers | None = None) -> None:
        """Add `offsets` to the positions and `turns` to the angles, of every collider or of those in `rows`.

        Give one offset or turn for all, or one for each. Without `rows`, removed colliders are passed over. Nothing
        blocks the move. With velocities in an `array("d")`, this needs neither a Python loop nor NumPy.
        """
        picked = Rows(rows, len(self))
        moves = picked.vectors(offsets, "offsets")
        self._members.shift(moves, None if turns is None else picked.numbers(turns, "turns"), picked.chosen)

    def move(
        self,
        motions: Numbers,
        *,
        turns: Numbers | float | None = None,
        rows: Numbers | None = None,
        blocked_by: int = ALL,
        up: PointLike | None = None,
        max_slope: float = FIFTY_DEGREES,
        snap: float = 0.0,
        step_height: float = 0.0,
        bounce: float = 0.0,
        friction: float = 0.0,
        corner_correction: float = 0.0,
        drop: bool = False,
    ) -> BatchMove:
        """Move every collider, or those in `rows`, as a `Mover` with these settings would.

        They do not block each other. Give one motion and one turn for all, or one for each.
        Without `rows`, removed colliders are passed over.
        """
        picked = Rows(rows, len(self))
        asked, dropping = (
            moving.own_copy(picked.vectors(motions, "motions"), "motions", 2),
            convert.switch(drop, "drop"),
        )
        angles = None if turns is None else moving.own_copy(picked.numbers(turns, "turns"), "turns", 1)
        options = Options(up, max_slope, snap, step_height, bounce, blocked_by, False, corner_correction, friction)
        if not hasattr(self, "_moving"):
            self._moving = moving.CrowdMove(self._members.store)
        return batch_move.of(
            self._moving.move(self._members, asked, angles, picked.chosen, Settings(options), dropping)
        )

    def bounce(self, velocities: Any, dt: float, bounce: float = 1.0, *, blocked_by: int = ALL) -> BatchMove:
        """Move a batch of circles for the time `dt`, from hit to hit, and write their new `velocities` in place.

        They rebound from solids, and from each other as equal weights, whatever their masks. `bounce` is the part of
        the speed of a hit that is kept. Colliders that are disabled or removed are passed over.
        """
        speeds = moving.own_copy(Rows(None, len(self)).column(velocities, "velocities", 2), "velocities", 2)
        write, settings = (
            writing.writer_of(velocities, "velocities"),
            Settings(Options(bounce=bounce, blocked_by=blocked_by)),
        )
        if not hasattr(self, "_bouncing"):
            self._bouncing = bouncing.Bouncing(self._members.store)
        self._bouncing.duration = convert.size(dt, "dt", ValueError)
        columns = self._bouncing.move(self._members, speeds, None, None, settings, False)
        write(speeds)
        return batch_move.of(columns)

    def separate(self, *, passes: int = 4, blocked_by: int = ALL) -> None:
        """Push overlapping colliders of the batch apart, each by half, and never into or through a solid.

        It parts all that are enabled, whatever their masks, except ignored pairs. More passes leave less overlap.
        """
        count, settings = separation.read_passes(passes), Settings(Options(blocked_by=blocked_by))
        if not hasattr(self, "_separation"):
            self._separation = separation.Separation(self._members.store)
        self._separation.separate(self._members, count, settings)

    def toward(
        self,
        point: PointLike | Numbers,
        distance: Numbers | float,
        *,
        rows: Numbers | None = None,
        via: Navigator | None = None,
    ) -> array[float]:
        """Return, for `move` or `shift`, the flat motions that take each collider `distance` toward a point.

        Give one point and one distance for all, or one for each. No motion passes the point, and a negative distance
        leads away. With a navigator as `via`, the motions lead round the walls.
        """
        picked = Rows(rows, len(self))
        goals, distances = picked.vectors(point, "point"), picked.numbers(distance, "distance")
        motions = moving.toward(self._members, goals, distances, picked.chosen)
        if via is not None:
            from .navigation.navigator import pathfinder_of  # noqa: PLC0415 - few programs need it

            pathfinder_of(via).steer(self._members, picked.chosen, goals, distances, memoryview(motions))
        return motions

    def scan(
        self,
        angles: Numbers,
        reach: float,
        *,
        mask: int | None = None,
        rows: Numbers | None = None,
        sensors: bool = False,
    ) -> Scan:
        """Cast a ray at each of the `angles` from the position of every collider, or of those in `rows`.

        The fan turns with its collider, and is blind to that collider's family. Without `mask`, each collider looks
        through its own. The results are NumPy arrays or, without NumPy, `memoryview`s of the same shape.
        """
        from .queries import scans  # noqa: PLC0415 - few programs need it

        world, chosen = self._members.store.world, Rows(rows, len(self)).chosen
        threads = world._cache.search.threads
        found: Scan = scans.scan(world._context, self._members, chosen, angles, reach, mask, sensors, threads)
        return found

    def _write(self, name: str, values: Any, check: Callable[[Any, str], int]) -> None:
        _check_ordered(values, name)
        if _is_many(values):
            checked = [check(value, name) for value in arrays.as_list(values, name)]
            arrays.check_length(len(checked), len(self), name, "colliders in the batch")
        else:
            checked = [check(values, name)] * len(self)
        self._members.write(name, checked)

    def position_buffer(self) -> array[float]:
        """Return the positions as a flat `array("d")`, with x and then y for each collider. It needs no NumPy."""
        return self._members.read_poses(True)

    def angle_buffer(self) -> array[float]:
        """Return the angles as an `array("d")`. It needs no NumPy."""
        return self._members.read_poses(False)

    def alive_buffer(self) -> array[int]:
        """Return an `array("B")` with 1 for each collider that remains, and 0 for a removed one. It can be `rows`."""
        return self._members.read_switches(True)

    @property
    def positions(self) -> NDArray[np.float64]:
        """A read-only `(n, 2)` copy of the positions."""
        found: NDArray[np.float64] = _to_numpy(self.position_buffer(), "positions", "float64").reshape(-1, 2)
        return found

    @property
    def angles(self) -> NDArray[np.float64]:
        """A read-only copy of the angles."""
        found: NDArray[np.float64] = _to_numpy(self.angle_buffer(), "angles", "float64")
        return found

    @property
    def ids(self) -> NDArray[np.int64]:
        """The ids, read-only. They are consecutive."""
        first = self._first_id()
        found: NDArray[np.int64] = arrays.numpy("batch.ids").arange(first, first + len(self), dtype="int64")
        arrays.read_only(found)
        return found

    @property
    def enabled(self) -> NDArray[np.bool_]:
        """A read-only copy of each collider's `enabled`. Assign one value for all, or a list with one for each."""
        found: NDArray[np.bool_] = _to_numpy(self._members.read_switches(False), "enabled", "bool")
        return found

    @enabled.setter
    def enabled(self, values: bool | Numbers) -> None:
        self._write("enabled", values, convert.switch)

    @property
    def alive(self) -> NDArray[np.bool_]:
        """A read-only array that says which colliders have not been removed. It can be given as `rows`."""
        found: NDArray[np.bool_] = _to_numpy(self.alive_buffer(), "alive", "bool")
        return found

    @property
    def layer(self) -> NDArray[np.uint64]:
        """A read-only copy of the layers. Assign one value for all the colliders, or a list with one for each."""
        found: NDArray[np.uint64] = _to_numpy(self._members.read_filters(True), "layer", "uint64")
        return found

    @layer.setter
    def layer(self, values: int | Numbers) -> None:
        self._write("layer", values, convert.bits)

    @property
    def mask(self) -> NDArray[np.uint64]:
        """A read-only copy of the masks. Assign one value for all the colliders, or a list with one for each."""
        found: NDArray[np.uint64] = _to_numpy(self._members.read_filters(False), "mask", "uint64")
        return found

    @mask.setter
    def mask(self, values: int | Numbers) -> None:
        self._write("mask", values, convert.bits)

    def rows(self, ids: Numbers | int) -> NDArray[np.int64]:
        """Return the row of each id, in an array of the same shape; -1 for an id from outside the batch."""
        numpy = arrays.numpy("batch.rows")
        convert.check_unmasked(ids, "ids")
        given = numpy.asarray(list(ids) if isinstance(ids, Iterator) else ids)
        if given.size and given.dtype.kind not in "iu":
            raise TypeError(f"ids must hold whole numbers, not {brief(ids)}")
        rows = given.astype("int64") - self._first_id()
        found: NDArray[np.int64] = numpy.where((rows >= 0) & (rows < len(self)), rows, -1)
        return found

    def _first_id(self) -> int:
        return self[0].id if self else 0

    def __len__(self) -> int:
        return len(self._members.colliders)

    @overload
    def __getitem__(self, row: int) -> Collider[Data]: ...
    @overload
    def __getitem__(self, row: slice) -> list[Collider[Data]]: ...
    def __getitem__(self, row: int | slice) -> Any:
        try:
            return self._members.colliders[row]
        except IndexError:
            raise IndexError(f"row {row} is out of range: the batch has {len(self)} colliders") from None

    def __iter__(self) -> Iterator[Collider[Data]]:
        colliders: list[Any] = self._members.colliders
        return iter(colliders)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} colliders>"

    def __reduce__(self) -> tuple[Any, ...]:
        return stored.load_batch, (type(self), self._members.store.world, list(self))


def _to_numpy(values: array[Any], name: str, dtype: str) -> Any:
    return arrays.read_only(arrays.numpy(f"batch.{name}").frombuffer(values, dtype))


def _is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, int)) and getattr(value, "ndim", 1) > 0


def _check_ordered(value: object, name: str) -> None:
    if isinstance(value, (Mapping, set, frozenset)):
        joined = "; join several layers with |" if name in ("layer", "mask") else ""
        raise TypeError(
            f"{name} must be one value for all the colliders or a list with one for each, "
            f"not the {type(value).__name__} {brief(value)}{joined}"
        )


def _is_one_each(name: str, value: Any, count: int) -> bool:
    if name == "data":  # any object can be data, so only a list, an array or a range is spread
        if isinstance(value, (Iterator, ValuesView)) or (type(value) is tuple and len(value) == count > 0):
            raise ValueError(
                f"data is {brief(value)}, which could be shared or hold one item for each collider; "
                f"pass [data] * {count} to share it, or list(data) to split it"
            )
        return isinstance(value, (list, range, array)) or getattr(value, "ndim", 0) > 0
    _check_ordered(value, name)
    if name in ("one_way", "surface_motion") and hasattr(value, "__len__") and _is_many(value):
        return len(value) != 2 or any(side is None or _is_many(side) for side in value)
    return _is_many(value)


def add_many(store: Store, shapes: Any, positions: Any, angles: Any, options: dict[str, Any]) -> Batch[Any]:
    unknown = sorted(options.keys() - set(lifetime.Options._fields))
    if unknown:
        raise TypeError(f"add_many has no option {unknown[0]!r}; the options are {', '.join(lifetime.Options._fields)}")
    places = arrays.flat(positions, "positions", 2)
    count = len(places) // 2
    lifetime.check_room(store, count)
    turned = arrays.numbers(0.0 if angles is None else angles, "angles", count, "positions")

    shared = {}
    each: dict[str, list[Any]] = {}
    for name, value in options.items():
        convert.check_open(value, name)
        if _is_one_each(name, value, count):
            each[name] = list(value) if name == "data" else arrays.as_list(value, name)
        else:
            shared[name] = value
    _check_ordered(shapes, "shapes")
    convert.check_open(shapes, "shapes")
    if not isinstance(shapes, Solid) and not is_rect(shapes) and _is_many(shapes):
        each["shape"] = [shape if isinstance(shape, Shape) else as_shape(shape, "each of shapes") for shape in shapes]
        shapes = Point((0, 0))  # each row replaces it
    for name, values in each.items():
        arrays.check_length(len(values), count, "shapes" if name == "shape" else name, "positions")
    made = members.add_many(store, places, turned, as_shape(shapes, "shapes"), lifetime.Options(**shared), each)
    batch: Batch[Any] = Batch.__new__(Batch)
    batch._members = made
    return batch
