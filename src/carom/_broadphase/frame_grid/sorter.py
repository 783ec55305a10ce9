"""Drives the lanes through a frame's counting sort, and sizes its cells from what the last one found.

Boxes too large for the cells wait for a later round with coarser cells, where only their pairs are reported.
"""

import math

from ..._native import boxes, memory, num, thread_pool
from ..._native.runtime import Block
from ..indexes import cells
from ..proxies import sampling
from . import passes
from .passes import Lane, Sheet

FEW = 16  # so few tickets are simply all compared
RELEASE_GIL = 2000  # tickets; below this a phase is over before another thread could start
MOST_CROWDING = 48.0  # entries that the average entry shares its cell with


class Sorter:
    def __init__(self, cell_size: float, fewest: float, most: float) -> None:
        self.fixed = cell_size  # 0 to size the cells toward `fewest` to `most` entries each
        self.fewest, self.most = fewest, most
        self.cell = cell_size
        self.least = 0.0  # smaller cells have made too many entries
        self.occupancy = self.crowding = 0.0
        self.occupied = self.patience = self.laid_out = 0
        self.room, self.large = Block(), Block()

    def pair_up(self, sheet: Sheet, team: list[Lane]) -> int:
        """Have the lanes offer every pair of tickets whose boxes overlap, once."""
        if sheet.count <= FEW:
            self.occupancy = self.occupancy or sheet.count
            return compare_all(sheet, team[0])
        cell = self.first_round(sheet, team)
        while True:
            for lane in team:  # side by side they would fight over the same cache lines
                run(sheet, [lane], passes.SCATTER)
            run(sheet, team, passes.MATCH)
            count = self.promote(sheet, team)
            if count == 0:
                return 0
            size = sampling.typical_size(
                boxes.boxes(sheet.field.boxes, 0), memory.words(self.large, 0), count, self.room
            )
            occupancy = self.occupancy
            cell = self.count_entries(sheet, team, max(cell * 8, size / 4))
            self.occupancy = occupancy

    def first_round(self, sheet: Sheet, team: list[Lane]) -> float:
        box, tickets = boxes.boxes(sheet.field.boxes, 0), memory.words(sheet.tickets, 0)
        if self.fixed > 0:
            self.lay_out(sheet)
            return self.count_entries(sheet, team, self.fixed)
        if not self.laid_out // 2 < sheet.count < 2 * self.laid_out:
            spacing = sampling.typical_spacing(box, tickets, sheet.count, self.room)
            self.cell = max(
                spacing * math.sqrt(self.fewest), sampling.typical_size(box, tickets, sheet.count, self.room)
            )
            self.patience = 0
            self.lay_out(sheet)
        self.least *= 0.99
        self.patience = max(0, self.patience - 1)
        tries = 0
        while True:
            asked = self.cell
            self.cell = self.count_entries(sheet, team, asked)
            if self.cell > asked:
                self.least = self.cell
            better = self.better_cell(sheet)
            if better == self.cell or (self.patience and self.crowding < 8 * MOST_CROWDING):
                return self.cell
            tries += 1
            if tries == 8:
                self.patience = 60  # no size suits, so stop trying every frame
                return self.cell
            self.cell = better
            self.lay_out(sheet)

    def better_cell(self, sheet: Sheet) -> float:
        target = math.sqrt(self.fewest * self.most)
        crowding = max(MOST_CROWDING, 2 * self.most)
        factor = 1.0
        if self.occupancy > self.most or self.crowding > crowding:
            factor = math.sqrt(min(target / self.occupancy, 0.6 * crowding / self.crowding))
        elif self.occupancy < self.fewest and self.occupied > 2:
            factor = max(1.0, math.sqrt(min(target / max(self.occupancy - 0.7, 0.1), 0.6 * crowding / self.crowding)))
        if 0.95 < factor < 1.05:
            return self.cell
        box, tickets = boxes.boxes(sheet.field.boxes, 0), memory.words(sheet.tickets, 0)
        # Cells smaller than the boxes only multiply the entries.
        better = max(self.cell * factor, self.least, sampling.typical_size(box, tickets, sheet.count, self.room))
        return self.cell if 0.95 < better / self.cell < 1.05 else better

    def lay_out(self, sheet: Sheet) -> int:
        """Wrap the plane onto a table of buckets, so that no two cells near each other share one."""
        self.laid_out = sheet.count
        buckets = 512
        while buckets * max(1.0, self.fewest) < 1.5 * sheet.count and buckets < 1 << 24:
            buckets *= 2
        widest = min(32, num.floor(math.sqrt(buckets)) // 2 - 1)
        box, tickets = boxes.boxes(sheet.field.boxes, 0), memory.words(sheet.tickets, 0)
        columns = sampling.typical_width(box, tickets, sheet.count, self.room) / self.cell
        stride = num.floor(min(columns, 1e6)) % buckets + 2 * widest + 1
        tries = 0
        while not keeps_apart(stride, buckets, 2 * widest):
            tries += 1
            stride = stride + 7 if tries < 64 else 2 * widest + 1
        sheet.buckets, sheet.widest, sheet.stride = buckets, widest, stride
        return 0

    def count_entries(self, sheet: Sheet, team: list[Lane], cell: float) -> float:
        """Count each bucket's entries and make room for them. Returns the cell size, enlarged if it had to be."""
        width = sheet.buckets + 1
        tallies = memory.words(sheet.tallies, width * sheet.lane_count)
        while True:
            sheet.scale = 128 / cell
            run(sheet, team, passes.LOCATE)
            if not any_overfull(team):
                break
            cell *= 2
        starts = memory.words(sheet.starts, width + 1)
        total = occupied = 0
        squares = num.wide(0)
        end = width * sheet.lane_count
        for bucket in range(width):
            starts[bucket] = first = total
            total += tallies[bucket]
            tallies[bucket] = first
            at = bucket + width
            while at < end:
                here = tallies[at]
                tallies[at] = total
                total += here
                at += width
            if bucket + 1 < width:
                occupied += total > first
                squares += num.wide(total - first) * (total - first)
        entries = max(1.0, starts[sheet.buckets])
        self.occupied, self.occupancy, self.crowding = occupied, entries / max(1, occupied), max(1.0, squares / entries)
        memory.words(sheet.codes, total + 32)
        memory.words(sheet.owners, total)
        return cell

    def promote(self, sheet: Sheet, team: list[Lane]) -> int:
        """Make the boxes that were too large the leading ones, and return how many there are."""
        tickets = memory.words(sheet.tickets, 0)
        count = 0
        for lane in team:
            if lane.cancelled:
                return 0
            count += lane.large.count
        if count == 0:
            return 0
        for k in range(sheet.count):
            tickets[k] &= cells.LEADING - 1
        large = memory.words(self.large, count)
        count = 0
        for lane in team:
            places = memory.keys(lane.large.block, 0)
            for k in range(lane.large.count):
                tickets[places[k]] |= cells.LEADING
                large[count] = tickets[places[k]]
                count += 1
        return count


def any_overfull(team: list[Lane]) -> bool:
    overfull = False
    for lane in team:
        overfull |= lane.overfull
    return overfull


def keeps_apart(stride: int, buckets: int, distance: int) -> bool:
    row = 1
    while row <= distance and distance < num.wide(row) * stride % buckets < buckets - distance:
        row += 1
    return row > distance


def compare_all(sheet: Sheet, lane: Lane) -> int:
    box, tickets = boxes.boxes(sheet.field.boxes, 0), memory.words(sheet.tickets, 0)
    memory.keys(lane.batch, FEW * FEW)
    lane.batch_count = 0
    for i in range(sheet.count):
        for j in range(i):
            if boxes.overlap(box[tickets[i] & cells.SLOT_BITS], box[tickets[j] & cells.SLOT_BITS]):
                passes.offer(lane, tickets[i], tickets[j])
    return lane.drain()


def run(sheet: Sheet, team: list[Lane], phase: int) -> int:
    if sheet.count >= RELEASE_GIL or len(team) > 1:
        thread_pool.run(team, phase)
        return 0
    lane = team[0]
    return lane.run(phase)
