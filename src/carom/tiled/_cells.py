"""The tile numbers of a layer, from any of Tiled's encodings."""

import binascii
import importlib
import json
import sys
import zlib
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from .._levels.limits import Budget
from .._levels.node import Node, as_number
from .._values.errors import brief


class Chunk(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    gids: Sequence[int]


def read_chunks(layer: Node, map_size: tuple[int, int], budget: Budget) -> list[Chunk]:
    """Return a finite layer as one chunk, and an infinite one as many. `map_size` is (0, 0) for an infinite map."""
    data = layer.fields.get("data")
    blank = not (data.strip() if isinstance(data, str) else data)
    chunked = layer.has("chunks") or (blank and map_size == (0, 0))
    nodes = list(layer.children("chunks", "chunk")) if chunked else [layer]
    sizes = [(node.whole("width", map_size[0], 0), node.whole("height", map_size[1], 0)) for node in nodes]
    budget.cells.spend(sum(width * height for width, height in sizes), layer)
    return [
        Chunk(node.whole("x"), node.whole("y"), width, height, gids)
        for node, (width, height) in zip(nodes, sizes, strict=True)
        if (gids := _read_gids(node, layer, width, height))
    ]


def _read_gids(node: Node, layer: Node, width: int, height: int) -> Sequence[int]:
    data, count = node.fields.get("data"), width * height
    if isinstance(data, list):
        gids = _from_list(data, node)
    elif not isinstance(data, str):
        raise node.bad_field("data", "the layer's tiles")
    elif layer.choice("encoding", ("csv", "base64"), "csv") == "csv":
        gids = _from_csv(data, node, count)
    else:
        gids = _from_base64(data, node, layer.choice("compression", ("", "gzip", "zlib", "zstd"), ""), count)
    if len(gids) != count:
        found = "more" if len(gids) > count else f"{len(gids):,}"
        raise node.error(f"{width:,} by {height:,} cells need {count:,} tiles, but the data holds {found}")
    return gids


def _from_csv(text: str, node: Node, count: int) -> Sequence[int]:
    text = text.strip().removesuffix(",")
    if text.count(",") > count:  # one tile too many is enough to refuse it
        text = ",".join(text.split(",", count + 1)[:-1])
    if "[" not in text and "{" not in text:
        try:
            return array("I", json.loads(f"[{text}]"))  # several times quicker than int() on each
        except (ValueError, TypeError, OverflowError):
            pass
    return _from_list(text.replace(",", " ").split(), node)


def _from_list(values: list[Any], node: Node) -> Sequence[int]:
    try:
        return array("I", values)
    except (TypeError, OverflowError):
        gids = array("I")
    for index, value in enumerate(values):
        gid = as_gid(value)
        if gid is None:
            raise node.error(f"cell {index:,} holds {brief(value)}, which is not a tile number")
        gids.append(gid)
    return gids


def as_gid(value: Any) -> int | None:
    """Return a tile number with its flip bits. Some exporters write those as a negative 32-bit number."""
    number = as_number(value)
    if number is None or not number.is_integer() or not (0 <= number < 2**32 or -(2**31) <= number < -(2**20)):
        return None
    return int(number) & 0xFFFFFFFF


def _from_base64(text: str, node: Node, compression: str, count: int) -> Sequence[int]:
    try:
        data = binascii.a2b_base64("".join(text.split()), strict_mode=True)
    except ValueError as error:
        raise node.error(f"the tile data is not valid base64 ({error})") from None
    if compression:
        # Unpacking stops one tile past what the layer needs, however much the data claims to hold.
        data = (_unpack_zstd if compression == "zstd" else _unpack_zlib)(data, 4 * count + 4, node)
    if len(data) % 4:
        raise node.error(f"the tile data is {len(data):,} bytes long, but each tile takes 4; it is damaged")
    gids = array("I", data)
    if sys.byteorder == "big":
        gids.byteswap()
    return gids


def _unpack_zlib(packed: bytes, most: int, node: Node) -> bytes:
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # takes a gzip header too
    try:
        data = unpacker.decompress(packed, most)
    except zlib.error as error:
        raise node.error(f"the compressed tile data is damaged ({error})") from None
    if len(data) < most and not unpacker.eof:
        raise node.error("the compressed tile data is cut short")
    return data


def _unpack_zstd(packed: bytes, most: int, node: Node) -> bytes:
    try:
        zstd = importlib.import_module("compression.zstd" if sys.version_info >= (3, 14) else "zstandard")
    except ImportError:
        raise node.error(
            'the tile data is compressed with zstd; run pip install "carom[zstd]", '
            "or choose another Tile Layer Format in Tiled's map properties"
        ) from None
    unpacker = zstd.ZstdDecompressor()
    try:
        if hasattr(unpacker, "stream_reader"):
            return bytes(unpacker.stream_reader(packed).read(most))
        return bytes(unpacker.decompress(packed, most))
    except zstd.ZstdError as error:
        raise node.error(f"the compressed tile data is damaged ({error})") from None
