"""`Navigator.path`, against a visibility graph on Shapely's buffers."""

import copy
import math
import pickle
import random
from itertools import pairwise

import pytest
from support.effort import scaled
from support.oracle import geometry, np, shapely
from support.shapes import random_shape

import carom
from carom import AABB, OBB, Circle, Mover, Polygon, Polyline, Segment, World

csgraph = pytest.importorskip("scipy.sparse.csgraph")

ROOM = Polyline([(0, 0), (100, 0), (100, 100), (0, 100)], closed=True)


def world_of(*shapes):
    world = World()
    for shape in shapes:
        world.add(shape, static=True)
    return world


def length_of(path):
    return sum(math.dist(*ends) for ends in pairwise(path))


def walk(world, radius, path):
    """Walk a mover along a path, and return what it hit."""
    body = world.add(Circle((0, 0), radius), path[0])
    mover = Mover(body)
    hits = [hit for point in path[1:] for hit in mover.move(point - body.position).hits]
    assert math.dist(body.position, path[-1]) < 1e-6
    world.remove(body)
    return hits


class Oracle:
    """Shortest paths round the buffered solids, whose arcs are chords. `error` is how far a chord lies inside."""

    def __init__(self, shapes, radius):
        self.solid = shapely.union_all([geometry(shape) for shape in shapes])
        self.blocked = self.solid.buffer(radius, quad_segs=8).simplify(0.01)
        self.inner = self.blocked.buffer(-1e-6, join_style="mitre")
        shapely.prepare(self.inner)
        self.points, self.sides = [], []
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(self.blocked))):
            points = shapely.get_coordinates(ring)[:-1] @ [1, 1j]
            before, after = np.roll(points, 1) - points, np.roll(points, -1) - points
            convex = (before.conj() * after).imag < 0
            self.points += list(points[convex])
            self.sides += list(zip(before[convex], after[convex], strict=True))

    def distances(self, ends):
        points = np.array([complex(*end) for end in ends] + self.points)
        sides = np.array([(0, 0)] * len(ends) + self.sides)
        step = points[None] - points[:, None]
        tangent = (step.conj() * sides[:, :1]).imag * (step.conj() * sides[:, 1:]).imag >= -1e-9
        a, b = np.nonzero(np.triu(tangent & tangent.T, 1))
        xy = np.column_stack([points.real, points.imag])
        clear = ~shapely.intersects(self.inner, shapely.linestrings(np.stack([xy[a], xy[b]], 1)))
        graph = np.zeros(step.shape)
        graph[a[clear], b[clear]] = abs(step[a[clear], b[clear]])
        return csgraph.dijkstra(graph, directed=False, indices=range(len(ends)))[:, : len(ends)]


def random_level(rng):
    places = [(rng.uniform(0, 100), rng.uniform(0, 100)) for _ in range(rng.randint(4, 16))]
    return [random_shape(rng, None, rng.uniform(8, 30), place) for place in places] + [ROOM] * rng.randint(0, 1)


@pytest.mark.parametrize("seed", range(scaled(25, 4)))
def test_random_levels_against_a_visibility_graph(seed):
    rng = random.Random(seed)
    shapes, radius = random_level(rng), rng.choice((0.5, 2, 3.5))
    world = world_of(*shapes)
    way, smaller, larger = world.navigator(radius), Oracle(shapes, radius - 0.02), Oracle(shapes, radius + 0.05)
    ends = [(rng.uniform(-5, 105), rng.uniform(-5, 105)) for _ in range(12)]
    ends = [end for end in ends if shapely.Point(end).distance(smaller.solid) > radius + 0.1][:6]
    least, most = smaller.distances(ends), larger.distances(ends)
    for a in range(len(ends)):
        for b in range(a):
            path = way.path(ends[a], ends[b])
            if path is None:
                assert most[a, b] == math.inf
                continue
            assert (path[0], path[-1]) == (ends[a], ends[b])
            assert least[a, b] - 1e-6 <= length_of(path) <= 1.025 * most[a, b]
            assert shapely.LineString(path).distance(smaller.solid) >= radius - 1e-9
            assert walk(world, radius, path) == []


