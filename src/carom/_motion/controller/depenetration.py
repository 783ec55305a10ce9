# cython: nonecheck=False
"""Takes a body out of the solids that it is inside, without crossing any that it was clear of.

Its state has a point that was inside it when it was last free. A turn, a new shape and a solid that has appeared are
all one case: the way from that point to the same point of the freed body must cross no solid, and must be short.
"""

from __future__ import annotations

import math

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import linear
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._native import boxes, vec
from ..._shapes.solid import Solid
from ..._world.storage import rows
from .. import motion_rows, tolerances, tracking
from ..path import Path
from ..solids import Solids
from . import settling, way_out


def work_free(solids: Solids, path: Path, up: complex, thorough: bool) -> bool:
    """Free the body, and say whether that could be done. Unless `thorough`, only the shortest way is tried."""
    state, clear = path.state, settling.settle(solids, up)
    start, changed = solids.body.position, has_changed(solids, path)
    origin = start + state.inner
    if clear and (not changed or vec.is_zero(inner_of(solids) - origin)):
        return True
    buried = solids.ray_from(origin, vec.of(0.0, 0.0)).hit and solids.hit.inside
    if buried and clear and is_old(solids, state, solids.hit.tag):
        return True
    if not state.stuck and was_never_free(solids, state, solids.hit.tag if buried else -1, changed):
        way_out.find(solids, math.inf)
        return take(solids, path, start, start + solids.scratch.penetration.move)
    if clear and not crosses(solids, state, origin, inner_of(solids), buried):
        return True
    limit = math.inf if state.placed and not changed else push_limit(solids, state, buried)
    if not clear and try_from(solids, state, start, origin, buried, limit):
        return take(solids, path, start, solids.body.position)
    if thorough and vec.is_zero(state.push):
        return try_others(solids, path, start, origin, buried, limit)
    solids.body.position = start
    return False


def has_changed(solids: Solids, path: Path) -> bool:
    return path.displaced or path.state.reshaped or path.state.angle != solids.body.angle


def inner_of(solids: Solids) -> complex:
    return solids.body.position + vec.rotate(tracking.inner_point(solids.body.geometry), solids.body.rotation)


def take(solids: Solids, path: Path, start: complex, end: complex) -> bool:
    solids.body.position = start
    path.go(solids.body, end - start)
    solids.body.position = end
    settling.settle(solids, end - start)
    return True


def was_never_free(solids: Solids, state: motion_rows.State, burying: int, changed: bool) -> bool:
    """Say whether the body was put inside a solid that was already there, or has only now begun to mind it."""
    if burying >= 0 and is_old(solids, state, burying):
        return True
    if state.placed and not changed:
        solids.list_overlapped()
        for index in range(solids.touched.count):
            slot = solids.touched.at(index)
            if is_old(solids, state, slot) and vec.is_zero(solids.open_side(slot)):
                return True
    return False


def is_old(solids: Solids, state: motion_rows.State, slot: int) -> bool:
    moved = tracking.has_moved(solids.store, slot, state.free_clock) or solids.is_pending(slot)
    return not moved and not has_appeared(solids, state, slot)


def has_appeared(solids: Solids, state: motion_rows.State, slot: int) -> bool:
    added = rows.trait(solids.store.traits, slot).id >= state.next_id
    return added or tracking.was_altered(solids.store, slot, state.free_clock)


def change_of(solids: Solids, state: motion_rows.State) -> float:
    """Return about how far the body's outline has gone since it was free."""
    old, new = state.bounds, tracking.bounds_of(solids.body.geometry, solids.body.rotation)
    across = max(abs(new.min_x - old.min_x), abs(new.max_x - old.max_x))
    return vec.length(vec.of(across, max(abs(new.min_y - old.min_y), abs(new.max_y - old.max_y))))


def push_limit(solids: Solids, state: motion_rows.State, buried: bool) -> float:
    """Return the longest push that the body's own change, or its depth in any one piece, accounts for."""
    solids.collect_near(0.0)
    change, still = change_of(solids, state), vec.of(0.0, 0.0)
    index = pushout.deepest(solids.scene(), solids.scratch.pairs, still, False)
    if index >= 0:
        solids.scratch.pairs.load(solids.scratch.pairs.at(index), False)
        change = max(change, -solids.scratch.difference.gap(still))
    if buried:  # it may be in a lump of new solids, each of which is quickly left
        change += solids.size()
    return tolerances.PUSH_OUT * change + tolerances.SURE * solids.slop()


def try_from(
    solids: Solids, state: motion_rows.State, start: complex, origin: complex, buried: bool, limit: float
) -> bool:
    """Take the shortest way out from where the body stands, and say whether it may get there from `start`."""
    if not settling.settle(solids, solids.floor_normal):
        if not way_out.find(solids, limit):
            return False
        move = solids.scratch.penetration.move
        if not may_take(solids, state, move):
            return False
        solids.body.position = solids.body.position + move
    return may_reach(solids, state, start, origin, buried)


