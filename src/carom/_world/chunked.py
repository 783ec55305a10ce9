"""What tile maps and terrains share: a collider for each chunk that holds something, and options for them all."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Iterator
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, TypeVar, overload

from .._shapes.capsules import Point
from .._shapes.stored import guarded
from .._values import convert
from .._values.errors import RemovedError, brief
from .._values.vec2 import PointLike, Vec2
from .collider import Collider
from .storage import ignoring
from .tile_settings import OPTIONS, ChunkSettings, TileSettings, options_of

if TYPE_CHECKING:
    from .._shapes.base import Shape
    from .world import World

_Value = TypeVar("_Value")
_Given = TypeVar("_Given")


class _Option(Generic[_Value, _Given]):
    """An option of `World.add`, as an attribute of a whole map."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.__doc__ = f"The map's `{name}`. Assigning it sets all of the map's colliders, and those built later."

    @overload
    def __get__(self, chunked: None, owner: type) -> _Option[_Value, _Given]: ...
    @overload
    def __get__(self, chunked: Chunked, owner: type) -> _Value: ...
    def __get__(self, chunked: Chunked | None, owner: type) -> Any:
        return self if chunked is None else chunked._settings.common.options[self.name]

    def __set__(self, chunked: Chunked, value: _Given) -> None:
        chunked._set_option(self.name, value)


class Chunked:
    """A solid that is cut into chunks. The `data` of each chunk's collider is this object."""

    __slots__ = ("__weakref__", "_chunks", "_data", "_settings", "_world")

    _NAME: ClassVar[str]
    _world: World[Any]
    _settings: TileSettings
    _data: Any
    # The colliders that each chunk has had. At most one is alive, and a restore may revive any that a snapshot holds.
    _chunks: dict[Any, list[weakref.ref[Collider[Any]]]]

    layer = _Option[int, int]()
    mask = _Option[int, int]()
    static = _Option[bool, bool]()
    sensor = _Option[bool, bool]()
    fast = _Option[bool, bool]()
    enabled = _Option[bool, bool]()
    bounce = _Option[float | None, float | None]()
    one_way = _Option[Vec2 | None, PointLike | None]()
    surface_motion = _Option[Vec2 | None, PointLike | None]()

    @property
    def data(self) -> Any:
        """Your own object."""
        return self._data

    @data.setter
    def data(self, value: Any) -> None:
        self._data = value

    def __iter__(self) -> Iterator[Collider[Any]]:
        return iter(sorted(self._alive().values(), key=lambda collider: collider.id))

    def __contains__(self, item: object) -> bool:
        return any(item is collider for collider in self._alive().values())

    def _start(self, layout: Any, options: dict[str, Any], data: Any) -> None:
        self._settings, self._chunks, self._data = TileSettings(layout, ChunkSettings.of(options), {}), {}, data

    def _assign(self, chunk: Any, shape: Shape | None) -> None:
        collider = self._collider_of(chunk)
        if collider is not None and shape is not None:
            collider.shape = shape
        elif collider is not None:
            self._empty(chunk, collider)
        elif shape is not None:
            self._fill(chunk, shape)

    def _capture(self) -> TileSettings:
        self._settings.shared = True
        return self._settings

    def _settings_to_write(self) -> TileSettings:
        if self._settings.shared:
            self._settings = self._settings.copy()
        return self._settings

    def _empty(self, chunk: Any, collider: Collider[Any]) -> None:
        """Remove a chunk's collider, and remember whatever set it apart from the rest of the map."""
        options, ignored = options_of(collider), set(ignoring.ignored_by(self._world._store, collider))
        self._world.remove(collider)
        common = self._settings.common
        for other in common.ignored:
            if isinstance(other, Chunked) and ignored.issuperset(other):  # its later colliders are ignored too
                ignored = ignored.difference(other) | {other}
        if options != common.options or ignored != set(_present(common.ignored)):
            self._settings_to_write().own[chunk] = ChunkSettings.of(options, ignored)

    def _fill(self, chunk: Any, shape: Shape) -> None:
        options, ignored = self._settings.own.get(chunk, self._settings.common)
        collider = self._world.add(shape, data=self, **options)
        self._adopt(chunk, collider, ignored)
        if chunk in self._settings.own:
            del self._settings_to_write().own[chunk]

    def _adopt(self, chunk: Any, collider: Collider[Any], ignored: Iterable[Any]) -> None:
        held = [earlier for earlier in self._chunks.get(chunk, ()) if earlier() is not None]
        self._chunks[chunk] = [weakref.ref(collider), *held]
        for other in _present(ignored):
            for partner in _colliders_of(other):
                self._world.ignore_pair(collider, partner)

    def _set_option(self, name: str, value: Any) -> None:
        value = checked(self._world, self._settings.common.options | {name: value})[name]
        for collider in self:
            setattr(collider, name, value)
        for settings in self._settings_to_write().every():
            settings.options[name] = value

    def _join(self, world: World[Any]) -> None:
        self._world = world
        if world._tile_maps is None:
            world._tile_maps = weakref.WeakSet()
        world._tile_maps.add(self)

    def _alive(self) -> dict[Any, Collider[Any]]:
        return {chunk: collider for chunk in self._chunks if (collider := self._collider_of(chunk)) is not None}

    def _collider_of(self, chunk: Any) -> Collider[Any] | None:
        for reference in self._chunks.get(chunk, ()):
            if (collider := reference()) is not None and collider.alive:
                return collider
        return None

    def _state(self) -> tuple[Any, ...]:
        settings = self._settings
        own = {chunk: (options, _present(ignored)) for chunk, (options, ignored) in settings.own.items()}
        return self._world, self._alive(), self._data, _present(settings.common.ignored), own

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        def read() -> None:
            world, colliders, self._data, *rest = state
            ignored, own = rest or ((), {})  # format 2 has neither
            self._join(world)
            settings = self._settings
            settings.common = ChunkSettings.of(checked(world, settings.common.options), ignored)
            settings.own = {chunk: ChunkSettings.of(*kept) for chunk, kept in own.items()}
            self._chunks = {chunk: [weakref.ref(collider)] for chunk, collider in colliders.items()}

        guarded(self._NAME, read)

    def __copy__(self) -> NoReturn:
        raise TypeError(f"two {self._NAME}s cannot share colliders; use copy.deepcopy, which copies the world too")


