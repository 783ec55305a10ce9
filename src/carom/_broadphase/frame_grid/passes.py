"""The passes of the counting sort, of which each thread does a share.

A box gets an entry in every cell that it touches. Its code there is four bytes: its low sides, and the room left
beyond its high sides, in 128ths of the cell. Two boxes overlap if no side of one exceeds what the other leaves. The
top bit of a low side says that the box began in an earlier cell; where both did, that cell reports the pair.
"""

from ..._native import boxes, memory, num, simd, vec
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..indexes.index import Index
from ..proxies import proxy
from . import near_map
from .layout import FrameGrid

LOCATE, SCATTER = 0, 1  # the passes that sort
COMPARE, MATCH, SEARCH = 2, 3, 4  # the passes that give candidates
CROWDED = 33  # a bucket with more entries is sorted by group first, so that those that cannot pair cost nothing
TOP_BITS = 0x80808080
BATCH = 8192  # about so many candidates are handed on at a time


class Worker(Task):
    """One thread's share of each pass."""

    def __init__(self, grid: FrameGrid, number: int) -> None:
        self.grid, self.number, self.team_size = grid, number, 1
        self.entries, self.spans, self.extras, self.extra_owners = Block(), Block(), Block(), Block()
        self.large, self.found, self.kinds, self.by_kind = Keys(), Keys(), Block(), Block()
        self.start = self.end = self.extra_count = 0
        self.overfull = False
        self.batch, self.batch_count = Block(), 0  # the candidates, as pairs of keys
        self.source = self.cursor = self.last = 0  # the pass that gives them, and its buckets or keys still to do
        self.entry = -1  # in a crowded bucket, the next to test
        self.index = Index(self.grid.proxies)
        self.searched, self.sorted = 0, False  # the groups to search; whether the active keys have been paired

    def run(self, part: int) -> int:
        return locate(self, self.grid) if part == LOCATE else scatter(self, self.grid)

    def share_among(self, team_size: int) -> None:
        self.team_size = team_size

    def start_match(self, source: int) -> int:
        self.source, self.cursor, self.last, self.entry = source, 0, 1, -1
        if source == MATCH:
            self.cursor, self.last = first_bucket(self, self.number), first_bucket(self, self.number + 1)
        return 0

    def start_search(self, index: Index, searched: int, already_sorted: bool) -> int:
        self.source, self.index, self.searched, self.sorted = SEARCH, index, searched, already_sorted
        self.cursor = share(self, self.grid.active, self.number)
        self.last = share(self, self.grid.active, self.number + 1)
        return 0

    def next_batch(self) -> bool:
        """Do a little more of the pass, and put its candidates in `batch`. Returns False when the pass is over."""
        self.batch_count = 0
        if self.cursor >= self.last:
            return False
        if self.source == MATCH:
            match(self, self.grid)
        elif self.source == SEARCH:
            search(self, self.grid)
        else:
            compare_all(self, self.grid)
        return True


def offer(worker: Worker, a: int, b: int) -> int:
    memory.keys(worker.batch, worker.batch_count + 1)[worker.batch_count] = num.pair(a, b)
    worker.batch_count += 1
    return 0


def share(worker: Worker, total: int, number: int) -> int:
    return num.wide(total) * number // worker.team_size


def steps(side: float, scale: float) -> float:
    return max(-1e15, min(1e15, side * scale))


