"""Where the cells and the objects of each kind of map lie.

Cells are addressed by line and by index along the line, chosen so that every map is a plain lattice: a block of cells
then has the same outline wherever it stands.
"""

from .._levels.node import Node
from .._shapes.base import Shape
from .._shapes.polygon import Polygon
from . import _affine
from ._affine import Affine
from ._object_shapes import box_shape


class Grid:
    """An orthogonal map; the others change what differs."""

    orthogonal = True  # so a tile's image can serve as its outline
    hexagonal = False
    by_columns = False
    longest_block = 2**62
    anchor = 1j

    def __init__(self, node: Node) -> None:
        self.columns, self.rows = node.whole("width", 0, 0), node.whole("height", 0, 0)
        self.width, self.height = node.whole("tilewidth", None, 1), node.whole("tileheight", None, 1)
        self.plane = Affine()  # from an object's numbers to map pixels
        self.lattice = _affine.scaling(self.width, self.height)  # from (index, line) to the cell's own origin
        self.image_origin = complex(0, self.height)  # from there to the bottom left of the tile's image

    def shift(self, line: int) -> int:
        """Return the index of a line's cell 0."""
        return 0

    def block(self, across: int, down: int) -> Shape:
        """Return the outline of a block of cells, about its first cell's origin."""
        return box_shape(complex(across, down), self.lattice._replace(origin=0j))

    def extent(self) -> list[complex]:
        """Return points whose bounds are those of the map."""
        return [self.lattice.point(complex(x, y)) for x in (0, self.columns) for y in (0, self.rows)]


class Oblique(Grid):
    orthogonal = False

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        skew_x, skew_y = node.number("skewx"), node.number("skewy")
        self.plane = Affine(complex(1, skew_y / self.width), complex(skew_x / self.height, 1))
        self.lattice = Affine(complex(self.width, skew_y), complex(skew_x, self.height))
        self.image_origin = self.lattice.y_axis


class Isometric(Grid):
    orthogonal = False
    anchor = 0.5 + 1j

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        x, y = self.width / 2, self.height / 2
        self.plane = _affine.isometric(self.width, self.height, self.rows * self.width // 2)
        self.lattice = Affine(complex(x, y), complex(-x, y), self.plane.origin)
        self.image_origin = complex(-x, self.height)


class Staggered(Grid):
    """Hexagons, or diamonds, which are hexagons with two sides of length 0.

    The sizes are those of a map whose rows are staggered. One with staggered columns is the same with x and y swapped.
    """

    orthogonal = False
    longest_block = 2048  # its outline has corners for every cell along the edge

    def __init__(self, node: Node, hexagonal: bool) -> None:
        super().__init__(node)
        self.hexagonal = hexagonal
        self.by_columns = node.choice("staggeraxis", ("x", "y"), "y") == "x"
        self.even = node.choice("staggerindex", ("odd", "even"), "odd") == "even"
        self.side = node.whole("hexsidelength", 0, 0) if hexagonal else 0
        along, over = (self.height, self.width) if self.by_columns else (self.width, self.height)
        self.half, self.tip = along // 2, (over - self.side) // 2  # Tiled keeps to whole pixels
        self.pitch = self.tip + self.side
        if self.half == 0 or self.tip < 0 or self.pitch == 0:
            raise node.error(f"tiles of {self.width} by {self.height} are too small for sides of {self.side}")
        self.lattice = Affine(
            self._at(2 * self.half, 0), self._at(self.half, self.pitch), self._at(self.even * self.half, 0)
        )
        self.image_origin = complex(0, self._at(2 * self.half, self.pitch + self.tip).imag)

    def _at(self, along: float, over: float) -> complex:
        return complex(over, along) if self.by_columns else complex(along, over)

    def shift(self, line: int) -> int:
        return -((line + self.even) // 2)

    def block(self, across: int, down: int) -> Shape:
        half, tip, pitch = self.half, self.tip, self.pitch
        # The top and the right of the block; the other two sides are the same after a half turn.
        edge = [(k * half, 0 if k % 2 else tip) for k in range(2 * across)]
        edge += [((2 * across + line) * half, line * pitch + y) for line in range(down) for y in (tip, pitch)]
        far_x, far_y = (2 * across + down - 1) * half, down * pitch + tip
        corners = [self._at(x, y) for x, y in [*edge, *((far_x - x, far_y - y) for x, y in edge)]]
        return Polygon([(corner.real, corner.imag) for corner in corners])

    def extent(self) -> list[complex]:
        cells, lines = (self.rows, self.columns) if self.by_columns else (self.columns, self.rows)
        return [0j, self._at((2 * cells + (lines > 1)) * self.half, lines * self.pitch + self.tip)]


def read_grid(node: Node) -> Grid:
    kind = node.choice("orientation", ("orthogonal", "isometric", "staggered", "hexagonal", "oblique"), "orthogonal")
    if kind in ("staggered", "hexagonal"):
        return Staggered(node, kind == "hexagonal")
    return {"orthogonal": Grid, "isometric": Isometric, "oblique": Oblique}[kind](node)
