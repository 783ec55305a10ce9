"""`carom new` and `carom build`, with a stand-in for the runtime. tests/web runs the real one in browsers."""

import importlib.util
import json
import os
import runpy
import shlex
import sys
import zipfile
from pathlib import Path

import pytest
from support.games import contents, needs_node, needs_unix, refusal, serving, unbundled, write

from carom._browser import HERE, BuildError, cache, runtime_folder, site, tools
from carom.cli import main

pytestmark = needs_node
ROOT = Path(__file__).parents[2]
PREPARE = runtime_folder.prepare


def test_new_prints_a_command_that_can_be_typed(tmp_path, capsys):
    folder = tmp_path / "it's $a game"
    assert main(["new", str(folder)]) == 0
    command = capsys.readouterr().out.splitlines()[-1]
    assert sys.platform == "win32" or shlex.split(command) == ["carom", "serve", str(folder)]


def test_new_writes_nothing_if_one_file_is_in_the_way(tmp_path, capsys):
    write(tmp_path, "index.html", "notes.txt")
    assert "already has index.html" in refusal(capsys, "new", tmp_path)
    assert "notes.txt is a file" in refusal(capsys, "new", tmp_path / "notes.txt")
    assert contents(tmp_path) == {"index.html": b"text", "notes.txt": b"text"}
    assert main(["new", str(tmp_path), "--template", "pygame"]) == 0
    assert sorted(contents(tmp_path)) == ["game.py", "index.html", "notes.txt"]


def test_the_pygame_starter_plays(tmp_path, monkeypatch):
    pygame = pytest.importorskip("pygame")
    main(["new", str(tmp_path), "--template", "pygame"])
    events = iter([[]] * 60 + [[pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(events))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: {pygame.K_RIGHT: True} | dict.fromkeys(others, False))
    monkeypatch.setattr(pygame, "quit", lambda: None)
    others = pygame.K_LEFT, pygame.K_UP, pygame.K_DOWN
    assert len(runpy.run_path(str(tmp_path / "game.py"), run_name="__main__")["coins"]) < 9


def test_build_packs_what_python_needs_and_leaves_out_the_rest(game):
    for_python = ["rules/__init__.py", "maps/é #1.tmx", "maps/set.tsx", "maps/door.tx", "world.ldtk"]
    for_the_page = ["style.css", "music/theme.OGG", "hero.png"]
    private = [".env", ".git/config", "env/pyvenv.cfg", "env/lib/x.py", "__pycache__/x.pyc", "node_modules/x/x.js"]
    write(game, *for_python, *for_the_page, *private)
    assert main(["build", str(game)]) == 0
    built = contents(game / "dist")
    own = {"index.html", "main.js", "errors.js", "game.py", "player.png", "coin.wav", *for_python, *for_the_page}
    assert set(built) == own | {"carom-files.json", "runtime/carom.js", "runtime/manifest.json", "runtime/game.bin"}
    assert unbundled(built["runtime/game.bin"]) == {name: built[name] for name in ["game.py", *for_python]}
    with zipfile.ZipFile(game / "dist.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == built


def test_a_second_build_replaces_only_what_the_first_one_wrote(game):
    write(game, "old.py")
    main(["build", str(game)])
    first = contents(game / "dist")
    main(["build", str(game)])
    assert contents(game / "dist") == first

    (game / "old.py").unlink()
    write(game / "dist", "CNAME")
    main(["build", str(game)])
    assert set(contents(game / "dist")) ^ set(first) == {"old.py", "CNAME"}
    assert contents(game / "dist")["runtime/manifest.json"] != first["runtime/manifest.json"]


def test_the_whole_library_is_downloaded_early_only_for_a_game_that_imports_from_it(game):
    def needs_library():
        main(["build", str(game)])
        return json.loads((game / "dist/runtime/manifest.json").read_text())["needsLibrary"]

    write(game, "queue.py", text="import queue, random")
    assert not needs_library()
    write(game, "money.py", text="from decimal import Decimal")
    assert needs_library()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["dist/mine.txt"], "dist exists and is not an earlier build"),
        (["dist"], "dist exists and is not an earlier build"),
        (["dist.zip"], "dist.zip exists and is not an earlier build"),
        (["dist/carom-files.json"], "carom-files.json is damaged"),
        (["runtime/mine.py"], "rename it"),
        (["carom-files.json"], "is a built site"),
    ],
)
def test_build_refuses_to_lose_a_file(game, capsys, files, message):
    write(game, *files)
    before = contents(game)
    assert message in refusal(capsys, "build", game)
    assert contents(game) == before


