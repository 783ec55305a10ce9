# header only
from libc.stdint cimport uint64_t

from ..._native cimport memory
from ..._native.runtime cimport Block

cdef enum:
    GROUPS = 32
    MIXED = 30
    MIXED_STATIC = 31
    SLOT_BITS = 0xFFFFFF
    GROUP_SHIFT = 24
    ACTIVE = 0x20000000
    LEADING = 0x40000000

cdef struct FilterGroup:
    uint64_t layer, mask
    Py_ssize_t count
    bint static, sensor

cdef inline FilterGroup* group(Block block, Py_ssize_t index) except NULL nogil:
    return <FilterGroup*>memory.room(block, index + 1, sizeof(FilterGroup)) + index

cdef inline bint can_pair(uint64_t layer, uint64_t mask, uint64_t other_layer, uint64_t other_mask, bint both_static) noexcept nogil:
    return layer & other_mask != 0 and mask & other_layer != 0 and not both_static
