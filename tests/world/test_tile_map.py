"""Tile maps, against a set of cells and a box for each."""

import copy
import gc
import math
import pickle
import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support.effort import scaled
from support.shapes import grid_shape, random_shape
from support.worlds import INDEXES

import carom
from carom import AABB, Capsule, Circle, LimitError, Mover, Schedule, Segment, ShapeError, TileMap, Vec2, World

COLUMNS, ROWS = 20, 18  # four chunks, which meet at (16, 16)


def box_of(cell, size=(1, 1), y_up=False):
    x, y = cell[0], ROWS - 1 - cell[1] if y_up else cell[1]
    return AABB.from_bounds(x * size[0], y * size[1], (x + 1) * size[0], (y + 1) * size[1])


def as_rows(solid):
    return [[(x, y) in solid for x in range(COLUMNS)] for y in range(ROWS)]


def random_cells(rng, share):
    return {(x, y) for x in range(COLUMNS) for y in range(ROWS) if rng.random() < share}


def parts(tiles):
    return [part for collider in tiles for part in getattr(collider.shape, "shapes", [collider.shape])]


near_the_middle = st.tuples(st.integers(13, 17), st.integers(13, 17))


class Digging(RuleBasedStateMachine):
    """Edits, steps, rollbacks and pickles in any order, among bodies that stand still on the cells' borders."""

    @initialize(solid=st.sets(near_the_middle), y_up=st.booleans(), index=st.sampled_from(INDEXES), slow=st.booleans())
    def start(self, solid, y_up, index, slow):
        self.world, self.y_up, self.saved = World(index, Schedule() if slow else None), y_up, []
        self.tiles = self.world.add_tiles(as_rows(solid), 1, y_up=y_up)
        self.solid, self.edited, self.unseen = set(solid), set(), True
        for cell in (14, 14), (15, 15), (16, 15), (17, 17):
            box = box_of(cell, y_up=y_up)
            self.world.add(box if cell[0] % 2 else Circle(box.center, 0.5), layer=2, mask=1)

    def under(self, body, cells):
        return {cell for cell in cells if body.overlaps(box_of(cell, y_up=self.y_up))}

    def bodies(self):
        return [collider for collider in self.world if collider.layer == 2]

    @rule(cell=near_the_middle, solid=st.booleans())
    def edit(self, cell, solid):
        self.tiles[cell] = solid
        if solid != (cell in self.solid):
            self.solid, self.edited = self.solid ^ {cell}, self.edited | {cell}

    @rule()
    def step(self):
        events = self.world.step()
        for body, _ in [*events.entered(2, 1), *events.exited(2, 1)]:
            assert self.unseen or self.under(body, self.edited)
        assert {body for body, _ in events.touching(2, 1)} == {b for b in self.bodies() if self.under(b, self.solid)}
        self.edited, self.unseen = set(), False

    @rule()
    def snapshot(self):
        self.saved.append((self.world.snapshot(), self.solid, self.edited, self.unseen))

    @precondition(lambda self: self.saved)
    @rule(pick=st.integers(0, 99))
    def restore(self, pick):
        snapshot, self.solid, self.edited, self.unseen = self.saved[pick % len(self.saved)]
        self.world.restore(snapshot)

    @rule(map_first=st.booleans(), duplicate=st.sampled_from([copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]))
    def reload(self, map_first, duplicate):
        way = 1 if map_first else -1
        self.tiles, self.world = duplicate((self.tiles, self.world)[::way])[::way]
        self.saved = []

    @invariant()
    def holds_the_cells(self):
        assert {(x, y) for x in range(12, 19) for y in range(12, 18) if self.tiles[x, y]} == self.solid
        assert list(self.tiles) == [collider for collider in self.world if collider.data is self.tiles]
        fresh = World().add_tiles(as_rows(self.solid), 1, y_up=self.y_up)
        assert {collider.shape for collider in self.tiles} == {collider.shape for collider in fresh}
        assert (sum(box.area for box in parts(self.tiles)), len(self.world)) == (len(self.solid), len(list(fresh)) + 4)


TestDigging = Digging.TestCase
TestDigging.settings = settings(max_examples=scaled(60, 8), stateful_step_count=scaled(30, 15))


