"""Everything that `carom` exports."""

from typing import TYPE_CHECKING

from ._broadphase.options import Grid, Quadtree
from ._native.runtime import COMPILED as _COMPILED
from ._shapes.base import RectLike, Shape, ShapeLike
from ._shapes.capsules import Capsule, Circle, Point, Segment
from ._shapes.composites import Compound, Polyline
from ._shapes.polygon import Polygon
from ._shapes.rectangles import AABB, OBB
from ._shapes.sector import Sector
from ._values.errors import BusyError, CaromError, LevelError, LimitError, RemovedError, ShapeError, StateError
from ._values.results import Contact, Hit
from ._values.vec2 import PointLike, Vec2
from ._world.collider import Collider
from ._world.events import ALL, Events
from ._world.reports import ContactArrays, RayArrays, Scan, Schedule, Stats
from ._world.saving.snapshots import Snapshot
from ._world.world import World

if TYPE_CHECKING:  # `carom.__getattr__` loads each of these at its first use
    from ._motion.crowd.batch_move import BatchMove
    from ._motion.mover import Mover
    from ._motion.result import Move
    from ._shapes.areas import fill
    from ._shapes.geo import from_geo
    from ._shapes.svg import svg_path
    from ._tiles import tiles
    from ._trace import trace
    from ._world.batch import Batch
    from ._world.navigation.navigator import Navigator
    from ._world.terrain import Terrain
    from ._world.tile_map import TileMap

compiled: bool = _COMPILED
"""`True` when the native build is in use."""

__all__ = [
    "AABB",
    "ALL",
    "OBB",
    "Batch",
    "BatchMove",
    "BusyError",
    "Capsule",
    "CaromError",
    "Circle",
    "Collider",
    "Compound",
    "Contact",
    "ContactArrays",
    "Events",
    "Grid",
    "Hit",
    "LevelError",
    "LimitError",
    "Move",
    "Mover",
    "Navigator",
    "Point",
    "PointLike",
    "Polygon",
    "Polyline",
    "Quadtree",
    "RayArrays",
    "RectLike",
    "RemovedError",
    "Scan",
    "Schedule",
    "Sector",
    "Segment",
    "Shape",
    "ShapeError",
    "ShapeLike",
    "Snapshot",
    "StateError",
    "Stats",
    "Terrain",
    "TileMap",
    "Vec2",
    "World",
    "compiled",
    "fill",
    "from_geo",
    "svg_path",
    "tiles",
    "trace",
]


def _shape_svg(shape: Shape) -> str:
    from .debug import to_svg  # noqa: PLC0415 - only notebooks need it

    return to_svg(shape, size=(240, 240))


def _world_svg(world: World[object]) -> str | None:
    from .debug import to_svg  # noqa: PLC0415

    return to_svg(world) if 0 < len(world) <= 20_000 else None  # more would stall the notebook


# Drawing builds on the core, so the core's classes get their notebook pictures here.
Shape._repr_svg_, World._repr_svg_ = _shape_svg, _world_svg  # type: ignore[attr-defined]

# Pickles and tracebacks then name the public place, so the private layout stays free to change.
# A class that is loaded later does this for itself.
for _name in __all__:
    if isinstance(globals().get(_name), type):
        globals()[_name].__module__ = "carom"
