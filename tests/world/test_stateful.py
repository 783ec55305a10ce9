"""Every public call of World, Batch and Mover, against a plain model: a dict of each collider's attributes."""

import copy
import itertools
import math
import pickle
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support.effort import scaled
from support.worlds import INDEXES, ids, stored_rows

from carom import AABB, ALL, Capsule, Circle, Mover, Point, Polygon, RemovedError, Segment, Vec2, World
from carom._world.storage.validation import validate

try:
    import numpy as np
except ImportError:
    np = None

# Halves and quarter turns are exact, so the model's own placed shapes must agree even where they only touch.
SHAPES = [Point((0, 0)), Segment((0, 0), (3, 0)), Circle((0, 0), 2), AABB(0, 0, 3, 2), Capsule((0, 0), (0, 2), 1)]
SHAPES.append(Polygon([(0, 0), (4, 0), (4, 4), (2, 2), (0, 4)]))
points = st.tuples(st.integers(-6, 6), st.integers(-6, 6))
picks = st.integers(0, 1000)
layers = st.sampled_from([ALL, 1, 2, 3])
VALUES = {
    "shape": st.sampled_from(SHAPES),
    "position": points,
    "angle": st.sampled_from([0, math.pi / 2, math.pi]),
    "data": st.integers(),
    "layer": layers,
    "mask": layers,
    "static": st.booleans(),
    "sensor": st.booleans(),
    "enabled": st.sampled_from([True, True, False]),
    "bounce": st.sampled_from([None, 0.5]),
    "surface_motion": st.sampled_from([None, (1, 0)]),
}
SETTINGS = {"flip_x": st.booleans(), "flip_y": st.booleans(), "scale": st.sampled_from([0.5, 1, 2])}
PLAIN = {"flip_x": False, "flip_y": False, "scale": 1, "parent": None}
MOVER_SETTINGS = {
    "up": st.sampled_from([None, (0, 1), (-1, 0)]),
    "max_slope": st.sampled_from([0.5, 1]),
    "snap": st.integers(0, 2),
    "step_height": st.integers(0, 2),
    "bounce": st.sampled_from([0, 0.5]),
    "blocked_by": layers,
    "pushable": st.booleans(),
    "corner_correction": st.integers(0, 2),
}
RELEASED = memoryview(b"")
RELEASED.release()
WRONG_KINDS = [
    lambda w: w.add_many(SHAPES[0], [0, 0, 1, 1], layer={1, 2}),
    lambda w: w.add_many(SHAPES[0], [0, 0, 1, 1], mask={1: 1, 2: 2}),
    lambda w: w.add_many(SHAPES[0], [0, 0, 1, 1], bounce={0, 1}),
    lambda w: w.add_many(RELEASED, [0, 0]),
    lambda w: w.add(Polygon(RELEASED)),
    *([lambda w: w.add(SHAPES[0], np.array([1j, 2]))] if np else []),
]
QUARTER = math.pi / 2
BAD_CALLS = [
    lambda w, c, bad: w.add(SHAPES[0], (0, bad)),
    lambda w, c, bad: w.add(SHAPES[0], bounce=0.5, enabled=bad),
    lambda w, c, bad: w.add_many(SHAPES[0], [0, 0, 1, 1], fast=True, layer=[1, bad]),
    lambda w, c, bad: w.remove(bad),
    lambda w, c, bad: w.restore(bad),
    lambda w, c, bad: w.pairs(1, bad),
    lambda w, c, bad: w.query(bad),
    lambda w, c, bad: w.raycast((0, 0), (bad, 0)),
    lambda w, c, bad: w.sweep(c, (1, 1), turn=bad),
    lambda w, c, bad: setattr(w, "index", bad),
    lambda w, c, bad: setattr(c, "shape", bad),
    lambda w, c, bad: c.teleport((5, 5), bad),
    lambda w, c, bad: Mover(c).move((1, bad)),
    lambda w, c, bad: Mover(c, snap=bad),
    lambda w, c, bad: w.ignore_pair(c, bad),
    lambda w, c, bad: w.add(SHAPES[0], parent=bad),
    lambda w, c, bad: w.remove([c, bad]),
    lambda w, c, bad: setattr(c, "parent", bad),
    lambda w, c, bad: setattr(c, "scale", bad),
    lambda w, c, bad: setattr(c, "flip_x", bad),
    lambda w, c, bad: setattr(c, "local_position", (bad, 0)),
]


