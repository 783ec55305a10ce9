# cython: nonecheck=False
"""Lists everything that a finished move met, in order: what it hit, what it crossed, and what it ends against."""

from ..._broadphase.proxies import proxy
from ..._geometry.bodies import poses, structs
from ..._geometry.casts import linear, paths, rotating
from ..._geometry.overlap import overlap
from ..._native import boxes, memory, num, vec
from ..._world.storage import rows
from .. import motion_rows, tracking
from ..path import Path
from ..solids import Solids

STEPS = 8_000_000  # crossings are ordered by fractions of a segment this fine; it is below the limit on slots


def list_met(solids: Solids, path: Path) -> int:
    """List the hits and the crossings. The solids are aimed at the path's body, which stands at its end."""
    group = memory.octets(solids.store.proxies.groups, 0)[path.slot]
    open_groups = memory.words(solids.store.proxies.partners, 0)[group] & solids.store.proxies.used & solids.groups
    if not solids.store.has_surfaces:  # only a group with several filters holds both solids and others
        open_groups &= ~solids.wanted | num.bit(proxy.MIXED) | num.bit(proxy.MIXED_STATIC)
    index, angle = 0, path.angle
    for corner in range(path.corner_count + 1):
        while index < path.hit_count and (
            corner == path.corner_count or motion_rows.hit(path.hits, index).corner <= corner
        ):
            hit = motion_rows.hit(path.hits, index)
            at_once = hit.fraction == 0 and vec.is_zero(hit.given)
            path.add_contact(hit.slot, motion_rows.BEGAN if at_once else motion_rows.MET)
            index += 1
        if open_groups and corner < path.corner_count:
            list_crossed(solids, path, corner, angle, open_groups)
            angle += path.spin(corner)
    return 0


def list_crossed(solids: Solids, path: Path, corner: int, angle: float, groups: int) -> int:
    """List the colliders along one segment that let the body through."""
    body, still = solids.scratch.second, vec.of(0.0, 0.0)
    structs.copy_body(body, solids.body)
    body.position, motion = path.corner(corner), path.corner(corner + 1) - path.corner(corner)
    if angle != body.angle:
        poses.set_pose(body, body.position, angle)
    solids.moved.count = solids.faces.count = 0
    sweep = paths.of(body.position, motion, path.spin(corner))
    swing = 0.0 if sweep.spin == 0 else min(2.0, abs(sweep.spin)) * rotating.arm_of(sweep, body)
    box = boxes.grown(poses.box_of(body), solids.drift + swing)
    solids.store.broad_phase.index.search(poses.sweeping(box, motion), groups, solids.moved)
    for k in range(solids.moved.count):
        slot = solids.moved.at(k)
        if not lets_through(solids, path.slot, slot) or not groups & num.bit(
            memory.octets(solids.store.proxies.groups, 0)[slot]
        ):
            continue
        other, sensor = solids.body_of(slot), rows.trait(solids.store.traits, slot).flags & rows.SENSOR != 0
        # Another mover may be about to go, or have only just come. The step decides whether the two touch.
        passing = not sensor and (tracking.is_driven(solids.store, slot) or tracking.has_mover(solids.store, slot))
        if overlap.overlaps(body, other, solids.scratch.points):
            if corner == 0 and not passing:
                solids.faces.add(slot)
        elif not (passing and overlap.overlaps(solids.body, other, solids.scratch.points)):
            scene = solids.scratch.scene_of(body, other, still, True)
            if sweep.spin == 0:
                hit = linear.from_outside(scene, solids.scratch, motion)
            else:
                hit = rotating.cast(scene, solids.scratch, sweep, paths.of(still, still, 0.0))
            if hit.hit:
                solids.faces.add(num.pair((corner > 0 or hit.fraction > 0) + num.whole(hit.fraction * STEPS), slot))
    solids.faces.sort(2 * STEPS, solids.spare)
    for k in range(solids.faces.count):
        key = memory.keys(solids.faces.block, 0)[k]
        path.add_contact(num.second(key), motion_rows.MET if num.first(key) else motion_rows.BEGAN)
    return 0


def lets_through(solids: Solids, own: int, slot: int) -> bool:
    if slot == own or tracking.is_member(solids.store, solids.crowd, slot) or not solids.store.can_pair(own, slot):
        return False
    return not solids.is_allowed(slot) or not vec.is_zero(solids.open_side(slot))


def list_pressed(solids: Solids, path: Path) -> int:
    solids.list_touched()
    for index in range(solids.touched.count):
        path.add_contact(solids.touched.at(index), motion_rows.PRESSED)
    return path.add_contact(path.floor, motion_rows.PRESSED) if path.floor >= 0 else 0
