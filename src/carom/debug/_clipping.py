"""Cuts paths that reach far outside a surface, which pygame would take minutes over, or overflow on."""

from __future__ import annotations

from .._native import vec
from .._values import trig
from ._figures import SAG, Path


def clipped(path: Path, at: complex, turn: complex, low: complex, high: complex, closed: bool) -> list[complex]:
    """Return the path's corners, with all that lies outside the box laid along its sides."""
    points: list[complex] = []
    for x, y, radius, start, sweep in path.nodes:
        center = at + vec.rotate(vec.of(x, y), turn)
        if radius:
            spoke = vec.scale(vec.rotate(trig.rotation_of(start), turn), radius)
            points.append(center + spoke)
            follow_arc(points, center, spoke, sweep, low, high)
        else:
            points.append(center)
    if closed:
        points.append(points[0])
    return held_and_swapped(held_and_swapped(points, low.real, high.real), low.imag, high.imag)


def follow_arc(
    points: list[complex], center: complex, spoke: complex, sweep: float, low: complex, high: complex
) -> None:
    """Append the points after `center + spoke`, close together only near the box."""
    halfway = vec.rotate(spoke, trig.rotation_of(0.5 * sweep))
    middle, length = center + halfway, vec.length(spoke) * sweep
    gap = max(low.real - middle.real, middle.real - high.real, low.imag - middle.imag, middle.imag - high.imag)
    if gap <= 0.5 * length and length * sweep > 8 * SAG and sweep > 1e-12:
        follow_arc(points, center, spoke, 0.5 * sweep, low, high)
        follow_arc(points, center, halfway, 0.5 * sweep, low, high)
    else:
        points.append(center + vec.rotate(spoke, trig.rotation_of(sweep)))


def held_and_swapped(points: list[complex], least: float, most: float) -> list[complex]:
    """Hold a chain's x to a range, and swap its axes so that a second call does the same for y."""
    a = points[0]
    held = [vec.of(a.imag, min(max(a.real, least), most))]
    for b in points:
        near, far = (least, most) if a.real < b.real else (most, least)
        add_crossing(held, a, b, near)
        add_crossing(held, a, b, far)
        if least <= b.real <= most:
            held.append(vec.of(b.imag, b.real))
        a = b
    held.append(vec.of(a.imag, min(max(a.real, least), most)))
    return held


def add_crossing(held: list[complex], a: complex, b: complex, x: float) -> None:
    if min(a.real, b.real) < x < max(a.real, b.real):
        held.append(vec.of(a.imag + (b.imag - a.imag) * ((x - a.real) / (b.real - a.real)), x))
