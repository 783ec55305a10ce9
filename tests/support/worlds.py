"""Random worlds, and the answers that asking every collider in turn gives."""

import itertools
import subprocess
import sys
import textwrap

import pytest

from carom import ALL, Grid, Quadtree
from support.shapes import random_shape

INDEXES = ("auto", "grid", "quadtree", "brute", Grid(cell_size=2.5), Grid(occupancy=(1, 2)), Quadtree(1, 4))
each_index = pytest.mark.parametrize("index", INDEXES, ids=repr)
needs_processes = pytest.mark.skipif(sys.platform != "linux", reason="needs processes, signals and memory caps")


def scatter(rng, world, count, side, **options):
    """Add shapes of every kind, a few of them large."""
    return [
        world.add(
            random_shape(rng, size=rng.choice([4, 4, 4, 4, 4, 4, 4, side / 3])),
            (rng.uniform(0, side), rng.uniform(0, side)),
            rng.choice([0, rng.uniform(-7, 7)]),
            **options,
        )
        for _ in range(count)
    ]


def root_of(collider):
    return collider if collider.parent is None else root_of(collider.parent)


def takes_part(collider):
    return collider.enabled and (collider.parent is None or takes_part(collider.parent))


def can_pair(a, b):
    apart = root_of(a) is root_of(b) or (a.static and b.static)
    return takes_part(a) and takes_part(b) and a.layer & b.mask and b.layer & a.mask and not apart


def every_pair(world, first=ALL, second=ALL):
    found = []
    for a, b in itertools.combinations(world, 2):
        if can_pair(a, b) and a.overlaps(b):
            if a.layer & first and b.layer & second:
                found.append((a, b))
            elif b.layer & first and a.layer & second:
                found.append((b, a))
    return sorted(found, key=lambda pair: (pair[0].id, pair[1].id))


def ids(pairs):
    return [(a.id, b.id) for a, b in pairs]


def describe(world):
    """Return all that can be read from a world's colliders."""
    names = [
        "id",
        "shape",
        "position",
        "angle",
        "layer",
        "mask",
        "static",
        "sensor",
        "fast",
        "one_way",
        "bounce",
        "enabled",
        "surface_motion",
        "local_position",
        "local_angle",
        "flip_x",
        "flip_y",
        "scale",
        "bounds",
    ]
    return [(*(getattr(c, name) for name in names), [child.id for child in c.children]) for c in world]


def stored_rows(world):
    """Return all that a pickle holds of a world's colliders, which is read from the rows and not from a snapshot."""
    core = world.__reduce__()[1][2]
    rows = [row[:7] + row[8:] for row in core["rows"]]
    # Extras appear, blank, when a world first needs them; the pose at the last test matters only under a schedule.
    kept, blank = 3 if world.schedule else 2, (None, None, None, (0, 0))
    extras = [(row[7] or blank)[:kept] + (row[7] or blank)[3:] for row in core["rows"]]
    return {**core, "rows": rows, "extras": extras, "options": None}


def run_script(source, *, memory=None, seconds=120, env=None):
    """Run Python in a process of its own, under caps on address space and processor time, and return its output."""
    caps = f"import resource\nresource.setrlimit(resource.RLIMIT_CPU, ({seconds}, {seconds}))\n"
    if memory:
        caps += f"resource.setrlimit(resource.RLIMIT_AS, ({memory}, {memory}))\n"
    script = f"{caps}import sys\nsys.path[:] = {sys.path!r}\n{textwrap.dedent(source)}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
