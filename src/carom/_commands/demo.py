"""`carom demo`: play a demo in a window, or let it play itself and report."""

from __future__ import annotations

import argparse
import importlib.util
import statistics
import sys
import time

import carom
from carom import demos

from ._pictures import picture_path, prepare, save

HELP = "Play a demo in a window, or let it play itself and print what the collisions cost."


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="?", default="swarm", choices=demos.NAMES, help="which demo (default: swarm)")
    add("--headless", action="store_true", help="open no window; the demo plays itself")
    add("--frames", type=_positive, metavar="N", help="stop after N frames (headless default: 600; uncompiled, 60)")
    add("--count", type=_positive, metavar="N", help="swarm's shapes (1000), balls (1) or enemies (2000)")
    add("--index", default="auto", choices=demos.INDEXES, help="the broad phase (default: auto)")
    add("--seed", type=int, default=0, metavar="S", help="the same seed plays the same game (default: 0)")
    add("--overlay", action="store_true", help="start with the debug overlay on")
    add("--save", type=picture_path, metavar="FILE", help="write the last frame as .svg, or as .png with pygame")
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    try:
        game = demos.create(args.name, seed=args.seed, count=args.count, index=args.index)
    except ValueError as error:
        args.refuse(str(error))
    game.overlay = args.overlay
    if args.save:
        prepare(args.save)
    if args.headless or not _play_in_window(game, args.frames):
        _play_headless(game, args.frames or (600 if carom.compiled else 60))
    if args.save:
        save(game.draw(), args.save, game.size)
        print(f"Saved the last frame to {args.save}")
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)


def _play_in_window(game: demos.Game, frames: int | None) -> bool:
    """Return whether there was a window to play in."""
    if importlib.util.find_spec("pygame") is None:
        print("Running headless: a window needs pygame (`pip install pygame-ce`).", file=sys.stderr)
        return False
    from carom.demos import _window as window  # noqa: PLC0415 - pygame is an extra

    if not window.has_display():
        print("Running headless: there is no display.", file=sys.stderr)
        return False
    window.play(game, frames)
    return True


def _play_headless(game: demos.Game, frames: int) -> None:
    samples, seconds = [], 0.0
    for _ in range(frames):
        start = time.perf_counter()
        game.update()
        seconds += time.perf_counter() - start
        samples.append(game.world.stats)

    def mean(field: str) -> float:
        return statistics.fmean(getattr(stats, field) for stats in samples)

    last, possible = samples[-1], statistics.fmean(s.colliders * (s.colliders - 1) / 2 for s in samples)
    print(f"{game.name}: {frames:,} frames, {last.colliders:,} colliders, {last.index} index, score {game.score:,}")
    print("Pairs a frame")
    print(f"  possible               {possible:14,.1f}")
    print(f"  after bounding boxes   {mean('box_pairs'):14,.1f}")
    print(f"  after bounding circles {mean('circle_pairs'):14,.1f}")
    print(f"  after the exact test   {mean('exact_pairs'):14,.1f}")
    print("Time a frame")
    print(f"  broad phase            {mean('broad_ms'):14.3f} ms")
    print(f"  narrow phase           {mean('narrow_ms'):14.3f} ms")
    print(f"  finding the pairs      {mean('total_ms'):14.3f} ms")
    print(f"  with the game's logic  {1000 * seconds / frames:14.3f} ms")
