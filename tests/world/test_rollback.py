import copy
import pickle
import random
import weakref
from pathlib import Path

import pytest
from support import playground
from support.effort import scaled
from support.worlds import describe, ids, root_of, stored_rows

from carom import CaromError, Circle, Grid, Mover, RemovedError, Schedule, StateError, World
from carom._shapes.stored import FORMAT

DISC = Circle((0, 0), 1)
FIXTURES = Path(__file__).parent.parent / "fixtures"


def played(world, frames):
    return [playground.play(world, frame) for frame in frames]


@pytest.mark.parametrize("schedule", [None, Schedule()], ids=repr)
@pytest.mark.parametrize("index", ["grid", "quadtree"])
def test_a_replay_is_the_same_bit_for_bit(index, schedule):
    world = playground.build(index=index, schedule=schedule)
    played(world, range(7))
    world.get(1).angle += 0.3  # a snapshot may be taken in the middle of a frame
    snapshot, copies = world.snapshot(), [pickle.loads(pickle.dumps(world)), copy.deepcopy(world)]
    frames = range(7, scaled(140, 12))
    first, end = played(world, frames), describe(world)
    for _ in range(2):
        world.restore(snapshot)
        assert (played(world, frames), describe(world)) == (first, end)
    for twin in copies:
        assert (played(twin, frames), describe(twin)) == (first, end)


def test_restore_revives_removes_and_rewinds():
    world, data = World(), ["mine"]
    old = world.add(DISC, data=data)
    batch = world.add_many(DISC, [(9, 0), (19, 0)])
    mover = Mover(batch[0])
    move, snapshot = mover.move((1, 0)), world.snapshot()
    old.data, old.shape = None, Circle((0, 0), 50)
    mover.move((0, 3))
    world.clear()
    new = world.add(DISC)
    world.restore(snapshot)
    assert (list(world), old.shape, mover.last, batch[0].position) == ([old, *batch], DISC, move, (10, 0))
    assert old.data is data
    with pytest.raises(RemovedError):
        new.x = 1
    assert world.add(DISC, (50, 0)).id == new.id == 3
    batch.place([(0.5, 0), (49, 0)])
    assert ids(world.pairs()) == [(0, 1), (2, 3)]


