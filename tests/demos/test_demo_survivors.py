"""The survivors demo: its weapons and torch, and whole games of idle and of random play, judged by Shapely."""

import itertools
import sys

import pytest
from support.effort import FULL, scaled
from support.oracle import geometry, np, shapely
from support.playing import hold, player, run

from carom import Vec2, demos
from carom.debug import to_svg
from carom.demos._survivors import DAWN, HEALTH, LEVEL, REST, START, SWING, TILE, Layer


def started(seed=0, count=1):
    game = demos.create("survivors", seed=seed, count=count)
    game.self_playing = False
    return game


def test_a_swing_breaks_the_wall_ahead_and_the_player_walks_through():
    game = started()
    game.enemies[0].teleport((8, 8))
    ahead, behind = game.tiles.cell_at(START + Vec2(50, 1)), game.tiles.cell_at(START + Vec2(-50, 1))
    game.tiles[ahead] = game.tiles[behind] = True
    game.player.teleport((START.x, START.y + TILE / 2))
    run(game, 15, hold("right"))
    assert game.player.x == START.x + TILE - 10
    game.player.x = START.x
    run(game, SWING + 1, hold("space"))
    assert (game.tiles[ahead], game.tiles[behind]) == (False, True)
    run(game, 15, hold("right"))
    assert game.player.x > START.x + TILE


def test_an_enemy_comes_round_a_wall():
    game = started()
    column, row = game.tiles.cell_at(START + Vec2(40, 1))
    game.tiles[column, row - 1] = game.tiles[column, row] = True
    game.enemies[0].teleport(START + Vec2(70, 0))
    run(game, 140)
    assert game.health < HEALTH


def test_a_swing_cuts_down_enemies_on_every_side():
    game = started(count=12)
    game.shots.mask = 0
    for k, enemy in enumerate(game.enemies):
        enemy.teleport(START + Vec2(60, 0).rotated(k * 0.52))
    run(game, SWING + REST - 1, hold("space"))
    assert (game.score, game.health) == (120, HEALTH)


def test_shots_find_an_enemy_while_the_player_walks():
    game = started()
    game.enemies[0].teleport((START.x, START.y - 60))
    run(game, 10)
    assert not any(shot.enabled for shot in game.shots)
    for key in ("left", "right", "left"):
        run(game, 15, hold(key))
    assert (game.score, game.health) == (10, HEALTH)


def test_dawn_ends_the_game_with_a_bonus():
    game = started()
    game.time = DAWN - 1
    game.update()
    assert (game.over, game.banner, game.score) == (True, "Dawn!", 100 * HEALTH)


def test_it_needs_no_numpy_and_follows_the_count(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    game = demos.create("survivors", count=5)
    game.count = 9
    run(game, 6)
    assert len(game.world.query(LEVEL, mask=Layer.ENEMY)) == 9
    assert "Dawn in 90 s" in to_svg(game.draw())


@pytest.mark.skipif(not FULL, reason="whole games take minutes unless carom is compiled")
@pytest.mark.parametrize("count", [200, 500, 2000])
def test_an_idle_player_is_overrun(count):
    game = started(count, count)
    while not game.over:
        game.update()
    assert (game.banner, game.health) == ("Overrun", 0)


@pytest.mark.skipif(not FULL, reason="whole games take minutes unless carom is compiled")
def test_the_usual_game_can_be_won():
    game = demos.create("survivors", seed=0)
    while not game.over:
        game.update()
    assert game.banner == "Dawn!"


@pytest.mark.parametrize(("kind", "seed"), [("autopilot", 1), ("masher", 2), ("masher", 3)])
def test_nobody_is_ever_in_a_wall_or_outside_the_level(kind, seed):
    game = demos.create("survivors", seed=seed, count=scaled(400, 20))
    for keys in itertools.islice(player(kind, seed), scaled(480, 40)):
        game.update(keys)
        if game.frame % 40 == 0:
            walls = shapely.union_all([geometry(part.placed) for part in game.world if part.layer == Layer.WALL])
            shapely.prepare(walls)
            places = game.enemies.positions
            assert not shapely.dwithin(walls, shapely.points(places), 5 - 1e-6).any()
            assert walls.distance(shapely.Point(game.player.position)) > 10 - 1e-6
            assert ((places > 0) & (places < np.array([LEVEL.max_x, LEVEL.max_y]))).all()
    assert game.best > 0 or not FULL
