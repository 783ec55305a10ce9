"""Two shapes to drag, and a lasso. Every answer comes from running the very lines that the page shows."""

import json
import math
from dataclasses import dataclass
from functools import partial

import host

from carom import AABB, Circle, Point, Polyline, Vec2, debug

KINDS = {
    "Point": "Point((0, 0))",
    "Segment": "Segment((-70, 0), (70, 0))",
    "Circle": "Circle((0, 0), 55)",
    "AABB": "AABB(-60, -40, 120, 80)",
    "OBB": "OBB((0, 0), 140, 60)",
    "Capsule": "Capsule((-45, 0), (45, 0), 28)",
    "Sector": "Sector((0, 0), 80, direction=0, spread=4.6)",
    "Polygon": "Polygon([(-70, -70), (70, -70), (70, 70),\n             (-70, 70), (10, 0)])",
    "Polyline": "Polyline([(-80, 30), (-30, -40), (20, 40), (80, -30)])",
    "Compound": "Compound([Circle((-55, 0), 30), Circle((55, 0), 30),\n              AABB(-55, -9, 110, 18)])",
}
VIEW = AABB(0, 0, 640, 440)
HANDLE_DISTANCE = 112
REACH = 30  # of a finger
LASSO_STEP, LASSO_POINTS = 24, 60  # few enough to show as code
BLUE, AMBER, GREEN, PINK, GRAY = "#5cc8ff", "#ffb454", "#7ee2a8", "#ff6b8b", "#97a3b8"


@dataclass
class Piece:
    kind: str
    position: Vec2
    degrees: int
    color: str


