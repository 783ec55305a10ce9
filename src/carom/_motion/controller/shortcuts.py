# cython: nonecheck=False
"""The commonest moves, by direct formulas: through open space, a box's walk on level boxes, a circle's slide on one.

Each gives the controller's result, or says that it is unsure. It leaves the path's state alone: `rest` writes that.
"""

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts
from ..._native import boxes, memory, vec
from ..._world.storage import rows
from ..._world.storage.store import Store
from .. import motion_rows, tolerances, tracking
from ..near_pieces import NearPieces
from ..path import Path
from ..settings import Settings
from ..solids import Solids
from . import controller, ground, hits, settling, sliding


def move(
    near: NearPieces, solids: Solids, settings: Settings, path: Path, slot: int, motion: complex, turn: float
) -> bool:
    """Fill in the path of a collider's own move, with its contacts, and say whether that was sure."""
    state, body = motion_rows.state(near.store.motions, slot), structs.body(near.store.bodies, slot)
    if state.belt >= 0 or state.unreported or state.dropping or (state.floor >= 0 and sliding.is_behind(solids, state)):
        return False
    if settings.friction > 0 or (turn != 0 and not body.flags & structs.DISC):
        return False
    path.reset(slot, body.position, body.angle)
    path.turned = turn
    count = near.gather(slot, box_at(state, body, body.position), motion, state.clock)
    if count == 0:
        return state.floor < 0 and not settling.has_clearance(body, body.position + motion) and go(path, motion)
    if count < 0 or settings.bounce > 0 or not box_shortcuts.is_upright(body):
        return False
    if settings.top_down:
        plain = body.flags & structs.DISC != 0 and settings.corner_correction == 0
        return plain and pass_boxes(near, body, path, motion)
    return body.flags & structs.BOX != 0 and walk(near, solids, settings.up, path, motion)


def box_at(state: motion_rows.State, body: structs.Body, position: complex) -> boxes.Box:
    """Return a box with room to spare around a body as it is, and as it was when last free."""
    box = state.bounds
    if state.reshaped or state.angle != body.angle:
        box = boxes.union(box, boxes.around(vec.of(0.0, 0.0), body.reach, body.reach))
    return boxes.grown(boxes.moved(box, position), tolerances.SURE * poses.slop_of(body))


def go(path: Path, motion: complex) -> bool:
    if not vec.is_zero(motion):
        memory.points(path.corners, 2)[path.corner_count] = path.end
        path.corner_count, path.end = path.corner_count + 1, path.end + motion
    return True


def pass_boxes(near: NearPieces, body: structs.Body, path: Path, motion: complex) -> bool:
    """Move a circle that meets at most one of the boxes."""
    side = -1
    for k in range(near.count):
        if not stays_clear(near.at(k), body, motion):
            if side >= 0:
                return False
            side = k
    if side < 0:
        return go(path, motion)
    sure = slide_on_side(near.at(side), body, path, motion)
    for k in range(near.count):
        sure = sure and (k == side or stays_clear(near.at(k), body, path.end - path.start))
    return sure


def stays_clear(piece: motion_rows.NearPiece, body: structs.Body, motion: complex) -> bool:
    """Say whether a circle's whole way lies beyond the line that touches a box at the point nearest to it."""
    away = body.position - box_shortcuts.nearest_in(piece.box, body.position)
    apart, clear = vec.length(away), tolerances.SURE * max(piece.slop, poses.slop_of(body))
    return body.reach > clear and min(0.0, vec.dot(motion, away)) > (body.reach + clear - apart) * apart


