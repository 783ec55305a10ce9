"""Ordinary code that never touches an array: single calls, Python loops, and the import."""

import functools
import os
import subprocess
import sys
import tempfile

import numpy as np
import pygame.geometry

import carom

from . import ours, peers, reference, report, scenes
from .timing import Contender, race, race_statements

FIRST_SHAPE = {
    "Python alone": "pass",
    "carom": "import carom; carom.World().add(carom.Circle((0, 0), 5))",
    "pymunk": "import pymunk; space = pymunk.Space(); space.add(pymunk.Circle(space.static_body, 5))",
}


def overlaps(with_peers):
    a, b = carom.Circle((0, 0), 5), carom.Circle((6, 6), 4)
    statements = {"carom": ("a.overlaps(b)", {"a": a, "b": b})}
    if with_peers:
        circles = {"a": pygame.geometry.Circle(0, 0, 5), "b": pygame.geometry.Circle(6, 6, 4)}
        statements["pygame-ce"] = ("a.collidecircle(b)", circles)
    report.require(a.overlaps(b) and not a.overlaps(b.moved((1, 0))), "two circles")
    seconds = race_statements(statements, number=200_000, rounds=15)
    ratio = seconds["carom"] / seconds["pygame-ce"] if with_peers else None
    row = ["circle, circle", *(report.in_units(time, 1e9) for time in seconds.values()), *report.at_most(ratio, 1.2)]
    report.table("Nanoseconds for one `overlaps`", ["Shapes", *seconds, "Times as long", "Target"], [row])


def _setting_positions(scene, things, entered):
    positions = []

    def prepare(frame):
        positions[:] = map(tuple, scene.poses(frame)[0].tolist())

    def run():
        for thing, position in zip(things, positions, strict=True):
            thing.position = position
        return entered()

    return Contender(run, prepare)


def _pymunk_loop(scene, hashed):
    space, bodies = peers.pymunk_space(scene, hashed=hashed)
    begun = []
    space.on_collision(begin=lambda arbiter, _space, _data: begun.append(arbiter.shapes))

    def entered():
        begun.clear()
        space.step(peers.DT)
        return begun

    return _setting_positions(scene, bodies, entered)


def loop(with_peers):
    scene = scenes.circles(1000)
    world = carom.World()
    colliders = [world.add(shape) for shape in ours.shapes(scene)]
    contenders = {"carom": _setting_positions(scene, colliders, lambda: list(world.step().entered()))}
    if with_peers:
        contenders |= {name: _pymunk_loop(scene, "hash" in name) for name in ("pymunk tree", "pymunk hash")}
    before, after = ({*map(tuple, reference.pairs(scene, frame).tolist())} for frame in (0, 1))
    for name, contender in contenders.items():
        contender.frame()
        entered = contender.frame()
        report.require(len(entered) == len(after - before), f"{name} has {len(entered)} entries")
        if name == "carom":
            report.require({(a.id, b.id) for a, b in entered} == after - before, "the pairs that entered")
    seconds = race(contenders, rounds=15)
    row = ["circles 1,000", *map(report.ms, seconds.values()), *report.at_least(report.lead_over_peers(seconds), 3)]
    title = "Milliseconds to set 1,000 positions in a loop and read what entered"
    report.table(title, ["Scene", *seconds, "Times faster", "Target"], [row])


def _moving_one_at_a_time(count):
    """Each run moves and queries the next 1,000 colliders, so that the whole world gets its turn."""
    scene = scenes.mixed(count)
    world, batch = ours.build(scene)
    colliders, moves = list(batch), []
    world.step()

    def prepare(frame):
        lap, first = divmod(frame * 1000, count)
        rows = slice(first, first + 1000)
        moves[:] = zip(colliders[rows], map(tuple, scene.poses(lap + 1)[0][rows].tolist()), strict=True)

    def run():
        for collider, position in moves:
            collider.position = position
            world.query(collider)

    contender = Contender(run, prepare)
    contender.frame()
    positions, angles = batch.positions, batch.angles
    expected = reference.shapely_pairs(scene, (), np.array(positions), np.array(angles))
    for collider in colliders[:1000]:
        others = sorted({*expected[(expected == collider.id).any(axis=1)].flat} - {collider.id})
        report.require([other.id for other in world.query(collider)] == others, f"the query of {collider}")
    return contender


def query(_with_peers):
    small, large = race({count: _moving_one_at_a_time(count) for count in (1000, 100_000)}).values()
    row = ["mixed", report.ms(small), report.ms(large), *report.at_most(large / small, 3)]
    header = ["Scene", "Among 1,000", "Among 100,000", "Times as long", "Target"]
    report.table("Microseconds to move one collider and query with it", header, [row])


def start_up(with_peers):
    programs = {name: code for name, code in FIRST_SHAPE.items() if with_peers or name != "pymunk"}
    with tempfile.TemporaryDirectory() as cache:  # an install has its bytecode ready, and so do all runs but the first
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        run = functools.partial(subprocess.check_call, env=environment)
        commands = {name: functools.partial(run, [sys.executable, "-c", code]) for name, code in programs.items()}
        seconds = race({name: Contender(command) for name, command in commands.items()}, rounds=31, burst=0)
    lead = seconds["pymunk"] / seconds["carom"] if with_peers else None
    row = [*map(report.ms, seconds.values()), *report.at_least(lead, 1.5)]
    report.table("Milliseconds to start Python, import, and add one shape", [*seconds, "Times faster", "Target"], [row])


PARTS = {"overlaps": overlaps, "loop": loop, "query": query, "import": start_up}


def main():
    report.run_parts(__doc__, PARTS)


if __name__ == "__main__":
    main()
