"""Draws docs/images/first-game.png by running the tutorial's own code."""

import os
import re
from pathlib import Path

import pygame

DOCS = Path(__file__).parents[1]


def main():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (DOCS / "first-game.md").read_text(encoding="utf-8"), re.DOTALL):
        exec(block, names)
    large = pygame.Surface((1920, 1200))
    names["paint"](large)
    pygame.image.save(pygame.transform.smoothscale(large, (640, 400)), DOCS / "images" / "first-game.png")


if __name__ == "__main__":
    main()
