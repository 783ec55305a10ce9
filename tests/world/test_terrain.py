"""Terrain against Shapely, and against the same ground as one collider."""

import copy
import math
import pickle
import random
from pathlib import Path

import pytest
from support.effort import scaled

import carom
from carom import AABB, OBB, Circle, Polygon, World
from carom._world import carving


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(carving, "MOST_CORNERS", 12)


def hills():
    return Polygon([*((x, 60 + 9 * math.sin(x / 25)) for x in range(0, 257, 4)), (256, 128), (0, 128)])


def brush(rng):
    x, y, size = 8 * rng.randint(-4, 36), 8 * rng.randint(4, 18), 8 * rng.randint(1, 4)
    return rng.choice([AABB(x, y, size, 16), OBB((x, y), 3 * size, 5, rng.random()), Polygon.regular((x, y), size, 24)])


def edit(ground, rng, count):
    for _ in range(count):
        rng.choice((ground.carve, ground.fill))(brush(rng))


def state(world):
    return [(collider.id, collider.shape, collider.layer) for collider in world]


@pytest.mark.parametrize("seed", range(scaled(12, 1)))
def test_edits_against_shapely(seed):
    shapely = pytest.importorskip("shapely")
    rng, world, whole = random.Random(seed), World(), World()
    ground, expected = world.add_terrain(hills()), shapely.Polygon(hills().points)
    for _ in range(scaled(60, 15)):
        shape, filling = brush(rng), rng.random() < 0.4
        (ground.fill if filling else ground.carve)(shape)
        theirs = shapely.Polygon(shape.outline()[0])
        expected = expected | theirs if filling else expected - theirs
    assert (shapely.geometry.shape(ground.shape) ^ expected).area < 1e-7
    assert math.fsum(collider.shape.area for collider in ground) == pytest.approx(expected.area)
    whole.add(ground.shape, static=True)
    for _ in range(scaled(60, 10)):
        start, motion = (8 * rng.randint(0, 32), -50), (rng.choice((0, 33)), 300)
        for name, arguments in ("raycast", (start, (start[0] + motion[0], 250))), ("sweep", (Circle(start, 3), motion)):
            found, wanted = (getattr(each, name)(*arguments) for each in (world, whole))
            assert (found and found.fraction) == pytest.approx(wanted and wanted.fraction)
    seen = [each.visibility_polygon(Circle((128, -20), 200)).area for each in (world, whole)]
    assert seen[0] == pytest.approx(seen[1], rel=1e-3)


@pytest.mark.parametrize("body", [AABB(-3, -8, 6, 8), Circle((0, -4), 4)])
def test_a_walker_meets_no_seams(body):
    paths = []
    for add in World.add_terrain, World.add:
        world = World()
        add(world, hills(), static=True)
        mover = carom.Mover(world.add(body, (10, 40)), up=(0, -1))
        paths.append([value for _ in range(75) for value in mover.move((3, 4)).position])
    assert paths[0] == pytest.approx(paths[1], abs=1e-6)


def test_an_edit_touches_only_the_chunks_near_it():
    world = World()
    ground = world.add_terrain(hills())
    before = {collider: collider.shape for collider in ground}
    ground.carve(AABB(1, 50, 2, 20))
    assert len(before) > 6 and sum(not c.alive or c.shape is not shape for c, shape in before.items()) <= 2
    after = state(world)
    ground.carve(Circle((100, 0), 9))
    ground.fill(AABB(100, 100, 9, 9))
    assert state(world) == after


def test_rollback_and_pickles_replay_alike():
    world = World()
    ground = world.add_terrain(hills(), data="soil", layer=4)
    edit(ground, random.Random(1), 5)
    snapshot, before = world.snapshot(), state(world)
    copies = [pickle.loads(pickle.dumps((world, ground))), copy.deepcopy((world, ground))]
    ground.fill(AABB(-9000, 0, 5, 5))
    edit(ground, random.Random(2), 9)
    ground.layer = 8
    world.restore(snapshot)
    assert state(world) == before
    for _, each in (world, ground), *copies:
        edit(each, random.Random(3), 9)
    for _, other in copies:
        assert (other.shape, other.data, other.layer) == (ground.shape, "soil", 4)
        assert [c.shape for c in other] == [c.shape for c in ground]


def test_it_empties_and_grows():
    world = World()
    ground = world.add_terrain(None)
    ground.carve(Circle((0, 0), 5))
    assert ground.shape is None
    for box in AABB(0, 0, 4, 4), AABB(-1e6, 3e6, 4, 4), AABB(4, 0, 4, 4):
        ground.fill(box)
    assert [part.bounds for part in ground.shape.shapes] == [AABB(0, 0, 8, 4), AABB(-1e6, 3e6, 4, 4)]
    ground.carve(AABB(-4e6, -4e6, 8e6, 8e6))
    assert (ground.shape, len(world)) == (None, 0)


def test_the_parts_of_a_split_chunk_keep_its_settings():
    world = World()
    ground, ghost = world.add_terrain(AABB(0, 0, 60, 60), bounce=0.5), world.add(AABB(0, 0, 60, 60))
    world.ignore_pair(ground, ghost)
    (only,) = ground
    only.layer = 2
    ground.carve(Circle((30, 30), 9))
    assert len(list(ground)) > 1 and {(c.layer, c.bounce, c.static, c.data) for c in ground} == {(2, 0.5, True, ground)}
    assert world.pairs() == []


def test_a_refused_edit_changes_nothing():
    world = World()
    ground = world.add_terrain(hills())
    before = state(world)
    with pytest.raises(carom.ShapeError, match="shape must have an area"):
        ground.carve(carom.Compound([Circle((9, 70), 9), carom.Point((1, 1))]))
    with pytest.raises(TypeError, match="add_terrain has no option 'position'"):
        world.add_terrain(hills(), position=(1, 1))
    assert state(world) == before


@pytest.mark.parametrize("y_up", [False, True])
def test_a_tile_map_is_carved_and_filled_by_cells(y_up):
    tiles, blast = World().add_tiles(["#" * 20] * 20, 8, y_up=y_up), Circle((128, 128), 40)
    cells = [(x, y) for y in range(20) for x in range(20)]
    reached = [cell for cell in cells if blast.overlaps(tiles.box(cell), touching=False)]
    assert tiles.carve(blast) == reached == [cell for cell in cells if not tiles[cell]]
    assert tiles.carve(blast) == []
    assert len(tiles.carve(AABB(-9, -9, 999, 999))) == 400 - len(reached) and not list(tiles)
    assert tiles.fill(blast) == reached == [cell for cell in cells if tiles[cell]]


def test_the_manuals_artillery_game_makes_a_crater(monkeypatch):
    pygame, game = pytest.importorskip("pygame"), {}
    page = (Path(__file__).parents[2] / "docs/terrain.md").read_text(encoding="utf-8")
    exec(page.split("```python")[1].split("```")[0], game)
    before, click = game["ground"].shape.area, pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(120, 480))
    events = iter([click, *[pygame.event.Event(pygame.USEREVENT)] * 20, pygame.event.Event(pygame.QUIT)])
    monkeypatch.setattr(pygame.display, "flip", lambda: pygame.event.post(next(events)))
    game["play"]()
    pygame.display.quit()
    assert game["ground"].shape.area < before - 1000
