"""Outlines, in a shape's own coordinates: paths of corners and true arcs.

Areas wind from +x toward +y and holes the other way, so the nonzero rule fills a compound as one solid.
"""

from __future__ import annotations

import math
from array import array
from itertools import count
from typing import Any

AREA, HOLE, LINE, DOT = range(4)
DOT_RADIUS = 2.5  # pixels
CHORD_ERROR = 0.2  # how far, in pixels, a chord may stray from its arc
_ids = count()


class Path:
    """Nodes joined by straight lines. A node is (x, y, radius, start, sweep): an arc, or with no radius a corner."""

    __slots__ = ("disc_radius", "nodes", "points", "points_scale", "role")

    def __init__(self, role: int, nodes: list[Any]) -> None:
        self.role = role
        self.nodes = nodes
        self.disc_radius: float = nodes[0][2] if len(nodes) == 1 else 0.0
        self.points: list[complex] = []
        self.points_scale = -1.0

    def flattened(self, scale: float) -> list[complex]:
        """Return the corners, with enough along each arc to look round at `scale` pixels a unit."""
        if not 0.5 * self.points_scale <= scale <= self.points_scale:
            points = []
            for x, y, radius, start, sweep in self.nodes:
                if not radius:
                    points.append(complex(x, y))
                    continue
                steps = math.ceil(sweep * math.sqrt(1.25 * scale * radius / (8 * CHORD_ERROR)))
                for step in range(steps + 1):
                    points.append(arc_point(x, y, radius, start + sweep * step / max(steps, 1)))
            self.points, self.points_scale = points, 1.25 * scale
        return self.points


class Figure:
    """Some paths and a box around them. A hole follows the area that it is cut from."""

    __slots__ = ("half_height", "half_width", "has_holes", "middle", "numbers", "paths")

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths
        self.numbers: array[float] | None = None
        self.has_holes = False
        min_x = min_y = math.inf
        max_x = max_y = -math.inf
        for path in paths:
            self.has_holes = self.has_holes or path.role == HOLE
            for x, y, radius, _, _ in path.nodes:
                min_x, max_x = min(min_x, x - radius), max(max_x, x + radius)
                min_y, max_y = min(min_y, y - radius), max(max_y, y + radius)
        self.middle = complex(0.5 * (min_x + max_x), 0.5 * (min_y + max_y))
        self.half_width, self.half_height = 0.5 * (max_x - min_x), 0.5 * (max_y - min_y)

    def as_numbers(self) -> array[float]:
        """Return the paths as `painter.js` reads them: a length, a bounding circle, an id, then each path."""
        if self.numbers is None:
            numbers = [
                self.middle.real,
                self.middle.imag,
                math.hypot(self.half_width, self.half_height),
                next(_ids),
            ]
            for path in self.paths:
                numbers += path.role, len(path.nodes)
                for node in path.nodes:
                    numbers += node
            self.numbers = array("d", [len(numbers) + 1, *numbers])
        return self.numbers


def arc_point(x: float, y: float, radius: float, angle: float) -> complex:
    return complex(x + radius * math.cos(angle), y + radius * math.sin(angle))


def polyline(role: int, points: Any) -> Path:
    return Path(role, [(x, y, 0.0, 0.0, 0.0) for x, y in points])


def box(role: int, min_x: float, min_y: float, max_x: float, max_y: float) -> Path:
    return polyline(role, ((min_x, min_y), (max_x, min_y), (max_x, max_y), (min_x, max_y)))
