"""The passing half of the grid: a counting sort of the boxes that changed, redone every frame, one share a thread.

A box gets an entry in every cell that it touches. Its code there is four bytes: its low sides, and the room left
beyond its high sides, in 128ths of the cell. Two boxes overlap if no side of one exceeds what the other leaves. The
top bit of a low side says that the box began in an earlier cell; where both did, that cell reports the pair.
"""

from ..._native import boxes, memory, num, runtime, simd, vec
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..indexes import cells
from ..indexes.index import Field, Index

LOCATE, SCATTER, MATCH, SEARCH = 0, 1, 2, 3  # the phases of a lane
CROWDED = 33  # a bucket with more entries is sorted by shelf first, so that those that cannot pair cost nothing
TOP_BITS = 0x80808080
BATCH = 8192  # candidates handed on at a time


class Sheet:
    """What the lanes share: the tickets, the layout of the cells, and the sorted entries."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.index = Index(field)
        self.tickets, self.tallies, self.starts, self.codes, self.owners = Block(), Block(), Block(), Block(), Block()
        self.active = 0  # so many of the tickets, the first, are active
        self.count = self.lane_count = self.buckets = self.stride = self.widest = 0
        self.scale = 0.0  # 128ths of a cell in a unit
        self.resting = 0  # the shelves to search
        self.marks = Block()  # a byte for each slot...
        self.changed = 0  # ...with this bit set if it has a ticket
        self.paired = False  # the tickets have already been paired among themselves


class Lane(Task):
    """One thread's share. A subclass receives the candidates, as pairs of tickets, through `drain`."""

    def __init__(self, sheet: Sheet, number: int) -> None:
        self.sheet, self.number = sheet, number
        self.entries, self.spans, self.extras, self.large = Block(), Block(), Block(), Keys()
        self.batch, self.found, self.groups, self.grouped = Block(), Keys(), Block(), Block()
        self.extra_owners = Block()
        self.start = self.end = self.extra_count = self.batch_count = self.work = 0
        self.overfull = False

    def drain(self) -> int:
        self.batch_count = 0
        return 0

    def run(self, part: int) -> int:
        if part == LOCATE:
            return locate(self, self.sheet)
        if part == SCATTER:
            return scatter(self, self.sheet)
        memory.keys(self.batch, BATCH + 1)
        self.batch_count = 0
        if part == MATCH:
            match(self, self.sheet)
        else:
            search(self, self.sheet, self.sheet.index)
        return self.drain()


def offer(lane: Lane, a: int, b: int) -> int:
    memory.keys(lane.batch, 0)[lane.batch_count] = num.pair(a, b)
    lane.batch_count += 1
    return lane.drain() if lane.batch_count == BATCH else 0


def spend(lane: Lane, work: int) -> int:
    """Count work done, and now and then let Ctrl-C through."""
    lane.work += work
    if lane.work < 1 << 24:
        return 0
    lane.work = 0
    return runtime.poll()


def share(lane: Lane, total: int, number: int) -> int:
    return num.wide(total) * number // lane.sheet.lane_count


def steps(side: float, scale: float) -> float:
    return max(-1e15, min(1e15, side * scale))


def locate(lane: Lane, sheet: Sheet) -> int:
    """Work out the first entry of each of this lane's tickets: its bucket, then its code."""
    lane.start, lane.end = share(lane, sheet.count, lane.number), share(lane, sheet.count, lane.number + 1)
    start, end, scale, mask = lane.start, lane.end, sheet.scale, sheet.buckets - 1
    box, tickets = boxes.boxes(sheet.field.boxes, 0), memory.words(sheet.tickets, 0)
    entries, spans = memory.keys(lane.entries, end - start), memory.words(lane.spans, end - start)
    for k in range(simd.locate(box, tickets, start, end, scale, sheet.stride, mask, entries, spans), end):
        own = box[tickets[k] & cells.SLOT_BITS]
        low_x, low_y = steps(own.min_x, scale), steps(own.min_y, scale)
        x, y = num.wide(num.nearest32(low_x)), num.wide(num.nearest32(low_y))
        # How far it reaches from the start of its first cell. Steps wrap around, so a giant is cut short first.
        far_x = num.low32(num.nearest32(min(steps(own.max_x, scale), low_x + 30000.0)) - (x - (x & 127)))
        far_y = num.low32(num.nearest32(min(steps(own.max_y, scale), low_y + 30000.0)) - (y - (y & 127)))
        code = (x & 127) | (y & 127) << 8 | room_after(far_x) << 16 | room_after(far_y) << 24
        entries[k - start] = num.pair(((y >> 7) * sheet.stride + (x >> 7)) & mask, code)
        spans[k - start] = far_x | far_y << 16
    return tally(lane, sheet)


