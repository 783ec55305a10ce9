# cython: binding=True
"""A collider's attributes for its family: its parent and children, its pose in its parent's frame, flips and scale."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._geometry.bodies import poses, structs
from ..._motion import tracking
from ..._values import convert, vec2
from ..._values.errors import RemovedError, brief
from . import changes, planning, rows, tree, variants
from .handle import Handle
from .store import Store
from .variants import Variants

if TYPE_CHECKING:
    from ..._values.vec2 import PointLike, Vec2
    from ..collider import Collider


class Attachable(Handle):
    __slots__ = ()

    @property
    def parent(self) -> Collider[Any] | None:
        """The collider that it follows, or `None`. Assigning a parent leaves it as it is in the world."""
        found: Collider[Any] | None = self._parent()
        return found

    @parent.setter
    def parent(self, value: Collider[Any] | None) -> None:
        store = self._enter("parent")
        try:
            reparent(store, self._slot, parent_slot(store, value))
        finally:
            store.leave()

    @property
    def children(self) -> tuple[Collider[Any], ...]:
        """The colliders whose parent it is, by id."""
        return children_of(self)

    @property
    def local_position(self) -> Vec2:
        """Its position in its parent's frame. Without a parent, it is the same as `position`."""
        return vec2.of(local_position_of(self))

    @local_position.setter
    def local_position(self, value: PointLike) -> None:
        position = convert.point(value, "local_position", ValueError)
        move_locally(self, "local_position", position, local_angle_of(self))

    @property
    def local_angle(self) -> float:
        """Its angle in its parent's frame. Without a parent, it is the same as `angle`."""
        return local_angle_of(self)

    @local_angle.setter
    def local_angle(self, value: float) -> None:
        angle = convert.finite(value, "local_angle", ValueError)
        move_locally(self, "local_angle", local_position_of(self), angle)

    @property
    def flip_x(self) -> bool:
        """Whether it is mirrored left to right about its own origin, with its children."""
        return mirror_of(self) & rows.FLIP_X != 0

    @flip_x.setter
    def flip_x(self, value: bool) -> None:
        flip(self, "flip_x", rows.FLIP_X, convert.switch(value, "flip_x"))

    @property
    def flip_y(self) -> bool:
        """Whether it is mirrored top to bottom about its own origin, with its children."""
        return mirror_of(self) & rows.FLIP_Y != 0

    @flip_y.setter
    def flip_y(self, value: bool) -> None:
        flip(self, "flip_y", rows.FLIP_Y, convert.switch(value, "flip_y"))

    @property
    def scale(self) -> float:
        """How many times as large as its shape it is, about its own origin, with its children."""
        return scale_of(self)

    @scale.setter
    def scale(self, value: float) -> None:
        scale = convert.finite(value, "scale", ValueError)
        if scale <= 0:
            raise ValueError(f"scale must be more than 0, not {brief(value)}; to mirror it, use flip_x or flip_y")
        transform(self, "scale", scale, mirror_of(self))

    def _as_seen(self) -> tuple[Any, bool]:
        """Return its shape as flipped and scaled, and whether it takes part: what drawing needs."""
        return self._shape, self._is_live() and self._traits().flags & rows.ENABLED != 0

    def _may_exclude(self) -> bool:
        return self._is_live() and rows.may_exclude(self._traits())

    def _excludes(self, other: object) -> bool:
        return isinstance(other, Handle) and keeps_apart(self, other)


def keeps_apart(a: Handle, b: Handle) -> bool:
    return a._is_live() and b._is_live() and a._store is b._store and a._store.excludes(a._slot, b._slot)


def local_position_of(handle: Handle) -> complex:
    return handle._link().local_position if handle._traits().flags & rows.CHILD else handle._body().position


def local_angle_of(handle: Handle) -> float:
    return handle._link().local_angle if handle._traits().flags & rows.CHILD else handle._body().angle


def mirror_of(handle: Handle) -> int:
    return handle._link().mirror if handle._traits().family else 0


def scale_of(handle: Handle) -> float:
    return handle._link().scale if handle._traits().family else 1.0


def children_of(handle: Handle) -> tuple[Any, ...]:
    if not (handle._traits().family and handle._is_live()):
        return ()
    store, slots, slot = handle._store, [], handle._link().first_child
    while slot >= 0:
        slots.append(slot)
        slot = rows.link(store.links, slot).next_sibling
    slots.sort()
    return tuple([store.handles[child] for child in slots])


def move_locally(handle: Handle, name: str, position: complex, angle: float) -> int:
    if not handle._traits().flags & rows.CHILD:
        return handle._move(name, position, angle)
    store = handle._live_store(name)
    store.enter_as_it_is()
    try:
        return changes.move_locally(store, handle._slot, position, angle)
    finally:
        store.leave()


def flip(handle: Handle, name: str, axis: int, on: bool) -> int:
    return transform(handle, name, scale_of(handle), mirror_of(handle) | axis if on else mirror_of(handle) & ~axis)


