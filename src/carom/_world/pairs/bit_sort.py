"""Sorts the pairs of a pile in place, through a matrix with a bit for every two of its colliders."""

from ..._native import memory, num
from ..._native.keys import Keys
from ..._native.runtime import Block


def sort(pairs: Keys, slots: int) -> bool:
    """Sort distinct pairs of slots below `slots`, unless the matrix would be larger than the list. Says if it did."""
    rank_block, member_block, matrix_block = Block(), Block(), Block()
    keys, ranks = memory.keys(pairs.block, 0), memory.ints(rank_block, slots)
    for k in range(pairs.count):
        ranks[num.first(keys[k])] = ranks[num.second(keys[k])] = 1
    members, size = memory.ints(member_block, slots), 0
    for slot in range(slots):
        if ranks[slot]:
            members[size], ranks[slot] = slot, size
            size += 1
    width = (size + 31) >> 5
    if num.wide(size) * width > 2 * num.wide(pairs.count):
        return False
    matrix, count = memory.words(matrix_block, size * width), 0
    for k in range(pairs.count):
        row, column = ranks[num.first(keys[k])], ranks[num.second(keys[k])]
        matrix[row * width + (column >> 5)] |= num.bit(column & 31)
    for row in range(size):
        for word in range(width):
            bits = matrix[row * width + word]
            while bits:
                keys[count] = num.pair(members[row], members[32 * word + num.lowest_bit(bits)])
                bits &= bits - 1
                count += 1
    return True
