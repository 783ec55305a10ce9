"""A whole move, in order: what the solids did to the mover, then its own motion, then the ground."""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import poses, structs
from .._native import boxes, objects, vec
from .._values import convert, vec2
from .._values.errors import LimitError
from .._world.queries import context as searchers
from .._world.storage import rows
from .._world.storage.handle import Handle
from . import controller as walkers
from . import memo, shoving, sliding
from .controller import Walker
from .memo import Memo
from .result import Move

MOST_LEGS = 1024  # kept for a fast mover's path, should its world never step


def make_walker(handle: Handle) -> Walker:
    handle._enter("position").leave()
    walker = revive_walker(handle, handle._store.clock + 1)
    handle._store.clock += 1  # what the solids did before now is not news
    return walker


def birth_of(walker: Walker) -> int:
    return walker.born


def revive_walker(handle: Handle, born: int) -> Walker:
    store = handle._store
    store.enter()
    try:
        store.need_extras()
        store.has_movers = True
        walker = Walker(store.searcher)
        walker.born = born
        return walker
    finally:
        store.leave()


def open_walk(walker: Walker, handle: Handle) -> int:
    handle._enter("position").leave()
    if handle._store is not walker.store:
        raise ValueError("this mover's collider belongs to another world")
    traits = handle._traits()
    searchers.open_for(walker.store, traits.mask if traits.flags & rows.ENABLED else 0, False)
    return 0


def move(walker: Walker, handle: Handle, asked: object, drop: object, commit: bool) -> Any:
    motion, dropping = convert.offset(asked, "motion", ValueError), convert.switch(drop, "drop")
    store = walker.store
    open_walk(walker, handle)
    try:
        identity, start = handle._traits().id, handle._body().at
        last = store.moves.get(identity)
        walker.begin(handle._slot)
        margin = vec.largest(motion) + walker.snap + walker.step_height
        if margin <= 2 * boxes.size(poses.box_of(walker.scene.mover)):  # one search then serves the whole move
            walker.searcher.surround(margin * 1.01 + 4096 * walker.slop())
        shoving.pass_through(walker, dropping)
        free = yield_to_solids(walker, last)
        if free:
            sliding.slide(walker, motion)
            if not vec.is_zero(walker.up):
                sliding.find_ground(walker, motion, last is not None and last.on_floor and not dropping)
        result = report(walker, start, free)
        if commit:
            place(walker, handle)
            store.moves[identity] = result
        return result
    finally:
        walker.hits.clear()
        store.leave()


def yield_to_solids(walker: Walker, last: Any) -> bool:
    """Apply what the solids have done since the last move. Returns False if the mover is crushed."""
    store = walker.store
    walker.since = min(walker.born, store.clock)  # a restore may have wound the clock back
    floor, floor_angle, displaced = -1, 0.0, True
    floor_at = foot = vec.of(0.0, 0.0)
    if last is not None:
        kept: Memo = last._memo
        walker.since, floor_at, floor_angle, foot = kept.clock, kept.floor_at, kept.floor_angle, kept.foot
        displaced = not vec.is_zero(walker.scene.mover.at - kept.at)
        if not displaced and not vec.is_zero(kept.shove) and last.stuck:
            walker.shove = kept.shove
        stood_on = last.floor
        if isinstance(stood_on, Handle):
            under: Handle = stood_on
            floor = under._slot if under._store is store else -1
    if store.strikers and shoving.take_strikes(walker, floor):
        floor = -1
    if floor >= 0 and not shoving.ride(walker, floor, floor_at, floor_angle, foot, displaced):
        floor = -1
    shoving.take_pushes(walker, floor)
    return shoving.work_free(walker)


def report(walker: Walker, start: complex, free: bool) -> Any:
    store, at = walker.store, walker.scene.mover.at
    if not vec.largest(at) <= 1e12:
        raise LimitError(f"motion would take the collider to {vec2.of(at)}, past the limit of ±1e12")
    floor, floor_at, floor_angle = None, vec.of(0.0, 0.0), 0.0
    if walker.floor >= 0:
        floor = store.handles[walker.floor]
        floor_at, floor_angle = (
            structs.body(store.bodies, walker.floor).at,
            structs.body(store.bodies, walker.floor).angle,
        )
    on_wall, on_ceiling = walker.kinds >> walkers.WALL & 1 != 0, walker.kinds >> walkers.CEILING & 1 != 0
    position, motion, hits = vec2.of(at), vec2.of(at - start), tuple(walker.hits)
    result: Any = objects.record(
        Move, (position, motion, hits, floor is not None, on_wall, on_ceiling, floor, not free)
    )
    result._memo = memo.of(walker, floor_at, floor_angle)
    return result


def place(walker: Walker, handle: Handle) -> int:
    store = walker.store
    if walker.legs:
        identity = handle._traits().id
        store.legs[identity] = store.legs.get(identity, [])[-MOST_LEGS:] + walker.legs
    store.move(handle._slot, walker.scene.mover.at, handle._body().angle, True)
    store.clock += 1
    store.move_clock = store.clock
    return 0


def separate(walker: Walker, handle: Handle) -> Any:
    open_walk(walker, handle)
    try:
        walker.begin(handle._slot)
        start = walker.scene.mover.at
        push = walker.way_out()
        if walker.scene.distance == 0:
            return vec2.of(vec.of(0.0, 0.0))
        convert.point(vec2.of(start + push), "the way out", ValueError)
        walker.store.move(handle._slot, start + push, handle._body().angle, True)
        return vec2.of(push)
    finally:
        walker.store.leave()
