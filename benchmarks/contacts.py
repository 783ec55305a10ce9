"""Contacts: a frame of each scene beside the engines, and one contact between two stars."""

import math
import random
from dataclasses import replace

import numpy as np
import shapely

import carom

from . import kinds, ours, peers, reference, report, scenes
from .timing import Contender, race

# How many times faster than the fastest engine a frame should be.
TARGETS = {"circles": 6, "dense circles": 6, "mixed": 8, "dense mixed": 8}
COUNT = 10_000
ENGINES = peers.NAMES[:4]
NEAR = 1e-9


def scene_named(name):
    scene = scenes.named(f"{name.removeprefix('dense ')}-{COUNT}")
    return replace(scene, starts=scene.starts * math.sqrt(200 / 900)) if name.startswith("dense") else scene


def check(scene, contender):
    """Check the third frame: the pairs, that each point is in both shapes, and that each push just parts them."""
    ids, normals, depths, points = [contender.frame() for _ in range(3)][-1]
    report.require(np.array_equal(ids, reference.pairs(scene, 2)), "the pairs")
    made, radii = reference.skeletons(scene, *scene.poses(2)), scene.radii
    for side in ids.T:
        report.require((shapely.distance(shapely.points(points), made[side]) <= radii[side] + NEAR).all(), "the points")
    a, b = ids.T
    (mine, my_rows), (theirs, their_rows) = (shapely.get_coordinates(made[side], return_index=True) for side in ids.T)
    pushed = shapely.set_coordinates(made[a], mine + (normals * (depths[:, None] + 1e-6))[my_rows])
    gaps = shapely.distance(pushed, made[b]) - radii[a] - radii[b]
    report.require(np.allclose(gaps, 1e-6, rtol=0, atol=NEAR), "the pushes")
    for angle in np.arange(64) * math.tau / 64:
        way = math.cos(angle), math.sin(angle)
        starts = (np.flatnonzero(np.diff(rows, prepend=-1)) for rows in (my_rows, their_rows))
        reaches = map(np.maximum.reduceat, (-mine @ way, theirs @ way), starts)
        report.require((depths <= sum(reaches) + radii[a] + radii[b] + NEAR).all(), "there is a shorter push")
    return len(ids)


def frame_row(name, columns):
    scene = scene_named(name)
    contenders = {"carom": ours.contender(scene, ask=carom.World.contact_arrays)}
    count = check(scene, contenders["carom"])
    if len(columns) > 1:
        contenders |= {engine: one for engine, one in peers.contenders(scene).items() if engine in ENGINES}
    seconds = race(contenders, rounds=9)
    times = [report.ms(seconds[column]) for column in columns]
    return [f"{name} {COUNT:,}", f"{count:,}", *times, *report.at_least(report.lead_over_peers(seconds), TARGETS[name])]


def frames(with_peers):
    columns = ["carom", *ENGINES] if with_peers else ["carom"]
    header = ["Scene", "Contacts", *columns, "Times faster", "Target"]
    report.table("Milliseconds a frame, with `contact_arrays`", header, (frame_row(name, columns) for name in TARGETS))


def interlocked(corners, inner, apart):
    """Return the contact of two stars of radius 100 as a contender, once Shapely has checked the push."""
    a = carom.Polygon(carom.Vec2(inner if k % 2 else 100, 0).rotated(math.tau * k / corners) for k in range(corners))
    b = a.rotated(2.2 / corners).moved((apart, 3))
    push = a.contact(b).push
    for factor in 0.5, 1 - 1e-6, 1 + 1e-9:
        mine, theirs = (shapely.Polygon(star.points) for star in (a.moved(push * factor), b))
        right = shapely.intersection(mine, theirs).area < 1e-12 if factor > 1 else mine.intersects(theirs)
        report.require(right, f"the push of two stars of {corners} corners")
    return Contender(lambda: a.contact(b))


def star_rows():
    for inner, apart in (90, 185), (50, 150), (60, 100):
        small, large = race({corners: interlocked(corners, inner, apart) for corners in (500, 5000)}).values()
        name = f"radii {inner} and 100, {apart} apart"
        yield [name, report.ms(small), report.ms(large), *report.at_most(large / small, 20)]


def small_star_row():
    """The stars and the placements of `kinds`, beside the general routine, which a far part in one star calls for."""
    star, rng = kinds.KINDS["star"], random.Random(1)
    placed = [star.moved((rng.uniform(-16, 16), rng.uniform(-16, 16))) for _ in range(kinds.PLACEMENTS)]
    wholes = star, carom.Compound([star, carom.Point((99, 0))])
    contenders = {whole: Contender(lambda whole=whole: list(map(whole.contact, placed))) for whole in wholes}
    depths = ([contact.depth if contact else -1 for contact in one.run()] for one in contenders.values())
    report.require(np.allclose(*depths, rtol=0, atol=NEAR), "the pushes of two small stars")
    direct, general = (1e6 * time / len(placed) for time in race(contenders).values())
    return ["10 corners", report.figure(general), *report.at_most(direct, 8)]


def stars(_with_peers):
    header = ["Stars", "General routine", "`contact`", "Target"]
    report.table("Microseconds for one `contact` of two stars, of which most overlap", header, [small_star_row()])
    header = ["Stars", "500 corners", "5,000 corners", "Times as long", "Target"]
    report.table("Milliseconds for one `contact` between two interlocked stars", header, star_rows())


PARTS = {"frames": frames, "stars": stars}


def main():
    report.run_parts(__doc__, PARTS)


if __name__ == "__main__":
    main()
