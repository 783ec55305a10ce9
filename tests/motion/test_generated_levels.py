import pytest
from support import busy_games
from support.effort import scaled

levels = pytest.importorskip("support.levels", reason="it needs Shapely")


@pytest.mark.parametrize("seed", range(scaled(140, 7)))
def test_a_level_behaves_the_same_in_every_form(seed):
    levels.same_in_every_form(seed, scaled(300, 40))


@pytest.mark.parametrize("seed", range(scaled(100, 4)))
def test_movers_keep_the_rules_in_a_busy_level(seed):
    levels.keeps_the_rules(seed, scaled(300, 25))


@pytest.mark.parametrize(
    ("check", "seed"),
    [
        pytest.param(levels.same_in_every_form, 7, id="a point in the seam of two one-way tiles"),
        pytest.param(levels.same_in_every_form, 100, id="a polyline's tip on the corner of another"),
        pytest.param(levels.same_in_every_form, 281, id="a segment that leaves a concave corner of a compound"),
        pytest.param(levels.same_in_every_form, 476, id="a compound's own seam on a one-way tile"),
        pytest.param(levels.same_in_every_form, 905, id="a point's corner correction under a polyline"),
        pytest.param(levels.same_in_every_form, 1156, id="a segment's old clearance at a corner"),
        pytest.param(levels.same_in_every_form, 3391, id="a segment in a wedge over a seam"),
        pytest.param(levels.same_in_every_form, 4410, id="a point under a concave corner"),
        pytest.param(levels.same_in_every_form, 11232, id="a segment that stands on a corner"),
        pytest.param(levels.keeps_the_rules, 489, id="a segment's tip against a polyline mover"),
        pytest.param(levels.keeps_the_rules, 494, id="two movers against a segment mover"),
    ],
)
def test_plays_with_a_rare_coincidence(check, seed):
    assert check(seed, 300) > 0


RARE_GAMES = [1115, 1197, 1933, 10190, 11150, 12010, 12073]  # a rattling ball, and changed bodies at thin walls


@pytest.mark.parametrize("seed", scaled([*range(30), *RARE_GAMES], range(2)))
def test_a_game_with_every_feature_keeps_the_rules(seed):
    busy_games.keeps_the_rules(seed, scaled(100, 8))
