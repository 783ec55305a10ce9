# header only
"""The items in the lists of piece pairs and regions: C structs when compiled."""

from ..._native import int32_t, memory
from ..._native.boxes import Box


class PiecePair:
    """A piece of the body and a piece of an obstacle that lie near each other."""

    number = obstacle = mine = theirs = 0
    box = Box()  # around the moves that bring the two near
    partner = 0  # the pair on the other side of a seam
    side = int32_t()  # of a cast: 1 or -1 when it grazes, 0 otherwise; see `seams`
    hit = False
    touching = False  # at the moment for which a normal is chosen
    enter = leave = 0.0  # fractions of the cast
    normal = 0j  # once `normals.choose` has picked this pair


class Region:
    """A convex set of moves that end in overlap, kept by the push-out search."""

    box = Box()
    first = count = first_border = end_border = 0
    obstacle = mine = theirs = 0  # the pair that it came from
    slop = inflation = 0.0


class Branch:
    """A node of the tree over the regions."""

    box = Box()
    parent = count = 0
    child = 0  # the first of two; for a leaf, its region


class Border:
    """A stretch of a region's boundary: the line `normal·p = reach`, or a circle about `center`."""

    box = Box()
    normal = center = 0j
    reach = 0.0
    curved = False


class Exit:
    """A move that may end the overlap."""

    squared = 0.0
    move = 0j
    normal = 0j  # zero where two borders meet
    inflation = spare = 0.0  # the thicker and the thinner inflation of the regions that it lies on


pair = memory.item(PiecePair)
region = memory.item(Region)
branches = memory.view(Branch)
border = memory.item(Border)
exits = memory.view(Exit)
