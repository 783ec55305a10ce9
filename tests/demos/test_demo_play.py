"""Each game answers its controls as a player expects."""

import math

import pytest
from support.effort import scaled
from support.playing import hold, press, run

from carom import AABB, Vec2, demos
from carom.demos import Input
from carom.demos._space_defense import CENTER
from carom.demos._table import MIDDLE, SHOOTER_WALL


def taken_over(name, **options):
    game = demos.create(name, **options)
    game.self_playing = False
    return game


def test_the_swarm_lights_exactly_the_shapes_that_touch():
    game = demos.create("swarm", count=scaled(150, 40))
    for _ in range(scaled(8, 2)):
        run(game, scaled(250, 60))
        shapes = [collider.placed for collider in game.batch]
        assert list(game.touching) == [any(a.overlaps(b) for b in shapes if b is not a) for a in shapes]
    assert game.score > 0
    assert all(-80 < shape.x < 1040 and -80 < shape.y < 680 for shape in game.batch)


def test_the_probe_follows_keys_and_the_pointer():
    game = taken_over("swarm", count=10)
    run(game, 10, hold("left"))
    assert game.probe.position == (430, 300)
    run(game, 100, Input(pointer=(600, 200), pointer_down=True))
    assert game.probe.position == pytest.approx((600, 200), abs=1)


def one_rock(size, offset):
    game = taken_over("space-defense")
    game.add_rock(size, CENTER + offset, Vec2(0, 0))
    return game, game.rocks[0]


def test_a_shot_rock_splits_in_two():
    game, rock = one_rock(2, (200, 0))
    while rock.alive:
        assert game.frame < 60
        game.update(Input(pointer=(900, 300), pointer_down=True))
    assert [rock.data.size for rock in game.rocks] == [1, 1]
    assert game.score > 0


def test_the_beam_burns_rocks_and_flattens_the_battery():
    game, rock = one_rock(0, (0, -250))
    run(game, 10, hold("up"))
    assert not rock.alive
    run(game, 100, hold("up"))
    assert not game.beam.enabled


@pytest.mark.parametrize(("keys", "lives"), [(hold("down"), 5), (Input(), 4)])
def test_the_shield_keeps_a_rock_off(keys, lives):
    game, rock = one_rock(0, (80, 0))
    rock.data.velocity = Vec2(-2, 0)
    run(game, 60, keys)
    assert game.lives == lives


def test_a_lost_game_begins_again_and_keeps_the_best_score():
    game, _ = one_rock(0, (20, 0))
    game.lives, game.score = 1, 70
    game.update()
    assert game.over
    run(game, 181)
    assert (game.over, game.lives, game.score, game.best) == (False, 5, 0, 70)


@pytest.mark.parametrize("pull", [1, 20, 60])
def test_any_pull_of_the_plunger_puts_the_ball_in_play(pull):
    game = taken_over("pinball")
    run(game, 10)
    run(game, pull, hold("space"))
    run(game, 90)
    assert game.ball.x < SHOOTER_WALL - 9


@pytest.mark.parametrize(("key", "side"), [("left", -1), ("right", 1)])
def test_a_flipper_sends_the_ball_up_the_table(key, side):
    game = taken_over("pinball")
    game.update()
    game.ball.teleport((MIDDLE + side * 60, 520))
    run(game, 10)
    highest = math.inf
    for _ in range(50):
        game.update(hold(key))
        highest = min(highest, game.ball.y)
    assert highest < 330


def test_a_drained_ball_costs_a_life():
    game = taken_over("pinball")
    game.ball.teleport((MIDDLE, 500))
    run(game, 60)
    assert (game.lives, game.ball.x > SHOOTER_WALL) == (2, True)


def test_a_ball_is_saved_once_and_a_relaunch_does_not_arm_the_save_again():
    game = taken_over("pinball")
    lives = []
    for _ in range(4):
        run(game, 10)
        run(game, 5, hold("space"))
        run(game, 5)
        game.ball.teleport((MIDDLE, 590))
        game.velocity = Vec2(0, 10)
        run(game, 5)
        lives.append(game.lives)
    assert lives == [3, 2, 2, 1]


def test_a_ball_at_rest_out_of_reach_is_nudged():
    game = taken_over("pinball")
    ledge = game.world.add(AABB(MIDDLE - 12, 400, 24, 5), layer=game.table.walls[0].layer, static=True)
    game.ball.teleport((MIDDLE, 390))
    run(game, 150)
    assert game.ball.distance(ledge) < 1
    run(game, 250)
    assert game.ball.distance(ledge) > 50


def test_a_key_starts_and_ends_the_thousand_balls():
    game = demos.create("pinball")
    before = len(game.world)
    game.update(press("m"))
    assert (game.status()["balls"], len(game.world)) == (1000, before + 999)
    game.update(press("m"))
    assert len(game.world) == before