def may_reach(solids: Solids, state: motion_rows.State, start: complex, origin: complex, buried: bool) -> bool:
    push = solids.body.position - start
    if vec.dot(push, solids.floor_normal) < -0.5 * vec.length(push) - tolerances.CLEAR * solids.slop():
        return False  # through a one-way floor
    return not crosses(solids, state, origin, inner_of(solids), buried)


def may_take(solids: Solids, state: motion_rows.State, push: complex) -> bool:
    length = vec.length(push)
    if length <= tolerances.CLEAR * solids.slop():  # even so short a way could lead a thin body through a wall
        return not (solids.thin and is_barred(solids, push))
    if vec.is_zero(state.push):
        return True
    # A body that is crushed may be squeezed onward, but does not pop out sideways or backward.
    return vec.dot(push, state.push) >= tolerances.LEAST_SQUEEZE * length and not is_barred(solids, push)


def try_others(solids: Solids, path: Path, start: complex, origin: complex, buried: bool, limit: float) -> bool:
    """Find room near the body's old place, or else in any direction, and come back from there as far as it can."""
    state, best, shortest = path.state, start, limit
    shift = boxes.center(state.bounds) - boxes.center(tracking.bounds_of(solids.body.geometry, solids.body.rotation))
    solids.body.position = start
    reach = 0.5 * push_limit(solids, state, buried)
    for k in range(9):
        solids.body.position = start + shift
        if not vec.is_zero(shift) and try_from(solids, state, start, origin, buried, limit):
            come_back(solids, start)
            length = vec.length(solids.body.position - start)
            if length < shortest - solids.near() and may_reach(solids, state, start, origin, buried):
                best, shortest = solids.body.position, length
                if k == 0:
                    break
        shift = vec.of(0.0, -reach) if k == 0 else vec.of(reach, reach) if k == 4 else vec.left(shift)
    solids.body.position = start
    return shortest < limit and take(solids, path, start, best)


def come_back(solids: Solids, target: complex) -> int:
    settling.settle(solids, solids.body.position - target)
    motion = target - solids.body.position
    for _ in range(4):
        if not solids.cast(motion).hit:
            solids.body.position = solids.body.position + motion
            break
        time, normal = solids.hit.fraction, solids.hit.normal
        solids.body.position = vec.along(solids.body.position, motion, time)
        motion = vec.scale(vec.along(motion, normal, -vec.dot(motion, normal)), 1 - time)
    return 0


def is_barred(solids: Solids, push: complex) -> bool:
    """Say whether a push would take the body into a solid that it is not already inside."""
    skipped = solids.skipped.count
    solids.skip_overlapped()
    barred = solids.cast(push).hit and solids.hit.fraction < tolerances.ARRIVED
    solids.skip_only(skipped)
    return barred


def crosses(solids: Solids, state: motion_rows.State, origin: complex, end: complex, buried: bool) -> bool:
    """Say whether a solid lies between two places of the body's inner point.

    Those that cover `origin` do not count. If there are any, the solids count as they were when the body was free.
    """
    point, count, motion = solids.scratch.second, 0, end - origin
    poses.place_point(point, origin)
    solids.collect(poses.sweeping(poses.box_of(point), motion))
    solids.refresh()
    formers = structs.bodies(solids.spare_bodies, solids.obstacle_count)
    for index in range(solids.obstacle_count):
        other, slot = solids.staged[index].body, solids.staged[index].tag
        if not vec.is_zero(solids.staged[index].one_way):
            continue
        if (buried or state.placed) and has_appeared(solids, state, slot):
            structs.copy_body(structs.body_of(formers, index), other)
            other = structs.body_of(formers, index)
            if not take_former_shape(solids, state, slot, other):
                continue
            if covers(solids, other, point) and not state.placed:  # the shape that it had then is no longer known
                return True
        if not covers(solids, other, point):
            poses.set_obstacle(solids.staged, count, other, slot, vec.of(0.0, 0.0))
            count += 1
    hit = linear.from_outside(structs.scene(point, solids.staged, count, False, False), solids.scratch, motion)
    return hit.hit and hit.fraction < tolerances.ARRIVED


def covers(solids: Solids, body: structs.Body, point: structs.Body) -> bool:
    return overlap.overlaps(point, body, solids.scratch.points) and pushout.deep(solids.scratch, point, body)


def take_former_shape(solids: Solids, state: motion_rows.State, slot: int, body: structs.Body) -> bool:
    """Give a copy of a solid the shape that it had when the body was free, and say whether that was another."""
    found: Solid | None = None
    identity = rows.trait(solids.store.traits, slot).id
    for clock, shape in solids.store.motion.former_shapes.get(identity, ()):
        if clock >= state.free_clock and identity < state.next_id:
            found = shape
    if found is not None:
        poses.set_geometry(body, structs.geometry_in(found._geometry_block()))
    return found is not None
