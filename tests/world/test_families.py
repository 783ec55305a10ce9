"""Attached, flipped and scaled colliders, against matrices multiplied in the test and against densely sampled paths."""

import copy
import itertools
import math
import pickle
import random

import pytest
from support.effort import scaled
from support.shapes import random_shape
from support.worlds import describe, each_index, every_pair, ids, root_of

from carom import AABB, Circle, LimitError, Mover, Point, RemovedError, Sector, StateError, World, debug

DISC = Circle((0, 0), 1)
BLADE = AABB(0, -0.1, 4, 0.2)
QUARTER = math.pi / 2


def in_world(collider, point):
    """Take a point from a collider's own coordinates up through each frame, by the local attributes alone."""
    x, y = point
    while collider is not None:
        x, y = x * collider.scale * (-1) ** collider.flip_x, y * collider.scale * (-1) ** collider.flip_y
        cosine, sine = math.cos(collider.local_angle), math.sin(collider.local_angle)
        x, y = collider.local_position + (x * cosine - y * sine, x * sine + y * cosine)
        collider = collider.parent
    return x, y


def change_at_random(rng, world):
    collider, other = rng.choice(list(world)), rng.choice(list(world))
    point, angle = (rng.uniform(-9, 9), rng.uniform(-9, 9)), rng.uniform(-7, 7)
    values = {"position": point, "local_position": point, "angle": angle, "local_angle": angle}
    values |= {"flip_x": rng.random() < 0.5, "flip_y": rng.random() < 0.5, "scale": rng.choice([0.7, 1, 1.3])}
    values |= {"shape": random_shape(rng, size=4), "enabled": rng.random() < 0.8}
    values["parent"] = None if root_of(other) is root_of(collider) else other
    name = rng.choice(list(values))
    before = collider.center
    setattr(collider, name, values[name])
    assert getattr(collider, name) == values[name]
    assert name != "parent" or collider.center == before


@each_index
def test_families_follow_their_frames_and_pair_only_with_strangers(index):
    rng, world = random.Random(5), World(index)
    for k in range(12):
        parent = world.get(rng.randrange(k)) if k > 3 else None
        world.add(random_shape(rng, size=4), (rng.uniform(-5, 5), rng.uniform(-5, 5)), rng.random(), parent=parent)
    for _ in range(scaled(150, 20)):
        change_at_random(rng, world)
        for collider in world:
            assert collider.position == pytest.approx(in_world(collider, (0, 0)))
            assert collider.center == pytest.approx(in_world(collider, collider.shape.center))
            corner = collider.shape.outline()[0][0]
            assert collider.distance(Point(in_world(collider, corner))) < 1e-9
            assert collider.children == tuple(other for other in world if other.parent is collider)
        assert world.pairs() == every_pair(world)


def test_turning_round_is_one_assignment():
    world = World()
    hero = world.add(AABB(-1, -2, 3, 4), (10, 0))
    arm = world.add(DISC, (2, -1), QUARTER, parent=hero)
    sword = world.add(BLADE, (1, 0), -QUARTER, parent=arm)
    hero.flip_x = True
    assert (hero.bounds, arm.position, arm.angle) == (AABB(8, -2, 3, 4), (8, -1), -QUARTER)
    assert (sword.bounds, sword.shape, sword.flip_x, sword.local_position) == (
        AABB(4, -0.1, 4, 0.2),
        BLADE,
        False,
        (1, 0),
    )
    hero.scale = 2
    assert (sword.placed, sword.scale) == (AABB(-2, -0.2, 8, 0.4), 1)
    assert world.add(BLADE, parent=sword).bounds == sword.bounds
    sword.parent = None
    assert (sword.bounds, sword.flip_x, sword.scale, sword.local_position) == (AABB(-2, -0.2, 8, 0.4), True, 2, (6, 0))


def test_flips_build_each_shape_once(monkeypatch):
    world, built, mapped = World(), [], AABB._mapped
    monkeypatch.setattr(AABB, "_mapped", lambda *arguments: built.append(1) or mapped(*arguments))
    heroes = [world.add(BLADE) for _ in range(5)]
    for frame, hero in itertools.product(range(6), heroes):
        hero.flip_x = frame % 2 == 0
    assert len(built) == 1


