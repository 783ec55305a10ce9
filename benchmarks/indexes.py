"""A frame of each scene with each index."""

from . import ours, report, scenes
from .timing import race

SCENES = ["mixed-30", "mixed-1000", "circles-10000", "mixed-10000", "uneven-10000", "level-1000", "circles-100000"]
INDEXES = ["auto", "grid", "quadtree", "brute"]
BRUTE_LIMIT = 10_000  # moving shapes; past it a frame takes many seconds


def row(name):
    scene = scenes.named(name)
    made = ours.shapes(scene)
    indexes = [index for index in INDEXES if index != "brute" or len(scene) <= BRUTE_LIMIT]
    contenders = {index: ours.contender(scene, made, index=index) for index in indexes}
    ours.check(scene, contenders)
    seconds = race(contenders, rounds=5)
    return [scenes.title(name), *(report.ms(seconds.get(index)) for index in INDEXES)]


def main():
    report.table("Milliseconds a frame", ["Scene", *INDEXES], map(row, report.options(__doc__, SCENES).parts))


if __name__ == "__main__":
    main()
