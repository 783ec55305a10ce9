"""The painter for a pyglet window. An arcade window is one too."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ...._shapes.rectangles import AABB
from ..._pictures import views
from ..._pictures.figures import DOT, DOT_RADIUS, LINE, Figure
from ..._pictures.marks import PANEL, Label, Mark
from ..._pictures.projections import Projection, project
from .. import clipping
from . import opengl, tessellation
from .opengl import Affine, MeshBatch, TextLine, gl, pyglet

_LARGEST_TEXT, _WIDEST_TEXT, _WIDEST_LINE = 512, 32000, 1000  # pixels
_LARGEST_MESH = 30000  # pixels; a larger shape is clipped first, because the shader has only 32-bit floats
_LINES_KEPT = 128

_Chain = tuple[int, list[complex]]  # a path's role and corners
_Meshes = tuple[bytes, bytes, bytes]  # the fill's triangles, the stroke's triangles, and lines one pixel wide


@contextmanager
def painter_for(window: Any) -> Iterator["WindowPainter"]:
    backend = getattr(pyglet.options, "backend", "opengl")
    if not hasattr(type(window), "view") or backend != "opengl":
        raise ImportError(
            f"drawing on a window needs pyglet 2, or pyglet 3 with its opengl backend; this is pyglet {pyglet.version} "
            f"with {backend}"
        )
    if window.context is None:
        raise ValueError("target is a window that has been closed; draw before closing it")
    before = opengl.current_context()
    if before is not window.context:
        window.switch_to()
    try:
        with opengl.state_for_drawing():
            yield WindowPainter(window)
    finally:
        if before not in (None, window.context):
            before.set_current()


class WindowPainter:
    def __init__(self, window: Any) -> None:
        self._window = window
        if not hasattr(window.context, "_carom"):  # kept on the context, so that they go when it does
            window.context._carom = MeshBatch(), lru_cache(_LINES_KEPT)(TextLine)
        self._batch: MeshBatch = window.context._carom[0]
        self._line: Callable[[str, int, int], TextLine] = window.context._carom[1]
        self._whole = [0, 0, *window.get_framebuffer_size()]
        self._density = self._whole[2] / max(window.width, 1) or 1.0  # device pixels for each of the window's
        self._size = complex(*self._whole[2:]) / self._density
        self._viewport = self._whole
        self._to_viewport: Affine = self._density, self._density * 1j, 0j

    def projection(self, view: AABB | None) -> Projection:
        if view is not None:
            gl.glDisable(gl.GL_SCISSOR_TEST)  # arcade clips to its camera's viewport
            return views.fitted(view, self._size.real or 1, self._size.imag or 1)
        # Follow the window's camera. The projection scales and moves, and the shader does the camera's turn.
        self._viewport, (x_axis, y_axis, origin) = _camera_of(self._window)
        width, height = self._viewport[2:]
        area = _cross(x_axis, y_axis)
        if not 0 < abs(area) < math.inf:  # a minimised window, or a camera that shows nothing
            self._viewport = [0, 0, 0, 0]
            return views.identity(0j, 0j)
        corners = [complex(x, y) - origin for x in (0, width) for y in (0, height)]
        xs, ys = (
            [_cross(position, y_axis) / area for position in corners],
            [_cross(x_axis, position) / area for position in corners],
        )
        low, high, zoom = complex(min(xs), min(ys)), complex(max(xs), max(ys)), math.sqrt(abs(area)) / self._density
        self._to_viewport = x_axis / zoom, y_axis / zoom, _apply((x_axis, y_axis, origin), low)
        return Projection(low, 0j, zoom, 0j, (high - low) * zoom, 1.0)

    def paint(self, items: list[Any], projection: Projection, background: int) -> None:
        if 0 in (*self._viewport[2:], *self._whole[2:]):
            return
        self._batch.clear()
        density, (width, height) = self._density, self._viewport[2:]
        if background:
            corners = [0j, complex(width, 0), complex(width, height), complex(0, height)]
            self._batch.add(False, opengl.vertices(tessellation.fans([corners])), 0j, 1, background)
            self._batch.flush((1, 1j, 0j), self._viewport)
        if projection.corner:  # the view has other proportions than the window, and leaves margins
            left, bottom, right, top = (
                round(density * n)
                for position in (projection.low, projection.high)
                for n in (position.real, position.imag)
            )
            gl.glEnable(gl.GL_SCISSOR_TEST)
            gl.glScissor(left, bottom, right - left, top - bottom)
        self._paint(project(items, projection)[0], projection, self._to_viewport, self._viewport)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        # The monitor is laid out with y down, and is the same under any camera.
        screen, panel = views.identity(0j, self._size), [item for item in items if _in_panel(item)]
        self._paint(project(panel, screen)[1], screen, (density, -density * 1j, self._whole[3] * 1j), self._whole)

    def _paint(self, items: list[Any], projection: Projection, to_viewport: Affine, viewport: list[int]) -> None:
        for item in items:
            if type(item) is Label:
                self._batch.flush(to_viewport, viewport)
                self._draw_text(item, to_viewport, viewport)
            else:
                self._add(item, projection)
        self._batch.flush(to_viewport, viewport)

    def _add(self, mark: Mark, projection: Projection) -> None:
        figure, scale, color = mark.figure, abs(mark.rotation), mark.stroke or mark.fill
        style = bool(mark.fill), bool(mark.stroke), color & 255 == 255, round(min(mark.width, _WIDEST_LINE), 1)
        if scale * max(figure.half_width, figure.half_height) > _LARGEST_MESH:
            margin = complex(1, 1) * (style[3] + 8)
            low, high = projection.low - margin, projection.high + margin
            chains = [
                (path.role, clipping.clipped(path, mark.position, mark.rotation, low, high, path.role < LINE))
                for path in figure.paths
            ]
            meshes, position, rotation = _tessellate(chains, *style), 0j, 1 + 0j
        else:
            scale = float(f"{scale:.3g}") or 1.0  # rounded, so that a shape keeps its mesh as it turns
            meshes = _meshes(figure, scale, *style)
            position, rotation = mark.position + mark.rotation * figure.middle, mark.rotation / scale or 1 + 0j
        self._batch.add(False, meshes[0], position, rotation, mark.fill)
        self._batch.add(False, meshes[1], position, rotation, color)
        self._batch.add(True, meshes[2], position, rotation, color)

    def _draw_text(self, text: Label, to_viewport: Affine, viewport: list[int]) -> None:
        """Draw a line of text upright, with later lines lower on the screen whichever way y points."""
        size, drop = min(round(text.size), _LARGEST_TEXT), text.line * text.size * views.LINE_SPACING
        top = _apply(to_viewport, text.position - drop * 1j) / self._density - drop * 1j
        line = self._line(text.text[: _WIDEST_TEXT // size], size, text.color)
        start = complex(round(top.real - text.align * line.width), round(top.imag - views.BASELINE * size))
        self._batch.add_text(line)
        self._batch.flush((self._density, self._density * 1j, self._density * start), viewport)


def _camera_of(window: Any) -> tuple[list[int], Affine]:
    """Return the viewport of the active camera, and how it maps the world to that viewport's pixels."""
    arcade: Any = getattr(window, "ctx", None)
    if hasattr(arcade, "view_matrix"):
        matrix = arcade.projection_matrix @ arcade.view_matrix
    elif opengl.PYGLET_3:  # its matrices and OpenGL's viewport are those of the last batch drawn
        origin, right, up = (complex(*window.camera.world_to_viewport(x, y)[:2]) for x, y in ((0, 0), (1, 0), (0, 1)))
        return list(window.camera.viewport), (right - origin, up - origin, origin)
    else:
        matrix = window.projection @ window.view
    viewport = opengl.integers(gl.GL_VIEWPORT, 4)
    width, height = viewport[2:]
    x_axis, y_axis, origin = (complex(matrix[k] * width, matrix[k + 1] * height) / 2 for k in (0, 4, 12))
    return viewport, (x_axis, y_axis, origin + complex(width, height) / 2)


