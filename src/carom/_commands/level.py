"""`carom level`: show what carom finds in a Tiled map."""

from __future__ import annotations

import argparse
import io
import json
import sys
import warnings
from collections import Counter
from itertools import cycle
from typing import Any

import carom
from carom import tiled
from carom.debug import Picture

from . import _pictures

HELP = "List the collision shapes of a Tiled map, layer by layer, and draw them."

_COLORS = "#5cb8ff", "#ffb347", "#7ddc8a", "#ff7b9c", "#c59bff", "#f2e863", "#5fe0d4"
_MARKS = "#o+x%=@"
_WIDTH, _LINE = 1200, 24  # pixels of the picture, and of a line of its legend
_MOST_LISTED = 12


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("map", metavar="MAP", help="a .tmx, .tmj or .json file")
    add("--layers", nargs="+", action="extend", metavar="NAME", help="read only these layers or groups")
    add("--solid", nargs="+", action="extend", metavar="NAME", help="tile layers whose every tile blocks")
    add("--save", type=_pictures.picture_path, metavar="FILE", help="draw as .svg, or as .png with pygame")
    add("--json", action="store_true", help="print every item as JSON")


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack the letters of a layer's name
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", tiled.LevelWarning)
        level = tiled.load(args.map, layers=args.layers, solid=args.solid or ())
    notes = [str(warning.message) for warning in caught]
    for note in notes:
        print(f"carom level: warning: {note}", file=sys.stderr)
    if args.save:
        picture, size = _picture(level)
        _pictures.save(picture, args.save, size)
    if args.json:
        print(json.dumps(_as_json(level, notes)))
        return 0
    _report(level)
    if args.save:
        print(f"Saved the picture to {args.save}")
    elif level:
        marked = ((mark, item.shape) for layer, mark in zip(_filled(level), cycle(_MARKS)) for item in layer.items)
        print(_pictures.sketch(marked, _view(level)))
    return 0


def _filled(level: tiled.Level) -> list[tiled.Layer]:
    return [layer for layer in level.layers if layer.items]


def _title(layer: tiled.Layer) -> str:
    return "/".join((*layer.groups, layer.name))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _report(level: tiled.Level) -> None:
    size = f"{level.bounds.width:,.0f} by {level.bounds.height:,.0f} pixels"
    print(f"{level.path}: {size}, {_counted(len(level), 'shape')} in {_counted(len(level.layers), 'layer')}")
    marks = cycle(_MARKS)
    for layer in level.layers:
        kinds = Counter(type(item.shape).__name__ for item in layer.items)
        found = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
        nothing = "no shapes" + "; to make its tiles block, name it after --solid" * (layer.kind == "tiles")
        print(f"{next(marks) if found else ' '} {_title(layer)!r} ({layer.kind}): {found or nothing}")
        labels = Counter(filter(None, map(_label, layer.items)))
        for label, count in list(labels.items())[:_MOST_LISTED]:
            print(f"    {count:,} with {label}")
        if len(labels) > _MOST_LISTED:
            print(f"    and {len(labels) - _MOST_LISTED:,} more; --json lists them all")


def _label(item: tiled.Item) -> str:
    return ", ".join(f"{key} {value!r}" for key in ("name", "type", "properties") if (value := getattr(item, key)))


def _as_json(level: tiled.Level, notes: list[str]) -> dict[str, Any]:
    layers = [
        {
            "name": layer.name,
            "kind": layer.kind,
            "groups": layer.groups,
            "properties": _finite(layer.properties),
            "items": list(map(_item_json, layer.items)),
        }
        for layer in level.layers
    ]
    about = {"path": str(level.path), "bounds": _sides(level.bounds), "properties": _finite(level.properties)}
    return {**about, "layers": layers, "warnings": notes}


def _item_json(item: tiled.Item) -> dict[str, Any]:
    about = {key: getattr(item, key) for key in ("layer_name", "name", "type", "id", "visible")}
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
    area, layers = _view(level), list(zip(_filled(level), cycle(_COLORS)))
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