@pytest.mark.parametrize("seed", range(scaled(25, 3)))
def test_ends_move_to_the_nearest_free_or_reachable_place(seed):
    rng = random.Random(seed)
    shapes, radius = random_level(rng), rng.choice((1, 4))
    way, solid = world_of(*shapes).navigator(radius), shapely.union_all([geometry(shape) for shape in shapes])
    free = shapely.box(-200, -200, 300, 300).difference(solid.buffer(radius, quad_segs=64))
    for _ in range(6):
        start, goal = ((rng.uniform(-5, 105), rng.uniform(-5, 105)) for _ in range(2))
        path = way.path(start, goal, partial=True)
        assert math.dist(start, path[0]) == pytest.approx(free.distance(shapely.Point(start)), abs=0.03)
        part = min(shapely.get_parts(free), key=shapely.Point(path[0]).distance)
        assert math.dist(goal, path[-1]) == pytest.approx(part.distance(shapely.Point(goal)), abs=0.03)
        assert shapely.LineString(path).distance(solid) >= radius - 1e-9
        assert way.path(start, goal) in (None, path)


GAPS = {
    "corridor": lambda width: [AABB(40, -10, 20, 50), AABB(40, 40 + width, 20, 80)],
    "pillars": lambda width: [Circle((50, 10), 30), Circle((50, 75 + width), 35)],
    "diagonal": lambda width: [AABB(30, -10, 20, 50), AABB(50 + 0.6 * width, 40 + 0.8 * width, 20, 80)],
    "spike": lambda width: [Polygon([(30, -5), (70, -5), (50, 100 - width)])],
    "lines": lambda width: [Segment((50, 0), (50, 30)), Segment((50, 30 + width), (50, 100))],
    "fan": lambda width: [carom.Sector((50, 0), 40, 1.5, 3), Segment((50, 40 + width), (50, 100))],
}


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize("angle", [0, math.pi / 2, 0.3, 2.5, math.pi / 4])
@pytest.mark.parametrize("spare", [-1e-6, 0, 1e-6])
def test_a_gap_is_open_just_when_the_circle_fits(gap, angle, spare):
    world, origin = World(), carom.Vec2(1000, -300)
    for shape in [ROOM, *GAPS[gap](10 + spare)]:
        world.add(shape, origin, angle, static=True)
    path = world.navigator(5).path(
        origin + carom.Vec2(7, 55).rotated(angle), origin + carom.Vec2(93, 60).rotated(angle)
    )
    assert (path is None) == (spare < 0)
    if path:
        assert walk(world, 5, path) == []


def maze(rng, size):
    return [[int(rng.random() < 0.3) for _ in range(size)] for _ in range(size)]


@pytest.mark.parametrize("radius", [0, 3, 8])
@pytest.mark.parametrize("seed", range(scaled(6, 1)))
def test_tiles_join_as_their_cells_do(seed, radius):
    """A circle as wide as a tile fits every corridor, and a point slips through no seam."""
    rng, world = random.Random(seed), World()
    cells = np.pad(maze(rng, 10), 1, constant_values=1)
    world.add_tiles(cells.tolist(), 16)
    regions = pytest.importorskip("scipy.ndimage").label(cells == 0)[0]
    way = world.navigator(radius)
    for _ in range(20):
        a, b = (tuple(rng.choice(np.argwhere(regions).tolist())) for _ in range(2))
        path = way.path((16 * a[1] + 8, 16 * a[0] + 8), (16 * b[1] + 8, 16 * b[0] + 8))
        assert (path is not None) == (regions[a] == regions[b])
        if path:
            assert walk(world, radius, path) == []


def test_round_numbers():
    way = world_of(AABB(0, 0, 100, 100)).navigator(5)
    assert way.path((-5, 0), (-5, 100)) == [(-5, 0), (-5, 100)]
    assert way.path((-2, 50), (-30, 50)) == [(-5, 50), (-30, 50)]
    assert way.path((-30, 50), (40, 50)) == [(-30, 50), (-5, 50)]
    assert way.path((200, 0), (200, 0)) == [(200, 0), (200, 0)]
    assert World().navigator(5).path((0, 0), (1e12, 3)) == [(0, 0), (1e12, 3)]


def test_a_mover_can_walk_from_and_to_a_moved_end():
    world = world_of(ROOM, OBB((50, 50), 30, 20, 0.4), Circle((20, 70), 9))
    way, rng = world.navigator(4), random.Random(1)
    for _ in range(scaled(200, 20)):
        start, goal = ((rng.uniform(1, 99), rng.uniform(1, 99)) for _ in range(2))
        assert walk(world, 4, way.path(start, goal)) == []


