"""Real arcade and pyglet windows, on an X server of the tests' own."""

import importlib.util
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import cache

import pytest
from support.effort import SANITIZED


@cache
def start_server():
    """Xlib ends a process whose server has gone, so this one stays until its last client, pytest, disconnects."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-terminate"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        with server.stdout:
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        return server, pytest.importorskip("pyglet.display").get_display()
    except BaseException:
        server.terminate()
        raise


def load(library):
    if SANITIZED:
        pytest.skip("Mesa would run under the sanitizers' preloaded runtime")
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    pytest.importorskip("pyglet").options.audio = ("silent",)
    start_server()
    if not importlib.util.find_spec(library):
        pytest.skip(f"needs {library}")
    return importlib.import_module(library)  # one that is installed but broken must fail


def opengl():
    return load("pyglet.gl" if load("pyglet").version.startswith("2.") else "pyglet.graphics.api.gl")


@contextmanager
def opened(library, width, height):
    window = load({"arcade": "arcade", "pyglet": "pyglet.window"}[library]).Window(width, height, vsync=False)
    try:
        window.dispatch_events()
        yield window
    finally:
        window.close()


def pixels(window):
    """Return the window's rows, bottom row first, so that `pixels[y, x]` is in the window's own coordinates."""
    np, gl = pytest.importorskip("numpy"), opengl()
    window.switch_to()
    width, height = window.get_framebuffer_size()
    found = np.zeros((height, width, 4), np.uint8)
    gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, found.ctypes.data)
    return found[..., :3].astype(int)
