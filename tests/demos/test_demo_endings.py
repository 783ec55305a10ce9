"""Many seeded games of idle and of random play: none loops, and no player is stuck."""

import itertools

import pytest
from support.effort import FULL, scaled
from support.playing import hold, masher, player, run

from carom import Vec2, demos
from carom.demos._pinball import MOST_SLING_KICKS
from carom.demos._table import MIDDLE

MINUTE = 3600  # updates
PLAYERS = {
    "idle": lambda seed: itertools.repeat(None),
    "random": lambda seed: player("masher", seed),
    "never flips": lambda seed: masher(seed, ("space",)),
    "holds everything": lambda seed: itertools.repeat(hold("left", "right", "space")),
}
long_games = pytest.mark.skipif(not FULL, reason="whole games take minutes unless carom is compiled")


def started(name, seed, **options):
    game = demos.create(name, seed=seed, **options)
    game.self_playing = False
    return game


def ends(game, inputs, frames):
    for keys in itertools.islice(inputs, frames):
        game.update(keys)
        if game.over:
            return True
    return False


@long_games
@pytest.mark.parametrize(("kind", "games"), [("idle", 4), ("random", 19), ("never flips", 10), ("holds everything", 2)])
def test_every_game_of_pinball_ends(kind, games):
    assert [seed for seed in range(games) if not ends(started("pinball", seed), PLAYERS[kind](seed), 4 * MINUTE)] == []


@long_games
def test_a_game_of_pinball_with_extra_balls_ends():
    assert ends(started("pinball", 0, count=3), PLAYERS["random"](0), 4 * MINUTE)


@pytest.mark.parametrize("seed", range(scaled(20, 1)))
def test_the_slingshots_cannot_keep_the_ball(seed):
    game = started("pinball", seed)
    game.ball.teleport((MIDDLE, 330))
    game.velocity = Vec2(5 + seed / 4, 0)
    kicks = set()
    for _ in range(MINUTE // 2):
        game.update()
        kicks |= {game.flashing[sling] for sling in game.table.slings if sling in game.flashing}
        if game.ball.y > 500:
            break
    assert game.ball.y > 500
    assert len(kicks) <= MOST_SLING_KICKS


@long_games
@pytest.mark.parametrize("kind", ["idle", "random"])
def test_every_game_of_space_defense_ends(kind):
    lasting = [seed for seed in range(6) if not ends(started("space-defense", seed), PLAYERS[kind](seed), 4 * MINUTE)]
    assert lasting == []


@pytest.mark.parametrize("seed", range(scaled(12, 1)))
def test_random_play_never_leaves_the_platformers_player_stuck(seed):
    game = started("platformer", seed)
    game.player.teleport((100 + seed * (game.length - 300) / 12, 40))
    ends(game, PLAYERS["random"](seed), scaled(600, 30))
    places = []
    for way in ("left", "right"):
        for _ in range(scaled(3, 1)):
            run(game, 25, hold(way, "space"))
            run(game, 5, hold(way))
            places.append(game.player.x)
    assert game.over or max(places) - min(places) > 60


@pytest.mark.parametrize("seed", range(scaled(8, 1)))
def test_random_play_never_leaves_the_swarms_star_out_of_reach(seed):
    game = started("swarm", seed, count=20)
    ends(game, PLAYERS["random"](seed), scaled(600, 30))
    score = game.score
    run(game, 300, demos.Input(pointer=game.star.position, pointer_down=True))
    assert game.score > score