def test_the_player_jumps_up_through_a_ledge_and_drops_back():
    game = taken_over("platformer")
    game.player.teleport((14 * 30, 400))
    run(game, 20)
    ground = game.player.y
    run(game, 50, hold("space"))
    assert (game.on_floor, game.player.y) == (True, pytest.approx(ground - 90))
    run(game, 40, hold("down"))
    assert game.player.y == pytest.approx(ground)


@pytest.mark.parametrize(("start", "frames", "top"), [((200, 490), 55, 420), ((1050, 460), 100, 390)])
def test_the_player_walks_up_the_slope_and_the_steps(start, frames, top):
    game = taken_over("platformer")
    game.player.teleport(start)
    run(game, 10)
    for _ in range(frames):
        game.update(hold("right"))
        assert game.on_floor
    assert game.player.bounds.max_y == pytest.approx(top)


def standing_at(x, y):
    game = taken_over("platformer")
    game.player.teleport((x, y))
    run(game, 5)
    return game


def test_the_player_pushes_the_crate():
    game = standing_at(2168, 493)
    run(game, 12, hold("right"))
    crate = game.crates[0].collider
    assert crate.x > 2215
    assert crate.bounds.min_x == pytest.approx(game.player.bounds.max_x)


def test_the_belt_takes_a_ducking_player_under_the_beam_where_there_is_no_room_to_stand():
    game = standing_at(2470, 488)
    run(game, 20)
    assert game.player.x < 2500
    run(game, 12, hold("down"))
    run(game, 4)
    assert (game.player.x > 2510, game.crouching) == (True, True)
    run(game, 30)
    assert not game.crouching


def test_a_jump_keeps_the_speed_of_the_belt():
    game = standing_at(2442, 488)
    start = game.player.x
    run(game, 8, hold("space"))
    assert (game.on_floor, game.player.x - start) == (False, pytest.approx(16, abs=2.1))


def test_a_jump_that_clips_a_corner_is_nudged_round_it():
    game = standing_at(90, 493)
    game.world.add(AABB(96, 440, 40, 10), layer=game.crates[0].collider.layer, static=True)
    run(game, 16, hold("space"))
    assert (game.player.x, game.player.y < 400) == (pytest.approx(86, abs=0.1), True)


@pytest.mark.parametrize("with_key", [False, True])
def test_the_key_opens_the_vault(with_key):
    game = standing_at(1695, 240 if with_key else 100)
    game.player.teleport((1955, 373))
    run(game, 15, hold("right"))
    assert (game.player.x > 1975) == with_key


def test_the_player_can_stand_up_in_the_opened_vault():
    game = standing_at(1695, 240)
    game.player.teleport((2005, 373))
    run(game, 5, hold("down"))
    assert game.crouching
    run(game, 2)
    assert (game.crouching, game.player.x, game.player.bounds.max_y) == (False, 2005, pytest.approx(390))


@pytest.mark.parametrize("back", [10, 30, 50])
def test_a_full_jump_off_the_first_lift_reaches_the_checkpoint(back):
    game = taken_over("platformer")
    lift = game.lifts[0]
    game.time = lift.data.properties["period"] // 2 - 6  # near the far end of its route
    game.update()
    game.player.teleport((lift.bounds.max_x - back + 10, lift.bounds.min_y - 17))
    run(game, 5, hold("right"))
    run(game, 50, hold("right", "space"))
    assert game.player.x > 1960
    assert game.checkpoint.x == 1935


def test_no_flag_can_be_jumped_over():
    game = taken_over("platformer")
    for flag in sorted([*game.flags, game.goal]):
        game.player.teleport((flag.x - 40, -100))
        run(game, 18, hold("right"))
        assert game.checkpoint == flag or (flag == game.goal and game.lap == 2)


def test_a_lift_carries_the_player():
    game = taken_over("platformer")
    lift = game.lifts[0]
    game.player.teleport(lift.center + (0, -22))
    run(game, 120)
    assert lift.x > 100
    assert (game.on_floor, game.player.x) == (True, pytest.approx(lift.center.x, abs=1))


@pytest.mark.parametrize(("guard_x", "player_x", "seen"), [(760, 640, True), (640, 760, False), (620, 545, False)])
def test_a_guard_sees_ahead_but_not_behind_or_through_a_block(guard_x, player_x, seen):
    game = taken_over("platformer")
    guard = game.guards[0]
    guard.body.teleport((guard_x, 464))
    game.player.teleport((player_x, 464))
    run(game, 2)
    assert bool(guard.alert) == seen
    assert guard.cone.overlaps(game.player) == (player_x < guard_x)
