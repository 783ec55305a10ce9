# cython: binding=True
"""The questions that any shape or collider answers about another."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._geometry.bodies import poses, structs
from .._geometry.building.builder import Builder
from .._geometry.casts import linear, rotating
from .._geometry.distance import gaps
from .._geometry.minkowski.scene import Scene
from .._geometry.overlap import overlap
from .._geometry.penetration import pushout
from .._native import objects, vec
from .._native.runtime import COMPILED, Block, Flag
from .._values import convert, vec2
from .._values.errors import brief
from .._values.results import Contact, Hit
from .._values.vec2 import Vec2

if TYPE_CHECKING:
    from .._values.vec2 import PointLike
    from .base import ShapeLike

_shared_scene = Scene()
_shared_flag = Flag()
_STILL = Vec2(0.0, 0.0)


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

    def _open_side(self) -> complex:
        return vec.of(0.0, 0.0)

    def _hit(self, scene: Scene, length: float) -> Hit:
        """Turn the scene's answer into a hit on this solid."""
        return make_hit(scene, length, None, vec.of(0.0, 0.0))

    def _bounds(self) -> tuple[float, float, float, float]:
        scene = borrow()
        try:
            _held = self._pose(scene.mover)
            box = poses.bounds_of(scene.mover)
            return box.min_x + 0.0, box.min_y + 0.0, box.max_x + 0.0, box.max_y + 0.0
        finally:
            give_back(scene)

    def overlaps(self, other: ShapeLike, *, touching: bool = True) -> bool:
        """Say whether the two share a point. With `touching=False`, they must overlap deeper than slop."""
        if self._is_circle and touching is True and isinstance(other, Solid) and is_circle(other):
            return circles_overlap(self, other)
        return solids_overlap(self, as_solid(other, "other"), convert.switch(touching, "touching"))

    def contains_point(self, point: PointLike) -> bool:
        """Say whether the point is inside, or on the edge."""
        position = convert.point(point, "point", ValueError)
        scene = borrow()
        try:
            _held = self._pose(scene.mover)
            poses.place(scene.other, scene.dot, position)
            return overlap.overlaps(scene.mover, scene.other, scene.points)
        finally:
            give_back(scene)

    def contact(self, other: ShapeLike) -> Contact | None:
        """Return how this overlaps `other`, or `None` if they are apart.

        `contact.push` is the shortest move of this one that leaves the two at most touching.
        """
        that = as_solid(other, "other")
        scene = borrow()
        try:
            _mine, _theirs = self._pose(scene.mover), that._pose(scene.other)
            if not overlap.overlaps(scene.mover, scene.other, scene.points):
                return None
            pushout.contact(scene)
            return objects.record(Contact, (vec2.of(scene.normal), scene.distance + 0.0, vec2.of(scene.point)))
        finally:
            give_back(scene)

    def distance(self, other: ShapeLike) -> float:
        """Return the gap between the two: 0 when they overlap, and more than 0 when they do not."""
        that = as_solid(other, "other")
        scene = borrow()
        try:
            _mine, _theirs = self._pose(scene.mover), that._pose(scene.other)
            return gaps.gap(scene, scene.mover, scene.other)
        finally:
            give_back(scene)

    def closest_points(self, other: ShapeLike) -> tuple[Vec2, Vec2]:
        """Return the nearest point of this one, then of `other`. When they overlap, it is one point of both."""
        that = as_solid(other, "other")
        scene = borrow()
        try:
            _mine, _theirs = self._pose(scene.mover), that._pose(scene.other)
            if gaps.gap(scene, scene.mover, scene.other) > 0:
                return vec2.of(scene.point), vec2.of(scene.other_point)
            scene.against_other()
            pushout.common_point(scene)
            shared = vec2.of(scene.point)
            return shared, shared
        finally:
            give_back(scene)

    def raycast(self, start: PointLike, end: PointLike) -> Hit | None:
        """Return where the ray from `start` to `end` first meets this, or `None`. Grazing is a hit."""
        origin = convert.point(start, "start", ValueError)
        motion = convert.point(end, "end", ValueError) - origin
        scene = borrow()
        try:
            _held = self._pose(scene.other)
            poses.place(scene.mover, scene.dot, origin)
            scene.clear()
            scene.add(scene.other, 0, self._open_side())
            scene.inclusive = True
            return self._hit(scene, vec.length(motion)) if linear.whole(scene, motion) else None
        finally:
            give_back(scene)

    def sweep(self, motion: PointLike, other: ShapeLike, *, turn: float = 0.0) -> Hit | None:
        """Return the first moment that this, moving by `motion`, would enter `other`; or `None`.

        Sliding along, grazing and leaving are no hit. `turn` is in radians, about a collider's `position` or a
        shape's `center`.
        """
        move = convert.offset(motion, "motion", ValueError)
        that = as_solid(other, "other")
        spin = convert.coordinate(turn, "turn", ValueError)
        pivot = self._pivot() if spin != 0 else vec.of(0.0, 0.0)
        scene = borrow()
        try:
            _mine, _theirs = self._pose(scene.mover), that._pose(scene.other)
            scene.clear()
            scene.add(scene.other, 0, that._open_side())
            scene.mine.set(pivot, move, spin)
            scene.theirs.set(pivot, vec.of(0.0, 0.0), 0.0)
            return that._hit(scene, vec.length(move)) if rotating.sweep(scene) else None
        finally:
            give_back(scene)


def borrow() -> Scene:
    """Return scratch space: the shared scene, unless a thread or a signal handler has got there first."""
    return _shared_scene if _shared_flag.take() else Scene()


def give_back(scene: Scene) -> None:
    if scene is _shared_scene:
        _shared_flag.drop()


def solids_overlap(a: Solid, b: Solid, touching: bool) -> bool:
    scene = borrow()
    try:
        _mine, _theirs = a._pose(scene.mover), b._pose(scene.other)
        return overlap.overlaps(scene.mover, scene.other, scene.points) and (touching or pushout.deep(scene))
    finally:
        give_back(scene)


def is_circle(solid: Solid) -> bool:
    return solid._is_circle


def circles_overlap(a: Solid, b: Solid) -> bool:
    mine, theirs = a._circle, b._circle
    reach = mine[0].radius + theirs[0].radius
    return vec.squared(mine[0].point - theirs[0].point) <= reach * reach


def as_solid(value: Any, name: str) -> Solid:
    """Accept a shape, a collider, or anything with the four sides of a rectangle."""
    if isinstance(value, Solid):
        return value
    if not is_rect(value):
        raise TypeError(
            f"{name} must be a shape, a Collider, or have left, right, top and bottom, not {brief(value)}; "
            "for a point use Point((x, y)), and for a box AABB(x, y, width, height)"
        )
    from .rectangles import AABB  # noqa: PLC0415 - that module builds on this one

    return AABB.from_rect(value)


def is_rect(value: object) -> bool:
    return hasattr(value, "left") and hasattr(value, "right") and hasattr(value, "top") and hasattr(value, "bottom")


def make_hit(scene: Scene, length: float, collider: object, surface_motion: complex) -> Hit:
    fraction = scene.fraction + 0.0
    travel = _STILL if vec.is_zero(surface_motion) else vec2.of(surface_motion)
    return objects.record(
        Hit, (fraction, fraction * length, vec2.of(scene.point), vec2.of(scene.normal), collider, travel, scene.inside)
    )
