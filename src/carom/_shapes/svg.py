"""SVG path data, as chains of points."""

from __future__ import annotations

import math
import re

from .._native import vec
from .._values import convert, trig, vec2
from .._values.errors import LimitError, ShapeError, brief
from . import areas
from .areas import FillRule, Ring
from .base import Shape
from .composites import Compound, Polyline
from .polygon import sides_within
from .rings import MAX_CORNERS

_SPACE = re.compile(r"[ \t\r\n\f]*")
_COMMA = re.compile(r"[ \t\r\n\f]*(,?)[ \t\r\n\f]*")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_FLAG = re.compile("[01]")
_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}
_ARGUMENTS |= {letter.lower(): count for letter, count in _ARGUMENTS.items()}


def svg_path(
    d: str, *, rule: FillRule = "nonzero", stroke: float | None = None, tolerance: float | None = None
) -> Shape | None:
    """Return the fill of SVG path data, or `None` if it draws nothing.

    With `stroke`, return its line of that width, with round ends and joins. Curves become lines within `tolerance`; by
    default, within 1/500 of each curve's size.

    >>> svg_path("M0 0 h4 v3 z")
    Polygon([(0.0, 0.0), (4.0, 0.0), (4.0, 3.0)])
    """
    if not isinstance(d, str):
        raise TypeError(f"d must be path data such as 'M0 0 H4 V3 Z', not {brief(d)}")
    code, path = areas.read_rule(rule), _Path(d, areas.read_tolerance(tolerance))
    width = None if stroke is None else convert.size(stroke, "stroke", ShapeError)
    path.parse()
    drawn = [chain for chain in path.chains if len(chain) > 1]
    if width is None:
        return areas.shape_of(areas.overlay(drawn, [], code))
    lines = []
    for chain in drawn:
        points, closed = list(map(vec2.of, chain)), len(chain) > 3 and chain[0] == chain[-1]
        starts = range(0, len(points) - 1, MAX_CORNERS - 1)
        lines += [Polyline(points[k : k + MAX_CORNERS], closed and len(starts) == 1, width / 2) for k in starts]
    return Compound(lines) if len(lines) > 1 else lines[0] if lines else None


