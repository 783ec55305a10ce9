"""2D collision detection for games and interactive graphics.

>>> import carom
>>> ball = carom.Circle((0, 0), 5)
>>> ball.contact(carom.AABB(3, -10, 20, 20)).push
Vec2(-2.0, 0.0)
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from ._index.options import Grid, Quadtree
from ._motion.mover import Mover
from ._motion.result import Move
from ._native.runtime import COMPILED as _COMPILED
from ._shapes.base import RectLike, Shape, ShapeLike
from ._shapes.composites import Compound, Polyline
from ._shapes.polygon import Polygon
from ._shapes.rectangles import AABB, OBB
from ._shapes.sector import Sector
from ._shapes.strokes import Capsule, Circle, Point, Segment
from ._tiles import tiles
from ._trace import trace
from ._values.errors import BusyError, CaromError, LevelError, LimitError, RemovedError, ShapeError, StateError
from ._values.results import Contact, Hit
from ._values.vec2 import PointLike, Vec2
from ._world.batch import Batch
from ._world.collider import Collider
from ._world.events import ALL, Events
from ._world.reports import ContactArrays, RayArrays, Schedule, Stats
from ._world.world import Snapshot, World

__version__ = "0.1.0"

compiled: bool = _COMPILED
"""`True` when the native build is in use."""

__all__ = [
    "AABB",
    "ALL",
    "OBB",
    "Batch",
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
    "Point",
    "PointLike",
    "Polygon",
    "Polyline",
    "Quadtree",
    "RayArrays",
    "RectLike",
    "RemovedError",
    "Schedule",
    "Sector",
    "Segment",
    "Shape",
    "ShapeError",
    "ShapeLike",
    "Snapshot",
    "StateError",
    "Stats",
    "Vec2",
    "World",
    "compiled",
    "tiles",
    "trace",
]

if _TYPE_CHECKING:
    from . import debug as debug
    from . import pygame as pygame
    from . import tiled as tiled
else:

    def __getattr__(name: str) -> object:
        """Load the larger submodules at first use, so that `import carom` stays quick."""
        if name not in ("debug", "pygame", "tiled"):
            raise AttributeError(f"module 'carom' has no attribute {name!r}")
        return __import__(f"carom.{name}", fromlist=["_"])


# Pickles and tracebacks then name the public place, so the private layout stays free to change.
for _name in __all__:
    if isinstance(globals().get(_name), type):
        globals()[_name].__module__ = __name__
