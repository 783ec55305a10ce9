"""Corners and the segments between them, with those that coincide merged, in the order of a sweep by y and then x."""

from ..._native import memory, sorting, vec
from ..._native.runtime import Block
from . import segments


class Arrangement:
    """Segments count from 1. `places` holds where the sweep takes each corner to be."""

    rows: list[segments.Segment]
    corner_rows: list[segments.Corner]
    place_rows: list[complex]

    def __init__(self) -> None:
        self.corners, self.places, self.ranked = Block(), Block(), Block()
        self.segments, self.pieces, self.cuts, self.cut_corners = Block(), Block(), Block(), Block()
        self.keys, self.order, self.spare = Block(), Block(), Block()
        self.corner_count = self.ranked_count = self.count = self.piece_count = self.cut_count = 0
        self.magnitude = 0.0

    def corner(self, index: int) -> segments.Corner:
        return segments.corner_of(self.corner_rows, index)

    def segment(self, index: int) -> segments.Segment:
        return segments.segment_of(self.rows, index)

    def place(self, corner: int) -> complex:
        return self.place_rows[corner]

    def add_corner(self, point: complex) -> int:
        index = self.corner_count
        self.reserve(index + 1)
        self.corner(index).point = self.place_rows[index] = point
        memory.ints(self.ranked, self.ranked_count + 1)[self.ranked_count] = index
        self.corner_count += 1
        self.ranked_count += 1
        self.magnitude = max(self.magnitude, vec.largest(point))
        return index

    def add_piece(self, start: int, end: int, first: int, second: int) -> int:
        """Add a segment for the next `merge`."""
        piece = segments.segment(self.pieces, self.piece_count)
        piece.low, piece.high, piece.first, piece.second = start, end, first, second
        self.piece_count += 1
        return 0

    def reserve(self, count: int) -> int:
        self.corner_rows, self.place_rows = segments.corners(self.corners, count), memory.points(self.places, count)
        return 0

    def add_ring(self, ring: list[complex], first: int, second: int) -> int:
        start, count = self.corner_count, len(ring)
        self.reserve(start + count + 16)
        segments.segments(self.pieces, start + count + 16)
        memory.ints(self.ranked, start + count + 16)
        for k in range(count):
            self.add_corner(ring[k])
            self.add_piece(start + (k + 1) % count, start + k, first, second)
        return 0

    def cut(self, index: int, corner: int) -> int:
        """Note that a segment must pass through a corner."""
        low = self.place(self.segment(index).low)
        along = vec.dot(self.place(corner) - low, self.place(self.segment(index).high) - low)
        memory.points(self.cuts, self.cut_count + 1)[self.cut_count] = vec.of(along, index)
        memory.ints(self.cut_corners, self.cut_count + 1)[self.cut_count] = corner
        self.cut_count += 1
        return 0

    def split(self) -> int:
        """Turn the segments into pieces, at their cuts."""
        cuts, corners = memory.points(self.cuts, 0), memory.ints(self.cut_corners, 0)
        order = self.order_of(cuts, self.cut_count)
        done = 0
        for index in range(1, self.count + 1):
            segment = self.segment(index)
            start = segment.low
            while done < self.cut_count and cuts[order[done]].imag == index:
                self.add_piece(start, corners[order[done]], segment.first, segment.second)
                start = corners[order[done]]
                done += 1
            self.add_piece(start, segment.high, segment.first, segment.second)
        self.cut_count = 0
        return 0

    def merge(self, slop: float) -> int:
        """Turn the pieces into segments. Those with the same ends become one, or none if they cancel."""
        self.merge_corners(slop)
        keys = memory.points(self.keys, self.piece_count)
        for k in range(self.piece_count):
            piece = segments.segment(self.pieces, k)
            low, high = self.corner(piece.low).merged, self.corner(piece.high).merged
            if self.corner(low).rank > self.corner(high).rank:
                low, high, piece.first, piece.second = high, low, -piece.first, -piece.second
            piece.low, piece.high = low, high
            keys[k] = vec.of(self.corner(high).rank, self.corner(low).rank)
        order = self.order_of(keys, self.piece_count)
        self.rows = segments.segments(self.segments, self.piece_count + 1)
        self.count = first = second = 0
        for k in range(self.piece_count):
            piece = segments.segment(self.pieces, order[k])
            first += piece.first
            second += piece.second
            if k + 1 == self.piece_count or keys[order[k + 1]] != keys[order[k]]:
                if piece.low != piece.high and (first != 0 or second != 0):
                    self.count += 1
                    segment = self.segment(self.count)
                    segment.low, segment.high, segment.first, segment.second = piece.low, piece.high, first, second
                    segment.next_ending = self.corner(piece.high).ending
                    self.corner(piece.high).ending = self.count
                first = second = 0
        self.piece_count = 0
        return 0

    def merge_corners(self, slop: float) -> int:
        """Give heights that differ only by rounding one height, and then join the corners that lie together.

        The corner that came first stands for the others, so a given point wins over a computed one.
        """
        places, ranked, count = memory.points(self.places, 0), memory.ints(self.ranked, 0), self.ranked_count
        spare = memory.ints(self.spare, count)
        sorting.sort(places, ranked, spare, count)
        start, moved = 0, False
        while start < count:
            end = end_of_run(places, ranked, start, count, slop, False)
            y = places[least(ranked, start, end)].imag
            for k in range(start, end):
                if places[ranked[k]].imag != y:
                    places[ranked[k]], moved = vec.of(places[ranked[k]].real, y), True
            start = end
        if moved:
            sorting.sort(places, ranked, spare, count)
        self.ranked_count = start = 0
        while start < count:
            end = end_of_run(places, ranked, start, count, slop, True)
            kept = least(ranked, start, end)
            for k in range(start, end):
                self.corner(ranked[k]).merged = kept
            self.corner(kept).rank, self.corner(kept).ending = self.ranked_count, 0
            ranked[self.ranked_count] = kept
            self.ranked_count += 1
            start = end
        return 0

    def order_of(self, keys: list[complex], count: int) -> list[int]:
        order = memory.ints(self.order, count)
        for k in range(count):
            order[k] = k
        sorting.sort(keys, order, memory.ints(self.spare, count), count)
        return order


def end_of_run(places: list[complex], ranked: list[int], start: int, count: int, slop: float, in_row: bool) -> int:
    """Return where the places stop having about the same y or, in one row, about the same x."""
    for end in range(start + 1, count):
        step, span = places[ranked[end]] - places[ranked[end - 1]], places[ranked[end]] - places[ranked[start]]
        if step.imag > slop / 16 or span.imag > slop / 8:
            return end
        if in_row and (step.imag > 0 or step.real > slop / 16 or span.real > slop / 8):
            return end
    return count


def least(values: list[int], start: int, end: int) -> int:
    found = values[start]
    for k in range(start + 1, end):
        found = min(found, values[k])
    return found
