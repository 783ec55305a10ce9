"""Every kind against every kind, with no native package needed."""

import math

import pytest
from support import exact, laws
from support.effort import scaled
from support.shapes import KINDS, grid_point, grid_shape, random_shape

from carom import Vec2

every_kind = pytest.mark.parametrize("kind", KINDS)


def grid_motion(rng):
    """Return where a shape starts, and a whole-number move that tends to cross the grid."""
    start = Vec2(*grid_point(rng, 14)) - (7, 7)
    return start, rng.choice([-start, start * -2, Vec2(-2 * start.x, 0), Vec2(0, -2 * start.y)])


@every_kind
def test_touching_on_whole_numbers_is_exact(kind):
    for rng, other in laws.pairs_of_kinds(kind, scaled(10, 2)):
        a, b = grid_shape(rng, kind), grid_shape(rng, other).moved(grid_point(rng, 5))
        assert a.overlaps(b) == exact.overlaps(a, b), (a, b)


@every_kind
def test_the_answers_agree_with_each_other(kind):
    for rng, other in laws.pairs_of_kinds(kind, scaled(10, 1)):
        laws.answers_agree(grid_shape(rng, kind, 4), grid_shape(rng, other, 4))
    for rng, other in laws.pairs_of_kinds(kind, scaled(10, 1)):
        laws.answers_agree(random_shape(rng, kind), random_shape(rng, other, center=(9, 0)))


@every_kind
def test_rays(kind):
    for rng, _ in laws.pairs_of_kinds(kind, scaled(20, 2)):
        laws.ray_agrees_with_distances(grid_shape(rng, kind), *(Vec2(*grid_point(rng, 8)) - (1, 1) for _ in "ab"))
        laws.ray_agrees_with_distances(random_shape(rng, kind), *(random_shape(rng, "point", 15).center for _ in "ab"))


@every_kind
@pytest.mark.parametrize("turn", [0, -2.5])
def test_sweeps_agree_with_sampling(kind, turn):
    samples = scaled(16, 2)
    for rng, other in laws.pairs_of_kinds(kind, scaled(2, 1)):
        start, motion = grid_motion(rng)
        a, b = grid_shape(rng, kind, 4).moved(start), grid_shape(rng, other)
        laws.sweep_agrees_with_sampling(a, motion, b, turn, samples)
        start = Vec2(21, 0).rotated(rng.uniform(0, math.tau))
        a, b = random_shape(rng, kind, center=start), random_shape(rng, other)
        laws.sweep_agrees_with_sampling(a, start.rotated(rng.uniform(-0.4, 0.4)) * -2, b, turn, samples)


@every_kind
def test_from_a_hit_moving_on_hits_at_once_and_leaving_does_not(kind):
    for rng, other in laws.pairs_of_kinds(kind, scaled(5, 1)):
        a, b = random_shape(rng, kind, center=(-21, 0)), random_shape(rng, other)
        if hit := a.sweep((42, 0), b):
            stopped = a.moved((hit.distance, 0))
            assert stopped.sweep((-1, 0), b) is None, (a, b)
            if getattr(b, "area", 0):
                again = stopped.sweep((1, 0), b)
                assert (again.fraction, again.started_inside) == (0, False), (a, b)
                assert again.normal == pytest.approx(hit.normal, abs=1e-6), (a, b)


@pytest.mark.parametrize(
    ("angle", "factor", "away"), [(0.3, 1, 0), (0, 0.1, 0), (1, 16.1, 1e6), (2, 1e-30, 0), (-1, 1e10, 0)]
)
def test_casts_do_not_depend_on_turn_scale_or_place(angle, factor, away):
    def placed(shape):
        return shape.rotated(angle, (0, 0)).scaled(factor, (0, 0)).moved((away, -away))

    def step(vector):
        return vector.rotated(angle) * factor

    def outcome(hit):
        return (hit.fraction, hit.started_inside) if hit else (2, False)

    for rng, kind in laws.pairs_of_kinds(str(angle), scaled(25, 2)):
        start, motion = grid_motion(rng)
        a, b = grid_shape(rng, kind, 4).moved(start), grid_shape(rng)
        expected = pytest.approx(outcome(a.sweep(motion, b)), abs=1e-4)
        assert outcome(placed(a).sweep(step(motion), placed(b))) == expected, (a, motion, b)
        assert outcome(b.sweep(-motion, a)) == expected, (a, motion, b)
        ray = placed(b).raycast(step(start) + (away, -away), step(start + motion) + (away, -away))
        assert outcome(ray) == pytest.approx(outcome(b.raycast(start, start + motion)), abs=1e-4), (b, start, motion)
