"""Which of a game's files come with Python's start, and when NumPy is added."""

import gzip
import json
import zipfile

import pytest

from carom._browser import game_bundle, tools
from carom._browser.game_bundle import BUNDLE, MANIFEST, NUMPY


@pytest.fixture
def pack(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "numpy.whl", "w") as wheel:
        for name in ["numpy/", "numpy/__init__.py", "numpy/__init__.pyi", "numpy/lib/tests/test_io.py"]:
            wheel.writestr(name, "")
    monkeypatch.setattr(tools, "numpy_wheel", lambda: tmp_path / "numpy.whl")
    monkeypatch.setenv("CAROM_CACHE", str(tmp_path / "cache"))
    (tmp_path / "manifest.json").write_text(json.dumps({"sizes": {}, "hashes": {}, "deferred": ["decimal"]}))
    return lambda game: game_bundle.runtime_files(game, tmp_path)


def paths_in(bundle):
    return [path for path, _ in json.loads(gzip.decompress(bundle).partition(b"\n")[0])]


def test_pictures_sounds_and_large_data_are_no_part_of_the_start(pack):
    large = bytes(2**20 + 1)
    bundled = {"game.py": b"", "level.tmx": large, "small.json": b"{}", "marked.csv": b"\xef\xbb\xbf" + large}
    unbundled = {"sky.PNG": large, "dot.png": b"x", "ping.wav": b"xy", "model.glb": large}
    files = pack(bundled | unbundled)
    assert paths_in(files[BUNDLE]) == list(bundled)
    listed = json.loads(files[MANIFEST])["unbundled"]
    assert {path: size for path, size, _ in listed} == {path: len(content) for path, content in unbundled.items()}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("game.py", "import numpy as np"),
        ("game.py", "\ufeffimport os as o, numpy\r\n"),
        ("rules/ai.py", "def think():\n\tfrom numpy.linalg import norm"),
        ("game.py", "try: import numpy.random\nexcept ImportError: pass"),
        ("main.js", 'pyodide.runPython("import numpy");'),
        ("index.html", "<script>pyodide.runPython(`\n    import numpy\n`)</script>"),
    ],
)
def test_a_game_that_imports_numpy_gets_it(pack, path, text):
    files = pack({path: text.encode()})
    assert paths_in(files[NUMPY]) == ["numpy/__init__.py"]
    manifest = json.loads(files[MANIFEST])
    assert manifest["sizes"]["numpy.bin"] == len(files[NUMPY])
    assert manifest["needsLibrary"]


@pytest.mark.parametrize(
    "game",
    [
        {"game.py": b"# import numpy\n# ported from numpy\nimport numpy_like\nfrom . import numpy"},
        {"game.py": b"import numpy", "numpy.py": b""},
        {"notes.txt": b"import numpy"},
    ],
)
def test_no_other_game_pays_for_numpy(pack, game):
    assert NUMPY not in pack(game)
