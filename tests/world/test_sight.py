"""What is seen, against dense rays and against outlines worked out by hand."""

import math
import pickle
import random

import pytest
from support.effort import scaled
from support.shapes import grid_point, grid_shape, random_shape
from support.worlds import INDEXES

from carom import AABB, Circle, Compound, Mover, Point, Polygon, Polyline, Sector, Segment, Vec2, World

WALL, OTHER = 1, 2
QUARTER = math.pi / 2


def scattered(rng):
    world, origin = World(rng.choice(INDEXES)), Vec2(*rng.choice([(0, 0), (0, 0), (3e6, -7e5)]))
    for _ in range(rng.randint(1, scaled(25, 6))):
        place = origin + (rng.uniform(-60, 60), rng.uniform(-60, 60))
        world.add(random_shape(rng, size=rng.choice([8, 20, 45])), place, rng.uniform(-4, 4), **options(rng))
    radius = rng.uniform(20, 80)
    return world, rng.choice([Circle(origin, radius), Sector(origin, radius, rng.uniform(-7, 7), rng.uniform(0.1, 6))])


def aligned(rng):
    """Corners coincide, edges line up with the eye, and the eye often lies on a surface."""
    world = World(rng.choice(INDEXES))
    for _ in range(rng.randint(1, scaled(10, 4))):
        world.add(grid_shape(rng, span=4), grid_point(rng, 9), QUARTER * rng.choice([0, 0, 1, 2]), **options(rng))
    eye, radius = grid_point(rng, 10), rng.randint(2, 12)
    cone = Sector.from_angles(eye, radius, QUARTER / 2 * rng.randint(-8, 8), QUARTER / 2 * rng.randint(1, 8))
    return world, rng.choice([Circle(eye, radius), cone])


def options(rng):
    one_way = rng.choice([(0, -1), (1, 0), (1, 2)]) if rng.random() < 0.2 else None
    return {"layer": WALL if rng.random() < 0.7 else OTHER, "sensor": rng.random() < 0.1, "one_way": one_way}


def dense_rays(rng, world, region):
    """Yield the unit direction of each ray, how far it gets, and what stops it."""
    spread, count = getattr(region, "spread", math.tau), scaled(240, 24)
    for k in range(count):
        way = Vec2(1, 0).rotated(getattr(region, "direction", 0) + spread * ((k + rng.random()) / count - 0.5))
        hit = world.raycast(region.center, region.center + way * region.radius, mask=WALL)
        yield way, hit.distance if hit else region.radius, hit and hit.collider


def is_round(shape):
    return any(map(is_round, shape.shapes)) if isinstance(shape, Compound) else getattr(shape, "radius", 0) > 0


@pytest.mark.parametrize("make", [scattered, aligned])
@pytest.mark.parametrize("seed", range(scaled(150, 12)))
def test_sight_agrees_with_dense_rays(make, seed):
    shapely = pytest.importorskip("shapely")
    rng = random.Random(seed)
    world, region = make(rng)
    polygon, seen = world.visibility_polygon(region, blocked_by=WALL), world.in_sight(region, blocked_by=WALL)
    rays, eye, arcs = list(dense_rays(rng, world, region)), region.center, region.radius / 500
    if polygon is None:
        assert (max(reach for _, reach, _ in rays), seen) == (0, [])
        return
    assert Polygon(polygon.points) == polygon == pickle.loads(pickle.dumps(polygon))
    drawn, curved = shapely.Polygon(polygon.points), any(is_round(c.shape) for c in world)
    edge, reached = drawn.boundary, {stop for _, reach, stop in rays if stop and reach > 0}
    for way, reach, stop in rays:
        error = 1e-7 if stop and not curved and reach < region.radius - arcs else arcs
        assert edge.distance(shapely.Point(eye + way * reach)) <= error
        assert drawn.distance(shapely.Point(eye + way * (reach * rng.random()))) <= error
        beyond = shapely.Point(eye + way * (reach + region.radius * rng.random()))
        assert not drawn.contains(beyond) or edge.distance(beyond) <= error
        if reach > 4 * arcs:
            reached.update(world.query(Segment(eye, eye + way * (reach - 4 * arcs))))
    assert reached <= set(seen) <= {c for c in world if c.distance(polygon) <= 2 * arcs}
    assert seen == [c for c in world.query(region) if c in seen]


