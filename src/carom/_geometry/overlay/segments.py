# header only
"""The records of an arrangement: C structs when compiled. Index 0 stands for none."""

from ..._native import int32_t, memory

# The rules that say what is in the result, given the winding numbers of two operands.
EVEN_ODD = 0
NONZERO = 1
UNION = 2
INTERSECTION = 3
DIFFERENCE = 4


class Corner:
    point = 0j  # as it was given; the sweep uses its place, which may differ by rounding
    rank = int32_t()  # in the order of the sweep
    merged = int32_t()  # the corner that stands for it
    ending = int32_t()  # one of the segments that end here
    degree = int32_t()  # the edges of the result that meet here
    depth = int32_t()  # in the path that is being traced, from 1


class Segment:
    """Left and right are -x and +x, seen along the sweep from `low` to `high`."""

    low = high = int32_t()
    first = second = int32_t()  # what it adds to the winding number of each operand, from left to right
    first_right = second_right = int32_t()  # those winding numbers on its right
    node = int32_t()  # on the sweep line
    next_ending = int32_t()
    left_edge = right_edge = int32_t()  # an edge of the result that bounds the face on each side of it
    follower = int32_t()  # the next edge of its ring
    polygon = int32_t()
    opens = traced = False  # it opens if the result is on its right


corners, corner = memory.view(Corner), memory.item(Corner)
segments, segment = memory.view(Segment), memory.item(Segment)
corner_of, segment_of = memory.element(Corner), memory.element(Segment)
