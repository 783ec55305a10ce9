"""Moves the primitives that are in view to a target's coordinates, so that painters know no views."""

from __future__ import annotations

from typing import Any

from .._native import vec
from . import _marks
from ._figures import DOT_RADIUS
from ._marks import Label, Mark, Marks

PANEL = _marks.PANEL  # as a C integer


class Frame:
    """How a picture lands on a target: `origin` goes to `corner`, and a unit becomes `scale` of the target's.

    `low` and `high` are the corners of what is visible, and `pixel` the size of a pixel, in the target's units.
    """

    __slots__ = ("corner", "dot", "high", "low", "origin", "pixel", "scale")

    def __init__(
        self, origin: complex, corner: complex, scale: float, low: complex, high: complex, pixel: float
    ) -> None:
        self.origin, self.corner, self.scale = origin, corner, scale
        self.low, self.high, self.pixel = low, high, pixel
        self.dot = DOT_RADIUS * self.pixel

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


def project(items: list[Any], frame: Frame) -> tuple[list[Any], list[Any]]:
    """Return the primitives that may be visible, in the target's coordinates: the scene's, then the panel's."""
    shown: list[Any] = []
    panel: list[Any] = []
    one = _marks.blank()
    for item in items:
        if type(item) is Marks:
            many: Marks = item
            for index in range(many.count):
                many.advance_to(index, one)
                mark = _marks.blank()
                if project_mark(one, frame, mark):
                    shown.append(mark)
        elif type(item) is Label:
            label = project_label(item, frame)
            if label is not None:
                (panel if label.space == PANEL else shown).append(label)
        else:
            mark = _marks.blank()
            if project_mark(item, frame, mark):
                (panel if mark.space == PANEL else shown).append(mark)
    return shown, panel


def project_mark(old: Mark, frame: Frame, new: Mark) -> bool:
    """Fill in `new`, and say whether it may be visible."""
    scale = frame.pixel if old.space else frame.scale
    turn = vec.scale(old.turn, scale)
    if new.figure is not old.figure:  # counting references is a call under WebAssembly
        new.figure = old.figure
    new.fill, new.stroke, new.space = old.fill, old.stroke, old.space
    new.at, new.turn = frame.forward(old.at, old.space), turn
    new.width = old.width * scale if old.width else frame.pixel
    margin = new.width + frame.dot
    half_width = abs(turn.real) * old.figure.half_width + abs(turn.imag) * old.figure.half_height + margin
    half_height = abs(turn.imag) * old.figure.half_width + abs(turn.real) * old.figure.half_height + margin
    return old.space == PANEL or frame.shows(new.at + vec.rotate(old.figure.middle, turn), half_width, half_height)


def project_label(label: Label, frame: Frame) -> Label | None:
    at, size = frame.forward(label.at, label.space), label.size * (frame.pixel if label.space else frame.scale)
    if label.space == PANEL or (size >= frame.pixel and frame.shows(at, 2 * size * len(label.text), 2 * size)):
        return Label(label.text, at, label.color, size, label.align, label.space, label.line)
    return None
