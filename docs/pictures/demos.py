"""Draws docs/images/demos.png and survivors.png: a frame of each demo, as it plays itself."""

from pathlib import Path

import pygame

from carom import demos
from carom.debug import draw

SCENES = [("swarm", None, 212), ("space-defense", None, 4250), ("pinball", 1000, 420), ("platformer", None, 172)]
WIDTH, HEIGHT, GAP = 720, 450, 6
FINE = 3  # pygame does not smooth edges, so each frame is drawn larger and shrunk


def frame_of(name, count, frames):
    game = demos.create(name, count=count, seed=1)
    for _ in range(frames):
        game.update()
    game.self_playing = False  # a picture has no key to press
    game._announce("")
    large = pygame.Surface((FINE * WIDTH, FINE * HEIGHT))
    draw(large, game.draw())
    return pygame.transform.smoothscale(large, (WIDTH, HEIGHT))


def main():
    sheet, images = pygame.Surface((2 * WIDTH + GAP, 2 * HEIGHT + GAP)), Path(__file__).parents[1] / "images"
    for place, scene in enumerate(SCENES):
        sheet.blit(frame_of(*scene), (place % 2 * (WIDTH + GAP), place // 2 * (HEIGHT + GAP)))
    pygame.image.save(sheet, images / "demos.png")
    pygame.image.save(frame_of("survivors", None, 306), images / "survivors.png")


if __name__ == "__main__":
    main()
