"""The file server behind `carom serve`."""

import os
import re
import socketserver
import sys
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import unquote, urlsplit

from .._browser import checks, game_bundle
from .._browser.archives import Files
from .._browser.selection import Selection

LOOPBACK = "127.0.0.1"
# The system's own table can lack these or have them wrong, and browsers refuse a module of the wrong type.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".py": "text/plain; charset=utf-8",
}
VERSIONED = re.compile(r"/runtime/[^/]+\?v=[0-9a-f]{16}$")  # the loader puts a file's hash in its address


class SiteServer(socketserver.ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, folder: Path, port: int) -> None:
        self.folder = folder.resolve()
        self.runtime: Path | None = None  # served as the folder's `runtime`
        self.warned: set[str] = set()
        super().__init__((LOOPBACK, port), SiteHandler)

    def warn(self, message: str) -> None:
        if message not in self.warned:
            self.warned.add(message)
            print(message, file=sys.stderr, flush=True)

    def read_game(self) -> Files:
        game, left_out = Selection(self.folder).read()
        for warning in checks.doubtful_names(game, left_out):
            self.warn(warning)
        return game

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reload drops the downloads under way
            super().handle_error(request, client_address)


class SiteHandler(SimpleHTTPRequestHandler):
    extensions_map = MEDIA_TYPES
    versioned = False

    def __init__(self, request: Any, client_address: Any, server: SiteServer) -> None:
        self.site, self.folder, self.runtime = server, server.folder, server.runtime
        super().__init__(request, client_address, server, directory=str(server.folder))

    def send_head(self) -> BytesIO | BinaryIO | None:
        # Another site can point its own name at this machine, but cannot forge the Host header.
        if self.headers.get("Host", LOOPBACK).partition(":")[0].lower() not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open this site as {LOOPBACK} or localhost")
            return None
        try:
            content = self.runtime_file(urlsplit(self.path).path.removeprefix("/"))
            if content is None and not self.is_published():
                self.send_error(HTTPStatus.NOT_FOUND)
                return None
        except OSError as error:  # such as a mistake in the game's settings
            self.site.warn(str(error))
            self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))
            return None
        if content is not None:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", self.guess_type(urlsplit(self.path).path))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return BytesIO(content)
        # Dates count whole seconds, so a file edited just after it was served would pass as unchanged.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def is_published(self) -> bool:
        """Return whether a host would have the file that is asked for. If only this machine has it, say why."""
        # On Windows a part can hold a backslash or a drive. `translate_path` would skip it, and serve what is left.
        if any(os.path.dirname(part) for part in unquote(re.split("[?#]", self.path)[0]).split("/")):
            return False
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if os.path.isdir(file) else file
        path = file.relative_to(self.folder).as_posix()
        if (spelt := spelling(self.folder, path)) is None:
            return False
        if spelt != path:
            self.site.warn(f"The page asked for {path}, {checks.absence(path, {spelt: b''}, {})}.")
            return False
        if self.runtime and (reason := Selection(self.folder).reason(path)):
            self.site.warn(f"The page asked for {path}, {checks.absence(path, {}, {path: reason})}.")
            return False
        target = Path(os.path.realpath(file))
        inside = target.is_file() and target.is_relative_to(self.folder)
        return inside and not any(part.startswith(".") for part in target.relative_to(self.folder).parts)

    def runtime_file(self, path: str) -> bytes | None:
        """Return a file of the runtime. The game is bundled anew each time, so that a reload shows every edit."""
        if self.runtime is None:
            return None
        if path in (game_bundle.MANIFEST, game_bundle.BUNDLE, game_bundle.NUMPY):
            return game_bundle.runtime_files(self.site.read_game(), self.runtime).get(path)
        return next((file.read_bytes() for file in self.runtime.iterdir() if path == f"runtime/{file.name}"), None)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=31536000, immutable" if self.versioned else "no-cache")
        super().end_headers()

    def send_response(self, code: int, message: str | None = None) -> None:
        self.versioned = code == HTTPStatus.OK and bool(VERSIONED.search(self.path))
        super().send_response(code, message)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        if isinstance(code, int) and code >= HTTPStatus.BAD_REQUEST:
            super().log_request(code, size)

    def log_error(self, format: str, *args: Any) -> None:
        """Says nothing, since `log_request` reports the same failure with its address."""


def spelling(folder: Path, path: str) -> str | None:
    """Return a path in the case that it has on the disk, or None if no case of it is there."""
    place = folder
    for part in path.split("/"):
        names = os.listdir(place) if os.path.isdir(place) else []
        name = part if part in names else next((name for name in names if name.lower() == part.lower()), None)
        if name is None:
            return None
        place /= name
    return place.relative_to(folder).as_posix()