def locate(worker: Worker, grid: FrameGrid) -> int:
    """Work out the first entry of each of this worker's keys: its bucket, then its code."""
    worker.start, worker.end = share(worker, grid.count, worker.number), share(worker, grid.count, worker.number + 1)
    start, end, scale, mask = worker.start, worker.end, grid.scale, grid.buckets - 1
    box, keys = boxes.boxes(grid.proxies.boxes, 0), memory.words(grid.keys, 0)
    entries, spans = memory.keys(worker.entries, end - start), memory.words(worker.spans, end - start)
    for k in range(simd.locate(box, keys, start, end, scale, grid.stride, mask, entries, spans), end):
        own = box[keys[k] & proxy.SLOT_BITS]
        low_x, low_y = steps(own.min_x, scale), steps(own.min_y, scale)
        x, y = num.wide(num.nearest32(low_x)), num.wide(num.nearest32(low_y))
        # How far it reaches from the start of its first cell. Steps wrap around, so a giant is cut short first.
        far_x = num.low32(num.nearest32(min(steps(own.max_x, scale), low_x + 30000.0)) - (x - (x & 127)))
        far_y = num.low32(num.nearest32(min(steps(own.max_y, scale), low_y + 30000.0)) - (y - (y & 127)))
        code = (x & 127) | (y & 127) << 8 | room_after(far_x) << 16 | room_after(far_y) << 24
        entries[k - start] = num.pair(((y >> 7) * grid.stride + (x >> 7)) & mask, code)
        spans[k - start] = far_x | far_y << 16
    return tally(worker, grid)


def room_after(far: int) -> int:
    return 127 - min(far, 127)


def tally(worker: Worker, grid: FrameGrid) -> int:
    """Count the entries by bucket, adding those of the boxes that reach into further cells."""
    count, buckets = worker.end - worker.start, grid.buckets
    entries, spans = memory.keys(worker.entries, 0), memory.words(worker.spans, 0)
    tallies, base = memory.words(grid.tallies, 0), worker.number * (buckets + 1)
    for bucket in range(base, base + buckets + 1):
        tallies[bucket] = 0
    straddlers = memory.words(worker.by_kind, count + 1)
    straddling = 0
    for k in range(count):
        tallies[base + num.first(entries[k])] += 1
        straddlers[straddling] = k
        straddling += spans[k] & 0x7F807F80 != 0

    worker.large.count = 0
    worker.overfull = False
    total, mask, stride = 0, buckets - 1, grid.stride
    keys = memory.words(grid.keys, 0)
    extras, owners = memory.keys(worker.extras, 0), memory.words(worker.extra_owners, 0)
    room = 0
    for index in range(straddling):
        if total + 3 > room:
            room = total + 3 + straddling - index
            extras, owners = memory.keys(worker.extras, room), memory.words(worker.extra_owners, room)
        k = straddlers[index]
        bucket, code, key = num.first(entries[k]), num.second(entries[k]), keys[worker.start + k]
        far_x, far_y = num.second(spans[k] & 0xFFFF), num.second(spans[k] >> 16)
        if far_x | far_y < 256:  # at most two cells each way: write all three, and keep those that count
            right, above = 0x80 | (~far_x & 127) << 16, 0x8000 | (~far_y & 127) << 24
            extras[total], owners[total] = num.pair((bucket + 1) & mask, code & 0x7F007F00 | right), key
            total += far_x >> 7
            extras[total], owners[total] = num.pair((bucket + stride) & mask, code & 0x007F007F | above), key
            total += far_y >> 7
            extras[total], owners[total] = num.pair((bucket + stride + 1) & mask, right | above), key
            total += (far_x & far_y) >> 7
        elif max(far_x, far_y) >> 7 >= grid.widest:
            tallies[base + bucket] -= 1
            tallies[base + buckets] += 1
            entries[k] = num.pair(buckets, 0)  # the bucket past the last is never matched
            worker.large.add(worker.start + k)
        elif total > 8 * count + 4096:
            worker.overfull = True
            return 0
        else:
            room = total + ((far_x >> 7) + 1) * ((far_y >> 7) + 1)
            extras, owners = memory.keys(worker.extras, room), memory.words(worker.extra_owners, room)
            for row in range((far_y >> 7) + 1):
                along_y = (0x8000 if row else code & 0x7F00) | room_after(far_y - 128 * row) << 24
                for column in range(0 if row else 1, (far_x >> 7) + 1):
                    along_x = (0x80 if column else code & 0x7F) | room_after(far_x - 128 * column) << 16
                    extras[total] = num.pair((bucket + row * stride + column) & mask, along_x | along_y)
                    owners[total] = key
                    total += 1
    for index in range(total):
        tallies[base + num.first(extras[index])] += 1
    worker.extra_count = total
    return 0


