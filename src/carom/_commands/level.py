"""`carom level`: show what carom finds in a Tiled map or an LDtk level."""

from __future__ import annotations

import argparse
import json
import sys
import warnings
from collections import Counter
from itertools import cycle
from pathlib import Path
from typing import Any

import carom
from carom import ldtk, tiled
from carom.debug import Picture

from . import _pictures

HELP = "List the collision shapes of a Tiled map or an LDtk level, layer by layer, and draw them."

_COLORS = "#5cb8ff", "#ffb347", "#7ddc8a", "#ff7b9c", "#c59bff", "#f2e863", "#5fe0d4"
_SYMBOLS = "#o+x%=@"
_WIDTH, _LINE = 1200, 24  # pixels of the picture, and of a line of its legend
_MOST_LISTED = 12


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("map", metavar="MAP", help="a .tmx, .tmj, .ldtk or .json file")
    add("--level", metavar="NAME", help="which level of an LDtk project to read (default: the first)")
    add("--project", metavar="FILE", help="the Tiled project (default: the one in the map's folder or above it)")
    add("--layers", nargs="+", action="extend", metavar="NAME", help="read only these layers or groups")
    add("--solid", nargs="+", action="extend", metavar="NAME", help="tile layers whose every tile blocks")
    add("--save", type=_pictures.picture_path, metavar="FILE", help="draw as .svg, or as .png with pygame")
    add("--json", action="store_true", help="print every item as JSON")


def run(args: argparse.Namespace) -> int:
    names = _ldtk_levels(Path(args.map))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", tiled.LevelWarning)
        if names is not None and args.project is not None:
            raise carom.LevelError(f"{args.map}: --project gives the classes of a Tiled map, and this is not one")
        if names is not None:
            level = ldtk.load(args.map, args.level, layers=args.layers, solid=args.solid or ())
        elif args.level is None:
            level = tiled.load(args.map, layers=args.layers, solid=args.solid or (), project=args.project)
        else:
            raise carom.LevelError(f"{args.map}: --level picks a level of an LDtk project, and this is not one")
    notes = [str(warning.message) for warning in caught]
    for note in notes:
        print(f"carom level: warning: {note}", file=sys.stderr)
    if args.save:
        picture, size = _picture(level)
        _pictures.save(picture, args.save, size)
    if args.json:
        print(json.dumps(_as_json(level, names or [], notes)))
        return 0
    _report(level)
    if names and len(names) > 1:
        print(f"The project has {len(names):,} levels; pick one with --level: {', '.join(map(repr, names))}")
    if args.save:
        print(f"Saved the picture to {args.save}")
    elif level:
        labelled = (
            (symbol, item.shape) for layer, symbol in zip(_nonempty(level), cycle(_SYMBOLS)) for item in layer.items
        )
        print(_pictures.sketch(labelled, _view(level)))
    return 0


def _ldtk_levels(path: Path) -> list[str] | None:
    """Return the names of the levels, or `None` if the file is not from LDtk. Both editors can save as `.json`."""
    if path.suffix.lower() in (".tmx", ".tmj"):
        return None
    try:
        return ldtk.levels(path)
    except carom.LevelError:
        if path.suffix.lower() in (".ldtk", ".ldtkl"):
            raise
        return None


def _nonempty(level: tiled.Level) -> list[tiled.Layer]:
    return [layer for layer in level.layers if layer.items]


def _title(layer: tiled.Layer) -> str:
    return "/".join((*layer.groups, layer.name))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _report(level: tiled.Level) -> None:
    size = f"{level.bounds.width:,.0f} by {level.bounds.height:,.0f} pixels"
    title = f"{level.path}, level {level.name!r}" if level.name else level.path
    print(f"{title}: {size}, {_counted(len(level), 'shape')} in {_counted(len(level.layers), 'layer')}")
    symbols = cycle(_SYMBOLS)
    for layer in level.layers:
        kinds = Counter(type(item.shape).__name__ for item in layer.items)
        found = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
        nothing = "no shapes" + "; to make its tiles block, name it after --solid" * _could_be_solid(level, layer)
        print(f"{next(symbols) if found else ' '} {_title(layer)!r} ({layer.kind}): {found or nothing}")
        labels = Counter(filter(None, map(_label, layer.items)))
        for label, count in list(labels.items())[:_MOST_LISTED]:
            print(f"    {count:,} with {label}")
        if len(labels) > _MOST_LISTED:
            print(f"    and {len(labels) - _MOST_LISTED:,} more; --json lists them all")


