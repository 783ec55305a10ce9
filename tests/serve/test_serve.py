import http.client
import socket
import sys
import threading

import pytest

from carom._commands._server import SiteServer
from carom._commands.serve import site_folder
from carom.cli import main

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="a page has no sockets")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    outer = tmp_path_factory.mktemp("outer")
    (outer / "private.txt").write_text("private")
    site = outer / "site"
    for name in ["index.html", "a b.mjs", "x.wasm", "level/index.html", "bare/file.txt", ".env", ".git/config"]:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(f"text of {name}")
    if sys.platform != "win32":
        (site / "out.txt").symlink_to(outer / "private.txt")
        (site / "up").symlink_to(outer)
        (site / "linked").mkdir()
        (site / "linked/index.html").symlink_to(outer / "private.txt")
        (site / "loop").symlink_to(site / "loop")
    with SiteServer(site, 0) as started:
        threading.Thread(target=started.serve_forever, args=[0.01]).start()
        yield started
        started.shutdown()


def get(server, path, **headers):
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.read().decode(), response.headers


def test_listens_on_loopback_only(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("path", "name", "media_type"),
    [
        ("/?demo=pinball", "index.html", "text/html; charset=utf-8"),
        ("/level/", "level/index.html", "text/html; charset=utf-8"),
        ("/a%20b.mjs", "a b.mjs", "text/javascript"),
        ("/x.wasm", "x.wasm", "application/wasm"),
    ],
)
def test_serves_files_with_the_types_that_browsers_demand(server, path, name, media_type):
    status, body, headers = get(server, path)
    assert (status, body, headers["Content-Type"]) == (200, f"text of {name}", media_type)


def test_a_folder_without_its_slash_redirects(server):
    status, _, headers = get(server, "/level")
    assert (status, headers["Location"]) == (301, "/level/")


@pytest.mark.parametrize(
    "path",
    [
        *["/../private.txt", "/%2e%2e/private.txt", "/level/..%2f..%2fprivate.txt", "/..\\private.txt"],
        *["/%5Celsewhere", "/C:/index.html", "/level/a\\b/index.html"],
        *["/out.txt", "/up/private.txt", "/up/", "/linked/", "/loop"],
        *["/.env", "/.git/config", "/bare/", "/missing", "/index.html%00", "/" + "x" * 5000],
    ],
    ids=lambda path: path[:30],
)
def test_serves_nothing_outside_hidden_or_missing(server, path):
    assert get(server, path)[0] == 404


def test_answers_only_to_its_own_names(server):
    assert get(server, "/", Host="localhost:8000")[0] == 200
    assert get(server, "/", Host="elsewhere.invalid")[0] == 403


def test_a_reload_always_gets_the_file_as_it_is_now(server):
    headers = get(server, "/")[2]
    assert headers["Cache-Control"] == "no-cache"
    assert get(server, "/", If_Modified_Since=headers["Last-Modified"])[0] == 200


def test_the_default_is_the_built_site_or_else_this_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["serve"]) == 1
    assert "no index.html" in capsys.readouterr().err
    for folder in (tmp_path, tmp_path / "build/web"):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "index.html").touch()
        assert site_folder(None).samefile(folder)


def test_mistakes_are_named(tmp_path, capsys):
    assert main(["serve", str(tmp_path / "nowhere")]) == 1
    assert "nowhere is not a folder" in capsys.readouterr().err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", str(tmp_path), "--port", str(taken.getsockname()[1])]) == 1
    assert "choose another with --port" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["serve", "--port", "70000"])
    assert "0 to 65535" in capsys.readouterr().err