@pytest.mark.parametrize("y_up", [False, True])
def test_a_small_map_has_the_boxes_that_tiles_gives(y_up):
    rows = "#..=\n###\n###.#"
    tiles = World().add_tiles(rows, (8, 0.1), solid="#", y_up=y_up)
    assert parts(tiles) == carom.tiles(rows, (8, 0.1), solid="#", y_up=y_up)
    assert (tiles.columns, tiles.rows, tiles.size, tiles[3, 0], tiles[4, 1], tiles[4, 2]) == (5, 3, (8, 0.1), 0, 0, 1)
    assert tiles.box((0, 0)) == parts(tiles)[0]


def test_an_edit_changes_one_collider_and_filling_a_hole_merges_it_again():
    world = World()
    tiles = world.add_tiles(["#" * 160] * 160, 16)
    before = [collider.shape for collider in world]
    assert len(before) == len(parts(tiles)) == 100
    tiles[70, 70] = False
    assert sum(collider.shape is not shape for collider, shape in zip(world, before, strict=True)) == 1
    tiles[70, 70] = True
    assert [collider.shape for collider in world] == before


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("size", [(1, 1), (0.1, 0.3)])
def test_cells_and_hits_agree_with_a_box_for_each_cell(size, y_up):
    rng, world, plain = random.Random(1), World(), World()
    solid = random_cells(rng, 0.3)
    tiles = world.add_tiles(as_rows(solid), size, y_up=y_up)
    for cell in sorted(solid, key=lambda cell: cell[::-1]):
        plain.add(box_of(cell, size, y_up), data=cell)
    for _ in range(scaled(300, 8)):
        start, end = (Vec2(rng.uniform(-4, 24) * size[0], rng.uniform(-4, 22) * size[1]) for _ in "ab")
        on_borders = grid_shape(rng).moved((rng.randint(-3, 18), rng.randint(-3, 18))).scaled(size[0], (0, 0))
        shape, touching = (
            rng.choice([on_borders, random_shape(rng, size=5 * size[0], center=start)]),
            rng.random() < 0.5,
        )
        assert tiles.cells(shape, touching=touching) == [c.data for c in plain.query(shape, touching=touching)]
        hit, expected = world.raycast(start, end), plain.raycast(start, end)
        assert (hit and (hit.collider.data, tiles.cell_at(hit.point))) == (expected and (tiles, expected.collider.data))


def test_cell_at_prefers_a_solid_cell_that_is_not_buried():
    tiles = World().add_tiles(["###", "#..", "#.."], 16)
    assert [tiles.cell_at(point) for point in [(16, 40), (40, 16 + 1e-12), (0, 0), (48, 8)]] == [
        (0, 2),
        (2, 0),
        (0, 0),
        (2, 0),
    ]
    assert [tiles.cell_at(point) for point in [(17, 40), (32, 32), (48, 48)]] == [(1, 2), (2, 2), (2, 2)]
    assert tiles.cell_at((16, 16)) in [(1, 0), (0, 1)]
    assert tiles.cell_at((-0.001, 5)) is tiles.cell_at((5, 1e12)) is None


@pytest.mark.parametrize("shape", [AABB(-5, -9, 10, 18), Circle((0, 0), 5.3), Capsule((0, -3), (0, 3), 4.1)], ids=repr)
@pytest.mark.parametrize("size", [16, 7.3])
def test_a_mover_keeps_its_floor_and_its_contacts_while_the_ground_around_changes(shape, size):
    rng, world = random.Random(3), World()
    tiles = world.add_tiles(["." * 40] * 5 + ["#" * 40] * 6, size)
    movers = [Mover(world.add(shape, (x * size, 0), mask=1, layer=2), up=(0, -1)) for x in (4.5, 9, 16, 23.37)]
    floors = [mover.move((0, 99)).floor for mover in movers]
    places = [mover.collider.position for mover in movers]
    kept = {cell for mover in movers for cell in tiles.cells(mover.collider.bounds.scaled(1.01))}
    world.step()
    for _ in range(scaled(400, 15)):
        if (cell := (rng.randrange(28), rng.randrange(5, 8))) not in kept:
            tiles[cell] = rng.random() < 0.4
        assert [mover.move((0, 2)).floor for mover in movers] == floors
        events = world.step()
        assert list(events.entered()) == list(events.exited()) == []
    assert [mover.collider.position for mover in movers] == places
    for cell in kept:
        tiles[cell] = False
    assert not any(mover.move((0, 2)).on_floor for mover in movers)