@pytest.mark.parametrize("make", [scattered, aligned])
def test_with_no_shadows_all_that_overlaps_is_seen(make):
    for seed in range(scaled(400, 15)):
        world, region = make(random.Random(seed))
        assert world.in_sight(region, blocked_by=0) == world.query(region), seed


def corners(polygon):
    return sorted(polygon.points)


@pytest.mark.parametrize("merged", [False, True])
@pytest.mark.parametrize(("size", "origin"), [(16, 0), (0.1, 0), (0.1, -7.3), (1 / 3, 1e6)])
def test_a_room_of_tiles_has_four_corners_from_anywhere(merged, size, origin):
    """The eye lines up with seams, and stands on the walls and in the corners."""
    cells = [(x, y) for x in range(-2, 6) for y in range(-2, 5) if not (0 <= x < 4 and 0 <= y < 3)]
    world, boxes = World(), [AABB(origin + size * x, origin + size * y, size, size) for x, y in cells]
    colliders = [world.add(box) for box in ([Compound(boxes)] if merged else boxes)]
    outside = world.add(Polyline([(origin + size * x, origin - size * 3) for x in (-9, 9)]), layer=OTHER)
    for x, y in [(x / 2, y / 2) for x in range(9) for y in range(7)][:: scaled(1, 10)]:
        region = Circle((origin + size * x, origin + size * y), 40 * size)
        polygon = world.visibility_polygon(region)
        assert (len(polygon.points), polygon.area) == (4, pytest.approx(12 * size * size, rel=1e-7))
        seen = world.in_sight(region)
        assert outside not in seen
        if not merged and 0 < x < 4 and 0 < y < 3:
            assert seen == [c for c, (i, j) in zip(colliders, cells, strict=True) if -1 <= i <= 4 and -1 <= j <= 3]
    for x, y in (-1, 1), (-1, 1.5), (-0.5, 0.5):  # on a corner, on a seam and in a tile, all inside the wall
        region = Circle((origin + size * x, origin + size * y), 40 * size)
        assert (world.visibility_polygon(region), world.in_sight(region)) == (None, [])


def test_corners_and_shadows_are_exact():
    world = World()
    world.add(Polygon([(-50, -50), (50, -50), (50, 50), (-50, 50)], [[(-16, -16), (16, -16), (16, 16), (-16, 16)]]))
    world.add(AABB(4, -2, 3, 4))
    world.add(AABB(-20, 9, 11, 30))  # it crosses two walls
    expected = [(4, -2), (4, 2), (16, 8), (16, 16), (-9, 16), (-9, 9), (-16, 9), (-16, -16), (16, -16), (16, -8)]
    assert corners(world.visibility_polygon(Circle((0, 0), 1e9))) == sorted(expected)
    cone = Sector.from_angles((0, 0), 99, 0, QUARTER)
    assert corners(world.visibility_polygon(cone)) == sorted([(0, 0), (4, 0), (4, 2), (16, 8), (16, 16), (0, 16)])


def test_no_light_passes_where_solids_only_touch():
    for pair in (
        [AABB(4, 5, 1, 1), AABB(5, 4, 1, 1)],
        [Circle((4, 6), math.sqrt(2)), Circle((6, 4), math.sqrt(2))],
        [Segment((3, 7), (5, 5)), Segment((5, 5), (7, 3))],
        [AABB(2, 3, 1, 1), AABB(6, 5, 1, 1)],  # their corners line up with the eye
    ):
        world = World()
        blockers = [world.add(shape) for shape in pair]
        world.add(Point((9, 9)), layer=OTHER)
        cone = Sector((0, 0), 50, QUARTER / 2, 0.1)
        assert max(point.length for point in world.visibility_polygon(cone, blocked_by=WALL).points) < 9
        assert world.in_sight(cone, blocked_by=WALL) == blockers


