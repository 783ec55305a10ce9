"""Reads how opaque each pixel of a PNG is. A page has no Pillow, and a browser decodes pictures only asynchronously."""

import struct
import zlib

SIGNATURE = b"\x89PNG\r\n\x1a\n"
MOST_PIXELS = 4096 * 4096
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
# The left, top and two strides of each pass of an interlaced image.
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))


def read(data: bytes, name: str) -> tuple[int, int, bytes]:
    """Return the width, the height and each pixel's alpha. A grey image with no transparency is itself a mask."""
    if not data.startswith(SIGNATURE):
        raise ValueError(f"{name} is not a PNG; save it as one, or load it with pygame.image.load or PIL.Image.open")
    try:
        chunks = _chunks(data)
        width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
        if width * height <= MOST_PIXELS:
            return width, height, _levels(chunks, width, height, depth, kind, interlaced)
    except (LookupError, ValueError, struct.error, zlib.error) as error:
        raise ValueError(f"{name} is a damaged PNG; save it again") from error
    raise ValueError(f"{name} has {width} by {height} pixels, and the limit is {MOST_PIXELS:,} in all; scale it down")


def _chunks(data: bytes) -> dict[bytes, bytearray]:
    chunks: dict[bytes, bytearray] = {}
    at = len(SIGNATURE)
    while b"IEND" not in chunks:
        size, tag = struct.unpack_from(">I4s", data, at)
        end = at + 8 + size
        if struct.unpack_from(">I", data, end)[0] != zlib.crc32(data[at + 4 : end]):
            raise ValueError("wrong checksum")
        chunks.setdefault(tag, bytearray()).extend(data[at + 8 : end])
        at = end + 4
    return chunks


def _levels(chunks: dict[bytes, bytearray], width: int, height: int, depth: int, kind: int, interlaced: int) -> bytes:
    if depth not in (8, 16, *((1, 2, 4) if CHANNELS[kind] == 1 else ())) or not (width and height):
        raise ValueError("wrong header")
    bits, stream = depth * CHANNELS[kind], zlib.decompressobj()
    step = max(bits // 8, 1)
    data = stream.decompress(chunks[b"IDAT"], (width * step + 2) * height + 8)
    levels, at = bytearray(width * height), 0
    for left, top, across, down in ADAM7 if interlaced else ((0, 0, 1, 1),):
        count = len(range(left, width, across))
        size = (count * bits + 7) // 8
        above = bytearray(size)
        for y in range(top, height if count else 0, down):
            line, method = data[at + 1 : at + 1 + size], data[at]
            if len(line) < size:
                raise ValueError("too short")
            if kind in (GREY_ALPHA, RGBA):  # each byte of a pixel is filtered apart, so the colours can be skipped
                row = above = _unfiltered(method, line[step - depth // 8 :: step], above, 1)
            else:
                above = _unfiltered(method, line, above, step)
                row = _keyed(above, count, depth, kind, chunks.get(b"tRNS"))
            levels[y * width + left : (y + 1) * width : across] = row
            at += 1 + size
    return bytes(levels)


def _unfiltered(method: int, line: bytes, above: bytearray, step: int) -> bytearray:
    row = bytearray(line)
    for at in range(len(row) if method else 0):
        left, up, corner = (row[at - step], above[at], above[at - step]) if at >= step else (0, above[at], 0)
        if method == 4:  # Paeth's: the neighbour that is nearest to left + up - corner
            a, b, c = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
            guess = left if a <= b and a <= c else up if b <= c else corner
        else:
            guess = (left, up, (left + up) // 2)[method - 1]
        row[at] = (row[at] + guess) & 255
    return row


def _keyed(row: bytearray, count: int, depth: int, kind: int, key: bytearray | None) -> bytearray:
    """Return the levels of a row that has no alpha channel. `key` is its clear colour, or its palette's alphas."""
    most = 2**depth - 1
    if depth == 16:
        samples = list(struct.unpack(f">{len(row) // 2}H", row))
    else:
        samples = [byte >> shift & most for byte in row for shift in range(8 - depth, -1, -depth)]
    del samples[count * CHANNELS[kind] :]
    if kind == PALETTE:
        return bytearray(samples).translate((key or bytearray()).ljust(256, b"\xff"))
    if key is None:
        return bytearray(sample * 255 // most for sample in samples) if kind == GREY else bytearray(b"\xff" * count)
    size = CHANNELS[kind]
    clear = list(struct.unpack(f">{size}H", key))
    return bytearray(255 * (samples[at : at + size] != clear) for at in range(0, len(samples), size))
