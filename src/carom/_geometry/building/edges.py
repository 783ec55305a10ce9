# header only
"""The record of an edge: a C struct when compiled."""

from ..._native import int32_t, memory


class Edge:
    """An edge of an outline, as the sweep over rising y sees it."""

    low = high = normal = 0j
    opens = False  # the inside is on its +x side
    doubled = False  # another edge lies along it
    partner = 0  # the edge that closes the trapezoid it has opened, or -1
    since = 0.0  # where that trapezoid starts
    height = int32_t()  # in the skip list; 0 when it is not listed
    segment = int32_t()  # in an overlay, the segment that has this place in the list


edges, edge_of = memory.view(Edge), memory.element(Edge)
