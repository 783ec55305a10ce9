"""The pictures that commands save or print."""

from __future__ import annotations

import argparse
import importlib.util
from collections.abc import Iterable
from pathlib import Path

import carom
from carom.debug import Picture, draw, to_svg

_SUPERSAMPLING = 2  # pygame does not smooth edges, so a PNG is drawn larger and shrunk


def picture_path(text: str) -> Path:
    if Path(text).suffix.lower() not in (".svg", ".png"):
        raise argparse.ArgumentTypeError(f"must end in .svg or .png, not {text!r}")
    return Path(text)


def prepare(path: Path) -> None:
    """Fail before the slow work starts if the picture cannot be saved."""
    if path.suffix.lower() == ".png" and importlib.util.find_spec("pygame") is None:
        raise ImportError(f"saving {path} needs pygame: run `pip install pygame-ce`, or save as .svg")
    path.parent.mkdir(parents=True, exist_ok=True)


def save(picture: Picture, path: Path, size: tuple[int, int]) -> None:
    prepare(path)
    if path.suffix.lower() == ".svg":
        path.write_text(to_svg(picture, size=size), encoding="utf-8")
        return
    import pygame  # noqa: PLC0415 - pygame is an extra

    surface = pygame.Surface((_SUPERSAMPLING * size[0], _SUPERSAMPLING * size[1]))
    draw(surface, picture)
    with path.open("wb") as file:  # opened here, so that a failure is an ordinary OSError
        pygame.image.save(pygame.transform.smoothscale(surface, size), file, "picture.png")


def sketch(shapes: Iterable[tuple[str, carom.Shape]], view: carom.AABB, columns: int = 76, rows: int = 28) -> str:
    """Draw shapes as text, each in its own character; later ones cover earlier ones."""
    width = max(view.width / columns, view.height / rows / 2)  # a character is about twice as tall as wide
    columns, rows = max(1, round(view.width / width)), max(1, round(view.height / width / 2))
    width, height = view.width / columns, view.height / rows
    cells = [[" "] * columns for _ in range(rows)]
    for symbol, shape in shapes:
        box = shape.bounds
        xs = _cells_over(box.min_x - view.x, box.max_x - view.x, width, columns)
        for y in _cells_over(box.min_y - view.y, box.max_y - view.y, height, rows):
            for x in xs:
                if cells[y][x] != symbol and shape.overlaps(
                    carom.AABB(view.x + x * width, view.y + y * height, width, height)
                ):
                    cells[y][x] = symbol
    edge = f"+{'-' * columns}+"
    return "\n".join([edge, *(f"|{''.join(row)}|" for row in cells), edge])


def _cells_over(low: float, high: float, size: float, count: int) -> range:
    """Return the cells whose middles lie in a span; for a span that holds none, the cell at its own middle."""
    nearest = min(count - 1, int((low + high) / 2 / size))
    return range(round(low / size), min(count, round(high / size))) or range(nearest, nearest + 1)
