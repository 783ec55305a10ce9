"""What a `Move` keeps beside its fields: how to deflect a velocity, and where the next move takes up."""

from __future__ import annotations

import math
from typing import Any

from .._native import objects, vec
from .._values import convert, vec2
from . import controller as controllers
from .controller import CharacterController


class Memo:
    """One object in place of a dozen boxed numbers, which would take a fifth of a move. It never changes."""

    __slots__ = ("clock", "cornered", "floor_angle", "floor_position", "foot", "position", "rules", "shove", "up")

    up: complex
    rules: Any  # the controller's
    cornered: bool
    clock: int  # when the next move begins to feel strokes
    position: complex
    shove: complex
    floor_position: complex
    floor_angle: float
    foot: complex


def of(controller: CharacterController, floor_position: complex, floor_angle: float) -> Memo:
    memo: Memo = Memo.__new__(Memo)
    objects.untrack(memo)
    memo.up, memo.rules, memo.cornered = controller.up, controller.rules, controller.cornered
    memo.clock, memo.position = controller.store.motion.clock + 1, controller.body.position
    memo.shove = controller.shove
    memo.floor_position, memo.floor_angle, memo.foot = floor_position, floor_angle, controller.foot
    return memo


def deflected(memo: Memo, hits: Any, velocity: object, dt: object) -> Any:
    """Apply a move's hits to a velocity, each in the frame of the surface that was hit."""
    speed, step = convert.offset(velocity, "velocity", ValueError), convert.size(dt, "dt", ValueError)
    step = step or math.inf  # in no time nothing moves, so a surface gives nothing
    surface = vec.of(0.0, 0.0)
    for k in range(len(hits)):
        kind, bounce, gives = memo.rules[k]
        surface = vec2.plain(hits[k].surface_motion) if gives else vec.of(0.0, 0.0)
        surface = vec.of(surface.real / step, surface.imag / step)
        speed = surface + controllers.clipped(speed - surface, vec2.plain(hits[k].normal), memo.up, kind, bounce)
    return vec2.of(surface if memo.cornered else speed)


def write(memo: Memo) -> dict[str, Any]:
    """Return its part of a pickled `Move`. The layout is part of the stored format."""
    return {
        "_rules": (memo.up, memo.rules, memo.cornered),
        "_memory": (memo.clock, memo.position, memo.shove, memo.floor_position, memo.floor_angle, memo.foot),
    }


def read(rules: Any, memory: Any) -> Memo:
    up, listed, cornered = rules
    clock, position, shove, floor_position, floor_angle, foot = memory
    memo: Memo = Memo.__new__(Memo)
    memo.rules = [
        (int(kind), convert.size(bounce, "bounce", ValueError), bool(gives)) for kind, bounce, gives in listed
    ]
    memo.up, memo.cornered, memo.clock = checked(up), bool(cornered), convert.whole(clock, "a clock", 0)
    memo.position, memo.shove, memo.foot = checked(position), checked(shove), checked(foot)
    memo.floor_position, memo.floor_angle = checked(floor_position), convert.finite(floor_angle, "an angle", ValueError)
    return memo


def checked(place: Any) -> complex:
    return convert.within((place.real, place.imag), "a place", ValueError, 1e13)
