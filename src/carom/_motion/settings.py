"""A mover's settings: as users give them, and as the controller reads them."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from .._native import vec
from .._values import convert, trig, vec2
from . import motion_rows, tolerances

FIFTY_DEGREES = math.radians(50)


class Options(NamedTuple):
    """Pickles hold these in this order. Format 1 has the first five."""

    up: Any = None
    max_slope: float = FIFTY_DEGREES
    snap: float = 0.0
    step_height: float = 0.0
    bounce: float = 0.0
    blocked_by: int = 0xFFFFFFFFFFFFFFFF
    pushable: bool = False
    corner_correction: float = 0.0
    friction: float = 0.0


class Settings:
    """Checked options. They never change, so snapshots share them."""

    def __init__(self, given: Options) -> None:
        slope = convert.size(given.max_slope, "max_slope", ValueError)
        if slope > math.pi / 2:
            raise ValueError(f"max_slope is {slope:g}, more than π/2; for degrees use math.radians({slope:g})")
        self.options = options = Options(
            up=None if given.up is None else vec2.of(convert.direction(given.up, "up")),
            max_slope=slope,
            snap=convert.size(given.snap, "snap", ValueError),
            step_height=convert.size(given.step_height, "step_height", ValueError),
            bounce=convert.bounce(convert.real(given.bounce, "bounce")),
            blocked_by=convert.bits(given.blocked_by, "blocked_by"),
            pushable=convert.switch(given.pushable, "pushable"),
            corner_correction=convert.size(given.corner_correction, "corner_correction", ValueError),
            friction=convert.size(given.friction, "friction", ValueError),
        )
        self.top_down = options.up is None
        self.up = vec.of(0.0, 0.0) if self.top_down else vec.unit(vec2.plain(options.up))
        self.least_rise = max(trig.rotation_of(slope).real - tolerances.PARALLEL, tolerances.PARALLEL)  # of a floor
        self.snap, self.step_height = (0.0, 0.0) if self.top_down else (options.snap, options.step_height)
        self.bounce, self.friction, self.blocked_by = options.bounce, options.friction, options.blocked_by
        self.pushable, self.corner_correction = options.pushable, options.corner_correction

    def kind_of(self, normal: complex) -> int:
        rise = vec.dot(normal, self.up)
        if rise >= self.least_rise:
            return motion_rows.FLOOR
        return motion_rows.CEILING if -rise >= self.least_rise else motion_rows.WALL