def slide_on_side(piece: motion_rows.NearPiece, body: structs.Body, path: Path, motion: complex) -> bool:
    """Move a circle that rests on a side of a box, or runs into one. This is most of a crowd's work at a wall."""
    start, end, box = path.start, path.start + motion, piece.box
    clear = tolerances.SURE * max(piece.slop, poses.slop_of(body))
    if box.min_x + clear < min(start.real, end.real) and max(start.real, end.real) < box.max_x - clear:
        normal, slid = vec.of(0.0, 1.0 if start.imag > box.max_y else -1.0), vec.of(motion.real, 0.0)
        apart = max(start.imag - box.max_y, box.min_y - start.imag)
    elif box.min_y + clear < min(start.imag, end.imag) and max(start.imag, end.imag) < box.max_y - clear:
        normal, slid = vec.of(1.0 if start.real > box.max_x else -1.0, 0.0), vec.of(0.0, motion.imag)
        apart = max(start.real - box.max_x, box.min_x - start.real)
    else:
        return False
    gap, into, time = apart - body.reach, -vec.dot(motion, normal), 0.0
    if body.reach < clear or gap < -0.05 * poses.slop_of(body) or 0.05 * poses.slop_of(body) < gap <= clear:
        return False
    if into < -clear:
        return go(path, motion)
    if into < gap + clear:
        return False
    if gap > clear:
        time = gap / into
        go(path, vec.scale(motion, time))
    left, slid = 1 - time, vec.scale(slid, 1 - time)
    if 0 < vec.largest(slid) < clear:
        return False
    face = vec.of(box.max_x if normal.real > 0 else box.min_x, box.max_y if normal.imag > 0 else box.min_y)
    point = vec.of(path.end.real, face.imag) if normal.real == 0 else vec.of(face.real, path.end.imag)
    row = path.add_hit(piece.slot, motion_rows.WALL, normal, point)
    if left < 1:
        row.fraction, row.length, row.position = 1 - left, time * vec.length(motion) / (1 - left), path.end
    path.add_contact(piece.slot, (motion_rows.MET if left < 1 else motion_rows.BEGAN) | motion_rows.PRESSED)
    return go(path, slid)


def walk(near: NearPieces, solids: Solids, up: complex, path: Path, motion: complex) -> bool:
    body, run, fall = structs.body(near.store.bodies, path.slot), motion.real, -motion.imag * up.imag
    before = boxes.moved(body.geometry.box, body.position)
    after = boxes.moved(body.geometry.box, body.position + vec.of(run, 0.0))
    feet, slop = before.min_y if up.imag > 0 else before.max_y, poses.slop_of(body)
    if up.real != 0 or fall < 0:
        return False
    for k in range(near.count):
        box, clear = near.at(k).box, tolerances.SURE * max(near.at(k).slop, poses.slop_of(body))
        if abs((box.max_y if up.imag > 0 else box.min_y) - feet) > 0.05 * poses.slop_of(body):
            return False
        if 0 < abs(shared_width(before, box)) <= clear or 0 < abs(shared_width(after, box)) <= clear:
            return False
        slop = max(slop, near.at(k).slop)
        if box.max_y - box.min_y <= clear:
            return False
    clear = tolerances.SURE * slop
    if 0 < abs(run) <= clear or 0 < fall <= max(clear, abs(run) / 128):
        return False
    if not list_floors(near, solids, before, up, slop):
        return False
    for k in range(solids.faces.count if fall > 0 else 0):
        path.add_hit(solids.faces.at(k), motion_rows.FLOOR, up, memory.points(solids.face_points, 0)[k])
        path.add_contact(solids.faces.at(k), motion_rows.BEGAN)
    if not list_floors(near, solids, after, up, slop):
        return False
    ground.choose_floor(solids, path, motion_rows.state(near.store.motions, path.slot), tolerances.GROUND * slop)
    for k in range(near.count):
        if shared_width(after, near.at(k).box) >= 0:
            path.add_contact(near.at(k).slot, motion_rows.PRESSED)
    return go(path, vec.of(run, 0.0))


def list_floors(near: NearPieces, solids: Solids, own: boxes.Box, up: complex, slop: float) -> bool:
    """List the faces under a box as `hits.list_faces` would, and say whether there are any."""
    solids.faces.count = 0
    for k in range(near.count):
        box = near.at(k).box
        if shared_width(own, box) > 0:
            middle = 0.5 * (max(own.min_x, box.min_x) + min(own.max_x, box.max_x))
            hits.add_face(
                solids, near.at(k).slot, shared_width(own, box), vec.of(middle, box.max_y if up.imag > 0 else box.min_y)
            )
    if solids.faces.count > 1:
        hits.sort_faces(solids, tolerances.GROUND * slop)
    return solids.faces.count > 0


def shared_width(a: boxes.Box, b: boxes.Box) -> float:
    return min(a.max_x, b.max_x) - max(a.min_x, b.min_x)


def rest(store: Store, slot: int, floor: int, foot: complex, up: complex) -> int:
    """Write the state of a collider that a shortcut has moved."""
    state, body = tracking.state_for_write(store, slot), structs.body(store.bodies, slot)
    state.position, state.clock = body.position, store.motion.clock + 1
    tracking.note_free(store, state, body)
    if floor >= 0:
        controller.stand(state, rows.trait(store.traits, floor).id, floor, structs.body(store.bodies, floor), foot)
        state.floor_normal = up
    elif state.floor >= 0:
        state.floor, state.floor_normal = -1, vec.of(0.0, 0.0)
    return 0
