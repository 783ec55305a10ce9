# cython: nonecheck=False
"""The shortest move that takes a body out of all the solids at once, whatever it crosses."""

from __future__ import annotations

from typing import Any

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import box_shortcuts
from ..._geometry.penetration import pushout
from ..._native import boxes, vec
from ..._shapes.rectangles import AABB
from ..._shapes.solid import Solid
from .. import tolerances
from ..solids import Solids

MANY_SOLIDS = 1500  # past this, boxes that share a whole side are merged first


def find(solids: Solids, limit: float) -> bool:
    """Put the move in the scratch space, looking ever farther. Says whether there is one within `limit`."""
    reach = max(solids.size(), tolerances.PROBE * solids.slop())
    while True:
        reach = min(reach, limit)
        solids.collect_near(reach)
        if solids.obstacle_count > MANY_SOLIDS:
            merge_boxes(solids, reach)
        else:
            pushout.push_out(solids.scene(), solids.scratch, reach)
        if solids.scratch.penetration.found or reach == limit:
            return solids.scratch.penetration.found
        reach *= 4


def merge_boxes(solids: Solids, reach: float) -> int:
    merged: list[Any] = []
    run, count, still = boxes.empty(), 0, vec.of(0.0, 0.0)
    for index in range(solids.obstacle_count):
        body = solids.staged[index].body
        if not vec.is_zero(solids.staged[index].one_way):
            continue
        if not (body.flags & structs.BOX and box_shortcuts.is_upright(body)):
            poses.set_obstacle(solids.staged, count, body, solids.staged[index].tag, still)
            count += 1
            continue
        box = boxes.moved(body.geometry.box, body.position)
        if not adjoins(run, box, solids.staged[index].slop):
            add_run(merged, run, solids.staged[index].slop)
            run = box
        run = boxes.union(run, box)
    add_run(merged, run, solids.slop())
    solids.refresh()
    shapes, bodies = [AABB.from_bounds(*bounds) for bounds in merged], structs.bodies(solids.spare_bodies, len(merged))
    for index in range(len(shapes)):
        shape: Solid = shapes[index]
        shape._pose(structs.body_of(bodies, index))
        poses.set_obstacle(solids.staged, count + index, structs.body_of(bodies, index), 0, still)
    pushout.push_out(
        structs.scene(solids.body, solids.staged, count + len(shapes), False, False), solids.scratch, reach
    )
    solids.obstacle_count = 0
    return 0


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
