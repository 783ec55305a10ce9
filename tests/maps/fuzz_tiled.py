"""Damage valid maps, and check that the reader raises nothing but LevelError.

The suite runs a few seeded rounds. For a long run guided by coverage, install atheris and run
`python tests/maps/fuzz_tiled.py -max_total_time=300`.
"""

import copy
import json
import random
import sys
import tempfile
import warnings
from pathlib import Path
from xml.etree import ElementTree

from map_files import FIXTURES, box, chunked_layer, layer, objects, polygon, properties, tag, tile, tileset

TEXTS = ["", " ", "0", "1", "-1", "0.5", "3", "90", "1e-320", "1e-9", "1e11", "-1e11", "1e400", "nan", "4294967295"]
TEXTS += ["3758096386", "x", "é", "..", "/", "a" * 300, "0,0 9,9 9,0 0,9", "0,0 1e11,1e-300 -1e11,0 5,5", "1,1", ":/a"]
TEXTS += ["isometric", "hexagonal", "staggered", "oblique", "base64", "csv", "zlib", "zstd", "even", "center", "grid"]
TEXTS += ["int", "float", "bool", "class", "list", "group", "tilelayer", "objectgroup", "crate.tx", "stone.tsj"]
VALUES = [None, True, [], {}, [[]], [{}], {"x": {}}, 0, -1, 2.5, 1e11, 10**400, float("inf"), "\0", "\ud800", *TEXTS]
KEYS = """
    x y width height rotation gid id type class name value source template offsetx tilewidth tileheight data chunks
    encoding compression orientation staggeraxis hexsidelength skewx skewy infinite firstgid properties
    propertytypes tiles tileproperties layers objects points polygon polyline ellipse capsule text image
    objectalignment tilerendersize fillmode tileoffset grid object tileset objectgroup item property chunk tile
    group
""".split()  # noqa: SIM905


def samples():
    """Return valid files by name. Those named `cave` are maps, which lead to the others."""
    files = {path.relative_to(FIXTURES).as_posix(): path.read_bytes() for path in sorted(FIXTURES.rglob("*.t*"))}
    figures = box(1, 1, 9, 5, "<ellipse/>"), box(0, 0, 16, 4, "<capsule/>"), polygon((0, 0), (9, 9), (9, 0), (0, 9))
    extras = tag("tileoffset", x=1, y=2), tag("grid", orientation="isometric", width=16, height=8)
    tiles = tileset(*extras, tile(1, *figures, more=properties(a=1, b=True, c=0.5)))
    rows = [[1, 1, 2 | 7 << 29], [1, 1, 0]]
    content = layer(rows, "zlib"), chunked_layer({(-3, 0): rows}, "xml"), objects(*figures, box(1, 2, 3, 4, gid=2))
    for kind in "isometric", "hexagonal", "oblique":
        sizes = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "hexsidelength": 4, "skewx": 2}
        files[f"cave-{kind}.tmx"] = tag("map", tiles, *content, orientation=kind, **sizes).encode()
    return files


def damage_xml(data, rng):
    root = ElementTree.fromstring(data)
    for _ in range(rng.randint(1, 4)):
        element, other = rng.choices(list(root.iter()), k=2)
        key, action = rng.choice(list(element.attrib) if element.attrib and rng.random() < 0.6 else KEYS), rng.random()
        if action < 0.7:
            element.set(key, rng.choice(TEXTS))
        elif action < 0.8:
            element.attrib.pop(key, None)
        elif action < 0.9:
            element.append(copy.deepcopy(other))
        else:
            element.tag = key
    return ElementTree.tostring(root)


def records(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value] * isinstance(value, dict) + [record for part in inner for record in records(part)]


def damage_json(data, rng):
    root = json.loads(data)
    for _ in range(rng.randint(1, 4)):
        record, other = rng.choices(records(root), k=2)
        key = rng.choice(list(record) if record and rng.random() < 0.6 else KEYS)
        record[key] = copy.deepcopy(rng.choice(VALUES if rng.random() < 0.9 else [other, [other]]))
    return json.dumps(root).encode()


def damage_bytes(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + rng.randbytes(rng.randrange(4)) + data[at + rng.choice([0, 1, 1, 20]) :]


def damage(data, rng):
    if rng.random() < 0.15:
        return damage_bytes(data, rng)
    return (damage_xml if data.startswith(b"<") else damage_json)(data, rng)


class Bench:
    """A folder of valid files, one of which is replaced for each try."""

    def __init__(self, folder):
        self.folder, self.files = folder, samples()
        (folder / "parts").mkdir()
        for name, data in self.files.items():
            (folder / name).write_bytes(data)

    def put(self, name, data):
        (self.folder / name).unlink()  # some file systems wait for the disk when a file is overwritten
        (self.folder / name).write_bytes(data)

    def loads(self, name, data):
        from carom import tiled  # noqa: PLC0415 - a fuzzer instruments it first

        start = name if name.startswith("cave") else "cave.tmj" if name.endswith("j") else "cave.tmx"
        self.put(name, data)
        try:
            with warnings.catch_warnings(action="ignore", category=tiled.LevelWarning):
                level = tiled.load(self.folder / start, solid="ground", merge=len(data) % 2, y_up=len(data) % 3 == 0)
        except tiled.LevelError:
            return False
        finally:
            self.put(name, self.files[name])
        for item in level:  # items are finished on first use, which must not fail either
            assert item.shape.bounds.width >= 0 and isinstance(item.properties, dict)
        return True


def main():
    import atheris  # noqa: PLC0415 - only a long run needs it

    with atheris.instrument_imports(include=["carom.tiled", "carom._levels", "carom._tiles", "carom._trace"]):
        import carom.tiled  # noqa: F401, PLC0415

    with tempfile.TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        bench = Bench(Path(folder))
        names = list(bench.files)
        for index, name in enumerate(names):
            (corpus / str(index)).write_bytes(bytes([index]) + bench.files[name])

        def mutate(case, most, seed):
            rng = random.Random(seed)
            try:
                changed = damage(case[1:], rng) if rng.random() < 0.7 else atheris.Mutate(case[1:], most - 1)
            except (ValueError, LookupError, ElementTree.ParseError):  # too damaged to take apart
                changed = atheris.Mutate(case[1:], most - 1)
            return (case[:1] + changed)[:most]

        def run(case):
            if case:
                bench.loads(names[case[0] % len(names)], case[1:])

        atheris.Setup([*sys.argv, "-max_len=8000", "-timeout=20", str(corpus)], run, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