def transform(handle: Handle, name: str, scale: float, mirror: int) -> int:
    """Give a collider its own scale and mirror, and its family their new poses and shapes."""
    store, slot = handle._enter(name), handle._slot
    try:
        if scale == scale_of(handle) and mirror == mirror_of(handle):
            return 0
        tree.start_link(store, slot)
        placed, link = planning.start(store, slot), handle._link()
        placed.mirror ^= link.mirror ^ mirror
        if scale != link.scale:
            above = 1.0 if link.parent < 0 else rows.link(store.links, link.parent).world_scale
            planning.set_scale(store, placed, above * scale)
        planning.finish(store)
        sources = [planned_variants(store, rows.placement(store.plan, k)) for k in range(1, store.planned)]
        for k in range(1, store.planned):
            tracking.note_reshape(store, rows.placement(store.plan, k).slot, None)
        changes.follow_plan(store, False)
        link.scale, link.mirror = scale, mirror
        for k in range(1, store.planned):
            placed, source = rows.placement(store.plan, k), sources[k - 1]
            member: Handle = store.handles[placed.slot]
            if k == 1:
                changes.restart(store, placed.slot)
            else:
                changes.jump(store, placed.slot)
            link = rows.link(store.links, placed.slot)
            link.world_scale, link.world_mirror = placed.scale, placed.mirror
            member._reshape(source.image(placed.mirror), source)
        return 0
    finally:
        store.leave()


def planned_variants(store: Store, placed: rows.Placement) -> Variants:
    """Build the shape that a placement calls for, so that taking it cannot fail."""
    handle: Handle = store.handles[placed.slot]
    source = handle._need_aside().variants
    if source is None or source.scale != placed.scale:
        source = variants.variants_of(store, handle._own_shape(), placed.scale)
    source.image(placed.mirror)
    return source


def parent_slot(store: Store, value: object) -> int:
    """Check a parent, and return its slot; -1 for `None`."""
    if value is None:
        return -1
    if not isinstance(value, Handle):
        raise TypeError(f"parent must be a Collider or None, not {brief(value)}")
    parent: Handle = value
    if not parent._is_live():
        raise RemovedError(f"parent is {brief(value)}, and a removed collider takes no children; check parent.alive")
    if parent._store is not store:
        raise ValueError(f"parent is {brief(value)}, which belongs to another world")
    return parent._slot


def reparent(store: Store, top: int, parent: int) -> int:
    """Move a collider to another parent, or to none, with its local pose, flips and scale changed to make up for it."""
    if parent == (rows.link(store.links, top).parent if tree.is_linked(store, top) else -1):
        return 0
    tree.start_link(store, top)
    placed, link = planning.start(store, top), rows.link(store.links, top)
    scale, mirror, family = link.world_scale, placed.mirror, top + 1
    if parent >= 0:
        tree.start_link(store, parent)
        if tree.descends_from(store, parent, top):
            raise ValueError(
                f"parent is {brief(store.handles[parent])}, which is this collider or one of its descendants, "
                "so it would make a cycle; choose a parent from outside, or detach that one first"
            )
        frame = planning.standing(store, 0, parent)
        planning.to_local(store, placed, frame)
        scale, mirror, family = scale / frame.scale, mirror ^ frame.mirror, rows.trait(store.traits, parent).family
    tree.detach(store, top)
    if parent >= 0:
        tree.attach(store, top, parent)
    link.local_position, link.local_angle = placed.local_position, placed.local_angle
    link.scale, link.mirror = scale, mirror
    slot = top
    while slot >= 0:
        changes.jump(store, slot)
        rows.trait(store.traits, slot).family = family
        slot = tree.next_under(store, top, slot, True)
    return changes.enable_family(store, top, rows.is_enabled(rows.trait(store.traits, top)))


def write_child(store: Store, handle: Handle, slot: int, parent: int) -> int:
    """Turn a row past the end of the store, whose pose is a local one, into a child's. No parent lists it yet."""
    tree.start_link(store, parent)
    tree.start_link(store, slot)
    body, traits, link = structs.body(store.bodies, slot), rows.trait(store.traits, slot), rows.link(store.links, slot)
    link.local_position, link.local_angle, link.parent = body.position, body.angle, parent
    placed = planning.start(store, slot)
    frame = planning.standing(store, 0, parent)
    planning.to_world(store, placed, frame)
    body.position, body.angle, body.rotation = placed.position, placed.angle, placed.rotation
    tree.widen_span(store, body.position, body.angle)
    link.world_scale, link.world_mirror = frame.scale, frame.mirror
    traits.family = rows.trait(store.traits, parent).family
    if traits.flags & rows.ENABLED and not rows.trait(store.traits, parent).flags & rows.ENABLED:
        traits.flags ^= rows.ENABLED | rows.SUSPENDED
    return dress(store, handle, body, link)


def dress(store: Store, handle: Handle, body: structs.Body, link: rows.Link) -> int:
    """Give a new collider, which still has its own shape, the variant that its link calls for."""
    if link.world_mirror or link.world_scale != 1:
        source = variants.variants_of(store, handle._shape, link.world_scale)
        handle._wear(source.image(link.world_mirror), source)
        poses.set_geometry(body, structs.geometry_in(handle._shape._geometry_block()))
    return 0
