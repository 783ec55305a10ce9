# cython: nonecheck=False
"""Running into a face: which solids share it, what is recorded, and what is left of a motion or a velocity."""

from ..._geometry.bodies import poses
from ..._geometry.casts import paths
from ..._native import boxes, memory, vec
from ..._world.storage import rows
from ..._world.storage.store import Store
from .. import motion_rows, one_way, tolerances, tracking
from ..path import Path
from ..settings import Settings
from ..solids import Solids


def travel(solids: Solids, path: Path, motion: complex) -> bool:
    """Go as far as nothing blocks, and say whether something did. `solids.hit` then holds the hit."""
    blocked = solids.cast(motion).hit
    path.go(solids.body, vec.scale(motion, solids.hit.fraction) if blocked else motion)
    return blocked


def bounce_off(store: Store, settings: Settings, slot: int) -> float:
    if store.has_surfaces and rows.extra(store.extras, slot).has_bounce:
        return rows.extra(store.extras, slot).bounce
    return settings.bounce


def bounce_at(solids: Solids, settings: Settings, path: Path, slot: int, normal: complex) -> float:
    """With friction, the speed that gravity has just added does not rebound, or small bounces would never die out.

    Gravity is what the game has added to each of the last two motions.
    """
    bounce = bounce_off(solids.store, settings, slot)
    if settings.friction == 0 or bounce == 0:
        return bounce
    into, pull = -vec.dot(path.asked, normal), -max(vec.dot(path.gain, normal), vec.dot(path.state.gain, normal))
    if min(into, pull) <= 0:
        return bounce
    return bounce * (1 - pull / into) if 2 * pull < into else 0.0


def belt_of(store: Store, slot: int) -> complex:
    return rows.extra(store.extras, slot).surface_motion if store.has_surfaces else vec.of(0.0, 0.0)


def list_faces(solids: Solids, slot: int, normal: complex, point: complex) -> int:
    """List in `faces` the solids that block the body along a normal, with the widest contact first.

    A cast has met the one in `slot` at `point`. It stands for them if it is alone, or if they only meet at corners.
    """
    solids.faces.count, near, box = 0, 0, poses.box_of(solids.body)
    solids.collect_near(0.0)
    for index in range(solids.obstacle_count):
        near += boxes.overlap(box, solids.staged[index].box)
    if near > 1:
        solids.scratch.pairs.collect_near(solids.scene(), 0.0)
        across, still = vec.left(normal), vec.of(0.0, 0.0)
        for index in range(solids.scratch.pairs.count):
            pair = solids.scratch.pairs.at(index)
            slop, side = solids.scratch.pairs.load(pair, False), solids.staged[pair.obstacle].one_way
            if abs(solids.scratch.difference.reach(normal)) > tolerances.TOUCH * slop:
                continue
            if min(solids.scratch.difference.reach(across), solids.scratch.difference.reach(-across)) <= slop:
                continue
            if solids.scratch.difference.gap(still) > tolerances.TOUCH * slop:
                continue
            if vec.is_zero(side) or (
                vec.dot(side, normal) > 0 and not solids.dropped.holds(one_way.key_of(solids.scratch.pairs, pair))
            ):
                middle = solids.scratch.difference.meeting(still, normal, 4 * slop)
                add_face(solids, solids.staged[pair.obstacle].tag, 2 * solids.scratch.difference.spare, middle)
    if solids.faces.count == 0:
        add_face(solids, slot, 0.0, point)
    return sort_faces(solids, solids.near())


def add_face(solids: Solids, slot: int, width: float, point: complex) -> int:
    """Add a piece's contact. Those of one solid come together."""
    count = solids.faces.count
    widths, points = memory.doubles(solids.face_widths, count + 1), memory.points(solids.face_points, count + 1)
    if count and solids.faces.at(count - 1) == slot:
        widths[count - 1] += width
        return 0
    widths[count], points[count] = width, point
    return solids.faces.add(slot)


def sort_faces(solids: Solids, near: float) -> int:
    """Put the widest contacts first, and those that are as wide in order of slot."""
    slots = memory.keys(solids.faces.block, 0)
    widths, points = memory.doubles(solids.face_widths, 0), memory.points(solids.face_points, 0)
    for last in range(1, solids.faces.count):
        k = last
        while k and widths[k] > widths[k - 1] + (-near if slots[k] < slots[k - 1] else near):
            slots[k], slots[k - 1] = slots[k - 1], slots[k]
            widths[k], widths[k - 1] = widths[k - 1], widths[k]
            points[k], points[k - 1] = points[k - 1], points[k]
            k -= 1
    return 0


