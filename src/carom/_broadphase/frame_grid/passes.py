"""The passing half of the grid: a counting sort of the boxes that changed, redone every frame, one share a thread.

A box gets an entry in every cell that it touches. Its code there is four bytes: its low sides, and the room left
beyond its high sides, in 128ths of the cell. Two boxes overlap if no side of one exceeds what the other leaves. The
top bit of a low side says that the box began in an earlier cell; where both did, that cell reports the pair.
"""

from ..._native import boxes, memory, num, runtime, simd, vec
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..indexes import cells
from ..indexes.index import Index, ProxyArray

LOCATE, SCATTER, MATCH, SEARCH = 0, 1, 2, 3  # the phases of a worker
CROWDED = 33  # a bucket with more entries is sorted by group first, so that those that cannot pair cost nothing
TOP_BITS = 0x80808080
BATCH = 8192  # candidates handed on at a time


class FrameGrid:
    """What the workers share: the proxy_keys, the layout of the cells, and the sorted entries."""

    def __init__(self, proxies: ProxyArray) -> None:
        self.proxies = proxies
        self.index = Index(proxies)
        self.proxy_keys, self.tallies, self.starts, self.codes, self.owners = (
            Block(),
            Block(),
            Block(),
            Block(),
            Block(),
        )
        self.active = 0  # so many of the proxy_keys, the first, are active
        self.count = self.worker_count = self.buckets = self.stride = self.widest = 0
        self.scale = 0.0  # 128ths of a cell in a unit
        self.resting = 0  # the groups to search
        self.marks = Block()  # a byte for each slot...
        self.changed = 0  # ...with this bit set if it has a proxy_key
        self.paired = False  # the proxy_keys have already been paired among themselves


class Worker(Task):
    """One thread's share. A subclass receives the candidates, as pairs of proxy_keys, through `drain`."""

    def __init__(self, grid: FrameGrid, number: int) -> None:
        self.grid, self.number = grid, number
        self.entries, self.spans, self.extras, self.large = Block(), Block(), Block(), Keys()
        self.batch, self.found, self.kinds, self.by_kind = Block(), Keys(), Block(), Block()
        self.extra_owners = Block()
        self.start = self.end = self.extra_count = self.batch_count = self.work = 0
        self.overfull = False

    def drain(self) -> int:
        self.batch_count = 0
        return 0

    def run(self, part: int) -> int:
        if part == LOCATE:
            return locate(self, self.grid)
        if part == SCATTER:
            return scatter(self, self.grid)
        memory.keys(self.batch, BATCH + 1)
        self.batch_count = 0
        if part == MATCH:
            match(self, self.grid)
        else:
            search(self, self.grid, self.grid.index)
        return self.drain()


def offer(worker: Worker, a: int, b: int) -> int:
    memory.keys(worker.batch, 0)[worker.batch_count] = num.pair(a, b)
    worker.batch_count += 1
    return worker.drain() if worker.batch_count == BATCH else 0


def spend(worker: Worker, work: int) -> int:
    """Count work done, and now and then let Ctrl-C through."""
    worker.work += work
    if worker.work < 1 << 24:
        return 0
    worker.work = 0
    return runtime.poll()


def share(worker: Worker, total: int, number: int) -> int:
    return num.wide(total) * number // worker.grid.worker_count


def steps(side: float, scale: float) -> float:
    return max(-1e15, min(1e15, side * scale))


def locate(worker: Worker, grid: FrameGrid) -> int:
    """Work out the first entry of each of this worker's proxy_keys: its bucket, then its code."""
    worker.start, worker.end = share(worker, grid.count, worker.number), share(worker, grid.count, worker.number + 1)
    start, end, scale, mask = worker.start, worker.end, grid.scale, grid.buckets - 1
    box, proxy_keys = boxes.boxes(grid.proxies.boxes, 0), memory.words(grid.proxy_keys, 0)
    entries, spans = memory.keys(worker.entries, end - start), memory.words(worker.spans, end - start)
    for k in range(simd.locate(box, proxy_keys, start, end, scale, grid.stride, mask, entries, spans), end):
        own = box[proxy_keys[k] & cells.SLOT_BITS]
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
    proxy_keys = memory.words(grid.proxy_keys, 0)
    extras, owners = memory.keys(worker.extras, 0), memory.words(worker.extra_owners, 0)
    room = 0
    for index in range(straddling):
        if total + 3 > room:
            room = total + 3 + straddling - index
            extras, owners = memory.keys(worker.extras, room), memory.words(worker.extra_owners, room)
        k = straddlers[index]
        bucket, code, proxy_key = num.first(entries[k]), num.second(entries[k]), proxy_keys[worker.start + k]
        far_x, far_y = num.second(spans[k] & 0xFFFF), num.second(spans[k] >> 16)
        if far_x | far_y < 256:  # at most two cells each way: write all three, and keep those that count
            right, above = 0x80 | (~far_x & 127) << 16, 0x8000 | (~far_y & 127) << 24
            extras[total], owners[total] = num.pair((bucket + 1) & mask, code & 0x7F007F00 | right), proxy_key
            total += far_x >> 7
            extras[total], owners[total] = num.pair((bucket + stride) & mask, code & 0x007F007F | above), proxy_key
            total += far_y >> 7
            extras[total], owners[total] = num.pair((bucket + stride + 1) & mask, right | above), proxy_key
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
                    owners[total] = proxy_key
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
        proxy_keys = memory.words(worker.extra_owners, 0) if extra else memory.words(grid.proxy_keys, 0)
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
            codes[cursor], owners[cursor] = num.second(entry), proxy_keys[first + k]
    return 0


