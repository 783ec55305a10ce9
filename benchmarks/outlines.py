"""Many points in a shape beside Shapely, and how filling an outline grows with its corners."""

import numpy as np
import shapely

import carom

from . import report
from .timing import Contender, race

POINTS = 200_000


def blob(corners, loops=0):
    """With loops, the outline crosses itself that many times."""
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    points = np.exp(1j * angles) * (100 + 25 * np.sin(7 * angles))
    if loops:
        points += 400 / loops * np.exp(1j * loops * angles)
    return np.column_stack([points.real, points.imag])


def contains_row(corners):
    ring, places = blob(corners), np.random.default_rng(1).uniform(-130, 130, (POINTS, 2))
    ours, theirs, (x, y) = carom.Polygon(ring), shapely.Polygon(ring), np.ascontiguousarray(places.T)
    shapely.prepare(theirs)
    contenders = {
        "carom": Contender(lambda: ours.contains_points(places)),
        "Shapely": Contender(lambda: shapely.contains_xy(theirs, x, y)),
    }
    report.require(np.array_equal(*(each.run() for each in contenders.values())), "the points inside differ")
    seconds = race(contenders, rounds=5)
    return [f"{corners:,}", *map(report.ms, seconds.values()), *report.at_least(report.lead_over_peers(seconds), 1)]


def main():
    report.options(__doc__)
    header = ["Corners", "`contains_points`", "`contains_xy`", "Times faster", "Target"]
    report.table(f"Milliseconds for {POINTS:,} points", header, map(contains_row, (20, 2000)))
    rings = [blob(corners, corners // 20) for corners in (5000, 50_000)]
    few, many = race({len(ring): Contender(lambda ring=ring: carom.fill([ring])) for ring in rings}, rounds=3).values()
    row = ["`fill`", report.ms(few), report.ms(many), *report.at_most(many / few, 15)]
    header = ["Call", "5,000 corners", "50,000 corners", "Times as long", "Target"]
    report.table("Milliseconds for an outline that loops at every twentieth corner", header, [row])


if __name__ == "__main__":
    main()
