"""`python -m ports.exchange write|read FILE`, run in `tests`. Both print all that they can read from the objects."""

import json
import pickle
import platform
import sys
from pathlib import Path

from support import playground, stored

from carom import World, ldtk, tiled


def make():
    fixtures = Path("maps/fixtures")
    levels = [tiled.load(fixtures / "cave.tmx"), ldtk.load(fixtures / "keep.ldtk")]
    return stored.specimens(), levels, tiled.load(fixtures.resolve() / "cave.tmx")


def describe(objects, levels, far_level):
    return {
        "objects": stored.read(objects),
        "levels": [stored.read(level.add_to(World())) for level in (*levels, far_level)],
        "paths": [(level.path.as_posix(), level.path.is_file()) for level in levels],
        "later frames": [repr(playground.play(objects["world"], frame)) for frame in range(6, 30)],
    }


if __name__ == "__main__":
    action, file = sys.argv[1], Path(sys.argv[2])
    if action == "write":
        found = make()
        file.write_bytes(pickle.dumps(found))
    else:
        found = pickle.loads(file.read_bytes())
    print(json.dumps([sys.platform, platform.machine(), describe(*found)]))
