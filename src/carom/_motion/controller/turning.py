# cython: nonecheck=False
"""A move with a turn. The body does both at once until it hits; then it slides, and last turns as far as it can."""

from ..._geometry.bodies import poses
from ..._geometry.casts import paths, rotating
from ..._native import vec
from .. import motion_rows, tolerances
from ..path import Path
from ..settings import Settings
from ..solids import Solids
from . import hits, settling


def swing(solids: Solids, settings: Settings, path: Path, motion: complex) -> float:
    """Make a motion with what is left of the turn, and return the part of both that no solid was in the way of."""
    body, still, turn = solids.body, vec.of(0.0, 0.0), path.turn - path.turned
    sweep = paths.of(body.position, motion, turn)
    solids.collect(rotating.probe(sweep, body))
    hit = rotating.cast(solids.scene(), solids.scratch, sweep, paths.of(still, still, 0.0))
    if not hit.hit:
        path.swing(body, motion, path.turn)
        return 1.0
    part, slot, normal, point = hit.fraction, hit.tag, hit.normal, hit.point
    if solids.keeps_clear():
        closing = -vec.dot(paths.velocity(sweep, point, part), normal)
        part = max(0.0, part - min(1 - tolerances.ARRIVED, tolerances.CLEARANCE * solids.slop() / max(closing, 1e-300)))
    if part > 0:
        path.swing(body, vec.scale(motion, part), path.turned + turn * part)
        settling.settle(solids, normal)
    row = hits.record(solids, settings, path, slot, settings.kind_of(normal), normal, point)
    row.fraction, row.length = part, vec.length(motion)
    return part


def begin(solids: Solids, settings: Settings, path: Path, motion: complex) -> float:
    """Return the part of the motion that the body has made while turning."""
    if not is_swept(solids, path) or vec.is_zero(motion) or solids.dropped.count:
        return 0.0
    return swing(solids, settings, path, motion)


def finish(solids: Solids, settings: Settings, path: Path) -> int:
    """Make the rest of the turn where the body stands."""
    if not is_swept(solids, path):
        path.turned = path.turn
        poses.set_pose(solids.body, solids.body.position, path.angle + path.turn)
    elif path.turned != path.turn:
        swing(solids, settings, path, vec.of(0.0, 0.0))
    return 0


def is_swept(solids: Solids, path: Path) -> bool:
    return rotating.turns(paths.of(solids.body.position, vec.of(0.0, 0.0), path.turn), solids.body)


def join_hits(path: Path, first: int, part: float, length: float) -> int:
    """The hit at `first` ended the swing, after `part` of a motion. Measure the later ones from the same start."""
    repeated = False
    for index in range(first + 1, path.hit_count):
        row = motion_rows.hit(path.hits, index)
        distance, row.fraction = part * length + row.fraction * row.length, part + row.fraction * (1 - part)
        row.length = distance / row.fraction if row.fraction > 0 else 0.0
        repeated = repeated or row.slot == motion_rows.hit(path.hits, first).slot
    return path.remove_hit(first) if repeated else 0
