"""What `Batch.move` reports."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any

from ..._values import arrays
from .. import motion_rows

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class BatchMove:
    """The result of `Batch.move`, with a row for each collider in the batch, or for each of the `rows` given.

    The properties are read-only NumPy arrays. The methods give the same numbers as flat arrays, and need no NumPy.
    """

    __module__ = "carom"
    __slots__ = ("_hits", "_ids", "_motions", "_normals", "_stuck")

    _motions: array[float]
    _ids: array[int]
    _normals: array[float]
    _stuck: array[int]  # bit 0; the next three say whether it is on a wall, a floor and a ceiling
    _hits: array[int]

    def __init__(self) -> None:
        raise TypeError("a BatchMove is made by batch.move(motions), not by hand")

    @property
    def motions(self) -> NDArray[np.float64]:
        """How far each went, as `(n, 2)`. Pushes by moving solids are included."""
        found: NDArray[np.float64] = _to_numpy(self._motions, "motions", "float64").reshape(-1, 2)
        return found

    @property
    def ids(self) -> NDArray[np.int64]:
        """The id of the first solid that each hit, or -1."""
        found: NDArray[np.int64] = _to_numpy(self._ids, "ids", "int64")
        return found

    @property
    def normals(self) -> NDArray[np.float64]:
        """The normal of each first hit, as `(n, 2)`; zero for none."""
        found: NDArray[np.float64] = _to_numpy(self._normals, "normals", "float64").reshape(-1, 2)
        return found

    @property
    def stuck(self) -> NDArray[np.bool_]:
        """Whether each is crushed."""
        found: NDArray[np.bool_] = _to_numpy(self.stuck_buffer(), "stuck", "bool")
        return found

    @property
    def on_floor(self) -> NDArray[np.bool_]:
        """Whether each stands on something."""
        found: NDArray[np.bool_] = _to_numpy(self.on_floor_buffer(), "on_floor", "bool")
        return found

    @property
    def on_wall(self) -> NDArray[np.bool_]:
        """Whether each hit a wall."""
        found: NDArray[np.bool_] = _to_numpy(self.on_wall_buffer(), "on_wall", "bool")
        return found

    @property
    def on_ceiling(self) -> NDArray[np.bool_]:
        """Whether each hit a ceiling."""
        found: NDArray[np.bool_] = _to_numpy(self.on_ceiling_buffer(), "on_ceiling", "bool")
        return found

    @property
    def hits(self) -> NDArray[np.int64]:
        """Every hit, as an `(m, 2)` array of row and id: by row, and then in the order met."""
        found: NDArray[np.int64] = _to_numpy(self._hits, "hits", "int64").reshape(-1, 2)
        return found

    def motion_buffer(self) -> array[float]:
        """Return `motions` as a flat `array("d")`."""
        return self._motions[:]

    def id_buffer(self) -> array[int]:
        """Return `ids` as an `array("q")`."""
        return self._ids[:]

    def normal_buffer(self) -> array[float]:
        """Return `normals` as a flat `array("d")`."""
        return self._normals[:]

    def stuck_buffer(self) -> array[int]:
        """Return `stuck` as an `array("B")`."""
        return self._bit(0)

    def on_floor_buffer(self) -> array[int]:
        """Return `on_floor` as an `array("B")`."""
        return self._bit(1 + motion_rows.FLOOR)

    def on_wall_buffer(self) -> array[int]:
        """Return `on_wall` as an `array("B")`."""
        return self._bit(1 + motion_rows.WALL)

    def on_ceiling_buffer(self) -> array[int]:
        """Return `on_ceiling` as an `array("B")`."""
        return self._bit(1 + motion_rows.CEILING)

    def hit_buffer(self) -> array[int]:
        """Return `hits` as a flat `array("q")`."""
        return self._hits[:]

    def _bit(self, place: int) -> array[int]:
        return array("B", bytes(self._stuck).translate(bytes([value >> place & 1 for value in range(16)]) * 16))

    def __len__(self) -> int:
        return len(self._ids)

    def __repr__(self) -> str:
        return f"<BatchMove of {len(self)} rows, with {len(self._hits) // 2} hits>"


def of(columns: tuple[Any, ...]) -> BatchMove:
    made = BatchMove.__new__(BatchMove)
    made._motions, made._ids, made._normals, made._stuck, made._hits = columns
    return made


def _to_numpy(values: array[Any], name: str, dtype: str) -> Any:
    return arrays.read_only(arrays.numpy(f"BatchMove.{name}").frombuffer(values, dtype))
