"""Fitting a view to a target."""

import math
from typing import Any

from ..._shapes.rectangles import AABB
from ..._shapes.solid import is_rect
from ..._values.errors import brief
from .figures import arc_point
from .marks import PANEL, SCENE, Label, expanded
from .projections import Projection

EVERYWHERE = complex(math.inf, math.inf)
CHARACTER_WIDTH = 0.6  # of a monospace face, as a fraction of its size
BASELINE = 0.8  # below the top of a line, likewise
LINE_SPACING = 1.25  # from one line to the next, likewise
FONT = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"

Box = tuple[float, float, float, float]


def read_view(view: Any) -> AABB | None:
    if view is None:
        return None
    if not isinstance(view, AABB) and not is_rect(view):
        raise TypeError(f"view must be an AABB or a rect, not {brief(view)}; use AABB(x, y, width, height)")
    box = view if isinstance(view, AABB) else AABB.from_rect(view)
    if min(box.width, box.height) < 1e-100:
        raise ValueError(f"view is {brief(view)}, which has no area; give it a width and a height")
    return box


def fitted(view: AABB, width: float, height: float, pixel: float = 1.0) -> Projection:
    """Return the projection that shows `view` in the middle of a target, as large as fits."""
    scale = min(width / view.width, height / view.height)
    size = complex(view.width, view.height) * scale
    corner = (complex(width, height) - size) / 2
    return Projection(complex(view.x, view.y), corner, scale, corner, corner + size, pixel)


def identity(low: complex, high: complex, pixel: float = 1.0) -> Projection:
    return Projection(0j, 0j, 1.0, low, high, pixel)


def sides(view: AABB | None, margin: float = 0.0) -> Box | None:
    if view is None:
        return None
    return view.min_x - margin, view.min_y - margin, view.max_x + margin, view.max_y + margin


def region(projection: Projection) -> Box:
    """Return what is visible, in picture coordinates."""
    low, high = projection.backward(projection.low), projection.backward(projection.high)
    return low.real, low.imag, high.real, high.imag


def around(items: list[Any]) -> AABB:
    """Return a view of everything, with a margin."""
    points = [point for item in expanded(items) if item.space != PANEL for point in _extremes(item)] or [0j]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    size = max(max(xs) - min(xs), max(ys) - min(ys))
    margin = max(0.05 * size if size > 1e-90 else 1.0, 1e-14 * max(map(abs, points)))
    return AABB._unchecked(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


def _extremes(item: Any) -> list[complex]:
    if item.space != SCENE:
        return [item.position]
    if isinstance(item, Label):
        width = CHARACTER_WIDTH * item.size * len(item.text)
        return [item.position - width * item.align, item.position + complex(width * (1 - item.align), item.size)]
    points = [
        item.position + item.rotation * arc_point(x, y, radius, start + sweep * step / 16)
        for path in item.figure.paths
        for x, y, radius, start, sweep in path.nodes
        for step in range(17 if radius else 1)
    ]
    half_line = complex(item.width, item.width) / 2
    return [point + side for point in points for side in (half_line, -half_line)] if half_line else points
