"""How much a map may ask for. A small file can describe a huge level, so each cost is counted before it is paid."""

from ._node import Node
from ._properties import Properties

BYTES = 256 * 2**20  # of a map, its tilesets and its templates together
ELEMENTS = 5_000_000  # in one file, tiles aside
NESTING = 100
REFERENCES = 16  # files that lead one to the next
CELLS = 50_000_000
SHAPES = 5_000_000
CORNERS = 10_000_000  # of shapes that are built one by one
PROPERTIES = 20_000_000  # counting each time that one is inherited
REPAIR_STEPS = 1_000_000  # pairs of edges compared to mend polygons that cross themselves
CROSSINGS = 20_000


class Allowance:
    """What is left of one limit."""

    def __init__(self, limit: int, unit: str) -> None:
        self.limit = self.left = limit
        self.unit = unit

    def spend(self, amount: int, node: Node) -> None:
        self.left -= amount
        if self.left < 0:
            raise node.fault(f"the map passes the limit of {self.limit:,} {self.unit}")


class Budget:
    """The allowances and the warnings of one load."""

    def __init__(self) -> None:
        self.cells = Allowance(CELLS, "cells; split it, or name fewer layers")
        self.shapes = Allowance(SHAPES, "shapes; split it, or name fewer layers")
        self.corners = Allowance(CORNERS, "corners; simplify its outlines")
        self.properties = Allowance(PROPERTIES, "inherited properties")
        self.repair_steps = Allowance(REPAIR_STEPS, "steps to mend polygons that cross themselves; redraw this one")
        self.crossings = Allowance(CROSSINGS, "places where a polygon crosses itself; redraw this one")
        self.warnings: dict[str, None] = {}

    def inherit(self, base: Properties, own: Properties, node: Node) -> Properties:
        if not own:
            return base
        self.properties.spend(len(base) + len(own), node)
        return {**base, **own}

    def warn(self, node: Node, message: str) -> None:
        self.warnings[f"{node.place()}: {message}"] = None
