"""Outlining sprites."""

from typing import Any, Literal

from .._shapes.composites import Compound
from .._shapes.polygon import Polygon
from .._values import convert
from .._values.errors import ShapeError, brief
from .._values.vec2 import PointLike


def trace(
    image: Any,
    *,
    threshold: float = 127,
    tolerance: float = 1.0,
    origin: Literal["center", "topleft", "bottomleft"] | PointLike = "center",
    y_up: bool = False,
) -> Polygon | Compound:
    """Outline a PNG (its path or its bytes), a pygame `Surface` or `Mask`, a Pillow image, or a 2D array given as rows.

    A pixel is solid if its alpha is above `threshold` (0 to 255) and it is not the colour key. The outline stays within
    `tolerance` pixels of the pixels' edges; with 0 it is exact. Separate islands give a `Compound`.

    `origin` is the place in the image that becomes (0, 0): `"center"`, `"topleft"`, `"bottomleft"` or a point. With
    `y_up=True`, y points up, and a point given as `origin` is measured from the image's bottom left corner.

    >>> trace([[0, 1, 1], [0, 1, 1]], origin="topleft")
    Polygon([(1.0, 0.0), (3.0, 0.0), (3.0, 2.0), (1.0, 2.0)])
    """
    from . import contours, pixels, simplify  # noqa: PLC0415 - most programs never trace, and should not wait for these

    threshold = convert.finite(threshold, "threshold", ValueError)
    if not 0 <= threshold <= 255:
        raise ValueError(f"threshold must be from 0 to 255, not {threshold:g}")
    tolerance = convert.size(tolerance, "tolerance", ValueError)
    y_up = convert.switch(y_up, "y_up")
    bitmap = pixels.read(image, threshold)
    zero = _read_origin(origin, bitmap.width, bitmap.height, y_up)
    if 1 not in bitmap.solid:
        raise ShapeError(
            f"image has nothing to outline: none of its {bitmap.width} by {bitmap.height} pixels is above "
            f"threshold={threshold:g}; check that it is not blank, or lower the threshold"
        )
    parts = []
    for island in simplify.simplified(contours.islands(bitmap), tolerance):
        rings = ([(x, bitmap.height - y) for x, y in ring] for ring in island) if y_up else island
        outside, *holes = ([(x - zero.real, y - zero.imag) for x, y in ring] for ring in rings)
        parts.append(Polygon(outside, holes))
    return parts[0] if len(parts) == 1 else Compound(parts)


def _read_origin(origin: object, width: int, height: int, y_up: bool) -> complex:
    if not isinstance(origin, str):
        return convert.point(origin, "origin", ValueError)
    top, bottom = (height, 0) if y_up else (0, height)
    named = {"center": complex(width / 2, height / 2), "topleft": complex(0, top), "bottomleft": complex(0, bottom)}
    if origin not in named:
        raise ValueError(
            f'origin must be "center", "topleft", "bottomleft" or a point such as (8, 16), not {brief(origin)}'
        )
    return named[origin]
