# cython: binding=True
"""A collider's attributes: a view of its row, or of a copy of that row once it is removed.

A setter converts its value first, since that may run users' code, and only then enters the world.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._geometry import outputs
from ..._geometry.bodies import poses, structs
from ..._motion import tolerances, tracking
from ..._native import memory, vec
from ..._native.runtime import Block
from ..._shapes import solid
from ..._shapes.base import as_shape, bounds_of
from ..._shapes.mapping import Mapping
from ..._shapes.solid import Solid
from ..._values import convert, vec2
from ..._values.errors import RemovedError
from . import changes, rows, tree, variants
from .store import Store
from .variants import Variants

if TYPE_CHECKING:
    from ..._shapes.base import Shape, ShapeLike
    from ..._shapes.rectangles import AABB
    from ..._values.results import Hit
    from ..._values.vec2 import PointLike, Vec2

DEGREES_A_RADIAN = 57.29577951308232


def read_surface_motion(value: object) -> complex:
    return vec.of(0.0, 0.0) if value is None else convert.point(value, "surface_motion", ValueError)


class Aside:
    """What few colliders need, kept apart so that the rest stay small."""

    def __init__(self) -> None:
        self.variants: Variants | None = None  # if it is flipped or scaled
        self.row: Block | None = None  # once it has been removed...
        self.parent: Any = None  # ...with the parent that it had


class Handle(Solid):
    """The compiled core of `Collider`. `_shape` is its shape as flipped and scaled."""

    __slots__ = ("_aside", "_data", "_shape", "_slot", "_store")

    def _bind(self, store: Store, shape: Solid, data: object) -> int:
        """Prepare a new handle. It has no slot until the store takes it."""
        self._block = shape._geometry_block()
        self._is_circle = False
        self._store, self._shape, self._data = store, shape, data
        self._slot = -1
        self._aside: Aside | None = None
        return 0

    def _need_aside(self) -> Aside:
        if self._aside is None:
            self._aside = Aside()
        return self._aside

    def _last_row(self) -> rows.RemovedRow:
        if self._aside is None or self._aside.row is None:
            raise TypeError("a Collider is made by world.add(shape), not by hand")
        return rows.removed_row(self._aside.row, 0)

    def _variants(self) -> Variants | None:
        return None if self._aside is None else self._aside.variants

    def _own_shape(self) -> Solid:
        found = self._variants()
        return self._shape if found is None else found.shape

    def _wear(self, shape: Solid, source: Variants | None) -> int:
        """Take a shape whose geometry is built, and the variants that it is one of, if any."""
        if source is not None or self._aside is not None:
            self._need_aside().variants = source
        self._shape, self._block = shape, shape._block
        return 0

    def _reshape(self, shape: Solid, source: Variants | None) -> int:
        """Do the same, and give the live row that geometry. The caller has restarted its path."""
        self._wear(shape, source)
        poses.set_geometry(self._body(), structs.geometry_in(shape._geometry_block()))
        return changes.refit(self._store, self._slot)

    def _assign_shape(self, shape: Solid) -> int:
        store, source = self._store, None
        if tree.is_linked(store, self._slot) and (self._link().world_mirror or self._link().world_scale != 1):
            source = variants.variants_of(store, shape, self._link().world_scale)
            shape = source.image(self._link().world_mirror)
        tracking.note_reshape(store, self._slot, self._shape)
        changes.restart_alone(store, self._slot)
        return self._reshape(shape, source)

    def _is_live(self) -> bool:
        return self._store is not None and self._slot >= 0

    def _body(self) -> structs.Body:
        if not self._is_live():
            return rows.body_in(self._last_row())
        if self._store.unplaced.count:
            self._store.enter()
            self._store.leave()
        return structs.body(self._store.bodies, self._slot)

    def _traits(self) -> rows.Traits:
        return rows.trait(self._store.traits, self._slot) if self._is_live() else rows.traits_in(self._last_row())

    def _has_extra(self) -> bool:
        return not self._is_live() or self._store.has_extras

    def _extra(self) -> rows.Extra:
        return rows.extra(self._store.extras, self._slot) if self._is_live() else rows.extra_in(self._last_row())

    def _link(self) -> rows.Link:
        """Return its link, which it has only if `family` is set in its traits."""
        return rows.link(self._store.links, self._slot) if self._is_live() else rows.link_in(self._last_row())

    def _parent(self) -> Any:
        if not self._traits().flags & rows.CHILD:
            return None
        return self._store.handles[self._link().parent] if self._is_live() else self._need_aside().parent

    def _need_surface(self) -> int:
        self._store.need_extras()
        self._store.has_surfaces = True
        self._store.row_for_write(self._slot)
        return 0

    def _note_data(self) -> int:
        self._store.pages.objects_changed = True
        self._store.row_for_write(self._slot)
        return 0

    def _copy_row_out(self) -> int:
        """Copy the row out, ahead of removal. This is the only step of removing that can fail."""
        block = Block()
        left = rows.removed_row(block, 0)
        structs.copy_body(rows.body_in(left), self._body())
        rows.copy_traits(rows.traits_in(left), self._traits())
        rows.traits_in(left).flags &= ~rows.ALIVE
        if self._store.has_extras:
            rows.copy_extra(rows.extra_in(left), self._extra())
        if self._traits().family:
            rows.copy_link(rows.link_in(left), self._link())
        aside = self._need_aside()
        aside.row, aside.parent = block, self._parent()
        return 0

    def _enter(self, name: str) -> Store:
        self._live_store(name).enter()
        return self._store

    def _live_store(self, name: str) -> Store:
        if not self._is_live():
            raise RemovedError(
                f"collider {self._traits().id} has been removed, so {name} cannot change; "
                "check collider.alive first, or set enabled = False to keep a collider for later"
            )
        return self._store

    def _keep_data(self, data: object, parent: object = None, *below: object) -> None:
        """Give an unpickled collider its data, and a removed one its parent: the last of the ancestors given."""
        parent = below[len(below) - 1] if below else parent
        self._data = data
        if self._is_live():
            self._note_data()
        elif isinstance(parent, Handle):
            self._need_aside().parent = parent

    def _geometry_block(self) -> Block:
        self._body()
        return self._block  # type: ignore[return-value]

    def _pose(self, body: structs.Body) -> Block:
        structs.copy_body(body, self._body())
        return self._block  # type: ignore[return-value]

    def _pivot(self) -> complex:
        return self._body().position

    def _held_within(self, other: Solid) -> float:
        """A pair that a move has put in the last step's events has a contact until one of the two changes."""
        if not (self._is_live() and self._store.motion.held_count and isinstance(other, Handle)):
            return 0.0
        that: Handle = other
        if that._store is not self._store or not that._is_live():
            return 0.0
        mine, theirs, marks = self._traits().id, that._traits().id, memory.octets(self._store.marks, 0)
        if not self._store.motion.holds(min(mine, theirs), max(mine, theirs)):
            return 0.0
        return tolerances.TOUCH if (marks[self._slot] | marks[that._slot]) & rows.CHANGED else 1e300

    def _open_side(self) -> complex:
        if self._has_extra() and not vec.is_zero(self._extra().one_way):
            return vec.unit(self._extra().one_way)
        return vec.of(0.0, 0.0)

    def _hit(self, hit: outputs.CastOutput, length: float) -> Hit:
        travel, traits = vec.of(0.0, 0.0), self._traits()
        if self._is_live() and memory.octets(self._store.marks, 0)[self._slot] & rows.CHANGED:
            travel = changes.travel_of(self._body(), traits.start_position, traits.start_angle, hit.point)
        return solid.make_hit(hit, length, self, travel)

    def _move(self, name: str, position: complex, angle: float) -> int:
        store = self._enter(name)
        try:
            return changes.move(store, self._slot, position, angle, False)
        finally:
            store.leave()

    def _switch(self, name: str, flag: int, value: object) -> int:
        on = convert.switch(value, name)
        store = self._enter(name)
        try:
            return changes.switch(store, self._slot, flag, on)
        finally:
            store.leave()

    def _refilter(self, name: str, layer: int, mask: int) -> int:
        store = self._enter(name)
        try:
            return changes.refilter(store, self._slot, layer, mask)
        finally:
            store.leave()

    @property
    def id(self) -> int:
        """Its number, counting from 0 in order of adding."""
        return self._traits().id

    @property
    def alive(self) -> bool:
        """`False` once it has been removed."""
        return self._is_live()

    @property
    def data(self) -> Any:
        """Your own object."""
        return self._data

    @data.setter
    def data(self, value: Any) -> None:
        self._enter("data").leave()
        self._note_data()
        self._data = value

    @property
    def shape(self) -> Shape:
        """Its shape, in its own coordinates. Assigning a shape restarts a fast collider's path."""
        return self._own_shape()  # type: ignore[return-value]

    @shape.setter
    def shape(self, value: ShapeLike) -> None:
        shape = solid.as_solid(as_shape(value, "shape"), "shape")
        shape._geometry_block()
        _old = self._shape, self._variants()  # released only once the world is whole again
        store = self._enter("shape")
        try:
            self._assign_shape(shape)
        finally:
            store.leave()

    @property
    def position(self) -> Vec2:
        """Where its shape's origin is."""
        return vec2.of(self._body().position)

    @position.setter
    def position(self, value: PointLike) -> None:
        position = convert.point(value, "position", ValueError)
        self._move("position", position, self._body().angle)

    @property
    def x(self) -> float:
        """The first coordinate of `position`."""
        return self._body().position.real

    @x.setter
    def x(self, value: float) -> None:
        x = convert.coordinate(value, "x", ValueError)
        self._move("x", vec.of(x, self._body().position.imag), self._body().angle)

    @property
    def y(self) -> float:
        """The second coordinate of `position`."""
        return self._body().position.imag

    @y.setter
    def y(self, value: float) -> None:
        y = convert.coordinate(value, "y", ValueError)
        self._move("y", vec.of(self._body().position.real, y), self._body().angle)

    @property
    def angle(self) -> float:
        """How far it is turned about `position`, in radians from +x toward +y."""
        return self._body().angle

    @angle.setter
    def angle(self, value: float) -> None:
        angle = convert.finite(value, "angle", ValueError)
        self._move("angle", self._body().position, angle)

    @property
    def degrees(self) -> float:
        """`angle` in degrees."""
        return self._body().angle * DEGREES_A_RADIAN

    @degrees.setter
    def degrees(self, value: float) -> None:
        angle = convert.finite(value, "degrees", ValueError) * (1 / DEGREES_A_RADIAN)
        self._move("degrees", self._body().position, angle)

    @property
    def center(self) -> Vec2:
        """Where its shape's `center` is in the world."""
        local = self._shape._pivot()
        return vec2.of(vec.rotate(local, self._body().rotation) + self._body().position)

    @center.setter
    def center(self, value: PointLike) -> None:
        target, local = convert.point(value, "center", ValueError), self._shape._pivot()
        position = convert.point(vec2.of(target - vec.rotate(local, self._body().rotation)), "position", ValueError)
        self._move("center", position, self._body().angle)

    @property
    def bounds(self) -> AABB:
        """The smallest axis-aligned box around it, in the world."""
        return bounds_of(self)

    @property
    def placed(self) -> Shape:
        """A copy of its shape in world coordinates."""
        shape: Any = self._shape
        placed: Shape = shape._mapped(Mapping(0j, self._body().position, angle=self._body().angle))
        return placed

    @property
    def layer(self) -> int:
        """The layers that it is on, as bits."""
        return self._traits().layer

    @layer.setter
    def layer(self, value: int) -> None:
        layer = convert.bits(value, "layer")
        self._refilter("layer", layer, self._traits().mask)

    @property
    def mask(self) -> int:
        """The layers that it pairs with, as bits."""
        return self._traits().mask

    @mask.setter
    def mask(self, value: int) -> None:
        mask = convert.bits(value, "mask")
        self._refilter("mask", self._traits().layer, mask)

    @property
    def static(self) -> bool:
        """Whether it is static. Two static colliders never pair. A static collider can still be moved."""
        return self._traits().flags & rows.STATIC != 0

    @static.setter
    def static(self, value: bool) -> None:
        self._switch("static", rows.STATIC, value)

    @property
    def sensor(self) -> bool:
        """Whether rays, sweeps and movers pass through it. A sensor is still reported in pairs and events."""
        return self._traits().flags & rows.SENSOR != 0

    @sensor.setter
    def sensor(self, value: bool) -> None:
        self._switch("sensor", rows.SENSOR, value)

    @property
    def fast(self) -> bool:
        """Whether `step` tests it along its whole path. A fast solid also hits movers anywhere on that path."""
        return self._traits().flags & rows.FAST != 0

    @fast.setter
    def fast(self, value: bool) -> None:
        self._switch("fast", rows.FAST, value)

    @property
    def enabled(self) -> bool:
        """Whether it can touch anything. A disabled collider stays in the world and keeps its id, for pooling."""
        return rows.is_enabled(self._traits())

    @enabled.setter
    def enabled(self, value: bool) -> None:
        self._switch("enabled", rows.ENABLED, value)

    @property
    def one_way(self) -> Vec2 | None:
        """The only side from which it blocks, as a direction in the world; or `None`."""
        return None if vec.is_zero(self._open_side()) else vec2.of(self._extra().one_way)

    @one_way.setter
    def one_way(self, value: PointLike | None) -> None:
        side = convert.one_way(value)
        store = self._enter("one_way")
        try:
            self._need_surface()
            self._extra().one_way = side
        finally:
            store.leave()

    @property
    def bounce(self) -> float | None:
        """The `bounce` of any mover that hits this collider; `None` lets the mover use its own."""
        return self._extra().bounce if self._has_extra() and self._extra().has_bounce else None

    @bounce.setter
    def bounce(self, value: float | None) -> None:
        bounce = convert.bounce(value)
        store = self._enter("bounce")
        try:
            self._need_surface()
            self._extra().bounce, self._extra().has_bounce = max(bounce, 0.0), bounce >= 0
        finally:
            store.leave()

    @property
    def surface_motion(self) -> Vec2 | None:
        """How far it carries a mover that stands on it, in each move, as a conveyor does; or `None`."""
        if self._has_extra() and not vec.is_zero(self._extra().surface_motion):
            return vec2.of(self._extra().surface_motion)
        return None

    @surface_motion.setter
    def surface_motion(self, value: PointLike | None) -> None:
        motion = read_surface_motion(value)
        store = self._enter("surface_motion")
        try:
            self._need_surface()
            self._extra().surface_motion = motion
        finally:
            store.leave()

    def teleport(self, position: PointLike, angle: float | None = None) -> None:
        """Put it somewhere without passing through what lies between."""
        target = convert.point(position, "position", ValueError)
        turned = self._body().angle if angle is None else convert.finite(angle, "angle", ValueError)
        store = self._enter("position")
        try:
            changes.move(store, self._slot, target, turned, True)  # so that no sweep is logged
            changes.teleport_family(store, self._slot)
        finally:
            store.leave()
