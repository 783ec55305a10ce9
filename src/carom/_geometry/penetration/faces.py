# header only
"""The record of the closed forms: a C struct when compiled."""

from ..._native import memory


class Face:
    """A face of the Minkowski difference of two cores."""

    normal = 0j
    theirs = mine = 0j  # the corner of each core at which it ends


ring = memory.view(Face)