def scatter(worker: Worker, grid: FrameGrid) -> int:
    """Copy the entries to their buckets. The tallies now say where each bucket's next one goes."""
    tallies, base = memory.words(grid.tallies, 0), worker.number * (grid.buckets + 1)
    codes, owners = memory.words(grid.codes, 0), memory.words(grid.owners, 0)
    for extra in range(2):
        entries = memory.keys(worker.extras, 0) if extra else memory.keys(worker.entries, 0)
        keys = memory.words(worker.extra_owners, 0) if extra else memory.words(grid.keys, 0)
        first = 0 if extra else worker.start
        count = worker.extra_count if extra else worker.end - worker.start
        ahead = count - 16 if grid.count > 20_000 else 0  # a smaller grid stays in the cache
        for k in range(count):
            if k < ahead:
                memory.prefetch_word(codes, tallies[base + num.first(entries[k + 16])])
                memory.prefetch_word(owners, tallies[base + num.first(entries[k + 16])])
            entry = entries[k]
            cursor = tallies[base + num.first(entry)]
            tallies[base + num.first(entry)] = cursor + 1
            codes[cursor], owners[cursor] = num.second(entry), keys[first + k]
    return 0


def compare_all(worker: Worker, grid: FrameGrid) -> int:
    box, keys = boxes.boxes(grid.proxies.boxes, 0), memory.words(grid.keys, 0)
    for i in range(grid.count):
        for j in range(i):
            if boxes.overlap(box[keys[i] & proxy.SLOT_BITS], box[keys[j] & proxy.SLOT_BITS]):
                offer(worker, keys[i], keys[j])
    worker.cursor = worker.last
    return 0


def match(worker: Worker, grid: FrameGrid) -> int:
    """Offer the overlapping entries of the next buckets."""
    starts, codes, owners = memory.words(grid.starts, 0), memory.words(grid.codes, 0), memory.words(grid.owners, 0)
    bucket, batch = worker.cursor, memory.keys(worker.batch, BATCH + 1)
    worker.cursor, worker.batch_count = simd.match(codes, owners, starts, bucket, worker.last, batch, BATCH)
    if worker.cursor > bucket:
        return 0
    if starts[bucket + 1] - starts[bucket] > CROWDED:
        return match_crowd(worker, grid, starts[bucket], starts[bucket + 1])
    while bucket < worker.last and starts[bucket + 1] - starts[bucket] <= CROWDED and worker.batch_count < BATCH:
        for entry in range(starts[bucket], starts[bucket + 1]):
            match_run(worker, codes, owners, entry, entry + 1, starts[bucket + 1])
        bucket += 1
    worker.cursor = bucket
    return 0


