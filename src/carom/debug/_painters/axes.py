"""The painter for Matplotlib `Axes`."""

import math
from itertools import groupby
from typing import Any

from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, ScaledTranslation

from ..._shapes.rectangles import AABB
from .._pictures import figures, views
from .._pictures.colors import as_hex
from .._pictures.figures import AREA, DOT, DOT_RADIUS, HOLE, LINE
from .._pictures.marks import Label, Mark, count_of
from .._pictures.projections import project

_PIXELS_AN_INCH = 96  # as in CSS, so that lines keep their weight at any dpi
_POINTS_A_PIXEL = 72 / _PIXELS_AN_INCH
_ALIGNMENTS = {0.0: "left", 0.5: "center", 1.0: "right"}


def paint(axes: Any, items: list[Any], view: AABB | None, background: int) -> None:
    _set_limits(axes, items, view)
    if background:
        axes.set_facecolor(as_hex(background))
    left, right = axes.get_xlim()
    pixel = abs(right - left) * axes.figure.dpi / (_PIXELS_AN_INCH * max(axes.bbox.width, 1))
    low, high = -views.EVERYWHERE, views.EVERYWHERE  # with no view, the user may pan anywhere
    if view is not None:
        low, high = complex(view.min_x, view.min_y), complex(view.max_x, view.max_y)
    _add(axes, project(items, views.identity(low, high, pixel))[0], pixel, axes.transData)
    downward = Affine2D().scale(1 / _PIXELS_AN_INCH, -1 / _PIXELS_AN_INCH) + axes.figure.dpi_scale_trans
    panel = project(items, views.identity(0j, 0j))[1]
    _add(axes, panel, 1.0, downward + ScaledTranslation(1, 1, axes.transAxes))


def _set_limits(axes: Any, items: list[Any], view: AABB | None) -> None:
    if view is not None or not axes.has_data():
        axes.set_aspect("equal")
    if view is not None:
        axes.set_xbound(view.min_x, view.max_x)
        axes.set_ybound(view.min_y, view.max_y)
        axes.set_autoscale_on(False)
    elif count_of(items):
        seen = views.around(items)
        axes.update_datalim([(seen.min_x, seen.min_y), (seen.max_x, seen.max_y)])
        axes.autoscale_view()
    axes.apply_aspect()


def _add(axes: Any, items: list[Any], pixel: float, transform: Any) -> None:
    points = _POINTS_A_PIXEL / pixel
    for are_labels, run in groupby(items, lambda item: isinstance(item, Label)):
        if are_labels:
            for label in run:
                style = {"color": as_hex(label.color), "size": label.size * points, "ha": _ALIGNMENTS[label.align]}
                fixed = {"va": "top", "family": "monospace", "parse_math": False, "usetex": False, "clip_on": True}
                axes.text(
                    label.position.real,
                    label.position.imag,
                    label.text,
                    transform=transform,
                    zorder=2,
                    **style,
                    **fixed,
                )
            continue
        paths, fills, strokes, widths = zip(*(part for mark in run for part in _parts(mark, pixel)), strict=True)
        collection = PathCollection(
            paths,
            facecolors=[as_hex(color) for color in fills],
            edgecolors=[as_hex(color) for color in strokes],
            linewidths=[width * points for width in widths],
            transform=transform,
            joinstyle="round",
            capstyle="round",
            zorder=2,
        )
        axes.add_collection(collection, autolim=False)


def _parts(mark: Mark, pixel: float) -> list[tuple[Path, int, int, float]]:
    rotation, position, line_color = mark.rotation, mark.position, mark.stroke or mark.fill
    pose = Affine2D.from_values(
        rotation.real, rotation.imag, -rotation.imag, rotation.real, position.real, position.imag
    )
    parts = []
    for roles, fill, stroke in ((AREA, HOLE), mark.fill, mark.stroke), ((LINE,), 0, line_color):
        if paths := [_curve(path) for path in mark.figure.paths if path.role in roles]:
            parts.append((Path.make_compound_path(*paths).transformed(pose), fill, stroke, mark.width))
    for path in mark.figure.paths:
        if path.role == DOT:
            x, y = pose.transform(path.nodes[0][:2])
            parts.append((Path.circle((x, y), max(DOT_RADIUS * pixel, mark.width / 2)), line_color, 0, 0.0))
    return parts


def _curve(path: figures.Path) -> Path:
    vertices: list[Any] = []
    codes: list[Any] = []
    for x, y, radius, start, sweep in path.nodes:
        if radius:
            arc: Any = Path.arc(math.degrees(start), math.degrees(start + sweep))
            vertices += list(arc.vertices * radius + (x, y))
            codes += [Path.LINETO, *arc.codes[1:]]
        else:
            vertices.append((x, y))
            codes.append(Path.LINETO)
    codes[0] = Path.MOVETO
    return Path(vertices, codes) if path.role == LINE else Path([*vertices, vertices[0]], [*codes, Path.CLOSEPOLY])
