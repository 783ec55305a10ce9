"""A site's two kinds of archive, and its checksums. The same files always give the same bytes."""

import gzip
import io
import json
import zipfile
import zlib
from typing import TypeAlias

Files: TypeAlias = dict[str, bytes]  # by path, with forward slashes


def checksum(content: bytes) -> str:
    """Return what tells one version of a file from another. `runtime/checksum.js` works it out in the page."""
    return f"{len(content):08x}{zlib.crc32(content):08x}"


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def bundled(files: Files) -> bytes:
    """Return what `carom.js` unpacks: one gzip stream of a JSON line of paths and sizes, and then the contents.

    It is smaller than a zip, and the browser can inflate it while Python is still being compiled.
    """
    index = json.dumps([[path, len(content)] for path, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)