def test_a_walker_snags_on_no_seam():
    world = World()
    world.add_tiles(["." * 70, "#" * 70, "#." * 35], 0.7)
    walker = Mover(world.add(AABB(0, 0, 0.5, 0.5)), up=(0, -1))
    moves = [walker.move((0.35, 0.3)) for _ in range(130)]
    assert all(move.on_floor and not move.on_wall for move in moves)
    assert walker.collider.x == pytest.approx(130 * 0.35)


def test_one_way_ledges_block_one_by_one():
    world = World()
    world.add_tiles(["....", "####", "....", "####", "....", "####"], 10, one_way=(0, -1))
    tall = Mover(world.add(AABB(0, -15, 5, 15), (10, 30)), up=(0, -1))  # its head is in the ledge above
    assert tall.move((0, 5)).position == (10, 30)
    assert tall.move((0, 99), drop=True).position == (10, 50)
    assert world.raycast((30, 15), (30, 99)).point == (30, 30)


def test_options_reach_the_colliders_that_are_built_later():
    world = World()
    tiles = world.add_tiles([[0] * 40], 1, layer=4, sensor=True, bounce=0.5, surface_motion=(1, 0), data="lava")
    assert len(world) == 0
    for each in tiles, pickle.loads(pickle.dumps(tiles)):
        each[39, 0] = True
        (made,) = each
        assert (made.layer, made.sensor, made.static, made.bounce, made.data.data) == (4, True, True, 0.5, "lava")
        assert made.surface_motion == (1, 0)
    world.remove(tiles)
    assert (tiles[39, 0], list(tiles), tiles.cells(Segment((0, 0), (99, 0)))) == (False, [], [])


def test_rolling_back_again_and_again_keeps_no_dead_colliders():
    world = World()
    tiles, empty = world.add_tiles(["."], 1), world.snapshot()
    for _ in range(20):
        tiles[0, 0] = True
        world.restore(empty)
    gc.collect()
    assert sum(isinstance(thing, carom.Collider) and thing.data is tiles for thing in gc.get_objects()) <= 1


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda w, t: t.__setitem__((2, 0), False), IndexError, "2 columns and 1 rows"),
        (lambda w, t: t.__setitem__((-1, 0), False), IndexError, r"\(-1, 0\) is outside"),
        (lambda w, t: t.__setitem__((0, 0), "."), TypeError, "True or False"),
        (lambda w, t: t[0.5, 0], TypeError, "cell_at"),
        (lambda w, t: t[0], TypeError, r"tiles\[column, row\]"),
        (lambda w, t: t.cell_at((math.nan, 0)), ValueError, "point"),
        (lambda w, t: t.cells((0, 0)), TypeError, "shape"),
        (lambda w, t: w.add_tiles(["#"], 0), ShapeError, "size"),
        (lambda w, t: w.add_tiles(["#..."], 5e11), LimitError, "far corner"),
        (lambda w, t: w.add_tiles(5, 1), TypeError, "rows"),
        (lambda w, t: w.add_tiles(["."], 1, layer=[1]), TypeError, "layer"),
        (lambda w, t: w.add_tiles(["#"], 1, y_up="yes"), TypeError, "y_up"),
        (lambda w, t: w.add_tiles(["#"], 1, angle=1), TypeError, "no option 'angle'"),
        (lambda w, t: TileMap(), TypeError, "add_tiles"),
        (lambda w, t: copy.copy(t), TypeError, "deepcopy"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, error, words):
    world = World()
    tiles = world.add_tiles(["##"], 1)
    with pytest.raises(error, match=words):
        call(world, tiles)
    assert [collider.shape for collider in world] == [AABB(0, 0, 2, 1)]


def test_a_map_of_no_cells():
    tiles = World().add_tiles([], 1)
    assert (tiles.cell_at((0, 0)), tiles.cells(Circle((0, 0), 5)), list(tiles)) == (None, [], [])


