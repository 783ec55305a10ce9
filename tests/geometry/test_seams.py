"""Many pieces that count as one solid: seams, joints, cuts and exact fits."""

import math

import pytest
from pytest import approx
from support import laws
from support.effort import scaled

from carom import AABB, Capsule, Circle, Compound, Point, Polygon, Polyline, Sector, Segment, Vec2

U = Polygon([(0, 0), (9, 0), (9, 9), (6, 9), (6, 3), (3, 3), (3, 9), (0, 9)])
SQUARE = [(0, 0), (6, 0), (6, 6), (0, 6)]


@pytest.fixture(params=[(16, 0, 0), (16.1, 0, 0), (0.1, 0, 0), (16.1, 0.4, 0), (0.1, 0, 1e6), (16.1, -2, 1e6)], ids=str)
def floor(request):
    """Two rows of tiles below y = 0, with functions that take shapes and steps from tile units to the world."""
    size, angle, away = request.param

    def place(shape):
        return shape.scaled(size, (0, 0)).rotated(angle, (0, 0)).moved((away, away))

    count = scaled(100, 12)
    tiles = [AABB(x * size, y * size, size, size) for x in range(count) for y in (-1, -2)]
    solid = Compound(tiles).rotated(angle, (0, 0)).moved((away, away))
    return solid, count, place, lambda x, y: Vec2(x, y).rotated(angle) * size


@pytest.mark.parametrize(
    "shape", [AABB(0, 0, 1, 1), Circle((0.5, 0.5), 0.5), Capsule((0.5, 0.5), (0.5, 2), 0.5), Point((1, 0))], ids=repr
)
def test_nothing_snags_on_a_floor_of_tiles(floor, shape):
    solid, count, place, step = floor
    assert place(shape).sweep(step(count, 0), solid) is None
    for x in range(1, 2 * count - 4, scaled(1, 3)):
        standing = place(shape.moved((x / 2, 0)))
        assert not laws.is_deep(standing, solid)
        hit = standing.sweep(step(0.7, -0.1), solid)
        assert (hit.fraction, hit.started_inside) == (0, False)
        assert hit.normal == approx(step(0, 1).normalized(), abs=1e-6)


def test_nothing_slips_along_a_seam(floor):
    solid, count, place, step = floor
    for x in range(1, count):
        above, within = place(Point((x, 1))), place(Point((x, -0.25)))
        hits = [solid.raycast(above.center, above.center + step(0, -4)), above.sweep(step(0, -4), solid)]
        for hit in [*hits, place(Segment((x, 1), (x, 2))).sweep(step(0, -4), solid)]:
            assert hit.fraction == approx(0.25, abs=1e-6)
            assert hit.normal == approx(step(0, 1).normalized(), abs=1e-6)
        assert solid.raycast(within.center, above.center).started_inside


def test_the_push_out_of_tiles_is_for_the_whole(floor):
    solid, _, place, step = floor
    assert place(AABB(5.75, -1, 0.5, 0.25)).contact(solid).push == approx(step(0, 1), abs=1e-6)


@pytest.mark.parametrize("shape", [AABB(3, 4, 3, 1), Circle((4.5, 5), 1.5), Segment((3, 5), (6, 5))], ids=repr)
def test_a_shape_fits_a_gap_of_exactly_its_size(shape):
    assert shape.contact(U).depth == 0
    assert not laws.is_deep(shape, U)
    hit = shape.moved((0, 10)).sweep((0, -20), U)
    assert (hit.distance, *hit.normal) == approx((shape.bounds.min_y + 7, 0, 1))
    assert shape.moved((0.5, 0)).contact(U).push == approx((-0.5, 0))


def test_a_concave_shape_fits_between_two_segments():
    walls = Compound([Segment((0, -20), (0, 20)), Segment((9, -20), (9, 20))])
    assert U.contact(walls).depth == 0
    assert U.sweep((0, 5), walls) is None


def test_a_cut_is_inside():
    for shape in Point((1, 3)), Segment((1, 3), (2, 3)):
        assert shape.contact(U).depth == approx(1 if isinstance(shape, Point) else 2)
    assert Point((1, 0)).contact(Sector((0, 0), 5, 0, 5)).depth == approx(1)


def test_a_push_finds_an_exact_fit_past_a_cut():
    holed = Polygon(SQUARE, [[(4, 6), (4, 2), (2, 3)]])
    assert Segment((3, 2), (1, 2)).contact(holed).push == approx((1, 1))


def test_a_ray_into_a_notch_meets_a_true_face():
    notched = Polygon([(0, 0), (8, 0), (8, 6), (4, 2), (0, 6)])
    assert abs(notched.raycast((4, 9), (4, 0)).normal.x) == approx(math.sqrt(0.5))


def test_joints_are_closed():
    bend = Polyline([(5, -5), (4, 0), (5, 5)])
    assert Point((0, 0)).sweep((8, 0), bend).fraction == 0.5
    assert Segment((-1, 0), (0, 0)).sweep((8, 0), bend).fraction == 0.5
    assert laws.is_deep(Segment((0, 0), (8, 0)), bend)
    assert Point((4, -9)).sweep((0, 18), bend) is None, "passing the joint on one side only grazes it"


def test_sliding_along_a_step_does_not_lead_out_of_a_room():
    room = Polyline([(0, 0), (9, 0), (9, 3), (3, 3), (3, 9), (0, 9)], closed=True)
    assert Point((1, 3)).sweep((16, 0), room).point == approx((9, 3))
    assert Point((-5, 0)).sweep((20, 0), room) is None


@pytest.mark.parametrize("wall", [Segment((1, -1), (1, 1)), Polyline([(2, -1), (1, 0), (2, 1)])], ids=repr)
@pytest.mark.parametrize("stride", [0.1, 0.2, 0.25, 1 / 3, 0.5])
def test_a_point_cannot_step_through_a_wall_by_stopping_on_it(wall, stride):
    x = 0
    while (hit := Point((x, 0)).sweep((stride, 0), wall)) is None and x < 2:
        x += stride
    assert hit.point == approx((1, 0))


@pytest.mark.parametrize("hole", [[(0, 6), (5, 6), (0, 1)], [(0, 2), (3, 3), (0, 4)]])
def test_a_hole_flush_with_the_outside_leaves_a_wall_of_no_thickness(hole):
    polygon = Polygon(SQUARE, [hole])
    laws.answers_agree(Segment((0, 3), (1, 3)), polygon)
    assert polygon.raycast((-1, 3), (1, 3)).fraction == 0.5


def test_a_keyhole_has_no_slit():
    keyhole = Polygon([(0, 0), (6, 0), (6, 6), (0, 6), (0, 3), (2, 3), (2, 4), (4, 4), (4, 2), (2, 2), (2, 3), (0, 3)])
    assert keyhole.area == 32
    assert Point((0.5, 3)).contact(keyhole).push == approx((-0.5, 0))
    assert Point((-2, 3)).sweep((4, 0), keyhole).fraction == 0.5


def test_a_point_barely_deeper_than_slop_is_pushed_out():
    sector, point = Sector((2, 3), 4, math.pi / 4, math.pi + 1e-12), Point((4, 1))
    assert laws.is_deep(point, sector)
    assert not laws.is_deep(point.moved(point.contact(sector).push), sector)
