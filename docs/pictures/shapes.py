"""Draws the pictures of docs/shapes.md."""

from pathlib import Path

from carom import AABB, OBB, Capsule, Circle, Compound, Point, Polygon, Polyline, Sector, Segment
from carom.debug import Picture, to_svg

IMAGES = Path(__file__).parents[1] / "images"
PAPER, INK, BLUE, ORANGE, RED = "#ffffff", "#24292f", "#2f6fb5", "#c96a12", "#d1242f"


def paint(picture, shape, color):
    picture.add(shape, fill=color + "33", stroke=color, width=1.5)


def kinds():
    picture = Picture(AABB(0, 0, 650, 260), background=PAPER)
    shapes = [
        Point((0, 0)),
        Segment((-35, 25), (35, -25)),
        Circle((0, 0), 35),
        AABB(-40, -25, 80, 50),
        OBB((0, 0), 75, 40, -0.4),
        Capsule((-25, 12), (25, -12), 18),
        Sector((-35, 0), 75, 0, 1.1),
        Polygon([(-40, -35), (40, -35), (10, 0), (40, 35), (-40, 35)], [[(-28, -14), (-8, 0), (-28, 14)]]),
        Polyline([(-45, 25), (-15, -25), (15, 20), (45, -25)]),
        Compound([Circle((-20, 0), 24), AABB(0, -8, 45, 16)]),
    ]
    for index, shape in enumerate(shapes):
        x, y = 65 + 130 * (index % 5), 52 + 128 * (index // 5)
        paint(picture, shape.moved((x, y)), BLUE)
        picture.text(type(shape).__name__, (x, y + 48), INK, 14, "center")
    return picture


def questions():
    picture = Picture(AABB(0, 0, 680, 190), background=PAPER)
    corner = Polygon([(20, 105), (100, 105), (100, 30), (150, 30), (150, 150), (20, 150)])
    solids = [corner.moved((170 * column, 0)) for column in range(4)]
    for column, name in enumerate(["contact", "closest_points", "raycast", "sweep"]):
        paint(picture, solids[column], BLUE)
        picture.text(name, (85 + 170 * column, 162), INK, 14, "center")

    def arrow(start, step):
        picture.line(start, start + step, RED, 1.5)
        for turn in 2.7, -2.7:
            picture.line(start + step, start + step + step.normalized().rotated(turn) * 7, RED, 1.5)

    ball = Circle((98, 98), 22)
    push = ball.contact(solids[0]).push
    paint(picture, ball, ORANGE)
    picture.add(ball.moved(push), stroke=ORANGE)
    arrow(ball.center, push)

    crate = OBB((218, 52), 40, 26, 0.5)
    paint(picture, crate, ORANGE)
    picture.line(*crate.closest_points(solids[1]), RED, 1.5)

    hit = solids[2].raycast((355, 30), (480, 90))
    picture.line((355, 30), hit.point, ORANGE, 1.5)
    arrow(hit.point, hit.normal * 28)

    pill = Capsule((535, 22), (552, 36), 10)
    hit = pill.sweep((40, 110), solids[3])
    paint(picture, pill, ORANGE)
    picture.add(pill.moved((40 * hit.fraction, 110 * hit.fraction)), stroke=ORANGE)
    picture.line(pill.center, pill.center + (40 * hit.fraction, 110 * hit.fraction), ORANGE)
    arrow(hit.point, hit.normal * 28)
    return picture


for draw in kinds, questions:
    (IMAGES / f"shapes-{draw.__name__}.svg").write_text(to_svg(draw()), encoding="utf-8")
