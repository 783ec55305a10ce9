"""Draws the pictures of docs/levels.md and docs/tracing.md with the `carom level` and `carom trace` commands."""

import tempfile
from pathlib import Path

import pygame

import carom
from carom.cli import main as command
from carom.debug import Picture, draw

ROOT = Path(__file__).parents[2]
IMAGES = ROOT / "docs" / "images"
SIDE = 400


def saucer():
    sprite = pygame.Surface((48, 48), pygame.SRCALPHA)
    pygame.draw.circle(sprite, "#5cb8ff", (24, 17), 13)
    pygame.draw.ellipse(sprite, "#ff7b9c", (1, 18, 46, 17))
    pygame.draw.circle(sprite, (0, 0, 0, 0), (24, 13), 5)
    pygame.draw.polygon(sprite, "#7ddc8a", [(16, 39), (31, 39), (24, 46)])
    sprite.set_at((42, 6), "#7ddc8a")
    return sprite


def traces(folder):
    sprite, sheet, labels = saucer(), pygame.Surface((3 * SIDE, SIDE + 36)), Picture()
    sheet.fill("#10141c")
    pygame.image.save(sprite, folder / "saucer.png")
    for place, tolerance in enumerate([0, 1, 3]):
        command(["trace", str(folder / "saucer.png"), "--tolerance", str(tolerance), "--save", str(folder / "out.png")])
        sheet.blit(pygame.transform.smoothscale(pygame.image.load(folder / "out.png"), (SIDE, SIDE)), (place * SIDE, 0))
        corners = sum(map(len, carom.trace(sprite, tolerance=tolerance).outline()))
        labels.text(f"tolerance={tolerance}: {corners} corners", ((place + 0.5) * SIDE, SIDE), size=20, align="center")
    draw(sheet, labels)
    pygame.image.save(sheet, IMAGES / "maps-trace.png")


def main():
    cave = ROOT / "tests" / "maps" / "fixtures" / "cave.tmx"
    command(["level", str(cave), "--solid", "ground", "--save", str(IMAGES / "maps-level.png")])
    with tempfile.TemporaryDirectory() as folder:
        traces(Path(folder))


if __name__ == "__main__":
    main()
