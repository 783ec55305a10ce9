"""Every public call of World, Batch and Mover, against a plain model: a dict of each collider's attributes."""

import copy
import itertools
import math
import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support.effort import scaled
from support.worlds import INDEXES, ids

from carom import AABB, ALL, Capsule, Circle, Mover, Point, Polygon, RemovedError, Segment, World

try:
    import numpy as np
except ImportError:
    np = None

# Whole numbers and quarter turns are exact, so the model's own placed shapes must agree even where they only touch.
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
}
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
]


def placed(row):
    return row["shape"].rotated(row["angle"], (0, 0)).moved(row["position"])


def can_pair(a, b):
    both = a["enabled"] and b["enabled"] and not (a["static"] and b["static"])
    return both and a["layer"] & b["mask"] and b["layer"] & a["mask"]


class Machine(RuleBasedStateMachine):
    @initialize(index=st.sampled_from(INDEXES))
    def start(self, index):
        self.world, self.rows, self.next_id, self.touching = World(index), {}, 0, set()
        self.batch = self.saved = None

    def pick(self, pick):
        identity = list(self.rows)[pick % len(self.rows)]
        return self.world.get(identity), self.rows[identity]

    def note(self, row):
        self.rows[self.next_id] = row
        self.next_id += 1

    def overlapping(self):
        shapes = {identity: placed(row) for identity, row in self.rows.items()}
        pairs = itertools.combinations(self.rows, 2)
        return [(a, b) for a, b in pairs if can_pair(self.rows[a], self.rows[b]) and shapes[a].overlaps(shapes[b])]

    @rule(row=st.fixed_dictionaries(VALUES))
    def add(self, row):
        assert self.world.add(**row).id == self.next_id
        self.note(row)

    @rule(row=st.fixed_dictionaries(VALUES), places=st.lists(points, max_size=12))
    def add_many(self, row, places):
        options = {name: value for name, value in row.items() if name not in ("shape", "position", "angle")}
        self.batch = self.world.add_many(row["shape"], places, [row["angle"]] * len(places), **options)
        for place in places:
            self.note({**row, "position": place})

    @precondition(lambda self: self.batch)
    @rule(data=st.data(), teleport=st.booleans(), enabled=st.booleans())
    def use_batch(self, data, teleport, enabled):
        places = [data.draw(points) for _ in self.batch]
        if not all(collider.alive for collider in self.batch):
            with pytest.raises(RemovedError):
                self.batch.place(places)
            return
        self.batch.place([(x - 1, y + 2) for x, y in places], teleport=teleport)
        self.batch.shift([1, -2] * len(places))
        self.batch.enabled = enabled
        for collider, place in zip(self.batch, places, strict=True):
            self.rows[collider.id].update(position=place, enabled=enabled)
        if np:
            assert self.batch.positions.tolist() == [list(place) for place in places]
            assert self.batch.rows(self.batch.ids).tolist() == list(range(len(places)))

    @precondition(lambda self: self.rows)
    @rule(pick=picks, name=st.sampled_from(sorted(VALUES)), data=st.data())
    def assign(self, pick, name, data):
        collider, row = self.pick(pick)
        row[name] = data.draw(VALUES[name])
        setattr(collider, name, row[name])

    @precondition(lambda self: self.rows)
    @rule(pick=picks)
    def remove(self, pick):
        if pick % 20 == 19:
            self.world.clear()
            self.rows.clear()
        else:
            collider, _ = self.pick(pick)
            self.world.remove(collider)
            del self.rows[collider.id]

    @precondition(lambda self: self.rows)
    @rule(pick=picks, motion=points, up=st.sampled_from([None, (0, 1)]), separate=st.booleans())
    def move(self, pick, motion, up, separate):
        collider, row = self.pick(pick)
        mover = Mover(collider, up=up, step_height=1, snap=1)
        foreseen = mover.check(motion)
        assert collider.position == row["position"]
        if separate:
            assert mover.separate() + row["position"] == collider.position
        else:
            assert mover.move(motion) == foreseen == mover.last
        solids = [other for other in self.rows.values() if other is not row and not other["sensor"]]
        assert not any(collider.overlaps(placed(o), touching=False) for o in solids if can_pair(row, o))
        collider.teleport(row["position"])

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
        before, self.touching, events = self.touching, set(self.overlapping()), self.world.step()
        assert ids(events.entered()) == sorted(self.touching - before)
        assert ids(events.stayed()) == sorted(self.touching & before)
        assert ids(events.exited()) == sorted(before - self.touching)

    @rule(shape=VALUES["shape"], start=points, end=points, mask=layers)
    def ask(self, shape, start, end, mask):
        world, shape = self.world, shape.moved(start)
        seen = {identity: placed(row) for identity, row in self.rows.items() if row["enabled"] and row["layer"] & mask}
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
        self.saved = self.world.snapshot(), copy.deepcopy((self.rows, self.next_id, self.touching))

    @precondition(lambda self: self.saved)
    @rule()
    def restore(self):
        self.world.restore(self.saved[0])
        self.rows, self.next_id, self.touching = copy.deepcopy(self.saved[1])

    @rule()
    def store_and_load(self):
        self.world, self.batch = pickle.loads(pickle.dumps((self.world, self.batch)))
        self.saved = None

    @precondition(lambda self: self.rows)
    @rule(pick=picks, call=st.sampled_from(BAD_CALLS), bad=st.sampled_from([math.nan, -math.inf, "1", object()]))
    def refuse(self, pick, call, bad):
        with pytest.raises((TypeError, ValueError)):
            call(self.world, self.pick(pick)[0], bad)

    @invariant()
    def the_world_holds_what_the_model_does(self):
        assert {c.id: {name: getattr(c, name) for name in VALUES} for c in self.world} == self.rows
        assert len(self.world) == len(self.rows)


TestMachine = Machine.TestCase
TestMachine.settings = settings(max_examples=scaled(150, 12), stateful_step_count=scaled(40, 20), deadline=None)
