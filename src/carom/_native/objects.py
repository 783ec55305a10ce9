"""Python objects made without their constructors' checks."""

from typing import TypeVar

_Record = TypeVar("_Record", bound=tuple[object, ...])


def record(kind: type[_Record], fields: tuple[object, ...]) -> _Record:
    """Make an instance of a tuple subclass."""
    return tuple.__new__(kind, fields)


def pair(kind: type[_Record], x: float, y: float) -> _Record:
    """Do the same for two floats."""
    return tuple.__new__(kind, (x, y))


def untrack(value: object) -> None:
    """Spare the cycle collector an object that can never be part of a cycle."""