class Frame(NamedTuple):
    """Where a row is in the world. A row's own pose, flips and scale are in its parent's frame."""

    position: Vec2 = Vec2(0, 0)
    quarters: int = 0
    flip_x: bool = False
    flip_y: bool = False
    scale: float = 1

    def mirror(self, x, y):
        return Vec2(-x if self.flip_x else x, -y if self.flip_y else y)

    def sign(self):
        return 1 if self.flip_x == self.flip_y else -1

    def holding(self, row):
        """Return the frame of a child."""
        position = self.position + turned(self.mirror(*row["position"]) * self.scale, self.quarters)
        quarters = self.quarters + self.sign() * round(row["angle"] / QUARTER)
        flips = self.flip_x != row["flip_x"], self.flip_y != row["flip_y"]
        return Frame(position, quarters, *flips, self.scale * row["scale"])

    def local(self, frame):
        """Return what a child's row must hold for it to have that frame."""
        position = self.mirror(*turned(frame.position - self.position, -self.quarters)) / self.scale
        angle = self.sign() * (frame.quarters - self.quarters) * QUARTER
        flips = {"flip_x": self.flip_x != frame.flip_x, "flip_y": self.flip_y != frame.flip_y}
        return {"position": position, "angle": angle, "scale": frame.scale / self.scale, **flips}


def turned(vector, quarters):
    for _ in range(quarters % 4):
        vector = Vec2(-vector.y, vector.x)
    return vector


