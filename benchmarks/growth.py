"""Work that is easy to make quadratic, at one size and at ten times that."""

import carom

from . import report
from .timing import Contender, race


def jammed_crates(count):
    world = carom.World()
    world.add(carom.AABB(-20 * count, 0, 20 * count, 10), static=True, surface_motion=(1, 0))
    world.add(carom.AABB(0, -50, 10, 50), static=True)
    bodies = [world.add(carom.AABB(-10, -10, 10, 10), (-10 * k, 0)) for k in range(count)]
    crates = [carom.Mover(body, up=(0, -1), pushable=True) for body in reversed(bodies)]
    contender = Contender(lambda: [crate.move((0, 1)) for crate in crates])
    for _ in range(3):
        contender.frame()
    report.require(abs(bodies[-1].x + 10 * (count - 1)) < 1e-6, "jammed crates have moved")
    return contender


def chain(count, **options):
    world, links = carom.World(), [None]
    for _ in range(count):
        links.append(world.add(carom.Capsule((0, 0), (8, 0), 2), (8, 0), parent=links[-1], **options))
    return world, links[1:]


def bent_chain(count):
    (_, links), angles = chain(count), []

    def bend():
        for link in links:
            link.local_angle = angles[-1]
        return links[-1].position

    return Contender(bend, lambda frame: angles.append(1e-4 * (frame % 7)))


def swung_chain(count):
    world, links = chain(count, fast=True)
    return Contender(world.step, lambda frame: setattr(links[0], "angle", 0.05 * frame))


def ignored_pairs(count):
    world = carom.World()
    bodies = list(world.add_many(carom.Circle((0, 0), 1), [(5 * k, 0) for k in range(count + 1)]))
    for body in bodies[1:]:
        world.ignore_pair(bodies[body.id - 1], body)
    switch = []

    def run():
        saved = world.snapshot()
        world.ignore_pair(bodies[0], bodies[2], switch[-1])
        return saved, world.step()

    return Contender(run, lambda frame: switch.append(frame % 2 == 0))


def one_spot(count):
    spot = [(0, 0)] * count
    wave = carom.World().add_many(carom.Circle((0, 0), 8), spot, mask=0)
    return Contender(wave.separate, lambda _: wave.place(spot, teleport=True))


WORK = {
    "A frame of crates that a conveyor jams against a wall": (jammed_crates, 10),
    "Assign each `local_angle` of a chain": (bent_chain, 300),
    "`step` after the root of a chain of `fast` links turns": (swung_chain, 30),
    "A snapshot, one `ignore_pair` and a step, among ignored pairs": (ignored_pairs, 1000),
    "`separate` after a wave is born on one spot": (one_spot, 2000),
}


def rows():
    for name, (make, count) in WORK.items():
        few, many = race({size: make(size) for size in (count, 10 * count)}).values()
        yield [name, f"{count:,}", report.ms(few), report.ms(many), *report.at_most(many / few, 15)]


def main():
    report.options(__doc__)
    report.table("Milliseconds", ["Work", "n", "For n", "For 10 n", "Times as long", "Target"], rows())


if __name__ == "__main__":
    main()
