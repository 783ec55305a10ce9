"""What a project defines for all its levels: layers, tilesets and entities."""

from typing import NamedTuple

from .._levels.node import Node

Tags = tuple[str, ...]


class LayerDefinition(NamedTuple):
    values: dict[int, tuple[str, Tags]]  # the identifier and the group of each IntGrid value
    tile_pivot: complex = 0j
    tileset: int = -1


class Tileset(NamedTuple):
    side: int  # of a tile, or 0 if it is not known
    tags: dict[int, Tags]  # by tile id
    data: dict[int, str]


class Definitions:
    """Each is kept by its uid."""

    def __init__(self, defs: Node) -> None:
        self.layers = {node.whole("uid", None): _layer(node) for node in defs.children("layers", "layer")}
        self.tilesets = {node.whole("uid", None): _tileset(node) for node in defs.children("tilesets", "tileset")}
        self.entity_tags = {node.whole("uid", None): node.texts("tags") for node in defs.children("entities", "entity")}


def _layer(node: Node) -> LayerDefinition:
    groups = {group.whole("uid"): group.text("identifier") for group in node.children("intGridValuesGroups", "group")}
    values: dict[int, tuple[str, Tags]] = {}
    for position, value in enumerate(node.children("intGridValues", "value"), 1):
        group = groups.get(value.whole("groupUid"))
        # Early versions gave no value, and counted from the first.
        values[value.whole("value", position)] = value.text("identifier"), (group,) if group else ()
    return LayerDefinition(values, node.point("tilePivotX", "tilePivotY"), node.whole("tilesetDefUid", -1))


def _tileset(node: Node) -> Tileset:
    tags: dict[int, list[str]] = {}
    for tag in node.children("enumTags", "tag"):
        ids = tag.fields.get("tileIds") or []
        if not (isinstance(ids, list) and all(isinstance(number, (int, float)) for number in ids)):
            raise tag.bad_field("tileIds", "a list of tile ids")
        for number in set(ids):
            tags.setdefault(number, []).append(tag.text("enumValueId"))
    data = {tile.whole("tileId", None): tile.text("data") for tile in node.children("customData", "custom data")}
    return Tileset(node.whole("tileGridSize", 0, 0), {number: tuple(names) for number, names in tags.items()}, data)
