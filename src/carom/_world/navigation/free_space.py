# cython: nonecheck=False
"""The walls and corners of a world's static solids, kept in step with the world."""

from __future__ import annotations

from typing import Any

from ..._broadphase.proxies import proxy
from ..._geometry.bodies import poses, structs
from ..._geometry.overlap import overlap
from ..._native import boxes, memory, num, runtime, vec
from ..queries.context import QueryContext
from ..storage import rows
from .corners import Corner
from .wall_grid import WallGrid

THINNEST = 4096.0  # slops. A wall must have some thickness, or a point would pass through its seams


class FreeSpace:
    """Walls and corners are found by their geometry, so an edit touches only those that it really changes."""

    def __init__(self, context: QueryContext, radius: float, mask: int) -> None:
        self.context, self.radius, self.mask = context, radius, mask
        self.store = self.context.store
        self.clear()

    def clear(self) -> int:
        self.grid = WallGrid()
        self.corners: list[Any] = [Corner(0j, 0.0)]  # the first is the source of a search
        self.corner_numbers: dict[Any, int] = {}
        self.wall_numbers: dict[Any, int] = {}
        self.edges: dict[int, list[Any]] = {}  # the keys of the walls of each slot
        self.spare_corners: list[int] = []
        self.spare_walls: list[int] = []
        self.read = -1  # so many entries of the store's log
        self.planned = self.strays = 0  # the walls that the grid was laid out for, and those added outside it
        self.sound = True
        return 0

    def corner(self, number: int) -> Corner:
        found: Corner = self.corners[number]
        return found

    def static_groups(self) -> int:
        groups = num.low32(0)
        for index in range(1, proxy.GROUPS):
            if self.store.proxies.used & num.bit(index) and proxy.group(self.store.proxies.filters, index).static:
                groups |= num.bit(index)
        return groups

    def blocks(self, slot: int) -> bool:
        return self.store.is_static_solid(slot) and rows.trait(self.store.traits, slot).layer & self.mask != 0

    def is_in_solid(self, point: complex) -> bool:
        """Say whether a point lies in a solid. Deep in one, it is clear of all the walls."""
        context = self.context
        context.begin(self.mask, False)
        context.wanted &= self.static_groups()
        poses.place_point(context.body, point)
        context.admit(poses.sweeping(boxes.around(point, 0.0, 0.0), vec.of(0.0, 0.0)))
        for k in range(context.found.count):
            body = structs.body(self.store.bodies, context.found_at(k))
            if overlap.overlaps(context.body, body, context.scratch.points):
                return True
        return False

    def refresh(self) -> int:
        """Catch up with the world. Call it inside the world, before any search."""
        if not self.sound:  # an edit was interrupted
            self.clear()
        store, log = self.store, self.store.static_log
        if not log.on:
            for slot in range(store.proxies.count):
                log.note(slot, store.is_static_solid(slot), store.capacity)
            log.on = True
        # The log hears of a slot when the index does. Only static ones are indexed here, so look for those that were.
        store.resolve_auto_index()
        store.sync(0, num.low32(~(self.static_groups() | 1)))
        stale, static = memory.ints(store.stale.block, 0), memory.octets(log.static, store.capacity)
        for k in range(store.stale.count):
            if static[stale[k]]:
                log.note(stale[k], False, store.capacity)
        if self.read == log.dropped + log.slots.count:
            return 0
        if self.read < log.dropped:
            changed = {*self.edges, *range(store.proxies.count)}
        else:
            changed = set()
            for k in range(self.read - log.dropped, log.slots.count):
                changed.add(memory.ints(log.slots.block, 0)[k])
        self.sound = False
        self.update(changed)
        self.read, self.sound = log.dropped + log.slots.count, True
        return 0

    def update(self, changed: set[int]) -> int:
        old: list[Any] = []
        added: list[int] = []
        for slot in changed:
            old.extend(self.edges.pop(slot, ()))
            if self.blocks(slot):
                keys = self.edges[slot] = edges_of(structs.body(self.store.bodies, slot), self.radius)
                for key in keys:
                    self.hold(key, added)
            runtime.poll()
        self.grid.clock += 1
        for key in old:
            self.release(key)
        count = len(self.wall_numbers)
        if count > 2 * self.planned or 4 * count < self.planned or 8 * self.strays > self.planned + 64:
            return self.lay_out()
        for number in added:
            self.grid.insert(number)
            self.uncut(number)
        return 0

    def lay_out(self) -> int:
        self.grid.lay_out([point for key in self.wall_numbers for point in key[:2]], 2 * self.radius)
        for number in self.wall_numbers.values():
            self.grid.insert(number)
            runtime.poll()
        for number in self.corner_numbers.values():
            self.corner(number).arc_count = -1
        self.planned, self.strays = len(self.wall_numbers), 0
        return 0

    def hold(self, key: Any, added: list[int]) -> int:
        number = self.wall_numbers.get(key, -1)
        if number >= 0:
            self.grid.wall(number).uses += 1
            return 0
        number = self.spare_walls.pop() if self.spare_walls else len(self.wall_numbers)
        self.wall_numbers[key], wall = number, self.grid.new_wall(number)
        wall.start, wall.end, wall.radius, wall.first, wall.last, wall.slop = key
        wall.axis, wall.length, wall.uses = vec.unit(wall.end - wall.start), vec.length(wall.end - wall.start), 1
        wall.start_corner = self.hold_corner(wall.start, wall.radius)
        wall.end_corner = self.hold_corner(wall.end, wall.radius)
        self.strays += not self.grid.holds(wall.start)
        added.append(number)
        return 0

    def hold_corner(self, center: complex, radius: float) -> int:
        key = center, radius
        number = self.corner_numbers.get(key, -1)
        if number < 0:
            if not self.spare_corners:
                self.spare_corners.append(len(self.corners))
                self.corners.append(None)
            number = self.corner_numbers[key] = self.spare_corners.pop()
            self.corners[number] = Corner(center, radius)
        corner = self.corner(number)
        corner.uses += 1
        return number

    def release(self, key: Any) -> int:
        number = self.wall_numbers[key]
        wall = self.grid.wall(number)
        wall.uses -= 1
        if wall.uses == 0:
            self.grid.remove(number)
            self.uncut(number)
            self.release_corner(wall.start_corner)
            self.release_corner(wall.end_corner)
            self.spare_walls.append(self.wall_numbers.pop(key))
        return 0

    def release_corner(self, number: int) -> int:
        corner = self.corner(number)
        corner.uses -= 1
        if corner.uses == 0:
            self.spare_corners.append(self.corner_numbers.pop((corner.center, corner.radius)))
            self.corners[number] = None
        return 0

    def uncut(self, number: int) -> int:
        """Forget the free arcs of the corners near a wall that has come or gone."""
        wall = self.grid.wall(number)
        near = self.grid.gather(self.grid.beam(wall.start, wall.axis, wall.length, wall.radius, 0.0))
        for k in range(self.grid.near.count):
            other = self.grid.wall(near[k])
            self.corner(other.start_corner).arc_count = self.corner(other.end_corner).arc_count = -1
        return 0


