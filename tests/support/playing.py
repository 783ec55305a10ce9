"""Players for the demos."""

import itertools
from random import Random

from carom.demos import Input


def hold(*keys):
    return Input(held=frozenset(keys))


def press(*keys):
    return Input(pressed=frozenset(keys))


def masher(seed, keys, change=0.06):
    """Yield the input of someone who presses and releases `keys` at random."""
    random, held = Random(seed), frozenset()
    while True:
        before, held = held, held ^ {key for key in keys if random.random() < change}
        yield Input(held, held - before)


def player(kind, seed):
    """Return endless input: none for `"autopilot"`, so that the game plays itself, or a masher's."""
    return itertools.repeat(None) if kind == "autopilot" else masher(seed, ("left", "right", "up", "down", "space"))


def run(game, frames, keys=None):
    for _ in range(frames):
        game.update(keys)
