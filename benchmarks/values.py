"""Vector arithmetic and making shapes, beside pygame-ce and pymunk."""

import pygame
import pygame.geometry
import pymunk

import carom

from . import report
from .timing import race_statements

QUAD = [(0.0, 0.0), (4.0, 0.0), (5.0, 3.0), (0.0, 4.0)]
HEXAGON = carom.Polygon.regular((0, 0), 5, 6)
MOVED = [(x + 1, y + 2) for x, y in HEXAGON.points]
OURS = {"a": carom.Vec2(1.5, 2), "b": carom.Vec2(3, 4), "Circle": carom.Circle, "Polygon": carom.Polygon}
THEIRS = {"a": pygame.Vector2(1.5, 2), "b": pygame.Vector2(3, 4), "Circle": pygame.geometry.Circle, "Poly": pymunk.Poly}
SHARED = {"quad": QUAD, "hexagon": HEXAGON, "moved": MOVED}

# The work, carom's statement, the peer and its statement, the answer of both, and how many times as long it may take.
ROWS = [
    ("`a + b` on `Vec2`", "a + b", "pygame-ce", "a + b", [4.5, 6], 1.2),
    ("Making a `Circle`", "Circle((1.0, 2.0), 3.0)", "pygame-ce", "Circle((1.0, 2.0), 3.0)", [1, 2, 3], 2),
    ("Making a four-cornered `Polygon`", "Polygon(quad)", "pymunk", "Poly(None, quad)", sorted(QUAD), 1),
    ("`moved` on a hexagon", "hexagon.moved((1.0, 2.0))", "pymunk", "Poly(None, moved)", sorted(MOVED), 1),
]


def numbers_of(value):
    if isinstance(value, carom.Polygon | pymunk.Poly):
        return sorted(map(tuple, value.points if isinstance(value, carom.Polygon) else value.get_vertices()))
    return [*value.center, value.radius] if hasattr(value, "radius") else list(value)


def rows(with_peers):
    for work, statement, peer, their_statement, answer, target in ROWS:
        statements = {"carom": (statement, OURS | SHARED)}
        if with_peers:
            statements[peer] = (their_statement, THEIRS | SHARED)
        for name, (text, names) in statements.items():
            report.require(numbers_of(eval(text, names)) == answer, f"{text} of {name}")
        seconds = race_statements(statements, number=100_000 if target > 1 else 5000, rounds=15)
        ratio = seconds["carom"] / seconds[peer] if with_peers else None
        times = [report.in_units(seconds.get(name), 1e9) for name in ("carom", peer)]
        yield [work, peer, *times, *report.at_most(ratio, target)]


def main():
    header = ["Work", "Peer", "carom", "The peer", "Times as long", "Target"]
    report.table("Nanoseconds for one call", header, rows(report.options(__doc__, peers=True).peers))


if __name__ == "__main__":
    main()
