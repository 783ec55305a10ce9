"""The Gymnasium example keeps Gymnasium's contract, and its arenas are apart."""

import runpy
from pathlib import Path

import pytest
from support.effort import scaled

gymnasium = pytest.importorskip("gymnasium")
np = pytest.importorskip("numpy")
EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples/vector_env.py"))


def play(steps):
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(EXAMPLE["Arenas"](scaled(20, 3)))
    observations, _ = envs.reset(seed=3)
    ended, returns = np.zeros(envs.num_envs, bool), []
    for _ in range(steps):
        actions = EXAMPLE["policy"](observations)
        assert actions in envs.action_space
        observations, rewards, terminated, truncated, info = envs.step(actions)
        assert observations in envs.observation_space
        assert not (rewards[ended].any() or terminated[ended].any())
        inside = envs.unwrapped.robots.positions - envs.unwrapped.corners
        assert ((inside > 0) & (inside < EXAMPLE["SIDE"])).all()
        ended = terminated | truncated
        returns += info["episode"]["r"][ended].tolist() if ended.any() else []
    return returns


def test_a_seed_repeats_and_the_observations_lead_to_the_goal():
    returns = play(scaled(200, 60))
    assert np.median(returns) > 1
    assert returns == play(scaled(200, 60))
