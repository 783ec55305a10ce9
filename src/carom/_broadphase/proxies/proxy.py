# header only
"""The keys and the filters of proxies: C constants and structs when compiled."""

from ..._native import memory, uint64_t

GROUPS = 32  # group 0 holds nothing
MIXED, MIXED_STATIC = 30, 31  # past 29 kinds of filter the rest share these groups, and are told apart pair by pair

# A proxy key names one box to the pair search: its slot, its group and these two bits.
SLOT_BITS = 0xFFFFFF
GROUP_SHIFT = 24
ACTIVE = 1 << 29  # a pair needs one box that has changed...
LEADING = 1 << 30  # ...and one that no earlier round has dealt with


class FilterGroup:
    """Proxies that pair alike."""

    layer = mask = uint64_t()
    count = 0
    static = sensor = False  # all of them are


group = memory.item(FilterGroup)


def can_pair(layer: uint64_t, mask: uint64_t, other_layer: uint64_t, other_mask: uint64_t, both_static: bool) -> bool:
    return layer & other_mask != 0 and mask & other_layer != 0 and not both_static
