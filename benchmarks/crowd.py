"""The `crowd` scene: 2,000 circles head for the middle of a square with 150 boxes, beside pymunk's dynamic bodies."""

import numpy as np

import carom

from . import report, sight
from .timing import Contender, race

COUNT, RADIUS, SPEED, PACKED, SETTLING = 2000, 8, 1.5, 600, 1400
MIDDLE = (sight.SIDE / 2, sight.SIDE / 2)
TARGET, MOST_TREMOR = 5, 0.05


def clearances(boxes, places):
    """Return how far each circle is from the nearest box; below zero if it is inside one."""
    beyond = np.maximum(boxes[:, :2] - places[:, None], places[:, None] - boxes[:, 2:])
    return (np.linalg.norm(beyond.clip(0), axis=2) + beyond.max(axis=2).clip(max=0)).min(axis=1) - RADIUS


def mean_overlap(places):
    apart = np.linalg.norm(places[:, None] - places, axis=2)
    np.fill_diagonal(apart, np.inf)
    return (2 * RADIUS - apart.min(axis=1)).clip(0).mean()


def scene():
    world, boxes, _ = sight.scene()
    places = np.random.default_rng(2).uniform(0, sight.SIDE, (2 * COUNT, 2))
    return world, boxes, places[clearances(boxes, places) > 0][:COUNT]


def ours(world, places):
    """Return a contender, and a function that reads its positions."""
    batch, motions = world.add_many(carom.Circle((0, 0), RADIUS), places), []

    def prepare(frame):
        motions[:] = [batch.toward(MIDDLE, SPEED)]

    def run():
        batch.move(motions[0])
        batch.separate()

    return Contender(run, prepare), lambda: batch.positions


def with_pymunk(boxes, places):
    import pymunk.batch  # noqa: PLC0415 - a peer is optional

    space, bodies = pymunk.Space(), []
    for left, top, right, bottom in boxes.tolist():
        space.add(pymunk.Poly(space.static_body, [(left, top), (right, top), (right, bottom), (left, bottom)]))
    for place in places.tolist():
        bodies.append(pymunk.Body(1, float("inf")))
        bodies[-1].position = place
        space.add(bodies[-1], pymunk.Circle(bodies[-1], RADIUS))

    def prepare(frame):
        read, written = pymunk.batch.Buffer(), pymunk.batch.Buffer()
        pymunk.batch.get_space_bodies(space, pymunk.batch.BodyFields.POSITION, read)
        ways = MIDDLE - np.frombuffer(read.float_buf()).reshape(-1, 2)
        ways *= 60 * SPEED / np.linalg.norm(ways, axis=1, keepdims=True).clip(SPEED)
        ways[COUNT:] = 0  # the static body comes last
        written.set_float_buf(ways.ravel())
        pymunk.batch.set_space_bodies(space, pymunk.batch.BodyFields.VELOCITY, written)

    return Contender(lambda: space.step(1 / 60), prepare), lambda: np.array([body.position for body in bodies])


def check_against_movers(places):
    """One move of the packed crowd must be what a mover each would do."""
    ends = []
    for alone in (False, True):
        batch = sight.scene()[0].add_many(carom.Circle((0, 0), RADIUS), places, layer=2, mask=1)
        motions = np.reshape(batch.toward(MIDDLE, SPEED), (-1, 2))
        if alone:
            for member, motion in zip(batch, motions.tolist(), strict=True):
                carom.Mover(member).move(motion)
        else:
            batch.move(motions)
        ends.append(batch.position_buffer())
    report.require(ends[0] == ends[1], "batch.move differs from a Mover each")


def tremor(contender, read):
    """Return the mean change in a member's motion from one frame to the next."""
    path = []
    for _ in range(12):
        contender.frame()
        path.append(read())
    return np.linalg.norm(np.diff(path, 2, axis=0), axis=2).mean()


def main():
    peers = report.options(__doc__, peers=True).peers
    world, boxes, places = scene()
    entrants = {"carom": ours(world, places)} | ({"pymunk": with_pymunk(boxes, places)} if peers else {})
    in_walls, overlaps = {}, {}
    for name, (contender, read) in entrants.items():
        for _ in range(PACKED):
            contender.frame()
        in_walls[name], overlaps[name] = int((clearances(boxes, read()) < -0.1).sum()), mean_overlap(read())
    check_against_movers(entrants["carom"][1]())
    report.require(in_walls["carom"] == 0, f"{in_walls['carom']} members are in a wall")
    seconds = race({name: contender for name, (contender, _) in entrants.items()})
    rows = [[name, report.ms(seconds[name]), in_walls[name], report.figure(overlaps[name])] for name in entrants]
    report.table(f"{COUNT:,} circles, packed", ["Engine", "ms a frame", "In a wall", "Mean deepest overlap"], rows)

    contender, read = entrants["carom"]
    for _ in range(SETTLING):
        contender.frame()
    report.require((clearances(boxes, read()) > -1e-6).all(), "a member at rest is in a wall")
    rows = [["Tremor at rest, in units a frame", *report.at_most(tremor(contender, read), MOST_TREMOR)]]
    if peers:
        rows.append(["Times as fast as pymunk", *report.at_least(report.lead_over_peers(seconds), TARGET)])
        rows.append(["Overlap, as a part of pymunk's", *report.at_most(overlaps["carom"] / overlaps["pymunk"], 1)])
    report.table("Targets", ["Measure", "Value", "Target"], rows)


if __name__ == "__main__":
    main()
