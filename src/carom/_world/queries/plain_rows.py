"""A shortcut past `arrays.flat`, whose checks would be most of the cost of a small call. Only C has it."""

from ..._native.runtime import Block


def copy(values: object, block: Block) -> int:
    """Copy a contiguous `(n, 2)` buffer of float64 and return `n`. For anything else, return -1."""
    return -1
