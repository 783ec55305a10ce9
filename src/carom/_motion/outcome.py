"""What a controller has done, as the objects that outlive the move."""

from __future__ import annotations

from typing import Any

from .._geometry import outputs
from .._native import boxes, memory, num, objects
from .._shapes import solid
from .._world.motion import hit_rows, surroundings
from .._world.motion import state as states
from .._world.motion.controller import CharacterController
from .._world.motion.state import MoveState
from .._world.storage import contact_rows, rows
from . import yielding

_PLAIN_RULES = tuple([((kind, 0.0, True),) for kind in range(4)])


def state_of(
    mover: CharacterController, before: MoveState, start: complex, free: bool, keep_dropping: bool
) -> MoveState:
    """Return where the next move takes up. Its `hits` and `rules` begin with those that `before` had yet to report."""
    store = mover.store
    state = states.fresh(mover.body, store.motion.clock + 1)
    state.up, state.cornered, state.push, state.stuck = mover.up, mover.cornered, mover.push, not free
    if not free:
        shift = mover.body.position - start
        state.known = yielding.is_continuous(before, mover.body, start)
        state.bounds, state.core = boxes.moved(before.bounds, shift), before.core + shift
    if mover.floor >= 0:
        body = mover.overlay.body(mover.floor)
        state.floor, state.floor_slot = rows.trait(store.traits, mover.floor).id, mover.floor
        state.floor_position, state.floor_angle = body.position, body.angle
        state.foot, state.floor_normal = mover.foot, mover.floor_normal
    elif keep_dropping and mover.dropped.count:
        keys, dropped = memory.keys(mover.dropped.block, 0), set()
        for k in range(mover.dropped.count):
            dropped.add((rows.trait(store.traits, num.first(keys[k])).id, num.second(keys[k])))
        state.dropped = tuple(sorted(dropped))
    state.floor_motion = mover.carried
    if before.hits is not None:
        state.hits, state.rules, state.floor_motion = before.hits, before.rules, before.floor_motion + mover.carried
    for index in range(mover.hit_count):
        row = hit_rows.row(mover.hits, index)
        hit = outputs.hit(mover.hit, row.fraction, row.normal, row.point, row.slot, False)
        made = (solid.make_hit(hit, row.length, store.handles[row.slot], row.surface_motion),)
        rule = _PLAIN_RULES[row.kind] if row.gives and row.bounce == 0 else ((row.kind, row.bounce, row.gives),)
        state.hits, state.rules = state.hits + made, (*state.rules, *rule) if state.rules else rule
    return state


def take_hits(state: MoveState) -> Any:
    """Take the hits out of a state that is about to be reported. It then refers to no collider."""
    hits, state.hits = state.hits, None
    objects.untrack(state)
    return hits


def list_touched(mover: CharacterController) -> int:
    mover.list_touched(surroundings.TOUCH_SLOPS)
    if mover.floor >= 0 and not mover.is_touched(mover.floor):
        mover.touched.add(mover.floor)
    return 0


def contacts_of(mover: CharacterController) -> list[tuple[int, int]]:
    """Return the slot and the kind of each contact of a mover that another one has moved."""
    found = []
    for index in range(mover.touched.count):
        found.append((mover.touched_at(index), contact_rows.PRESSED))
    for index in range(mover.hit_count):
        if is_glance(mover, index):
            found.append((hit_rows.row(mover.hits, index).slot, contact_rows.GLANCED))
    return found


def is_glance(mover: CharacterController, index: int) -> bool:
    return (
        mover.leg_count >= 0
        or rows.trait(mover.store.traits, hit_rows.row(mover.hits, index).slot).flags & rows.FAST != 0
    )


def legs_of(mover: CharacterController) -> list[complex]:
    found = []
    for index in range(mover.leg_count):
        found.append(memory.points(mover.legs, 0)[index])
    return found
