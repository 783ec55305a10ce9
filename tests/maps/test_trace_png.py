"""carom.trace of a PNG file, against Pillow's decoder."""

import io
import random
import struct
import zlib

import pytest

import carom
from carom._trace import png

Image = pytest.importorskip("PIL.Image")
FORMATS = [
    (0, 1),
    (0, 2),
    (0, 4),
    (0, 8),
    (2, 8),
    (2, 16),
    (3, 1),
    (3, 2),
    (3, 4),
    (3, 8),
    (4, 8),
    (4, 16),
    (6, 8),
    (6, 16),
]


def file_of(width, height, depth, kind, interlaced, lines, **extra):
    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced)
    data = zlib.compress(lines)
    chunks = [("IHDR", header), *extra.items(), ("IDAT", data[:5]), ("IDAT", data[5:]), ("IEND", b"")]
    tagged = [tag.encode() + content for tag, content in chunks]
    return png.SIGNATURE + b"".join(struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in tagged)


@pytest.mark.parametrize("interlaced", [0, 1])
@pytest.mark.parametrize(("kind", "depth"), FORMATS)
def test_every_format_and_filter_is_read_as_pillow_reads_it(kind, depth, interlaced):
    rng = random.Random(100 * kind + depth)
    for width, height in [(1, 1), (3, 2), (8, 8), (13, 17)]:
        lines = b""
        for left, top, across, down in png.ADAM7 if interlaced else [(0, 0, 1, 1)]:
            size = (len(range(left, width, across)) * depth * png.CHANNELS[kind] + 7) // 8
            lines += b"".join(bytes([rng.randrange(5)]) + rng.randbytes(size) for _ in range(top, height, down) if size)
        palette = {"PLTE": bytes(3 * 2**depth), "tRNS": rng.randbytes(2**depth - 1)} if kind == 3 else {}
        data = file_of(width, height, depth, kind, interlaced, lines, **palette)
        image = Image.open(io.BytesIO(data))
        expected = image.convert("L") if kind == 0 else image.convert("RGBA").getchannel("A")
        assert png.read(data, "image") == (width, height, expected.tobytes())


@pytest.mark.parametrize(("mode", "clear", "ink"), [("RGB", (255, 0, 255), (255, 0, 0)), ("L", 200, 3), ("P", 1, 0)])
def test_a_path_or_bytes_give_the_shape_that_pillows_image_gives(tmp_path, mode, clear, ink):
    image, path = Image.new(mode, (9, 7), clear), tmp_path / "é.png"
    if mode == "P":
        image.putpalette(range(6))
    image.paste(ink, (1, 2, 5, 6))
    image.save(path, transparency=clear)
    with Image.open(path) as opened:
        expected = carom.trace(opened)
    assert expected.area == 16
    assert carom.trace(path) == carom.trace(str(path)) == carom.trace(path.read_bytes()) == expected


def test_sixteen_bit_grey_is_a_mask_or_has_a_key():
    line = b"\0" + struct.pack(">3H", 0, 0x0100, 0xFFFF)
    assert png.read(file_of(3, 1, 16, 0, 0, line), "image")[2] == bytes([0, 0, 255])
    assert png.read(file_of(3, 1, 16, 0, 0, line, tRNS=b"\1\0"), "image")[2] == bytes([255, 0, 255])


def test_a_bad_file_is_named(tmp_path):
    good = file_of(2, 1, 8, 0, 0, b"\0\xff\xff")
    damaged = [good[:at] for at in range(8, len(good))] + [good[:-20] + b"\xff" + good[-19:]]
    damaged += [file_of(2, 1, 8, 0, 0, b"\0\xff"), file_of(2, 1, 8, 0, 0, b"\5\0\0"), file_of(2, 1, 3, 0, 0, b"\0\0")]
    cases = [(b"GIF89a", "not a PNG"), (file_of(9999, 9999, 8, 0, 0, b""), "9999 by 9999")]
    for data, message in cases + [(data, "damaged") for data in damaged]:
        (tmp_path / "a.png").write_bytes(data)
        with pytest.raises(ValueError, match=f"a.png.* {message}"):
            carom.trace(tmp_path / "a.png")
