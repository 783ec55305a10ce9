"""What a world saves on far tiles, resting colliders, a schedule and threads."""

from dataclasses import replace

import numpy as np

import carom

from . import ours, reference, report, scenes
from .timing import Contender, race


def _tiles_row(name, far, near):
    contenders = {"near": ours.contender(near), "far": ours.contender(far)}
    for scene, (title, contender) in zip((near, far), contenders.items(), strict=True):
        ours.check(scene, {title: contender})
    few, many = race(contenders, rounds=15).values()
    return [name, report.ms(few), report.ms(many), *report.at_most(many / few, 1.2)]


def tiles():
    near, far = scenes.level(1000), scenes.level(1000, far_floors=450)
    larger = {"where nothing goes": far, "with the shapes spread over them": replace(far, starts=far.starts * (1, 10))}
    header = ["The other tiles", "50,000 tiles", "500,000 tiles", "Times as long", "Target"]
    report.table("Milliseconds a frame of `level`", header, (_tiles_row(*item, near) for item in larger.items()))


def _partly_resting(scene, made, moving):
    """Only the first `moving` shapes are placed each frame."""
    moves = np.arange(len(scene)) < moving
    scene = replace(scene, velocities=scene.velocities * moves[:, None], spins=scene.spins * moves)
    world, batch = ours.build(scene, made)
    rows, poses = np.arange(moving), []

    def prepare(frame):
        poses[:] = (column[:moving] for column in scene.poses(frame))

    def run():
        batch.place(*poses, rows=rows)
        return world.pair_ids()

    contender = Contender(run, prepare)
    ours.check(scene, {f"{moving} moving": contender})
    return contender


def resting():
    scene = scenes.mixed(20_000)
    made = ours.shapes(scene)
    seconds = race({f"{moving:,} move": _partly_resting(scene, made, moving) for moving in (20_000, 2000, 200, 0)})
    row = ["mixed 20,000", *map(report.ms, seconds.values())]
    report.table("Milliseconds a frame, with the other colliders at rest", ["Scene", *seconds], [row])


def _schedule_row(name, slow_share):
    scene = scenes.named(name)
    pace = np.where(np.random.default_rng(2).random(len(scene)) < slow_share, 0.03, 1.0)
    scene = replace(scene, velocities=scene.velocities * pace[:, None], spins=scene.spins * pace)
    made = ours.shapes(scene)
    contenders = [ours.contender(scene, made, ask=carom.World.step, schedule=one) for one in (None, carom.Schedule())]
    exact, scheduled = (
        {(a.id, b.id) for a, b in [contender.frame() for _ in range(6)][-1].touching()} for contender in contenders
    )
    truths = [{*map(tuple, reference.pairs(scene, frame).tolist())} for frame in (3, 4, 5)]
    report.require(exact == truths[-1], "the pairs touching after a step")
    report.require(set.intersection(*truths) <= scheduled, "a schedule was more than two steps late")
    without, with_one = race(dict(enumerate(contenders)), frames_a_sample=3).values()
    saved = f"{1 - with_one / without:.0%}"
    return [scenes.title(name), f"{slow_share:.0%}", report.ms(without), report.ms(with_one), saved]


def schedule():
    rows = (_schedule_row(name, share) for name in ("mixed-10000", "uneven-10000") for share in (0.5, 0.9, 1.0))
    header = ["Scene", "Slow colliders", "No schedule", "`Schedule()`", "Saved"]
    report.table("Milliseconds to place every collider and `step()`", header, rows)


def _threads_row(name):
    scene = scenes.named(name)
    made = ours.shapes(scene)
    contenders = {threads: ours.contender(scene, made, threads=threads) for threads in (1, None)}
    ours.check(scene, contenders)
    one, default = race(contenders).values()
    return [scenes.title(name), report.ms(one), report.ms(default), report.figure(one / default)]


def threads():
    names = ["mixed-100", "mixed-1000", "circles-10000", "mixed-10000", "circles-100000", "mixed-100000"]
    report.table("Milliseconds a frame", ["Scene", "`threads=1`", "Default", "Times faster"], map(_threads_row, names))


PARTS = {"tiles": tiles, "resting": resting, "schedule": schedule, "threads": threads}


def main():
    for part in report.options(__doc__, PARTS).parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
