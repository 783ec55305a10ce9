"""The painter for SVG. It writes pixel coordinates, because renderers lose digits far from the origin."""

import cmath
import math
from html import escape
from typing import Any

from .._pictures.figures import AREA, DOT, DOT_RADIUS, HOLE, LINE, Path, arc_point
from .._pictures.marks import Label, Mark
from .._pictures.projections import Projection
from .._pictures.views import BASELINE, FONT

_ANCHORS = {0.0: "start", 0.5: "middle", 1.0: "end"}


def document(
    scene: list[Any], panel: list[Any], projection: Projection, width: float, height: float, background: int
) -> str:
    size = f'width="{_number(width)}" height="{_number(height)}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_number(width)} {_number(height)}"'
        f' stroke-linejoin="round" stroke-linecap="round" font-family="{FONT}">'
    ]
    if background:
        lines.append(f"<rect {size}{_paint('fill', background)}/>")
    drawn = [_element(item) for item in scene]
    if abs(projection.corner) > 0.01:  # an inner document clips with no id, which could clash in a notebook
        x, y, w, h = (
            _number(side)
            for point in (projection.low, projection.high - projection.low)
            for side in (point.real, point.imag)
        )
        drawn = [f'<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}">', *drawn, "</svg>"]
    return "\n".join([*lines, *drawn, *map(_element, panel), "</svg>\n"])


def _element(item: Mark | Label) -> str:
    return _text(item) if isinstance(item, Label) else _figure(item)


def _text(label: Label) -> str:
    return (
        f'<text x="{_number(label.position.real)}" y="{_number(label.position.imag + BASELINE * label.size)}"'
        f' font-size="{_number(label.size)}" text-anchor="{_ANCHORS[label.align]}" xml:space="preserve"'
        f"{_paint('fill', label.color)}>{escape(label.text, quote=False)}</text>"
    )


def _figure(mark: Mark) -> str:
    paths, line_color = mark.figure.paths, mark.stroke or mark.fill
    width_attribute = f' stroke-width="{_number(mark.width)}"'
    inside = _paint("fill", mark.fill) + (_paint("stroke", mark.stroke) + width_attribute if mark.stroke else "")
    areas = [path for path in paths if path.role in (AREA, HOLE)]
    found = []
    if len(areas) == 1 and areas[0].disc_radius:
        found.append(_circle(mark, areas[0], areas[0].disc_radius * abs(mark.rotation), inside))
    elif areas:
        found.append(f'<path d="{"".join(_steps(mark, path) + "Z" for path in areas)}"{inside}/>')
    if lines := "".join(_steps(mark, path) for path in paths if path.role == LINE):
        found.append(f'<path d="{lines}" fill="none"{_paint("stroke", line_color)}{width_attribute}/>')
    radius = max(DOT_RADIUS, mark.width / 2)
    found += [_circle(mark, path, radius, _paint("fill", line_color)) for path in paths if path.role == DOT]
    return "".join(found)


def _circle(mark: Mark, path: Path, radius: float, style: str) -> str:
    point = mark.position + mark.rotation * complex(*path.nodes[0][:2])
    return f'<circle cx="{_number(point.real)}" cy="{_number(point.imag)}" r="{_number(radius)}"{style}/>'


def _steps(mark: Mark, path: Path) -> str:
    scale, heading = cmath.polar(mark.rotation)
    steps: list[str] = []
    for x, y, radius, start, sweep in path.nodes:
        center, extent = mark.position + mark.rotation * complex(x, y), radius * scale
        # An arc is given by its ends, which fix its centre well only up to a quarter turn.
        count = math.ceil(sweep / (math.pi / 2) - 1e-9)
        for step in range(count + 1):
            point = arc_point(center.real, center.imag, extent, heading + start + sweep * step / max(count, 1))
            command = f"A{_number(extent)} {_number(extent)} 0 0 1 " if step else "L" if steps else "M"
            steps.append(f"{command}{_number(point.real)} {_number(point.imag)}")
    return "".join(steps)


def _paint(part: str, color: int) -> str:
    if not color:
        return f' {part}="none"'
    alpha = color & 255
    return f' {part}="#{color >> 8:06x}"' + (f' {part}-opacity="{alpha / 255:.3f}"' if alpha < 255 else "")


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")
