# cython: binding=True
"""The questions that any shape or collider answers about another."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .._geometry import outputs
from .._geometry.bodies import poses, structs
from .._geometry.building.builder import Builder
from .._geometry.casts import linear, paths, rotating
from .._geometry.distance import gaps
from .._geometry.overlap import overlap
from .._geometry.penetration import pushout
from .._geometry.scratch import Scratch
from .._native import objects, vec
from .._native.runtime import COMPILED, Block, Flag
from .._values import convert, vec2
from .._values.errors import brief
from .._values.results import Contact, Hit
from .._values.vec2 import Vec2

if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._values.vec2 import PointLike
    from .base import ShapeLike
    from .composites import Compound
    from .polygon import Polygon

_shared_scratch = Scratch()
_shared_flag = Flag()
_STILL, _PLUS_Y, _MINUS_Y = Vec2(0.0, 0.0), Vec2(0.0, 1.0), Vec2(0.0, -1.0)
_hit_type = Hit  # a C variable, when compiled


class Solid:
    """What shapes and colliders have in common."""

    __slots__ = ("_block", "_circle", "_is_circle")

    def _start(self) -> None:
        """Give the Python build the blank fields that a compiled object is born with."""
        if not COMPILED:
            self._block: Block | None = None
            self._is_circle = False

    def _geometry_block(self) -> Block:
        """Return the block that holds the geometry, building it at first use."""
        block = self._block
        if block is None:
            builder = Builder()
            self._describe(builder)
            block = builder.finish()
            if self._block is None:  # another thread may have been quicker, and its geometry may be in use
                self._block = block
                geometry = structs.geometry_in(block)
                self._circle = geometry.arcs
                self._is_circle = geometry.simple and geometry.pieces[0].corners == 1
            block = self._block
        return block

    def _describe(self, builder: Builder) -> None:
        raise TypeError(f"this {type(self).__name__} has no geometry; make one of carom's shapes, such as Circle")

    def _pose(self, body: structs.Body) -> Block:
        """Fill in a body. The caller holds the returned block for as long as it uses the body."""
        block = self._geometry_block()
        poses.place(body, structs.geometry_in(block), vec.of(0.0, 0.0))
        return block

    def _pivot(self) -> complex:
        anything: Any = self
        return convert.pair(anything.center, "center", ValueError)

    def _held_within(self, other: Solid) -> float:
        """Return how many slops apart the two may be and still have a contact."""
        return 0.0

    def _open_side(self) -> complex:
        return vec.of(0.0, 0.0)

    def _hit(self, hit: outputs.CastOutput, length: float) -> Hit:
        """Turn the result of a cast into a hit on this solid."""
        return make_hit(hit, length, None, vec.of(0.0, 0.0))

    def _bounds(self) -> tuple[float, float, float, float]:
        scratch = borrow()
        try:
            _held = self._pose(scratch.first)
            box = poses.bounds_of(scratch.first)
            return box.min_x + 0.0, box.min_y + 0.0, box.max_x + 0.0, box.max_y + 0.0
        finally:
            give_back(scratch)

    def overlaps(self, other: ShapeLike, *, touching: bool = True) -> bool:
        """Say whether the two share a point. With `touching=False`, they must overlap deeper than slop."""
        if self._is_circle and touching is True and isinstance(other, Solid):
            answer = circles_overlap(self, other)
            if answer >= 0:
                return answer == 1
        return solids_overlap(self, as_solid(other, "other"), convert.switch(touching, "touching"))

    def contains_point(self, point: PointLike, *, touching: bool = True) -> bool:
        """Say whether the point is inside or, unless `touching` is false, on the edge."""
        position, edges = convert.point(point, "point", ValueError), convert.switch(touching, "touching")
        scratch = borrow()
        try:
            _held = self._pose(scratch.first)
            poses.place_point(scratch.second, position)
            return overlap.overlaps(scratch.first, scratch.second, scratch.points) and (
                edges or pushout.deep(scratch, scratch.second, scratch.first)
            )
        finally:
            give_back(scratch)

    def contains_points(self, points: Iterable[PointLike] | Iterable[float]) -> Any:
        """Return `contains_point` for each point: a NumPy array of booleans if `points` is an array, or else a list."""
        return _loaded("boundary").contains_points(self, points)

    def contains(self, other: ShapeLike) -> bool:
        """Say whether all of `other` lies in this shape. It may touch the edge from inside."""
        answer: bool = _loaded("boundary").contains(self, as_solid(other, "other"))
        return answer

    def exit_point(self, start: PointLike, end: PointLike) -> Vec2 | None:
        """Return where the line from `start` to `end` first leaves this shape, or `None` if it does not."""
        first, last = convert.point(start, "start", ValueError), convert.point(end, "end", ValueError)
        found: Vec2 | None = _loaded("boundary").exit_point(self, first, last)
        return found

    def closest_edge_point(self, point: PointLike) -> Vec2:
        """Return the nearest point of this shape's edge, from inside or outside. A seam between parts is no edge."""
        found: Vec2 = _loaded("boundary").closest_edge_point(self, convert.point(point, "point", ValueError))
        return found

    def union(self, other: ShapeLike, *, tolerance: float | None = None) -> Polygon | Compound | None:
        """Return the area that is in either shape. Arcs become lines within `tolerance`, as in `Polygon.ellipse`."""
        found: Polygon | Compound | None = _loaded("areas").combine(self, other, "union", tolerance)
        return found

    def difference(self, other: ShapeLike, *, tolerance: float | None = None) -> Polygon | Compound | None:
        """Return the area of this shape that is not in `other`, or `None` if none is left."""
        found: Polygon | Compound | None = _loaded("areas").combine(self, other, "difference", tolerance)
        return found

    def intersection(self, other: ShapeLike, *, tolerance: float | None = None) -> Polygon | Compound | None:
        """Return the area that is in both shapes, or `None` if they share none."""
        found: Polygon | Compound | None = _loaded("areas").combine(self, other, "intersection", tolerance)
        return found

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The shape as a GeoJSON geometry, which Shapely and GeoPandas read."""
        found: dict[str, Any] = _loaded("geo").write(self)
        return found

    def contact(self, other: ShapeLike) -> Contact | None:
        """Return how this shape overlaps `other`, or `None` if they are apart.

        `contact.push` is the shortest move of this shape that leaves the two at most touching.
        """
        that = as_solid(other, "other")
        scratch = borrow()
        try:
            _mine, _theirs = self._pose(scratch.first), that._pose(scratch.second)
            if not overlap.overlaps(scratch.first, scratch.second, scratch.points):
                slops = self._held_within(that)
                if slops == 0:
                    return None
                gap = gaps.between(scratch, scratch.first, scratch.second)
                if gap.distance > slops * max(poses.slop_of(scratch.first), poses.slop_of(scratch.second)):
                    return None
                return objects.record(Contact, (vec2.of(gap.normal), 0.0, vec2.of(gap.other_point)))
            found = pushout.contact(scratch, scratch.first, scratch.second)
            return objects.record(Contact, (vec2.of(found.normal), found.depth + 0.0, vec2.of(found.point)))
        finally:
            give_back(scratch)

    def distance(self, other: ShapeLike) -> float:
        """Return the gap between the two: 0 when they overlap, and more than 0 when they do not."""
        that = as_solid(other, "other")
        scratch = borrow()
        try:
            _mine, _theirs = self._pose(scratch.first), that._pose(scratch.second)
            return gaps.gap(scratch, scratch.first, scratch.second)
        finally:
            give_back(scratch)

    def closest_points(self, other: ShapeLike) -> tuple[Vec2, Vec2]:
        """Return the closest points on this shape and on `other`. If they overlap, both are the same shared point."""
        that = as_solid(other, "other")
        scratch = borrow()
        try:
            _mine, _theirs = self._pose(scratch.first), that._pose(scratch.second)
            if gaps.gap(scratch, scratch.first, scratch.second) > 0:
                return vec2.of(scratch.distance.point), vec2.of(scratch.distance.other_point)
            shared = vec2.of(pushout.common_point(scratch, scratch.first, scratch.second).point)
            return shared, shared
        finally:
            give_back(scratch)

    def raycast(self, start: PointLike, end: PointLike) -> Hit | None:
        """Return where the ray from `start` to `end` first meets this shape, or `None`. Grazing is a hit."""
        origin = convert.point(start, "start", ValueError)
        motion = convert.point(end, "end", ValueError) - origin
        scratch = borrow()
        try:
            _held = self._pose(scratch.second)
            poses.place_point(scratch.first, origin)
            hit = linear.cast(scratch.scene_of(scratch.first, scratch.second, self._open_side(), True), scratch, motion)
            return self._hit(hit, vec.length(motion)) if hit.hit else None
        finally:
            give_back(scratch)

    def sweep(self, motion: PointLike, other: ShapeLike, *, turn: float = 0.0) -> Hit | None:
        """Return the first moment that this shape, moving by `motion`, would enter `other`; or `None`.

        Sliding along `other`, grazing it or leaving it is not a hit. `turn` is in radians, about a collider's
        `position` or a shape's `center`.
        """
        move = convert.offset(motion, "motion", ValueError)
        that = as_solid(other, "other")
        spin = convert.coordinate(turn, "turn", ValueError)
        pivot = self._pivot() if spin != 0 else vec.of(0.0, 0.0)
        scratch = borrow()
        try:
            _mine, _theirs = self._pose(scratch.first), that._pose(scratch.second)
            scene = scratch.scene_of(scratch.first, scratch.second, that._open_side(), False)
            hit = rotating.cast(scene, scratch, paths.of(pivot, move, spin), paths.of(pivot, vec.of(0.0, 0.0), 0.0))
            return that._hit(hit, vec.length(move)) if hit.hit else None
        finally:
            give_back(scratch)


@cache
def _loaded(name: str) -> Any:
    """Return a module that builds on this one. Most programs never need it, and should not wait for it."""
    return import_module(f"carom._shapes.{name}")


def borrow() -> Scratch:
    """Return the shared scratch space, unless a thread or a signal handler has got there first."""
    return _shared_scratch if _shared_flag.take() else Scratch()


def give_back(scratch: Scratch) -> None:
    if scratch is _shared_scratch:
        _shared_flag.drop()


def solids_overlap(a: Solid, b: Solid, touching: bool) -> bool:
    scratch = borrow()
    try:
        _mine, _theirs = a._pose(scratch.first), b._pose(scratch.second)
        return overlap.overlaps(scratch.first, scratch.second, scratch.points) and (
            touching or pushout.deep(scratch, scratch.first, scratch.second)
        )
    finally:
        give_back(scratch)


def circles_overlap(a: Solid, b: Solid) -> int:
    """Return 1 or 0, or -1 unless both are known to be circles."""
    if not (a._is_circle and b._is_circle):
        return -1
    mine, theirs = a._circle, b._circle
    return vec.within(mine[0].point, theirs[0].point, mine[0].radius + theirs[0].radius)


def as_solid(value: Any, name: str) -> Solid:
    """Accept a shape, a collider, an arcade sprite or its hit box, or anything with the four sides of a rectangle."""
    if isinstance(value, Solid):
        return value
    if corners := getattr(getattr(value, "hit_box", value), "get_adjusted_points", None):
        from .polygon import Polygon  # noqa: PLC0415 - that module builds on this one

        return Polygon(corners())
    if not is_rect(value):
        raise TypeError(
            f"{name} must be a shape, a Collider, or have left, right, top and bottom, not {brief(value)}; "
            "for a point use Point((x, y)), and for a box AABB(x, y, width, height)"
        )
    from .rectangles import AABB  # noqa: PLC0415 - that module builds on this one

    return AABB.from_rect(value)


def is_rect(value: object) -> bool:
    return hasattr(value, "left") and hasattr(value, "right") and hasattr(value, "top") and hasattr(value, "bottom")


def make_hit(hit: outputs.CastOutput, length: float, collider: object, surface_motion: complex) -> Hit:
    fraction = hit.fraction + 0.0
    travel = _STILL if vec.is_zero(surface_motion) else vec2.of(surface_motion)
    if hit.normal.real == 0 and abs(hit.normal.imag) == 1:  # most hits are on level floors, and can share a normal
        normal = _PLUS_Y if hit.normal.imag > 0 else _MINUS_Y
    else:
        normal = vec2.of(hit.normal)
    fields = fraction, fraction * length, vec2.of(hit.point), normal, collider, travel, hit.inside
    return objects.record(_hit_type, fields)
