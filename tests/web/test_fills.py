"""Fill rules and SVG path data, against the browser's own `isPointInPath`."""

import random

import pytest

import carom

ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}
ASK = """given[0].map(([d, points]) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d"), path = new Path2D(d);
    return points.map(([x, y]) => context.isPointInPath(path, x, y, given[1]));
})"""


def scribble(rng):
    rings = [[(100 * rng.randint(0, 4), 100 * rng.randint(0, 4)) for _ in range(7)] for _ in range(3)]
    return rings, "".join("M" + " ".join(f"{x} {y}" for x, y in ring) for ring in rings)


def path(rng):
    d = "M200 200"
    for command in rng.choices(list(ARGUMENTS), k=9):
        numbers = [25 * rng.randint(-8, 8) for _ in range(ARGUMENTS[command])]
        if command == "a":
            numbers[:2], numbers[3:5] = (abs(radius) for radius in numbers[:2]), rng.choices((0, 1), k=2)
        d += rng.choice((command, command.upper())) + " ".join(map(str, numbers)).replace(" -", "-")
    return d


@pytest.mark.parametrize("rule", ["evenodd", "nonzero"])
def test_a_fill_is_what_the_browser_fills(blank, rule):
    rng, cases, shapes = random.Random(1), [], []
    for _ in range(60):
        (rings, lines), curves = scribble(rng), path(rng)
        for d, shape in (lines, carom.fill(rings, rule)), (curves, carom.svg_path(curves, rule=rule, tolerance=0.05)):
            points = [(rng.uniform(-200, 400), rng.uniform(-200, 400)) for _ in range(60)]
            cases.append((d, [p for p in points if not shape or shape.closest_edge_point(p).distance_to(p) > 1]))
            shapes.append(shape or carom.Point((999, 999)))
    for (d, points), shape, expected in zip(cases, shapes, blank.js(ASK, cases, rule), strict=True):
        assert shape.contains_points(points) == expected, d
