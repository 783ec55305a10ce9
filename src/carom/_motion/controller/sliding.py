# cython: nonecheck=False
"""Collide and slide. Each face turns what is left of the asked motion, never the result of an earlier turn."""

from ..._native import memory, num, runtime, vec
from ..._values.errors import LimitError
from .. import motion_rows, tolerances, tracking
from ..path import Path
from ..settings import Settings
from ..solids import Solids
from . import corner_correction, ground, hits, settling

MOST_HITS = 100_000
MOST_STALLS = 256  # after so many hits in a row that take it nowhere, the body is at the tip of a wedge

# Why the body moves. Only its own motion bounces or cuts corners.
OWN, RIDE = 0, 1
SOLID_PUSH = 2  # which it passes on to every mover in the way
MOVER_PUSH = 3  # which it passes on only to pushable ones
RELATIVE = 4  # it stands still, and is seen from a solid that moves


def slide(solids: Solids, settings: Settings, path: Path, motion: complex, cause: int, rising: bool) -> bool:
    """Move as far as the solids allow, and say whether any was in the way."""
    up, start, corners = settings.up, solids.body.position, path.corner_count
    wanted = heading = motion
    blocker = pressed = vec.of(0.0, 0.0)  # the face that last turned it, until it has moved on; what that face took
    bounced = vec.of(0.0, 0.0)  # the face that it has last bounced off
    left, travelled, count, stalls = 1.0, 0.0, 0, 0
    checked, rattling = 0.0, False  # how far it had come at the last check; whether it has had no room since
    blocked, may_nudge = False, cause == OWN and settings.corner_correction > 0
    while not vec.is_zero(heading):
        if not hits.travel(solids, path, heading):
            if not vec.is_zero(pressed):
                follow_curve(solids, path, pressed, motion)
            break
        time, normal, point, slot = solids.hit.fraction, solids.hit.normal, solids.hit.point, solids.hit.tag
        distance, slop = time * vec.length(heading), solids.slop()
        count, stalls = count + 1, stalls + 1 if distance <= tolerances.SURE * slop else 0
        if stalls > MOST_STALLS:
            break
        if count & 0xFF == 0:
            check_count(count)
            checked, rattling = travelled, travelled - checked <= 0x100 * tolerances.SNUG * solids.size()
        gap = time * abs(vec.dot(heading, normal))
        travelled, left = travelled + distance, left * (1 - time)
        wanted, heading, pressed = vec.scale(wanted, 1 - time), vec.scale(heading, 1 - time), vec.of(0.0, 0.0)
        if distance > tolerances.PROGRESS * slop:
            blocker = vec.of(0.0, 0.0)
        if time > 0:
            settling.settle(solids, normal)
        kind, length = settings.kind_of(normal), travelled / (1 - left) if left < 1 else 0.0
        level = vec.along(wanted, up, -vec.dot(wanted, up))
        if cause != RELATIVE and may_ask(solids, path, slot, cause):
            hits.record(solids, settings, path, slot, motion_rows.GAVE_WAY, normal, point)
            ask(path, solids.body.position, push_for(settings, heading, level, normal, cause), cause, 1 - left, length)
        hits.list_faces(solids, slot, normal, point)
        slot = solids.faces.at(0)
        bounce = hits.bounce_at(solids, settings, path, slot, normal) if cause == OWN and not rattling else 0.0
        if bounce > 0 and vec.dot(normal, bounced) < tolerances.PARALLEL - 1 and gap <= tolerances.SNUG * solids.size():
            bounce = 0.0
        if (
            may_nudge
            and bounce == 0
            and (settings.top_down or (rising and vec.dot(normal, up) < tolerances.ARRIVED - 1))
        ):
            may_nudge = not corner_correction.cut_corner(solids, settings, path, heading, normal, point)
            if not may_nudge:
                continue
        if kind != motion_rows.FLOOR and settings.step_height > 0 and bounce == 0 and cause != RELATIVE and not rising:
            if vec.dot(level, normal) < 0 and (
                path.grounded or ground.find_support(solids, settings, path, solids.near(), False)
            ):
                path.grounded = True
                part = ground.climb(solids, settings, path, level, point, normal)
                if part > 0:
                    path.reach_down += settings.step_height if settings.snap > 0 else 0.0
                    wanted = heading = vec.scale(level, 1 - part)
                    left, travelled, blocker = left * (1 - part), travelled + part * vec.length(level), vec.of(0.0, 0.0)
                    continue
            elif path.grounded and ground.is_on_step(solids, settings, path, point, normal):
                kind = motion_rows.FLOOR
        blocked, path.blocker = True, normal
        if cause in (OWN, RELATIVE):
            hits.record_faces(solids, settings, path, kind, normal, 1 - left, length)
            if kind == motion_rows.FLOOR:
                path.floor, path.foot = slot, memory.points(solids.face_points, 0)[0]

        before = heading if bounce > 0 else wanted
        heading = hits.clipped(before, normal, up, kind, bounce)
        taken = wanted - heading
        if settings.friction > 0 and cause == OWN:
            belt, standing = vec.scale(path.conveyed, left), kind == motion_rows.FLOOR and bounce == 0
            belt = belt if standing else vec.of(0.0, 0.0)
            heading = belt + hits.rubbed(before - belt, heading - belt, normal, standing, settings.friction)
        if bounce > 0:
            wanted, blocker, bounced = heading, vec.of(0.0, 0.0), normal
            continue
        if kind == motion_rows.FLOOR:
            # Follow the slope at the same level speed. The floor takes the fall, so standing still stays still.
            path.reach_down += vec.dot(heading - wanted, up)
            wanted, path.grounded, solids.floor_normal = heading, True, normal
            rise = -vec.dot(heading, normal) / vec.dot(up, normal)
            if rise > 0 or (not rising and settings.kind_of(normal) == motion_rows.FLOOR):
                heading = vec.along(heading, up, rise)
                path.reach_down += max(0.0, rise)
        else:
            pressed = taken
        if vec.largest(heading) <= 0.25 * slop:
            break
        if vec.dot(heading, blocker) < -tolerances.PARALLEL * vec.length(heading):
            path.cornered = path.cornered or cause == OWN
            break
        blocker = normal
    if solids.thin and cause == OWN:
        settling.settle(solids, up)
        settling.shed_clearance(solids, vec.of(1.0, 0.0))
        settling.shed_clearance(solids, vec.of(0.0, 1.0))
    if blocked and vec.largest(solids.body.position - start) <= 2 * solids.slop() and vec.is_zero(bounced):
        path.go_back(solids.body, start, corners)  # rounding must not make it creep
    return blocked


