# cython: nonecheck=False
"""What holds a body up: a walkable face, the edge of a step, or two steep faces that lean together."""

import math

from ..._geometry.bodies import poses, structs
from ..._native import memory, vec
from .. import motion_rows, tolerances, tracking
from ..path import Path
from ..settings import Settings
from ..solids import Solids
from . import hits, settling

SAMPLES = 8  # rays that follow the ground from the face of a step to its top


def feet(solids: Solids, up: complex) -> float:
    """Return the height of the body's lowest point."""
    turned = solids.scratch.spare
    structs.copy_body(turned, solids.body)
    turned.position, turned.rotation = vec.unrotate(turned.position, up), vec.unrotate(turned.rotation, up)
    return poses.bounds_of(turned).min_x


def find_top(solids: Solids, settings: Settings, point: complex, normal: complex) -> int:
    """Follow the ground uphill from a point of a steep face, to a walkable top or a summit within a step of the feet.

    Returns 0 if the point is the edge of the top, a later sample's number if the top is farther up, and -1 if none is.
    """
    up, hair, least = settings.up, tolerances.PROBE * solids.slop(), settings.least_rise
    inward = vec.scale(vec.left(up), -1.0 if vec.dot(vec.left(up), normal) > 0 else 1.0)
    height, slope = vec.dot(point, up), math.sqrt(1 - least * least) / least
    room = feet(solids, up) + settings.step_height - height + (2 + slope) * hair
    if room < hair:
        return -1
    start = vec.along(vec.along(point, up, room), inward, -hair)
    run = room / max(slope, 0.1) + 2 * hair
    free = run * solids.hit.fraction if solids.ray_from(start, vec.scale(inward, run)).hit else math.inf
    for k in range(SAMPLES + 1):
        offset = 2 * hair + (run - 2 * hair) * k / SAMPLES
        offset = min(offset, free - 0.5 * hair) if k else offset
        if offset > free or offset < 2 * hair:
            break
        if not solids.ray_from(vec.along(start, inward, offset), vec.scale(up, -room - hair)).hit:
            return k
        if solids.hit.inside:
            break
        if settings.kind_of(solids.hit.normal) == motion_rows.FLOOR or vec.dot(solids.hit.point, up) < height:
            return k
        height = vec.dot(solids.hit.point, up)
    return -1


def is_on_step(solids: Solids, settings: Settings, path: Path, point: complex, normal: complex) -> bool:
    """Say whether a steep contact is the edge of a top within a step of the feet, or the face of a whole step."""
    up, step = settings.up, settings.step_height
    if step == 0 or vec.dot(normal, up) <= 1 - tolerances.ARRIVED:
        return False
    found = find_top(solids, settings, point, normal)
    if found <= 0:
        return found == 0
    # Near the top of a tall, steep slope there is a top but no floor below.
    start, corners = solids.body.position, path.corner_count
    lowest, motion = vec.dot(solids.hit.point, up) - step, vec.scale(up, -step)
    for _ in range(SAMPLES):
        downhill = vec.along(motion, normal, -vec.dot(motion, normal))
        if not hits.travel(solids, path, vec.scale(downhill, 1.001 * step / -vec.dot(downhill, up))):
            break
        normal = solids.hit.normal
        if settings.kind_of(normal) != motion_rows.WALL:
            break
    on_floor = solids.hit.hit and settings.kind_of(normal) == motion_rows.FLOOR
    on_floor = on_floor and feet(solids, up) >= lowest - 0.25 * step
    path.go_back(solids.body, start, corners)
    return on_floor


def climb(solids: Solids, settings: Settings, path: Path, level: complex, point: complex, normal: complex) -> float:
    """Go up, across and down onto a step that the body has run into. Returns the part of `level` that it covered."""
    up, start, corners, near = settings.up, solids.body.position, path.corner_count, solids.near()
    if find_top(solids, settings, point, normal) < 0:
        return 0.0
    hits.travel(solids, path, vec.scale(up, settings.step_height + (4 * near if solids.thin else 0.0)))
    risen = vec.dot(solids.body.position - start, up)
    part = min(1.0, 0.5 * settings.step_height / vec.length(level))  # going farther could put it on a second step
    part *= solids.hit.fraction if hits.travel(solids, path, vec.scale(level, part)) else 1.0
    if part * vec.length(level) > near:
        if not hits.travel(solids, path, vec.scale(up, -risen)):
            return part
        normal, point = solids.hit.normal, solids.hit.point
        if settings.kind_of(normal) == motion_rows.FLOOR or find_top(solids, settings, point, normal) >= 0:
            return part
    path.go_back(solids.body, start, corners)
    return 0.0


