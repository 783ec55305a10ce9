"""Runs a demo in the page's worker. Only numbers and text cross over, so a frame leaves no proxy behind.

The canvas is in another thread, so `carom.debug.draw` comes in two halves here: Python packs, and the page paints.
"""

import json
from functools import lru_cache

from pyodide.ffi import to_js

from carom import demos
from carom.debug._painters.canvas import canvas as canvas_painter

SMALLEST_TEXT = 12  # CSS pixels
LARGEST_TEXT = 32  # the game's units; beyond it, enlarged lines would run into each other
game = None


def menu():
    return json.dumps({name: name.replace("-", " ").capitalize() for name in demos.NAMES})


def start(name, seed):
    global game  # noqa: PLW0603 (the page plays one game at a time)
    game = demos.create(name, seed=seed)
    controls = [
        {"key": control.key, "label": control.label, "symbol": control.symbol, "touch": control.touch}
        for control in game.controls
    ]
    about = {"title": game.title, "blurb": game.blurb, "keys": sorted(game.keys), "controls": controls}
    about |= {"thumbs": game._thumbs(), "halves": game._halves}
    return json.dumps(about | {"counts": game.counts, "indexes": demos.INDEXES})


def frame(steps, input_json, width, height, density):
    keys, game.touch_screen = read_input(input_json, game.size)
    game.smallest_text = min(SMALLEST_TEXT * density * game.size[0] / width, LARGEST_TEXT)
    game.update(keys)
    for _ in range(steps - 1):
        game.update(keys._replace(pressed=frozenset()))
    return packed(game.draw(), width, height, density)


@lru_cache(maxsize=1)  # it seldom changes
def read_input(text, size):
    given = json.loads(text)
    pointer = given["pointer"] and (given["pointer"][0] * size[0], given["pointer"][1] * size[1])
    return demos.Input(frozenset(given["held"]), frozenset(given["pressed"]), pointer, given["down"]), given["touch"]


def packed(picture, width, height, density):
    return to_js((*canvas_painter.packed(picture, width, height, density), width, height))


def painter_source():
    return canvas_painter.source()


def configure(name, value):
    setattr(game, name, value)


def status():
    switches = {"show_bounds": game.show_bounds, "show_cells": game.show_cells}
    times = {"mean_ms": game.monitor.mean_ms, "p99_ms": game.monitor.p99_ms} if len(game.monitor) else {}
    return json.dumps(game.status() | switches | times)