def room_after(far: int) -> int:
    return 127 - min(far, 127)


def tally(lane: Lane, sheet: Sheet) -> int:
    """Count the entries by bucket, adding those of the boxes that reach into further cells."""
    count, buckets = lane.end - lane.start, sheet.buckets
    entries, spans = memory.keys(lane.entries, 0), memory.words(lane.spans, 0)
    tallies, base = memory.words(sheet.tallies, 0), lane.number * (buckets + 1)
    for bucket in range(base, base + buckets + 1):
        tallies[bucket] = 0
    straddlers = memory.words(lane.grouped, count + 1)
    straddling = 0
    for k in range(count):
        tallies[base + num.first(entries[k])] += 1
        straddlers[straddling] = k
        straddling += spans[k] & 0x7F807F80 != 0

    lane.large.count = 0
    lane.overfull = False
    total, mask, stride = 0, buckets - 1, sheet.stride
    tickets = memory.words(sheet.tickets, 0)
    extras, owners = memory.keys(lane.extras, 0), memory.words(lane.extra_owners, 0)
    room = 0
    for index in range(straddling):
        if total + 3 > room:
            room = total + 3 + straddling - index
            extras, owners = memory.keys(lane.extras, room), memory.words(lane.extra_owners, room)
        k = straddlers[index]
        bucket, code, ticket = num.first(entries[k]), num.second(entries[k]), tickets[lane.start + k]
        far_x, far_y = num.second(spans[k] & 0xFFFF), num.second(spans[k] >> 16)
        if far_x | far_y < 256:  # at most two cells each way: write all three, and keep those that count
            right, above = 0x80 | (~far_x & 127) << 16, 0x8000 | (~far_y & 127) << 24
            extras[total], owners[total] = num.pair((bucket + 1) & mask, code & 0x7F007F00 | right), ticket
            total += far_x >> 7
            extras[total], owners[total] = num.pair((bucket + stride) & mask, code & 0x007F007F | above), ticket
            total += far_y >> 7
            extras[total], owners[total] = num.pair((bucket + stride + 1) & mask, right | above), ticket
            total += (far_x & far_y) >> 7
        elif max(far_x, far_y) >> 7 >= sheet.widest:
            tallies[base + bucket] -= 1
            tallies[base + buckets] += 1
            entries[k] = num.pair(buckets, 0)  # the bucket past the last is never matched
            lane.large.add(lane.start + k)
        elif total > 8 * count + 4096:
            lane.overfull = True
            return 0
        else:
            room = total + ((far_x >> 7) + 1) * ((far_y >> 7) + 1)
            extras, owners = memory.keys(lane.extras, room), memory.words(lane.extra_owners, room)
            for row in range((far_y >> 7) + 1):
                along_y = (0x8000 if row else code & 0x7F00) | room_after(far_y - 128 * row) << 24
                for column in range(0 if row else 1, (far_x >> 7) + 1):
                    along_x = (0x80 if column else code & 0x7F) | room_after(far_x - 128 * column) << 16
                    extras[total] = num.pair((bucket + row * stride + column) & mask, along_x | along_y)
                    owners[total] = ticket
                    total += 1
    for index in range(total):
        tallies[base + num.first(extras[index])] += 1
    lane.extra_count = total
    return 0


def scatter(lane: Lane, sheet: Sheet) -> int:
    """Copy the entries to their buckets. The tallies now say where each bucket's next one goes."""
    tallies, base = memory.words(sheet.tallies, 0), lane.number * (sheet.buckets + 1)
    codes, owners = memory.words(sheet.codes, 0), memory.words(sheet.owners, 0)
    for extra in range(2):
        entries = memory.keys(lane.extras, 0) if extra else memory.keys(lane.entries, 0)
        tickets = memory.words(lane.extra_owners, 0) if extra else memory.words(sheet.tickets, 0)
        first = 0 if extra else lane.start
        count = lane.extra_count if extra else lane.end - lane.start
        ahead = count - 16 if sheet.count > 20_000 else 0  # a smaller sheet stays in the cache
        for k in range(count):
            if k < ahead:
                memory.prefetch_word(codes, tallies[base + num.first(entries[k + 16])])
                memory.prefetch_word(owners, tallies[base + num.first(entries[k + 16])])
            entry = entries[k]
            at = tallies[base + num.first(entry)]
            tallies[base + num.first(entry)] = at + 1
            codes[at], owners[at] = num.second(entry), tickets[first + k]
    return 0


