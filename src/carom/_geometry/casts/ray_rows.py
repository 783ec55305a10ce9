# header only
"""A ray and the first hit found for it so far: a C struct when compiled."""

from ..._native import int32_t, memory


class Ray:
    start = motion = ahead = 0j
    length = 0.0
    fraction = runner_up = 0.0  # of the first hit and of the second; infinite if there is none
    normal = 0j
    tag = int32_t()  # the caller's name for the body that is hit
    size = 0.0  # of the coordinates of that hit; 0 if it is on a curve
    clear = 0.0  # the largest clearance of the bodies that it has met
    unsure = False


rays, ray = memory.view(Ray), memory.item(Ray)
ray_of = memory.element(Ray)
