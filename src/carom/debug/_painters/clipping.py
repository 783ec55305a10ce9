"""Clips paths that reach far outside the target. pygame would take minutes over them, and OpenGL would lose digits."""

from __future__ import annotations

from ..._native import vec
from ..._values import trig
from .._pictures.figures import CHORD_ERROR, Path


def clipped(
    path: Path, position: complex, rotation: complex, low: complex, high: complex, closed: bool
) -> list[complex]:
    """Return the path's corners, with whatever lies outside the box moved onto its sides."""
    points: list[complex] = []
    for x, y, radius, start, sweep in path.nodes:
        center = position + vec.rotate(vec.of(x, y), rotation)
        if radius:
            radial = vec.scale(vec.rotate(trig.rotation_of(start), rotation), radius)
            points.append(center + radial)
            follow_arc(points, center, radial, sweep, low, high)
        else:
            points.append(center)
    if closed:
        points.append(points[0])
    return clamp_x_and_transpose(clamp_x_and_transpose(points, low.real, high.real), low.imag, high.imag)


def follow_arc(
    points: list[complex], center: complex, radial: complex, sweep: float, low: complex, high: complex
) -> None:
    """Append the points after `center + radial`, close together only near the box."""
    halfway = vec.rotate(radial, trig.rotation_of(0.5 * sweep))
    middle, length = center + halfway, vec.length(radial) * sweep
    gap = max(low.real - middle.real, middle.real - high.real, low.imag - middle.imag, middle.imag - high.imag)
    if gap <= 0.5 * length and length * sweep > 8 * CHORD_ERROR and sweep > 1e-12:
        follow_arc(points, center, radial, 0.5 * sweep, low, high)
        follow_arc(points, center, halfway, 0.5 * sweep, low, high)
    else:
        points.append(center + vec.rotate(radial, trig.rotation_of(sweep)))


def clamp_x_and_transpose(points: list[complex], least: float, most: float) -> list[complex]:
    """Clamp a chain's x to a range, and swap its axes so that a second call does the same for y."""
    a = points[0]
    clamped = [vec.of(a.imag, min(max(a.real, least), most))]
    for b in points:
        near, far = (least, most) if a.real < b.real else (most, least)
        add_crossing(clamped, a, b, near)
        add_crossing(clamped, a, b, far)
        if least <= b.real <= most:
            clamped.append(vec.of(b.imag, b.real))
        a = b
    clamped.append(vec.of(a.imag, min(max(a.real, least), most)))
    return clamped


def add_crossing(clamped: list[complex], a: complex, b: complex, x: float) -> None:
    if min(a.real, b.real) < x < max(a.real, b.real):
        clamped.append(vec.of(a.imag + (b.imag - a.imag) * ((x - a.real) / (b.real - a.real)), x))
