"""Moves the primitives that are in view to a target's coordinates, so that painters need not handle views."""

from __future__ import annotations

from typing import Any

from ..._native import vec
from . import marks
from .figures import DOT_RADIUS
from .marks import Label, Mark, Marks

PANEL = marks.PANEL  # as a C integer


class Projection:
    """The map from a picture to a target: `origin` goes to `corner`, and a unit becomes `scale` of the target's.

    `low` and `high` are the corners of what is visible, and `pixel` the size of a pixel, in the target's units.
    """

    __slots__ = ("corner", "dot", "high", "low", "origin", "pixel", "scale")

    def __init__(
        self, origin: complex, corner: complex, scale: float, low: complex, high: complex, pixel: float
    ) -> None:
        self.origin, self.corner, self.scale = origin, corner, scale
        self.low, self.high, self.pixel = low, high, pixel
        self.dot = DOT_RADIUS * self.pixel

    def forward(self, position: complex, space: int) -> complex:
        if space == PANEL:
            return vec.along(
                vec.of(self.high.real + self.corner.real, self.low.imag - self.corner.imag), position, self.pixel
            )
        return vec.along(self.corner, position - self.origin, self.scale)

    def backward(self, position: complex) -> complex:
        return vec.along(self.origin, position - self.corner, 1 / self.scale)

    def shows(self, middle: complex, half_width: float, half_height: float) -> bool:
        return (
            self.low.real - half_width <= middle.real <= self.high.real + half_width
            and self.low.imag - half_height <= middle.imag <= self.high.imag + half_height
        )


def project(items: list[Any], projection: Projection) -> tuple[list[Any], list[Any]]:
    """Return the primitives that may be visible, in the target's coordinates: the scene's, then the panel's."""
    shown: list[Any] = []
    panel: list[Any] = []
    one = marks.blank()
    for item in items:
        if type(item) is Marks:
            many: Marks = item
            for index in range(many.count):
                many.advance_to(index, one)
                mark = marks.blank()
                if project_mark(one, projection, mark):
                    shown.append(mark)
        elif type(item) is Label:
            label = project_label(item, projection)
            if label is not None:
                (panel if label.space == PANEL else shown).append(label)
        else:
            mark = marks.blank()
            if project_mark(item, projection, mark):
                (panel if mark.space == PANEL else shown).append(mark)
    return shown, panel


def project_mark(old: Mark, projection: Projection, new: Mark) -> bool:
    """Fill in `new`, and say whether it may be visible."""
    scale = projection.pixel if old.space else projection.scale
    rotation = vec.scale(old.rotation, scale)
    if new.figure is not old.figure:  # counting references is a call under WebAssembly
        new.figure = old.figure
    new.fill, new.stroke, new.space = old.fill, old.stroke, old.space
    new.position, new.rotation = projection.forward(old.position, old.space), rotation
    new.width = old.width * scale if old.width else projection.pixel
    margin = new.width + projection.dot
    half_width = abs(rotation.real) * old.figure.half_width + abs(rotation.imag) * old.figure.half_height + margin
    half_height = abs(rotation.imag) * old.figure.half_width + abs(rotation.real) * old.figure.half_height + margin
    return old.space == PANEL or projection.shows(
        new.position + vec.rotate(old.figure.middle, rotation), half_width, half_height
    )


def project_label(label: Label, projection: Projection) -> Label | None:
    position, size = (
        projection.forward(label.position, label.space),
        label.size * (projection.pixel if label.space else projection.scale),
    )
    if label.space == PANEL or (
        size >= projection.pixel and projection.shows(position, 2 * size * len(label.text), 2 * size)
    ):
        return Label(label.text, position, label.color, size, label.align, label.space, label.line)
    return None
