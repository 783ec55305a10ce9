"""Draws docs/images/demos.png: a frame of each demo, as it plays itself."""

from pathlib import Path

import pygame

from carom import demos
from carom.debug import draw

SCENES = [("swarm", None, 212), ("space-defense", None, 4250), ("pinball", 1000, 420), ("platformer", None, 172)]
WIDTH, HEIGHT, GAP = 720, 450, 6
FINE = 3  # pygame does not smooth edges, so each frame is drawn larger and shrunk


def main():
    sheet = pygame.Surface((2 * WIDTH + GAP, 2 * HEIGHT + GAP))
    for place, (name, count, frames) in enumerate(SCENES):
        game = demos.create(name, count=count, seed=1)
        for _ in range(frames):
            game.update()
        game.self_playing = False  # a picture has no key to press
        game._announce("")
        large = pygame.Surface((FINE * WIDTH, FINE * HEIGHT))
        draw(large, game.draw())
        corner = place % 2 * (WIDTH + GAP), place // 2 * (HEIGHT + GAP)
        sheet.blit(pygame.transform.smoothscale(large, (WIDTH, HEIGHT)), corner)
    pygame.image.save(sheet, Path(__file__).parents[1] / "images" / "demos.png")


if __name__ == "__main__":
    main()
