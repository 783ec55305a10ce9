"""Command-line options, Markdown tables, and the results that the plot is drawn from."""

import argparse
import json
import math
import os
import platform
import re
from pathlib import Path

import carom

RESULTS = Path(__file__).parents[1] / "build" / "bench" / "results.json"


def options(description, parts=(), *, peers=False):
    """Parse the command line. `parts` becomes those that start with a word given, or all of them."""
    parser = argparse.ArgumentParser(description=description)
    if parts:
        parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}, or how it starts")
    if peers:
        parser.add_argument("--no-peers", dest="peers", action="store_false", help="time carom alone")
    args = parser.parse_args()
    if parts:
        for word in args.parts:
            if not any(_picks(word, part) for part in parts):
                parser.error(f"{word!r} is none of {', '.join(parts)}")
        args.parts = [part for part in parts if not args.parts or any(_picks(word, part) for word in args.parts)]
    return args


def run_parts(description, parts):
    """Call each part that the command line chooses, saying whether to time the peers."""
    args = options(description, parts, peers=True)
    for part in args.parts:
        parts[part](args.peers)


def _picks(word, part):
    return f"{part}-".startswith(f"{word}-")


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"carom {carom.__version__} ({'compiled' if carom.compiled else 'NOT COMPILED'}), "
        f"Python {platform.python_version()}, {platform.system()}, "
        f"{os.cpu_count()} cores of {model[1] if model else platform.processor()}"
    )


def require(condition, message):
    """Stop, because timing a wrong answer is worthless."""
    if not condition:
        raise SystemExit(f"Wrong answer: {message}")


def figure(value):
    """Return three significant digits, never in exponent form; nothing for `None`."""
    if value is None:
        return ""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(abs(value) or 1)))}f}"


def in_units(seconds, per_second):
    return figure(None if seconds is None else seconds * per_second)


def ms(seconds):
    return in_units(seconds, 1e3)


def at_least(value, target):
    """Return the cells for a value and its target."""
    return [figure(value), _verdict("≥", target, value and target and value >= target) if value else ""]


def at_most(value, target):
    return [figure(value), _verdict("≤", target, value and target and value <= target) if value else ""]


def _verdict(sign, target, met):
    return f"{sign} {target:g}: {'met' if met else 'MISSED'}" if target else ""


def lead_over_peers(seconds):
    """Return how many times faster carom is than the fastest peer, or `None` if it ran alone."""
    peers = [time for name, time in seconds.items() if not name.startswith("carom")]
    return min(peers) / seconds["carom"] if peers else None


def table(title, header, rows):
    """Print each row as soon as it is known."""
    print(f"\n{title}\n")
    print(f"| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def record(scene, seconds):
    """Keep a scene's times for the plot, if peers ran."""
    if lead_over_peers(seconds):
        results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
        RESULTS.parent.mkdir(parents=True, exist_ok=True)
        RESULTS.write_text(json.dumps({**results, scene: seconds}, indent=1))
