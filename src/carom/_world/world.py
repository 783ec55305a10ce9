"""A collection of colliders that can be asked what touches what."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from .._broadphase import options
from .._broadphase.options import IndexChoice
from .._native import thread_pool
from .._values import arrays, convert
from .._values.errors import brief
from .._values.generic import Data
from . import stored
from .collider import Collider
from .events import ALL, Events, Pair
from .pairs import listing
from .pairs.pair_cache import PairCache
from .pairs.pair_search import PairSearch
from .queries import drawing
from .queries.context import QueryContext
from .reports import ContactArrays, Schedule, Stats
from .saving import snapshots
from .saving.snapshots import Snapshot
from .step.stepper import Stepper
from .storage import ignoring, lifetime
from .storage.store import Store
from .world_queries import Queries

if TYPE_CHECKING:
    import weakref

    import numpy as np
    from numpy.typing import NDArray

    from .._motion.crowd.separation import Separation
    from .._motion.workspace import Workspace
    from .._shapes.base import ShapeLike
    from .._tiles.rows import Rows
    from .._values.vec2 import PointLike
    from .batch import Batch, Numbers
    from .chunked import Chunked
    from .navigation.navigator import Navigator
    from .terrain import Terrain
    from .tile_map import TileMap


class World(Queries[Data]):
    """A collection of colliders. It has no boundary and needs no reindexing: a query sees every earlier change.

    `index` and `threads` change the speed, never an answer. `max_pairs` is the most pairs that may overlap at once.

    >>> from carom import Circle
    >>> world = World()
    >>> ship = world.add(Circle((0, 0), 5), data="ship")
    >>> rock = world.add(Circle((0, 0), 5), position=(8, 0), data="rock")
    >>> [(a.data, b.data) for a, b in world.pairs()]
    [('ship', 'rock')]
    """

    __slots__ = (
        "__weakref__",
        "_index",
        "_max_pairs",
        "_schedule",
        "_separation",
        "_stepper",
        "_store",
        "_threads",
        "_tile_maps",
        "_workspace",
    )

    def __init__(
        self,
        index: IndexChoice = "auto",
        schedule: Schedule | None = None,
        threads: int | None = None,
        max_pairs: int = 50_000_000,
    ) -> None:
        self._start(index, schedule, threads, max_pairs)

    def _start(self, index: IndexChoice, schedule: Schedule | None, threads: int | None, max_pairs: int) -> None:
        if hasattr(self, "_store"):
            raise TypeError("this World is already set up; use clear() to empty it, or make a new one")
        self._store: Store = Store(self, Collider)
        self._cache = PairCache(self._store, PairSearch(self._store))
        self._stepper, self._context = Stepper(self._store, self._cache), QueryContext(self._store)
        self._tile_maps: weakref.WeakSet[Chunked] | None = None  # whose options snapshots must hold
        self._workspace: Workspace | None = None  # which its movers share
        self._separation: Separation | None = None
        self._set_limits(threads, max_pairs)
        self.index, self.schedule = index, schedule

    def _set_limits(self, threads: int | None, max_pairs: int) -> None:
        threads = None if threads is None else convert.whole(threads, "threads", 1)
        max_pairs = convert.whole(max_pairs, "max_pairs", 0)
        self._cache.search.configure(thread_pool.size(threads), min(max_pairs, 2_000_000_000))
        self._threads, self._max_pairs = threads, max_pairs

    @property
    def index(self) -> IndexChoice:
        """`"auto"`, `"grid"`, `"quadtree"`, `"brute"`, a `Grid` or a `Quadtree`. It can be assigned at any time."""
        return self._index

    @index.setter
    def index(self, index: IndexChoice) -> None:
        options.check(index)
        self._store.set_index(index)
        self._index = index

    @property
    def schedule(self) -> Schedule | None:
        """The `Schedule` by which `step` tests slow colliders less often, or `None` to test them at every step."""
        return self._schedule

    @schedule.setter
    def schedule(self, schedule: Schedule | None) -> None:
        if schedule is None:
            self._stepper.set_schedule(1, 0.0)
        elif isinstance(schedule, Schedule):
            self._stepper.set_schedule(min(schedule.every, 1 << 60), schedule.slow)
        else:
            raise TypeError(f"schedule must be Schedule(every, slow) or None, not {brief(schedule)}")
        self._schedule = schedule

    @property
    def threads(self) -> int | None:
        """The most threads that a large call may use; `None` means one for each core, up to 8."""
        return self._threads

    @threads.setter
    def threads(self, threads: int | None) -> None:
        self._set_limits(threads, self._max_pairs)

    @property
    def max_pairs(self) -> int:
        """The most pairs that may overlap, on all layers together, before a call raises `LimitError`."""
        return self._max_pairs

    @max_pairs.setter
    def max_pairs(self, max_pairs: int) -> None:
        self._set_limits(self._threads, max_pairs)

    @property
    def stats(self) -> Stats:
        """Counts and timings of the last call of `pairs`, `pair_ids` or `step`."""
        return Stats(*self._cache.search.statistics())

    def add(
        self,
        shape: ShapeLike,
        position: PointLike = (0, 0),
        angle: float = 0.0,
        *,
        data: Data | None = None,
        layer: int = 1,
        mask: int = ALL,
        static: bool = False,
        sensor: bool = False,
        fast: bool = False,
        one_way: PointLike | None = None,
        bounce: float | None = None,
        enabled: bool = True,
        surface_motion: PointLike | None = None,
        parent: Collider[Data] | None = None,
    ) -> Collider[Data]:
        """Add a shape, turned about its origin by `angle` and then moved by `position`.

        Two colliders can pair if each one's `mask` includes a `layer` of the other, unless both are `static`.
        Every argument becomes an attribute of the collider, which can be assigned. With a `parent`, the pose given is
        in the parent's frame, and the collider follows the parent.
        """
        chosen = data, layer, mask, static, sensor, fast, one_way, bounce, enabled, surface_motion, parent
        collider: Collider[Data] = lifetime.add(self._store, shape, position, angle, chosen)
        return collider

    def add_many(
        self,
        shapes: ShapeLike | Iterable[ShapeLike],
        positions: Numbers,
        angles: Numbers | float | None = None,
        **options: Any,
    ) -> Batch[Data]:
        """Add a collider at each position.

        Pass one shape for all the colliders, or a list with one for each. The options of `add` work the same way.
        """
        from . import batch  # noqa: PLC0415 - it is slow to load, as are tile maps

        return batch.add_many(self._store, shapes, positions, angles, options)

    def add_tiles(
        self,
        rows: Rows,
        size: float | PointLike,
        *,
        solid: Any = None,
        y_up: bool = False,
        **options: Any,
    ) -> TileMap:
        """Add a grid of cells that the game can dig and build. `rows`, `size`, `solid` and `y_up` are as for `tiles`.

        The options are those of `add`, but the map is static by default, and `data` becomes the map's own.
        """
        from . import tile_map  # noqa: PLC0415

        return tile_map.add_tiles(self, rows, size, solid, y_up, options)

    def add_terrain(self, shape: ShapeLike | None, **options: Any) -> Terrain:
        """Add ground of any shape, which the game can `carve` and `fill`. With `None`, it starts empty.

        The options are those of `add`, but the terrain is static by default, and `data` becomes the terrain's own.
        """
        from . import terrain  # noqa: PLC0415

        return terrain.add_terrain(self, shape, options)

    def separate(self, layer: int, *, passes: int = 4, blocked_by: int = ALL) -> None:
        """Push apart the colliders on these layers that overlap, as `Batch.separate` does, whoever added them.

        Those that are static, disabled or children are left where they are.
        """
        from .._motion.crowd import separation  # noqa: PLC0415
        from .._motion.settings import Options, Settings  # noqa: PLC0415

        layers, count = convert.bits(layer, "layer"), separation.read_passes(passes)
        self._separation = self._separation or separation.Separation(self._store)
        self._separation.separate_layer(layers, count, Settings(Options(blocked_by=blocked_by)))

    def navigator(self, radius: float, blocked_by: int = ALL) -> Navigator:
        """Return a finder of paths for a circle of this radius, among the enabled static solids on those layers."""
        from .navigation import navigator  # noqa: PLC0415

        return navigator.make(self, radius, blocked_by)

    def remove(self, collider: Collider[Data] | Iterable[Collider[Data]]) -> None:
        """Remove a collider, or each one in a batch, a list or any other iterable.

        Children are removed with their parents. It is safe while iterating, and does nothing to a collider that is
        already removed.
        """
        many = not isinstance(collider, (Collider, str, bytes)) and isinstance(collider, Iterable)
        lifetime.remove(self._store, list(collider) if many else [collider])  # type: ignore[arg-type]

    def clear(self) -> None:
        """Remove every collider. Their ids are not used again."""
        lifetime.remove(self._store, list(filter(None, self._store.handles)))

    def ignore_pair(
        self, a: Collider[Data] | TileMap | Terrain, b: Collider[Data] | TileMap | Terrain, ignore: bool = True
    ) -> None:
        """Make two colliders neither pair nor block each other, until one is removed or `ignore=False` undoes it.

        A `query`, `nearest` or `sweep` that one of them asks leaves out the other. A tile map or a terrain stands for
        all the colliders that it has, now or later.
        """
        if not (isinstance(a, Collider) and isinstance(b, Collider)):
            from . import chunked  # noqa: PLC0415

            if isinstance(a, chunked.Chunked) or isinstance(b, chunked.Chunked):
                return chunked.ignore_pair(self, a, b, ignore)
        ignoring.ignore_pair(self._store, a, b, ignore)

    def explain(self, a: Collider[Data], b: Collider[Data]) -> str:
        """Say in a sentence what keeps two colliders from pairing, or from blocking each other."""
        from . import explaining  # noqa: PLC0415

        return explaining.explain(self._store, a, b)

    def get(self, id: int) -> Collider[Data] | None:
        """Return the collider with that id, or `None` if there is none or it has been removed."""
        collider: Collider[Data] | None = lifetime.get(self._store, convert.whole(id, "id", -(1 << 63)))
        return collider

    def __len__(self) -> int:
        return self._store.live

    def __iter__(self) -> Iterator[Collider[Data]]:
        """Iterate over the present colliders in order of id, skipping any that is removed during the loop."""
        return (collider for collider in self._store.handles[:] if collider is not None and collider.alive)

    def __contains__(self, collider: object) -> bool:
        return isinstance(collider, Collider) and collider.alive and collider._store is self._store

    def pairs(self, first: int = ALL, second: int = ALL) -> list[Pair[Data]]:
        """Return every overlapping pair once, sorted by ids.

        Given layers, return only the pairs `(a, b)` with `a` on a layer in `first` and `b` on a layer in `second`.
        """
        return listing.pairs(self._cache, convert.bits(first, "first"), convert.bits(second, "second"))

    def pair_ids(self, first: int = ALL, second: int = ALL) -> NDArray[np.int64]:
        """Return `pairs` as an `(n, 2)` NumPy array of ids."""
        empty = arrays.numpy("pair_ids").empty
        found: NDArray[np.int64] = self._pair_ids(first, second, lambda count: empty(count, "int64")).reshape(-1, 2)
        return found

    def pair_buffer(self, first: int = ALL, second: int = ALL, *, typecode: Literal["q", "i", "d"] = "q") -> array[Any]:
        """Return `pairs` as a flat `array.array` of ids, two for each pair. It needs no NumPy.

        `typecode` is `"q"` for 64-bit integers, `"i"` for 32-bit ones or `"d"` for floats.
        """
        if typecode not in ("q", "i", "d"):
            raise ValueError(f"typecode must be 'q', 'i' or 'd', not {brief(typecode)}")
        found: array[Any] = self._pair_ids(first, second, lambda count: array("q", [0]) * count)
        return found if typecode == "q" else listing.converted(found, typecode)

    def _pair_ids(self, first: int, second: int, make: Any) -> Any:
        return listing.pair_ids(self._cache, convert.bits(first, "first"), convert.bits(second, "second"), make)

    def contact_arrays(self, first: int = ALL, second: int = ALL) -> ContactArrays:
        """Return the contact of each pair that `pairs` gives, as NumPy arrays."""
        first, second = convert.bits(first, "first"), convert.bits(second, "second")
        return ContactArrays(*listing.contacts(self._cache, self._context.scratch, first, second))

    def step(self) -> Events[Data]:
        """Return the pairs that have entered, stayed and exited since the last step. Call it once a frame."""
        events: Events[Data] = Events.__new__(Events)
        events._outcome = self._stepper.step()
        self._stepper.reported()
        return events

    def snapshot(self) -> Snapshot:
        """Record the colliders, the touching pairs and the state of movers and tile maps, for `restore`."""
        snapshot = snapshots.capture(self._store, self._stepper)
        snapshot._tile_maps = [(tiles, tiles._capture()) for tiles in self._tile_maps] if self._tile_maps else ()
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Put this world back to a snapshot. Colliders added since are removed, and those removed since come back."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"snapshot must come from world.snapshot(), not {brief(snapshot)}")
        snapshots.restore(self._store, self._stepper, snapshot._rows, snapshot._step)
        for tiles, settings in snapshot._tile_maps:
            tiles._settings = settings

    @staticmethod
    def _spare() -> World[Any]:
        return World()

    def _cells(self) -> list[tuple[float, float, float, float]]:
        return drawing.cells(self._store)

    def _in_view(self, min_x: float, min_y: float, max_x: float, max_y: float) -> list[Collider[Data]]:
        return drawing.in_view(self._store, min_x, min_y, max_x, max_y)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)} colliders, index={self.index!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return stored.reduce_world(self, World)

    def __setstate__(self, rest: dict[str, Any]) -> None:
        stored.finish_world(self, rest)

    def __copy__(self) -> NoReturn:
        raise TypeError("two worlds cannot share colliders; use copy.deepcopy(world), or snapshot() to roll back")