def match(worker: Worker, grid: FrameGrid) -> int:
    """Offer the overlapping entries of this worker's share of the buckets."""
    starts, codes, owners = memory.words(grid.starts, 0), memory.words(grid.codes, 0), memory.words(grid.owners, 0)
    bucket, end = first_bucket(grid, worker.number), first_bucket(grid, worker.number + 1)
    while bucket < end and not worker.cancelled:
        if simd.enabled():
            worker.drain()
            before = bucket
            bucket, worker.batch_count = simd.match(
                codes, owners, starts, bucket, end, memory.keys(worker.batch, 0), BATCH
            )
            if bucket > before:
                continue
        if starts[bucket + 1] - starts[bucket] > CROWDED:
            match_crowd(worker, grid, starts[bucket], starts[bucket + 1])
        else:
            for cursor in range(starts[bucket], starts[bucket + 1]):
                match_run(worker, codes, owners, cursor, cursor + 1, starts[bucket + 1])
        bucket += 1
    return 0


def first_bucket(grid: FrameGrid, number: int) -> int:
    """Share out the buckets so that each worker gets about as many entries."""
    if number == grid.worker_count:
        return grid.buckets
    starts = memory.words(grid.starts, 0)
    wanted = num.wide(starts[grid.buckets]) * number // grid.worker_count
    low, high = 0, grid.buckets
    while low < high:
        middle = (low + high) >> 1
        if starts[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def match_run(worker: Worker, codes: list[int], owners: list[int], cursor: int, start: int, end: int) -> int:
    """Test one entry against a run of others, all four sides in one subtraction."""
    own = num.wide(codes[cursor])
    flags = own & 0x8080
    limit = num.low32(~(own >> 16 | (own & 0xFFFF) << 16)) | TOP_BITS
    for other in range(start, end):
        if (limit - (codes[other] & 0x7F7F7F7F)) & TOP_BITS == TOP_BITS and not codes[other] & flags:
            offer(worker, owners[cursor], owners[other])
    return 0


def kind_of(proxy_key: int) -> int:
    return (proxy_key >> cells.GROUP_SHIFT & (cells.GROUPS - 1)) + (0 if proxy_key & cells.LEADING else cells.GROUPS)


def match_crowd(worker: Worker, grid: FrameGrid, start: int, end: int) -> int:
    """Sort a bucket into kinds that pair alike, leading ones first, and test only kinds that can pair."""
    codes, owners = memory.words(grid.codes, 0), memory.words(grid.owners, 0)
    kinds, count = 2 * cells.GROUPS, end - start
    ends, by_kind = memory.ints(worker.kinds, kinds + 1), memory.keys(worker.by_kind, count)
    for kind in range(kinds + 1):
        ends[kind] = 0
    for cursor in range(start, end):
        ends[kind_of(owners[cursor]) + 1] += 1
        by_kind[cursor - start] = num.pair(codes[cursor], owners[cursor])
    ends[0] = start
    for kind in range(kinds):
        ends[kind + 1] += ends[kind]
    for k in range(count):
        kind = kind_of(num.second(by_kind[k]))
        codes[ends[kind]], owners[ends[kind]] = num.first(by_kind[k]), num.second(by_kind[k])
        ends[kind] += 1

    partners = memory.words(grid.proxies.partners, 0)
    for kind in range(1, cells.GROUPS):
        for other in range(kind, kinds if ends[kind] > ends[kind - 1] else kind):
            if ends[other] > ends[other - 1] and partners[kind] & num.bit(other & (cells.GROUPS - 1)):
                for cursor in range(ends[kind - 1], ends[kind]):
                    match_run(worker, codes, owners, cursor, max(cursor + 1, ends[other - 1]), ends[other])
                    spend(worker, ends[other] - ends[other - 1])
                    if worker.cancelled:
                        return 0
    return 0


def search(worker: Worker, grid: FrameGrid, index: Index) -> int:
    """Offer what the lasting index holds near each active proxy_key."""
    box, proxy_keys = boxes.boxes(grid.proxies.boxes, 0), memory.words(grid.proxy_keys, 0)
    partners, groups = memory.words(grid.proxies.partners, 0), memory.octets(grid.proxies.groups, 0)
    marks = memory.octets(grid.marks, 0)
    for k in range(share(worker, grid.active, worker.number), share(worker, grid.active, worker.number + 1)):
        slot = num.second(proxy_keys[k] & cells.SLOT_BITS)
        wanted = partners[groups[slot]] & grid.resting
        if wanted == 0:
            continue
        worker.found.count = 0
        index.search(boxes.probe(box[slot], vec.of(0.0, 0.0), 0.0, 0.0), wanted, worker.found)
        found = memory.keys(worker.found.block, 0)
        for j in range(worker.found.count):
            other = num.second(found[j])
            # The index may still hold an old entry of a slot that has changed.
            if wanted & num.bit(groups[other]) and not (marks[other] & grid.changed and (grid.paired or other <= slot)):
                offer(worker, proxy_keys[k] | cells.LEADING, other | num.second(groups[other]) << cells.GROUP_SHIFT)
        spend(worker, 4096 + 16 * worker.found.count)
        if worker.cancelled:
            break
    return 0
