"""2D collision detection for games and interactive graphics.

>>> import carom
>>> ball = carom.Circle((0, 0), 5)
>>> ball.contact(carom.AABB(3, -10, 20, 20)).push
Vec2(-2.0, 0.0)
"""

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

__version__ = "0.1.0"

compiled: bool = _COMPILED
"""`True` when the native build is in use."""

__all__ = [
    "AABB",
    "OBB",
    "BusyError",
    "Capsule",
    "CaromError",
    "Circle",
    "Compound",
    "Contact",
    "Hit",
    "LevelError",
    "LimitError",
    "Point",
    "PointLike",
    "Polygon",
    "Polyline",
    "RectLike",
    "RemovedError",
    "Sector",
    "Segment",
    "Shape",
    "ShapeError",
    "ShapeLike",
    "StateError",
    "Vec2",
    "compiled",
    "tiles",
    "trace",
]

# Pickles and tracebacks then name the public place, so the private layout stays free to change.
for _name in __all__:
    if isinstance(globals().get(_name), type):
        globals()[_name].__module__ = __name__
