# header only
"""Axis-aligned boxes, and the probe that searches for them."""

from math import inf, sqrt
from typing import NamedTuple

from . import memory


class Box(NamedTuple):
    min_x: float = 0.0
    min_y: float = 0.0
    max_x: float = 0.0
    max_y: float = 0.0


class Probe(NamedTuple):
    """A box and, for something that moves, the band that it sweeps."""

    min_x: float
    min_y: float
    max_x: float
    max_y: float
    across: complex  # unit normal of the band; zero for a plain box
    middle: float
    width: float  # the band is |across·p - middle| <= width


boxes, box = memory.view(Box), memory.item(Box)


def of(min_x: float, min_y: float, max_x: float, max_y: float) -> Box:
    return Box(min_x, min_y, max_x, max_y)


def empty() -> Box:
    return Box(inf, inf, -inf, -inf)


def around(center: complex, half_x: float, half_y: float) -> Box:
    return Box(center.real - half_x, center.imag - half_y, center.real + half_x, center.imag + half_y)


def union(a: Box, b: Box) -> Box:
    return Box(min(a.min_x, b.min_x), min(a.min_y, b.min_y), max(a.max_x, b.max_x), max(a.max_y, b.max_y))


def grown(a: Box, margin: float) -> Box:
    return Box(a.min_x - margin, a.min_y - margin, a.max_x + margin, a.max_y + margin)


def moved(a: Box, by: complex) -> Box:
    return Box(a.min_x + by.real, a.min_y + by.imag, a.max_x + by.real, a.max_y + by.imag)


def center(a: Box) -> complex:
    return complex(0.5 * (a.min_x + a.max_x), 0.5 * (a.min_y + a.max_y))


def half(a: Box) -> complex:
    return complex(0.5 * (a.max_x - a.min_x), 0.5 * (a.max_y - a.min_y))


def size(a: Box) -> float:
    return max(a.max_x - a.min_x, a.max_y - a.min_y)


def magnitude(a: Box) -> float:
    return max(-a.min_x, -a.min_y, a.max_x, a.max_y)


def overlap(a: Box, b: Box) -> bool:
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) & (b.min_y <= a.max_y)


def gap(a: Box, b: Box) -> float:
    x = max(0.0, a.min_x - b.max_x, b.min_x - a.max_x)
    y = max(0.0, a.min_y - b.max_y, b.min_y - a.max_y)
    return sqrt(x * x + y * y)


def probe(a: Box, across: complex, middle: float, width: float) -> Probe:
    return Probe(a.min_x, a.min_y, a.max_x, a.max_y, across, middle, width)


def meets(p: Probe, b: Box) -> bool:
    return in_box(p, b) and in_band(p, b)


def in_box(p: Probe, b: Box) -> bool:
    return (p.min_x <= b.max_x) & (b.min_x <= p.max_x) & (p.min_y <= b.max_y) & (b.min_y <= p.max_y)


def in_band(p: Probe, b: Box) -> bool:
    off = p.across.real * (b.min_x + b.max_x) + p.across.imag * (b.min_y + b.max_y) - 2 * p.middle
    return abs(off) <= 2 * p.width + abs(p.across.real) * (b.max_x - b.min_x) + abs(p.across.imag) * (b.max_y - b.min_y)
