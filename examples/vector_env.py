"""A Gymnasium vector environment whose arenas all lie in one world. It needs `pip install gymnasium`.

    python examples/vector_env.py

In each arena a robot has to reach a goal without touching a post or a wall. An action is its speed and its turn. An
observation is its lidar's distances, and then the goal as the robot sees it.
"""

import math
import time
from typing import ClassVar

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space

import carom

SIDE, PITCH, POSTS, POST, ROBOT = 200, 220, 8, 10, 6
RAYS, REACH, SPEED, TURN, STEPS = 32, 150, 4, 0.3, 300
ANGLES = np.linspace(0, math.tau, RAYS, endpoint=False)
SPOTS = SIDE / 8 * np.array([(x, y) for x in (1, 3, 5, 7) for y in (1, 3, 5, 7)])  # a spot holds one thing at most


class Arenas(gymnasium.vector.VectorEnv):
    metadata: ClassVar = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs=256):
        self.num_envs = num_envs
        self.single_action_space = gymnasium.spaces.Box(-1, 1, (2,), np.float32)
        self.single_observation_space = gymnasium.spaces.Box(-1, 1, (RAYS + 2,), np.float32)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

        self.corners = PITCH * np.stack(np.divmod(np.arange(num_envs), math.isqrt(num_envs)), axis=1)
        world, walls = carom.World(), carom.Polyline([(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)], closed=True)
        world.add_many(walls, self.corners, static=True)
        self.posts = world.add_many(carom.Circle((0, 0), POST), np.repeat(self.corners, POSTS, axis=0), static=True)
        self.robots = world.add_many(carom.Circle((0, 0), ROBOT), self.corners)
        self.goals, self.ages, self.ended = np.zeros((num_envs, 2)), np.zeros(num_envs, int), np.ones(num_envs, bool)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.restart(np.ones(self.num_envs, bool))
        return self.observe(), {}

    def restart(self, which):
        """Lay out some arenas afresh. A teleport pushes nothing that lies on its way."""
        count, random = int(which.sum()), self.np_random
        spots = SPOTS[random.random((count, len(SPOTS))).argsort()[:, : POSTS + 2]]
        places = self.corners[which, None] + spots + random.uniform(-12, 12, spots.shape)
        self.posts.place(places[:, 2:].reshape(-1, 2), rows=np.repeat(which, POSTS), teleport=True)
        self.robots.place(places[:, 0], random.uniform(0, math.tau, count), rows=which, teleport=True)
        self.goals[which], self.ages[which], self.ended[which] = places[:, 1], 0, False

    def step(self, actions):
        speeds, turns = np.clip(actions, -1, 1).T
        before, playing = self.gaps(), ~self.ended
        self.robots.shift((0, 0), TURN * turns)
        angles = self.robots.angles
        crashed = self.robots.move(SPEED * speeds[:, None] * np.stack([np.cos(angles), np.sin(angles)], 1)).ids >= 0
        after = self.gaps()
        self.ages += 1
        arrived = after < 2 * ROBOT
        rewards = playing * ((before - after) / SIDE + arrived - crashed)
        terminated, truncated = playing & (crashed | arrived), playing & (self.ages >= STEPS)
        if not playing.all():
            self.restart(~playing)
        self.ended = terminated | truncated
        return self.observe(), rewards, terminated, truncated, {}

    def gaps(self):
        return np.linalg.norm(self.goals - self.robots.positions, axis=1)

    def observe(self):
        goals = (self.goals - self.robots.positions) @ [1, 1j] * np.exp(-1j * self.robots.angles) / (1.5 * SIDE)
        distances = self.robots.scan(ANGLES, REACH).distances / REACH
        return np.column_stack([distances, goals.real, goals.imag]).astype(np.float32)


def policy(observations):
    """Drive along the open ray that points most nearly at the goal."""
    goals = np.arctan2(observations[:, -1], observations[:, -2])
    room = np.min([np.roll(observations[:, :RAYS], shift, axis=1) for shift in range(-3, 4)], axis=0) * REACH
    best = ANGLES[np.argmax(np.cos(ANGLES - goals[:, None]) + 3 * (room > 3 * ROBOT), axis=1)]
    turns = (best + math.pi) % math.tau - math.pi
    return np.column_stack([abs(turns) < TURN, turns / TURN]).clip(-1, 1).astype(np.float32)


def main():
    envs, steps, ends, wins = Arenas(), 500, 0, 0
    observations, _ = envs.reset(seed=1)
    started = time.perf_counter()
    for _ in range(steps):
        observations, rewards, terminated, truncated, _ = envs.step(policy(observations))
        ends, wins = ends + (terminated | truncated).sum(), wins + (rewards > 0.5).sum()
    rate = steps * envs.num_envs / (time.perf_counter() - started)
    print(f"{wins} of {ends} episodes reached the goal, at {rate:,.0f} steps a second")


if __name__ == "__main__":
    main()
