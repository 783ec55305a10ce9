# cython: nonecheck=False
"""Backs a body out of the depths that only rounding has made, before they add up."""

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts
from ..._geometry.minkowski import piece_pairs
from ..._geometry.penetration import pushout
from ..._native import num, vec
from .. import one_way, tolerances
from .. import solids as surroundings
from ..solids import Solids


def settle(solids: Solids, up: complex) -> bool:
    """Return False if the body is really inside a solid. One exactly on a face of no thickness goes toward `up`."""
    still, sound = vec.of(0.0, 0.0), True
    for attempt in range(4):
        solids.collect_near(0.0)
        if box_shortcuts.is_clear(solids.scene()):
            return True
        solids.scratch.pairs.collect_near(solids.scene(), 0.0)
        depth, sunk, normal, touching, sound = 0.0, 0.0, still, 0, True
        for index in range(solids.scratch.pairs.count):
            pair = solids.scratch.pairs.at(index)
            slop = solids.scratch.pairs.load(pair, False)
            gap, side = solids.scratch.difference.gap(still), solids.staged[pair.obstacle].one_way
            away = solids.scratch.difference.normal
            flat = solids.thin and solids.scratch.pairs.piece(pair, False).thin and abs(gap) <= 0.25 * slop
            if flat and vec.dot(away, up if vec.is_zero(side) else side) < 0:
                away = -away if solids.scratch.difference.reach(-away) <= slop else away
            if solids.thin and abs(gap) <= slop and abs(vec.squared(up) - 1) < tolerances.PARALLEL:
                away = up if abs(solids.scratch.difference.reach(up)) <= slop else away  # a tip stays on a corner
            wanted = solids.clearance(pair, away) if solids.keeps_clear() else 0.0
            touching += gap <= slop and vec.is_zero(side)
            exact = flat and away.real * away.imag == 0  # along an axis, even the last bit can be put right
            if gap >= (0.75 * wanted if wanted > 0 else 0.0 if exact else -0.125 * slop):
                continue
            if not vec.is_zero(side):
                if vec.dot(away, side) <= 0 or one_way.is_passing(solids.scratch.pairs, pair, still, solids.dropped):
                    continue
            elif gap < -piece_pairs.NEAR_SLOPS * slop:
                return False
            sound = sound and (gap >= -0.75 * slop or not vec.is_zero(side))
            if wanted - gap > depth:
                depth, sunk, normal = wanted - gap, -gap, away
        may_hide = attempt == 0 and touching > 1 and (solids.thin or not poses.is_convex(solids.body))
        if may_hide and sound and pushout.in_seam(solids.scene(), solids.scratch):
            return False
        if depth == 0:
            return True
        if attempt < 3:
            back_off(solids, normal, depth, sunk)
    return sound


def back_off(solids: Solids, normal: complex, depth: float, sunk: float) -> int:
    """Gain `depth` from a face, or as much of that as crosses no other face."""
    if solids.keeps_clear() and solids.cast(vec.scale(normal, 16 * depth)).hit:
        room, other = 16 * depth * solids.hit.fraction, solids.hit.normal
        slid = vec.along(normal, other, -vec.dot(normal, other))
        in_wedge = room < depth and vec.squared(slid) > tolerances.SNUG
        if in_wedge and not solids.cast(vec.scale(slid, 16 * depth / vec.squared(slid))).hit:
            normal = vec.scale(slid, 1 / vec.squared(slid))  # it backs out along the other face
        else:
            depth = min(depth, max(sunk, room))
    solids.body.position = vec.along(solids.body.position, normal, depth)
    return 0


def shed_clearance(solids: Solids, axis: complex) -> int:
    """Take a body that has left a face back to the round coordinate that its clearance kept it from.

    Otherwise those few slops would decide, much later, on which side it passes a corner that it meets exactly.
    """
    off, near = off_round(vec.dot(solids.body.position, axis)), solids.near()
    reach = vec.scale(axis, 2 * near)
    if off != 0 and abs(off) <= near and not solids.cast(reach).hit and not solids.cast(-reach).hit:
        solids.body.position = vec.along(solids.body.position, axis, off)
    return 0


def has_clearance(body: structs.Body, position: complex) -> bool:
    """Say whether a body in the open would have any to shed at a position."""
    if (body.flags & (structs.DISC | structs.BOX) and body.reach > 0) or not surroundings.has_thin_piece(body):
        return False
    near = tolerances.TOUCH * poses.SLOP * (vec.largest(position) + body.reach)
    return 0 < abs(off_round(position.real)) <= near or 0 < abs(off_round(position.imag)) <= near


def off_round(coordinate: float) -> float:
    return num.floor(256 * coordinate + 0.5) / 256.0 - coordinate
