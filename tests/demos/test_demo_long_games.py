"""Thousands of frames of each game, played well and played at random, judged by Shapely."""

import itertools

import pytest
from support.effort import FULL, scaled
from support.oracle import geometry, np, shapely
from support.playing import player

from carom import demos
from carom.demos import _table as table
from carom.demos._platformer import Layer

players = pytest.mark.parametrize("kind", ["autopilot", "masher"])


def frames(game, kind, count):
    for keys in itertools.islice(player(kind, seed=3), count):
        game.update(keys)
        yield


def test_no_bullet_passes_through_a_rock():
    game = demos.create("space-defense", seed=3)
    flown = 0
    for _ in range(scaled(4000, 250)):
        bullets = {bullet: bullet.position for bullet in game.bullets if bullet.enabled}
        rocks = {rock: (rock.position, rock.angle) for rock in game.rocks}
        game.update()
        for bullet, start in bullets.items():
            flown += bullet.enabled
            for rock, (was_at, was_turned) in rocks.items():
                if bullet.enabled and rock.alive and (rock.position - start).length < 80:
                    # The path as the rock saw it. The bullet's radius more than covers the curve that this leaves out.
                    path = (start - was_at).rotated(-was_turned), (bullet.position - rock.position).rotated(-rock.angle)
                    assert not shapely.LineString(path).intersects(geometry(rock.shape)), game.frame
    assert flown > scaled(1000, 20)
    assert game.best > scaled(3000, 0)


def assert_on_the_table(game, places, radius, solids):
    places = np.array(places)
    assert shapely.contains_xy(shapely.Polygon(table.OUTLINE), places[:, 0], places[:, 1]).all()
    walls = shapely.union_all([geometry(solid.placed) for solid in solids])
    shapely.prepare(walls)
    assert not shapely.dwithin(walls, shapely.points(places), radius - 0.01).any()


@players
def test_the_pinball_stays_on_the_table_and_keeps_moving(kind):
    game = demos.create("pinball", seed=3)
    played = [(game.ball.position, game.score) for _ in frames(game, kind, scaled(6000, 150))]
    places, scores = zip(*played, strict=True)
    parts = game.table
    assert_on_the_table(game, places, 9, parts.walls + parts.rails + parts.slings + parts.bumpers)
    if FULL:  # a short game is little more than the launch
        assert (np.diff(scores) > 0).sum() > 20
    for start in range(0, len(places) - 399, 400):
        assert np.ptp(places[start : start + 400], axis=0).max() > 50, places[start]


def test_none_of_a_thousand_balls_leaves_the_table():
    game = demos.create("pinball", seed=3, count=scaled(1000, 100))
    places = []
    for _ in frames(game, "autopilot", scaled(1500, 150)):
        if game.frame % 20 == 0:
            places += [ball.position for ball in game.multiball.balls]
    assert game.balls == scaled(1000, 100)
    assert_on_the_table(game, places, 3.5, game.table.walls + game.table.slings + game.table.bumpers)
    falling = np.array(
        [place for place in places[1 - game.balls :] if place.y > 150]
    )  # at the top, they are put anywhere
    assert np.sort(np.linalg.norm(falling[:, None] - falling, axis=2))[:, 1].mean() > 7
    assert game.score > 0
    if FULL:  # they rain down the whole table, and do not heap up anywhere
        assert np.histogram([y for _, y in places[-1000:]], bins=5, range=(0, 620))[0].max() < 400


@players
def test_the_player_is_never_in_a_wall(kind):
    game = demos.create("platformer", seed=3)
    ground = shapely.union_all([geometry(part.placed) for part in game.world if part.layer == Layer.GROUND])
    shapely.prepare(ground)
    places = []
    for _ in frames(game, kind, scaled(4000, 80)):
        if kind == "masher" and game.frame % 200 == 0:  # a masher does not get far alone
            game.player.teleport((60 + game.frame * 1.2, 40))
        places.append(game.player.position)
    spines = shapely.linestrings([[(x, y - 6), (x, y + 6)] for x, y in places])
    assert not shapely.dwithin(ground, spines, 10 - 1e-6).any()
    if kind == "autopilot":
        assert game.score > scaled(1000, 0)
        assert game.lap >= scaled(2, 1)
