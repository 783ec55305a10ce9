# header only
"""The record of one pair that touched: a C struct when compiled."""

from ..._native import bool16, int16_t, int64_t, memory, uint64_t

# Why a pair does not count as touching, although it is listed.
ENDED = 1  # in a list of the step before: one of the two has started afresh since
BEYOND = 2  # a fast collider met it only after a static solid had stopped it


class Touch:
    first = second = int64_t()  # ids
    first_layer = second_layer = uint64_t()
    passing = bool16()  # they met in the step, but do not overlap at its end
    hidden = int16_t()


touches, touch, touch_of = memory.view(Touch), memory.item(Touch), memory.element(Touch)
copy_touch = memory.copier(Touch)
