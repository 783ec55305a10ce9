"""Shapes to and from `__geo_interface__`, which is GeoJSON as Python objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._values.errors import LimitError, ShapeError, brief
from . import areas
from .base import Shape, as_shape
from .capsules import Point
from .composites import MAX_NESTING, Compound, Polyline
from .polygon import Polygon


def write(shape: object) -> dict[str, Any]:
    """GeoJSON's polygons may not overlap, nor a ring touch itself, so the areas go through the overlay."""
    solids: list[Shape] = []
    lines: list[dict[str, Any]] = []
    for part in areas.parts_of(as_shape(shape, "shape")):
        if areas.is_line(part) or part._weight()[0] == 0:
            points = part.outline()[0]
            chain = [tuple(point) for point in (points if areas.is_line(part) else (min(points), max(points)))]
            lines.append(_geometry("LineString", chain) if len(set(chain)) > 1 else _geometry("Point", chain[0]))
        else:
            solids.append(part)
    merged = areas.overlay(areas.operand(Compound(solids), "the shape", None), []) if solids else []
    polygons = [[[(p.real + 0.0, p.imag + 0.0) for p in (*ring, ring[0])] for ring in polygon] for polygon in merged]
    found = [_geometry("Polygon", polygon) for polygon in polygons] + lines
    kinds = {each["type"] for each in found}
    if len(found) == 1:
        return found[0]
    if len(kinds) == 1:
        return _geometry(f"Multi{kinds.pop()}", [each["coordinates"] for each in found])
    return {"type": "GeometryCollection", "geometries": found}


def _geometry(kind: str, coordinates: object) -> dict[str, Any]:
    return {"type": kind, "coordinates": coordinates}


def from_geo(thing: object) -> Shape | None:
    """Read a GeoJSON dict, or anything with `__geo_interface__`, such as a Shapely geometry. An empty one gives `None`.

    >>> from_geo({"type": "Point", "coordinates": [3, 4]})
    Point((3.0, 4.0))
    """
    parts = _parts(thing, "thing", 0)
    return Compound(parts) if len(parts) > 1 else parts[0] if parts else None


def _parts(thing: Any, name: str, depth: int) -> list[Shape]:
    geo = getattr(thing, "__geo_interface__", thing)
    if not isinstance(geo, Mapping):
        hint = "; read GeoJSON text with json.loads" if isinstance(geo, (str, bytes)) else ""
        raise TypeError(f"{name} must have __geo_interface__, or be a GeoJSON dict, not {brief(thing)}{hint}")
    if depth > MAX_NESTING:
        raise LimitError(f"thing is nested past the limit of {MAX_NESTING} levels")
    kind = geo.get("type")
    if kind == "Feature":
        return [] if geo.get("geometry") is None else _parts(geo["geometry"], f"{name}['geometry']", depth + 1)
    if kind in ("FeatureCollection", "GeometryCollection"):
        key = "features" if kind == "FeatureCollection" else "geometries"
        name, members = f"{name}[{key!r}]", geo.get(key)
        return [part for k, each in enumerate(_list(members, name)) for part in _parts(each, f"{name}[{k}]", depth + 1)]
    if kind not in ("Point", "LineString", "LinearRing", "Polygon", "MultiPoint", "MultiLineString", "MultiPolygon"):
        raise ShapeError(f"{name} has the type {brief(kind)}; it must be one of GeoJSON's, such as 'Polygon'")
    name += "['coordinates']"
    coordinates = _list(geo.get("coordinates"), name)
    if not kind.startswith("Multi"):
        return _simple(kind, coordinates, name)
    return [part for k, each in enumerate(coordinates) for part in _simple(kind[5:], each, f"{name}[{k}]")]


def _simple(kind: str, coordinates: Any, name: str) -> list[Shape]:
    coordinates = _list(coordinates, name)
    if not coordinates:
        return []
    if kind == "Point":
        return [Point(coordinates[:2])]
    if kind != "Polygon":
        points = _points(coordinates, name)
        return [Polyline(points, closed=len(points) > 3 and points[0] == points[-1])]
    rings = [_points(ring, f"{name}[{k}]") for k, ring in enumerate(coordinates)]
    try:
        return [Polygon(rings[0], rings[1:])]
    except (ShapeError, LimitError):  # real maps have outlines that cross themselves, and very long ones
        filled = areas.fill(rings, "evenodd")
        return [] if filled is None else list(areas.parts_of(filled))


def _points(positions: Any, name: str) -> list[Any]:
    return [_list(position, f"a position in {name}")[:2] for position in _list(positions, name)]


def _list(value: Any, name: str) -> list[Any]:
    if isinstance(value, (str, bytes, Mapping)) or not hasattr(value, "__iter__"):
        raise TypeError(f"{name} must be a list, not {brief(value)}")
    return list(value)
