# cython: nonecheck=False
"""Nudges a body sideways past a corner that it has only just clipped."""

import math

from ..._geometry.bodies import poses
from ..._geometry.casts import linear
from ..._native import vec
from .. import tolerances
from ..path import Path
from ..settings import Settings
from ..solids import Solids
from . import hits


def cut_corner(
    solids: Solids, settings: Settings, path: Path, heading: complex, normal: complex, point: complex
) -> bool:
    ahead, hair, most = (
        -normal if settings.top_down else settings.up,
        tolerances.PROBE * solids.slop(),
        settings.corner_correction,
    )
    if settings.top_down and vec.dot(heading, ahead) < 0.999 * abs(vec.cross(heading, ahead)):
        return False
    shift = shortest_shift(solids, ahead, hair, most)
    if abs(shift) < tolerances.SNUG * min(solids.size(), most) or vec.cross(ahead, normal) != 0:
        # The body or the corner is round, and is past it only once the widest part is.
        ahead = vec.unit(heading) if settings.top_down else settings.up
        shift = shortest_shift(solids, ahead, max(hair, vec.dot(point - poses.center_of(solids.body), ahead)), most)
    start, corners = solids.body.position, path.corner_count
    if abs(shift) <= most + solids.near() and shift != 0:
        blocked = hits.travel(solids, path, vec.scale(vec.left(ahead), shift))
        if not blocked and not hits.travel(solids, path, vec.scale(ahead, 4 * solids.near())):
            return True
        path.go_back(solids.body, start, corners)
    return False


def shortest_shift(solids: Solids, ahead: complex, depth: float, most: float) -> float:
    """Return the shortest move leftward that would free the body if it stood `depth` ahead, or one too long."""
    limit, across, start = 2 * most + solids.near(), vec.left(ahead), solids.body.position
    solids.collect_near(depth + limit)
    best = math.inf
    for side in range(-1, 2, 2):
        shift, deep = 0.0, True
        while deep and shift <= limit:
            deep = False
            solids.body.position = vec.along(vec.along(start, ahead, depth), across, side * shift)
            solids.scratch.pairs.collect(solids.scene(), math.inf, vec.of(0.0, 0.0), vec.scale(ahead, -depth), 0.0)
            for index in range(solids.scratch.pairs.count):
                pair = solids.scratch.pairs.at(index)
                slop = solids.scratch.pairs.load(pair, True)
                if deep or solids.scratch.pairs.is_one_way(pair):
                    continue
                if solids.scratch.difference.gap(vec.of(0.0, 0.0)) < -slop:
                    solids.scratch.difference.chord(vec.scale(across, side), 0.0)
                    shift, deep = shift + max(slop, solids.scratch.difference.leave), True
                elif linear.is_flat(solids.scratch.pairs, pair) and has_crossed(solids, ahead, depth):
                    shift, deep = shift + max(slop, solids.scratch.difference.reach(vec.scale(across, side))), True
        best = side * shift if shift < abs(best) else best
    solids.body.position = start
    return best


def has_crossed(solids: Solids, ahead: complex, depth: float) -> bool:
    """Say whether the last `depth` of the way ahead led through the loaded difference, as it can if that is flat."""
    if min(solids.scratch.difference.reach(vec.left(ahead)), solids.scratch.difference.reach(-vec.left(ahead))) < 0:
        return False
    solids.scratch.difference.chord(vec.scale(ahead, -depth), 0.0)
    return 0 <= solids.scratch.difference.enter <= 1
