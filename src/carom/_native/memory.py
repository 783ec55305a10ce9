"""Views of a `Block` as plain numbers: raw pointers when compiled, lists when not.

`ints(block, n)` makes room for `n` and returns them all. A view is void once its block grows.
"""

from collections.abc import Callable
from typing import TypeVar

from .runtime import Block

_Row = TypeVar("_Row")


def view(make: Callable[[], _Row]) -> Callable[[Block, int], list[_Row]]:
    """Return the function that views a block as an array of what `make` makes."""

    def rows(block: Block, count: int) -> list[_Row]:
        items = block.items
        if len(items) < count:
            items.extend([make() for _ in range(count - len(items))])
        return items

    return rows


def item(make: Callable[[], _Row]) -> Callable[[Block, int], _Row]:
    """Return the function that makes room for one record in a block, and points at it."""
    rows = view(make)
    return lambda block, index: rows(block, index + 1)[index]


def element(kind: type[_Row]) -> Callable[[list[_Row], int], _Row]:
    """Return the function that points at one record of an array."""
    return list.__getitem__


def copier(kind: type[_Row]) -> Callable[[_Row, _Row], None]:
    """Return the function that copies its second record over its first."""

    def copy(target: _Row, source: _Row) -> None:
        target.__dict__ = vars(source).copy()

    return copy


octets = view(int)
ints = view(int)
words = view(int)
keys = view(int)
doubles = view(float)
points = view(complex)


def prefetch_word(words: list[int], index: int) -> None:
    """Ask the processor to load a word that is written soon."""


def prefetch_double(doubles: list[float], index: int) -> None:
    """Do the same for a float."""


def prefetch(address: object) -> None:
    """Ask the processor to load a record that is needed soon."""
