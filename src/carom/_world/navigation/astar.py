# cython: nonecheck=False
"""A* over the tangent graph, from one source to any number of walkers."""

from __future__ import annotations

import math

from ..._native import boxes, runtime, vec
from ..._native.runtime import Block
from . import corners, graph_rows, tangent_fans, walls
from .corners import Corner, Fan
from .free_space import FreeSpace

SAME = 1 - 1e-11  # a way is shorter than another only below this share of it
CROWD = 16  # so many walkers pay for lists of the walls between corners and cells


class Search:
    """Call `begin`, `add_walker` for each point, and `run`. A walker with no way to it keeps the label -1."""

    def __init__(self, space: FreeSpace) -> None:
        self.space = space
        self.labels, self.heap, self.walkers = Block(), Block(), Block()
        self.number = 0
        self.begin()

    def begin(self) -> None:
        self.number += 1
        self.grid = self.space.grid
        self.label_count = self.heap_count = self.walker_count = self.reached = 0
        self.box, self.longest = boxes.empty(), 0.0  # round the walkers; and no walker's way is longer

    def add_walker(self, point: complex, row: int) -> int:
        walker, cell = graph_rows.walker(self.walkers, self.walker_count), self.grid.cell(self.grid.cell_at(point))
        walker.point, walker.row, walker.cost, walker.label = point, row, math.inf, -1
        walker.following = cell.walker if cell.searched == self.number else -1
        cell.walker, cell.searched = self.walker_count, self.number
        self.box = boxes.union(self.box, boxes.around(point, 0.0, 0.0))
        self.walker_count += 1
        return 0

    def run(self, source: complex) -> int:
        corner = self.space.corner(0)
        if not vec.is_zero(corner.center - source):
            corner.left = None
        corner.center = source
        corner.free_arcs(self.grid)
        label = graph_rows.label(self.labels, 0)
        label.corner, label.parent, label.side, label.room, label.beaten = 0, -1, 1.0, corners.TURN, False
        label.cost = label.angle = 0.0
        self.label_count = 1
        self.push(graph_rows.queued(0.0, 0))
        while self.heap_count:
            first = self.pop()
            if self.reached == self.walker_count and first.key >= self.longest:
                break
            if not graph_rows.label(self.labels, first.label).beaten:
                self.expand(first.label)
        return 0

    def expand(self, number: int) -> int:
        label = graph_rows.label(self.labels, number)
        corner, cost, angle, side, room = (
            self.space.corner(label.corner),
            label.cost,
            label.angle,
            label.side,
            label.room,
        )
        fan = tangent_fans.fan_of(self.space, corner, side)
        self.offer_to_cells(number, corner, fan)
        for k in range(fan.tangent_count):
            tangent = graph_rows.tangent(fan.tangents, k)
            turn = corners.turn_of(side * (tangent.angle - angle))
            if turn <= room + corners.FUZZ:
                self.relax(number, tangent, cost + corner.radius * max(turn, 0.0) + tangent.length)
        return runtime.poll()

    def relax(self, parent: int, tangent: graph_rows.Tangent, cost: float) -> int:
        """Queue the way along a tangent, unless a known way to the same arc is as good. Drop those that it beats."""
        corner = self.space.corner(tangent.corner)
        corner.free_arcs(self.grid)
        arc = corner.arc_at(tangent.arriving_angle)
        if arc < 0:
            return 0
        at, width = corners.turn_of(tangent.arriving_angle - corner.start_of(arc)), corner.width_of(arc)
        if corner.searched != self.number:
            corner.searched, corner.labels = self.number, -1
        number, before = corner.labels, -1
        while number >= 0:
            other = graph_rows.label(self.labels, number)
            if other.arc == arc:
                turn = other.side * (at - other.at)
                if width == corners.TURN:
                    turn = corners.turn_of(turn + 0.5 * width) - 0.5 * width
                around = corner.radius * abs(turn)
                leads = other.side == tangent.side and turn >= -corners.FUZZ
                if other.cost + around + corner.slack < cost * SAME or (leads and (other.cost + around) * SAME <= cost):
                    return 0
                other.beaten = cost + around + corner.slack < other.cost * SAME
            if not other.beaten:
                before = number
            elif before < 0:
                corner.labels = other.following
            else:
                graph_rows.label(self.labels, before).following = other.following
            number = other.following
        label = graph_rows.label(self.labels, self.label_count)
        label.corner, label.arc, label.parent, label.beaten = tangent.corner, arc, parent, False
        label.leaving, label.normal, label.side = tangent.leaving, tangent.arriving, tangent.side
        label.cost, label.angle, label.at = cost, tangent.arriving_angle, at
        # No shortest way goes more than half way round a circle that is free all round.
        label.room = 0.5 * width if width == corners.TURN else width - at if tangent.side > 0 else at
        label.following, corner.labels = corner.labels, self.label_count
        self.label_count += 1
        point = vec.along(corner.center, label.normal, corner.radius)
        return self.push(graph_rows.queued(cost + boxes.gap(self.box, boxes.around(point, 0.0, 0.0)), corner.labels))

    def offer_to_cells(self, number: int, corner: Corner, fan: Fan) -> int:
        """Offer a label to the walkers in the cells that the rest of its arc can see."""
        label, sightings = graph_rows.label(self.labels, number), graph_rows.sightings(fan.sightings, 0)
        low, high = -math.inf, math.inf
        if number and corner.width_of(label.arc) != corners.TURN:
            if label.side > 0:
                low = corner.start_of(label.arc) + label.at - corners.FUZZ
            else:
                high = corner.start_of(label.arc) + label.at + corners.FUZZ
        for k in range(fan.sighting_count):
            sighting = graph_rows.sighting_of(sightings, k)
            if sighting.high < low or sighting.low > high or self.grid.cell(sighting.cell).searched != self.number:
                continue
            if sighting.count == graph_rows.UNLISTED and self.walker_count >= CROWD:
                tangent_fans.list_screens(self.grid, corner, label.side, fan, sighting)
            if sighting.count != graph_rows.HIDDEN:
                self.offer(number, label, corner, fan, sighting)
        return 0

    def offer(
        self, number: int, label: graph_rows.Label, corner: Corner, fan: Fan, sighting: graph_rows.Sighting
    ) -> int:
        walkers, radius, side = graph_rows.walkers(self.walkers, 0), corner.radius, label.side
        index, inside = self.grid.cell(sighting.cell).walker, -2 * radius * corner.slack  # beside a sector, it can be
        while index >= 0:
            walker = graph_rows.walker_of(walkers, index)
            index, between, spare = walker.following, walker.point - corner.center, walker.cost * SAME - label.cost
            squared = vec.squared(between) - radius * radius
            if spare <= 0 or squared >= spare * spare or squared < inside:
                continue
            ahead = walls.tangent(between, -side * radius)
            leaving, length, turn = vec.scale(vec.left(ahead), -side), math.sqrt(max(0.0, squared)), 0.0
            if label.room < 3.142 and side * vec.cross(label.normal, leaving) < -1e-3:  # it is behind the label
                continue
            if tangent_fans.is_screened(
                self.grid, fan, sighting, vec.along(corner.center, leaving, radius), ahead, length
            ):
                continue
            if number:
                turn = corners.turn_of(side * (walls.angle_of(leaving) - label.angle))
            extra = radius * max(turn, 0.0) + length
            if turn <= label.room + corners.FUZZ and extra < spare:
                walker.cost, walker.leaving = label.cost + extra, leaving
                self.reached += walker.label < 0
                walker.label, self.longest = number, max(self.longest, walker.cost)
        return 0

    def push(self, item: graph_rows.Queued) -> int:
        heap, at = graph_rows.queue(self.heap, self.heap_count + 1), self.heap_count
        while at and graph_rows.precedes(item, heap[(at - 1) >> 1]):
            heap[at] = heap[(at - 1) >> 1]
            at = (at - 1) >> 1
        heap[at] = item
        self.heap_count += 1
        return 0

    def pop(self) -> graph_rows.Queued:
        heap, at = graph_rows.queue(self.heap, 0), 0
        self.heap_count -= 1
        first, last = heap[0], heap[self.heap_count]
        while 2 * at + 1 < self.heap_count:
            child = 2 * at + 1
            if child + 1 < self.heap_count and graph_rows.precedes(heap[child + 1], heap[child]):
                child += 1
            if not graph_rows.precedes(heap[child], last):
                break
            heap[at] = heap[child]
            at = child
        heap[at] = last
        return first
