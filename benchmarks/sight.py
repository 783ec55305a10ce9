"""30 visibility polygons of cones among 150 boxes or circles, and what the solids that are hidden cost."""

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
    bounds = np.hstack([corners, corners + sizes])
    for box in bounds.tolist():
        world.add(carom.AABB.from_bounds(*box), static=True)
    free = [place for place in random.uniform(0, SIDE, (9 * CONES, 2)).tolist() if not world.query_point(place)]
    return world, bounds, list(zip(free[:CONES], random.uniform(0, math.tau, CONES).tolist(), strict=True))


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


def dense_ways(cone, count=4000):
    angles = cone.direction + SPREAD * ((np.arange(count) + 0.5) / count - 0.5)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def area_among_circles(centers, radii, cone):
    along = dense_ways(cone) @ (centers - cone.center).T
    squares = along**2 - ((centers - cone.center) ** 2).sum(axis=1) + radii**2
    reach = np.where((along > 0) & (squares > 0), along - np.sqrt(abs(squares)), RADIUS).min(axis=1).clip(max=RADIUS)
    return 0.5 * SPREAD * np.mean(reach**2)


def area_by_slabs(bounds, cone):
    """Return the area that dense rays reach, with no help from carom."""
    ways = dense_ways(cone)[:, None]
    low, high = (bounds[:, :2] - cone.center) / ways, (bounds[:, 2:] - cone.center) / ways
    enter, leave = np.minimum(low, high).max(axis=2), np.maximum(low, high).min(axis=2)
    reach = np.where((enter > 0) & (enter <= leave), enter, RADIUS).min(axis=1).clip(max=RADIUS)
    return 0.5 * SPREAD * np.mean(reach**2)


def boxes():
    world, bounds, poses = scene()
    cones = [carom.Sector(center, RADIUS, direction, SPREAD) for center, direction in poses]
    for cone in cones:
        area, expected = world.visibility_polygon(cone).area, area_by_slabs(bounds, cone)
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


def circles():
    world, bounds, poses = scene()
    centers, radii = (bounds[:, :2] + bounds[:, 2:]) / 2, (bounds[:, 2:] - bounds[:, :2]).min(axis=1) / 2
    rounded, cones = carom.World(), [carom.Sector(center, RADIUS, direction, SPREAD) for center, direction in poses]
    rounded.add_many([carom.Circle((0, 0), radius) for radius in radii.tolist()], centers, static=True)
    for cone in cones:
        area, expected = rounded.visibility_polygon(cone).area, area_among_circles(centers, radii, cone)
        report.require(abs(area - expected) < 0.006 * expected + 10, f"{cone} sees {area}, the reference {expected}")
    header = ["Call", "Boxes", "Circles", "Times as long", "Target"]
    report.table(f"Milliseconds for {CONES} cones in `round sight`", header, compared(world, rounded, cones, 3))


def hidden():
    """Circles lie outside a closed room, within reach of the cones inside it."""
    random, worlds = np.random.default_rng(3), (carom.World(), carom.World())
    for world in worlds:
        world.add_many(carom.Circle((0, 0), 14), [carom.Vec2(80, 0).rotated(k * math.tau / 20) for k in range(20)])
    places = random.uniform(-RADIUS, RADIUS, (250, 2))
    places = places[np.hypot(*places.T) > 120][:200]
    worlds[1].add_many(carom.Circle((0, 0), 14), places)
    poses = zip(random.uniform(-40, 40, (CONES, 2)).tolist(), random.uniform(0, math.tau, CONES).tolist(), strict=True)
    cones = [carom.Sector(center, RADIUS, direction, SPREAD) for center, direction in poses]
    for cone in cones:
        few, many = ((world.visibility_polygon(cone), len(world.in_sight(cone))) for world in worlds)
        report.require(math.isclose(few[0].area, many[0].area) and few[1] == many[1], f"{cone} sees out of the room")
    header = ["Call", "The room alone", f"With {len(places)} hidden circles", "Times as long", "Target"]
    report.table(f"Milliseconds for {CONES} cones in a room of 20 circles", header, compared(*worlds, cones, None))


def compared(one, other, cones, target):
    for name in "visibility_polygon", "in_sight":
        calls = getattr(one, name), getattr(other, name)
        first, second = race({call: Contender(lambda call=call: list(map(call, cones))) for call in calls}).values()
        yield [name, report.ms(first), report.ms(second), *report.at_most(second / first, target)]


PARTS = {"boxes": boxes, "circles": circles, "hidden": hidden}


def main():
    for part in report.options(__doc__, PARTS).parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
