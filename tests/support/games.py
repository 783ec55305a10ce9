"""For the tests of `carom new`, `serve` and `build`."""

import gzip
import json
import shutil
import sys
import threading
import urllib.error
import urllib.parse
import urllib.request
from contextlib import contextmanager

import pytest

from carom._commands._server import SiteServer
from carom.cli import main

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="a build needs Node.js")
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs links or shell scripts")


def write(folder, *names, text="text"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def unbundled(bundle):
    index, _, rest = gzip.decompress(bundle).partition(b"\n")
    files = {}
    for path, size in json.loads(index):
        files[path], rest = rest[:size], rest[size:]
    return files


def refusal(capsys, *arguments):
    assert main(list(map(str, arguments))) == 1
    return capsys.readouterr().err


@contextmanager
def serving(game, runtime):
    """Gives a function that returns a file's content, or the status with which it is refused."""

    def get(path):
        try:
            with opener.open(server.url + urllib.parse.quote(path)) as response:
                return response.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code

    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with SiteServer(game, 0) as server:
        server.runtime = runtime
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield get
        finally:
            server.shutdown()
