"""Draws docs/images/performance.png from the latest results of `frames` and `rays`."""

import argparse
import json
import sys
from pathlib import Path

from matplotlib.figure import Figure

from . import report

COLORS = {"carom": "#d1495b", "other": "#9aa5b1"}
COLUMNS = 3
ORDER = ["circles", "mixed", "uneven", "level", "rays"]


def best_of_each_library(seconds):
    best = {"carom": seconds["carom"]}
    for name, time in sorted(seconds.items(), key=lambda item: item[1]):
        if not name.startswith("carom"):
            best.setdefault(name.split()[0], time)
    return best


def draw(results):
    rows = -(-len(results) // COLUMNS)
    figure = Figure(figsize=(10, 1.7 * rows + 0.5), layout="constrained")
    figure.suptitle("Each library in its fastest form: bars show speed, and labels the time of a frame")
    for place, (scene, seconds) in enumerate(results.items(), 1):
        best = best_of_each_library(seconds)
        axes = figure.add_subplot(rows, COLUMNS, place)
        speeds = [1 / time for time in best.values()]
        bars = axes.barh(list(best), speeds, color=[COLORS.get(name, COLORS["other"]) for name in best])
        axes.bar_label(bars, [f"{report.ms(time)} ms" for time in best.values()], padding=3, fontsize=9)
        axes.set_title(f"{scene}: {report.lead_over_peers(seconds):.1f}× the best peer", loc="left", fontsize=10)
        axes.set(xticks=[], xlim=(0, 1.35 * max(speeds)))
        axes.tick_params(length=0, labelsize=9)
        axes.invert_yaxis()
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    return figure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "picture", nargs="?", type=Path, default=Path(__file__).parents[1] / "docs/images/performance.png"
    )
    picture = parser.parse_args().picture
    if not report.RESULTS.exists():
        sys.exit("There are no results yet: run `python -m benchmarks frames rays` first.")
    results = json.loads(report.RESULTS.read_text())
    order = sorted(results, key=lambda scene: (ORDER.index(scene.split()[0]), len(scene)))
    picture.parent.mkdir(parents=True, exist_ok=True)
    draw({scene: results[scene] for scene in order}).savefig(picture, dpi=100)
    print(f"Saved {picture}")


if __name__ == "__main__":
    main()
