"""The size of a tile whose tileset does not give it. Tiled then takes the size from the image."""

import struct

from .._levels.files import locate
from .._levels.limits import Budget
from .._values.errors import LevelError, brief
from ._records import Tile

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def measure(tile: Tile, budget: Budget) -> None:
    """Fill in the tile's size. It is called only for tiles that give a shape, so other images need not exist."""
    node, tile.unsized = tile.unsized, None
    if node is None:
        return
    header = b""
    try:
        path = locate(node, "image", "image")
        if path.is_file():
            with path.open("rb") as stream:
                header = stream.read(len(_PNG_START) + 8)
    except (LevelError, OSError):
        pass
    if header[:-8] == _PNG_START and all(size := struct.unpack(">II", header[-8:])):
        tile.size = complex(node.whole("width") or size[0], node.whole("height") or size[1])
    else:
        budget.warn(
            node,
            f"the tileset does not give the size of {brief(node.text('image'))}, and that is not a PNG file that can "
            f"be read, so the tile is taken as {tile.size.real:g} by {tile.size.imag:g}; save the tileset in Tiled",
        )
