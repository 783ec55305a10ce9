# header only
"""A ray and the first hit found for it so far."""

from math import inf

from ..._native import int32_t, memory, vec
from ..bodies.structs import Body

ONE_WAY = -1  # the tag of a body that may let a ray through


class Ray:
    start = motion = ahead = 0j
    length = 0.0
    fraction = runner_up = 0.0  # of the first hit and of the second; infinite if there is none
    normal = 0j
    tag = int32_t()  # the caller's name for the body that is hit
    size = 0.0  # of the coordinates of that hit; 0 if it is on a curve
    clear = 0.0  # the largest clearance of the bodies that it has met
    unsure = False


rays, ray_in, ray_of = memory.view(Ray), memory.item(Ray), memory.element(Ray)


def aim(ray: Ray, start: complex, motion: complex) -> None:
    length = vec.length(motion)
    ray.start, ray.motion, ray.length, ray.unsure = start, motion, length, length < 1e-100
    ray.ahead = vec.of(motion.real / max(length, 1e-100), motion.imag / max(length, 1e-100))
    ray.fraction = ray.runner_up = inf
    ray.clear, ray.tag, ray.normal = 0.0, -1, vec.of(0.0, 0.0)


def is_sure(ray: Ray) -> bool:
    return not ray.unsure and (ray.runner_up - min(ray.fraction, 2.0)) * ray.length > 1e3 * ray.clear


def clearance(body: Body, start: complex) -> float:
    """Return how far from a special case counts as well clear of it."""
    return 1e-6 * body.geometry.radius + 1e-10 * (vec.largest(body.position) + body.reach + vec.largest(start)) + 1e-60


def is_beyond(ray: Ray, distance: float, clear: float) -> bool:
    """Say whether what is at least so far along a ray lies well beyond its hit."""
    return distance > ray.fraction * ray.length + 1e3 * (ray.clear + clear)


def corner(body: Body, arc: int, start: complex) -> complex:
    return (vec.rotate(body.geometry.arcs[arc].point, body.rotation) + body.position) - start


def normal_of(body: Body, arc: int) -> complex:
    return vec.rotate(body.geometry.arcs[arc].normal, body.rotation)


def note_hit(ray: Ray, fraction: float, clear: float, tag: int) -> bool:
    """Say whether a hit is the first so far. The caller then gives its normal and its size."""
    ray.runner_up, ray.clear = min(ray.runner_up, max(ray.fraction, fraction)), max(ray.clear, clear)
    ray.unsure |= tag == ONE_WAY
    if fraction >= ray.fraction:
        return False
    ray.fraction, ray.tag = fraction, tag
    return True
