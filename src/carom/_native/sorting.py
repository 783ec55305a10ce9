"""A stable sort of indexes by points: by y, and then by x."""

from . import runtime


def precedes(a: complex, b: complex) -> bool:
    return a.imag < b.imag or (a.imag == b.imag and a.real < b.real)


def sort(keys: list[complex], order: list[int], spare: list[int], count: int) -> int:
    """Sort indexes by their keys, keeping the order of equals."""
    width = 1
    while width < count:
        merge_runs(keys, order, spare, count, width)
        merge_runs(keys, spare, order, count, 2 * width)
        width *= 4
        if width > 4096:
            runtime.poll()
    return 0


def merge_runs(keys: list[complex], source: list[int], target: list[int], count: int, width: int) -> None:
    start = 0
    while start < count:
        middle, end = min(start + width, count), min(start + 2 * width, count)
        left, right = start, middle
        for k in range(start, end):
            if left == middle or (right < end and precedes(keys[source[right]], keys[source[left]])):
                target[k] = source[right]
                right += 1
            else:
                target[k] = source[left]
                left += 1
        start = end
