"""The `sight` scene: 30 visibility polygons of cones among 150 boxes, beside rays cast at each corner from Python."""

import math

import numpy as np

import carom

from . import report
from .timing import Contender, race

SIDE, BOXES, CONES, RADIUS, SPREAD = 2000, 150, 30, 300, math.pi / 2
TARGET_MS, ARC_RAYS = 1, 16


def scene(seed=1):
    """Return the world, its boxes as rows of least and greatest corner, and each cone's centre and direction."""
    random, world = np.random.default_rng(seed), carom.World()
    sizes = random.uniform(32, 96, (BOXES, 2))
    corners = random.uniform(0, SIDE - sizes)
    boxes = np.hstack([corners, corners + sizes])
    for box in boxes.tolist():
        world.add(carom.AABB.from_bounds(*box), static=True)
    free = [place for place in random.uniform(0, SIDE, (9 * CONES, 2)).tolist() if not world.query_point(place)]
    return world, boxes, list(zip(free[:CONES], random.uniform(0, math.tau, CONES).tolist(), strict=True))


def by_rays(world, cone):
    """Return the outline that a game would get by casting along the arc, and just to each side of every corner."""
    (x, y), first = cone.center, cone.direction - SPREAD / 2
    turns = [SPREAD * k / ARC_RAYS for k in range(ARC_RAYS + 1)]
    for box in world.query(cone):
        for corner in box.shape.outline()[0]:
            turn = (math.atan2(corner.y - y, corner.x - x) - first) % math.tau
            turns += [turn - 1e-6, turn + 1e-6] if turn < SPREAD else []
    ends = [(x + RADIUS * math.cos(first + turn), y + RADIUS * math.sin(first + turn)) for turn in sorted(turns)]
    return [(x, y), *(hit.point if (hit := world.raycast((x, y), end)) else end for end in ends)]


def area_by_slabs(boxes, cone, count=20_000):
    """Return the area that dense rays reach, with no help from carom."""
    angles = cone.direction + SPREAD * ((np.arange(count) + 0.5) / count - 0.5)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])[:, None]
    low, high = (boxes[:, :2] - cone.center) / ways, (boxes[:, 2:] - cone.center) / ways
    enter, leave = np.minimum(low, high).max(axis=2), np.maximum(low, high).min(axis=2)
    reach = np.where((enter > 0) & (enter <= leave), enter, RADIUS).min(axis=1).clip(max=RADIUS)
    return 0.5 * SPREAD * np.mean(reach**2)


def main():
    report.options(__doc__)
    world, boxes, poses = scene()
    cones = [carom.Sector(center, RADIUS, direction, SPREAD) for center, direction in poses]
    for cone in cones:
        area, expected = world.visibility_polygon(cone).area, area_by_slabs(boxes, cone)
        report.require(abs(area - expected) < 0.004 * expected + 10, f"{cone} sees {area}, the reference {expected}")
        seen = {hit.collider for end in by_rays(world, cone) if (hit := world.raycast(cone.center, end))}
        report.require(seen <= set(world.in_sight(cone)) <= set(world.query(cone)), f"in_sight of {cone} is wrong")
    seconds = race(
        {
            "visibility_polygon": Contender(lambda: [world.visibility_polygon(cone) for cone in cones]),
            "visibility_polygon, making each Sector too": Contender(
                lambda: [world.visibility_polygon(carom.Sector(at, RADIUS, way, SPREAD)) for at, way in poses]
            ),
            "in_sight": Contender(lambda: [world.in_sight(cone) for cone in cones]),
            "rays from Python": Contender(lambda: [by_rays(world, cone) for cone in cones]),
        }
    )
    rows = [
        [name, *report.at_most(time * 1e3, TARGET_MS if name.startswith("visibility") else None)]
        for name, time in seconds.items()
    ]
    report.table(f"Milliseconds for {CONES} cones", ["Call", "Time", "Target"], rows)


if __name__ == "__main__":
    main()
