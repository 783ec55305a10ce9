"""Runs every benchmark, each in a process of its own, and prints their Markdown tables."""

import argparse
import subprocess
import sys
import time

from .report import machine

WITH_PEERS = ["frames", "contacts", "rays", "calls", "values", "movers", "crowd", "balls"]
NAMES = [*WITH_PEERS, "savings", "storage", "indexes", "scaling", "kinds", "maps", "sprites", "demos"]
NAMES += ["queries", "lidar", "sight", "tile_maps", "craters", "piles", "dungeon", "growth", "outlines"]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all by default")
    parser.add_argument("--no-peers", action="store_true", help=f"time carom alone in {', '.join(WITH_PEERS)}")
    args = parser.parse_args()
    if unknown := set(args.names) - set(NAMES):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")

    print(machine(), flush=True)
    failed = []
    for name in args.names or NAMES:
        print(f"\n## {name}", flush=True)
        started = time.perf_counter()
        options = ["--no-peers"] if args.no_peers and name in WITH_PEERS else []
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *options]):
            failed.append(name)
        print(f"({name} took {time.perf_counter() - started:.0f} s)", file=sys.stderr)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