@pytest.mark.parametrize("size", [0.01, 3, 1e4, 1e9])
def test_arcs_are_within_a_500th_of_the_radius(size):
    world = World()
    assert min(Point((0, 0)).distance(Segment(*side)) for side in sides(world, Circle((0, 0), 10))) >= 10 * 0.998
    ball = world.add(Circle((size + 2, 0), size))
    slop = 1e-12 * (size + 10)
    near = [side for side in sides(world, Circle((0, 0), 10)) if all(ball.distance(Point(end)) < slop for end in side)]
    assert 0 < len(near) < 99
    assert max(size - ((a + b) / 2 - ball.center).length for a, b in near) <= min(size, 10) / 500


def sides(world, region):
    points = world.visibility_polygon(region).points
    return list(zip(points, points[1:] + points[:1], strict=True))


def test_a_row_of_one_way_tiles_blocks_from_above_only():
    world = World()
    world.add_many(AABB(0, 0, 0.1, 0.1), [(0.1 * k, 1) for k in range(-30, 30)], one_way=(0, -1))
    above, below = world.add(Point((0, 0)), layer=OTHER), world.add(AABB(-3, 1.5, 6, 0.1), layer=OTHER)
    for y in 0.5, 1, 1.05, 1.1, 1.3:
        expected = [above] if y <= 1 else [above, below]
        for x in 0, 0.1 * 3, 0.25:
            assert world.in_sight(Circle((x, y), 2), mask=OTHER, blocked_by=WALL) == expected


def test_what_leans_on_a_thin_wall_is_seen_from_its_own_side_only():
    world = World()
    wall, crate = world.add(Segment((5, -9), (5, 9))), world.add(AABB(5, 0, 1, 1))
    assert world.in_sight(Circle((0, 0), 20)) == [wall]
    assert world.in_sight(Circle((9, 3), 20)) == [wall, crate]


LURKERS = [AABB(0, 0, 0.5, 0.75), Polygon([(0, 0), (1, 0.25), (0.25, 1)]), Segment((0, 0), (1, 1))]
LURKERS += [Segment((0, 0), (0, 1)), Sector((0, 0), 1, QUARTER / 2, 1), Polygon([(-0.5, 0.5), (0.5, -0.5), (1, 1)])]


@pytest.mark.parametrize("wall", ["tiles", "compound", "polyline"])
@pytest.mark.parametrize(("size", "origin"), [(16, 0), (0.1, -7.3), (1 / 3, 1e6)])
def test_what_touches_a_diagonal_walls_corner_from_behind_is_hidden(wall, size, origin):
    rng, tiles = random.Random(1), [AABB(k - 1, -k, 1, 1) for k in range(-6, 7)]
    steps = Polyline([corner for k in range(-6, 7) for corner in ((k, -k), (k, -k - 1))])
    shapes = {"tiles": tiles, "compound": [Compound(tiles)], "polyline": [steps]}[wall]
    for _ in range(scaled(60, 4)):
        world, angle = World(), rng.choice([0, QUARTER, 2 * QUARTER, -QUARTER, 0.3])
        pose, static = {"position": (origin, origin), "angle": angle}, rng.random() < 0.7
        lurker = rng.choice(LURKERS)
        adds = [(lurker, {"layer": rng.choice([WALL, OTHER]) if static else OTHER})]
        adds += [(shape, {"static": static}) for shape in shapes]
        rng.shuffle(adds)
        hidden = {shape: world.add(shape, **pose, **chosen) for shape, chosen in adds}[lurker]
        fly, poster = (world.add(shape, **pose, sensor=True) for shape in (Point((0, 0)), Segment((0, 0), (-0.1, 0))))
        for collider in world:
            collider.scale = size
        at = Vec2(*rng.choice([(-2, -2), (-0.5, -0.5), (-3, -1.5), (-1, -0.25), (-rng.random(), -rng.random())]))
        eye, toward = at.rotated(angle) * size + (origin, origin), (-at).angle + angle
        for region in Circle(eye, 5 * size), *(Sector(eye, 5 * size, toward + turn, 1) for turn in (0, 0.4)):
            for blocked_by in WALL, WALL | OTHER:
                seen = world.in_sight(region, blocked_by=blocked_by)
                assert (hidden in seen, fly in seen, poster in seen) == (False, True, True), (lurker, angle, region)


