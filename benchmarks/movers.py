"""Characters walking on the floors of the `level` scene, a buried one, and rolling a world back."""

import numpy as np

import carom

from . import ours, report, scenes
from .timing import Contender, race
from .walkers import BODIES, COUNT, FALL, HEIGHT, WIDTH, Walkers, box2d_bodies, floors, pace, peer_walkers, starts

MOVERS, BATCH = "carom, a `Mover` each", "carom, one `batch.move`"


def carom_walkers(scene, *, merged=False, batched=False):
    world = carom.World()
    if merged:
        world.add_many([carom.AABB(*floor) for floor in floors()], [(0, 0)] * scenes.FLOORS, static=True)
    else:
        ours.add_tiles(world, scene)
    batch = world.add_many(carom.AABB.from_center((0, 0), WIDTH, HEIGHT), starts(), layer=2, mask=1)
    movers = [] if batched else [carom.Mover(collider, up=(0, 1)) for collider in batch]

    def walk(speed):
        motion = (speed, -FALL)
        for mover in movers:
            mover.move(motion)

    def walk_at_once(speed):
        batch.move((speed, -FALL), up=(0, 1))

    return Walkers(walk_at_once if batched else walk, lambda: batch.positions, slack=1e-6)


def checked(name, walkers):
    """Return a contender, once its walkers have gone the whole way and stayed on their floors."""
    speed = []
    contender = Contender(lambda: walkers.walk(speed[-1]), lambda frame: speed.append(pace(frame)))
    for _ in range(4):
        contender.frame()
    error = np.abs(np.array(walkers.positions()) - starts() - (sum(speed), 0)).max()
    report.require(error <= walkers.slack, f"one of {name}'s walkers is {error} from where it should be")
    return contender


def move(with_peers):
    scene = scenes.level(0)
    for merged, floor, target in (True, "merged floors", 1.5), (False, "50,000 tiles", 3):
        walkers = {
            MOVERS: carom_walkers(scene, merged=merged),
            BATCH: carom_walkers(scene, merged=merged, batched=True),
        }
        if not merged:
            walkers["carom, movers on 500,000 tiles"] = carom_walkers(scenes.level(0, far_floors=450))
        if with_peers:
            walkers |= {BODIES: box2d_bodies(scene, merged)} if merged else peer_walkers(scene)
        seconds, targets = (
            race({name: checked(name, each) for name, each in walkers.items()}),
            {MOVERS: target, BATCH: 5},
        )
        rows = [
            [
                name,
                report.ms(time),
                *report.at_least(
                    seconds[BODIES if with_peers else MOVERS] / time, targets.get(name) if with_peers else None
                ),
            ]
            for name, time in seconds.items()
        ]
        header = ["", "Milliseconds", f"Times as fast as {'Box2D 3' if with_peers else 'movers'}", "Target"]
        report.table(f"One move each for {COUNT:,} walkers, on {floor}", header, rows)


def _buried(columns, rows):
    world = carom.World()
    places = [(16 * x, 16 * y) for y in range(rows) for x in range(columns)]
    world.add_many(carom.AABB(0, 0, 16, 16), places, static=True)
    middle = (8 * columns, 8 * rows - 3)
    mover = carom.Mover(world.add(carom.AABB(-5, -20, 10, 20), middle))
    contender = Contender(lambda: mover.move((0, 0)), lambda frame: mover.collider.teleport(middle))
    result = contender.frame()
    report.require(not result.stuck and abs(result.position.y) < 1e-6, "a buried mover misses the shortest way out")
    return contender


def buried(_with_peers):
    few, many = race({"few": _buried(40, 25), "many": _buried(400, 250)}).values()
    header = ["", "1,000 tiles", "100,000 tiles", "Times as long", "Target"]
    row = ["One `move` out of the middle", report.ms(few), report.ms(many), *report.at_most(many / few, 10)]
    report.table("Milliseconds for a buried mover", header, [row])


def _rollback_row(name):
    scene = scenes.named(name)
    (stepped, batch), (rolled, rolled_batch) = ours.build(scene), ours.build(scene)
    rolled.step()
    saved, pairs = [rolled.snapshot()], rolled.pair_ids()

    def play_on(frame):
        rolled_batch.place(*scene.poses(frame + 1))
        rolled.step()

    def roll_back():
        rolled.restore(saved[0])
        saved[0] = rolled.snapshot()

    contenders = {
        "step": Contender(stepped.step, lambda frame: batch.place(*scene.poses(frame))),
        "rollback": Contender(roll_back, play_on),
    }
    contenders["rollback"].frame()
    restored = np.array_equal(rolled_batch.positions, scene.starts) and np.array_equal(rolled.pair_ids(), pairs)
    report.require(restored, "restore does not bring the world back")
    step, both = race(contenders).values()
    return [scenes.title(name), report.ms(step), report.ms(both), *report.at_most(both / step, 1)]


def rollback(_with_peers):
    header = ["Scene", "`step()`", "`snapshot()` and `restore()`", "Times as long", "Target"]
    report.table("Milliseconds", header, map(_rollback_row, ["mixed-1000", "level-1000"]))


PARTS = {"move": move, "buried": buried, "rollback": rollback}


def main():
    report.run_parts(__doc__, PARTS)


if __name__ == "__main__":
    main()
