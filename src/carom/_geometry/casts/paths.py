# header only
"""How a body moves during a cast. `Path` is a C struct when compiled."""

from typing import NamedTuple

from ..._native import vec


class Path(NamedTuple):
    """The pivot travels by `motion`, while the body turns by `spin` about that pivot."""

    pivot: complex
    motion: complex
    spin: float


def of(pivot: complex, motion: complex, spin: float) -> Path:
    return Path(pivot, motion, spin)


def velocity(path: Path, point: complex, time: float) -> complex:
    return vec.along(path.motion, vec.left(point - vec.along(path.pivot, path.motion, time)), path.spin)
