"""The records that the geometry kernels work with: C structs when compiled."""

from ..._native import memory
from ..._native.boxes import Box
from ..bodies.structs import Body

MISS, HIT, UNSURE = 0, 1, 2  # what a direct formula says of a cast


class Obstacle:
    """A body that the scene's mover may meet."""

    body: Body
    box = Box()
    tag = 0  # the caller's name for it
    one_way = 0j
    slop = 0.0


class PiecePair:
    """A piece of the mover and a piece of an obstacle that lie near each other."""

    number = obstacle = mine = theirs = 0
    box = Box()  # around the moves that bring the two near
    partner = 0  # the pair on the other side of a seam
    side = 0  # of a cast: 1 or -1 when it grazes, 0 otherwise; see `seams`
    hit = False
    touching = False  # at the moment for which a normal is chosen
    enter = leave = 0.0  # fractions of the cast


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


class Edge:
    """An edge of an outline, as the sweep over rising y sees it."""

    low = high = normal = 0j
    opens = False  # the inside is on its +x side
    doubled = False  # another edge lies along it
    partner = 0  # the edge that closes the trapezoid it has opened, or -1
    since = 0.0  # where that trapezoid starts
    height = 0  # in the skip list; 0 when it is not listed


obstacles, obstacle = memory.view(Obstacle), memory.item(Obstacle)
pair = memory.item(PiecePair)
region = memory.item(Region)
branches = memory.view(Branch)
border = memory.item(Border)
exits = memory.view(Exit)
edge = memory.item(Edge)
