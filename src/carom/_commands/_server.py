"""The file server behind `carom serve`."""

import socketserver
import sys
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

LOOPBACK = "127.0.0.1"
# The system's own table can lack these or have them wrong, and browsers refuse a module of the wrong type.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".py": "text/plain; charset=utf-8",
}


class SiteServer(socketserver.ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, folder: Path, port: int) -> None:
        self.folder = folder.resolve()
        super().__init__((LOOPBACK, port), SiteHandler)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reload drops the downloads under way
            super().handle_error(request, client_address)


class SiteHandler(SimpleHTTPRequestHandler):
    extensions_map = MEDIA_TYPES

    def __init__(self, request: Any, client_address: Any, server: SiteServer) -> None:
        self.folder = server.folder
        super().__init__(request, client_address, server, directory=str(server.folder))

    def send_head(self) -> BytesIO | BinaryIO | None:
        # Another site can point its own name at this machine, but cannot forge the Host header.
        if self.headers.get("Host", LOOPBACK).partition(":")[0].lower() not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open this site as {LOOPBACK} or localhost")
            return None
        if not self.is_public(Path(self.translate_path(self.path))):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        # Dates count whole seconds, so a file edited just after it was served would pass as unchanged.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def is_public(self, path: Path) -> bool:
        """True for a file that is inside the folder once links are followed, and is not hidden."""
        try:
            file = (path / "index.html" if path.is_dir() else path).resolve(strict=True)
            return file.is_file() and not any(part.startswith(".") for part in file.relative_to(self.folder).parts)
        except (OSError, RuntimeError, ValueError):
            return False

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        if isinstance(code, int) and code >= HTTPStatus.BAD_REQUEST:
            super().log_request(code, size)

    def log_error(self, format: str, *args: Any) -> None:
        """Says nothing, since `log_request` reports the same failure with its address."""
