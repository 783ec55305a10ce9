"""The desktop host: a pygame window that feeds a game its keys and paints its pictures."""

from __future__ import annotations

import os
import sys

import pygame

from carom import AABB
from carom.debug import Picture, draw

from ._game import ALIASES, GRAY, STEP, WHITE, WIDTH, Game, Input

BAR = 48  # the strip under the game that lists the keys
MOST_STEPS = 3  # a slow machine plays in slow motion rather than falling ever further behind
PLAY_KEYS = ("left", "right", "up", "down", "space")


def has_display() -> bool:
    """Return whether a window would be seen."""
    if sys.platform == "linux" and not any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        return False  # SDL would print errors while it looked for one
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def play(game: Game, frames: int | None = None) -> None:
    """Run `game` until the window is closed, Escape is pressed, or it has played `frames` frames."""
    pygame.display.init()
    pygame.display.set_caption(f"carom: {game.title}")
    pygame.display.set_mode((game.size[0], game.size[1] + BAR), pygame.RESIZABLE)
    try:
        _loop(game, frames)
    finally:
        pygame.display.quit()


def _loop(game: Game, frames: int | None) -> None:
    clock, legend, owed = pygame.time.Clock(), _legend(game), 0.0
    held: dict[int, str] = {}
    pressed: set[str] = set()
    clicked = False
    while frames is None or game.frame < frames:
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                return
            if event.type == pygame.KEYDOWN:  # by character where there is one, so that + and - suit any keyboard
                typed = event.unicode.lower()
                held[event.key] = typed if typed in game.keys | ALIASES.keys() else pygame.key.name(event.key)
                pressed.add(held[event.key])
            elif event.type == pygame.KEYUP:
                held.pop(event.key, None)
            clicked |= event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT

        screen = pygame.display.get_surface()
        assert screen is not None
        width, height = screen.get_size()
        bar = min(BAR * width // WIDTH, height // 4)
        field = screen.subsurface(0, 0, width, height - bar)
        pointer = None
        if pygame.mouse.get_focused():
            pointer = Picture(view=AABB(0, 0, *game.size)).from_pixels(pygame.mouse.get_pos(), field.get_size())

        owed = min(owed + clock.tick(1 / STEP) / 1000 / STEP, MOST_STEPS)
        for _ in range(round(owed) if frames is None else min(round(owed), frames - game.frame)):
            down = clicked or pygame.mouse.get_pressed()[0]
            game.update(Input(frozenset(held.values()), frozenset(pressed), pointer, down))
            pressed, clicked, owed = set(), False, owed - 1

        draw(field, game.draw())
        draw(screen.subsurface(0, height - bar, width, bar), legend)
        pygame.display.flip()


def _legend(game: Game) -> Picture:
    """List the keys by name, because pygame's own font has no arrows."""
    play_keys: list[str] = []
    settings: list[str] = []
    for key, label, _, _ in game.controls:
        (play_keys if key in PLAY_KEYS else settings).append(f"[{key.title()}] {label}")
    legend = Picture(view=AABB(0, 0, WIDTH, BAR), background="#070a13")
    legend.text("    ".join(play_keys), (WIDTH / 2, 6), WHITE, size=15, align="center")
    legend.text("    ".join([*settings, "[Esc] Quit"]), (WIDTH / 2, 27), GRAY, size=14, align="center")
    return legend
