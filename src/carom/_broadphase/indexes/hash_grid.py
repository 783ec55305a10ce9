"""A hierarchical hash grid. It answers queries, and holds what is at rest.

Each box is linked into the one cell that holds its centre, on a subgrid whose cells are at least its size. Cells are
hashed, so the grid has no edges and empty space costs nothing. An update is a few pointer changes.
"""

import math

from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..proxies import proxy, sampling
from ..proxies.proxy_array import ProxyArray
from . import cells, packed_grid
from .index import Index
from .packed_grid import Pack

LEVELS = 24  # each has cells four times as wide as the last
FEWEST_PACKED = 16


class HashGrid(Index):
    def __init__(self, proxies: ProxyArray, cell_size: float) -> None:
        self.proxies = proxies
        self.fixed = cell_size  # 0 to size the cells by what is in them
        self.members, self.subgrids, self.hierarchies, self.heads = Block(), Block(), Block(), Block()
        self.slots, self.room = Block(), Block()
        self.packs: dict[int, Pack] = {}  # by subgrid
        self.count = self.used = self.updated = 0
        self.mask = 63
        memory.ints(self.heads, 64)
        cells.hierarchy(self.hierarchies, proxy.GROUPS)

    def update(self, slot: int) -> int:
        member = cells.member(self.members, slot)
        group = memory.octets(self.proxies.groups, 0)[slot]
        if group == 0:
            return self.leave(slot)
        box = boxes.boxes(self.proxies.boxes, 0)[slot]
        hierarchy = cells.hierarchy(self.hierarchies, group)
        size = boxes.size(box)
        if hierarchy.count == 0:
            hierarchy.cell = self.fixed if self.fixed > 0 else max(2 * size, 1e-60)
            hierarchy.sized_count = 0
        level, cell = 0, hierarchy.cell
        while cell < size and level < LEVELS - 1:
            level, cell = level + 1, cell * 4
        home = group * LEVELS + level
        subgrid = cells.subgrid(self.subgrids, home)
        if member.home != home:
            self.leave(slot)
            self.join(slot, home, cell)
        center, half = boxes.center(box), boxes.half(box)
        subgrid.extent = boxes.union(subgrid.extent, boxes.around(center, 0.0, 0.0))
        subgrid.half = vec.of(max(subgrid.half.real, half.real), max(subgrid.half.imag, half.imag))
        subgrid.packed, subgrid.searches = False, 0
        hierarchy.updates += 1
        self.updated |= num.bit(group)
        key = cell_key(num.floor(center.real * subgrid.scale), num.floor(center.imag * subgrid.scale))
        if member.home != home or member.cell != key:
            if member.home:
                self.unlink(slot)
            member.home, member.cell = home, key
            self.link(slot)
        return 0

    def join(self, slot: int, home: int, cell: float) -> int:
        members, subgrid = cells.members(self.members, 0), cells.subgrid(self.subgrids, home)
        hierarchy = cells.hierarchy(self.hierarchies, home // LEVELS)
        if subgrid.count == 0:
            subgrid.extent, subgrid.half, subgrid.scale = boxes.empty(), vec.of(0.0, 0.0), 1 / cell
            hierarchy.levels |= num.bit(home % LEVELS)
            self.used |= num.bit(home // LEVELS)
        members[slot].previous_peer, members[slot].next_peer = 0, subgrid.first
        if subgrid.first:
            members[subgrid.first - 1].previous_peer = slot + 1
        subgrid.first = slot + 1
        subgrid.count += 1
        hierarchy.count += 1
        self.count += 1
        return 0

    def leave(self, slot: int) -> int:
        members = cells.members(self.members, 0)
        home = members[slot].home
        if home == 0:
            return 0
        self.unlink(slot)
        subgrid, hierarchy = cells.subgrid(self.subgrids, home), cells.hierarchy(self.hierarchies, home // LEVELS)
        before, after = members[slot].previous_peer, members[slot].next_peer
        if before:
            members[before - 1].next_peer = after
        else:
            subgrid.first = after
        if after:
            members[after - 1].previous_peer = before
        members[slot].home = 0
        subgrid.packed, subgrid.searches = False, 0
        subgrid.count -= 1
        hierarchy.count -= 1
        self.count -= 1
        if subgrid.count == 0:
            subgrid.packings = 0
            hierarchy.levels ^= num.bit(home % LEVELS)
        if hierarchy.count == 0:
            self.used ^= num.bit(home // LEVELS)
        return 0

    def link(self, slot: int) -> int:
        members, heads = cells.members(self.members, 0), memory.ints(self.heads, 0)
        bucket = bucket_of(members[slot].cell, members[slot].home) & self.mask
        members[slot].previous, members[slot].next = 0, heads[bucket]
        if heads[bucket]:
            members[heads[bucket] - 1].previous = slot + 1
        heads[bucket] = slot + 1
        return 0

    def unlink(self, slot: int) -> int:
        members = cells.members(self.members, 0)
        before, after = members[slot].previous, members[slot].next
        if before:
            members[before - 1].next = after
        else:
            memory.ints(self.heads, 0)[bucket_of(members[slot].cell, members[slot].home) & self.mask] = after
        if after:
            members[after - 1].previous = before
        return 0

    def rebalance(self) -> int:
        if self.count > self.mask:
            self.rehash()
        groups = self.used
        while groups:
            group = num.lowest_bit(groups)
            groups &= groups - 1
            hierarchy = cells.hierarchy(self.hierarchies, group)
            grown = hierarchy.count > 2 * hierarchy.sized_count or 4 * hierarchy.count < hierarchy.sized_count
            if grown or hierarchy.updates > 16 * hierarchy.count + 2048:
                self.resize(group)
        return 0

    def rehash(self) -> int:
        size = 64
        while size < 2 * self.count:
            size *= 2
        heads = memory.ints(self.heads, size)
        members = cells.members(self.members, 0)
        self.mask = size - 1
        for bucket in range(size):
            heads[bucket] = 0
        for group in range(proxy.GROUPS):
            for level in range(LEVELS if self.used & num.bit(group) else 0):
                if cells.hierarchy(self.hierarchies, group).levels & num.bit(level):
                    slot = cells.subgrid(self.subgrids, group * LEVELS + level).first
                    while slot:
                        self.link(slot - 1)
                        slot = members[slot - 1].next_peer
        return 0

    def resize(self, group: int) -> int:
        """Look at a group's boxes again, and move them to cells of a better size if theirs are far off."""
        hierarchy = cells.hierarchy(self.hierarchies, group)
        cells.subgrid(self.subgrids, (group + 1) * LEVELS)
        slots, members = memory.words(self.slots, hierarchy.count), cells.members(self.members, 0)
        count = 0
        for level in range(LEVELS):
            slot = cells.subgrid(self.subgrids, group * LEVELS + level).first
            while slot:
                slots[count] = slot - 1
                count += 1
                slot = members[slot - 1].next_peer
        box = boxes.boxes(self.proxies.boxes, 0)
        size = sampling.typical_size(box, slots, count, self.room)
        cell = max(2 * size, 1.25 * sampling.typical_spacing(box, slots, count, self.room))
        if self.fixed == 0 and not 0.6 * cell < hierarchy.cell < 1.6 * cell:
            for k in range(count):
                self.leave(slots[k])
            hierarchy.cell = cell
            hierarchy.count += 1  # keeps `update` from taking the group for a new one
            for k in range(count - 1, -1, -1):
                if memory.octets(self.proxies.groups, 0)[slots[k]] == group:  # else its own update is still to come
                    self.update(slots[k])
            hierarchy.count -= 1
        hierarchy.sized_count, hierarchy.updates = hierarchy.count, 0
        return 0

    def expect(self, wanted: int, searches: int) -> int:
        wanted &= self.used
        while wanted:
            group = num.lowest_bit(wanted)
            wanted &= wanted - 1
            levels = cells.hierarchy(self.hierarchies, group).levels
            while levels:
                home = group * LEVELS + num.lowest_bit(levels)
                levels &= levels - 1
                subgrid = cells.subgrid(self.subgrids, home)
                subgrid.searches += searches
                # Packing costs a search for every few boxes. A subgrid that keeps changing must earn that each time.
                if (
                    not subgrid.packed
                    and subgrid.count >= FEWEST_PACKED
                    and subgrid.searches > subgrid.count >> (5 - subgrid.packings)
                ):
                    self.pack(home)
        return 0

    def pack(self, home: int) -> int:
        subgrid = cells.subgrid(self.subgrids, home)
        subgrid.searches, subgrid.packings = 0, min(subgrid.packings + 1, 4)
        pack: Pack = self.packs.setdefault(home, Pack())
        subgrid.packed = pack.fill(subgrid, cells.members(self.members, 0), boxes.boxes(self.proxies.boxes, 0))
        return 0

    def search(self, probe: boxes.Probe, wanted: int, found: Keys) -> int:
        wanted &= self.used
        while wanted:
            group = num.lowest_bit(wanted)
            wanted &= wanted - 1
            levels = cells.hierarchy(self.hierarchies, group).levels
            while levels:
                home = group * LEVELS + num.lowest_bit(levels)
                subgrid = cells.subgrid(self.subgrids, home)
                if subgrid.packed:
                    packed_grid.search(subgrid, probe, found)
                else:
                    search_subgrid(self, home, probe, found)
                levels &= levels - 1
        return 0

    def stride(self, wanted: int) -> float:
        wanted &= self.used
        length, most = math.inf, 0
        while wanted:
            hierarchy = cells.hierarchy(self.hierarchies, num.lowest_bit(wanted))
            wanted &= wanted - 1
            if hierarchy.count > most:
                length, most = 2 * hierarchy.cell, hierarchy.count
        return length

    def extent(self, wanted: int) -> boxes.Box:
        wanted &= self.used
        whole = boxes.empty()
        while wanted:
            group = num.lowest_bit(wanted)
            wanted &= wanted - 1
            levels = cells.hierarchy(self.hierarchies, group).levels
            while levels:
                subgrid = cells.subgrid(self.subgrids, group * LEVELS + num.lowest_bit(levels))
                levels &= levels - 1
                half = vec.largest(subgrid.half)
                margin = half + 1e-15 * (boxes.magnitude(subgrid.extent) + half)  # covers the rounding of both
                whole = boxes.union(whole, boxes.grown(subgrid.extent, margin))
        return whole


def cell_key(column: int, row: int) -> int:
    return num.pair(num.low32(row), num.low32(column))


def bucket_of(key: int, home: int) -> int:
    """Scatter the rows, and keep the cells of a row side by side in memory."""
    row = num.wide(num.low32(num.wide(num.low32(key >> 32)) + home * 7919))
    return num.low32((row * 1540483477 >> 16) + num.low32(key & 0x7FFFFFFF))


def search_subgrid(grid: HashGrid, home: int, probe: boxes.Probe, found: Keys) -> int:
    subgrid = cells.subgrid(grid.subgrids, home)
    # Where the centres can be; the factor covers the rounding of centres and sizes.
    half_x = subgrid.half.real + 1e-15 * (abs(probe.min_x) + abs(probe.max_x) + subgrid.half.real)
    half_y = subgrid.half.imag + 1e-15 * (abs(probe.min_y) + abs(probe.max_y) + subgrid.half.imag)
    min_x, max_x = max(probe.min_x - half_x, subgrid.extent.min_x), min(probe.max_x + half_x, subgrid.extent.max_x)
    min_y, max_y = max(probe.min_y - half_y, subgrid.extent.min_y), min(probe.max_y + half_y, subgrid.extent.max_y)
    if min_x > max_x or min_y > max_y:
        return 0
    members, box = cells.members(grid.members, 0), boxes.boxes(grid.proxies.boxes, 0)
    scale, across = subgrid.scale, probe.across
    columns, rows = (max_x - min_x) * scale + 1, (max_y - min_y) * scale + 1
    width = probe.width + abs(across.real) * half_x + abs(across.imag) * half_y
    banded = abs(across.real) > 1e-3 and columns > 2 and rows > 2
    if (
        min(columns, 2 * width * scale / abs(across.real) + 2 + columns / rows) if banded else columns
    ) * rows > subgrid.count:
        slot = subgrid.first
        while slot:
            if boxes.meets(probe, box[slot - 1]):
                found.add(slot - 1)
            slot = members[slot - 1].next_peer
        return 0

    # List every cell's chain first and then walk them side by side, so that their cache misses overlap.
    heads = memory.ints(grid.heads, 0)
    first, last = num.floor(min_x * scale), num.floor(max_x * scale)
    row, last_row = num.floor(min_y * scale), num.floor(max_y * scale)
    slope = spread = offset = 0.0
    if banded:
        slope, offset = across.imag / (across.real * scale), probe.middle / across.real
        spread = (width + 1e-12 * abs(probe.middle)) / abs(across.real) + 0.51 * abs(slope)
    chains, queue = 0, memory.keys(found.queue, 0)
    while row <= last_row:
        if banded:
            middle = offset - slope * (row + 0.5)
            first = num.floor(max(min_x, middle - spread) * scale)
            last = num.floor(min(max_x, middle + spread) * scale)
        queue = memory.keys(found.queue, chains + 2 * max(0, last - first + 1))
        for column in range(first, last + 1):
            key = cell_key(column, row)
            slot = heads[bucket_of(key, home) & grid.mask]
            queue[chains], queue[chains + 1] = slot, key
            chains += 2 * (slot != 0)
            cells.prefetch(members, box, max(slot, 1) - 1)
        row += 1
    while chains:
        out, count = memory.keys(found.block, found.count + chains), found.count
        alive = 0
        for k in range(0, chains, 2):
            slot, key = num.second(queue[k]) - 1, queue[k + 1]
            met = boxes.in_box(probe, box[slot]) & (probe.width == 0 or boxes.in_band(probe, box[slot]))
            out[count] = slot
            count += met & (members[slot].cell == key) & (members[slot].home == home)
            queue[alive], queue[alive + 1] = members[slot].next, key
            alive += 2 * (members[slot].next != 0)
            cells.prefetch(members, box, max(members[slot].next, 1) - 1)
        chains, found.count = alive, count
    return 0
