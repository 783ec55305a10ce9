"""The rows of an event list: C structs when compiled."""

from ..._native import memory


class Touch:
    """A pair that touched at some step, with the layers that it had then."""

    first = second = first_layer = second_layer = 0
    passing = False  # they do not overlap: their paths met, or a mover presses on the other


touches, touch = memory.view(Touch), memory.item(Touch)


def touch_of(rows: list[Touch], index: int) -> Touch:
    return rows[index]