def test_build_says_what_is_not_a_browser_game(tmp_path, capsys):
    assert "nowhere is not a folder" in refusal(capsys, "build", tmp_path / "nowhere")
    assert "has no index.html" in refusal(capsys, "build", tmp_path)


@needs_unix
def test_build_names_the_links_that_it_leaves_out(game, capsys):
    write(game.parent, "outside/secret.txt")
    (game / "folder").symlink_to(game.parent / "outside")
    (game / "file.txt").symlink_to(game.parent / "outside/secret.txt")
    main(["build", str(game)])
    assert "use a copy: file.txt, folder\n" in capsys.readouterr().out
    assert b"text" not in contents(game / "dist").values()


def test_only_a_game_without_a_runtime_of_its_own_is_given_one(game, tmp_path):
    write(tmp_path / "plain", "index.html")
    assert site.uses_runtime(game)
    assert not site.uses_runtime(tmp_path / "plain")
    write(game, "runtime/manifest.json")
    assert not site.uses_runtime(game)


def test_serve_bundles_the_game_as_it_is_now(game, runtime):
    with serving(game, runtime) as get:
        for text in ("one", "two"):
            write(game, "game.py", text=text)
            assert unbundled(get("runtime/game.bin")) == {"game.py": text.encode()}


def test_an_entry_of_the_cache_is_made_once_and_never_half():
    def interrupted(folder):
        write(folder, "half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.entry("kind", "key", interrupted)
    made = cache.entry("kind", "key", lambda folder: write(folder, "whole"))
    assert cache.entry("kind", "key", interrupted) == made
    assert contents(cache.folder()) == {"kind/key/whole": b"text"}


@needs_unix
def test_a_missing_tool_or_network_is_reported_with_the_fix(game, tmp_path, monkeypatch, capsys):
    def add_program(name, script):
        write(tmp_path / "bin", name, text=f"#!/bin/sh\n{script}")
        (tmp_path / "bin" / name).chmod(0o755)

    monkeypatch.setattr(runtime_folder, "prepare", PREPARE)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert "node is not on the PATH; install Node.js" in refusal(capsys, "serve", game, "--port", "0")
    add_program("node", "")
    assert "npm is not on the PATH" in refusal(capsys, "build", game)
    add_program("npm", "echo ENOTFOUND; exit 1")
    assert "check the network and `npm config get registry`, then try again\n    ENOTFOUND" in refusal(
        capsys, "build", game
    )
    monkeypatch.setattr(tools.sysconfig, "get_path", lambda _: str(tmp_path))
    assert "python3-dev" in refusal(capsys, "build", game)
    monkeypatch.setenv("CAROM_CACHE", str(game / "game.py"))
    assert "set CAROM_CACHE" in refusal(capsys, "build", game)
    assert not (game / "dist").exists()


@pytest.mark.skipif(not importlib.util.find_spec("pip"), reason="it needs pip")
def test_pip_runs_with_the_users_settings(monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    with pytest.raises(BuildError, match=r"(?s)`pip config list`.*No matching distribution"):
        tools.compiler()


def test_what_is_written_twice_agrees():
    assert (HERE / "runtime/LICENSE.txt").read_text() == (ROOT / "LICENSE").read_text()
    assert tools.PYODIDE == f"pyodide@{json.loads((ROOT / 'web/package.json').read_text())['dependencies']['pyodide']}"
    assert f'"{tools.COMPILER[0]}"' in (ROOT / "pyproject.toml").read_text()
