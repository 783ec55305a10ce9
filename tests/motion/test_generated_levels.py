import pytest
from support.effort import scaled

levels = pytest.importorskip("support.levels", reason="it needs Shapely")


ON_A_TIP = pytest.mark.xfail(reason="a body with no thickness that meets a corner tip to tip may pass on either side")


@pytest.mark.parametrize("seed", [pytest.param(n, marks=ON_A_TIP) if n == 100 else n for n in range(scaled(140, 7))])
def test_a_level_behaves_the_same_in_every_form(seed):
    levels.same_in_every_form(seed, scaled(300, 40))


@pytest.mark.parametrize("seed", range(scaled(100, 4)))
def test_movers_keep_the_rules_in_a_busy_level(seed):
    levels.keeps_the_rules(seed, scaled(300, 25))
