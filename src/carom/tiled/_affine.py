"""Transforms that may stretch and shear, as Tiled's do. Points are complex numbers."""

from __future__ import annotations

import math
from typing import NamedTuple

from .._values import trig


class Affine(NamedTuple):
    """Where the x axis, the y axis and the origin go."""

    x_axis: complex = 1 + 0j
    y_axis: complex = 1j
    origin: complex = 0j

    def vector(self, step: complex) -> complex:
        x_axis, y_axis, _ = self
        x, y = step.real, step.imag
        return complex(x_axis.real * x + y_axis.real * y, x_axis.imag * x + y_axis.imag * y)

    def point(self, point: complex) -> complex:
        return self.vector(point) + self.origin

    def then(self, outer: Affine) -> Affine:
        return Affine(outer.vector(self.x_axis), outer.vector(self.y_axis), outer.point(self.origin))

    def moved(self, offset: complex) -> Affine:
        return Affine(self.x_axis, self.y_axis, self.origin + offset)


def scaling(x: float, y: float) -> Affine:
    return Affine(complex(x, 0.0), complex(0.0, y))


def rotation(degrees: float) -> Affine:
    """Turn clockwise on a screen whose y points down."""
    turn = trig.rotation_of(math.radians(math.remainder(degrees, 360)))
    return Affine(turn, complex(-turn.imag, turn.real))


def isometric(tile_width: float, tile_height: float, top: float) -> Affine:
    """Project an isometric plane, whose unit along both axes is the tile's height, with its top corner at x = `top`."""
    slant = tile_width / tile_height / 2
    return Affine(complex(slant, 0.5), complex(-slant, 0.5), complex(top, 0.0))
