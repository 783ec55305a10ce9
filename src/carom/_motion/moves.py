"""The calls of a `Mover`: each enters the world, works out the move, and only then changes anything."""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import poses, structs
from .._native import objects, vec
from .._shapes import solid
from .._shapes.base import as_shape
from .._values import convert, vec2
from .._values.errors import LimitError
from .._world.motion import depenetration, hit_rows, sliding
from .._world.motion import state as states
from .._world.motion.character import Character
from .._world.motion.state import MoveState
from .._world.storage import changes, contact_rows, rows
from .._world.storage.handle import Handle
from .._world.storage.store import Store
from . import outcome, yielding
from .chains import ChainController, Plan
from .result import Move


def plan_of(handle: Handle) -> Plan:
    """Return the plan that all the movers of a world share."""
    store = handle._store
    if store.mover_plan is None:
        store.keep_plan(Plan(store))
    plan: Plan = store.mover_plan
    return plan


def make_character(handle: Handle, settings: tuple[Any, ...]) -> Character:
    store = handle._enter("position")
    try:
        store.need_movers()
        identity = handle._traits().id
        character = Character(settings, store.motion.tick())  # what the solids did before now does not move it
        store.motion.register(identity, character)
        if identity not in store.motion.moves:
            store.motion.note_state(identity, states.fresh(handle._body(), character.born))
        return character
    finally:
        store.leave()


def load_character(handle: Handle, settings: tuple[Any, ...], born: int) -> Character:
    character = Character(settings, born)
    if handle._is_live():
        handle._store.enter()
        try:
            handle._store.need_movers()
            if handle._traits().id not in handle._store.motion.characters:
                handle._store.motion.register(handle._traits().id, character)
        finally:
            handle._store.leave()
    return character


def assign(character: Character, handle: Handle, settings: tuple[Any, ...]) -> None:
    store = handle._store
    store.enter()
    try:
        character.current(store.motion)
        store.motion.assign(character, settings)
        character.take(settings)
        if handle._is_live():
            store.motion.register(handle._traits().id, character)
    finally:
        store.leave()


def move(character: Character, handle: Handle, asked: object, drop: object, commit: bool) -> Any:
    motion, dropping = convert.offset(asked, "motion", ValueError), convert.switch(drop, "drop")
    store = handle._enter("position")
    plan = None
    try:
        plan, slot, start = plan_of(handle), handle._slot, handle._body().position
        mover = plan.controller(0)
        store.broad_phase.index.expect(mover.wanted, 1)
        before = plan.state_of(slot, character)
        if len(store.motion.characters) > 1:  # the stack that it stands on goes first
            floor = yielding.floor_of(store, before)
            if floor >= 0 and not rows.trait(store.traits, floor).flags & rows.STATIC:
                mover.mover = -1
                mover.bring_up(floor, True)
                before = plan.state_of(slot, character)
        state = mover.act(slot, character, before, motion, sliding.OWN, dropping)
        result = report(mover, state, start)
        if commit:
            apply(plan, mover, character, result)
            character.state, character.edits = state, store.motion.edits
        return result
    finally:
        if plan is not None:
            plan.clear()
        store.leave()


def report(mover: ChainController, state: MoveState, start: complex) -> Any:
    check_range(mover.body.position)
    kinds = 0
    for k in range(len(state.rules)):
        kind = state.rules[k][0]
        kinds |= 1 << kind
    floor = mover.store.handles[mover.floor] if mover.floor >= 0 else None
    on_wall, on_ceiling = kinds >> hit_rows.WALL & 1 != 0, kinds >> hit_rows.CEILING & 1 != 0
    end, motion, hits = vec2.of(mover.body.position), vec2.of(mover.body.position - start), outcome.take_hits(state)
    result: Any = objects.record(Move, (end, motion, hits, floor is not None, on_wall, on_ceiling, floor, state.stuck))
    result._state = state
    return result


def check_range(position: complex) -> int:
    if not vec.largest(position) <= 1e12:
        raise LimitError(f"motion would take the collider to {vec2.of(position)}, past the limit of ±1e12")
    return 0


def apply(plan: Plan, mover: ChainController, character: Character, result: object) -> int:
    store, position, own = plan.store, mover.body.position, mover.mover
    if plan.moved:
        for entry in plan.moved.values():
            state: MoveState = entry[0]
            check_range(state.position)
        for slot, (state, contacts, legs) in plan.moved.items():
            place(store, slot, state.position, legs)
            store.motion.note_state(rows.trait(store.traits, slot).id, state)
            for other, kind in contacts:
                add_contact(store, slot, other, kind)
    place(store, own, position, outcome.legs_of(mover) if mover.leg_count > 0 else None)
    for index in range(mover.touched.count):
        add_contact(store, own, mover.touched_at(index), contact_rows.PRESSED)
    for index in range(mover.hit_count if store.fast else 0):
        if outcome.is_glance(mover, index):
            add_contact(store, own, hit_rows.row(mover.hits, index).slot, contact_rows.GLANCED)
    identity = rows.trait(store.traits, own).id
    if not character.made_last_move(store.motion):
        store.motion.register(identity, character)
    store.motion.note_result(identity, result)
    return store.motion.note_move()


def place(store: Store, slot: int, position: complex, legs: list[complex] | None) -> int:
    if legs:
        store.motion.note_legs(rows.trait(store.traits, slot).id, legs)
    return changes.move(store, slot, position, structs.body(store.bodies, slot).angle, True)


def add_contact(store: Store, slot: int, other: int, kind: int) -> int:
    traits, position = rows.traits(store.traits, 0), structs.body(store.bodies, slot).position
    return store.motion.add_contact(traits[slot].id, traits[other].id, slot, other, position, kind)


def fits(character: Character, handle: Handle, shape: object, position: object) -> bool:
    new = handle._shape if shape is None else solid.as_solid(as_shape(shape, "shape"), "shape")
    block = new._geometry_block()
    target = handle._body().position if position is None else convert.point(position, "position", ValueError)
    store = handle._enter("position")
    try:
        mover = plan_of(handle).controller(0)
        state = mover.plan.state_of(handle._slot, character)
        mover.take(handle._slot, character, state)
        if not (state.stuck and state.known and vec.is_zero(mover.body.position - state.position)):
            floor, state = state.floor, states.fresh(mover.body, state.clock)
            state.floor = floor
        shift = target - mover.body.position
        poses.set_geometry(mover.body, structs.geometry_in(block))
        mover.body.position = target
        mover.note_shape()
        if not yielding.is_continuous(state, mover.body, target):  # judge it as if it had grown from a point there
            mover.grounded, mover.floor_normal, mover.push = False, vec.of(0.0, 0.0), vec.of(0.0, 0.0)
            core = state.core + shift if shape is None else depenetration.core_of(mover.body)
            return mover.settle(mover.up) or (
                not depenetration.is_buried(mover, core) and depenetration.work_free(mover, core, True)
            )
        return not depenetration.is_buried(mover, state.core) and yielding.work_free(mover, state, target)
    finally:
        store.leave()


def separate(character: Character, handle: Handle) -> Any:
    store = handle._enter("position")
    try:
        mover = plan_of(handle).controller(0)
        mover.take(handle._slot, character, mover.plan.state_of(handle._slot, character))
        if not depenetration.find_way_out(mover) or mover.scratch.penetration.depth == 0:
            return vec2.of(vec.of(0.0, 0.0))
        push = mover.scratch.penetration.move
        convert.point(vec2.of(mover.body.position + push), "the way out", ValueError)
        place(store, handle._slot, mover.body.position + push, None)
        return vec2.of(push)
    finally:
        store.leave()
