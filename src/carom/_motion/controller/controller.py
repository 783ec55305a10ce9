# cython: nonecheck=False
"""One move, from a body's state to its path: yield to the solids that have moved, work free, slide, find the ground."""

from ..._geometry.bodies import structs
from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._world.storage import rows
from ..._world.storage.store import Store
from .. import motion_rows, tolerances, tracking
from ..path import Path
from ..settings import Settings
from ..solids import Solids
from . import depenetration, ground, hits, settling, sliding, turning, yielding


def begin(solids: Solids, settings: Settings, path: Path, slot: int, position: complex) -> int:
    """Take up where `path.state` ends. The body is now at `position`."""
    state, still = path.state, vec.of(0.0, 0.0)
    solids.aim(slot, position, settings.blocked_by, state.clock)
    path.reset(slot, position, solids.body.angle)
    shift, half = position - state.position, boxes.half(state.bounds)
    path.displaced, path.reach_down = not vec.is_zero(shift), 0.0
    path.grounded = state.floor >= 0 and not settings.top_down
    if not state.stuck:
        state.push = still
    if path.displaced:
        state.dropping, state.belt, state.push = False, -1, still
        if state.placed or abs(shift.real) > 2 * half.real or abs(shift.imag) > 2 * half.imag:  # as if teleported
            state.reshaped = True
            tracking.note_free(solids.store, state, solids.body)
            state.placed = True
        else:
            state.inner, state.bounds = state.inner - shift, boxes.moved(state.bounds, -shift)
            state.reshaped = True
    elif vec.dot(state.floor_normal, settings.up) > 0:  # or else `up` has changed
        solids.floor_normal = state.floor_normal
    return resume_drop(solids, slot) if state.dropping else 0


def resume_drop(solids: Solids, slot: int) -> int:
    for identity, piece in solids.store.motion.dropped.get(rows.trait(solids.store.traits, slot).id, ()):
        other = solids.store.slot_of(identity)
        if other >= 0:
            solids.dropped.add(num.pair(other, piece))
    return 0


def write_drop(store: Store, slot: int, keys: Keys, start: int, end: int) -> int:
    """Keep the pieces that a collider is dropping through, for its next move."""
    pieces = set()
    for k in range(start, end):
        key = memory.keys(keys.block, 0)[k]
        pieces.add((rows.trait(store.traits, num.first(key)).id, num.second(key)))
    store.motion.dropped[rows.trait(store.traits, slot).id] = tuple(sorted(pieces))
    return 0


def move(solids: Solids, settings: Settings, path: Path, motion: complex, cause: int, drop: bool, carrier: int) -> int:
    """Fill in a path that has been begun. `carrier` is a mover that may be inside the body, and will back off if so."""
    margin = vec.largest(motion) + settings.snap + settings.step_height
    if margin <= 2 * solids.size():  # one search then serves the whole move
        solids.collect_near(1.01 * margin + tolerances.PROBE * solids.slop())
    yielding.yield_to_solids(solids, settings, path)
    if carrier >= 0 and not settling.settle(solids, settings.up):
        path.floor, path.foot = carrier, path.state.foot + path.carried
        return finish(solids, path)
    floor = tracking.floor_of(solids.store, path.state)
    if not work_free(solids, settings, path, floor):
        if path.floor < 0 and floor >= 0 and not vec.is_zero(solids.floor_normal):  # it stays on what it stood on
            path.floor, path.foot = floor, path.state.foot + path.carried
        path.state.stuck = True
        return finish(solids, path)
    if drop:
        solids.drop()
        path.floor, path.grounded, solids.floor_normal = (
            -1,
            path.grounded and not solids.dropped.count,
            vec.of(0.0, 0.0),
        )
    rising = vec.dot(motion, settings.up) > tolerances.PARALLEL * vec.largest(motion)
    if cause == sliding.OWN:
        make_own_move(solids, settings, path, motion, rising)
    else:
        sliding.slide(solids, settings, path, motion, cause, rising)
    if not settings.top_down:
        ground.find_ground(solids, settings, path, motion, rising)
    path.state.dropping = solids.dropped.count > 0 and not (rising or settings.top_down)
    tracking.note_free(solids.store, path.state, solids.body)
    return finish(solids, path)


