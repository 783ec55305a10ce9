"""`draw` and `to_svg`: choose the painter, fit the view, and hand over what is visible."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from .._shapes.base import RectLike
from .._shapes.rectangles import AABB
from .._values.vec2 import PointLike
from ._painters import svg
from ._pictures import views
from ._pictures.monitor import Monitor
from ._pictures.picture import Drawable, Picture, read_size
from ._pictures.projections import project

# ruff: noqa: PLC0415 - a painter imports its library, so it is loaded only for a target of its kind

_NATURAL_SIZES = (200, 2000)  # a view whose longer side is in this range is one pixel a unit in SVG
_DEFAULT_SIZE = 480
_PANEL_SIZE = (246, 136)


def draw(
    target: Any,
    world_or_shapes: Drawable | Picture,
    *,
    view: AABB | RectLike | None = None,
    bounds: bool = False,
    index: bool = False,
    contacts: bool = True,
    monitor: Monitor | None = None,
) -> None:
    """Paint a world, some shapes, a path, a `Navigator`'s outline or a `Picture` on `target`.

    The target is a pygame `Surface`, an arcade or pyglet window, a Canvas 2D context or Matplotlib `Axes`.

    Shapes are outlined by state: red when colliding, else grey when disabled, yellow for a sensor, green when static,
    and blue. `contacts` adds contact points and normals, `bounds` each one's box, `index` the grid's cells or the
    quadtree's leaves, and `monitor` its graph. Coordinates are the target's own, unless `view` gives the part of the
    world to fit to it.
    """
    view = _chosen_view(world_or_shapes, view)
    compose = partial(_compose, world_or_shapes, bounds, index, contacts, monitor)
    if _is_a(target, "pygame", "Surface"):
        from ._painters.surface.surface import SurfacePainter

        _paint(SurfacePainter(target), view, compose)
    elif _is_a(target, "pyodide.ffi", "JsProxy") and hasattr(target, "beginPath"):
        from ._painters.canvas.canvas import CanvasPainter

        _paint(CanvasPainter(target), view, compose)
    elif _is_a(target, "pyglet.window", "BaseWindow") or _is_a(target, "arcade", "View"):
        from ._painters.window.window import painter_for

        with painter_for(target.window if _is_a(target, "arcade", "View") else target) as painter:
            _paint(painter, view, compose)
    elif _is_a(target, "matplotlib.axes", "Axes"):
        from ._painters import axes

        picture = compose(views.sides(view), True)
        axes.paint(target, picture._items, view, picture._background)
    else:
        raise TypeError(
            "target must be a pygame Surface (without pygame: pip install pygame-ce), an arcade or pyglet "
            'window, Matplotlib Axes (pip install "carom[matplotlib]") or, under Pyodide, a Canvas 2D context from '
            f"canvas.getContext('2d'), not a {type(target).__name__}; for SVG, which needs no target, use to_svg()"
        )


def to_svg(
    world_or_shapes: Drawable | Picture,
    *,
    view: AABB | RectLike | None = None,
    bounds: bool = False,
    index: bool = False,
    contacts: bool = True,
    monitor: Monitor | None = None,
    size: PointLike | None = None,
) -> str:
    """Return what `draw` would paint as an SVG document, with y pointing down.

    Without `view` it shows everything. `size` is the width and height in pixels.
    """
    view = _chosen_view(world_or_shapes, view)
    picture = _compose(world_or_shapes, bounds, index, contacts, monitor, views.sides(view), True)
    view = view or views.around(picture._items)
    width, height = _natural_size(view) if size is None else read_size(size)
    if monitor is not None and size is None:
        width, height = max(width, _PANEL_SIZE[0]), max(height, _PANEL_SIZE[1])
    projection = views.fitted(view, width, height)
    return svg.document(*project(picture._items, projection), projection, width, height, picture._background)


def _paint(painter: Any, view: AABB | None, compose: Callable[[views.Box, bool], Picture]) -> None:
    projection = painter.projection(view)
    picture = compose(views.sides(view) or views.region(projection), False)
    painter.paint(picture._items, projection, picture._background)


def _compose(
    things: Any, bounds: bool, index: bool, contacts: bool, monitor: Any, region: views.Box | None, tint: bool
) -> Picture:
    picture = Picture()
    picture._debug(things, region, bounds, index, contacts, monitor, tint)
    return picture


def _chosen_view(things: object, view: object) -> AABB | None:
    return things.view if view is None and isinstance(things, Picture) else views.read_view(view)


def _natural_size(view: AABB) -> tuple[float, float]:
    longer = max(view.width, view.height)
    scale = 1.0 if _NATURAL_SIZES[0] <= longer <= _NATURAL_SIZES[1] else _DEFAULT_SIZE / longer
    return max(view.width * scale, 1.0), max(view.height * scale, 1.0)


def _is_a(target: object, module: str, name: str) -> bool:
    """Test the type without importing: whoever has such a target has imported its module."""
    return isinstance(target, getattr(sys.modules.get(module), name, ()))
