"""The one list of primitives: marks, which are figures at a pose, and labels.

A picture holds them in its own coordinates.
"""

from __future__ import annotations

from typing import Any

from .._native import memory, objects, rows, vec
from .._native.runtime import Block
from .._shapes.base import Shape, as_shape
from .._shapes.solid import Solid
from .._values import convert, trig
from .._world.handle import Handle
from ._figures import Figure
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


class Marks:
    """Many marks of one style, with no object for each."""

    __slots__ = ("count", "figure", "figures", "fill", "poses", "shape", "stroke", "width")

    def __init__(self, fill: int, stroke: int, width: float) -> None:
        self.fill, self.stroke, self.width = fill, stroke, width
        self.figures: list[Figure] = []
        self.poses = Block()  # a place and a turn for each
        self.count = 0
        self.shape: Any = None  # the last one added, and its figure: a crowd shares few
        self.figure: Any = None

    def add(self, shape: Any, at: complex, turn: complex) -> int:
        if shape is not self.shape:
            self.figure, self.shape = figure_for(shape), shape
        poses = memory.points(self.poses, 2 * self.count + 2)
        poses[2 * self.count], poses[2 * self.count + 1] = at, turn
        self.figures.append(self.figure)
        self.count += 1
        return 0

    def copy_to(self, index: int, one: Mark) -> int:
        poses = memory.points(self.poses, 0)
        one.figure, one.at, one.turn = self.figures[index], poses[2 * index], poses[2 * index + 1]
        one.fill, one.stroke, one.width, one.space = self.fill, self.stroke, self.width, 0
        return 0


class Label:
    """One line of text whose top is at `at`. `align` is the share of its width that lies to the left."""

    __slots__ = ("align", "at", "color", "size", "space", "text")

    def __init__(self, text: str, at: complex, color: int, size: float, align: float, space: int) -> None:
        self.text, self.at, self.color, self.size, self.align, self.space = text, at, color, size, align, space


def blank() -> Mark:
    made: Mark = Mark.__new__(Mark)
    objects.untrack(made)
    return made


def mark(figure: Figure, at: complex, turn: complex, fill: int, stroke: int, width: float, space: int) -> Mark:
    made = blank()
    made.figure, made.at, made.turn, made.space = figure, at, turn, space
    made.fill, made.stroke, made.width = fill, stroke, width
    return made


def figure_for(shape: Any) -> Any:
    try:
        return shape._figure
    except AttributeError:
        return figure_of(shape)


def mark_of(collider: Handle, fill: int, stroke: int) -> Mark:
    """Return the mark of a collider where it stands."""
    body = collider._body()
    return mark(figure_for(collider._shape), body.at, body.turn, fill, stroke, 0.0, SCENE)


def marks_of(things: Any, at: complex, angle: float, fill: int, stroke: int, width: float) -> Marks:
    """Return the marks of shapes, rects and enabled colliders, after a turn and a move."""
    turn, made = trig.turn_of(angle), Marks(fill, stroke, width)
    for index, thing in enumerate(things):
        if not isinstance(thing, Handle):
            made.add(thing if isinstance(thing, Solid) else as_shape(thing, f"shapes[{index}]"), at, turn)
            continue
        collider: Handle = thing
        if collider._traits().flags & rows.ENABLED:
            body = collider._body()
            made.add(collider._shape, at + vec.rotate(body.at, turn), vec.rotate(body.turn, turn))
    return made


def stamps(shape: Shape, positions: list[Any], angles: list[Any] | None, fill: int, stroke: int, width: float) -> Marks:
    """Return the marks of one shape at many poses."""
    flat = len(positions) > 0 and not hasattr(positions[0], "__len__")
    if flat and len(positions) % 2:
        raise ValueError(f"positions has {len(positions)} numbers; it needs an x and a y for each pose")
    count = len(positions) // 2 if flat else len(positions)
    if angles is not None and len(angles) != count:
        raise ValueError(f"angles has {len(angles)} numbers for {count} positions; give one for each")
    made = Marks(fill, stroke, width)
    for row in range(count):
        point = (positions[2 * row], positions[2 * row + 1]) if flat else positions[row]
        at = convert.point(point, "each of positions", ValueError)
        angle = 0.0 if angles is None else convert.finite(angles[row], "each of angles", ValueError)
        made.add(shape, at, trig.turn_of(angle))
    return made


def singly(items: list[Any]) -> list[Any]:
    """Return the items with a `Mark` for each of any `Marks`."""
    found = []
    for item in items:
        if type(item) is not Marks:
            found.append(item)
            continue
        many: Marks = item
        for index in range(many.count):
            one = blank()
            many.copy_to(index, one)
            found.append(one)
    return found


def count_of(items: list[Any]) -> int:
    count = 0
    for item in items:
        count += item.count if type(item) is Marks else 1
    return count
