"""Pictures of a path, and of where a navigator's circle can go."""

import random

import pytest
from support.oracle import geometry, shapely
from support.shapes import random_shape

from carom import AABB, Polyline, World, debug


@pytest.mark.parametrize("seed", range(4))
def test_the_outline_is_that_of_shapelys_buffer(seed):
    rng, world = random.Random(seed), World()
    kinds = ["sector", "holed", None, None, None]
    shapes = [random_shape(rng, kind, 30, (rng.uniform(0, 60), rng.uniform(0, 60))) for kind in kinds]
    world.add_many(shapes, [(0, 0)] * len(shapes), static=True)
    lines = world.navigator(2)._pathfinder().outline()
    drawn = shapely.MultiLineString([[(point.real, point.imag) for point in line] for line in lines])
    expected = shapely.union_all([geometry(shape) for shape in shapes]).buffer(2).boundary
    assert expected.buffer(0.1).contains(drawn)
    assert drawn.length == pytest.approx(expected.length, rel=0.02)


def test_paths_and_navigators_are_drawn():
    pygame = pytest.importorskip("pygame")
    world, screen = World(), pygame.Surface((100, 100))
    world.add(AABB(40, 20, 20, 60), static=True)
    way = world.navigator(10)
    debug.draw(screen, way)
    assert [x for x in range(100) if screen.get_at((x, 50))[:3] != (0, 0, 0)] == [30, 70]
    debug.draw(screen, way.path((5, 95), (95, 95)))
    assert screen.get_at((50, 95))[:3] == (255, 128, 0)

    path, pictures = way.path((10, 50), (90, 50)), [debug.Picture(), debug.Picture()]
    pictures[0].add(path, stroke="red")
    pictures[1].add(Polyline(path), stroke="red")
    assert debug.to_svg(pictures[0]) == debug.to_svg(pictures[1])
    assert "<svg" in debug.to_svg(way.path((0, 0), (0, 0))) and "<svg" in debug.to_svg(World().navigator(1))