def first_bucket(worker: Worker, number: int) -> int:
    """Share out the buckets so that each worker gets about as many entries."""
    starts, low, high = memory.words(worker.grid.starts, 0), 0, worker.grid.buckets
    wanted = share(worker, starts[high], number) + (number == worker.team_size)
    while low < high:
        middle = (low + high) >> 1
        if starts[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def match_run(worker: Worker, codes: list[int], owners: list[int], entry: int, start: int, end: int) -> int:
    """Test one entry against a run of others, all four sides in one subtraction."""
    own = num.wide(codes[entry])
    flags = own & 0x8080
    limit = num.low32(~(own >> 16 | (own & 0xFFFF) << 16)) | TOP_BITS
    count, top_bits, key = worker.batch_count, TOP_BITS, owners[entry]
    batch = memory.keys(worker.batch, count + end - start + 1)
    for other in range(start, end):
        batch[count] = num.pair(key, owners[other])
        count += ((limit - (codes[other] & 0x7F7F7F7F)) & top_bits == top_bits) & (codes[other] & flags == 0)
    worker.batch_count = count
    return 0


def kind_of(key: int, code: int) -> int:
    """Return four times an entry's group, plus a bit for each axis on which its box began in an earlier cell."""
    group = (key >> proxy.GROUP_SHIFT & (proxy.GROUPS - 1)) + (0 if key & proxy.LEADING else proxy.GROUPS)
    return 4 * group + (code >> 7 & 1) + (code >> 14 & 2)


def match_crowd(worker: Worker, grid: FrameGrid, start: int, end: int) -> int:
    """Go on with a crowded bucket, testing only kinds of entry that can pair, and that this cell reports."""
    if worker.entry < 0:
        sort_by_kind(worker, grid, start, end)
    codes, owners, ends = memory.words(grid.codes, 0), memory.words(grid.owners, 0), memory.ints(worker.kinds, 0)
    entry, tests, leading_end = max(start, worker.entry), 0, ends[4 * proxy.GROUPS - 1]
    while entry < leading_end and worker.batch_count < BATCH and tests < 64 * BATCH:
        own = kind_of(owners[entry], codes[entry])
        partners, run = memory.words(grid.proxies.partners, 0)[own >> 2], entry + 1
        while run < end:
            kind = kind_of(owners[run], codes[run])
            if partners & num.bit(kind >> 2 & (proxy.GROUPS - 1)) and not kind & own & 3:
                match_run(worker, codes, owners, entry, run, ends[kind])
                tests += ends[kind] - run
            run = ends[kind]
        entry += 1
    worker.entry = entry if entry < leading_end else -1
    worker.cursor += worker.entry < 0
    return 0


def sort_by_kind(worker: Worker, grid: FrameGrid, start: int, end: int) -> int:
    """Sort a bucket by kind, the leading entries first, and note where each kind ends."""
    codes, owners, kinds = memory.words(grid.codes, 0), memory.words(grid.owners, 0), 8 * proxy.GROUPS
    ends, by_kind = memory.ints(worker.kinds, kinds + 1), memory.keys(worker.by_kind, end - start)
    for kind in range(kinds + 1):
        ends[kind] = 0
    for entry in range(start, end):
        ends[kind_of(owners[entry], codes[entry]) + 1] += 1
        by_kind[entry - start] = num.pair(codes[entry], owners[entry])
    ends[0] = start
    for kind in range(kinds):
        ends[kind + 1] += ends[kind]
    for k in range(end - start):
        kind = kind_of(num.second(by_kind[k]), num.first(by_kind[k]))
        codes[ends[kind]], owners[ends[kind]] = num.first(by_kind[k]), num.second(by_kind[k])
        ends[kind] += 1
    return 0


def search(worker: Worker, grid: FrameGrid) -> int:
    """Offer what the index holds near the next few active keys."""
    box, keys = boxes.boxes(grid.proxies.boxes, 0), memory.words(grid.keys, 0)
    partners, groups = memory.words(grid.proxies.partners, 0), memory.octets(grid.proxies.groups, 0)
    marks, end = memory.octets(grid.marks, 0), min(worker.last, worker.cursor + 256)
    mapped = grid.mapped & worker.sorted
    while worker.cursor < end and worker.batch_count < BATCH:
        key = keys[worker.cursor]
        slot = num.second(key & proxy.SLOT_BITS)
        wanted = partners[groups[slot]] & worker.searched
        worker.cursor += 1
        if wanted == 0 or (mapped and not near_map.may_touch(grid.near_resting, box[slot])):
            continue
        worker.found.count = 0
        worker.index.search(boxes.probe(box[slot], vec.of(0.0, 0.0), 0.0, 0.0), wanted, worker.found)
        found = memory.keys(worker.found.block, 0)
        for j in range(worker.found.count):
            other = num.second(found[j])
            # The index may still hold an old entry of a slot that has changed.
            if wanted & num.bit(groups[other]) and not (marks[other] & grid.mark and (worker.sorted or other <= slot)):
                offer(worker, key | proxy.LEADING, other | num.second(groups[other]) << proxy.GROUP_SHIFT)
    return 0
