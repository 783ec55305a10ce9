"""The cost of one call from Python for each pair of kinds, over placements of which many hit and many miss."""

import math
import random

import carom

from . import report
from .timing import race_statements

STAR = [carom.Vec2(5 if corner % 2 else 10, 0).rotated(corner * math.tau / 10) for corner in range(10)]
KINDS = {
    "point": carom.Point((0, 0)),
    "segment": carom.Segment((-8, -5), (8, 5)),
    "circle": carom.Circle((0, 0), 8),
    "AABB": carom.AABB(-8, -6, 16, 12),
    "OBB": carom.OBB((0, 0), 16, 10, 0.5),
    "capsule": carom.Capsule((-5, 3), (5, -3), 4),
    "sector": carom.Sector((-5, 0), 14, 0.2, 1.5),
    "hexagon": carom.Polygon.regular((0, 0), 8, 6),
    "star": carom.Polygon(STAR),
    "polyline": carom.Polyline([(-9, -5), (-3, 5), (3, -5), (9, 5)]),
    "compound": carom.Compound([carom.Circle((-4, 0), 5), carom.AABB(0, -3, 9, 6)]),
}
PLACEMENTS = 50
CALLS = {
    "overlaps": "a.overlaps(b)",
    "contact": "a.contact(b)",
    "distance": "a.distance(b)",
    "sweep": "a.sweep((9.0, 4.0), b)",
}


def rows(call):
    """Yield the lower triangle: the order of two shapes barely matters."""
    rng = random.Random(1)
    offsets = [(rng.uniform(-16, 16), rng.uniform(-16, 16)) for _ in range(PLACEMENTS)]
    placed = {kind: [shape.moved(offset) for offset in offsets] for kind, shape in KINDS.items()}
    for count, (kind, a) in enumerate(KINDS.items(), 1):
        statements = {}
        for other in list(KINDS)[:count]:
            for b in placed[other]:
                agree = a.overlaps(b) == b.overlaps(a) == (a.contact(b) is not None) == (a.distance(b) == 0)
                report.require(agree, f"the questions about {a} and {b} disagree")
            statements[other] = (f"for b in others: {call}", {"a": a, "others": placed[other]})
        seconds = race_statements(statements, number=5)
        yield [kind, *(report.in_units(seconds.get(other), 1e9 / PLACEMENTS) for other in KINDS)]


def main():
    for part in report.options(__doc__, CALLS).parts:
        report.table(f"Nanoseconds for one `{part}`", ["", *KINDS], rows(CALLS[part]))


if __name__ == "__main__":
    main()
