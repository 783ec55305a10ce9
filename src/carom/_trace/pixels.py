"""Finding the solid pixels of each kind of image, without importing the library that made it."""

import os
import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

from .._values import convert
from .._values.errors import brief
from . import png


class Bitmap(NamedTuple):
    width: int
    height: int
    solid: bytes  # 0 or 1 for each pixel, row by row


def read(image: Any, threshold: float) -> Bitmap:
    pygame, pillow = sys.modules.get("pygame"), sys.modules.get("PIL.Image")
    if pygame and isinstance(image, pygame.Surface):
        return _from_mask(_mask_of(image, threshold, pygame), pygame)
    if pygame and isinstance(image, pygame.mask.Mask):
        return _from_mask(image, pygame)
    if pillow and isinstance(image, pillow.Image):
        return _from_pillow(image, threshold)
    if isinstance(image, (str, os.PathLike)):
        with open(image, "rb") as file:
            return _from_png(file.read(), f"image {os.fspath(image)!r}", threshold)
    if isinstance(image, (bytes, bytearray)):
        return _from_png(bytes(image), "image", threshold)
    return _from_rows(image, threshold)


def _from_png(data: bytes, name: str, threshold: float) -> Bitmap:
    width, height, levels = png.read(data, name)
    return Bitmap(width, height, _above(levels, threshold))


def _above(levels: bytes, threshold: float) -> bytes:
    return levels.translate(bytes(level > threshold for level in range(256)))


def _mask_of(surface: Any, threshold: float, pygame: Any) -> Any:
    mask = pygame.mask.from_surface(surface, int(threshold))
    if surface.get_colorkey() is not None and surface.get_masks()[3]:  # pygame goes by the key alone
        plain = surface.copy()
        plain.set_colorkey(None)
        mask = mask.overlap_mask(pygame.mask.from_surface(plain, int(threshold)), (0, 0))
    return mask


def _from_mask(mask: Any, pygame: Any) -> Bitmap:
    width, height = mask.get_size()
    if width == 0 or height == 0:
        return Bitmap(width, height, b"")
    return Bitmap(width, height, _above(pygame.image.tobytes(mask.to_surface(), "RGBA")[::4], 0))


def _from_pillow(image: Any, threshold: float) -> Bitmap:
    width, height = image.size
    if image.mode in ("RGBa", "La"):
        levels = image.getchannel("a")
    elif len(image.getbands()) == 1 and image.mode != "P" and "transparency" not in image.info:
        levels = image.convert("L")  # a grey image is itself a mask
    else:
        levels = image.convert("RGBA").getchannel("A")
    return Bitmap(width, height, _above(levels.tobytes(), threshold))


def _from_rows(image: Any, threshold: float) -> Bitmap:
    if getattr(image, "ndim", 2) == 3 and image.shape[2] in (1, 2, 4):
        image = image[:, :, -1]
    elif getattr(image, "ndim", 2) != 2:
        raise ValueError(
            f"image has the shape {image.shape}; give rows of alpha values or of RGBA pixels, "
            "or for a colour key (image != key).any(axis=2)"
        )
    rows = [_listed(row, image) for row in _listed(image.tolist() if hasattr(image, "tolist") else image, image)]
    width = len(rows[0]) if rows else 0
    for y, row in enumerate(rows):
        if len(row) != width:
            raise ValueError(f"image[{y}] has {len(row)} pixels, but image[0] has {width}; make the rows equally long")
    try:
        values = set().union(*rows)
    except TypeError:
        raise TypeError(f"image must hold one number for each pixel, not {brief(image)}") from None
    levels = {value: convert.finite(value, "each pixel of image", ValueError) for value in values}
    scale = 255 if max(levels.values(), default=0) <= 1 else 1  # True, 1 and 1.0 all mean opaque
    solid = {value: level * scale > threshold for value, level in levels.items()}
    return Bitmap(width, len(rows), b"".join(bytes(map(solid.__getitem__, row)) for row in rows))


def _listed(values: Any, image: object) -> list[Any]:
    if isinstance(values, (str, Mapping, Set)) or not isinstance(values, Iterable):
        raise TypeError(
            f"image must be a PNG's path, a pygame Surface or Mask, a Pillow image or a 2D array, not {brief(image)}"
        )
    return list(values)
