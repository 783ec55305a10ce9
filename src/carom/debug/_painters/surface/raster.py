"""Marks as calls of `pygame.draw`: the hot loop of the pygame painter."""

from __future__ import annotations

from typing import Any

from ...._native import num, vec
from ..._pictures import colors
from ..._pictures.figures import AREA, DOT, DOT_RADIUS, HOLE, LINE, Path
from ..._pictures.marks import Mark
from .. import clipping

_CLEAR = (0, 0, 0, 0)


class Raster:
    """Paints on the clipped part of a surface."""

    __slots__ = ("circle", "colors", "high", "layer", "lines", "low", "polygon", "pygame", "surface")

    def __init__(self, pygame: Any, surface: Any) -> None:
        self.pygame, self.surface = pygame, surface
        self.circle, self.lines, self.polygon = pygame.draw.circle, pygame.draw.lines, pygame.draw.polygon
        clip = surface.get_clip()
        self.low, self.high = complex(*clip.topleft), complex(*clip.bottomright)
        self.colors: dict[int, Any] = {}
        self.layer: Any = None

    def paint(self, mark: Mark) -> None:
        figure = mark.figure
        scale = vec.length(mark.rotation)
        width = max(1, num.floor(min(mark.width, 1000.0) + 0.5))
        middle = mark.position + vec.rotate(figure.middle, mark.rotation)
        extent = scale * vec.length(vec.of(figure.half_width, figure.half_height))
        far = max(vec.largest(middle - self.low), vec.largest(middle - self.high)) + extent
        huge = extent > 1000 or far > 30000
        outlines = []
        for path in figure.paths:
            outlines.append(self.clipped_outline(path, mark, width) if huge else self.outline(path, mark, scale))
        if mark.fill:
            self.fill(mark, outlines, scale)
        self.stroke(mark, outlines, scale, width)

    def outline(self, path: Path, mark: Mark, scale: float) -> Any:
        """Return the path's pixels; for a disc, `None`."""
        return None if path.disc_radius else pixels(path.flattened(scale), mark.position, mark.rotation)

    def clipped_outline(self, path: Path, mark: Mark, width: int) -> Any:
        margin = vec.of(width + 8.0, width + 8.0)
        points = clipping.clipped(
            path, mark.position, mark.rotation, self.low - margin, self.high + margin, path.role < LINE
        )
        return pixels(points, vec.of(0.0, 0.0), vec.of(1.0, 0.0))

    def fill(self, mark: Mark, outlines: list[Any], scale: float) -> None:
        paths = mark.figure.paths
        # pygame neither blends nor cuts holes, so such shapes are drawn on a transparent layer first.
        layered = mark.figure.has_holes or mark.fill & 255 != 255
        target, color = self.clear_layer() if layered else self.surface, self.color(mark.fill)
        touched: list[Any] = []
        for index in fill_order(paths) if mark.figure.has_holes else range(len(paths)):
            path, points = paths[index], outlines[index]
            if index < 0:
                self.blend(touched)
            elif points is None:
                touched.append(self.disc(target, color, path, mark, path.disc_radius * scale, 0))
            elif path.role == AREA and len(points) > 2:
                touched.append(self.polygon(target, color, points))
            elif path.role == HOLE and len(points) > 2:
                self.polygon(target, _CLEAR, points)
                self.lines(target, color, True, points)
        if layered:
            self.blend(touched)

    def stroke(self, mark: Mark, outlines: list[Any], scale: float, width: int) -> None:
        line_color = mark.stroke or mark.fill
        if not line_color:
            return
        layered = line_color & 255 != 255
        target, color = self.clear_layer() if layered else self.surface, self.color(line_color)
        touched: list[Any] = []
        for index, path in enumerate(mark.figure.paths):
            points, closed = outlines[index], path.role < LINE
            if closed and not mark.stroke:
                continue
            if points is None:
                touched.append(self.disc(target, color, path, mark, path.disc_radius * scale + 0.5 * width, width))
            elif path.role == DOT:
                touched.append(self.circle(target, color, points[0], int(max(DOT_RADIUS, width / 2.0) + 0.5)))
            elif width <= 4:
                touched.append(self.lines(target, color, closed, points, width))
            else:
                self.thick_lines(target, color, points + points[:1] if closed else points, width, touched)
        if layered:
            self.blend(touched)

    def thick_lines(self, target: Any, color: Any, points: list[Any], width: int, touched: list[Any]) -> None:
        """Draw bars with round joints; pygame's own thick lines are thin on slopes and open at corners."""
        last = vec.of(points[0][0] + 0.5, points[0][1] + 0.5)
        for point in points:
            here = vec.of(point[0] + 0.5, point[1] + 0.5)
            side = vec.scale(vec.left(vec.unit(here - last)), 0.5 * width - 0.5)
            bar = [pixel(last + side), pixel(here + side), pixel(here - side), pixel(last - side)]
            touched.append(self.polygon(target, color, bar))
            touched.append(self.circle(target, color, point, width // 2))
            last = here

    def disc(self, target: Any, color: Any, path: Path, mark: Mark, radius: float, width: int) -> Any:
        node = path.nodes[0]
        center = mark.position + vec.rotate(vec.of(node[0], node[1]), mark.rotation) + vec.of(0.5, 0.5)
        return self.circle(target, color, pixel(center), max(1, num.floor(radius + 0.49)), width)

    def color(self, packed: int) -> Any:
        found = self.colors.get(packed)
        if found is None:
            found = self.colors[packed] = self.pygame.Color(*colors.channels(packed))
        return found

    def clear_layer(self) -> Any:
        if self.layer is None:
            self.layer = self.pygame.Surface(self.surface.get_size(), self.pygame.SRCALPHA, 32)
        return self.layer

    def blend(self, touched: list[Any]) -> None:
        """Move what was drawn on the layer to the surface."""
        drawn = [rect for rect in touched if rect]
        if drawn:
            area = drawn[0].unionall(drawn)
            self.surface.blit(self.layer, area, area)
            self.layer.fill(0, area)
        touched.clear()


def fill_order(paths: list[Path]) -> list[int]:
    """Return the paths' indexes with a -1, meaning "blend now", before each area whose holes could erase others."""
    order = []
    for index in range(len(paths)):
        if index + 1 < len(paths) and paths[index].role == AREA and paths[index + 1].role == HOLE:
            order.append(-1)
        order.append(index)
    return order


def pixel(point: complex) -> tuple[int, int]:
    return num.floor(point.real), num.floor(point.imag)


def pixels(points: list[complex], position: complex, rotation: complex) -> list[Any]:
    found = []
    for point in points:
        found.append(pixel(position + vec.rotate(point, rotation)))
    return found if len(found) > 1 else found * 2
