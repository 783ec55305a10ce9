"""Answers a navigator's questions, inside the world."""

from __future__ import annotations

import math
from typing import Any

from ..._geometry.bodies import structs
from ..._native import buffers, memory, vec
from ..._native.runtime import Block
from ..._values import vec2
from ..queries.context import QueryContext
from ..storage import rows
from ..storage.members import Members
from . import free_edges, graph_rows
from .astar import Search
from .free_space import FreeSpace
from .waypoints import Waypoints


class Pathfinder:
    def __init__(self, context: QueryContext, radius: float, mask: int) -> None:
        self.space = FreeSpace(context, radius, mask)
        self.store, self.search, self.waypoints = self.space.store, Search(self.space), Waypoints()
        self.following = Block()  # for each row of a batch, the next that has the same goal

    def path(self, start: complex, goal: complex, partial: bool) -> list[Any] | None:
        self.store.enter()
        try:
            self.space.refresh()
            first = free_edges.nearest_free(self.space, start, True)
            last = free_edges.nearest_free(self.space, goal, True)
            if not self.connects(first, last):
                if not partial:
                    return None
                last = self.nearest_reached(first, goal)
                if not self.connects(first, last):  # rounding can close in one direction what is open in the other
                    last = first
                    self.connects(first, last)
            outward = [0j]
            self.waypoints.trace(self.search, graph_rows.walker(self.search.walkers, 0), math.inf, outward)
            points = self.waypoints.with_margin(self.space.grid, [*outward, 0j])
        finally:
            self.store.leave()
        found = [vec2.of(points[0])]
        for k in range(1, len(points)):
            if points[k] != points[k - 1] or len(points) == 2:
                found.append(vec2.of(points[k]))
        return found

    def connects(self, start: complex, goal: complex) -> bool:
        self.search.begin()
        self.search.add_walker(start, 0)
        self.search.run(goal)
        return self.search.reached > 0

    def nearest_reached(self, start: complex, goal: complex) -> complex:
        """Return the point nearest to a goal that has a way from `start`. It lies on the outline of the free space."""
        search, whole = self.search, vec.length(goal - start)
        reach = min(whole, max(4 * free_edges.first_reach(self.space, goal), whole / 64))
        while True:
            points = free_edges.outline_near(self.space, goal, reach)
            search.begin()
            for _, x, y in points:
                search.add_walker(vec.of(x, y), 0)
            search.run(start)
            for k in range(search.walker_count):
                if graph_rows.walker(search.walkers, k).label >= 0:
                    return graph_rows.walker(search.walkers, k).point
            if reach >= whole:
                return start
            reach = min(whole, 4 * reach)

    def outline(self) -> list[list[complex]]:
        self.store.enter()
        try:
            self.space.refresh()
            return free_edges.outline(self.space)
        finally:
            self.store.leave()

    def steer(self, members: Members, chosen: Any, goals: Any, distances: Any, motions: Any) -> int:
        """Replace the motion of each row that has a way to its goal. The views are flat, and have been checked."""
        count = len(members.colliders if chosen is None else chosen)
        if members.store is not self.store:
            raise ValueError("via is a navigator of another world; make one with this batch's world.navigator(radius)")
        if len(goals) != 2 * count or len(distances) != count or len(motions) != 2 * count:
            raise ValueError("the views do not fit the batch")
        points, lengths, out = buffers.doubles(goals), buffers.doubles(distances), buffers.doubles(motions)
        self.store.enter()
        try:
            self.space.refresh()
            slots, bodies = members.slots_of(chosen), structs.bodies(self.store.bodies, 0)
            traits, following = rows.traits(self.store.traits, 0), memory.ints(self.following, count)
            for goal, row in self.group(points, count).items():
                self.search.begin()
                while row >= 0:
                    if slots[row] >= 0 and traits[slots[row]].flags & rows.ENABLED and lengths[row] != 0:
                        position = bodies[slots[row]].position
                        self.search.add_walker(free_edges.nearest_free(self.space, position, False), row)
                    row = following[row]  # noqa: PLW2901
                if self.search.walker_count:
                    self.search.run(free_edges.nearest_free(self.space, goal, True))
                for k in range(self.search.walker_count):
                    walker = graph_rows.walker(self.search.walkers, k)
                    if walker.label >= 0:
                        motion = self.step(walker, bodies[slots[walker.row]].position, lengths[walker.row])
                        out[2 * walker.row], out[2 * walker.row + 1] = motion.real + 0.0, motion.imag + 0.0
        finally:
            self.store.leave()
        return 0

    def group(self, points: list[float], count: int) -> dict[complex, int]:
        """Chain the rows that share a goal, and return the first row for each goal."""
        following, firsts = memory.ints(self.following, count), {}  # type: ignore[var-annotated]
        end = count
        for row in range(count - 1, -1, -1):
            following[row] = row + 1
            if row == 0 or points[2 * row] != points[2 * row - 2] or points[2 * row + 1] != points[2 * row - 1]:
                goal = vec.of(points[2 * row], points[2 * row + 1])
                following[end - 1] = firsts.get(goal, -1)
                firsts[goal] = end = row
        return firsts

    def step(self, walker: graph_rows.Walker, position: complex, distance: float) -> complex:
        """Return the motion along a walker's way, which starts at the free point nearest to `position`."""
        corner, length = self.space.corner(graph_rows.label(self.search.labels, walker.label).corner), abs(distance)
        ahead = vec.along(corner.center, walker.leaving, corner.radius) - walker.point
        straight = vec.length(ahead)
        if straight > length:
            motion = vec.scale(vec.of(ahead.real / straight, ahead.imag / straight), length)
        else:
            self.waypoints.trace(self.search, walker, length, None)
            motion = self.waypoints.farthest_in_sight(self.space.grid, length) - walker.point
        if not vec.is_zero(walker.point - position):
            motion += walker.point - position
            if vec.length(motion) > length:
                motion = vec.scale(vec.unit(motion), length)
        return motion if distance > 0 or vec.is_zero(motion) else vec.scale(vec.unit(motion), distance)
