"""The `balls` scene: 1,000 elastic circles that cover 59% of a closed box, beside pymunk's dynamic bodies."""

from functools import partial

import numpy as np

import carom

from . import report
from .timing import Contender, race

COUNT, TOP_SPEED, FRAMES, WALL, TARGET = 1000, 6, 600, 50, 3


def walls(side):
    whole = side + 2 * WALL
    return [(-WALL, -WALL, whole, WALL), (-WALL, side, whole, WALL), (-WALL, 0, WALL, side), (side, 0, WALL, side)]


def table(side, radii, places):
    world = carom.World()
    for wall in walls(side):
        world.add(carom.AABB(*wall), static=True)
    return world, world.add_many([carom.Circle((0, 0), radius) for radius in radii.tolist()], places)


def scene(count):
    random, side = np.random.default_rng(1), (200 * count) ** 0.5
    radii, headings = random.uniform(4, 8, count), random.uniform(0, 2 * np.pi, count)
    _, batch = table(side, radii + 0.05, random.uniform(9, side - 9, (count, 2)))
    batch.separate(passes=2000)
    report.require(not table(side, radii, batch.positions)[0].pairs(), "the balls do not start clear of each other")
    speeds = random.uniform(0, TOP_SPEED, (count, 1))
    return side, radii, batch.positions, speeds * np.column_stack([np.cos(headings), np.sin(headings)])


def ours(side, radii, places, start):
    """Return a contender, and a function that reads its positions and velocities."""
    (world, batch), velocities = table(side, radii, places), start.copy()
    contender = Contender(lambda: batch.bounce(velocities, 1), lambda frame: world.step())
    return contender, lambda: (batch.positions, velocities)


def with_pymunk(side, radii, places, start, hashed):
    import pymunk  # noqa: PLC0415 - a peer is optional

    space, bodies, shapes = pymunk.Space(), [], []
    if hashed:
        space.use_spatial_hash(20, 4 * len(radii))
    for x, y, width, height in walls(side):
        shapes.append(
            pymunk.Poly(space.static_body, [(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
        )
    for radius, place, velocity in zip(radii.tolist(), places.tolist(), (60 * start).tolist(), strict=True):
        bodies.append(pymunk.Body(1, float("inf")))
        bodies[-1].position, bodies[-1].velocity = place, velocity
        shapes.append(pymunk.Circle(bodies[-1], radius))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*bodies, *shapes)

    def read():
        return np.array([body.position for body in bodies]), np.array([body.velocity for body in bodies]) / 60

    return Contender(lambda: space.step(1 / 60)), read


def main():
    peers, made = report.options(__doc__, peers=True).peers, scene(COUNT)
    makers = {"carom": ours}
    if peers:
        makers |= {"pymunk": partial(with_pymunk, hashed=False), "pymunk, hashed": partial(with_pymunk, hashed=True)}
    seconds = race({name: make(*made)[0] for name, make in makers.items()} | {"more": ours(*scene(10 * COUNT))[0]})
    more, rows, (side, _, _, start) = seconds.pop("more"), [], made
    for name, make in makers.items():
        contender, read = make(*made)
        for _ in range(FRAMES):
            contender.frame()
        places, velocities = read()
        energy, outside = (
            (velocities**2).sum() / (start**2).sum(),
            int((abs(places - side / 2) > side / 2).any(1).sum()),
        )
        report.require(name != "carom" or (abs(energy - 1) < 1e-9 and not outside), "carom loses energy or balls")
        rows.append([name, report.ms(seconds[name]), f"{energy:.6f}", outside])
    report.table(f"{COUNT:,} balls", ["Engine", "ms a frame", f"Energy after {FRAMES} frames", "Left the box"], rows)
    rows = [["Ten times the balls, times as long", *report.at_most(more / seconds["carom"], 15)]]
    if peers:
        rows.append(["Times as fast as pymunk", *report.at_least(report.lead_over_peers(seconds), TARGET)])
    report.table("Targets", ["Measure", "Value", "Target"], rows)


if __name__ == "__main__":
    main()
