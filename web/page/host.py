"""Runs a demo for the page. Only numbers and JSON cross over, so a frame leaves no proxy behind."""

import json
from functools import lru_cache

from carom import debug, demos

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


def advance(steps, input_json):
    keys = read_input(input_json, game.size)
    game.update(keys)
    for _ in range(steps - 1):
        game.update(keys._replace(pressed=frozenset()))


@lru_cache(maxsize=1)  # it seldom changes
def read_input(text, size):
    given = json.loads(text)
    pointer = given["pointer"] and (given["pointer"][0] * size[0], given["pointer"][1] * size[1])
    return demos.Input(frozenset(given["held"]), frozenset(given["pressed"]), pointer, given["down"])


def paint(context):
    debug.draw(context, game.draw())


def configure(name, value):
    setattr(game, name, value)


def status():
    switches = {"show_bounds": game.show_bounds, "show_cells": game.show_cells}
    return json.dumps(game.status() | switches | {"mean_ms": game.monitor.mean_ms, "p99_ms": game.monitor.p99_ms})
