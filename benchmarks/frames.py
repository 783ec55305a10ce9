"""A frame of each standard scene beside the peers: write every pose, then get every overlapping pair."""

from . import ours, peers, report, scenes
from .timing import race

# How many times faster than the fastest peer a frame should be.
TARGETS = {
    "circles-1000": None,
    "circles-10000": 14,
    "circles-100000": 20,
    "mixed-1000": 6,
    "mixed-10000": 14,
    "mixed-100000": 20,
    "uneven-10000": 5,
    "level-1000": 6,
}


def row(name, columns):
    scene = scenes.named(name)
    contenders = {"carom": ours.contender(scene)}
    pairs = ours.check(scene, contenders)
    if len(columns) > 1:
        contenders |= peers.contenders(scene)
    seconds = race(contenders, rounds=5 if len(scene) > 10_000 else 9)
    report.record(scenes.title(name), seconds)
    times = [report.ms(seconds.get(column)) for column in columns]
    return [scenes.title(name), f"{pairs:,}", *times, *report.at_least(report.lead_over_peers(seconds), TARGETS[name])]


def main():
    args = report.options(__doc__, TARGETS, peers=True)
    columns = ["carom"]
    if args.peers:
        peers.check_engines()
        columns += peers.NAMES
    header = ["Scene", "Pairs", *columns, "Times faster", "Target"]
    report.table("Milliseconds a frame", header, (row(name, columns) for name in args.parts))


if __name__ == "__main__":
    main()