def check_count(count: int) -> int:
    if count > MOST_HITS:
        raise LimitError(f"motion makes more than {MOST_HITS:,} hits in one move; split it into shorter moves")
    return runtime.poll()


def may_ask(solids: Solids, path: Path, slot: int, cause: int) -> bool:
    """Say whether the solid in the way is a mover that may make room, and is the first such in this try."""
    if path.request.slot >= 0 or solids.crowd.end > 0 or not tracking.has_mover(solids.store, slot):
        return False
    state = motion_rows.state(solids.store.motions, slot)
    if not (cause == SOLID_PUSH or state.pushable or solids.is_pending(slot) or is_behind(solids, state)):
        return False
    return not solids.asked.holds(num.pair(cause, slot))


def is_behind(solids: Solids, state: motion_rows.State) -> bool:
    """Say whether a mover has yet to follow its floor."""
    floor = tracking.floor_of(solids.store, state)
    if floor < 0:
        return False
    body = solids.body_of(floor)
    return not vec.is_zero(body.position - state.floor_position) or body.angle != state.floor_angle


def ask(path: Path, position: complex, push: complex, cause: int, fraction: float, length: float) -> int:
    """Turn the last hit into a request for a push. The caller of the controller grants it, and tries the move again."""
    path.hit_count -= 1
    motion_rows.copy_hit(path.request, motion_rows.hit(path.hits, path.hit_count))
    path.request.fraction, path.request.length, path.request_index = fraction, length, path.hit_count
    path.request_position, path.request_motion, path.request_cause = position, push, cause
    return 0


def push_for(settings: Settings, heading: complex, level: complex, normal: complex, cause: int) -> complex:
    """Return how far a mover that is in the way would have to go."""
    wall = settings.kind_of(normal) == motion_rows.WALL
    if cause == RIDE:
        return vec.of(0.0, 0.0)
    if settings.top_down or (cause == SOLID_PUSH and not wall):
        return vec.scale(normal, vec.dot(heading, normal))
    return level if wall and vec.dot(level, normal) < 0 else vec.of(0.0, 0.0)


def follow_curve(solids: Solids, path: Path, pressed: complex, motion: complex) -> int:
    """Close the gap that sliding along a tangent leaves at a round solid, so that the body goes on touching it."""
    if solids.cast(pressed).hit and solids.hit.fraction > 0:
        turned = abs(vec.cross(solids.hit.normal, path.blocker)) > 1e-3 * tolerances.PARALLEL
        into = vec.dot(solids.hit.normal, motion) < -tolerances.PARALLEL * vec.largest(motion)
        if turned and into and vec.dot(solids.hit.normal, path.blocker) > 0.5:
            path.go(solids.body, vec.scale(pressed, solids.hit.fraction))
    return 0
