"""Shortcuts past the interpreter's detours, for the commonest calls. `slots.pyx` is the compiled twin.

Each serves one class, and does nothing where the build cannot reach the slots of CPython's types.
"""

from collections.abc import Callable
from typing import Any, TypeVar

_Pair = TypeVar("_Pair", bound=tuple[float, float])
_Operator = Callable[[Any, Any], object]


def pair(kind: type[_Pair], x: float, y: float) -> _Pair:
    """Make an instance of the class that `speed_up_pairs` is given, unseen by the cycle collector."""
    return tuple.__new__(kind, (x, y))


def speed_up_pairs(kind: type, add: _Operator, subtract: _Operator, multiply: _Operator) -> None:
    """Let `+`, `-` and `*` call these at once, with the left operand and the right, and reuse freed instances.

    The class is a tuple with no attributes and no finalizer. Its subclasses still go through their methods.
    """


def set_initializer(kind: type, member: object, read: Callable[[Any, Any, Any], object]) -> None:
    """Let a call of the class with two arguments skip `__init__`, and put what `read` returns in one slot.

    `member` is that slot's descriptor. The base that has it holds all the class's slots, and `__weakref__`.
    """


def set_shortcut(method: object, kind: type, test: Callable[[Any, Any], int]) -> None:
    """Let a compiled method ask `test` first, when it is given two instances. That returns 1, 0, or -1 if unsure."""