def change_anything(rng, world, movers):
    collider, other = rng.choice(list(world)), rng.choice(list(world))
    point = rng.uniform(0, 90), rng.uniform(0, 90)
    values = {"position": point, "x": collider.x + 0.01, "local_angle": rng.random(), "flip_x": not collider.flip_x}
    values |= {"data": rng.random(), "layer": rng.choice([1, 2]), "enabled": rng.random() < 0.8, "bounce": rng.random()}
    values |= {"shape": Circle((1, 0), rng.uniform(1, 3)), "fast": not collider.fast, "surface_motion": point}
    values["parent"] = None if root_of(other) is root_of(collider) else other
    name = rng.choice([*values, "step", "step", "add", "remove", "ignore", "move"])
    if name in values:
        setattr(collider, name, values[name])
    elif name == "step":
        world.step()
    elif name == "add" or len(world) < 30:
        world.add_many(DISC, [point] * rng.choice([1, 40]), parent=other)
    elif name == "remove":
        world.remove(c for c in rng.sample(list(world), rng.choice([1, len(world) // 2])) if not c.children)
    elif name == "ignore" and other is not collider:
        world.ignore_pair(collider, other)
    elif name == "move":
        movers.setdefault(collider, Mover(collider)).move((rng.uniform(-9, 9), rng.uniform(-9, 9)))


@pytest.mark.parametrize("schedule", [None, Schedule()], ids=repr)
@pytest.mark.parametrize("seed", range(scaled(6, 1)))
def test_snapshots_that_share_pages_restore_in_any_order(seed, schedule):
    rng, world, saved, movers = random.Random(seed), World("grid", schedule), [], {}
    world.add_many(DISC, [rng.uniform(0, 90) for _ in range(2 * (1100 if seed == 1 else 70))])
    for _ in range(scaled(15 if seed == 1 else 80, 15)):
        for _ in range(rng.choice([0, 1, 1, 3, 8])):
            change_anything(rng, world, movers)
        if rng.random() < 0.6 or not saved:
            state = stored_rows(world), describe(world), list(world), [collider.data for collider in world]
            saved.append((world.snapshot(), state, copy.deepcopy(world)))
            continue
        snapshot, state, twin = rng.choice(saved)
        world.restore(snapshot)
        assert (stored_rows(world), describe(world), list(world), [collider.data for collider in world]) == state
        assert ids(world.pairs()) == ids(twin.pairs())
        if rng.random() < 0.5:
            assert ids(world.step().entered()) == ids(copy.deepcopy(twin).step().entered())


def test_a_snapshot_takes_memory_only_for_what_has_changed():
    tracemalloc = pytest.importorskip("tracemalloc")
    world = World()
    batch = world.add_many(DISC, [(3 * k, 0) for k in range(3000)])
    tracemalloc.start()
    snapshots = [world.snapshot()]
    whole = tracemalloc.get_traced_memory()[0]
    for k in range(10):
        batch[300 * k].y = 1
        world.remove(batch[300 * k + 1])
        snapshots.append(world.snapshot())
        world.restore(snapshots[k // 2])
    total = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert total < 1.5 * whole


def test_a_removed_collider_is_let_go_once_no_snapshot_holds_it():
    world = World()
    world.add(DISC, (9, 0))
    watched = weakref.ref(world.add(DISC))
    world.snapshot()
    world.remove(watched())
    world.step()
    assert watched() is None


def test_another_worlds_snapshot_is_refused():
    world = World()
    world.add(DISC)
    before = describe(world)
    with pytest.raises(StateError, match="another world"):
        world.restore(copy.deepcopy(world).snapshot())
    assert describe(world) == before


class Room(World):
    pass


class Player:
    def __init__(self, world):
        self.collider = world.add(DISC, data=self)
        self.mover = Mover(self.collider, up=(0, 1))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
@pytest.mark.parametrize("root", ["world", "player", "collider", "mover", "batch", "events"])
def test_whatever_refers_to_a_world_is_copied_with_it(clone, root):
    world = Room(Grid(cell_size=9), Schedule(2, 1), 3, 99)
    player, batch = Player(world), world.add_many(DISC, [(0, -5), (0, -6)], data=["floor", "gone"])
    player.mover.move((0, -9))
    things = {"world": world, "player": player, "collider": player.collider, "mover": player.mover, "batch": batch}
    things["events"], world.things = world.step(), things
    world.remove(batch[1])

    _, twins = clone((things[root], things))
    twin = twins["world"]
    assert (type(twin), twin.index, twin.schedule, twin.threads, twin.max_pairs) == (
        Room,
        Grid(9),
        Schedule(2, 1),
        3,
        99,
    )
    assert twin.things is twins
    assert twin.get(0) is twins["collider"] is twins["player"].collider is twins["mover"].collider
    assert twin.get(0).data is twins["player"]
    assert twins["mover"].last.floor is twins["batch"][0] is twin.get(1)
    assert ids(twins["events"].entered(all=True)) == [(0, 1), (1, 2)]
    assert list(twin.step().exited()) == [tuple(twins["batch"])]
    assert (twins["batch"][1].alive, twins["batch"][1].data) == (False, "gone")


def test_a_newer_format_is_refused():
    load, (version, *arguments), _ = World().__reduce__()
    assert version == FORMAT
    with pytest.raises(StateError, match="upgrade carom"):
        load(version + 1, *arguments)


def test_a_truncated_pickle_is_refused():
    stored = (FIXTURES / "world-1.pickle").read_bytes()
    for length in range(0, len(stored), scaled(37, 997)):
        with pytest.raises((pickle.UnpicklingError, EOFError)):
            pickle.loads(stored[:length])


def damaged(rng, value):
    if isinstance(value, dict) and value:
        key = rng.choice(list(value))
        return {**value, key: damaged(rng, value[key])}
    if type(value) in (list, tuple) and value and rng.random() < 0.93:
        at = rng.randrange(len(value))
        return type(value)([*value[:at], damaged(rng, value[at]), *value[at + 1 :]])
    return rng.choice([None, -1, 0, 7, 1 << 70, float("nan"), 1e300, "x", (), [1], True])


def test_a_damaged_pickle_is_refused_or_gives_a_sound_world():
    world, rng, refused = playground.build(schedule=Schedule()), random.Random(1), 0
    played(world, range(2))
    world.get(0).data[0].move((90, 5))
    load, (version, kind, core), _ = world.__reduce__()
    for _ in range(scaled(400, 12)):
        try:
            twin = load(version, kind, damaged(rng, core))
        except StateError:
            refused += 1
            continue
        try:
            assert set(twin.pairs()) <= set(twin.step().touching(all=True)) or twin.schedule
        except CaromError:
            refused += 1
    assert refused


def bounced():
    world = World()
    world.add(Circle((5, 0), 1), static=True)
    return Mover(world.add(DISC), up=(0, -1), bounce=0.5).move((9, 0))


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_a_move_is_stored_as_plain_values(protocol):
    move = bounced()
    move.note = "mine"
    deflection = 3, ((0, 0.5, 0j),), -1j, 0j, False, (0j, (3 + 0j,), 0.0, 0.0)
    assert move.__reduce__()[2] == {"_deflection": deflection, "note": "mine"}
    twin = pickle.loads(pickle.dumps(move, protocol))
    assert (twin.deflect((4, 1)), twin.path, vars(twin)) == ((-2, 1), move.path, {"note": "mine"})


def test_a_damaged_move_is_refused_or_deflects_to_numbers():
    move, rng, refused = bounced(), random.Random(2), 0
    for _ in range(200):
        twin = copy.copy(move)
        try:
            twin.__setstate__(damaged(rng, move.__getstate__()))
        except StateError:
            refused += 1
        else:
            assert twin.deflect((4, 1)).length < 1e20
    assert refused > 50


def test_the_first_releases_world_opens_whole():
    world = pickle.loads((FIXTURES / "world-1.pickle").read_bytes())
    ball, walker = world.get(0).data
    assert (len(world), world.index, world.schedule) == (49, Grid(occupancy=(4, 9)), Schedule(2, 0.25))
    assert {collider.shape for collider in world} >= set(playground.SHAPES)
    assert (world.get(1).bounce, world.get(1).fast, world.get(2).one_way) == (0.5, True, (0, -1))
    assert (ball.bounce, walker.step_height, walker.last.floor) == (1, 2, world.get(2))
    assert walker.last.deflect((1, 3)) == (1, 0)
    events = world.step()
    assert len(list(events.stayed())) > len(list(events.entered())) + 10
    assert world.add(DISC).id == 59
    assert len(played(world, range(3))) == 3
