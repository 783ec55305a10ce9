"""A mover's settings. They belong to the world's log, so that a restore brings them back."""

from __future__ import annotations

import math
from typing import Any

from ..._native import vec
from ..._values import convert, trig, vec2
from ..storage.motion_log import MotionLog
from .controller import CharacterController

ADDED = (convert.ALL_BITS, False, 0.0)  # the settings that format 1 does not have


class Character:
    def __init__(self, settings: tuple[Any, ...], born: int) -> None:
        self.initial, self.born = settings, born  # `born` is the clock when the mover was made
        self.serial = -1  # of the log that the fields were read from
        self.state: Any = None  # where its last move ended, kept here to save three look-ups in the log
        self.edits = -1  # the log's count after that move
        self.take(settings)

    def made_last_move(self, log: MotionLog) -> bool:
        """Say whether the log still has this mover, and the end of its last move, for its collider."""
        return self.serial == log.serial and self.edits == log.edits

    def take(self, settings: tuple[Any, ...]) -> int:
        up, max_slope, self.snap, self.step_height, self.bounce = settings[:5]
        self.blocked_by, self.pushable, self.corner_correction = settings[5:]
        self.up = vec.of(0.0, 0.0) if up is None else vec.unit(vec2.plain(up))
        self.least_rise = max(trig.rotation_of(max_slope).real - 1e-9, 1e-9)
        self.settings = settings
        return 0

    def current(self, log: MotionLog) -> tuple[Any, ...]:
        if self.serial != log.serial:
            self.take(self.initial if log.assigned is None else log.assigned.get(self, self.initial))
            self.serial, self.edits = log.serial, -1
        return self.settings

    def configure(self, mover: CharacterController) -> int:
        self.current(mover.store.motion)
        mover.up, mover.least_rise, mover.bounce = self.up, self.least_rise, self.bounce
        mover.corner_correction, platformer = self.corner_correction, not vec.is_zero(self.up)
        mover.snap, mover.step_height = self.snap if platformer else 0.0, self.step_height if platformer else 0.0
        return 0


def checked(settings: Any) -> tuple[Any, ...]:
    up, max_slope, snap, step_height, bounce, blocked_by, pushable, corner_correction = (*settings, *ADDED)[:8]
    slope = convert.size(max_slope, "max_slope", ValueError)
    if slope > math.pi / 2:
        raise ValueError(f"max_slope is {max_slope!r}, more than π/2; for degrees use math.radians({max_slope!r})")
    return (
        None if up is None else vec2.of(convert.direction(up, "up")),
        slope,
        convert.size(snap, "snap", ValueError),
        convert.size(step_height, "step_height", ValueError),
        convert.bounce(convert.real(bounce, "bounce")),
        convert.bits(blocked_by, "blocked_by"),
        convert.switch(pushable, "pushable"),
        convert.size(corner_correction, "corner_correction", ValueError),
    )