def edges_of(body: structs.Body, radius: float) -> list[Any]:
    """Return the key of each wall of a body: its first six fields, in the order that `hold` reads them."""
    geometry, slop = body.geometry, poses.slop_of(body) + poses.SLOP * radius
    keys, thinnest = [], THINNEST * poses.slop_of(body)
    for node in range(geometry.nodes[0].skip):
        if geometry.nodes[node].piece < 0:
            continue
        piece = structs.piece_of(geometry, geometry.nodes[node].piece)
        points = []
        for k in range(piece.first, piece.first + piece.count):
            points.append(vec.rotate(geometry.arcs[k].point, body.rotation) + body.position + vec.of(0.0, 0.0))
        grown = max(radius + piece.radius, thinnest)
        if piece.corners == 0:
            first = vec.rotate(geometry.arcs[piece.first + 2].normal, body.rotation)
            last = vec.rotate(geometry.arcs[piece.first + 3].normal, body.rotation)
            keys.append((points[0], points[0], grown, first, last, slop))
            keys.append((points[0], points[1], max(radius, thinnest), 0j, 0j, slop))
            keys.append((points[3], points[0], max(radius, thinnest), 0j, 0j, slop))
            continue
        for k in range(piece.count if piece.corners > 2 else 1):
            keys.append((points[k], points[(k + 1) % piece.count], grown, 0j, 0j, slop))
    return keys