def test_children_follow_movers_and_batches():
    world = World()
    world.add(AABB(6, -9, 1, 18), static=True)
    batch = world.add_many(DISC, [(0, 0), (0, 20)])
    blades = world.add_many(BLADE, [(1, 0), (2, 0)], parent=list(batch))
    assert Mover(batch[0]).move((9, 0)).position == pytest.approx((5, 0), abs=1e-3)  # only its own collider is swept
    assert blades[0].position == batch[0].position + (1, 0)
    batch.place([(0, 0), (0, 30)], [0, QUARTER])
    batch.shift((1, 0))
    assert [blade.position for blade in blades] == [(2, 0), (1, 32)]
    blades.place([(3, 0), (1, 35)])
    assert [blade.local_position for blade in blades] == [(2, 0), (5, 0)]


@pytest.mark.parametrize("order", list(itertools.permutations(range(2))))
def test_a_batch_that_holds_relatives_puts_each_at_its_row(order):
    world = World()
    batch = world.add_many(DISC, [(0, 0), (0, 0)])
    top, bottom = batch[order[0]], batch[order[1]]
    bottom.parent = middle = world.add(DISC, (1, 0), parent=top)
    tip = world.add(DISC, (0, 1), parent=bottom)
    batch.place([(5, 5), (0, 0)], rows=order)
    assert [c.position for c in (top, middle, bottom, tip)] == [(5, 5), (6, 5), (0, 0), (0, 1)]
    assert bottom.local_position == (-6, -5)


def test_questions_by_one_member_leave_out_the_rest():
    world = World()
    hero = world.add(DISC)
    shield, hat = world.add(DISC, (3, 0), parent=hero), world.add(DISC, (1, 0), parent=hero)
    wall = world.add(AABB(9, -5, 1, 10))
    assert (world.query(hat), world.nearest(shield)[0][0], world.sweep(hat, (20, 0)).collider) == ([], wall, wall)
    assert world.raycast((-5, 0), (20, 0), ignore=hat).collider is wall
    assert world.sweep(DISC, (20, 0), ignore=[shield]).collider is wall
    assert [hit.collider for hit in world.raycast_all((-5, 0), (20, 0))] == [hero, hat, shield, wall]
    assert Mover(hero).move((5, 0)).position == (5, 0)
    if pytest.importorskip("numpy"):
        assert world.raycast_many([(0, 0)] * 2, [(20, 0)] * 2, ignore=[hat.id, -1]).ids.tolist() == [wall.id, hero.id]


def test_a_cone_of_sight_turns_round_with_its_guard_and_sees_past_the_family():
    world = World()
    guard = world.add(DISC)
    cone = world.add(Sector((0, 0), 9, 0, 1), parent=guard, sensor=True)
    world.add(DISC, (3, 0), parent=guard)
    left, right = world.add(DISC, (-7, 0)), world.add(DISC, (7, 0))
    assert world.in_sight(cone) == [right]
    guard.flip_x = True
    assert world.in_sight(cone) == [left]
    assert world.visibility_polygon(cone).contains_point((-5, 0))


def test_a_child_takes_part_only_while_its_ancestors_do():
    world = World()
    hero = world.add(DISC, enabled=False)
    arm = world.add(DISC, parent=hero)
    sword, shield = world.add(DISC, parent=arm), world.add(DISC, parent=arm, enabled=False)
    assert (world.query(DISC), arm.enabled, sword.enabled) == ([], True, True)
    hero.enabled = True
    assert world.query(DISC) == [hero, arm, sword]
    arm.enabled, shield.enabled = False, True
    assert world.query(DISC) == [hero]
    shield.parent = hero
    assert world.query(DISC) == [hero, shield]


@pytest.mark.parametrize("clone", [lambda thing: thing, copy.deepcopy], ids=["itself", "copy"])
def test_removing_a_parent_removes_its_children_which_can_still_be_read(clone):
    world = World()
    hero, other = world.add(DISC, (5, 0)), world.add(DISC)
    arm = world.add(DISC, (1, 0), parent=hero)
    sword = world.add(BLADE, (2, 0), parent=arm)
    arm.flip_x = True
    world.remove([sword, arm, sword])
    assert (list(world), hero.children) == ([hero, other], ())
    sword = clone(sword)
    assert (sword.alive, sword.shape, sword.local_position, sword.bounds) == (
        False,
        BLADE,
        (2, 0),
        AABB(0, -0.1, 4, 0.2),
    )
    assert (sword.parent.flip_x, sword.parent.parent.position) == (True, (5, 0))
    for name, value in ("flip_x", False), ("scale", 1), ("parent", None), ("local_angle", 1):
        with pytest.raises(RemovedError, match=name):
            setattr(sword, name, value)
    with pytest.raises(RemovedError, match="parent"):
        world.add(DISC, parent=arm)