def match(lane: Lane, sheet: Sheet) -> int:
    """Offer the overlapping entries of this lane's share of the buckets."""
    starts, codes, owners = memory.words(sheet.starts, 0), memory.words(sheet.codes, 0), memory.words(sheet.owners, 0)
    bucket, end = first_bucket(sheet, lane.number), first_bucket(sheet, lane.number + 1)
    while bucket < end and not lane.cancelled:
        if simd.enabled():
            lane.drain()
            before = bucket
            bucket, lane.batch_count = simd.match(codes, owners, starts, bucket, end, memory.keys(lane.batch, 0), BATCH)
            if bucket > before:
                continue
        if starts[bucket + 1] - starts[bucket] > CROWDED:
            match_crowd(lane, sheet, starts[bucket], starts[bucket + 1])
        else:
            for at in range(starts[bucket], starts[bucket + 1]):
                match_run(lane, codes, owners, at, at + 1, starts[bucket + 1])
        bucket += 1
    return 0


def first_bucket(sheet: Sheet, number: int) -> int:
    """Share out the buckets so that each lane gets about as many entries."""
    if number == sheet.lane_count:
        return sheet.buckets
    starts = memory.words(sheet.starts, 0)
    wanted = num.wide(starts[sheet.buckets]) * number // sheet.lane_count
    low, high = 0, sheet.buckets
    while low < high:
        middle = (low + high) >> 1
        if starts[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def match_run(lane: Lane, codes: list[int], owners: list[int], at: int, start: int, end: int) -> int:
    """Test one entry against a run of others, all four sides in one subtraction."""
    own = num.wide(codes[at])
    flags = own & 0x8080
    limit = num.low32(~(own >> 16 | (own & 0xFFFF) << 16)) | TOP_BITS
    for other in range(start, end):
        if (limit - (codes[other] & 0x7F7F7F7F)) & TOP_BITS == TOP_BITS and not codes[other] & flags:
            offer(lane, owners[at], owners[other])
    return 0


def group_of(ticket: int) -> int:
    return (ticket >> cells.SHELF_SHIFT & (cells.SHELVES - 1)) + (0 if ticket & cells.LEADING else cells.SHELVES)


def match_crowd(lane: Lane, sheet: Sheet, start: int, end: int) -> int:
    """Sort a bucket into groups that pair alike, leading ones first, and test only groups that can pair."""
    codes, owners = memory.words(sheet.codes, 0), memory.words(sheet.owners, 0)
    groups, count = 2 * cells.SHELVES, end - start
    ends, grouped = memory.ints(lane.groups, groups + 1), memory.keys(lane.grouped, count)
    for group in range(groups + 1):
        ends[group] = 0
    for at in range(start, end):
        ends[group_of(owners[at]) + 1] += 1
        grouped[at - start] = num.pair(codes[at], owners[at])
    ends[0] = start
    for group in range(groups):
        ends[group + 1] += ends[group]
    for k in range(count):
        group = group_of(num.second(grouped[k]))
        codes[ends[group]], owners[ends[group]] = num.first(grouped[k]), num.second(grouped[k])
        ends[group] += 1

    partners = memory.words(sheet.field.partners, 0)
    for group in range(1, cells.SHELVES):
        for other in range(group, groups if ends[group] > ends[group - 1] else group):
            if ends[other] > ends[other - 1] and partners[group] & num.bit(other & (cells.SHELVES - 1)):
                for at in range(ends[group - 1], ends[group]):
                    match_run(lane, codes, owners, at, max(at + 1, ends[other - 1]), ends[other])
                    spend(lane, ends[other] - ends[other - 1])
                    if lane.cancelled:
                        return 0
    return 0


def search(lane: Lane, sheet: Sheet, index: Index) -> int:
    """Offer what the lasting index holds near each active ticket."""
    box, tickets = boxes.boxes(sheet.field.boxes, 0), memory.words(sheet.tickets, 0)
    partners, shelves = memory.words(sheet.field.partners, 0), memory.octets(sheet.field.shelves, 0)
    marks = memory.octets(sheet.marks, 0)
    for k in range(share(lane, sheet.active, lane.number), share(lane, sheet.active, lane.number + 1)):
        slot = num.second(tickets[k] & cells.SLOT_BITS)
        wanted = partners[shelves[slot]] & sheet.resting
        if wanted == 0:
            continue
        lane.found.count = 0
        index.search(boxes.probe(box[slot], vec.of(0.0, 0.0), 0.0, 0.0), wanted, lane.found)
        found = memory.keys(lane.found.block, 0)
        for j in range(lane.found.count):
            other = num.second(found[j])
            # The index may still hold an old entry of a slot that has changed.
            if wanted & num.bit(shelves[other]) and not (
                marks[other] & sheet.changed and (sheet.paired or other <= slot)
            ):
                offer(lane, tickets[k] | cells.LEADING, other | num.second(shelves[other]) << cells.SHELF_SHIFT)
        spend(lane, 4096 + 16 * lane.found.count)
        if lane.cancelled:
            break
    return 0
