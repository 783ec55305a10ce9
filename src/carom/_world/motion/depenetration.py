# cython: nonecheck=False
"""Taking a mover out of the solids that it is inside, unless that would take it through one."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts, linear
from ..._geometry.overlap import overlap
from ..._geometry.penetration import pushout
from ..._native import boxes, vec
from ..._shapes.rectangles import AABB
from ..._shapes.solid import Solid
from ..storage import rows
from . import moving_solids
from .controller import CharacterController

MANY_SOLIDS = 1500  # past this, boxes that share a whole side are merged before the way out is looked for
MOST_SOLIDS = 4000  # a mover that is buried deeper than this many reach is stuck


def core_of(body: structs.Body) -> complex:
    """Return a point well inside a body: the middle of one convex piece."""
    geometry, node = body.geometry, body.geometry.decomposition
    while geometry.nodes[node].piece < 0:
        node += 1
    piece, total = structs.piece_of(geometry, geometry.nodes[node].piece), vec.of(0.0, 0.0)
    for k in range(piece.first, piece.first + piece.count):
        total = total + geometry.arcs[k].point
    return vec.rotate(vec.scale(total, 1.0 / piece.count), body.rotation) + body.position


def work_free(mover: CharacterController, core: complex, known: bool) -> bool:
    """Leave the solids by the shortest way, and say whether it could.

    If `known`, `core` is a point that the body held when it was last free, and the way must cross no solid from there.
    """
    if mover.settle(mover.up):
        return True
    if not find_way_out(mover):
        return False
    push = mover.scratch.penetration.move
    length = vec.length(push)
    if length > 1024 * mover.slop():
        crushed = not vec.is_zero(mover.push)
        sinks = vec.dot(push, mover.floor_normal) < -0.5 * length  # through a one-way floor
        # A body that is crushed may be squeezed onward, but does not pop out sideways or backward.
        if crushed and (vec.dot(push, mover.push) < moving_solids.LEAST_SQUEEZE * length or is_barred(mover, push)):
            return False
        # Solids that have come down over its middle may be crossed, but the level behind them may not.
        buried = known and not crushed and is_buried(mover, core)
        covered = buried and not rows.trait(mover.store.traits, mover.hit.tag).flags & rows.STATIC
        if (crushed or (known and (covered or not buried))) and (sinks or crosses(mover, core, push, covered)):
            return False
    elif known and mover.thin and is_barred(mover, push):  # even so short a way could lead through a wall
        return False
    mover.go(push)
    mover.settle(push)
    return True


def is_barred(mover: CharacterController, push: complex) -> bool:
    """Say whether a push would take the body into a solid that it is not already inside."""
    skipped = mover.skipped.count
    mover.skip_overlapping()
    barred = mover.cast(push).hit and mover.hit.fraction < 1 - 1e-6
    mover.skip_only(skipped)
    return barred


def is_buried(mover: CharacterController, point: complex) -> bool:
    return mover.ray_from(point, vec.of(0.0, 0.0)).hit and mover.hit.inside


def crosses(mover: CharacterController, start: complex, motion: complex, only_static: bool) -> bool:
    """Say whether a point would enter a solid, other than those that it starts in."""
    point, count = mover.scratch.second, 0
    poses.place_point(point, start)
    mover.gather(poses.sweeping(poses.box_of(point), motion))
    for index in range(mover.obstacle_count):
        other = mover.staged[index].body
        inside = overlap.overlaps(point, other, mover.scratch.points) and pushout.deep(mover.scratch, point, other)
        counts = not only_static or rows.trait(mover.store.traits, mover.staged[index].tag).flags & rows.STATIC != 0
        if counts and vec.is_zero(mover.staged[index].one_way) and not inside:
            count = keep(mover, index, count)
    mover.refresh()
    hit = linear.from_outside(structs.scene(point, mover.staged, count, False, False), mover.scratch, motion)
    return hit.hit and hit.fraction < 1 - 1e-6


def keep(mover: CharacterController, index: int, count: int) -> int:
    poses.set_obstacle(mover.staged, count, mover.staged[index].body, mover.staged[index].tag, vec.of(0.0, 0.0))
    return count + 1


def find_way_out(mover: CharacterController) -> bool:
    """Put the shortest move out of all the solids in the scratch space, looking farther until there is one."""
    reach = max(mover.size(), 4096 * mover.slop())
    while True:
        mover.surround(reach)
        if mover.obstacle_count > MANY_SOLIDS:
            found = push_out_of_merged(mover, reach)
            if found != 0:
                return found > 0
        elif pushout.push_out(mover.scene(), mover.scratch, reach).found:
            return True
        reach *= 4


def push_out_of_merged(mover: CharacterController, reach: float) -> int:
    """Return 1 if there is a way out within reach, 0 if there is none, and -1 if there are too many solids to tell."""
    merged: list[Any] = []
    run, count = boxes.empty(), 0
    for index in range(mover.obstacle_count):
        body = mover.staged[index].body
        if not vec.is_zero(mover.staged[index].one_way):
            continue
        if not (body.flags & structs.BOX and box_shortcuts.is_upright(body)):
            count = keep(mover, index, count)
            continue
        box = boxes.moved(body.geometry.box, body.position)
        if not adjoins(run, box, mover.staged[index].slop):
            add_run(merged, run, mover.staged[index].slop)
            run = box
        run = boxes.union(run, box)
    add_run(merged, run, mover.slop())
    mover.refresh()
    if count + len(merged) > MOST_SOLIDS:
        return -1
    shapes, bodies = [AABB.from_bounds(*bounds) for bounds in merged], structs.bodies(mover.spare_bodies, len(merged))
    for index in range(len(shapes)):
        shape: Solid = shapes[index]
        shape._pose(structs.body_of(bodies, index))
        poses.set_obstacle(mover.staged, count + index, structs.body_of(bodies, index), 0, vec.of(0.0, 0.0))
    scene = structs.scene(mover.body, mover.staged, count + len(shapes), False, False)
    return pushout.push_out(scene, mover.scratch, reach).found


def adjoins(a: boxes.Box, b: boxes.Box, slop: float) -> bool:
    """Say whether two boxes together are a box."""
    in_row = abs(a.min_y - b.min_y) <= slop and abs(a.max_y - b.max_y) <= slop
    in_column = abs(a.min_x - b.min_x) <= slop and abs(a.max_x - b.max_x) <= slop
    return (in_row or in_column) and boxes.overlap(boxes.grown(a, slop), b)


def add_run(merged: list[Any], run: boxes.Box, slop: float) -> int:
    if run.min_x > run.max_x:
        return 0
    if merged:
        min_x, min_y, max_x, max_y = merged[len(merged) - 1]
        if adjoins(boxes.of(min_x, min_y, max_x, max_y), run, slop):
            run = boxes.union(boxes.of(min_x, min_y, max_x, max_y), run)
            merged.pop()
    merged.append((run.min_x, run.min_y, run.max_x, run.max_y))
    return 0
