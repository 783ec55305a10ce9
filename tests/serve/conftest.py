import functools
import json

import pytest

from carom._browser import checks, runtime_folder
from carom.cli import main

SCRIPT_FAULT = functools.cache(checks.script_fault)  # each call starts Node.js


@pytest.fixture(autouse=True)
def runtime(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("runtime")
    (folder / "carom.js").write_text("// the loader")
    (folder / "manifest.json").write_text(json.dumps({"sizes": {}, "hashes": {}, "deferred": ["decimal", "queue"]}))
    monkeypatch.setattr(runtime_folder, "prepare", lambda: folder)
    monkeypatch.setattr(checks, "script_fault", SCRIPT_FAULT)
    monkeypatch.setenv("CAROM_CACHE", str(tmp_path_factory.mktemp("cache")))
    return folder


@pytest.fixture
def game(tmp_path):
    assert main(["new", str(tmp_path / "my game")]) == 0
    return tmp_path / "my game"
