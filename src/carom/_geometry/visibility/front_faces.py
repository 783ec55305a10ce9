# header only
"""A straight stretch of a surface that faces the eye: a C struct when compiled."""

from ..._native import memory


class FrontFace:
    start = end = 0j  # in the world, in order of bearing
    to_start = to_end = 0j  # the directions of those from the eye
    normal = 0j  # on the eye's side
    first = last = 0.0  # the bearings of its ends
    first_margin = last_margin = 0.0  # the bearings that slop spans at each end
    low = high = 0.0  # the bearings that it hides; they include the margins, which closes seams
    nearest = farthest = 0.0  # bounds on its squared distance from the eye
    error = 0.0  # how far from it the true surface may lie
    length = 0.0  # of the edge that it shows, even if that is seen end on
    group = 0  # the caller's name for its kind of solid, below 32
    tag = 0  # and for its solid
    thin = False  # it belongs to a piece with no area


faces, face = memory.view(FrontFace), memory.item(FrontFace)
copy_face = memory.copier(FrontFace)