def find_support(solids: Solids, settings: Settings, path: Path, depth: float, rising: bool) -> bool:
    """Look straight down, and if something within `depth` would hold the body, stand on it."""
    up, near = settings.up, solids.near()
    if not solids.cast(vec.scale(up, -depth)).hit:
        return False
    slot, normal, point, drop = solids.hit.tag, solids.hit.normal, solids.hit.point, solids.hit.fraction * depth
    start, corners = solids.body.position, path.corner_count
    if drop > near:
        path.go(solids.body, vec.scale(up, -drop))
    if settings.kind_of(normal) != motion_rows.FLOOR and (rising or not is_held(solids, settings, path, point, normal)):
        path.go_back(solids.body, start, corners)
        return False
    path.floor, path.foot, solids.floor_normal = slot, point, normal
    return True


def is_held(solids: Solids, settings: Settings, path: Path, point: complex, normal: complex) -> bool:
    """Say whether a body on a steep face cannot slide down it, or is on a step."""
    downhill = vec.unit(vec.along(-settings.up, normal, vec.dot(settings.up, normal)))
    if solids.cast(vec.scale(downhill, solids.near())).hit:
        if settings.kind_of(solids.hit.normal) == motion_rows.FLOOR:
            return True
        if vec.cross(normal, settings.up) * vec.cross(solids.hit.normal, settings.up) < 0:
            return True
    return path.grounded and is_on_step(solids, settings, path, point, normal)


def find_ground(solids: Solids, settings: Settings, path: Path, motion: complex, rising: bool) -> int:
    """Settle what the body ends up standing on, holding it to the ground if it may."""
    if path.floor >= 0 and hits.bounce_off(solids.store, settings, path.floor) > 0:
        return 0
    depth, before = solids.near() + tolerances.PARALLEL * vec.largest(motion), solids.body.position
    if path.grounded and not rising:
        depth += settings.snap + path.reach_down
    if not find_support(solids, settings, path, depth, rising):
        path.floor, solids.floor_normal = -1, vec.of(0.0, 0.0)
        return 0
    hits.list_faces(solids, path.floor, solids.floor_normal, path.foot)
    if not vec.is_zero(solids.body.position - before):
        hits.record_faces(solids, settings, path, motion_rows.FLOOR, solids.floor_normal, 1.0, vec.length(motion))
    return choose_floor(solids, path, path.state, solids.near())


def choose_floor(solids: Solids, path: Path, before: motion_rows.State, near: float) -> int:
    """Stand on the widest of the listed faces. Between equals, a conveyor wins, and then the last floor."""
    widths, best = memory.doubles(solids.face_widths, 0), -1
    path.floor, path.foot = solids.faces.at(0), memory.points(solids.face_points, 0)[0]
    for k in range(solids.faces.count if solids.faces.count > 1 else 0):
        slot = solids.faces.at(k)
        merit = 2 * (not vec.is_zero(hits.belt_of(solids.store, slot))) + (
            slot == tracking.floor_of(solids.store, before)
        )
        if merit > best and widths[k] >= widths[0] - near:
            best, path.floor, path.foot = merit, slot, memory.points(solids.face_points, 0)[k]
    return 0


def stay_on_top(solids: Solids, settings: Settings, path: Path, floor: int, lift: float) -> bool:
    """Undo the depth or the gap that a change of shape, or a floor's turning, has left under the body."""
    start, corners, lift = solids.body.position, path.corner_count, max(lift, tolerances.CLEAR * solids.near())
    solids.set_frame(floor, False)
    hits.travel(solids, path, vec.scale(settings.up, lift))
    solids.set_frame(-1, False)
    if settling.settle(solids, settings.up) and find_support(solids, settings, path, 2 * lift, False):
        return True
    path.go_back(solids.body, start, corners)
    return False
