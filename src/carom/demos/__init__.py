"""Games to play and to copy from. Each is written once, and runs in a window, in a page or headless.

>>> game = create("swarm", count=100)
>>> game.update(Input(held=frozenset({"left"})))
>>> game.frame, game.self_playing
(1, False)
"""

# ruff: noqa: PLC0415
from __future__ import annotations

from ._game import INDEXES, STEP, Control, Game, Input

__all__ = ["INDEXES", "NAMES", "STEP", "Control", "Game", "Input", "create"]

NAMES = ("swarm", "space-defense", "pinball", "platformer", "survivors")

for _public in Control, Game, Input:
    _public.__module__ = __name__


def create(name: str, *, seed: int = 0, count: int | None = None, index: str = "auto") -> Game:
    """Start the demo called `name`. `count` is the number of shapes, balls or enemies, in a game that has one."""
    return _game_class(name)(seed=seed, count=count, index=index)


def _game_class(name: str) -> type[Game]:
    """Import only the game that is asked for, so that a page reaches its first frame sooner."""
    match name:
        case "swarm":
            from ._swarm import Swarm

            return Swarm
        case "space-defense":
            from ._space_defense import SpaceDefense

            return SpaceDefense
        case "pinball":
            from ._pinball import Pinball

            return Pinball
        case "platformer":
            from ._platformer import Platformer

            return Platformer
        case "survivors":
            from ._survivors import Survivors

            return Survivors
    raise ValueError(f"name must be one of {', '.join(NAMES)}, not {name!r}")
