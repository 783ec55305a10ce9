import pytest
from support.effort import scaled

levels = pytest.importorskip("support.levels", reason="it needs Shapely")


@pytest.mark.parametrize("seed", range(scaled(140, 7)))
def test_a_level_behaves_the_same_in_every_form(seed):
    levels.same_in_every_form(seed, scaled(300, 40))


@pytest.mark.parametrize("seed", range(scaled(100, 4)))
def test_movers_keep_the_rules_in_a_busy_level(seed):
    levels.keeps_the_rules(seed, scaled(300, 25))
