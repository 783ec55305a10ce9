"""The type of users' own objects, which worlds and their results carry."""

from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    # A default lets `World()` stand without a type argument; Python's own TypeVar has one only from 3.13.
    import typing_extensions

    Data = typing_extensions.TypeVar("Data", default=Any)
else:
    Data = TypeVar("Data")
