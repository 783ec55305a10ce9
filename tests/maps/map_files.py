"""Small Tiled files, written by the tests that read them."""

import base64
import gzip
import struct
import zlib
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent / "fixtures"
FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28


def tag(element, /, *children, **attributes):
    written = "".join(f' {key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return f"<{element}{written}>{''.join(children)}</{element}>\n"


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    return tag(
        "properties",
        *(
            tag("property", name=key, type=kinds[type(value)], value=str(value).lower())
            for key, value in values.items()
        ),
    )


def polygon(*points, element="polygon", **attributes):
    return tag("object", tag(element, points=" ".join(f"{x!r},{y!r}" for x, y in points)), **attributes)


def box(x, y, width, height, *children, **attributes):
    return tag("object", *children, x=x, y=y, width=width, height=height, **attributes)


def objects(*children, name="things", **attributes):
    return tag("objectgroup", *children, name=name, **attributes)


def tile(number, *shapes, more="", **attributes):
    return tag("tile", more, tag("objectgroup", *shapes), id=number, **attributes)


def tileset(*children, **attributes):
    return tag("tileset", *children, **{"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16, **attributes})


def encoded(rows, form="csv"):
    """Return the text of some rows of tiles, and the attributes that say how to read it."""
    gids = [gid for row in rows for gid in row]
    if form == "xml":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids), {}
    if form == "csv":
        return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n", {"encoding": "csv"}
    data = struct.pack(f"<{len(gids)}I", *gids)
    if form == "base64":
        return base64.b64encode(data).decode(), {"encoding": "base64"}
    packer = {"gzip": gzip, "zlib": zlib}.get(form) or pytest.importorskip("zstandard")
    return base64.b64encode(packer.compress(data)).decode(), {"encoding": "base64", "compression": form}


def layer(rows, form="csv", name="ground", **attributes):
    text, how = encoded(rows, form)
    return tag("layer", tag("data", text, **how), name=name, width=len(rows[0]), height=len(rows), **attributes)


def chunked_layer(chunks, form="csv"):
    written = [
        tag("chunk", encoded(rows, form)[0], x=x, y=y, width=len(rows[0]), height=len(rows))
        for (x, y), rows in chunks.items()
    ]
    return tag("layer", tag("data", *written, **encoded([[0]], form)[1]), name="ground", width=4, height=4)


def write_map(folder, *children, **attributes):
    usual = {"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16}
    path = folder / "map.tmx"
    path.write_text(tag("map", *children, **{**usual, **attributes}), encoding="utf-8")
    return path


def sides(shape):
    bounds = shape.bounds
    return bounds.min_x, bounds.min_y, bounds.max_x, bounds.max_y


def geometry(shape):
    """Return a shape in Shapely, from its outline."""
    shapely = pytest.importorskip("shapely")
    if hasattr(shape, "shapes"):
        return shapely.union_all([geometry(part) for part in shape.shapes])
    first, *holes = shape.outline()
    if len(first) == 1:
        return shapely.Point(first[0])
    return shapely.Polygon(first, holes).buffer(0) if getattr(shape, "area", 0) else shapely.LineString(first)
