"""The primitives that every painter draws. A mark is a figure with a pose and colours, and a label is text.

A picture holds them in its own coordinates.
"""

from __future__ import annotations

from typing import Any

from ..._native import buffers, memory, objects, vec
from ..._native.runtime import Block
from ..._shapes.base import Shape, as_shape
from ..._shapes.solid import Solid
from ..._values import arrays, trig
from ..._world.storage import changes, rows
from ..._world.storage.handle import Handle
from .figures import Figure
from .outlines import figure_of

# How a primitive is placed: in picture units; at a point of the picture but sized in pixels; or all in pixels,
# from the top right of the target and over everything else.
SCENE, PINNED, PANEL = range(3)


class Mark:
    """A figure at a pose. The length of `rotation` scales it. A `width` of 0 is one pixel; a colour of 0 is none."""

    __slots__ = ("figure", "fill", "position", "rotation", "space", "stroke", "width")

    figure: Figure
    position: complex
    rotation: complex
    fill: int
    stroke: int
    width: float
    space: int


class Marks:
    """Many marks of one style, with no object for each."""

    __slots__ = ("changes", "count", "figures", "fill", "poses", "shape", "stroke", "width")

    def __init__(self, fill: int, stroke: int, width: float) -> None:
        self.fill, self.stroke, self.width = fill, stroke, width
        self.figures: list[Figure] = []  # one for each run of marks of the same shape
        self.changes = Block()  # for each mark, the number of the run that it begins, or -1
        self.poses = Block()  # a position and a rotation for each
        self.count = 0
        self.shape: Any = None  # the last one added

    def add(self, shape: Any, position: complex, rotation: complex) -> int:
        run = -1
        if shape is not self.shape:
            run, self.shape = len(self.figures), shape
            self.figures.append(figure_for(shape))
        memory.ints(self.changes, self.count + 1)[self.count] = run
        poses = memory.points(self.poses, 2 * self.count + 2)
        poses[2 * self.count], poses[2 * self.count + 1] = position, rotation
        self.count += 1
        return 0

    def advance_to(self, index: int, one: Mark) -> int:
        """Load mark `index` into `one`. Call it in order, because the style is written only where a run begins."""
        poses, run = memory.points(self.poses, 0), memory.ints(self.changes, 0)[index]
        one.position, one.rotation = poses[2 * index], poses[2 * index + 1]
        if run >= 0:
            one.figure = self.figures[run]
            one.fill, one.stroke, one.width, one.space = self.fill, self.stroke, self.width, 0
        return 0


class Label:
    """One line of text whose top is at `position`. `align` is the fraction of its width that lies to the left.

    `line` counts the lines before it in the same text, which `position` allows for with y down.
    """

    __slots__ = ("align", "color", "line", "position", "size", "space", "text")

    def __init__(
        self, text: str, position: complex, color: int, size: float, align: float, space: int, line: int
    ) -> None:
        self.text, self.position, self.color, self.size = text, position, color, size
        self.align, self.space, self.line = align, space, line


def blank() -> Mark:
    made: Mark = Mark.__new__(Mark)
    made.figure = None  # type: ignore[assignment]
    objects.untrack(made)
    return made


def mark(
    figure: Figure, position: complex, rotation: complex, fill: int, stroke: int, width: float, space: int
) -> Mark:
    made = blank()
    made.figure, made.position, made.rotation, made.space = figure, position, rotation, space
    made.fill, made.stroke, made.width = fill, stroke, width
    return made


def figure_for(shape: Any) -> Any:
    try:
        return shape._figure
    except AttributeError:
        return figure_of(shape)


def mark_of(collider: Handle, fill: int, stroke: int) -> Mark:
    """Return the mark of a collider at its current pose."""
    body = collider._body()
    return mark(figure_for(collider._shape), body.position, body.rotation, fill, stroke, 0.0, SCENE)


def marks_of(things: Any, position: complex, angle: float, fill: int, stroke: int, width: float) -> Marks:
    """Return the marks of shapes, rects and enabled colliders, turned by `angle` and then moved."""
    rotation, made = trig.rotation_of(angle), Marks(fill, stroke, width)
    for index, thing in enumerate(things):
        if not isinstance(thing, Handle):
            made.add(thing if isinstance(thing, Solid) else as_shape(thing, f"shapes[{index}]"), position, rotation)
            continue
        collider: Handle = thing
        if collider._traits().flags & rows.ENABLED:
            body = collider._body()
            made.add(
                collider._shape, position + vec.rotate(body.position, rotation), vec.rotate(body.rotation, rotation)
            )
    return made


def repeated(shape: Shape, positions: Any, angles: Any, fill: int, stroke: int, width: float) -> Marks:
    """Return the marks of one shape at many poses. `angles` may be `None`."""
    positions = arrays.flat(positions, "positions", 2)
    count = len(positions) // 2
    angles = arrays.numbers(0.0 if angles is None else angles, "angles", count, "positions")
    figure_for(shape)  # making it may run Python, which must not come between checking the numbers and using them
    positions, angles = changes.checked(positions, "positions", 2), changes.checked(angles, "angles", 1)
    points, turned, made = buffers.doubles(positions), buffers.doubles(angles), Marks(fill, stroke, width)
    for row in range(count):
        made.add(shape, vec.of(points[2 * row], points[2 * row + 1]), trig.rotation_of(turned[row]))
    return made


def expanded(items: list[Any]) -> list[Any]:
    """Return the items with each `Marks` replaced by its single marks."""
    found, one = [], blank()
    for item in items:
        if type(item) is not Marks:
            found.append(item)
            continue
        many: Marks = item
        for index in range(many.count):
            many.advance_to(index, one)
            found.append(mark(one.figure, one.position, one.rotation, one.fill, one.stroke, one.width, one.space))
    return found


def count_of(items: list[Any]) -> int:
    count = 0
    for item in items:
        count += item.count if type(item) is Marks else 1
    return count