def work_free(solids: Solids, settings: Settings, path: Path, floor: int) -> bool:
    """Leave the solids that the body is inside, and stay on a one-way floor after a change of shape."""
    state = path.state
    if floor >= 0 and path.grounded and not path.displaced and not vec.is_zero(solids.open_side(floor)):
        change, size = depenetration.change_of(solids, state), solids.size()
        if (state.reshaped or change > 4 * solids.near()) and change <= max(boxes.size(state.bounds), size):
            solids.list_overlapped()
            sunk, lift = solids.touched.holds(floor), 2.5 * change if change > 4 * solids.near() else 0.5 * size
            before = solids.body.position
            if not ground.stay_on_top(solids, settings, path, floor, lift) and sunk:
                return False
            state.inner = state.inner - (solids.body.position - before)
    return depenetration.work_free(solids, path, settings.up, True)


def make_own_move(solids: Solids, settings: Settings, path: Path, motion: complex, rising: bool) -> int:
    first, state = path.hit_count, path.state
    path.asked, path.gain = motion, motion - state.pace
    if path.turn == 0:
        walk(solids, settings, path, motion, rising)
    else:
        part = turning.begin(solids, settings, path, motion)
        stopped = path.hit_count > first
        walk(solids, settings, path, vec.scale(motion, 1 - part), rising)
        turning.finish(solids, settings, path)
        if stopped:
            turning.join_hits(path, first, part, vec.length(motion))
    if settings.friction > 0:
        state.pace, state.gain = motion, path.gain
        for index in range(first, path.hit_count):
            row = motion_rows.hit(path.hits, index)
            state.pace = hits.deflected(state.pace, row.normal, settings.up, row.kind, row.bounce, settings.friction)
    return 0


def walk(solids: Solids, settings: Settings, path: Path, motion: complex, rising: bool) -> int:
    """Make the body's own motion, with what a conveyor adds."""
    slot, start, first = belt_under(solids, settings, path), solids.body.position, path.hit_count
    belt = hits.belt_of(solids.store, slot) if slot >= 0 else vec.of(0.0, 0.0)
    if rising or vec.is_zero(belt):
        path.state.belt = -1
    path.conveyed = belt
    sliding.slide(solids, settings, path, motion + belt, sliding.OWN, rising)
    part, level = 1.0, vec.cross(settings.up, belt)
    for index in range(first, path.hit_count if level != 0 else 0):
        if motion_rows.hit(path.hits, index).kind == motion_rows.WALL:
            part = max(0.0, min(1.0, vec.cross(settings.up, solids.body.position - start - motion) / level))
    path.carried = vec.along(path.carried, belt, part)
    return 0


def belt_under(solids: Solids, settings: Settings, path: Path) -> int:
    """Return the slot of what the body stands on, or of a conveyor that it has slipped off and is still above; or -1.

    Without the second case, a round body that runs against a belt would hang on its corner.
    """
    slot = tracking.floor_of(solids.store, path.state) if path.grounded else -1
    if slot >= 0 and not vec.is_zero(hits.belt_of(solids.store, slot)):
        solids.list_touched()
        slot = slot if solids.touched.holds(slot) else -1
    elif path.state.floor < 0 and path.state.belt >= 0 and not solids.dropped.count and not settings.top_down:
        below = solids.cast(vec.scale(settings.up, -0.5 * solids.size()))
        slot = below.tag if below.hit and rows.trait(solids.store.traits, below.tag).id == path.state.belt else -1
    return slot


def finish(solids: Solids, path: Path) -> int:
    """Make `path.state` the state from which the next move takes up."""
    state, path.end = path.state, solids.body.position
    state.position, state.clock, state.floor_normal = path.end, solids.store.motion.clock + 1, solids.floor_normal
    path.dropped.count, state.dropping = 0, state.dropping and path.floor < 0
    for k in range(solids.dropped.count):
        path.dropped.add(memory.keys(solids.dropped.block, 0)[k])
    if path.floor < 0:
        state.floor, state.floor_normal = -1, vec.of(0.0, 0.0)
        return 0
    stand(state, rows.trait(solids.store.traits, path.floor).id, path.floor, solids.body_of(path.floor), path.foot)
    state.belt = -1 if vec.is_zero(hits.belt_of(solids.store, path.floor)) else state.floor
    return 0


def stand(state: motion_rows.State, identity: int, slot: int, floor: structs.Body, foot: complex) -> None:
    state.floor, state.floor_slot, state.foot = identity, slot, foot
    state.floor_position, state.floor_angle = floor.position, floor.angle
