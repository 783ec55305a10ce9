"""A shape placed in a world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic

from .._values.generic import Data
from .storage.attached import Attachable


class Collider(Attachable, Generic[Data]):
    """A shape in a world, made by `World.add`. It answers the same questions as a shape.

    Its shape is flipped, scaled and turned about the origin by `angle`, then moved by `position`. Colliders
    compare by identity. A removed one can still be read, and changing it raises `RemovedError`.
    """

    __slots__ = ("__weakref__",)

    if TYPE_CHECKING:

        @property
        def data(self) -> Data: ...
        @data.setter
        def data(self, value: Data) -> None: ...

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("a Collider is made by world.add(shape), not by hand")

    def __repr__(self) -> str:
        place = f"at ({self.x:g}, {self.y:g})" if self.alive else "removed"
        return f"<Collider {self.id}: {type(self.shape).__name__} {place}>"

    # `stored.py` registers the other half with `copyreg`.
    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._keep_data(*state)
