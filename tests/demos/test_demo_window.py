"""A real window on an X server of the test's own, played with real key and mouse events."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

pytest.importorskip("pygame")
pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")

# The ordinary command, with each frame's status and the colour of the turret's place on the screen written to a file.
WATCHED = """
import json, os, sys
import pygame
from carom import cli, demos

update = demos.Game.update

def update_and_report(game, keys):
    update(game, keys)
    screen = pygame.display.get_surface()
    bar = screen.subsurface(0, 600, 960, 48)
    bright = pygame.mask.from_threshold(bar, "white", (99, 99, 99))
    seen = {"middle": screen.get_at((480, 300))[:3], "legend": bright.count()}
    with open("status.new", "w") as file:
        json.dump(game.status() | seen | {"window": pygame.display.get_wm_info()["window"]}, file)
    os.replace("status.new", "status.json")

demos.Game.update = update_and_report
sys.exit(cli.main(["demo", "space-defense", "--save", "last.png"]))
"""


@pytest.fixture
def environment():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x648x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = int(server.stdout.readline())
            paths = os.pathsep.join(map(os.path.abspath, sys.path))
            yield os.environ | {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11", "PYTHONPATH": paths}
        finally:
            server.terminate()


def test_keys_and_the_mouse_play_in_a_real_window(environment, tmp_path):
    def send(*arguments):
        subprocess.run(["xdotool", *arguments], env=environment, check=True, timeout=30)

    def wait_for(condition):
        path, status, deadline = tmp_path / "status.json", None, time.monotonic() + 60
        while not (status and condition(status)):
            assert game.poll() is None
            assert time.monotonic() < deadline, status
            time.sleep(0.02)
            status = json.loads(path.read_text()) if path.exists() else None
        return status

    with subprocess.Popen([sys.executable, "-c", WATCHED], env=environment, cwd=tmp_path) as game:
        try:
            status = wait_for(lambda status: status["frame"] > 5)
            assert status["self_playing"]
            assert status["middle"] == [0x4F, 0xD2, 0xFF]
            assert status["legend"] > 300

            send("windowfocus", "--sync", str(status["window"]))
            send("keydown", "Right")
            wait_for(lambda status: not status["self_playing"] and status["aim"] > -1)
            send("keyup", "Right", "key", "space")
            wait_for(lambda status: status["shots"] >= 1)
            send("mousemove", "100", "300", "click", "1")
            wait_for(lambda status: abs(status["aim"]) > 3.1)
            send("key", "o")
            wait_for(lambda status: status["overlay"] and status["middle"] != [0x4F, 0xD2, 0xFF])
            send("key", "Escape")
            assert game.wait(timeout=60) == 0
        finally:
            game.kill()
    assert (tmp_path / "last.png").read_bytes().startswith(b"\x89PNG")
