"""Ground of any shape that a game carves and fills.

As in a tile map, each chunk is a collider, and an edit gives it a new shape. The shapes are the only record of the
ground, so snapshots and pickles of the world hold it with no help.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._shapes.stored import FORMAT
from . import carving, stored
from .chunked import Chunked, read_options
from .tile_settings import ChunkSettings

if TYPE_CHECKING:
    from .._shapes.base import ShapeLike
    from .._shapes.composites import Compound
    from .._shapes.polygon import Polygon
    from .world import World


class Terrain(Chunked):
    """Ground of any shape in a world, made by `World.add_terrain`. An edit costs by its own size, not the terrain's.

    Iterating gives its colliders, and the `data` of each is this terrain. The options of `add_terrain` are attributes,
    which can be assigned.

    >>> from carom import AABB, Circle, World
    >>> world = World()
    >>> ground = world.add_terrain(AABB(0, 100, 800, 200))
    >>> ground.carve(Circle((400, 100), 30))
    >>> world.raycast((400, 0), (400, 300)).point
    Vec2(400.0, 130.0)
    """

    __module__ = "carom"
    __slots__ = ()
    _NAME = "terrain"

    def __init__(self) -> None:
        raise TypeError("a Terrain is made by world.add_terrain(shape), not by hand")

    @property
    def shape(self) -> Polygon | Compound | None:
        """All the ground, without seams, or `None` if there is none. Each reading joins the chunks anew."""
        return carving.joined(collider.shape for _, collider in sorted(self._alive().items()))

    def carve(self, shape: ShapeLike, *, tolerance: float | None = None) -> None:
        """Take a shape out of the ground. Arcs become lines within `tolerance`, as in `Polygon.ellipse`."""
        self._edit(shape, tolerance, filling=False)

    def fill(self, shape: ShapeLike, *, tolerance: float | None = None) -> None:
        """Add a shape to the ground, anywhere. Arcs become lines within `tolerance`, as in `Polygon.ellipse`."""
        self._edit(shape, tolerance, filling=True)

    def _edit(self, shape: ShapeLike, tolerance: float | None, filling: bool) -> None:
        edit = carving.Edit(shape, tolerance, filling, self._collider_of)
        layout = edit.plan(self._settings.layout)  # all that can fail, before anything changes
        if layout is not self._settings.layout:
            self._settings_to_write().layout = layout
        for cell, pieces in edit.changes:
            if len(pieces) > 1:
                self._hand_down(cell, list(pieces))
            for part, piece in pieces.items():
                self._assign(part, piece)

    def _hand_down(self, cell: Any, parts: list[Any]) -> None:
        """Remove the collider of a chunk that splits, and give the parts whatever set it apart."""
        self._assign(cell, None)
        if cell in self._settings.own:
            own = self._settings_to_write().own
            settings = own.pop(cell)
            own.update({part: ChunkSettings.of(*settings) for part in parts})

    def __repr__(self) -> str:
        return f"<Terrain of {len(self._alive())} colliders>"

    def __reduce__(self) -> tuple[Any, ...]:
        settings = self._settings
        return stored.load_terrain, (FORMAT, type(self), settings.layout, settings.common.options), self._state()

    def _load(self, layout: Any, options: dict[str, Any]) -> None:
        self._start(carving.checked(layout), options, None)


def add_terrain(world: World[Any], shape: ShapeLike | None, options: dict[str, Any]) -> Terrain:
    data, options = read_options(world, options, "add_terrain")
    terrain = Terrain.__new__(Terrain)
    terrain._start(None, options, data)
    terrain._join(world)
    if shape is not None:
        terrain.fill(shape)
    return terrain