class Machine(RuleBasedStateMachine):
    @initialize(index=st.sampled_from(INDEXES))
    def start(self, index):
        self.world, self.rows, self.next_id, self.touching = World(index), {}, 0, set()
        self.batch, self.saved, self.ignored = None, [], set()
        self.moved, self.paused = set(), set()  # since the last step: by a mover, and disabled for a while

    def pick(self, pick):
        identity = list(self.rows)[pick % len(self.rows)]
        return self.world.get(identity), self.rows[identity]

    def note(self, row):
        self.rows[self.next_id] = PLAIN | row
        self.next_id += 1

    def lineage(self, identity):
        return [] if identity is None else [identity, *self.lineage(self.rows[identity]["parent"])]

    def frame(self, identity):
        return Frame() if identity is None else self.frame(self.rows[identity]["parent"]).holding(self.rows[identity])

    def put(self, identity, frame):
        self.rows[identity].update(self.frame(self.rows[identity]["parent"]).local(frame))

    def placed(self, identity):
        frame, origin = self.frame(identity), (0, 0)
        shape = self.rows[identity]["shape"].scaled(frame.scale, origin).flipped(frame.flip_x, frame.flip_y, origin)
        return shape.rotated(frame.quarters * QUARTER, origin).moved(frame.position)

    def takes_part(self, identity):
        return all(self.rows[each]["enabled"] for each in self.lineage(identity))

    def excludes(self, a, b):
        return self.lineage(a)[-1] == self.lineage(b)[-1] or frozenset((a, b)) in self.ignored

    def can_pair(self, a, b):
        if self.excludes(a, b) or not (self.takes_part(a) and self.takes_part(b)):
            return False
        a, b = self.rows[a], self.rows[b]
        return a["layer"] & b["mask"] and b["layer"] & a["mask"] and not (a["static"] and b["static"])

    def overlapping(self):
        shapes = {identity: self.placed(identity) for identity in self.rows}
        pairs = itertools.combinations(self.rows, 2)
        return [(a, b) for a, b in pairs if self.can_pair(a, b) and shapes[a].overlaps(shapes[b])]

    @rule(row=st.fixed_dictionaries(VALUES))
    def add(self, row):
        assert self.world.add(**row).id == self.next_id
        self.note(row)

    @precondition(lambda self: self.rows)
    @rule(row=st.fixed_dictionaries(VALUES), pick=picks)
    def add_child(self, row, pick):
        parent, _ = self.pick(pick)
        assert self.world.add(**row, parent=parent).id == self.next_id
        self.note({**row, "parent": parent.id})

    @rule(row=st.fixed_dictionaries(VALUES), places=st.lists(points, max_size=12))
    def add_many(self, row, places):
        options = {name: value for name, value in row.items() if name not in ("shape", "position", "angle")}
        self.batch = self.world.add_many(row["shape"], places, [row["angle"]] * len(places), **options)
        for place in places:
            self.note({**row, "position": place})

    @precondition(lambda self: self.batch)
    @rule(data=st.data(), teleport=st.booleans(), enabled=st.booleans(), layer=layers, mask=layers)
    def use_batch(self, data, teleport, enabled, layer, mask):
        places = {row: data.draw(points) for row, collider in enumerate(self.batch) if collider.alive}
        assert list(self.batch.alive_buffer()) == [row in places for row in range(len(self.batch))]
        if len(places) < len(self.batch):
            with pytest.raises(RemovedError):
                self.batch.place([0, 0] * len(self.batch))
        self.batch.place([(x - 1, y + 2) for x, y in places.values()], rows=list(places), teleport=teleport)
        self.batch.shift((1, -2))
        self.batch.enabled, self.batch.layer, self.batch.mask = enabled, layer, mask
        for row in sorted(places, key=lambda row: len(self.lineage(self.batch[row].id))):
            identity = self.batch[row].id
            self.put(identity, self.frame(identity)._replace(position=Vec2(*places[row])))
            self.rows[identity].update(enabled=enabled, layer=layer, mask=mask)
            assert tuple(self.batch.position_buffer()[2 * row : 2 * row + 2]) == places[row]
        if np:
            assert self.batch.positions[self.batch.alive].tolist() == [list(place) for place in places.values()]
            assert self.batch.rows(self.batch.ids).tolist() == list(range(len(self.batch)))

    @precondition(lambda self: self.rows)
    @rule(pick=picks, name=st.sampled_from(sorted(VALUES)), data=st.data(), local=st.booleans())
    def assign(self, pick, name, data, local):
        (collider, row), value = self.pick(pick), data.draw(VALUES[name])
        if name in ("position", "angle") and not local:
            change = {"position": Vec2(*value)} if name == "position" else {"quarters": round(value / QUARTER)}
            self.put(collider.id, self.frame(collider.id)._replace(**change))
        else:
            row[name] = value
        setattr(collider, f"local_{name}" if name in ("position", "angle") and local else name, value)

    @precondition(lambda self: self.rows)
    @rule(pick=picks, name=st.sampled_from(sorted(SETTINGS)), data=st.data())
    def flip_or_scale(self, pick, name, data):
        collider, row = self.pick(pick)
        row[name] = data.draw(SETTINGS[name])
        setattr(collider, name, row[name])

    @precondition(lambda self: self.rows)
    @rule(pick=picks, other=picks | st.none())
    def reparent(self, pick, other):
        (collider, row), parent = self.pick(pick), None if other is None else self.pick(other)[0]
        if parent is not None and collider.id in self.lineage(parent.id):
            with pytest.raises(ValueError, match="cycle"):
                collider.parent = parent
            return
        frame = self.frame(collider.id)
        collider.parent, row["parent"] = parent, None if parent is None else parent.id
        self.put(collider.id, frame)

    @precondition(lambda self: len(self.rows) > 1)
    @rule(data=st.data(), ignore=st.sampled_from([True, True, False]))
    def ignore_pair(self, data, ignore):
        pairs = self.overlapping() + sorted(tuple(pair) for pair in self.ignored if pair <= self.rows.keys())
        a, b = data.draw(st.sampled_from(pairs or list(itertools.permutations(self.rows, 2))))
        self.world.ignore_pair(self.world.get(a), self.world.get(b), ignore)
        (self.ignored.add if ignore else self.ignored.discard)(frozenset((a, b)))

    @precondition(lambda self: self.rows)
    @rule(chosen=st.lists(picks, min_size=1, max_size=2))
    def remove(self, chosen):
        if chosen[0] % 20 == 19:
            self.world.clear()
            self.rows.clear()
        else:
            gone = {self.pick(pick)[0].id for pick in chosen}
            self.world.remove(map(self.world.get, gone))
            self.rows = {k: row for k, row in self.rows.items() if gone.isdisjoint(self.lineage(k))}

    @precondition(lambda self: self.rows)
    @rule(pick=picks, motion=points, up=st.sampled_from([None, (0, 1)]), separate=st.booleans())
    def move(self, pick, motion, up, separate):
        collider, _ = self.pick(pick)
        start = collider.position
        self.moved.add(collider.id)
        mover = Mover(collider, up=up, step_height=1, snap=1)
        foreseen = mover.check(motion)
        assert collider.position == start
        if separate:
            assert mover.separate() + start == collider.position
        else:
            assert mover.move(motion) == foreseen == mover.last
        solids = [k for k, other in self.rows.items() if not other["sensor"] and self.can_pair(collider.id, k)]
        assert not any(collider.overlaps(self.placed(k), touching=False) for k in solids)
        collider.teleport(start)

    @precondition(lambda self: self.rows)
    @rule(pick=picks)
    def ask_as_a_collider(self, pick):
        collider, row = self.pick(pick)
        seen = [k for k, other in self.rows.items() if self.takes_part(k) and other["layer"] & row["mask"]]
        met = [k for k in seen if not self.excludes(k, collider.id) and self.placed(k).overlaps(collider)]
        assert [other.id for other in self.world.query(collider)] == met

    @rule(index=st.sampled_from(INDEXES))
    def change_index(self, index):
        self.world.index = index

    @rule()
    def pairs(self):
        expected = self.overlapping()
        assert ids(self.world.pairs()) == expected
        assert list(self.world.pair_buffer()) == [identity for pair in expected for identity in pair]
        assert self.world.stats.exact_pairs == len(expected)
        if np:
            assert (
                self.world.pair_ids().tolist() == self.world.contact_arrays().ids.tolist() == list(map(list, expected))
            )

    @rule()
    def step(self):
        events, overlapping = self.world.step(), set(self.overlapping())
        entered, stayed = ids(events.entered()), ids(events.stayed())
        met = {pair for pair in entered + stayed if self.moved & set(pair)}
        before, self.touching = self.touching, overlapping | met
        kept = {pair for pair in before & self.touching if not self.paused & set(pair)}
        assert (entered if not met else sorted(entered)) == sorted(self.touching - kept)
        assert stayed == sorted(kept)
        assert ids(events.exited()) == sorted(before - kept)
        self.moved, self.paused = set(), set()

    @rule(shape=VALUES["shape"], start=points, end=points, mask=layers)
    def ask(self, shape, start, end, mask):
        world, shape = self.world, shape.moved(start)
        seen = {k: self.placed(k) for k, row in self.rows.items() if self.takes_part(k) and row["layer"] & mask}
        assert [c.id for c in world.query(shape, mask=mask)] == [k for k, s in seen.items() if s.overlaps(shape)]
        assert [c.id for c in world.query_point(end, mask=mask)] == [
            k for k, s in seen.items() if s.contains_point(end)
        ]
        gaps = sorted(shape.distance(s) for s in seen.values())[:2]
        assert [gap for _, gap in world.nearest(shape, 2, mask=mask)] == pytest.approx(gaps)
        struck = {k for k, s in seen.items() if s.raycast(start, end)}
        found = world.raycast_all(start, end, mask=mask, sensors=True)
        assert struck <= {hit.collider.id for hit in found}
        assert all(hit.collider.distance(Point(hit.point)) < 1e-9 for hit in found)
        assert [world.raycast(start, end, mask=mask, sensors=True)] == (found[:1] or [None])
        if np:
            many = world.raycast_many([start], [end], mask=mask, sensors=True)
            assert many.fractions[0] == (found[0].fraction if found else 1)
        hit = world.sweep(shape, end, mask=mask, sensors=True)
        for other in seen.values():
            alone = shape.sweep(end, other)
            assert alone is None or hit.fraction <= alone.fraction + 1e-9

    @rule()
    def snapshot(self):
        model = copy.deepcopy((self.rows, self.next_id, self.touching, self.ignored, self.moved, self.paused))
        self.saved.append((self.world.snapshot(), model, stored_rows(self.world)))

    @precondition(lambda self: self.saved)
    @rule(pick=picks)
    def restore(self, pick):
        snapshot, model, rows = self.saved[pick % len(self.saved)]
        self.world.restore(snapshot)
        self.rows, self.next_id, self.touching, self.ignored, self.moved, self.paused = copy.deepcopy(model)
        assert stored_rows(self.world) == rows

    @rule()
    def store_and_load(self):
        self.world, self.batch = pickle.loads(pickle.dumps((self.world, self.batch)))
        self.saved = []

    @precondition(lambda self: self.rows)
    @rule(pick=picks, call=st.sampled_from(BAD_CALLS), bad=st.sampled_from([math.nan, -math.inf, "1", object()]))
    def refuse(self, pick, call, bad):
        with pytest.raises((TypeError, ValueError)):
            call(self.world, self.pick(pick)[0], bad)

    @rule(call=st.sampled_from(WRONG_KINDS))
    def refuse_a_wrong_kind(self, call):
        with pytest.raises((TypeError, ValueError)):
            call(self.world)

    @precondition(lambda self: self.batch and self.batch[0].alive)
    @rule()
    def refuse_a_row_named_twice(self):
        with pytest.raises(ValueError, match="rows"):
            self.batch.shift((1, 1), rows=[0, 0])

    @rule(before=st.fixed_dictionaries(MOVER_SETTINGS), after=st.fixed_dictionaries(MOVER_SETTINGS))
    def roll_back_and_store_a_mover(self, before, after):
        mover = Mover(self.world.add(SHAPES[0]), **before)
        self.next_id += 1
        snapshot = self.world.snapshot()
        for name, value in after.items():
            setattr(mover, name, value)
        self.world.restore(snapshot)
        assert {name: getattr(mover, name) for name in before} == before
        self.world.remove(mover.collider)
        for world, loaded in (pickle.loads(pickle.dumps((self.world, mover))), copy.deepcopy((self.world, mover))):
            assert (len(world), loaded.collider.alive) == (len(self.rows), False)
            assert {name: getattr(loaded, name) for name in before} == before

    @invariant()
    def the_world_holds_what_the_model_does(self):
        validate(self.world._store)
        self.paused |= {identity for identity in self.rows if not self.takes_part(identity)}
        assert [collider.id for collider in self.world] == list(self.rows)
        for collider, row in zip(self.world, self.rows.values(), strict=True):
            found = {name: getattr(collider, name) for name in VALUES | SETTINGS}
            found.update(position=collider.local_position, angle=pytest.approx(collider.local_angle, abs=1e-9))
            assert found | {"parent": None if collider.parent is None else collider.parent.id} == row
            assert collider.position == self.frame(collider.id).position
        assert len(self.world) == len(self.rows)


TestMachine = Machine.TestCase
TestMachine.settings = settings(max_examples=scaled(150, 12), stateful_step_count=scaled(40, 20), deadline=None)
