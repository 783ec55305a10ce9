"""A static host for the tests: it lets browsers cache for an hour, counts what it sends, and can serve faults."""

import itertools
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePath
from urllib.parse import unquote, urlsplit

from carom._commands._server import MEDIA_TYPES

ONLY_THIS_HOST = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"


class Site:
    """`faults` maps a path to a status, to other content, or to an `Event` that the answer waits for."""

    def __init__(self, address, folder, faults):
        self.address, self.folder, self.faults, self.sent, self.lifetime = address, folder, faults, {}, 3600


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.sites, self.numbers = {}, itertools.count()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def publish(self, folder, faults=None):
        """Serves a folder under a new sub-path, so that nothing of it is cached yet and an absolute link fails."""
        name = f"my game {next(self.numbers)}"
        self.sites[name] = Site(
            f"http://127.0.0.1:{self.server_port}/{name.replace(' ', '%20')}/", folder, faults or {}
        )
        return self.sites[name]

    def handle_error(self, request, client_address):
        """A page that fails drops its other downloads."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # Chromium ignores the ETag of an older one

    def do_GET(self):
        name, _, path = unquote(urlsplit(self.path).path)[1:].partition("/")
        path += "index.html" if not path or path.endswith("/") else ""
        if (site := self.server.sites.get(name)) is None:
            return self.send_error(404)
        content = site.faults.get(path)
        if isinstance(content, threading.Event):
            content = content.wait(120) and None
        if content is None:
            content = (site.folder / path).read_bytes() if (site.folder / path).is_file() else 404
        if content == 0:  # the connection drops
            self.close_connection = True
            return None
        if isinstance(content, int):
            return self.send_error(content)
        tag = f'"{hash(content)}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(304 if unchanged else 200)
        self.send_header("Content-Type", MEDIA_TYPES.get(PurePath(path).suffix, "application/octet-stream"))
        self.send_header("Cache-Control", f"max-age={site.lifetime}")
        self.send_header("Content-Security-Policy", ONLY_THIS_HOST)
        self.send_header("ETag", tag)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if not unchanged:
            site.sent[path] = content
            self.wfile.write(content)

    def log_message(self, *_):
        pass
