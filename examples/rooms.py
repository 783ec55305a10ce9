"""Runs many game rooms, a world each, in one process, on a process pool or on Ray. The results are the same.

    python examples/rooms.py --on pool
    python examples/rooms.py --on ray     # needs `pip install ray`; set RAY_ADDRESS to use a cluster

A room is pickled with its world for each turn, so any worker can play any room's next turn.
"""

import argparse
import hashlib
import os
import random
import site
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path

import carom

BALL, WALL, GOAL = 1, 2, 4
SIZE, BALLS, FRAMES_A_TURN = 400, 12, 60


class Room:
    """Balls bounce off the walls and each other, and score each time they enter the goal."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.world, self.score = carom.World(threads=1), 0  # the rooms already fill the cores
        walls = carom.Polyline([(0, 0), (SIZE, 0), (SIZE, SIZE), (0, SIZE)], closed=True)
        self.world.add(walls, layer=WALL, static=True)
        self.world.add(carom.Circle((SIZE / 2, SIZE / 2), 60), layer=GOAL, static=True, sensor=True)
        self.movers = []
        for number in range(BALLS):
            position = (SIZE * (number + 0.5) / BALLS, rng.uniform(20, SIZE - 20))
            velocity = carom.Vec2(rng.uniform(-6, 6), rng.uniform(-6, 6))
            ball = self.world.add(carom.Circle((0, 0), 8), position, layer=BALL, data=velocity)
            self.movers.append(carom.Mover(ball, bounce=1))

    def frame(self):
        for mover in self.movers:
            ball = mover.collider
            ball.data = mover.move(ball.data).deflect(ball.data)
        self.score += len(list(self.world.step().entered(BALL, GOAL)))

    def fingerprint(self):
        return hashlib.sha256(repr([collider.position for collider in self.world]).encode()).hexdigest()[:16]


def play_turn(room):
    for _ in range(FRAMES_A_TURN):
        room.frame()
    return room


# Each runner is a context that gives a `map`.


def one_process():
    return nullcontext(map)


@contextmanager
def process_pool():
    with ProcessPoolExecutor() as pool:
        yield pool.map


@contextmanager
def ray_cluster():
    with ExitStack() as stack:
        if not os.environ.get("RAY_ADDRESS"):
            keep_ray_local(stack.enter_context(tempfile.TemporaryDirectory()))
        import ray  # noqa: PLC0415 - optional, and it reads its settings on import

        stack.enter_context(ray.init())
        yield lambda function, rooms: ray.get(list(map(ray.remote(function).remote, rooms)))


def keep_ray_local(home):
    """Make Ray start a cluster of its own that uses only the loopback address."""
    # Without this file Ray asks cloud metadata servers where it runs, even with its usage reports off.
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home, USERPROFILE=home)
    os.environ.update(RAY_ADDRESS="local", RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")


RUNNERS = {"one": one_process, "pool": process_pool, "ray": ray_cluster}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--on", choices=RUNNERS, default="pool")
    parser.add_argument("--rooms", type=int, default=8)
    parser.add_argument("--turns", type=int, default=5)
    args = parser.parse_args()

    rooms = [Room(seed) for seed in range(args.rooms)]
    with RUNNERS[args.on]() as map_rooms:
        for _ in range(args.turns):
            rooms = list(map_rooms(play_turn, rooms))
    for number, room in enumerate(rooms):
        print(f"room {number}: {room.score} goals, positions {room.fingerprint()}")


if __name__ == "__main__":
    main()
