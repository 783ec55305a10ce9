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
    origin: Literal["center", "topleft"] | PointLike = "center",
) -> Polygon | Compound:
    """Outline a pygame `Surface` or `Mask`, a Pillow image, or a 2D array given as rows.

    A pixel is solid if its alpha is above `threshold` (0 to 255) and it is not the colour key. The outline stays within
    `tolerance` pixels of theirs; with 0 it is exact. `origin` is the place in the image that becomes (0, 0): its
    `"center"`, its `"topleft"`, or a point. Separate islands give a `Compound`.

    >>> trace([[0, 1, 1], [0, 1, 1]], origin="topleft")
    Polygon([(1.0, 0.0), (3.0, 0.0), (3.0, 2.0), (1.0, 2.0)])
    """
    from . import contours, pixels, simplify  # noqa: PLC0415 - most programs never trace, and should not wait for these

    threshold = convert.finite(threshold, "threshold", ValueError)
    if not 0 <= threshold <= 255:
        raise ValueError(f"threshold must be from 0 to 255, not {threshold:g}")
    tolerance = convert.size(tolerance, "tolerance", ValueError)
    bitmap = pixels.read(image, threshold)
    zero = _read_origin(origin, bitmap.width, bitmap.height)
    if 1 not in bitmap.solid:
        raise ShapeError(
            f"image has nothing to outline: none of its {bitmap.width} by {bitmap.height} pixels is above "
            f"threshold={threshold:g}; check that it is not blank, or lower the threshold"
        )
    parts = []
    for island in simplify.simplified(contours.islands(bitmap), tolerance):
        outside, *holes = ([(x - zero.real, y - zero.imag) for x, y in ring] for ring in island)
        parts.append(Polygon(outside, holes))
    return parts[0] if len(parts) == 1 else Compound(parts)


def _read_origin(origin: object, width: int, height: int) -> complex:
    if not isinstance(origin, str):
        return convert.point(origin, "origin", ValueError)
    if origin not in ("center", "topleft"):
        raise ValueError(f'origin must be "center", "topleft" or a point such as (8, 16), not {brief(origin)}')
    return complex(width / 2, height / 2) if origin == "center" else 0j
