# cython: binding=True
"""The calls of a `Mover`. Each converts its arguments, since that may run users' code, and then enters the world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._shapes import solid
from .._shapes.base import as_shape
from .._values import convert
from .._world.storage.handle import Handle
from . import tracking, workspace
from .settings import Settings
from .workspace import Workspace

if TYPE_CHECKING:
    from .._shapes.base import ShapeLike
    from .._values.vec2 import PointLike, Vec2
    from .result import Move


class MoverCore:
    """The compiled core of `Mover`. Its settings belong to the world's log, so that a restore brings them back."""

    __slots__ = ("_handle", "_id", "_initial", "_serial", "_settings", "_workspace")

    def _is_set_up(self) -> bool:
        try:
            return self._handle is not None
        except AttributeError:
            return False

    def _start(self, handle: Handle, settings: Settings, new: bool) -> None:
        """Set it up. One that is not `new` is being unpickled, and leaves its world as it finds it."""
        if self._is_set_up():
            raise TypeError("this Mover is already set up; assign its attributes, or make a new one")
        if new or handle._is_live():
            store = handle._enter("position")
            try:
                store.need_movers()
                if store.world._workspace is None:
                    store.world._workspace = Workspace(store)
                self._workspace: Workspace = store.world._workspace
                if new:
                    if tracking.state_for_write(store, handle._slot).placed:
                        tracking.note_placed(store, handle._slot)
                    workspace.register(store, handle._slot, settings)
            finally:
                store.leave()
        self._handle, self._id, self._initial, self._settings = handle, handle._traits().id, settings, settings
        self._serial = -1

    def _current(self) -> Settings:
        if not self._is_set_up():
            raise TypeError("a Mover needs a collider: call Mover.__init__ first")
        log = self._handle._store.motion
        if self._serial != log.serial:
            self._settings = self._initial if log.assigned is None else log.assigned.get(self._initial, self._initial)
            self._serial = log.serial
        return self._settings

    def _assign(self, settings: Settings) -> None:
        self._current()
        store = self._handle._store
        store.enter()
        try:
            store.motion.assign(self._initial, settings)
            self._settings = settings
            if self._handle._is_live():
                workspace.register(store, self._handle._slot, settings)
        finally:
            store.leave()

    def _move(self, asked: object, angle: object, drop: object, commit: bool) -> Any:
        motion = convert.offset(asked, "motion", ValueError)
        turn = workspace.check_turn(convert.finite(angle, "turn", ValueError), "turn")
        dropping = drop is not False and convert.switch(drop, "drop")
        settings, store = self._current(), self._handle._enter("position")
        try:
            return self._workspace.move(self._handle._slot, self._id, settings, motion, turn, dropping, commit)
        finally:
            store.leave()

    @property
    def collider(self) -> Any:
        """What it moves."""
        self._current()
        return self._handle

    @property
    def last(self) -> Move[Any] | None:
        """The result of its collider's latest `move`."""
        self._current()
        last: Move[Any] | None = self._handle._store.motion.moves.get(self._id)
        return last if self._handle._is_live() else None

    def move(self, motion: PointLike, *, turn: float = 0.0, drop: bool = False) -> Move[Any]:
        """Move by `motion` and turn by `turn` radians, as far as the solids allow.

        `drop=True` falls through the one-way solid underfoot.
        """
        made: Move[Any] = self._move(motion, turn, drop, True)
        return made

    def check(self, motion: PointLike, *, turn: float = 0.0, drop: bool = False) -> Move[Any]:
        """Return what `move` would, and change nothing."""
        made: Move[Any] = self._move(motion, turn, drop, False)
        return made

    def fits(self, shape: ShapeLike | None = None, position: PointLike | None = None) -> bool:
        """Say whether it would be free with this shape, at this position, or both. This changes nothing.

        It is free if it overlaps no solid, or if a short push takes it out of them without crossing one.
        """
        new = None if shape is None else solid.as_solid(as_shape(shape, "shape"), "shape")
        target = convert.point(self.collider.position if position is None else position, "position", ValueError)
        settings, store = self._current(), self._handle._enter("position")
        try:
            return self._workspace.fits(self._handle._slot, settings, new, target)
        finally:
            store.leave()

    def separate(self) -> Vec2:
        """Push it out of the solids as its next move would, and return the push. If it is stuck, that is zero."""
        settings, store = self._current(), self._handle._enter("position")
        try:
            push: Vec2 = self._workspace.separate(self._handle._slot, settings)
            return push
        finally:
            store.leave()

    def _options(self) -> Any:
        return self._current().options
