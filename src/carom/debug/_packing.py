"""Packs the primitives that are in view into the one buffer that `painter.js` reads. `layout.js` describes it."""

from __future__ import annotations

from array import array
from typing import Any

from .._native import buffers
from . import _marks, _projection
from ._figures import Figure
from ._marks import Mark, Marks
from ._projection import Frame

RECORD = 8  # numbers
_BLANK = array("d", [0.0] * RECORD)


class Packer:
    """Room for a header and a record an item. The figures go after that room."""

    def __init__(self, count: int) -> None:
        self.numbers = _BLANK * (count + 2)
        self.view = memoryview(self.numbers)
        self.records = buffers.doubles(self.view)
        self.shown = _marks.blank()
        self.texts: list[str] = []
        self.figures: list[Any] = []
        self.places: dict[Figure, int] = {}
        self.last: Figure | None = None
        self.end, self.last_place, self.figures_end = 2 * RECORD, 0, len(self.numbers)

    def add(self, items: list[Any], frame: Frame, panel: bool) -> int:
        """Write the panel's items, or all the others."""
        one = _marks.blank()
        for item in items:
            if type(item) is Marks:
                many: Marks = item
                for index in range(0 if panel else many.count):
                    many.advance_to(index, one)
                    self.add_mark(one, frame)
            elif (item.space == _projection.PANEL) != panel:
                continue
            elif type(item) is Mark:
                self.add_mark(item, frame)
            else:
                label = _projection.project_label(item, frame)
                if label is not None:
                    self.write(-1, label.at.real, label.at.imag, label.size)
                    self.write(label.align, label.color, len(self.texts), 0)
                    self.texts.append(label.text)
        return 0

    def add_mark(self, old: Mark, frame: Frame) -> int:
        mark = self.shown
        if _projection.project_mark(old, frame, mark):
            self.write(self.place_of(mark.figure), mark.at.real, mark.at.imag, mark.turn.real)
            self.write(mark.turn.imag, mark.fill, mark.stroke, mark.width)
        return 0

    def place_of(self, figure: Figure) -> int:
        if figure is not self.last:
            if figure not in self.places:
                numbers = figure.as_numbers()
                self.places[figure] = self.figures_end
                self.figures.append(numbers)
                self.figures_end += len(numbers)
            self.last, self.last_place = figure, self.places[figure]
        return self.last_place

    def write(self, a: float, b: float, c: float, d: float) -> None:
        records, end = self.records, self.end
        records[end], records[end + 1], records[end + 2], records[end + 3] = a, b, c, d
        self.end += 4


def pack(items: list[Any], frame: Frame, background: float, fitted: bool) -> tuple[Any, str]:
    """Return the buffer, and the labels' texts as lines."""
    items = items[:]  # the room is counted once
    packer = Packer(_marks.count_of(items))
    packer.add(items, frame, False)
    scene_end = packer.end
    packer.add(items, frame, True)
    panel_end, packer.end = packer.end, 0
    packer.write(scene_end, panel_end, background, fitted)
    packer.write(frame.low.real, frame.low.imag, frame.high.real - frame.low.real, frame.high.imag - frame.low.imag)
    packer.write(frame.dot, 0, 0, 0)
    packer.view.release()
    packer.numbers.frombytes(b"".join(packer.figures))
    return packer.numbers, "\n".join(packer.texts)
