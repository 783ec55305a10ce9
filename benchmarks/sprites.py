"""`carom.pygame` beside pygame's own functions, and the time that pygame takes to draw a frame."""

import math
import random
from functools import partial

import pygame

import carom
import carom.pygame
from carom.debug import Picture, draw

from .report import at_least, at_most, figure, in_units, ms, options, require, table
from .timing import Contender, race, race_statements

SCREEN = (1280, 720)
CALLBACKS = {
    "collide_mask": pygame.sprite.collide_mask,
    "collide_circle": pygame.sprite.collide_circle,
    "collide_rect_ratio": pygame.sprite.collide_rect_ratio(0.8),
}


def scattered(count, seed):
    rng, group = random.Random(seed), pygame.sprite.Group()
    for _ in range(count):
        sprite, size = pygame.sprite.Sprite(group), (rng.randint(8, 32), rng.randint(8, 32))
        sprite.rect = pygame.Rect((rng.randrange(SCREEN[0]), rng.randrange(SCREEN[1])), size)
        sprite.mask = pygame.Mask(size, fill=True)
    return group


def compare(function, *arguments, number):
    """Return the seconds of a call in pygame and in carom."""
    calls = [partial(getattr(module, function), *arguments) for module in (pygame.sprite, carom.pygame)]
    expected, found = (list(answer.items()) if isinstance(answer, dict) else answer for answer in (c() for c in calls))
    require(found == expected, f"{function} differs from pygame's")
    statements = {index: ("call()", {"call": call}) for index, call in enumerate(calls)}
    return race_statements(statements, number=number, rounds=5).values()


def row(name, theirs, ours, verdict):
    return [name, in_units(theirs, 1e6), in_units(ours, 1e6), *verdict]


def large_groups():
    a, b = scattered(1000, 1), scattered(1000, 2)
    theirs, ours = compare("groupcollide", a, b, False, False, number=1)
    yield row("`groupcollide`, 1,000 by 1,000", theirs, ours, at_least(theirs / ours, 10))
    for name, collided in CALLBACKS.items():
        theirs, ours = compare("groupcollide", a, b, False, False, collided, number=1)
        yield row(f"the same with `{name}`", theirs, ours, [figure(theirs / ours), ""])
    for name, collided in ("rects", None), ("`collide_mask`", CALLBACKS["collide_mask"]):
        theirs, ours = compare("spritecollide", a.sprites()[0], b, False, collided, number=50)
        verdict = [figure(theirs / ours), ""] if collided else at_least(theirs / ours, 1.5)
        yield row(f"`spritecollide`, 1 by 1,000, {name}", theirs, ours, verdict)


def small_groups():
    theirs, ours = compare("groupcollide", scattered(10, 1), scattered(10, 2), False, False, number=1000)
    yield row("`groupcollide`, 10 by 10", theirs, ours, at_most(ours / theirs, 2))


def drawing():
    star = [(r * math.cos(k * math.pi / 5), r * math.sin(k * math.pi / 5)) for k, r in enumerate([11, 5] * 5)]
    shapes = [
        carom.Point((0, 0)),
        carom.Segment((-9, 0), (9, 0)),
        carom.Circle((0, 0), 8),
        carom.AABB(-8, -6, 16, 12),
        carom.OBB((0, 0), 18, 8, 0.5),
        carom.Capsule((-6, 0), (6, 0), 4),
        carom.Sector((0, 0), 14, 0, 1.5),
        carom.Polygon(star),
        carom.Polyline([(-9, 4), (0, -4), (9, 4)], radius=2),
        carom.Compound([carom.Circle((-5, 0), 5), carom.AABB(0, -3, 10, 6)]),
    ]
    rng, world, screen = random.Random(3), carom.World(), pygame.Surface(SCREEN)
    for index in range(1000):
        world.add(shapes[index % len(shapes)], (rng.uniform(0, SCREEN[0]), rng.uniform(0, SCREEN[1])))

    def turn(frame):
        for collider in world:
            collider.angle = 0.05 * frame + collider.id

    def paint(**style):
        picture = Picture(background="black")
        picture.add(world, **style)
        draw(screen, picture)

    frames = {
        "filled": partial(paint, fill="orange"),
        "filled and outlined": partial(paint, fill="orange", stroke="white"),
        "translucent": partial(paint, fill="#ffa50080"),
        "the debug view, with contacts": partial(draw, screen, world),
    }
    for name, frame in frames.items():
        screen.fill("black")
        frame()
        require(pygame.mask.from_threshold(screen, "black", (1, 1, 1)).count() < 0.98 * math.prod(SCREEN), name)
    for name, seconds in race({name: Contender(frame, turn) for name, frame in frames.items()}).items():
        yield [name, ms(seconds)]


def main():
    options(__doc__)
    header = ["Call", f"pygame-ce {pygame.version.ver}, µs", "carom, µs"]
    table("Sprites of 8 to 32 pixels on a 1280 × 720 screen", [*header, "Times faster", "Target"], large_groups())
    table("Small groups", [*header, "Share of pygame's time", "Target"], small_groups())
    table("Drawing 1,000 turning shapes of every kind on a pygame Surface", ["Style", "ms"], drawing())


if __name__ == "__main__":
    main()
