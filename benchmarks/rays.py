"""The first hit of 10,000 rays of length 300 among 10,000 resting mixed shapes."""

import numpy as np
import pymunk

from . import ours, peers, reference, report, scenes
from .timing import Contender, race

COUNT, LENGTH, TARGET = 10_000, 300, 5


def peer_contenders(scene, rays, hits):
    def with_pymunk(hashed):
        space, _ = peers.pymunk_space(scene, hashed=hashed, sensor=False)
        space.step(peers.DT)
        cast, everything = space.segment_query_first, pymunk.ShapeFilter()
        return Contender(lambda: [cast(start, end, 0, everything) for start, end in rays])

    world, _ = peers.box2d_world(scene, sensor=False)
    world.step(peers.DT, 1)
    vector = peers.pyb2d3.Vec2
    motions = [(vector(x0, y0), vector(x1 - x0, y1 - y0)) for (x0, y0), (x1, y1) in rays]
    made = {
        "pymunk tree": with_pymunk(hashed=False),
        "pymunk hash": with_pymunk(hashed=True),
        "Box2D": Contender(lambda: [world.cast_ray_closest(start, motion) for start, motion in motions]),
    }
    for name, contender in made.items():  # they differ on rays that start inside a shape
        count = sum(bool(getattr(hit, "hit", hit)) for hit in contender.run())
        report.require(abs(count - hits) < 0.03 * hits, f"{name} has {count} hits, the reference {hits}")
    return made


def main():
    args = report.options(__doc__, peers=True)
    scene, random = scenes.mixed(COUNT), np.random.default_rng(7)
    starts = random.uniform(0, scenes.side(COUNT), (COUNT, 2))
    angles = random.uniform(0, 2 * np.pi, COUNT)
    ends = starts + LENGTH * np.column_stack([np.cos(angles), np.sin(angles)])
    rays = [(tuple(start), tuple(end)) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    made = ours.shapes(scene)
    (world, _), (single, _) = ours.build(scene, made), ours.build(scene, made, threads=1)
    contenders = {
        "carom": Contender(lambda: world.raycast_many(starts, ends)),
        "carom, one thread": Contender(lambda: single.raycast_many(starts, ends)),
        "carom, one call a ray": Contender(lambda: [world.raycast(start, end) for start, end in rays]),
    }
    found, threadless, one_by_one = (contender.run() for contender in contenders.values())
    wrong = reference.wrong_rays(scene, starts, ends, found.ids, found.fractions)
    report.require(not wrong, f"{wrong} rays disagree with the reference")
    ids = [hit.collider.id if hit else -1 for hit in one_by_one]
    report.require(found.ids.tolist() == threadless.ids.tolist() == ids, "the three ways to cast disagree")

    if args.peers:
        contenders |= peer_contenders(scene, rays, (found.ids >= 0).sum())
    seconds = race(contenders)
    report.record(f"rays {COUNT:,}", seconds)
    row = ["rays", *map(report.ms, seconds.values()), *report.at_least(report.lead_over_peers(seconds), TARGET)]
    report.table(f"Milliseconds for {COUNT:,} rays", ["Scene", *seconds, "Times faster", "Target"], [row])


if __name__ == "__main__":
    main()
