# header only
"""The records of the tangent graph and of its search: C structs when compiled.

A path goes round a corner on one `side`: 1 if its angle about the corner grows, and -1 if it shrinks.
"""

from typing import NamedTuple

from ..._native import int32_t, int64_t, memory

# Sighting.count
UNLISTED = -1
HIDDEN = -2  # one wall hides all of the cell
UNBOUNDED = -3  # the cell has no end, so it has no list


class Cell:
    walls = int32_t()  # its first `Entry`; 0 for none
    sighting = int32_t()  # its place in the fan that `listed` names
    walker = int32_t()  # its first `Walker` in the search that `searched` names
    edited = listed = searched = int64_t()


class Entry:
    wall = following = int32_t()


class Beam(NamedTuple):
    """In units of cells: a segment whose half width is `pad` at its origin, and grows by `slope` along it."""

    origin: complex
    ahead: complex
    length: float
    pad: float
    slope: float


class Run(NamedTuple):
    """Rows or columns, as the arguments of `range`."""

    first: int
    stop: int
    step: int


class Tangent:
    """A clear segment that leaves one corner, and meets another, without a bend."""

    leaving = arriving = 0j  # the normals of the two corners
    angle = arriving_angle = length = side = 0.0
    corner = 0


class Sighting:
    """A cell that the rays which leave a corner between two angles may reach."""

    cell = 0
    low = high = 0.0
    first = count = int32_t()  # its fan's `screens` from `first` on are the walls that may hide part of the cell


class Label:
    """A way from the search's source to a point of a corner."""

    leaving = normal = 0j  # the normals of the parent's corner and of this one
    cost = angle = side = 0.0
    at = room = 0.0  # the angle from the start of the free arc, and how far the path may go on round it
    corner = arc = parent = following = 0
    beaten = False


class Queued(NamedTuple):
    key: float = 0.0
    label: int = 0


class Walker:
    """A point to which the search looks for the shortest way."""

    point = leaving = 0j  # `leaving` is the normal at which the way leaves the corner of `label`
    cost = 0.0
    label = following = row = 0


cells, cell_of = memory.view(Cell), memory.element(Cell)
entries, entry = memory.view(Entry), memory.item(Entry)
tangent = memory.item(Tangent)
sightings, sighting, sighting_of = memory.view(Sighting), memory.item(Sighting), memory.element(Sighting)
label = memory.item(Label)
queue = memory.view(Queued)
walkers, walker, walker_of = memory.view(Walker), memory.item(Walker), memory.element(Walker)


def beam(origin: complex, ahead: complex, length: float, pad: float, slope: float) -> Beam:
    return Beam(origin, ahead, length, pad, slope)


def run(first: int, stop: int, step: int) -> Run:
    return Run(first, stop, step)


def queued(key: float, label: int) -> Queued:
    return Queued(key, label)


def precedes(a: Queued, b: Queued) -> bool:
    return a.key < b.key or (a.key == b.key and a.label < b.label)