def test_a_chain_of_any_depth_survives_closing_holes_and_pickling():
    world, depth = World(), scaled(3000, 1100)
    filler = world.add_many(Point((0, 0)), [0, 0] * (depth + 99), enabled=False)
    tip = root = world.add(DISC)
    for _ in range(depth):
        tip = world.add(DISC, (3, 0), parent=tip)
    world.remove(filler)
    world, root, tip = pickle.loads(pickle.dumps((world, root, tip)))
    root.flip_x = True
    root.y = 7
    assert (tip.position, world.pairs()) == ((-3 * depth, 7), [])
    world.remove(root)
    assert len(world) == 0


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda w, a, b: setattr(a, "parent", a), ValueError, "cycle"),
        (lambda w, a, b: setattr(a, "parent", b), ValueError, "parent is <Collider 1.*cycle"),
        (lambda w, a, b: setattr(b, "parent", DISC), TypeError, "parent must be a Collider or None, not Circle"),
        (lambda w, a, b: w.add(DISC, parent=World().add(DISC)), ValueError, "another world"),
        (lambda w, a, b: w.add_many(DISC, [0] * 4, parent=[a, 3]), TypeError, "parent.*3"),
        (lambda w, a, b: setattr(a, "flip_x", "left"), TypeError, "flip_x.*'left'"),
        (lambda w, a, b: setattr(a, "scale", 0), ValueError, "scale.*0"),
        (lambda w, a, b: setattr(a, "scale", -1), ValueError, "scale.*-1.*flip_x"),
        (lambda w, a, b: setattr(a, "scale", math.nan), ValueError, "scale.*nan"),
        (lambda w, a, b: setattr(a, "scale", 1e-13), LimitError, "scale.*1e-13"),
        (lambda w, a, b: setattr(a, "scale", 3), LimitError, "child collider 1"),
        (lambda w, a, b: setattr(b, "scale", 9e11), LimitError, "1e12"),
        (lambda w, a, b: setattr(a, "x", 7e11), LimitError, "child collider 1"),
        (lambda w, a, b: w.add_many(DISC, [0, 0, 1e12, 1e12], parent=b), LimitError, "child collider 3"),
        (lambda w, a, b: setattr(a, "angle", 1.7e308), LimitError, "angle"),
        (lambda w, a, b: setattr(b, "local_position", (1, math.inf)), ValueError, "local_position.*inf"),
        (lambda w, a, b: setattr(b, "local_angle", None), TypeError, "local_angle.*None"),
    ],
)
def test_a_refused_change_leaves_the_family_as_it_was(change, error, message):
    world = World()
    batch = world.add_many(DISC, [(0, 0)])
    child = world.add(BLADE, (4e11, 0), 1e308, parent=batch[0])
    before = describe(world)
    with pytest.raises(error, match=message):
        change(world, batch[0], child)
    with pytest.raises(LimitError, match="child collider 1"):
        batch.shift((7e11, 0))
    assert describe(world) == before
    batch[0].y = 1
    assert (child.position, world.add(DISC).parent) == ((4e11, 1), None)


def test_a_damaged_family_is_refused():
    world = World()
    world.add(DISC, parent=world.add(DISC, parent=world.add(DISC)))
    world.add(DISC)
    load, (version, kind, core), _ = world.__reduce__()
    for children in [(0, 0)], [(1, 0), (0, 1)], [(1, 0), (1, 2)], [(2, 1), (1, 0), (0, 2)], [(3, 0)], [(9, 0)]:
        with pytest.raises(StateError, match="damaged"):
            load(version, kind, {**core, "children": children})


def swing():
    """Return a sword at arm's length, and targets on the arc and on the chord of a swing from -1.5 to 1.5."""
    world = World()
    hero = world.add(DISC)
    arm = world.add(Point((0, 0)), angle=-1.5, parent=hero)
    sword = world.add(BLADE, (10, 0), parent=arm, fast=True)
    on_arc, on_chord = world.add(Point((12, 0))), world.add(Point((3, 0)))
    world.step()
    return world, hero, arm, sword, on_arc, on_chord


def test_a_swing_hits_along_its_arc():
    world, _, arm, sword, on_arc, _ = swing()
    arm.local_angle = 1.5
    twin, snapshot = copy.deepcopy(world), world.snapshot()
    for _ in range(2):
        events = world.step()
        assert list(events.entered()) == [(sword, on_arc)]
        hit = events.impact(sword, on_arc)
        assert (hit.fraction, *hit.point) == pytest.approx(((1.5 - math.asin(0.1 / 12)) / 3, 12, 0))
        assert hit.distance == pytest.approx(30 * hit.fraction, rel=1e-3)
        world.restore(snapshot)
    assert ids(twin.step().entered()) == [(sword.id, on_arc.id)]


