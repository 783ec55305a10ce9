"""The painter for a Canvas 2D context under Pyodide. Calls into JavaScript are slow, so `painter.js` does the work."""

import json
from array import array
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from .._shapes.rectangles import AABB
from . import _frames
from ._figures import DOT_RADIUS
from ._marks import Frame, pack


@cache
def _script() -> tuple[Any, Any]:
    source = Path(__file__).with_name("painter.js").read_text(encoding="utf-8")
    painter = import_module("pyodide.code").run_js(source)(_frames.FONT, _frames.BASELINE, DOT_RADIUS)
    return painter.measure, painter.paint


class CanvasPainter:
    def __init__(self, context: Any) -> None:
        self._context = context
        self._fitted = False

    def frame(self, view: AABB | None) -> Frame:
        width, height, density, zoom, min_x, min_y, max_x, max_y = json.loads(_script()[0](self._context))
        self._fitted = view is not None
        if view is None:
            return _frames.unmoved(complex(min_x, min_y), complex(max_x, max_y), density / zoom)
        return _frames.fitted(view, width, height, density)

    def paint(self, scene: list[Any], panel: list[Any], frame: Frame, background: int) -> None:
        low, size = frame.low, frame.high - frame.low
        numbers = array("d", [0, background, self._fitted, frame.pixel, low.real, low.imag, size.real, size.imag])
        texts: list[str] = []
        pack(scene, numbers, texts)
        numbers[0] = len(numbers)
        pack(panel, numbers, texts)
        # Pyodide destroys the proxy of an argument when the call returns.
        _script()[1](self._context, numbers, "\n".join(texts))
