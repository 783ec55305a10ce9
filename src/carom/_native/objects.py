"""Python objects made and read without the interpreter's detours."""

from collections.abc import Callable
from typing import Any, TypeVar

_Record = TypeVar("_Record", bound=tuple[object, ...])
_Operator = Callable[[Any, Any], object]


def record(kind: type[_Record], fields: tuple[object, ...]) -> _Record:
    """Make an instance of a tuple subclass."""
    return tuple.__new__(kind, fields)


def pair(kind: type[_Record], x: float, y: float) -> _Record:
    """Do the same for two floats, unseen by the cycle collector. The subclass has no attributes of its own."""
    return tuple.__new__(kind, (x, y))


def is_plain_pair(value: object) -> bool:
    """Say whether `plain_item` can read a value: a tuple or list of two floats or small ints. A no is always safe."""
    return False


def plain_item(value: Any, index: int) -> float:
    return float(value[index])


def set_operators(kind: type, add: _Operator, subtract: _Operator, multiply: _Operator) -> None:
    """Where the build can, let `+`, `-` and `*` call these at once, and not look up the methods that do the same.

    Each gets the left operand and the right. Subclasses still go through the methods.
    """


def set_initializer(kind: type, initialize: Callable[[Any, Any, Any], int]) -> None:
    """Likewise, let a call of the class with two arguments skip `__init__`. One module may do so for one class."""


def free_as_tuple(kind: type) -> None:
    """Likewise, free the instances of a tuple subclass with no search for attributes or a finalizer. It has none."""


def untrack(value: object) -> None:
    """Spare the cycle collector an object that can never be part of a cycle."""