@pytest.mark.parametrize(
    ("change", "hits"),
    [
        (lambda hero, sword: setattr(hero, "flip_y", True), False),
        (lambda hero, sword: setattr(sword, "parent", hero), False),
        (lambda hero, sword: hero.teleport((0, 0)), False),
        (lambda hero, sword: setattr(hero, "flip_y", False), True),
        (lambda hero, sword: setattr(sword.parent, "shape", DISC), True),
    ],
)
def test_what_starts_a_swing_afresh(change, hits):
    world, hero, arm, sword, on_arc, _ = swing()
    arm.local_angle = 1.5
    change(hero, sword)
    assert list(world.step().entered()) == [(sword, on_arc)] * hits


def test_a_path_that_starts_after_its_ancestors_have_moved_takes_in_only_what_follows():
    world, hero, arm, sword, on_arc, _ = swing()
    sword.enabled, hero.position = False, (40, 0)
    world.add(Point((12 * math.cos(1), -12 * math.sin(1))))
    world.step()
    hero.position, arm.local_angle = (0, 0), -0.5
    sword.enabled = True
    arm.local_angle = 1.5
    for each in copy.deepcopy(world), world:
        events = each.step()
        assert ids(events.entered()) == [(sword.id, on_arc.id)]
    assert events.impact(sword, on_arc).fraction == pytest.approx((0.5 - math.asin(0.1 / 12)) / 2)


def test_a_fast_child_takes_the_legs_of_a_mover():
    world = World()
    hero = world.add(DISC, fast=True)
    lamp = world.add(DISC, (0, -5), parent=hero, fast=True)
    coin = world.add(DISC, (20, -5), sensor=True)
    world.step()
    mover = Mover(hero)
    mover.move((20, 0))
    mover.move((0, 20))
    assert list(world.step().entered()) == [(lamp, coin)]


@pytest.mark.parametrize("seed", range(scaled(30, 3)))
def test_paths_of_jointed_chains_against_samples(seed):
    rng, world, samples = random.Random(seed), World(), 400
    chain = [world.add(Point((0, 0)), mask=0)]
    for k in range(3):
        chain.append(world.add(DISC if k == 2 else Point((0, 0)), parent=chain[-1], fast=k == 2, mask=k == 2))
        chain[-2].flip_x, chain[-2].scale = rng.random() < 0.5, rng.choice([1, 1.2])
    starts = [(rng.uniform(-5, 5), rng.uniform(-5, 5), rng.uniform(-3, 3)) for _ in chain]
    changes = [[rng.choice([0, rng.uniform(-3, 3)]) for _ in range(3)] for _ in chain]

    def pose(time):
        for collider, start, change in zip(chain, starts, changes, strict=True):
            x, y, angle = (a + b * time for a, b in zip(start, change, strict=True))
            collider.local_position, collider.local_angle = (x, y), angle
        return chain[-1].position

    path, radius = [pose(k / samples) for k in range(samples + 1)], chain[-1].placed.radius
    places = [rng.choice(path) + (rng.uniform(-3, 3), rng.uniform(-3, 3)) for _ in range(25)]
    targets = world.add_many(Point((0, 0)), [place for place in places if (place - path[0]).length > radius + 0.1])
    pose(0)
    chain[0].teleport(chain[0].position)
    world.step()
    pose(1)
    events = world.step()
    met = {target for _, target in events.entered()}
    for target in targets:
        gaps = [(place - target.position).length - radius for place in path]
        assert (target in met) == (min(gaps) < 0) or abs(min(gaps)) < 0.03
        if target in met:
            at = round(events.impact(chain[-1], target).fraction * samples)
            assert abs(gaps[at]) < 0.15 and min(gaps[: at + 1]) > -0.15


@pytest.mark.parametrize("listed", [False, True])
def test_a_family_is_drawn_as_its_placed_shapes_are(listed):
    world, plain = World(), World()
    hero = world.add(AABB(-1, -2, 3, 4), (10, 0))
    world.add(BLADE, (1, 0), parent=hero)
    world.add(DISC, parent=world.add(DISC, (9, 0), parent=hero, enabled=False))
    hero.flip_x, hero.scale = True, 2
    for collider in world:
        plain.add(collider.placed.moved(-collider.position), collider.position, mask=0, enabled=collider.id < 2)
    assert debug.to_svg(list(world) if listed else world) == debug.to_svg(plain)
