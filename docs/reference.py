"""Writes reference.md from the docstrings and the files in reference-examples/: python docs/reference.py"""

import importlib
import inspect
from pathlib import Path

MODULES = ("carom", "carom.debug", "carom.tiled", "carom.ldtk", "carom.pygame", "carom.demos")
NOT_MADE_BY_HAND = {
    "Batch",
    "BatchMove",
    "Collider",
    "Events",
    "Game",
    "Item",
    "Layer",
    "Level",
    "Navigator",
    "PointLike",
    "RectLike",
    "Shape",
    "Snapshot",
    "Terrain",
    "TileMap",
}
PAGE = Path(__file__).with_name("reference.md")
EXAMPLES = Path(__file__).with_name("reference-examples")
INTRODUCTION = """# Reference

Every shape and collider also has the questions listed under `Shape`. Each example runs on its own, after this import:

```python
from carom import *
```"""


def signature(function):
    """Return the parameters without their types, which `help` and editors show."""
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    text = str(inspect.Signature([p for p in parameters if p.name not in ("self", "cls")]))
    return text.replace(str(2**64 - 1), "ALL").replace("0.8726646259971648", "radians(50)")


def summary(thing):
    paragraphs = inspect.cleandoc(thing.__doc__ or "").split("\n\n")
    return " ".join(" ".join(part.split()) for part in paragraphs if not part.startswith(">>>"))


def member_summary(owners, name):
    """Return the first docstring that one of carom's classes gives the member."""
    for owner in owners:
        if name in vars(owner):
            if not hasattr(vars(owner)[name], "__get__"):  # a plain value, whose `__doc__` describes its type
                return VALUES.get(f"{owner.__name__}.{name}", "")
            if text := summary(getattr(owner, name)):
                return text
    return ""


def members(kind, skipped=()):
    """Yield the call and the summary of each public member that carom itself defines."""
    owners = [base for base in kind.__mro__ if base.__module__.startswith("carom")]
    for name in sorted({name for base in owners for name in vars(base) if not name.startswith("_")}):
        member = getattr(kind, name)
        if issubclass(kind, tuple) and name in getattr(kind, "_fields", ()):
            continue
        if not any(getattr(base, name, ...) is member for base in skipped):
            yield name + (signature(member) if callable(member) else ""), member_summary(owners, name)


def heading(name, thing):
    if not inspect.isclass(thing):
        return name + (signature(thing) if inspect.isroutine(thing) else "")
    if issubclass(thing, BaseException):
        return f"{name}({', '.join(base.__name__ for base in thing.__bases__)})"
    return name + ("" if name in NOT_MADE_BY_HAND else signature(thing))


def entries():
    """Yield each public name's module, heading, summary and members."""
    carom = importlib.import_module("carom")
    for module in map(importlib.import_module, MODULES):
        for name in sorted(module.__all__):
            thing = getattr(module, name)
            documented = inspect.isclass(thing) or inspect.isroutine(thing)
            inherited = () if thing is carom.Shape else (carom.Shape,)
            rows = list(members(thing, inherited)) if inspect.isclass(thing) else []
            yield module.__name__, heading(name, thing), summary(thing) if documented else VALUES[name], rows


VALUES = {
    "ALL": "Every layer: all 64 bits.",
    "ShapeLike": "For type hints: a shape, a collider or a `RectLike`.",
    "ColorLike": "For type hints: a colour name, a hex string, or 3 or 4 numbers from 0 to 255.",
    "Drawable": "For type hints: a world, a shape, a collider, several of them, a path or a navigator.",
    "Game.counts": "The values of `count` that the + and - keys step through; empty in a game that has no count.",
    "Game.size": "The width and height of the game's picture.",
    "INDEXES": "The names that a game's `index` may have.",
    "Level.depth": "Its depth in an LDtk world, where levels at different depths may overlap; otherwise 0.",
    "Level.id": "Its iid in LDtk; `None` for a Tiled map.",
    "Level.name": 'Its identifier in LDtk; `""` for a Tiled map.',
    "Level.position": "Where its (0, 0) lies in its world.",
    "Level.type": 'Its class in Tiled, or `""`.',
    "NAMES": "The names that `create` takes.",
    "STEP": "The seconds that one `update` stands for.",
    "compiled": "`True` when the native build is in use.",
}


def example(module, *calls):
    """Return the lines of an example. Its file has the full name less `carom.`, as in `debug.Picture.add.txt`."""
    name = ".".join([module, *(call.partition("(")[0] for call in calls)]).removeprefix("carom.")
    path = EXAMPLES / f"{name}.txt"
    return ["", "```pycon", path.read_text(encoding="utf-8").strip(), "```"] if path.exists() else []


def page():
    lines, current = [INTRODUCTION], None
    for module, title, text, listed in entries():
        if module != current:
            lines += ["", f"## {module}"]
            current = module
        lines += ["", f"### `{title}`", "", text, *example(module, title)]
        rows, sections = [], []
        for call, meaning in listed:
            if shown := example(module, title, call):
                sections += ["", f"#### `{title.partition('(')[0]}.{call}`", "", meaning, *shown]
            elif meaning:  # the class's summary covers plain fields
                rows.append("| `{}` | {} |".format(call, meaning.replace("|", "\\|")))
        if rows:
            lines += ["", "| Member | Meaning |", "|---|---|", *rows]
        lines += sections
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