def read_options(world: World[Any], options: dict[str, Any], caller: str) -> tuple[Any, dict[str, Any]]:
    """Return the user's data, and every other option."""
    data = options.pop("data", None)
    if unknown := sorted(options.keys() - set(OPTIONS)):
        raise TypeError(f"{caller} has no option {unknown[0]!r}; the options are data, {', '.join(OPTIONS)}")
    return data, checked(world, {"static": True} | options)


def checked(world: World[Any], options: dict[str, Any]) -> dict[str, Any]:
    """Return every option as a collider has it. They are tried in a spare world, since a map may have no collider."""
    return options_of(world._spare().add(Point((0, 0)), **options))


def _colliders_of(item: Collider[Any] | Chunked) -> list[Collider[Any]]:
    return list(item) if isinstance(item, Chunked) else [item]


def _present(ignored: Iterable[Any]) -> list[Any]:
    """Return the colliders that remain, by id, and then the maps."""
    maps = [other for other in ignored if isinstance(other, Chunked)]
    colliders = [other for other in ignored if not isinstance(other, Chunked) and other.alive]
    return sorted(colliders, key=lambda collider: collider.id) + maps


def ignore_pair(world: World[Any], a: Any, b: Any, ignore: Any) -> None:
    """Do what `World.ignore_pair` does, where one or both are maps."""
    on = convert.switch(ignore, "ignore")
    for name, item in ("a", a), ("b", b):
        if not isinstance(item, (Collider, Chunked)):
            raise TypeError(f"{name} must be a Collider, a TileMap or a Terrain, not {brief(item)}")
        if item._world is not world if isinstance(item, Chunked) else item.alive and item not in world:
            raise ValueError(f"{name} is {brief(item)}, which belongs to another world")
    tiles, other = (a, b) if isinstance(a, Chunked) else (b, a)
    if other is tiles or (not isinstance(other, Chunked) and other in tiles):
        raise ValueError(f"a and b are both of {brief(tiles)}; give a collider or a map from outside it")
    if on and not isinstance(other, Chunked) and not other.alive:
        raise RemovedError(f"collider {other.id} has been removed, so what it ignores cannot change")
    for collider, partner in product(tiles, _colliders_of(other)):
        world.ignore_pair(collider, partner, on)
    for one, another in (a, b), (b, a):
        for settings in one._settings_to_write().every() if isinstance(one, Chunked) else ():
            (settings.ignored.add if on else settings.ignored.discard)(another)
