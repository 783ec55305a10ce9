"""A whole move, in order: what the solids did to the mover, then its own motion, then the ground."""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import poses, structs
from .._native import boxes, objects, vec
from .._values import convert, vec2
from .._values.errors import LimitError
from .._world.queries import context as contexts
from .._world.storage import rows
from .._world.storage.handle import Handle
from . import controller as controllers
from . import memo, shoving, sliding
from .controller import CharacterController
from .memo import Memo
from .result import Move

MOST_LEGS = 1024  # kept for a fast mover's path, should its world never step


def make_controller(handle: Handle) -> CharacterController:
    handle._enter("position").leave()
    controller = load_controller(handle, handle._store.clock + 1)
    handle._store.clock += 1  # what the solids did before now is not news
    return controller


def birth_of(controller: CharacterController) -> int:
    return controller.born


def load_controller(handle: Handle, born: int) -> CharacterController:
    store = handle._store
    store.enter()
    try:
        store.need_extras()
        store.has_movers = True
        controller = CharacterController(store.context)
        controller.born = born
        return controller
    finally:
        store.leave()


def open_walk(controller: CharacterController, handle: Handle) -> int:
    handle._enter("position").leave()
    if handle._store is not controller.store:
        raise ValueError("this mover's collider belongs to another world")
    traits = handle._traits()
    contexts.open_for(controller.store, traits.mask if traits.flags & rows.ENABLED else 0, False)
    return 0


def move(controller: CharacterController, handle: Handle, asked: object, drop: object, commit: bool) -> Any:
    motion, dropping = convert.offset(asked, "motion", ValueError), convert.switch(drop, "drop")
    store = controller.store
    open_walk(controller, handle)
    try:
        identity, start = handle._traits().id, handle._body().position
        last = store.moves.get(identity)
        controller.begin(handle._slot)
        margin = vec.largest(motion) + controller.snap + controller.step_height
        if margin <= 2 * boxes.size(poses.box_of(controller.scene.mover)):  # one search then serves the whole move
            controller.context.surround(margin * 1.01 + 4096 * controller.slop())
        shoving.pass_through(controller, dropping)
        free = yield_to_solids(controller, last)
        if free:
            sliding.slide(controller, motion)
            if not vec.is_zero(controller.up):
                sliding.find_ground(controller, motion, last is not None and last.on_floor and not dropping)
        result = report(controller, start, free)
        if commit:
            place(controller, handle)
            store.moves[identity] = result
        return result
    finally:
        controller.hits.clear()
        store.leave()


def yield_to_solids(controller: CharacterController, last: Any) -> bool:
    """Apply what the solids have done since the last move. Returns False if the mover is crushed."""
    store = controller.store
    controller.since = min(controller.born, store.clock)  # a restore may have wound the clock back
    floor, floor_angle, displaced = -1, 0.0, True
    floor_position = foot = vec.of(0.0, 0.0)
    if last is not None:
        kept: Memo = last._memo
        controller.since, floor_position, floor_angle, foot = (
            kept.clock,
            kept.floor_position,
            kept.floor_angle,
            kept.foot,
        )
        displaced = not vec.is_zero(controller.scene.mover.position - kept.position)
        if not displaced and not vec.is_zero(kept.shove) and last.stuck:
            controller.shove = kept.shove
        stood_on = last.floor
        if isinstance(stood_on, Handle):
            under: Handle = stood_on
            floor = under._slot if under._store is store else -1
    if store.fast_solids and shoving.take_strikes(controller, floor):
        floor = -1
    if floor >= 0 and not shoving.ride(controller, floor, floor_position, floor_angle, foot, displaced):
        floor = -1
    shoving.take_pushes(controller, floor)
    return shoving.work_free(controller)


def report(controller: CharacterController, start: complex, free: bool) -> Any:
    store, position = controller.store, controller.scene.mover.position
    if not vec.largest(position) <= 1e12:
        raise LimitError(f"motion would take the collider to {vec2.of(position)}, past the limit of ±1e12")
    floor, floor_position, floor_angle = None, vec.of(0.0, 0.0), 0.0
    if controller.floor >= 0:
        floor = store.handles[controller.floor]
        floor_position, floor_angle = (
            structs.body(store.bodies, controller.floor).position,
            structs.body(store.bodies, controller.floor).angle,
        )
    on_wall, on_ceiling = (
        controller.kinds >> controllers.WALL & 1 != 0,
        controller.kinds >> controllers.CEILING & 1 != 0,
    )
    end, motion, hits = vec2.of(position), vec2.of(position - start), tuple(controller.hits)
    result: Any = objects.record(Move, (end, motion, hits, floor is not None, on_wall, on_ceiling, floor, not free))
    result._memo = memo.of(controller, floor_position, floor_angle)
    return result


def place(controller: CharacterController, handle: Handle) -> int:
    store = controller.store
    if controller.legs:
        identity = handle._traits().id
        store.legs[identity] = store.legs.get(identity, [])[-MOST_LEGS:] + controller.legs
    store.move(handle._slot, controller.scene.mover.position, handle._body().angle, True)
    store.clock += 1
    store.move_clock = store.clock
    return 0


def separate(controller: CharacterController, handle: Handle) -> Any:
    open_walk(controller, handle)
    try:
        controller.begin(handle._slot)
        start = controller.scene.mover.position
        push = controller.way_out()
        if controller.scene.distance == 0:
            return vec2.of(vec.of(0.0, 0.0))
        convert.point(vec2.of(start + push), "the way out", ValueError)
        controller.store.move(handle._slot, start + push, handle._body().angle, True)
        return vec2.of(push)
    finally:
        controller.store.leave()
