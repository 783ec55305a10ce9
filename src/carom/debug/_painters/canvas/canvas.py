"""The painter for a Canvas 2D context under Pyodide. Calls into JavaScript are slow, so `painter.js` does the work."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ...._shapes.rectangles import AABB
from ..._pictures import views
from ..._pictures.figures import CHORD_ERROR
from ..._pictures.picture import Picture
from ..._pictures.projections import Projection
from .packing import pack


@cache
def _script() -> tuple[Any, Any]:
    made = import_module("pyodide.code").run_js(source())
    return made.measure, made.paint


def source() -> str:
    """Return one JavaScript expression. Each script is a function of the buffer's layout and the parts that it uses."""

    def read(name: str) -> str:
        return f"({Path(__file__).with_name(f'{name}.js').read_text('utf-8')})"

    def part(name: str, *uses: object) -> str:
        return f"{read(name)}({', '.join(map(str, (read('layout'), *uses)))})"

    sprites = part("sprites", part("bitmaps", part("rings", CHORD_ERROR), part("coverage")))
    return "'use strict';" + part("painter", repr(views.FONT), views.BASELINE, sprites, part("backdrops"))


def packed(picture: Picture, width: float, height: float, density: float) -> tuple[Any, str]:
    """Return what `paintNumbers` takes, for a picture that has a view and a canvas that is in another thread."""
    assert picture.view is not None
    return pack(picture._items, views.fitted(picture.view, width, height, density), picture._background, True)


class CanvasPainter:
    def __init__(self, context: Any) -> None:
        self._context = context
        self._fitted = False

    def projection(self, view: AABB | None) -> Projection:
        width, height, density, zoom, min_x, min_y, max_x, max_y = map(float, _script()[0](self._context).split())
        self._fitted = view is not None
        if view is None:
            return views.identity(complex(min_x, min_y), complex(max_x, max_y), density / zoom)
        return views.fitted(view, width, height, density)

    def paint(self, items: list[Any], projection: Projection, background: int) -> None:
        # Pyodide destroys the proxy of an argument when the call returns.
        _script()[1](self._context, *pack(items, projection, background, self._fitted))