def test_a_damaged_pickle_is_refused():
    load, (version, kind, lattice, options), _ = World().add_tiles(["#"], 1).__reduce__()
    for damaged in lattice[:-1], (*lattice[:-1], 0), (*lattice[:2], math.nan, *lattice[3:]):
        with pytest.raises(carom.StateError, match="tile map is damaged"):
            load(version, kind, damaged, options)


SETTINGS = {"layer": 4, "mask": 3, "static": False, "sensor": True, "fast": True, "enabled": False, "bounce": 0.5}


def refill(tiles, cell=(0, 0)):
    tiles[cell] = False
    tiles[cell] = True


@pytest.mark.parametrize(("name", "value"), [*SETTINGS.items(), ("one_way", (0, -1)), ("surface_motion", (1, 0))])
def test_a_maps_option_reaches_every_chunk_and_is_saved(name, value):
    world = World()
    tiles = world.add_tiles(as_rows({(0, 0), (17, 0), (17, 1)}), 1)
    before, snapshot = getattr(tiles, name), world.snapshot()
    setattr(tiles, name, value)
    for copied in pickle.loads(pickle.dumps(tiles)), tiles:
        refill(copied)
        copied[17, 17] = True
        assert {getattr(thing, name) for thing in (copied, *copied)} == {value}
        assert copied.cells(AABB(0, 0, 99, 99)) == [(0, 0), (17, 0), (17, 1), (17, 17)]
    world.restore(snapshot)
    refill(tiles)
    assert {getattr(thing, name) for thing in (tiles, *tiles)} == {before}
    assert tiles.cells(AABB(0, 0, 99, 99)) == [(0, 0), (17, 0), (17, 1)]
    with pytest.raises(TypeError, match=name):
        setattr(tiles, name, "x")
    assert getattr(tiles, name) == before


@pytest.mark.parametrize(("name", "value"), SETTINGS.items())
def test_what_is_set_on_a_chunk_outlasts_its_collider(name, value):
    tiles = World().add_tiles(as_rows({(0, 0), (17, 0)}), 1)
    setattr(next(iter(tiles)), name, value)
    tiles[0, 0] = tiles[17, 0] = False
    for copied in copy.deepcopy(tiles), tiles:
        copied[1, 1] = copied[17, 0] = True
        assert [getattr(collider, name) for collider in copied] == [value, getattr(tiles, name)]


@pytest.mark.parametrize("whole", [False, True])
def test_ignored_pairs_outlast_a_chunks_collider(whole):
    world = World()
    tiles, ghost = world.add_tiles(as_rows({(0, 0)}), 1), world.add(AABB(0, 0, 99, 99))
    snapshot = world.snapshot()
    world.ignore_pair(ghost, tiles if whole else next(iter(tiles)))
    tiles[0, 0] = False
    for place, ground, body in pickle.loads(pickle.dumps((world, tiles, ghost))), (world, tiles, ghost):
        ground[0, 0] = True
        assert place.pairs() == []
        ground[17, 17] = True
        assert len(place.pairs()) == (0 if whole else 1)
        place.ignore_pair(ground, body, False)
        refill(ground)
        assert len(place.pairs()) == 2
    world.ignore_pair(tiles, ghost)
    world.restore(snapshot)
    refill(tiles)
    assert len(world.pairs()) == 1


def test_two_maps_ignore_each_other_as_both_change():
    world = World()
    a, b = (world.add_tiles(as_rows({(0, 0)}), 1, static=False) for _ in "ab")
    world.ignore_pair(a, b)
    a[0, 0] = b[0, 0] = False
    a[0, 0] = b[0, 0] = b[17, 17] = a[17, 17] = True
    assert world.pairs() == []
    world.ignore_pair(b, a, False)
    assert len(world.pairs()) == 2
    for other, words in (a, "both"), (next(iter(a)), "both"), (World().add_tiles("#", 1), "another world"):
        with pytest.raises(ValueError, match=words):
            world.ignore_pair(a, other)


def test_a_cell_is_never_misread():
    tiles = World().add_tiles(["#.", "##"], 1)
    for cell in {1, 0}, {1: 0, 0: 0}, b"\x00\x01":
        with pytest.raises(TypeError, match="two whole numbers"):
            tiles[cell]
    with pytest.raises(TypeError, match=r"tiles\[column, row\]"):
        _ = (0, 0) in tiles
    assert [next(iter(tiles)) in tiles, None in tiles] == [True, False]
