"""Four games to play and to copy from. Each is written once, and runs in a window, in a page or headless.

>>> game = create("swarm", count=100)
>>> game.update(Input(held=frozenset({"left"})))
>>> game.frame, game.self_playing
(1, False)
"""

from __future__ import annotations

from ._game import INDEXES, STEP, Control, Game, Input
from ._pinball import Pinball
from ._platformer import Platformer
from ._space_defense import SpaceDefense
from ._swarm import Swarm

__all__ = ["INDEXES", "NAMES", "STEP", "Control", "Game", "Input", "create"]

_GAMES: dict[str, type[Game]] = {game.name: game for game in (Swarm, SpaceDefense, Pinball, Platformer)}
NAMES = tuple(_GAMES)

for _public in Control, Game, Input:
    _public.__module__ = __name__


def create(name: str, *, seed: int = 0, count: int | None = None, index: str = "auto") -> Game:
    """Start the demo called `name`. `count` is the number of shapes in the swarm, or of balls in pinball."""
    if name not in _GAMES:
        raise ValueError(f"name must be one of {', '.join(NAMES)}, not {name!r}")
    return _GAMES[name](seed=seed, count=count, index=index)
