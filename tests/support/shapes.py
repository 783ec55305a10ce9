"""Seeded random shapes of every kind. Standard library only, so that they run under Pyodide too."""

import math

import carom

KINDS = (
    "point",
    "segment",
    "circle",
    "aabb",
    "obb",
    "capsule",
    "sector",
    "convex",
    "concave",
    "holed",
    "polyline",
    "compound",
)


def random_shape(rng, kind=None, size=10.0, center=(0.0, 0.0)):
    """Return a shape in general position that lies within `size` of `center`."""
    kind = kind or rng.choice(KINDS)

    def at(reach, angle):
        return center[0] + reach * size * math.cos(angle), center[1] + reach * size * math.sin(angle)

    def near(reach):
        return at(reach * math.sqrt(rng.random()), turn())

    def turn():
        return rng.uniform(-math.pi, math.pi)

    def length(low, high):
        return size * rng.uniform(low, high)

    def star(corners, low, high):
        start = turn()
        angles = [start + math.tau * (k + rng.uniform(0, 0.6)) / corners for k in range(corners)]
        return [at(rng.uniform(low, high), angle) for angle in angles][:: rng.choice((1, -1))]

    makers = {
        "point": lambda: carom.Point(near(1)),
        "segment": lambda: carom.Segment(near(1), near(1)),
        "circle": lambda: carom.Circle(near(0.3), length(0.1, 0.7)),
        "aabb": lambda: carom.AABB.from_center(near(0.2), length(0.1, 1.1), length(0.1, 1.1)),
        "obb": lambda: carom.OBB(near(0.2), length(0.1, 1.1), length(0.1, 1.1), turn()),
        "capsule": lambda: carom.Capsule(near(0.6), near(0.6), length(0.05, 0.4)),
        "sector": lambda: carom.Sector(near(0.2), length(0.3, 0.8), turn(), rng.uniform(0.1, 6.2)),
        "convex": lambda: carom.Polygon.hull(star(rng.randint(3, 9), 0.5, 1)),
        "concave": lambda: carom.Polygon(star(rng.randint(5, 12), 0.2, 1)),
        "holed": lambda: carom.Polygon(star(rng.randint(7, 10), 0.75, 1), [star(rng.randint(4, 6), 0.25, 0.55)]),
        "polyline": lambda: carom.Polyline(
            [near(0.85) for _ in range(rng.randint(3, 6))], rng.random() < 0.3, rng.choice((0, length(0.02, 0.15)))
        ),
        "compound": lambda: carom.Compound(
            [random_shape(rng, rng.choice(KINDS[:-1]), 0.55 * size, near(0.45)) for _ in range(rng.randint(2, 4))]
        ),
    }
    return makers[kind]()


def grid_point(rng, span=6):
    return rng.randint(0, span), rng.randint(0, span)


def grid_shape(rng, kind=None, span=6):
    """Return a shape on whole numbers from 0 to about `span`: full of aligned edges, exact fits and zero sizes."""
    kind = kind or rng.choice(KINDS)
    quarter = math.pi / 2

    def point():
        return grid_point(rng, span)

    def length():
        return rng.randint(0, span // 2)

    def block():
        x, y = grid_point(rng, span - 1)
        return carom.AABB(x, y, rng.randint(1, span - x), rng.randint(1, span - y))

    def ring(least, most):
        return [point() for _ in range(rng.randint(least, most))]

    def compound():
        if rng.random() < 0.5:
            step = rng.choice((1, 2))
            cells = [(x, y) for x in range(0, span, step) for y in range(0, span, step)]
            return carom.Compound([carom.AABB(*cell, step, step) for cell in rng.sample(cells, len(cells) // 2)])
        return carom.Compound([grid_shape(rng, rng.choice(KINDS[:-1]), span) for _ in range(rng.randint(2, 3))])

    makers = {
        "point": lambda: carom.Point(point()),
        "segment": lambda: carom.Segment(point(), point()),
        "circle": lambda: carom.Circle(point(), length()),
        "aabb": lambda: block() if rng.random() < 0.7 else carom.AABB(*point(), length(), length()),
        "obb": lambda: carom.OBB(point(), 2 * length(), 2 * length(), quarter * rng.randint(-4, 4)),
        "capsule": lambda: carom.Capsule(point(), point(), length()),
        "sector": lambda: carom.Sector.from_angles(
            point(), rng.randint(0, span - 1), quarter * rng.randint(-4, 4), quarter * rng.randint(-4, 4)
        ),
        "convex": lambda: carom.Polygon.hull(ring(3, 7)),
        "concave": lambda: carom.Polygon(ring(4, 7)),
        "holed": lambda: carom.Polygon([(0, 0), (span, 0), (span, span), (0, span)], [ring(3, 5)]),
        "polyline": lambda: carom.Polyline(ring(1, 5), rng.random() < 0.3, rng.choice((0, 0, 1))),
        "compound": compound,
    }
    while True:
        try:
            return makers[kind]()
        except carom.ShapeError:  # random corners often cross, or lie on one line
            continue
