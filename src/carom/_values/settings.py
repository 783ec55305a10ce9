"""The base of small, immutable groups of options."""

from __future__ import annotations

from typing import Any, ClassVar


class Settings:
    """Compares, prints and pickles by its constructor's arguments."""

    __slots__ = ("_values",)
    _NAMES: ClassVar[tuple[str, ...]]
    _values: tuple[Any, ...]

    def _keep(self, *values: object) -> None:
        if hasattr(self, "_values"):
            raise TypeError(f"a {type(self).__name__} is immutable; make a new one instead of calling __init__ again")
        self._values = values

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._values)

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in zip(self._NAMES, self._values, strict=True))
        return f"{type(self).__name__}({arguments})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values
