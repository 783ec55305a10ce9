"""The one list of primitives: marks, which are figures at a pose, and labels.

A picture holds them in its own coordinates. `project` moves those in view to a target's, so painters know no views.
"""

from __future__ import annotations

from typing import Any

from .._native import rows, vec
from .._shapes.base import Shape, as_shape
from .._shapes.solid import Solid
from .._values import convert, trig
from .._world.handle import Handle
from ._figures import DOT_RADIUS, Figure
from ._outlines import figure_of

# How a primitive is placed: in picture units; at a point of the picture but sized in pixels; or all in pixels,
# from the top right of the target and over everything else.
SCENE, PINNED, PANEL = range(3)


class Mark:
    """A figure, multiplied by `turn` and moved to `at`. A `width` of 0 is one pixel, and a colour of 0 is none."""

    __slots__ = ("at", "figure", "fill", "space", "stroke", "turn", "width")

    figure: Figure
    at: complex
    turn: complex
    fill: int
    stroke: int
    width: float
    space: int


class Label:
    """One line of text whose top is at `at`. `align` is the share of its width that lies to the left."""

    __slots__ = ("align", "at", "color", "size", "space", "text")

    def __init__(self, text: str, at: complex, color: int, size: float, align: float, space: int) -> None:
        self.text, self.at, self.color, self.size, self.align, self.space = text, at, color, size, align, space


class Frame:
    """How a picture lands on a target: `origin` goes to `corner`, and a unit becomes `scale` of the target's.

    `low` and `high` are the corners of what is visible, and `pixel` the size of a pixel, in the target's units.
    """

    __slots__ = ("corner", "high", "low", "origin", "pixel", "scale")

    def __init__(
        self, origin: complex, corner: complex, scale: float, low: complex, high: complex, pixel: float
    ) -> None:
        self.origin, self.corner, self.scale = origin, corner, scale
        self.low, self.high, self.pixel = low, high, pixel

    def forward(self, at: complex, space: int) -> complex:
        if space == PANEL:
            return vec.along(
                vec.of(self.high.real + self.corner.real, self.low.imag - self.corner.imag), at, self.pixel
            )
        return vec.along(self.corner, at - self.origin, self.scale)

    def backward(self, at: complex) -> complex:
        return vec.along(self.origin, at - self.corner, 1 / self.scale)

    def shows(self, middle: complex, half_width: float, half_height: float) -> bool:
        return (
            self.low.real - half_width <= middle.real <= self.high.real + half_width
            and self.low.imag - half_height <= middle.imag <= self.high.imag + half_height
        )


def mark(figure: Figure, at: complex, turn: complex, fill: int, stroke: int, width: float, space: int) -> Mark:
    made: Mark = Mark.__new__(Mark)
    made.figure, made.at, made.turn, made.space = figure, at, turn, space
    made.fill, made.stroke, made.width = fill, stroke, width
    return made


def mark_of(solid: Any, at: complex, turn: complex, fill: int, stroke: int, width: float) -> Mark:
    """Return the mark of a shape, or of a collider where it stands, after a further turn and move."""
    if isinstance(solid, Handle):
        collider: Handle = solid
        at += vec.rotate(collider._body().at, turn)
        turn = vec.rotate(trig.turn_of(collider._body().angle), turn)
        solid = collider._shape
    try:
        figure = solid._figure
    except AttributeError:
        figure = figure_of(solid)
    return mark(figure, at, turn, fill, stroke, width, SCENE)


def marks_of(things: Any, at: complex, angle: float, fill: int, stroke: int, width: float) -> list[Mark]:
    """Return the marks of shapes, rects and enabled colliders."""
    turn = trig.turn_of(angle)
    made: list[Mark] = []
    for index, thing in enumerate(things):
        solid: Any = thing if isinstance(thing, Solid) else as_shape(thing, f"shapes[{index}]")
        if isinstance(solid, Handle):
            collider: Handle = solid
            if not collider._traits().flags & rows.ENABLED:
                continue
        made.append(mark_of(solid, at, turn, fill, stroke, width))
    return made


def stamps(
    shape: Shape, positions: list[Any], angles: list[Any] | None, fill: int, stroke: int, width: float
) -> list[Mark]:
    """Return the marks of one shape at many poses."""
    flat = len(positions) > 0 and not hasattr(positions[0], "__len__")
    if flat and len(positions) % 2:
        raise ValueError(f"positions has {len(positions)} numbers; it needs an x and a y for each pose")
    count = len(positions) // 2 if flat else len(positions)
    if angles is not None and len(angles) != count:
        raise ValueError(f"angles has {len(angles)} numbers for {count} positions; give one for each")
    made: list[Mark] = []
    for row in range(count):
        point = (positions[2 * row], positions[2 * row + 1]) if flat else positions[row]
        at = convert.point(point, "each of positions", ValueError)
        angle = 0.0 if angles is None else convert.finite(angles[row], "each of angles", ValueError)
        made.append(mark_of(shape, at, trig.turn_of(angle), fill, stroke, width))
    return made


def project(items: list[Any], frame: Frame) -> tuple[list[Any], list[Any]]:
    """Return the primitives that may be visible, in the target's coordinates: the scene's, then the panel's."""
    shown: list[Any] = []
    panel: list[Any] = []
    dot = DOT_RADIUS * frame.pixel
    for item in items:
        if type(item) is Label:
            project_label(item, frame, panel if item.space == PANEL else shown)
            continue
        old: Mark = item
        figure = old.figure
        scale = frame.pixel if old.space else frame.scale
        at, turn = frame.forward(old.at, old.space), vec.scale(old.turn, scale)
        width = old.width * scale if old.width else frame.pixel
        half_width = abs(turn.real) * figure.half_width + abs(turn.imag) * figure.half_height + width + dot
        half_height = abs(turn.imag) * figure.half_width + abs(turn.real) * figure.half_height + width + dot
        if old.space == PANEL:
            panel.append(mark(figure, at, turn, old.fill, old.stroke, width, old.space))
        elif frame.shows(at + vec.rotate(figure.middle, turn), half_width, half_height):
            shown.append(mark(figure, at, turn, old.fill, old.stroke, width, old.space))
    return shown, panel


def project_label(label: Label, frame: Frame, shown: list[Any]) -> None:
    at, size = frame.forward(label.at, label.space), label.size * (frame.pixel if label.space else frame.scale)
    if label.space == PANEL or (size >= frame.pixel and frame.shows(at, 2 * size * len(label.text), 2 * size)):
        shown.append(Label(label.text, at, label.color, size, label.align, label.space))


def pack(shown: list[Any], numbers: Any, texts: list[str]) -> None:
    """Append projected primitives to the array of numbers and the texts that `painter.js` reads."""
    append, extend = numbers.fromlist, numbers.extend
    places: dict[Figure, int] = {}
    for item in shown:
        if type(item) is Label:
            append([-1, item.at.real, item.at.imag, item.size, item.align, item.color, len(texts), 0])
            texts.append(item.text)
            continue
        one: Mark = item
        end = len(numbers) + 8
        place = places.setdefault(one.figure, end)
        append([place, one.at.real, one.at.imag, one.turn.real, one.turn.imag, one.fill, one.stroke, one.width])
        if place == end:
            extend(one.figure.as_numbers())
