"""The overlay itself: from rings that may cross, touch, repeat and nest, to polygons that do not."""

from ..._native import boxes, memory, vec
from ..._native.keys import Slots
from ..bodies import poses
from . import noding
from .arrangement import Arrangement
from .noding import Noder


def overlay(
    first: list[list[complex]], second: list[list[complex]], rule: int, limit: int
) -> list[list[list[complex]]]:
    """Return each polygon as its outside and then its holes, with the inside to the left of every edge.

    No ring passes a corner twice, and rings touch only at corners that they share. `limit` is the most crossings.
    """
    graph = Arrangement()
    for ring in first:
        graph.add_ring(ring, 1, 0)
    for ring in second:
        graph.add_ring(ring, 0, 1)
    noder = Noder(graph, rule, max(poses.SLOP * graph.magnitude, poses.TINY), limit)
    graph.merge(noder.slop)
    sweeps = 1
    while not noder.run():
        sweeps += 1
        if sweeps > 4:  # a tangle at the scale of slop ends when slop outgrows it
            noder.slop *= 2
        graph.split()
        graph.merge(noder.slop)
    part_rings(graph, noder.found)
    return gather(graph, noder.found, noder.slop)


def part_rings(graph: Arrangement, found: Slots) -> int:
    """Where the way around a face comes back to a corner, close that loop as a ring of its own."""
    path = Slots()
    memory.ints(path.block, found.count)
    for k in range(found.count):
        index = memory.ints(found.block, 0)[k]
        while not graph.segment(index).traced:
            edge = graph.segment(index)
            edge.traced = True
            if path.count:
                graph.segment(memory.ints(path.block, 0)[path.count - 1]).follower = index
            path.add(index)
            graph.corner(edge.low + edge.high - noding.end_of(edge)).depth = path.count
            index, depth = edge.follower, graph.corner(noding.end_of(edge)).depth
            if depth:
                edge.follower = memory.ints(path.block, 0)[depth - 1]
                while path.count >= depth:
                    path.count -= 1
                    graph.corner(noding.end_of(graph.segment(memory.ints(path.block, 0)[path.count]))).depth = 0
    return 0


def gather(graph: Arrangement, found: Slots, slop: float) -> list[list[list[complex]]]:
    """The sweep met each ring first at its leftmost edge, and after the ring that bounds the face to its left."""
    polygons: list[list[list[complex]]] = []
    for k in range(found.count):
        index = memory.ints(found.block, 0)[k]
        edge = graph.segment(index)
        if edge.polygon:
            continue
        if edge.opens:
            polygons.append([])
        polygon = len(polygons) if edge.opens else graph.segment(edge.left_edge).polygon
        ring = ring_from(graph, index, polygon, slop)
        if not is_sliver(ring, slop) and (edge.opens or polygons[polygon - 1]):
            polygons[polygon - 1].append(ring)
    return list(filter(None, polygons))


def ring_from(graph: Arrangement, index: int, polygon: int, slop: float) -> list[complex]:
    """Return a ring's corners from its lowest, less those that lie along a straight edge and touch no other ring."""
    edge = graph.segment(index)
    kept = graph.corner(edge.low).point
    ring = [kept]
    if edge.opens:
        edge = graph.segment(edge.follower)
    while True:
        edge.polygon = polygon
        corner = graph.corner(noding.end_of(edge))
        edge = graph.segment(edge.follower)
        if edge.polygon:
            return ring
        run = graph.corner(noding.end_of(edge)).point - kept
        if corner.degree > 2 or abs(vec.cross(corner.point - kept, run)) >= slop / 8 * vec.largest(run):
            kept = corner.point
            ring.append(kept)


def is_sliver(ring: list[complex], slop: float) -> bool:
    origin = before = ring[0]
    area, box = 0.0, boxes.empty()
    for point in ring:
        area += vec.cross(before - origin, point - origin)
        box, before = boxes.union(box, boxes.around(point, 0.0, 0.0)), point
    return abs(area) <= slop * boxes.size(box)