def test_a_box_that_slides_into_the_far_notch_of_a_tile_maps_wall_is_hidden():
    world = World()
    world.add_tiles([[int(x + y == 5) for x in range(6)] for y in range(6)], 16)
    box = world.add(AABB(0, 0, 10, 10), (51, 52))
    Mover(box).move((-9, -9))
    assert box.position == (48, 48)
    assert box not in world.in_sight(Circle((20, 12), 99))
    assert box in world.in_sight(Circle((80, 70), 99))


def test_a_collider_as_the_region_and_the_filters():
    world = World()
    guard = world.add(Circle((0, 0), 1), (10, 10))
    cone = world.add(Sector((0, 0), 20, 0, 1), (10, 10), QUARTER, mask=OTHER)
    thief, smoke = world.add(Circle((10, 25), 1), layer=OTHER), world.add(AABB(0, 15, 20, 1), sensor=True)
    world.add(AABB(0, 18, 20, 1), enabled=False)
    assert (world.visibility_polygon(cone), world.in_sight(cone)) == (None, [])
    assert world.in_sight(cone, ignore=guard) == [thief]
    assert world.in_sight(cone, mask=~0, ignore=[guard, thief]) == [smoke]
    assert world.visibility_polygon(cone, blocked_by=4).area == pytest.approx(cone.shape.area, rel=0.004)
    smoke.sensor = False
    assert world.in_sight(cone, ignore=guard) == []
    assert world.visibility_polygon(cone, ignore=guard).area == pytest.approx(25 * math.tan(0.5))


def test_regions_with_no_area_have_no_polygon_but_still_see():
    world = World()
    rug, near, _ = (world.add(AABB(x, -1, 2, 2), sensor=x < 0) for x in (-1, 4, 8))
    for region, seen in (Circle((0, 0), 0), [rug]), (Sector((0, 0), 20, 0, 0), [rug, near]):
        assert (world.visibility_polygon(region), world.in_sight(region)) == (None, seen)


def test_bad_input_is_named():
    world = World()
    for call in world.visibility_polygon, world.in_sight:
        for region in (0, 0), AABB(0, 0, 1, 1), world.add(Point((9, 9))):
            with pytest.raises(TypeError, match="region must be a Circle, a Sector or a collider of one"):
                call(region)
        with pytest.raises(TypeError, match="blocked_by must be an int"):
            call(Circle((0, 0), 1), blocked_by=None)
        with pytest.raises(ValueError, match="another world"):
            call(Circle((0, 0), 1), ignore=World().add(Point((0, 0))))


@pytest.mark.parametrize("spread", [1, math.pi, 5])
@pytest.mark.parametrize(
    ("flip_x", "flip_y", "scale"), [(False, False, 1), (True, False, 1), (True, True, 2), (False, True, 0.5)]
)
def test_a_cone_attached_to_a_guard_looks_past_its_family(spread, flip_x, flip_y, scale):
    rng, world = random.Random(8), World()
    guard = world.add(Circle((0, 0), 3), (5, 5), 0.4)
    cone = world.add(Sector((1, 0), 40, 0.3, spread), (0.5, 0.5), 0.2, parent=guard, sensor=True)
    shield = world.add(AABB(4, -3, 1, 6), parent=guard)
    for k in range(16):
        world.add(AABB(-1, -1, 2, 2), Vec2(5, 5) + Vec2(rng.uniform(12, 40), 0).rotated(k * math.tau / 16))
    guard.flip_x, guard.flip_y, guard.scale = flip_x, flip_y, scale
    polygon, seen = world.visibility_polygon(cone), world.in_sight(cone)
    assert polygon.area == pytest.approx(world.visibility_polygon(cone.placed, ignore=shield).area, rel=1e-3)
    assert seen == world.in_sight(cone.placed, ignore=guard) != []
    assert not {guard, cone, shield} & set(seen)
