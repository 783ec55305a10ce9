"""The `carom` command, typed in `cmd` in a folder with spaces and accents, with output that is not UTF-8."""

import http.client
import os
import re
import shutil
import signal
import subprocess

import pytest

from ports.systems import ELSEWHERE, ROOT, WINDOWS, WINE, run

ENCODING = "cp1252"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Jeux de Zoé").mkdir()
    return tmp_path / "Jeux de Zoé"


def start(line, folder):
    """The line goes in a variable, because Wine would quote an argument in a way that `cmd` does not read."""
    environment = ELSEWHERE | {"LINE": line, "WINEPATH": str(WINDOWS / "Scripts"), "SDL_VIDEODRIVER": "dummy"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "process_group": 0}
    return subprocess.Popen([WINE, "cmd", "/c", "%LINE%"], cwd=folder, env=environment, encoding=ENCODING, **pipes)


def typed(line, folder):
    with start(line, folder) as process:
        printed = process.communicate(timeout=300)[0]
    assert process.returncode == 0, printed
    return printed


def test_the_output_is_not_utf_8(folder):
    assert run("windows", "-c", "import sys; print(sys.stdout.encoding)", cwd=folder).strip() == ENCODING


def test_the_demo_runs_compiled(folder):
    assert "(compiled)" in typed("carom --version", folder)
    assert "plain Python" not in typed('python -m carom demo --frames 3 --save "écran 1.png"', folder)
    assert (folder / "écran 1.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("name", "shown"), [("mon été", '"mon été"'), ("игра", r"\u0438\u0433\u0440\u0430")])
def test_a_new_game_can_have_any_name(folder, name, shown):
    assert f"carom serve {shown}" in typed(f'carom new "{name}"', folder)
    assert (folder / name / "game.py").is_file()


def test_a_level_is_read_and_drawn(folder):
    shutil.copytree(ROOT / "tests/maps/fixtures", folder / "уровни")
    assert "shapes in" in typed(r"carom level уровни\cave.tmx --save уровни\cave.svg", folder)
    assert "<svg" in (folder / "уровни/cave.svg").read_text("utf-8")


def test_a_site_is_served(folder):
    (folder / "игра").mkdir()
    (folder / "игра/é 1.txt").write_text("served")
    with start("carom serve игра --port 0", folder) as server:
        try:
            announced = re.search(r"at http://(127\.0\.0\.1:\d+)/", line := server.stdout.readline())
            assert announced, line
            connection = http.client.HTTPConnection(announced[1], timeout=60)
            connection.request("GET", "/%C3%A9%201.txt")
            assert connection.getresponse().read() == b"served"
        finally:
            os.killpg(server.pid, signal.SIGINT)
