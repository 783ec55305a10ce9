"""Python objects made and read without the interpreter's detours."""

from typing import Any, TypeVar

_Record = TypeVar("_Record", bound=tuple[object, ...])


def record(kind: type[_Record], fields: tuple[object, ...]) -> _Record:
    """Make an instance of a tuple subclass."""
    return tuple.__new__(kind, fields)


def instance(base: Any, kind: Any) -> Any:
    """Make an instance of a subclass of a compiled class, without the subclass's own `__new__`."""
    return base.__new__(kind)


def is_plain_pair(value: object) -> bool:
    """Say whether `plain_item` can read a value: a tuple or list of two floats or small ints. A no is always safe."""
    return False


def plain_item(value: Any, index: int) -> float:
    return float(value[index])


def untrack(value: object) -> None:
    """Spare the cycle collector an object that can never be part of a cycle."""
