"""Runs a demo in the page's worker. Only numbers and text cross over, so a frame leaves no proxy behind.

The canvas is in another thread, so `carom.debug.draw` comes in two halves here: Python packs, and the page paints.
"""

import json
from functools import lru_cache

from pyodide.ffi import to_js

from carom import demos
from carom.debug import _canvas

game = None


def start(name, seed):
    global game  # noqa: PLW0603 (the page plays one game at a time)
    game = demos.create(name, seed=seed)
    controls = [
        {"key": control.key, "label": control.label, "symbol": control.symbol, "touch": control.touch}
        for control in game.controls
    ]
    about = {"title": game.title, "blurb": game.blurb, "keys": sorted(game.keys), "controls": controls}
    return json.dumps(about | {"counts": game.counts, "indexes": demos.INDEXES})


def frame(steps, input_json, *size):
    keys = read_input(input_json, game.size)
    game.update(keys)
    for _ in range(steps - 1):
        game.update(keys._replace(pressed=frozenset()))
    return packed(game.draw(), *size)


@lru_cache(maxsize=1)  # it seldom changes
def read_input(text, size):
    given = json.loads(text)
    pointer = given["pointer"] and (given["pointer"][0] * size[0], given["pointer"][1] * size[1])
    return demos.Input(frozenset(given["held"]), frozenset(given["pressed"]), pointer, given["down"])


def packed(picture, width, height, density):
    return to_js((*_canvas.packed(picture, width, height, density), width, height))


def painter_source():
    return _canvas.source()


def configure(name, value):
    setattr(game, name, value)


def status():
    switches = {"show_bounds": game.show_bounds, "show_cells": game.show_cells}
    return json.dumps(game.status() | switches | {"mean_ms": game.monitor.mean_ms, "p99_ms": game.monitor.p99_ms})
