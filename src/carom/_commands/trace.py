"""`carom trace`: outline a sprite, and print the shape as Python."""

from __future__ import annotations

import argparse
import importlib.util
import io
import re
import sys
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import carom
from carom.debug import Picture

from . import _pictures

HELP = "Outline a sprite, print the shape as Python, and draw it over the sprite."

_ORIGINS = {"center": (0.5, 0.5), "topleft": (0, 0), "bottomleft": (0, 1)}  # as fractions of the size
_SIDE = 720  # pixels of the picture
_MOST_SHOWN = 240  # of the sprite's pixels, each way


class _Sprite(NamedTuple):
    width: int
    height: int
    rgba: bytearray


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("image", type=Path, metavar="IMAGE", help="a file that Pillow or pygame can read, such as a PNG")
    add("--threshold", type=float, default=127, metavar="ALPHA", help="pixels above this are solid (default: 127)")
    add("--tolerance", type=float, default=1.0, metavar="PIXELS", help="how far the outline may stray (default: 1)")
    add("--origin", choices=_ORIGINS, default="center", help="what becomes (0, 0) (default: center)")
    add("--y-up", action="store_true", help="print the shape with y pointing up, as in arcade and pyglet")
    add("--key", type=_color, metavar="RRGGBB", help="a colour that counts as transparent, such as ff00ff")
    add("--save", type=_pictures.picture_path, metavar="FILE", help="draw as .svg, or as .png with pygame")
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    sprite = _load(args.image)
    if args.save and args.save.exists() and args.save.samefile(args.image):
        args.refuse(f"--save would overwrite the sprite {args.image}; give another name")
    if args.key:
        for at in range(0, len(sprite.rgba), 4):
            if sprite.rgba.startswith(args.key, at):
                sprite.rgba[at + 3] = 0
    alpha = sprite.rgba[3::4]
    rows = [alpha[y * sprite.width : (y + 1) * sprite.width] for y in range(sprite.height)]
    try:
        shape = carom.trace(rows, threshold=args.threshold, tolerance=args.tolerance, origin=args.origin)
    except carom.CaromError as error:
        raise type(error)(f"{args.image}: {error}") from None
    except ValueError as error:
        args.refuse(str(error))
    x, y = _ORIGINS[args.origin]
    frame = carom.AABB(-x * sprite.width, -y * sprite.height, sprite.width, sprite.height)
    if args.save:
        picture, size = _picture(sprite, shape, frame)
        _pictures.save(picture, args.save, size)
    print(repr(shape.flipped(y=True, pivot=(0, 0)) if args.y_up else shape))
    # The rest goes to stderr, so that the output is only Python.
    print(f"{sprite.width} by {sprite.height} pixels, {sum(map(len, shape.outline())):,} corners", file=sys.stderr)
    if min(alpha) == 255:
        print("No pixel is transparent; if the background is one colour, name it with --key", file=sys.stderr)
    if args.save:
        print(f"Saved the picture to {args.save}", file=sys.stderr)
    elif sys.stderr.isatty():
        print(_pictures.sketch([("#", shape)], frame, rows=20), file=sys.stderr)
    return 0


def _color(text: str) -> bytes:
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", text):
        raise argparse.ArgumentTypeError(f"must be six hex digits such as ff00ff, not {text!r}")
    return bytes.fromhex(text.removeprefix("#"))


def _load(path: Path) -> _Sprite:
    if path.exists() and not path.is_file():
        raise OSError(f"{path}: this is not a plain file")
    data = io.BytesIO(path.read_bytes())
    if not any(map(importlib.util.find_spec, ("PIL", "pygame"))):
        raise ImportError(f"reading {path} needs pygame or Pillow: run `pip install pygame-ce`")
    try:
        return _with_pillow(data) if importlib.util.find_spec("PIL") else _with_pygame(data, path.name)
    except Exception as error:  # each decoder has errors of its own
        raise OSError(f"{path}: this is not an image that can be read; give a PNG, for example") from error


def _with_pillow(data: io.BytesIO) -> _Sprite:
    from PIL import Image  # noqa: PLC0415 - Pillow is optional

    image = Image.open(data).convert("RGBA")
    return _Sprite(image.width, image.height, bytearray(image.tobytes()))


def _with_pygame(data: io.BytesIO, name: str) -> _Sprite:
    import pygame  # noqa: PLC0415 - pygame is an extra

    loaded = pygame.image.load(data, name)
    surface = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
    surface.blit(loaded, (0, 0))  # turns a colour key into alpha
    return _Sprite(*surface.get_size(), bytearray(pygame.image.tobytes(surface, "RGBA")))


def _picture(sprite: _Sprite, shape: carom.Shape, frame: carom.AABB) -> tuple[Picture, tuple[int, int]]:
    longest = max(sprite.width, sprite.height)
    margin, step = longest / 16, -(-longest // _MOST_SHOWN)
    pixel = (longest + 2 * margin) / _SIDE
    view = carom.AABB.from_center(frame.center, frame.width + 2 * margin, frame.height + 2 * margin)
    picture = Picture(view, background="#10141c")
    picture.add(frame, fill="#2a3346")
    for y in range(0, sprite.height, step):
        x, starts = 0, range(4 * y * sprite.width, 4 * (y + 1) * sprite.width, 4 * step)
        for color, run_of in groupby(tuple(sprite.rgba[at : at + 4]) for at in starts):
            width = min(step * len(list(run_of)), sprite.width - x)
            if color[3]:  # the stroke hides the seams between opaque boxes
                box = carom.AABB(frame.x + x, frame.y + y, width, min(step, sprite.height - y))
                picture.add(box, fill=color, stroke=color if color[3] == 255 else None)
            x += width
    picture.add(shape, stroke="black", width=5 * pixel)
    picture.add(shape, stroke="#ffe14d", width=2.5 * pixel)
    dots = [corner for ring in shape.outline() for corner in ring]
    picture.add_many(carom.Circle((0, 0), 4 * pixel), dots, fill="white", stroke="black")
    return picture, (round(view.width / pixel), round(view.height / pixel))
