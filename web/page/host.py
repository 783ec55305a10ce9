"""Runs a demo for the page. Only numbers and JSON cross over, so a frame leaves no proxy behind."""

import json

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
    given = json.loads(input_json)
    share, (width, height) = given["pointer"], game.size
    pointer = share and (share[0] * width, share[1] * height)
    held, pressed = frozenset(given["held"]), frozenset(given["pressed"])
    for _ in range(steps):
        game.update(demos.Input(held=held, pressed=pressed, pointer=pointer, pointer_down=given["down"]))
        pressed = frozenset()


def paint(context):
    debug.draw(context, game.draw())


def configure(name, value):
    setattr(game, name, value)


def status():
    switches = {"show_bounds": game.show_bounds, "show_cells": game.show_cells}
    return json.dumps(game.status() | switches | {"mean_ms": game.monitor.mean_ms, "p99_ms": game.monitor.p99_ms})