def test_only_enabled_static_solids_on_the_layers_block():
    world = world_of(ROOM)
    door = world.add(AABB(45, 0, 10, 100), static=True, layer=2)
    way, ghost = world.navigator(5), world.navigator(5, blocked_by=1)
    assert ghost.path((10, 50), (90, 50)) == [(10, 50), (90, 50)]
    for name, value in [("enabled", False), ("static", False), ("sensor", True), ("layer", 0), ("position", (0, 20))]:
        before = getattr(door, name)
        assert way.path((10, 50), (90, 50)) is None
        setattr(door, name, value)
        assert way.path((10, 50), (90, 50))
        setattr(door, name, before)
    assert way.path((10, 50), (90, 50), partial=True) == [(10, 50), (40, 50)]


@pytest.mark.parametrize("seed", range(scaled(12, 1)))
def test_answers_depend_only_on_the_present_state(seed):
    rng, world = random.Random(seed), World()
    tiles = world.add_tiles(maze(rng, 8), 16)
    posts = world.add_many(Circle((0, 0), 4), [(32 * k, 64) for k in range(4)], static=True)
    way, snapshots, loose = world.navigator(4), [], []

    def place():
        return 8 * rng.randint(-2, 18), 8 * rng.randint(-2, 18)

    for _ in range(scaled(50, 25)):
        for _ in range(rng.randint(1, 3)):
            one = rng.choice([each for each in [*loose, *posts] if each.alive])
            match rng.randrange(10):
                case 0:
                    loose.append(world.add(random_shape(rng), place(), static=True))
                case 1:
                    world.remove(loose[-2:])
                case 2:
                    setattr(one, rng.choice(("enabled", "static", "sensor")), rng.random() < 0.5)
                case 3:
                    one.position, one.angle = place(), rng.choice((0, 1))
                case 4:
                    one.shape = AABB(0, 0, 16, 8)
                case 5:
                    posts.place([place() for _ in posts])
                case 6:
                    snapshots.append(world.snapshot())
                case 7 if snapshots:
                    world.restore(rng.choice(snapshots))
                case 8:  # enough to close the holes and to wrap the log
                    many = world.add_many(AABB(0, 0, 1, 1), [(9 * k, 500) for k in range(90)], static=True)
                    loose.append(world.add(Circle((0, 0), 3), place(), static=True))
                    rng.choice((world.step, lambda: way.path((0, 0), (0, 0))))()
                    world.remove(many)
                case _:
                    tiles[rng.randrange(8), rng.randrange(8)] = rng.random() < 0.4
        fresh = copy.deepcopy(world).navigator(4)
        for _ in range(scaled(4, 1)):
            start, goal = place(), place()
            assert way.path(start, goal, partial=True) == fresh.path(start, goal, partial=True)


def test_a_navigator_pickles_with_its_world():
    world = World()
    post = world.add(Circle((50, 0), 10), static=True, layer=4)
    post.data = way = world.navigator(3, 4)
    path = way.path((0, 0), (100, 0))
    for loaded_post in (pickle.loads(pickle.dumps(post)), copy.deepcopy(post)):
        loaded = loaded_post.data
        assert (loaded.radius, loaded.blocked_by, loaded.path((0, 0), (100, 0))) == (3, 4, path)
        loaded_post.enabled = False
        assert len(loaded.path((0, 0), (100, 0))) == 2 < len(way.path((0, 0), (100, 0)))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda world: world.navigator(-1), ValueError, "radius must be 0 or more, not -1"),
        (lambda world: world.navigator(math.nan), ValueError, "radius must be a finite number"),
        (lambda world: world.navigator("7"), TypeError, "radius must be a number"),
        (lambda world: world.navigator(7, None), TypeError, "blocked_by must be an int"),
        (lambda world: world.navigator(7).path(3, (0, 0)), TypeError, "start must be a pair"),
        (lambda world: world.navigator(7).path((0, 0), (0, math.inf)), ValueError, "goal must be two finite"),
        (lambda world: world.navigator(7).path((0, 0), (0, 0), partial="no"), TypeError, "partial must be True"),
        (lambda world: carom.Navigator(), TypeError, r"world.navigator\(radius\)"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call(World())
