"""Seeded games that mix every feature of motion, checked against its rules after each frame. y points down.

`python -m support.busy_games GAMES [FIRST_SEED]`, run in `tests`, plays that many and prints each seed that fails.
"""

import copy
import itertools
import pickle
import random
import sys

from carom import AABB, Capsule, Circle, LimitError, Mover, Polygon, Segment, Vec2, World
from carom._world.storage.validation import validate
from support.running import UP

SOLID, BODY, CROWD, COIN, SHOT = 1, 2, 4, 8, 16
ROOM = AABB(0, 0, 160, 96)  # its walls are thin, and nothing may get out
SHAPES = (
    AABB(-5, -5, 10, 10),
    AABB(-2, -3, 12, 6),
    Circle((0, 0), 4),
    Circle((3, 0), 3),
    Capsule((-3, 0), (5, 0), 3),
    Polygon([(-4, -4), (8, 0), (-4, 4)]),
    Polygon([(-6, -5), (6, -5), (6, -1), (-2, -1), (-2, 5), (-6, 5)]),
)


class Game:
    """All that a game holds. Its random numbers come from the seed and the frame, so any copy plays on alike."""

    def __init__(self, seed):
        rng, self.seed, self.frame, self.earlier = random.Random(seed), seed, 0, set()
        self.world = world = World(rng.choice(["auto", "grid", "quadtree"]))
        for a, b in itertools.pairwise([(0, 0), (160, 0), (160, 96), (0, 96), (0, 0)]):
            world.add(Segment(a, b), static=True)
        rows = [[row > 8 and rng.random() < 0.3 for _ in range(20)] for row in range(12)]
        self.tiles = world.add_tiles(rows, 8)
        world.add(AABB(20, 64, 60, 2), static=True, surface_motion=(rng.choice([-1, 2]), 0))
        world.add(AABB(100, 56, 40, 2), static=True, one_way=UP)
        self.blade = world.add(AABB(-0.5, -8, 1, 16), (80, 50), fast=rng.random() < 0.3)
        self.lift = world.add(AABB(0, 0, 24, 3), (rng.choice([20, 90]), 60))
        self.coins = [world.add(Circle((0, 0), 1), (20 * k, 40), layer=COIN, sensor=True) for k in range(1, 8)]
        self.shot = world.add(Circle((0, 0), 1), (80, 9), layer=SHOT, mask=SOLID | COIN, fast=True, enabled=False)
        self.coins.append(world.add(AABB(161, -99, 9, 300), layer=COIN, mask=SHOT))  # behind the wall
        self.movers = []
        for k in range(rng.randint(1, 5)):
            body = world.add(rng.choice(SHAPES), (16 + 26 * k, 12), layer=BODY, mask=SOLID | BODY | COIN)
            settings = rng.choice([{}, {"bounce": 1}, {"up": UP}, {"up": UP, "snap": 3, "step_height": 4}])
            self.movers.append(Mover(body, pushable=rng.random() < 0.4, **settings))
        count = rng.choice([1, 6])
        shapes, places = rng.choices(SHAPES, k=count), [(14 + 24 * k, 30) for k in range(count)]
        self.crowd = world.add_many(shapes, places, layer=CROWD, mask=SOLID | COIN)
        self.crowd_settings, self.whole = rng.choice([{}, {"up": UP}]), rng.random() < 0.5
        self.far = Mover(world.add(SHAPES[0], (5000, 0), layer=BODY)), world.add(SHAPES[0], (5000, 90))

    def motion(self, rng):
        motion = Vec2(rng.choice([-9, -2, -1, 0, 1, 2, 9, 30]), rng.choice([-6, -1, 0, 1, 2, 2, 5]))
        return motion if self.whole else motion * (1 + rng.random() / 7)

    def change(self, rng, body):
        kind = rng.randrange(40)
        if kind == 0:
            body.flip_x = not body.flip_x
        elif kind == 1:
            body.angle += rng.choice([0.03, -0.2, 1.5])
        elif kind == 2:
            body.scale = rng.choice([0.5, 1, 1.5])
        elif kind == 3:
            body.shape = rng.choice(SHAPES)
        elif kind == 4 and ROOM.contains_point(body.position):
            column, row = min(19, int(body.x // 8)), min(11, int(body.y // 8))
            self.tiles[column, row] = not self.tiles[column, row]

    def play(self, stepping=True, far=False):
        """Play a frame. Returns where each body is and what it hit, and then the events."""
        rng, self.frame, moves = random.Random(1000 * self.seed + self.frame), self.frame + 1, []

        def elsewhere():
            if far:
                self.far[1].x += 700 if self.frame % 2 else -700
                self.far[0].move((0, 1 if self.frame % 2 else -1))

        self.blade.x += 7 if self.frame // 8 % 4 in (0, 3) else -7
        elsewhere()
        self.blade.y += 0.5 if self.frame // 5 % 2 else -0.5
        self.lift.y += 1 if self.frame // 20 % 2 else -1
        for body in *[mover.collider for mover in self.movers], *self.crowd:
            self.change(rng, body)
        for mover in rng.sample(self.movers, len(self.movers)):
            elsewhere()
            move = mover.move(self.motion(rng), drop=rng.random() < 0.1)
            moves.append((mover.collider.id, move.position, move.stuck, [hit.collider.id for hit in move.hits]))
            self.check_body(mover.collider, move.stuck)
        moved = self.crowd.move([self.motion(rng) for _ in self.crowd], **self.crowd_settings)
        hits = list(zip(moved.hit_buffer()[::2], moved.hit_buffer()[1::2], strict=True))
        for row, (member, stuck) in enumerate(zip(self.crowd, moved.stuck_buffer(), strict=True)):
            moves.append((member.id, member.position, stuck, [other for k, other in hits if k == row]))
            self.check_body(member, stuck)
        elsewhere()
        if rng.random() < 0.5:
            self.crowd.separate()
        self.shot.enabled = False
        self.shot.teleport((rng.randint(2, 159), rng.randint(2, 60)))
        self.shot.enabled = True
        self.shot.x += 200
        validate(self.world._store)
        return moves, list(self.crowd.position_buffer()), self.check_events(moves) if stepping else None

    def check_body(self, body, stuck):
        where = self.seed, self.frame, body
        assert stuck or AABB(-1e-6, -1e-6, 160.000002, 96.000002).contains_point(body.bounds.center), ("out", *where)
        for other in () if stuck else self.world.query(body, touching=False, sensors=False):
            blocks = other.one_way is None and other.mask & body.layer
            assert not blocks or other.contact(body).depth < 1e-6, ("inside", other, *where)

    def check_events(self, moves):
        events = self.world.step()
        found = [[(a.id, b.id) for a, b in kind()] for kind in (events.entered, events.stayed, events.exited)]
        assert (self.shot.id, self.coins[-1].id) not in found[0], ("beyond", self.seed, self.frame)
        assert not [pair for pair in found[1] if self.shot.id in pair], ("afresh", self.seed, self.frame)
        told = {pair for pairs in found for pair in pairs}
        self.earlier |= told  # a hit in another mover's move is told a frame before its own mover reports it
        for own, _, _, hit in moves:
            for other in hit:
                assert (min(own, other), max(own, other)) in self.earlier, ("untold", self.seed, self.frame, own, other)
        self.earlier = told
        far = {self.far[0].collider.id, self.far[1].id}
        return [[pair for pair in pairs if not far & set(pair)] for pairs in found]


def keeps_the_rules(seed, frames):
    """A game plays the same with and without steps, far colliders, rollbacks, pickles and copies."""
    plain, unstepped, with_far, rolled, stored = (Game(seed) for _ in range(5))
    for frame in range(frames):
        expected = plain.play()
        assert unstepped.play(stepping=False)[:2] == expected[:2], ("step", seed, frame)
        assert with_far.play(far=True) == expected, ("far", seed, frame)
        if frame % 5 == 2:
            snapshot, kept = rolled.world.snapshot(), (rolled.frame, set(rolled.earlier))
            for _ in range(3):
                rolled.play()
            rolled.world.restore(snapshot)
            rolled.frame, rolled.earlier = kept
        assert rolled.play() == expected, ("rollback", seed, frame)
        if frame % 7 == 3:
            stored = copy.deepcopy(stored) if frame % 2 else pickle.loads(pickle.dumps(stored))
        assert stored.play() == expected, ("stored", seed, frame)


if __name__ == "__main__":
    first, failures = int(sys.argv[2]) if sys.argv[2:] else 0, 0
    for seed in range(first, first + int(sys.argv[1])):
        try:
            keeps_the_rules(seed, 100)
        except (AssertionError, LimitError) as error:
            failures += 1
            print(seed, error, flush=True)
    print(f"{sys.argv[1]} games: {failures} failed")