class Playground:
    def __init__(self):
        self.pieces = {
            "a": Piece("Capsule", Vec2(130, 270), -50, BLUE),
            "b": Piece("Polygon", Vec2(420, 190), -10, AMBER),
        }
        self.wanted_motion = Vec2(450, -30)
        self.lasso = []
        self.follow = None
        self.solve()

    def solve(self):
        shapes = " ".join(KINDS[piece.kind] for piece in self.pieces.values())
        setup = [
            "from math import radians",
            f"from carom import {', '.join(k for k in KINDS if f'{k}(' in shapes)}",
            "",
        ]
        for name, piece in self.pieces.items():
            setup.append(f"{name} = {KINDS[piece.kind]}")
            setup.append(f"{name} = {name}.rotated(radians({piece.degrees})).moved({whole(piece.position)})")
        self.names = {}
        exec("\n".join(setup), self.names)
        # The arrow's tip is its handle, so the sweep is cut short to keep the tip in view.
        center = self.names["a"].center
        self.motion = Vec2(*whole(within_view(center + self.wanted_motion) - center))
        setup.append(f"contact, hit = a.contact(b), a.sweep({whole(self.motion)}, b)")
        exec(setup[-1], self.names)
        questions = ["a.overlaps(b)", "a.distance(b)"]
        questions += ["contact.push", "contact.depth"] if self.names["contact"] else ["contact"]
        questions += ["hit.fraction", "hit.normal"] if self.names["hit"] else ["hit"]
        questions += self.cut(setup)
        self.source = "\n".join(setup)
        self.answers = [(question, rounded(eval(question, self.names))) for question in questions]

    def cut(self, setup):
        """Adds the lasso's lines, once it holds an area, and returns its questions."""
        rows = (", ".join(map(str, self.lasso[k : k + 4])) for k in range(0, len(self.lasso), 4))
        lines = ["", "from carom import fill", "lasso = fill([[", *(f"    {row}," for row in rows), ']], "nonzero")']
        exec("\n".join(lines), self.names)
        if not self.names["lasso"]:
            return []
        setup += lines
        questions = ["lasso.contains(a)", "lasso.contains(b)"]
        if getattr(self.names["b"], "area", 0):
            setup.append("cut = b.difference(lasso)")
            exec(setup[-1], self.names)
            questions.append("cut.area" if self.names["cut"] else "cut")
        return questions

    def draw_lasso(self, to):
        to = within_view(to)
        if len(self.lasso) < LASSO_POINTS and to.distance_to(self.lasso[-1]) >= LASSO_STEP:
            self.lasso.append(whole(to))
            self.solve()

    def state(self):
        fields = {f"{key}_{name}": getattr(self.pieces[name], key) for name in "ab" for key in ("kind", "degrees")}
        return json.dumps({"source": self.source, "answers": self.answers, "fields": fields})

    def set_field(self, field, value):
        key, name = field.split("_")
        setattr(self.pieces[name], key, int(value) if key == "degrees" else value)
        self.solve()

    def move(self, name, x, y):
        self.pieces[name].position = within_view(self.pieces[name].position + (x, y))
        self.solve()

    def turn(self, name, toward):
        self.pieces[name].degrees = round(math.degrees((toward - self.names[name].center).angle))
        self.solve()

    def aim(self, toward):
        self.wanted_motion = within_view(toward) - self.names["a"].center
        self.solve()

    def move_tip(self, x, y):
        self.aim(self.tip() + (x, y))

    def handle(self, name):
        reach = Vec2(HANDLE_DISTANCE, 0).rotated(math.radians(self.pieces[name].degrees))
        return self.names[name].center + reach

    def tip(self):
        return self.names["a"].center + self.motion

    def press(self, share_x, share_y):
        """Takes hold of the nearest handle or shape in reach, or starts a lasso. The arguments run from 0 to 1."""
        at = Vec2(share_x * VIEW.width, share_y * VIEW.height)
        choices = [((self.tip() - at).length - REACH / 2, self.aim)]
        for name, piece in self.pieces.items():
            shape, grip = self.names[name], at - piece.position
            # A shape inside the other can be reached only through it, so the smaller one counts as nearer.
            other = self.names["b" if name == "a" else "a"]
            head_start = REACH / 3 if extent(shape) < extent(other) and shape.overlaps(other) else 0
            choices += [
                ((self.handle(name) - at).length - REACH / 2, partial(self.turn, name)),
                (shape.distance(Point(at)) - head_start, partial(self.carry, name, grip)),
            ]
        gap, follow = min(choices, key=lambda choice: choice[0])
        self.follow = follow if gap < REACH else self.draw_lasso
        if gap >= REACH:
            self.lasso = [whole(at)]
            self.solve()

    def carry(self, name, grip, to):
        self.move(name, *(to - grip - self.pieces[name].position))

    def drag(self, share_x, share_y):
        if self.follow:
            self.follow(Vec2(share_x * VIEW.width, share_y * VIEW.height))

    def packed(self, width, height, density):
        a, b, contact, hit = (self.names[name] for name in ("a", "b", "contact", "hit"))
        picture = debug.Picture(view=VIEW, background="#10141c")
        text_size = max(16, host.SMALLEST_TEXT * density * VIEW.width / width)
        for x in range(40, int(VIEW.width), 40):
            picture.line((x, 0), (x, VIEW.height), "#1a2130")
        for y in range(40, int(VIEW.height), 40):
            picture.line((0, y), (VIEW.width, y), "#1a2130")

        for name, piece in reversed(self.pieces.items()):
            shape, handle = self.names[name], self.handle(name)
            left = self.names.get("cut", shape) if name == "b" else shape
            if left is not shape:
                picture.add(shape, stroke=piece.color + "40")
            if left:
                picture.add(left, fill=piece.color + "38", stroke=piece.color, width=2)
            picture.line(shape.center, handle, piece.color + "60")
            picture.add(Circle(handle, 0.7 * text_size), fill="#10141c", stroke=piece.color, width=2)
            picture.text(name, handle - (0, 0.55 * text_size), piece.color, size=text_size, align="center")

        if self.names["lasso"]:
            picture.add(self.names["lasso"], fill=GRAY + "18")
        if len(self.lasso) > 1:
            picture.add(Polyline(self.lasso), stroke=GRAY, width=1.5)
        arrow(picture, a.center, self.tip(), GRAY)
        picture.add(Circle(self.tip(), 12), fill=GRAY + "30", stroke=GRAY)
        if contact:
            picture.add(a, contact.push, fill=PINK + "18", stroke=PINK, width=1.5)
            arrow(picture, a.center, a.center + contact.push, PINK)
            dot(picture, contact.point, PINK)
        else:
            ends = a.closest_points(b)
            picture.line(*ends, GREEN, width=2)
            for end in ends:
                dot(picture, end, GREEN)
        if hit and not hit.started_inside:
            picture.add(a, self.motion * hit.fraction, fill="#ffffff10", stroke="white", width=1.5)
            arrow(picture, hit.point, hit.point + hit.normal * 36, "white")
            dot(picture, hit.point, "white")
        for name, piece in reversed(self.pieces.items()):  # last, since the answers' dots fall on a point
            if isinstance(self.names[name], Point):
                picture.add(Circle(self.names[name].center, 6), fill=piece.color)
        for place, (label, color) in enumerate([("distance", GREEN), ("push-out", PINK), ("sweep", "white")]):
            left = 22 + 7.5 * text_size * place
            dot(picture, (left, 428 - text_size / 2), color)
            picture.text(label, (left + 12, 428 - text_size), color, size=text_size)
        return host.packed(picture, width, height, density)


def kinds():
    return json.dumps(list(KINDS))


def extent(shape):
    return getattr(shape, "area", 0), shape.bounds.width + shape.bounds.height


def dot(picture, place, color):
    picture.add(Circle(place, 4), fill=color)


def arrow(picture, start, end, color):
    picture.line(start, end, color, width=1.5)
    if (start - end).length > 1:
        for angle in (-0.45, 0.45):
            picture.line(end, end + (start - end).normalized().rotated(angle) * 9, color, width=1.5)


def within_view(point):
    return Vec2(min(max(point.x, 12), VIEW.width - 12), min(max(point.y, 12), VIEW.height - 12))


def whole(point):
    return round(point.x), round(point.y)


def rounded(value):
    if isinstance(value, Vec2):
        return f"Vec2({rounded(value.x)}, {rounded(value.y)})"
    return repr(round(value, 3) + 0.0 if isinstance(value, float) else value)


board = Playground()
