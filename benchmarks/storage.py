"""Snapshots of a large level, and characters with attached colliders."""

import numpy as np

import carom

from . import ours, report, scenes
from .timing import Contender, race

CHARACTERS = 200
PARTS_OF_A_CHARACTER = [
    (carom.AABB(-6, -12, 14, 24), (0, 0)),
    (carom.Circle((1, 0), 5), (2, -16)),
    (carom.Capsule((0, 0), (18, 0), 1), (8, 0)),
    (carom.AABB(-2, -8, 3, 16), (-9, 0)),
]


def snapshot_contenders(scene):
    """Each of three worlds plays a frame, untimed. One then steps, one takes a snapshot, and one goes back a few."""
    (stepped, batch), (saving, saving_batch), (rolled, rolled_batch) = (ours.build(scene) for _ in range(3))
    recent, history = [], []

    def play(world, moving, frame):
        moving.place(*scene.poses(frame))
        world.step()

    for frame in range(4):
        play(rolled, rolled_batch, frame)
        history.append((rolled.snapshot(), rolled_batch.positions, rolled.pair_ids()))
    for snapshot, positions, pairs in history[::-1] + history:
        rolled.restore(snapshot)
        same = np.array_equal(rolled_batch.positions, positions) and np.array_equal(rolled.pair_ids(), pairs)
        report.require(same, "restore does not bring the world back")

    def save():
        recent[:] = [*recent[-7:], saving.snapshot()]

    def play_on(frame):
        play(rolled, rolled_batch, frame + 4)
        history.append(history.pop(0))

    return {
        "step": Contender(stepped.step, lambda frame: batch.place(*scene.poses(frame))),
        "snapshot": Contender(save, lambda frame: play(saving, saving_batch, frame)),
        "restore": Contender(lambda: rolled.restore(history[0][0]), play_on),
    }


def _snapshots_row(title, scene):
    step, save, restore = race(snapshot_contenders(scene)).values()
    return [title, *map(report.ms, (step, save, restore)), *report.at_most(max(save, restore) / step, 1)]


def snapshots():
    levels = {"level": scenes.level(1000), "level, 500,000 tiles": scenes.level(1000, far_floors=450)}
    header = ["Scene", "`step()`", "`snapshot()`", "`restore()`", "The slower, in steps", "Target"]
    report.table("Milliseconds", header, (_snapshots_row(*entry) for entry in levels.items()))


def family_contenders():
    """Both worlds are moved one assignment at a time, to the same places, and then step. Only the families flip."""
    rng = np.random.default_rng(1)
    starts, velocities = rng.uniform(0, 1000, (CHARACTERS, 2)), rng.uniform(-2, 2, (CHARACTERS, 2))
    attached, plain = carom.World(), carom.World()
    (body, _), *parts = PARTS_OF_A_CHARACTER
    bodies = [attached.add(body) for _ in range(CHARACTERS)]
    for parent in bodies:
        for shape, offset in parts:
            attached.add(shape, offset, parent=parent)
    loose = [plain.add(collider.shape) for collider in attached]
    state = {}

    def prepare(frame):
        state["places"], state["left"] = (starts + velocities * (frame % 100)).tolist(), frame % 2 == 1

    def move_families():
        left = state["left"]
        for collider, place in zip(bodies, state["places"], strict=True):
            collider.position = place
            collider.flip_x = left
        return attached.step()

    def prepare_plain(frame):
        places, side = starts + velocities * (frame % 100), -1 if frame % 2 else 1
        offsets = np.array([offset for _, offset in parts]) * (side, 1)
        state["loose"] = [*places.tolist(), *(places[:, None] + offsets).reshape(-1, 2).tolist()]

    def move_plain():
        for collider, place in zip(loose, state["loose"], strict=True):
            collider.position = place
        return plain.step()

    contenders = {"plain": Contender(move_plain, prepare_plain), "families": Contender(move_families, prepare)}
    for _ in range(3):  # the third frame is not flipped, so the two worlds then hold the same shapes
        every, found = ([(a.id, b.id) for a, b in one.frame().touching()] for one in contenders.values())
    roots = [(collider.parent or collider).id for collider in attached]
    report.require(found == [(a, b) for a, b in every if roots[a] != roots[b]], "the pairs between families")
    return contenders


def families():
    plain, attached = race(family_contenders()).values()
    row = ["Move, flip and `step()`", report.ms(plain), report.ms(attached), *report.at_most(attached / plain, 2)]
    header = ["", "800 plain colliders", "200 with three children each", "Times as long", "Target"]
    report.table("Milliseconds a frame", header, [row])


PARTS = {"snapshots": snapshots, "families": families}


def main():
    for part in report.options(__doc__, PARTS).parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