def _could_be_solid(level: tiled.Level, layer: tiled.Layer) -> bool:
    return layer.kind == "tiles" and not (level.name and layer.type == "IntGrid")


def _label(item: tiled.Item) -> str:
    keys = "name", "type", "tags", "properties"
    return ", ".join(f"{key} {value!r}" for key in keys if (value := getattr(item, key)))


def _as_json(level: tiled.Level, names: list[str], notes: list[str]) -> dict[str, Any]:
    layers = [
        {
            "name": layer.name,
            "kind": layer.kind,
            "type": layer.type,
            "groups": layer.groups,
            "group_types": layer.group_types,
            "group_properties": list(map(_finite, layer.group_properties)),
            "properties": _finite(layer.properties),
            "items": list(map(_item_json, layer.items)),
        }
        for layer in level.layers
    ]
    about = {"path": str(level.path), "bounds": _sides(level.bounds), "properties": _finite(level.properties)}
    about |= {key: getattr(level, key) for key in ("name", "type", "id", "position", "depth", "neighbours")}
    return {**about, "levels": names, "layers": layers, "warnings": notes}


def _item_json(item: tiled.Item) -> dict[str, Any]:
    about = {key: getattr(item, key) for key in ("layer_name", "name", "type", "tags", "id", "visible", "gid")}
    shape = item.shape
    return {
        **about,
        "properties": _finite(item.properties),
        "shape": _shape_json(shape),
        "bounds": _sides(shape.bounds),
    }


def _shape_json(shape: Any) -> dict[str, Any]:
    if isinstance(shape, carom.Compound):
        return {"kind": "Compound", "shapes": list(map(_shape_json, shape.shapes))}
    return {"kind": type(shape).__name__, **{name: getattr(shape, name) for name in shape.__match_args__}}


def _finite(properties: dict[str, Any]) -> Any:
    """JSON has no infinity and no NaN, so those become text."""
    return properties and json.loads(json.dumps(properties), parse_constant=str)


def _sides(box: carom.AABB) -> tuple[float, float, float, float]:
    return box.min_x, box.min_y, box.max_x, box.max_y


def _view(level: tiled.Level) -> carom.AABB:
    left, top, right, bottom = zip(_sides(level.bounds), *(_sides(item.shape.bounds) for item in level), strict=True)
    x, y = min(left), min(top)
    return carom.AABB(x, y, max(max(right) - x, 1), max(max(bottom) - y, 1))


def _picture(level: tiled.Level) -> tuple[Picture, tuple[int, int]]:
    area, layers = _view(level), list(zip(_nonempty(level), cycle(_COLORS)))
    pixel = max(area.width, area.height) / (_WIDTH - 2 * _LINE)
    line, legend = _LINE * pixel, layers[:_MOST_LISTED]
    width, height = max(area.width + 2 * line, 20 * line), area.height + (2.5 + len(legend)) * line
    picture = Picture(carom.AABB(area.x - line, area.y - line, width, height), background="#10141c")
    picture.add(level.bounds, fill="#1a2130")
    for layer, color in layers:
        picture.add((item.shape for item in layer.items), fill=color + "50", stroke=color, width=1.5 * pixel)
        points = [item.shape for item in layer.items if isinstance(item.shape, carom.Point)]
        picture.add(points, stroke=color, width=9 * pixel)
    for row, (layer, color) in enumerate(legend):
        text = f"{' '.join(_title(layer).split())}: {_counted(len(layer.items), 'shape')}"
        picture.text(text, (area.x, area.max_y + (0.75 + row) * line), color, size=0.75 * line)
    return picture, (round(width / pixel), round(height / pixel))
