"""A frame's drawing, apart from any target."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Union

from ... import Batch, World
from ..._shapes.base import RectLike, ShapeLike, as_shape
from ..._shapes.capsules import Point
from ..._shapes.composites import Polyline
from ..._shapes.rectangles import AABB
from ..._shapes.solid import Solid, is_rect
from ..._values import convert, vec2
from ..._values.errors import brief
from ..._values.vec2 import PointLike, Vec2
from . import colors, overlay, views
from .figures import LINE, Figure, polyline
from .marks import SCENE, Label, count_of, mark, marks_of, repeated
from .monitor import Monitor, panel

if TYPE_CHECKING:
    from ... import Navigator

ColorLike: TypeAlias = str | Sequence[float]
"""`"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, a basic name such as `"red"`, or three or four numbers from 0 to 255."""

Drawable: TypeAlias = Union[ShapeLike, Iterable[ShapeLike], list[Vec2], "Navigator"]
"""A shape, a collider or a rect; many, such as a list, a `Batch` or a `World`; a path; or a `Navigator`'s outline."""

_ORIGIN = (0.0, 0.0)
_UNIT_LINE = Figure([polyline(LINE, [(0, 0), (1, 0)])])
_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")  # XML or SDL refuses these


class Picture:
    """Shapes, lines and text to paint with `draw` or `to_svg`, later ones on top. Make a new one for each frame.

    `view` is the part to show: it is scaled to fit the target. Without it, the picture is in the target's own
    coordinates. `background` fills the target first.

    >>> from carom import Circle
    >>> picture = Picture(AABB(0, 0, 320, 200), background="black")
    >>> picture.add(Circle((0, 0), 20), (160, 100), fill="orange")
    >>> picture.text("Score 0", (8, 8))
    >>> len(picture)
    2
    """

    __slots__ = ("__weakref__", "_background", "_items", "_view")

    def __init__(self, view: AABB | RectLike | None = None, background: ColorLike | None = None) -> None:
        self._view = views.read_view(view)
        self._background = 0 if background is None else colors.read(background, "background")
        self._items: list[Any] = []

    @property
    def view(self) -> AABB | None:
        """The part to show. Set it before adding a world, of which only the part in view is read."""
        return self._view

    @view.setter
    def view(self, view: AABB | RectLike | None) -> None:
        self._view = views.read_view(view)

    def add(
        self,
        shapes: Drawable,
        position: PointLike = _ORIGIN,
        angle: float = 0.0,
        *,
        fill: ColorLike | None = None,
        stroke: ColorLike | None = None,
        width: float | None = None,
    ) -> None:
        """Add a shape or a collider, or many, turned by `angle` and then moved by `position`.

        `fill` paints the inside and `stroke` the edge; give at least one. A shape with no inside is a line or a dot
        in either colour. `width` is the edge's, in picture units; by default it is one pixel at any scale.
        Disabled colliders are left out.
        """
        offset = 0j if position is _ORIGIN else convert.point(position, "position", ValueError)
        angle = convert.finite(angle, "angle", ValueError)
        inside, edge, line_width = _read_style(fill, stroke, width)
        if isinstance(shapes, Solid):
            many: Iterable[Any] = (shapes,)
        elif isinstance(shapes, World):
            many = overlay.in_view(shapes, None if offset or angle else views.sides(self._view, line_width))
        else:
            many = _as_many(shapes)
        self._items.append(marks_of(many, offset, angle, inside, edge, line_width))

    def add_many(
        self,
        shape: ShapeLike,
        positions: Iterable[PointLike] | Iterable[float],
        angles: Iterable[float] | float | None = None,
        *,
        fill: ColorLike | None = None,
        stroke: ColorLike | None = None,
        width: float | None = None,
    ) -> None:
        """Add one shape at many poses. The poses are as for `World.add_many`, and the rest as for `add`."""
        inside, edge, line_width = _read_style(fill, stroke, width)
        self._items.append(repeated(as_shape(shape, "shape"), positions, angles, inside, edge, line_width))

    def extend(self, picture: Picture) -> None:
        """Add all that another picture holds, such as scenery made once. Its view and background are not used."""
        if not isinstance(picture, Picture):
            raise TypeError(f"picture must be a Picture, not {brief(picture)}; for shapes use add()")
        self._items += picture._items

    def line(self, start: PointLike, end: PointLike, color: ColorLike = "white", width: float | None = None) -> None:
        """Add a straight line. `width` is in picture units; by default it is one pixel at any scale."""
        first, last = convert.point(start, "start", ValueError), convert.point(end, "end", ValueError)
        line_width = 0.0 if width is None else convert.size(width, "width", ValueError)
        self._items.append(mark(_UNIT_LINE, first, last - first, 0, _read_color(color, "color"), line_width, SCENE))

    def text(
        self,
        text: str,
        position: PointLike,
        color: ColorLike = "white",
        size: float = 16.0,
        align: Literal["left", "center", "right"] = "left",
    ) -> None:
        """Add lines of text, `size` picture units high. `position` is at the top of the first."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {brief(text)}; use str() or an f-string")
        if not isinstance(align, str) or align not in _ALIGNMENTS:
            raise ValueError(f'align must be "left", "center" or "right", not {brief(align)}')
        anchor, size = convert.point(position, "position", ValueError), convert.size(size, "size", ValueError)
        rgba = _read_color(color, "color")
        for row, line in enumerate(text.splitlines()):
            if line and rgba:
                top = anchor + complex(0, row * size * views.LINE_SPACING)
                self._items.append(Label(_UNPRINTABLE.sub(" ", line), top, rgba, size, _ALIGNMENTS[align], SCENE, row))

    def overlay(
        self,
        world_or_shapes: Drawable,
        *,
        bounds: bool = False,
        index: bool = False,
        contacts: bool = True,
        monitor: Monitor | None = None,
    ) -> None:
        """Add the debug view that `draw` paints: outlines coloured by state, and what the options ask for."""
        self._debug(world_or_shapes, views.sides(self._view), bounds, index, contacts, monitor, tint=False)

    def from_pixels(self, point: PointLike, size: PointLike) -> Vec2:
        """Return the place in the picture that shows at `point`, such as the mouse's, on a target of `size`."""
        pixel = convert.point(point, "point", ValueError)
        width, height = read_size(size)
        return vec2.of(pixel if self._view is None else views.fitted(self._view, width, height).backward(pixel))

    def __len__(self) -> int:
        """Count the shapes, lines and lines of text."""
        return count_of(self._items)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<Picture of {len(self)} items, view={self._view!r}>"

    def _repr_svg_(self) -> str:
        from .._targets import to_svg  # noqa: PLC0415 - that module builds on this one

        return to_svg(self)

    def _debug(
        self, things: Any, region: views.Box | None, bounds: Any, index: Any, contacts: Any, monitor: Any, tint: bool
    ) -> None:
        bounds, index = convert.switch(bounds, "bounds"), convert.switch(index, "index")
        contacts = convert.switch(contacts, "contacts")
        if monitor is not None and not isinstance(monitor, Monitor):
            raise TypeError(f"monitor must be a Monitor or None, not {brief(monitor)}")
        if isinstance(things, Picture):
            if bounds or index:
                raise ValueError("bounds and index need a world; pass them to picture.overlay(world, ...)")
            self._items += things._items
            self._background = things._background
        elif isinstance(things, World):
            self._items += overlay.overlay(things, region, bounds, index, contacts, tint)
        elif _is_navigator(things):
            self.add(things, stroke="#00b0b0")
        elif _is_path(things):
            self.add(things, stroke="#ff8000")
            self.add_many(Point((0, 0)), things, fill="#ff8000")
        else:
            self._items += overlay.overlay(overlay.as_world(_as_many(things)), region, bounds, False, contacts, tint)
        if monitor is not None:
            self._items += panel(monitor)


def read_size(size: PointLike) -> tuple[float, float]:
    found = convert.point(size, "size", ValueError)
    if min(found.real, found.imag) < 1e-100:
        raise ValueError(f"size must be a width and a height above 0, not {brief(size)}")
    return found.real, found.imag


def _read_style(fill: ColorLike | None, stroke: ColorLike | None, width: float | None) -> tuple[int, int, float]:
    if fill is None and stroke is None:
        raise TypeError('fill and stroke are both None; give a colour, such as fill="orange" or stroke="white"')
    return (
        0 if fill is None else _read_color(fill, "fill"),
        0 if stroke is None else _read_color(stroke, "stroke"),
        0.0 if width is None else convert.size(width, "width", ValueError),
    )


def _read_color(color: ColorLike, name: str) -> int:
    try:
        return colors.read_hashable(color, name)
    except TypeError:
        return colors.read(color, name)


def _is_navigator(things: Any) -> bool:
    return hasattr(things, "_pathfinder")  # naming the class would load all of its package


def _is_path(things: Any) -> bool:
    return isinstance(things, list) and len(things) > 0 and isinstance(things[0], Vec2)


def _as_many(things: Any) -> Iterable[Any]:
    if _is_navigator(things):
        return [Polyline([*map(vec2.of, line)]) for line in things._pathfinder().outline()]
    if _is_path(things):
        return [Polyline(things)]
    if isinstance(things, list | Batch):
        return things
    if isinstance(things, Solid) or is_rect(things):
        return (things,)
    if isinstance(things, str | bytes) or not (isinstance(things, Iterable) or hasattr(things, "__getitem__")):
        raise TypeError(f"shapes must be a World, a shape, a Collider or a list of them, not {brief(things)}")
    many: Iterable[Any] = things
    return many