class _Path:
    def __init__(self, text: str, tolerance: float | None) -> None:
        self.text, self.tolerance = text, tolerance
        self.position = self.count = 0
        self.chains: list[Ring] = [[0j]]
        self.control, self.degree = 0j, 0  # of the curve just drawn, for the next to mirror

    def fault(self, wanted: str) -> ShapeError:
        rest = self.text[self.position : self.position + 20]
        return ShapeError(f"d needs {wanted} at position {self.position}, but {f'has {rest!r}' if rest else 'ends'}")

    def take(self, pattern: re.Pattern[str], wanted: str = "") -> re.Match[str]:
        match = pattern.match(self.text, self.position)
        if match is None:
            raise self.fault(wanted)
        self.position = match.end()
        return match

    def parse(self) -> None:
        if self.text.strip() == "none":
            return
        self.take(_SPACE)
        if self.text[self.position : self.position + 1] not in "Mm":
            raise self.fault("the command M")
        while self.position < len(self.text):
            command = self.text[self.position]
            if command not in _ARGUMENTS:
                raise self.fault("a command, one of MLHVCSQTAZ,")
            self.position += 1
            self.take(_SPACE)
            while self.step(command):
                command = {"M": "L", "m": "l"}.get(command, command)

    def step(self, command: str) -> bool:
        """Read and draw one set of arguments, and say whether another follows."""
        start, comma = self.position, ""
        numbers = []
        try:
            for index in range(_ARGUMENTS[command]):
                flag = command in "Aa" and index in (3, 4)
                text = (self.take(_FLAG, "a flag, 0 or 1,") if flag else self.take(_NUMBER, "a number"))[0]
                numbers.append(float(text))
                if abs(numbers[-1]) > 2e12:
                    raise LimitError(f"a number is {text[:40]}, past the limit of ±1e12; use larger units")
                comma = self.take(_COMMA)[1]
            self.draw(command, numbers)
        except LimitError as error:
            raise LimitError(f"in d at position {start}, {error}") from None
        follows = bool(numbers) and _NUMBER.match(self.text, self.position) is not None
        if comma and not follows and self.text[self.position : self.position + 1] not in _ARGUMENTS:
            raise self.fault("a number")
        return follows

    def draw(self, command: str, numbers: list[float]) -> None:
        here, kind = self.chains[-1][-1], command.upper()
        origin, degree = 0j if command == kind else here, 0
        if kind in "HV":
            numbers = [numbers[0], (here - origin).imag] if kind == "H" else [(here - origin).real, numbers[0]]
        pairs = numbers[5:] if kind == "A" else numbers
        points = [origin + complex(*pairs[k : k + 2]) for k in range(0, len(pairs), 2)]
        if kind == "M":
            self.chains.append([])
        elif kind == "Z":
            points = [self.chains[-1][0]]
        elif kind == "A":
            points = self.arc(here, points[0], numbers)
        elif kind in "CSQT":
            degree = 3 if kind in "CS" else 2
            if kind in "ST":
                points.insert(0, here + (here - self.control) if self.degree == degree else here)
            self.control, points = points[-2], self.curve([here, *points])
        self.degree = degree
        for point in points:
            convert.coordinate(vec.largest(point), "a coordinate", ShapeError)
        self.chains[-1] += points
        if kind == "Z":
            self.chains.append(points)
        self.count += len(points)
        areas.check_corners(self.count, "the path")

    def curve(self, controls: Ring) -> Ring:
        """Flatten a Bézier curve in equal steps, as many as Wang's formula asks for."""
        degree = len(controls) - 1
        size = max(vec.largest(a - b) for a in controls for b in controls)
        bend = max(vec.length(a - b - b + c) for a, b, c in zip(controls, controls[1:], controls[2:], strict=False))
        tolerance = max(size / 500 if self.tolerance is None else self.tolerance, 1e-100)
        steps = math.ceil(math.sqrt(degree * (degree - 1) * bend / (8 * tolerance)))
        areas.check_corners(self.count + steps, f"with tolerance={self.tolerance!r} the path")
        points = []
        for k in range(1, steps):
            row = controls
            while len(row) > 1:
                row = [vec.along(row[j], row[j + 1] - row[j], k / steps) for j in range(len(row) - 1)]
            points.append(row[0])
        return [*points, controls[-1]]

    def arc(self, start: complex, end: complex, numbers: list[float]) -> Ring:
        """Flatten an arc, in the frame in which its ellipse is the unit circle."""
        rx, ry, degrees, large, onward = abs(numbers[0]), abs(numbers[1]), *numbers[2:5]
        if min(rx, ry, vec.largest(end - start)) < 1e-70:
            return [end]
        rotation = trig.rotation_of(math.radians(math.remainder(degrees, 360)))
        chord = vec.unrotate(end - start, rotation)
        half = complex(chord.real / rx / 2, chord.imag / ry / 2)
        reach, along = vec.length(half), vec.unit(half)
        if reach > 1 - 1e-15:  # radii that are too small grow until they fit
            rx, ry, reach = rx * reach, ry * reach, 1.0
        depth = math.sqrt(1 - reach * reach) * (1 if large != onward else -1)
        first = -vec.along(vec.scale(along, reach), vec.left(along), depth)
        angle = 2 * vec2.Vec2(-abs(depth) if large else abs(depth), reach).angle
        radius = max(rx, ry)
        tolerance = radius * (1 if large else reach) / 500 if self.tolerance is None else self.tolerance
        steps = math.ceil(angle / math.tau * sides_within(radius, tolerance, angle / math.tau) - 1e-9)
        points = []
        for k in range(1, steps):
            move = vec.rotate(first, trig.rotation_of((angle if onward else -angle) * k / steps)) - first
            points.append(start + vec.rotate(complex(move.real * rx, move.imag * ry), rotation))
        return [*points, end]