def record(
    solids: Solids, settings: Settings, path: Path, slot: int, kind: int, normal: complex, point: complex
) -> motion_rows.HitRow:
    """Keep a hit. The caller fills in how far along the move it was."""
    row = path.add_hit(slot, kind, normal, point)
    row.bounce, row.position = bounce_at(solids, settings, path, slot, normal), solids.body.position
    motion = vec.of(0.0, 0.0)
    if tracking.has_moved(solids.store, slot, solids.since):
        motion = paths.velocity(tracking.sweep_of(solids.store, slot, solids.since), point, 1.0)
    note_motion(solids, row, motion)
    return row


def note_motion(solids: Solids, row: motion_rows.HitRow, motion: complex) -> int:
    """Give a hit the motion of its solid at its point.

    A ride already follows a floor, so that adds no velocity. Nor does a mover's own motion, or what it carries.
    """
    traits = rows.trait(solids.store.traits, row.slot)
    row.surface_motion = motion + belt_of(solids.store, row.slot)
    ridden = row.kind == motion_rows.FLOOR and row.bounce == 0 and not traits.flags & rows.FAST
    row.given = vec.of(0.0, 0.0) if ridden or tracking.is_driven(solids.store, row.slot) else motion
    root = traits.family - 1
    if root < 0 or vec.is_zero(row.given) or not tracking.is_driven(solids.store, root):
        return 0
    if tracking.has_moved(solids.store, root, solids.since):
        row.given = motion - tracking.sweep_of(solids.store, root, solids.since).motion
    return 0


def record_faces(
    solids: Solids, settings: Settings, path: Path, kind: int, normal: complex, fraction: float, length: float
) -> int:
    """Keep a hit on each of the listed faces."""
    for k in range(solids.faces.count):
        row = record(solids, settings, path, solids.faces.at(k), kind, normal, memory.points(solids.face_points, 0)[k])
        row.fraction, row.length = fraction, length
    return 0


def clipped(motion: complex, normal: complex, up: complex, kind: int, bounce: float) -> complex:
    """Return what is left of a motion or a velocity that has run into a face.

    A floor leaves the level part. A wall or an overhang never turns the level part into a rise or a fall.
    """
    into, rise = vec.dot(motion, normal), vec.dot(motion, up)
    rise = rise if abs(rise) > poses.PADDING * vec.largest(motion) else 0.0  # rounding must not make a jump
    if kind == motion_rows.FLOOR and bounce == 0:
        return vec.along(motion, up, -rise) if rise < 0 else motion
    if into >= 0 or kind == motion_rows.GAVE_WAY:
        return motion
    slid, tangent = vec.along(motion, normal, -(1 + bounce) * into), vec.left(normal)
    steepness = vec.dot(tangent, up)
    if bounce > 0 or vec.dot(normal, up) == 0 or (kind == motion_rows.CEILING and (rise <= 0 or abs(steepness) < 0.5)):
        return slid
    # The rise stays between its own and what sliding alone would leave of it. A wall keeps all of a jump.
    alone = rise if kind == motion_rows.WALL and rise > 0 else rise * steepness * steepness
    kept = max(min(alone, rise), min(max(alone, rise), vec.dot(slid, up)))
    return vec.scale(tangent, kept / steepness)


def rubbed(before: complex, after: complex, normal: complex, standing: bool, friction: float) -> complex:
    """Take from the part along a face as much as `friction` times what the face took (Coulomb's law)."""
    along = after if standing else vec.along(after, normal, -vec.dot(after, normal))
    loss, speed = friction * vec.dot(after - before, normal), vec.length(along)
    return after if loss <= 0 else after - along if loss >= speed else vec.along(after, along, -loss / speed)


def deflected(motion: complex, normal: complex, up: complex, kind: int, bounce: float, friction: float) -> complex:
    after = clipped(motion, normal, up, kind, bounce)
    return rubbed(motion, after, normal, kind == motion_rows.FLOOR and bounce == 0, friction) if friction > 0 else after
