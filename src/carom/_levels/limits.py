"""How much a map may ask for. A small file can describe a huge level, so each cost is counted before it is paid."""

from typing import Any

from .item import Properties
from .node import Node

BYTES = 256 * 2**20  # of all the files that one load reads
ELEMENTS = 5_000_000  # in one file, tiles aside
NESTING = 100  # of XML elements and of groups; a value in JSON may go twice as deep
REFERENCES = 16  # files that refer one to the next
CELLS = 50_000_000
DIFFERENT_TILES = 1_000_000  # in one layer; each needs a character as its code
SHAPES = 5_000_000
CORNERS = 10_000_000  # of shapes that are built one by one
PROPERTIES = 20_000_000  # counting each time that one is inherited
MEMBERS = 10_000  # that one property takes from its class and the classes in it
CROSSINGS = 20_000


class Quota:
    """What is left of one limit."""

    def __init__(self, limit: int, unit: str) -> None:
        self.limit = self.left = limit
        self.unit = unit

    def spend(self, amount: int, node: Node) -> None:
        self.require(amount, node)
        self.left -= amount

    def require(self, amount: int, node: Node) -> None:
        if amount > self.left:
            raise node.error(f"the map passes the limit of {self.limit:,} {self.unit}")


class Budget:
    """The quotas and the warnings of one load."""

    def __init__(self) -> None:
        self.bytes_left = BYTES
        self.cells = Quota(CELLS, "cells; split it, or name fewer layers")
        self.shapes = Quota(SHAPES, "shapes; split it, or name fewer layers")
        self.corners = Quota(CORNERS, "corners; simplify its outlines")
        self.properties = Quota(PROPERTIES, "inherited properties")
        self.crossings = Quota(CROSSINGS, "places where a polygon crosses itself; redraw this one")
        self.warnings: dict[str, None] = {}

    def inherit(self, node: Node, *owners: Properties) -> Properties:
        """Join properties. Those of a later owner replace those of an earlier one."""
        given = list(filter(None, owners))
        if len(given) < 2:
            return given[0] if given else owners[0]
        self.properties.spend(sum(map(len, given)), node)
        return {name: value for properties in given for name, value in properties.items()}

    def warn(self, node: Node, message: str) -> None:
        self.warnings[f"{node.location()}: {message}"] = None


def too_deep() -> str:
    return f"the file is nested past the limit of {NESTING} levels"


def check_nesting(value: Any, node: Node) -> None:
    """Refuse a property that is too deep to copy or to pickle later."""
    if type(value) not in (dict, list):
        return
    values = [value]
    for _ in range(2 * NESTING):
        containers = [
            each.values() if isinstance(each, dict) else each for each in values if type(each) in (dict, list)
        ]
        if not containers:
            return
        values = [inner for container in containers for inner in container]
    raise node.error(f"the value is nested past the limit of {2 * NESTING} levels")


def check_tile_count(count: int, layer: Node) -> None:
    if count >= DIFFERENT_TILES:
        raise layer.error(f"it passes the limit of {DIFFERENT_TILES:,} different tiles")
