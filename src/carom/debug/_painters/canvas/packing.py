"""Packs the primitives that are in view into the one buffer that `painter.js` reads. `layout.js` describes it."""

from __future__ import annotations

from array import array
from typing import Any

from ...._native import buffers
from ..._pictures import marks, projections
from ..._pictures.figures import Figure
from ..._pictures.marks import Mark, Marks
from ..._pictures.projections import Projection

RECORD = 8  # numbers
_BLANK = array("d", [0.0] * RECORD)


class Packer:
    """A buffer with a header and one record for each item. The figures are appended after the records."""

    def __init__(self, count: int) -> None:
        self.numbers = _BLANK * (count + 2)
        self.view = memoryview(self.numbers)
        self.records = buffers.doubles(self.view)
        self.shown = marks.blank()
        self.texts: list[str] = []
        self.figures: list[Any] = []
        self.offsets: dict[Figure, int] = {}
        self.last: Figure | None = None
        self.end, self.last_offset, self.figures_end = 2 * RECORD, 0, len(self.numbers)

    def add(self, items: list[Any], projection: Projection, panel: bool) -> int:
        """Write the panel's items, or all the others."""
        one = marks.blank()
        for item in items:
            if type(item) is Marks:
                many: Marks = item
                for index in range(0 if panel else many.count):
                    many.advance_to(index, one)
                    self.add_mark(one, projection)
            elif (item.space == projections.PANEL) != panel:
                continue
            elif type(item) is Mark:
                self.add_mark(item, projection)
            else:
                label = projections.project_label(item, projection)
                if label is not None:
                    self.write(-1, label.position.real, label.position.imag, label.size)
                    self.write(label.align, label.color, len(self.texts), 0)
                    self.texts.append(label.text)
        return 0

    def add_mark(self, old: Mark, projection: Projection) -> int:
        mark = self.shown
        if projections.project_mark(old, projection, mark):
            self.write(self.offset_of(mark.figure), mark.position.real, mark.position.imag, mark.rotation.real)
            self.write(mark.rotation.imag, mark.fill, mark.stroke, mark.width)
        return 0

    def offset_of(self, figure: Figure) -> int:
        if figure is not self.last:
            if figure not in self.offsets:
                numbers = figure.as_numbers()
                self.offsets[figure] = self.figures_end
                self.figures.append(numbers)
                self.figures_end += len(numbers)
            self.last, self.last_offset = figure, self.offsets[figure]
        return self.last_offset

    def write(self, a: float, b: float, c: float, d: float) -> None:
        records, end = self.records, self.end
        records[end], records[end + 1], records[end + 2], records[end + 3] = a, b, c, d
        self.end += 4


def pack(items: list[Any], projection: Projection, background: float, fitted: bool) -> tuple[Any, str]:
    """Return the buffer, and the labels' texts as lines."""
    items = items[:]  # a copy, because the buffer is sized only once
    packer = Packer(marks.count_of(items))
    packer.add(items, projection, False)
    scene_end = packer.end
    packer.add(items, projection, True)
    panel_end, packer.end = packer.end, 0
    packer.write(scene_end, panel_end, background, fitted)
    packer.write(
        projection.low.real,
        projection.low.imag,
        projection.high.real - projection.low.real,
        projection.high.imag - projection.low.imag,
    )
    packer.write(projection.dot, 0, 0, 0)
    packer.view.release()
    packer.numbers.frombytes(b"".join(packer.figures))
    return packer.numbers, "\n".join(packer.texts)
