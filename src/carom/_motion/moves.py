"""A whole move, in order: what the solids did to the mover, then its own motion, then the ground."""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import poses, structs
from .._native import boxes, objects, vec
from .._values import convert, vec2
from .._values.errors import LimitError
from .._world.storage import changes, rows
from .._world.storage.handle import Handle
from . import controller as controllers
from . import memo, shoving, sliding
from .controller import CharacterController
from .memo import Memo
from .result import Move


def make_controller(handle: Handle) -> CharacterController:
    handle._enter("position").leave()
    controller = load_controller(handle, handle._store.motion.clock + 1)
    handle._store.motion.tick()  # what the solids did before now does not move it
    return controller


def birth_of(controller: CharacterController) -> int:
    return controller.born


def load_controller(handle: Handle, born: int) -> CharacterController:
    store = handle._store
    store.enter()
    try:
        store.need_movers()
        controller = CharacterController(store.world._context)
        controller.born = born
        return controller
    finally:
        store.leave()


def open_walk(controller: CharacterController, handle: Handle) -> int:
    handle._enter("position").leave()
    if handle._store is not controller.store:
        raise ValueError("this mover's collider belongs to another world")
    traits = handle._traits()
    controller.context.open(traits.mask if traits.flags & rows.ENABLED else 0, False)
    return 0


def move(controller: CharacterController, handle: Handle, asked: object, drop: object, commit: bool) -> Any:
    motion, dropping = convert.offset(asked, "motion", ValueError), convert.switch(drop, "drop")
    store = controller.store
    open_walk(controller, handle)
    try:
        identity, start = handle._traits().id, handle._body().position
        last = store.motion.moves.get(identity)
        controller.begin(handle._slot)
        margin = vec.largest(motion) + controller.snap + controller.step_height
        if margin <= 2 * boxes.size(poses.box_of(controller.body)):  # one search then serves the whole move
            controller.context.surround(margin * 1.01 + 4096 * controller.slop())
        shoving.pass_through(controller, dropping)
        free = yield_to_solids(controller, last)
        if free:
            sliding.slide(controller, motion)
            if not vec.is_zero(controller.up):
                sliding.find_ground(controller, motion, last is not None and last.on_floor and not dropping)
        result = report(controller, start, free)
        if commit:
            changes.move(store, handle._slot, controller.body.position, handle._body().angle, True)
            store.motion.note_move(identity, result, controller.legs)
        return result
    finally:
        controller.hits.clear()
        store.leave()


def yield_to_solids(controller: CharacterController, last: Any) -> bool:
    """Apply what the solids have done since the last move. Returns False if the mover is crushed."""
    store = controller.store
    controller.since = min(controller.born, store.motion.clock)  # a restore may have wound the clock back
    floor, floor_angle, displaced = -1, 0.0, True
    floor_position = foot = vec.of(0.0, 0.0)
    if last is not None:
        kept: Memo = last._memo
        controller.since, floor_position, floor_angle = kept.clock, kept.floor_position, kept.floor_angle
        foot = kept.foot
        displaced = not vec.is_zero(controller.body.position - kept.position)
        if not displaced and not vec.is_zero(kept.shove) and last.stuck:
            controller.shove = kept.shove
        stood_on = last.floor
        if isinstance(stood_on, Handle):
            under: Handle = stood_on
            floor = under._slot if under._store is store else -1
    if store.motion.fast_solids and shoving.take_strikes(controller, floor):
        floor = -1
    if floor >= 0 and not shoving.ride(controller, floor, floor_position, floor_angle, foot, displaced):
        floor = -1
    shoving.take_pushes(controller, floor)
    return shoving.work_free(controller)


def report(controller: CharacterController, start: complex, free: bool) -> Any:
    store, position = controller.store, controller.body.position
    if not vec.largest(position) <= 1e12:
        raise LimitError(f"motion would take the collider to {vec2.of(position)}, past the limit of ±1e12")
    floor, floor_position, floor_angle = None, vec.of(0.0, 0.0), 0.0
    if controller.floor >= 0:
        floor = store.handles[controller.floor]
        floor_position = structs.body(store.bodies, controller.floor).position
        floor_angle = structs.body(store.bodies, controller.floor).angle
    on_wall = controller.kinds >> controllers.WALL & 1 != 0
    on_ceiling = controller.kinds >> controllers.CEILING & 1 != 0
    end, motion, hits = vec2.of(position), vec2.of(position - start), tuple(controller.hits)
    result: Any = objects.record(Move, (end, motion, hits, floor is not None, on_wall, on_ceiling, floor, not free))
    result._memo = memo.of(controller, floor_position, floor_angle)
    return result


def separate(controller: CharacterController, handle: Handle) -> Any:
    open_walk(controller, handle)
    try:
        controller.begin(handle._slot)
        start = controller.body.position
        push = controller.way_out()
        if controller.scratch.penetration.depth == 0:
            return vec2.of(vec.of(0.0, 0.0))
        convert.point(vec2.of(start + push), "the way out", ValueError)
        changes.move(controller.store, handle._slot, start + push, handle._body().angle, True)
        return vec2.of(push)
    finally:
        controller.store.leave()