@lru_cache(maxsize=4096)
def _meshes(figure: Figure, scale: float, filled: bool, stroked: bool, opaque: bool, width: float) -> _Meshes:
    """Return a figure's meshes in pixels, about its middle."""
    chains = [
        (path.role, [(position - figure.middle) * scale for position in path.flattened(scale)]) for path in figure.paths
    ]
    return _tessellate(chains, filled, stroked, opaque, width)


def _tessellate(chains: list[_Chain], filled: bool, stroked: bool, opaque: bool, width: float) -> _Meshes:
    inside = tessellation.fill([points for role, points in chains if role < LINE]) if filled else []
    rings, lines = [], []
    for role, points in chains:
        if role == DOT:
            rings.append(tessellation.disc(points[0], max(DOT_RADIUS, width / 2)))
        elif role == LINE or stroked:
            chain = points if role == LINE else points + points[:1]
            if width > 1:
                rings += tessellation.stroke(chain, width)
            else:
                lines += [end for ends in pairwise(chain) for end in ends]
    edge = tessellation.fans(rings) if opaque else tessellation.fill(rings)
    return opengl.vertices(inside), opengl.vertices(edge), opengl.vertices(lines)


def _in_panel(item: Any) -> bool:
    return getattr(item, "space", None) == PANEL


def _apply(transform: Affine, point: complex) -> complex:
    return transform[0] * point.real + transform[1] * point.imag + transform[2]


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real
