"""A whole frame of each demo as it plays itself: collisions, the game's logic, and drawing on a pygame Surface."""

import statistics
from time import perf_counter

import pygame

from carom import demos
from carom.debug import draw

from .report import at_most, ms, options, require, table

SCENES = {
    "swarm": ("swarm", 1000),
    "space-defense": ("space-defense", None),
    "pinball": ("pinball", 1),
    "pinball-1000": ("pinball", 1000),
    "platformer": ("platformer", None),
    "survivors": ("survivors", 2000),
}
WARM_UP, FRAMES = 300, 1200


def warmed_up(scene):
    """Return a game in full swing, having checked that it plays as it does with every pair tested."""
    name, count = SCENES[scene]
    game, twin = (demos.create(name, count=count, seed=1, index=index) for index in ("auto", "brute"))
    for _ in range(WARM_UP):
        game.update()
        twin.update()
    require([c.position for c in game.world] == [c.position for c in twin.world], f"{scene} depends on the index")
    require(game.score > 0, f"{scene} scores nothing")
    return game


def row(scene):
    game = warmed_up(scene)
    surface = pygame.Surface(game.size)
    updates, drawings = [], []
    for _ in range(FRAMES):
        started = perf_counter()
        game.update()
        updated = perf_counter()
        draw(surface, game.draw())
        drawings.append(perf_counter() - updated)
        updates.append(updated - started)
    frames = [update + drawing for update, drawing in zip(updates, drawings, strict=True)]
    means = [ms(statistics.fmean(seconds)) for seconds in (updates, drawings, frames)]
    target = 12 if scene in ("swarm", "pinball-1000") else 16.7
    return [scene, f"{len(game.world):,}", *means, *at_most(1000 * statistics.quantiles(frames, n=100)[-1], target)]


def main():
    scenes = options(__doc__, list(SCENES)).parts
    header = ["demo", "colliders", "update", "drawing", "whole frame", "99th percentile", "target"]
    table(f"Milliseconds a frame, over {FRAMES:,} frames at 960 by 600", header, map(row, scenes))


if __name__ == "__main__":
    main()
