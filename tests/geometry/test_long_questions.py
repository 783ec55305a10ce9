"""Questions that could take for ever: they end soon, or hear Ctrl-C."""

import math

import pytest
from pytest import approx
from support import laws
from support.effort import FULL, scaled
from support.shapes import KINDS, random_shape
from support.worlds import needs_processes, run_script

from carom import AABB, OBB, Capsule, Circle, Compound, Point, Polygon, Polyline, Sector, Segment

STICK = OBB((0, 0), 6, 8)  # its corners are 5 from its centre
FRAME = Polygon(*AABB(-9, -9, 18, 18).outline(), AABB(-8, -8, 16, 16).outline())


@pytest.mark.parametrize("turn", [2**31, -1e12])
@pytest.mark.parametrize(
    ("body", "motion", "other"),
    [
        (STICK, (0, 0), Circle((7, 0), 1)),
        (STICK, (100, 0), AABB(-10, 5, 200, 1)),
        (STICK, (1, 1), FRAME),
        (FRAME, (3, 0), STICK),
        (Segment((-5, 0), (5, 0)), (40, 0), Point((20, 5.001))),
        (Capsule((-3, 0), (3, 0), 2), (0, -9), Segment((-9, 5.5), (9, 5.5))),
        (Compound([Circle((-4, 0), 1), Circle((4, 0), 1)]), (0.5, 0), Sector((0, 0), 2, 0, 4)),
        (Polyline(STICK.outline()[0], closed=True), (0, 1), Circle((0, 0), 2)),
    ],
)
def test_a_sweep_of_very_many_turns_misses(body, motion, other, turn):
    assert body.sweep(motion, other, turn=turn) is None


def test_a_sweep_of_very_many_turns_hits_where_its_circle_does():
    assert STICK.sweep((100, 0), AABB(55, -50, 1, 100), turn=2**31).fraction == approx(0.5, abs=1e-6)
    assert FRAME.sweep((10, 0), Circle((0, 0), 3), turn=2**31).fraction == approx(0.5, abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_a_sweep_of_a_few_turns_skips_nothing(kind):
    for rng, other in laws.pairs_of_kinds(kind, 1):
        a, b = random_shape(rng, kind, center=(-21, 0)), random_shape(rng, other, rng.choice((1, 10)))
        laws.sweep_agrees_with_sampling(a, (42, rng.uniform(-20, 20)), b, 7 * math.pi, scaled(100, 2))


@needs_processes
@pytest.mark.skipif(not FULL, reason="a long run")
@pytest.mark.parametrize(
    ("question", "other"),
    [
        ("overlaps", "Compound([Segment((4 * k + 3, 1), (4 * k + 2 + 40 * N, 40 * N)) for k in range(N)])"),
        ("distance", "Compound([Point((4 * k + 2 + 20 * N, 20 * N)) for k in range(N)])"),
        ("contact", "comb.moved((0.25, 0))"),
    ],
)
def test_signals_are_heard_inside_one_costly_pair(question, other):
    script = f"""
        import signal
        from carom import *
        N = 10_000
        teeth = [(4 * k + x + y, y) for k in range(N) for x, y in ((0, 0), (0.5, 40 * N), (1, 0))]
        comb = Polygon([*teeth, (4 * N, -1), (0, -1)])
        comb.bounds
        other = {other}
        other.bounds
        heard = []
        def hear(*_):
            heard.append(1)
            if len(heard) == 3:
                raise KeyboardInterrupt
        signal.signal(signal.SIGVTALRM, hear)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02, 0.02)
        try:
            comb.{question}(other)
        except KeyboardInterrupt:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        print(len(heard))
    """
    assert run_script(script, seconds=60) == "3"
