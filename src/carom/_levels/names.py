"""The arguments that pick layers and levels by name."""

import difflib
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from .._values import convert
from .._values.errors import LevelError, brief
from .node import Node

Names = str | Iterable[str]

_MOST_LISTED = 30


class LayerNames(NamedTuple):
    """A layer's own name, and the names that select it: its own, its groups' and their paths."""

    name: str
    selected_by: frozenset[str]
    has_tiles: bool


class Selection:
    """Which layers to read, which to treat as solid, and which to merge."""

    def __init__(self, layers: Names | None, solid: Names | None, merge: bool | Names) -> None:
        self.layers = None if layers is None else _read_names(layers, "layers")
        self.solid = _read_names(() if solid is None else solid, "solid")
        self.merged = _read_names(merge, "merge") if isinstance(merge, Iterable) else []
        try:
            self.merge_all = not isinstance(merge, Iterable) and convert.switch(merge, "merge")
        except TypeError:
            raise TypeError(f"merge must be True, False or the names of layers, not {brief(merge)}") from None
        self.given = frozenset([*(self.layers or ()), *self.solid, *self.merged])

    def among(self, *names: str) -> frozenset[str]:
        """Return those of the names that an argument gives."""
        return self.given.intersection(map(normalized, names)) if self.given else self.given

    def check(self, found: Sequence[LayerNames], file: Node) -> None:
        """Refuse a name that selects nothing."""
        tile_layers = [layer for layer in found if layer.has_tiles]
        for argument, names, layers, kind in (
            ("layers", self.layers or [], found, "layer"),
            ("solid", self.solid, tile_layers, "tile layer"),
            ("merge", self.merged, tile_layers, "tile layer"),
        ):
            for name in names:
                if not any(name in layer.selected_by for layer in layers):
                    raise unknown_name(file, argument, name, kind, [layer.name for layer in layers])

    def reads(self, layer: LayerNames) -> bool:
        return self.layers is None or not layer.selected_by.isdisjoint(self.layers) or self.is_solid(layer)

    def is_solid(self, layer: LayerNames) -> bool:
        return not layer.selected_by.isdisjoint(self.solid)

    def merges(self, layer: LayerNames) -> bool:
        return self.merge_all or not layer.selected_by.isdisjoint(self.merged)


def _read_names(names: object, argument: str) -> list[str]:
    given = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(name, str) for name in given):
        raise TypeError(f"{argument} must be a layer's name or a list of names, not {brief(names)}")
    return [normalized(str(name)) for name in given]


def normalized(name: str) -> str:
    """An accent may be typed as one character or as two."""
    return unicodedata.normalize("NFC", name)


def listed(names: Collection[str]) -> str:
    return ", ".join(map(brief, list(names)[:_MOST_LISTED])) + ", ..." * (len(names) > _MOST_LISTED)


def unknown_name(file: Node, argument: str, name: str, kind: str, known: Sequence[str]) -> LevelError:
    lowered = {other.lower(): other for other in known}
    close = difflib.get_close_matches(name.lower(), lowered, 1)
    return file.error(
        f"{argument} names {brief(name)}, but no {kind} has that name; "
        + (f"did you mean {brief(lowered[close[0]])}? The" if close else "the")
        + (f" {kind}s are {listed(dict.fromkeys(known))}" if known else f"re are no {kind}s")
    )
