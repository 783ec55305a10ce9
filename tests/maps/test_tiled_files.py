"""Files as people save them, and files that have to be refused."""

import base64
import os
import shutil
import sys
import unicodedata
import zlib

import pytest
from map_files import FIXTURES, box, layer, objects, polygon, tag, tile, tileset, write_map

from carom import LevelError, tiled
from carom._levels import limits


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES, tmp_path / "niveaux d'été")


def resave(folder, encoding, change=str):
    for path in folder.rglob("*.t*"):
        path.write_bytes(change(path.read_text("utf-8")).encode(encoding))


def assert_is_the_cave(path):
    assert tiled.load(path, solid="ground").layers == tiled.load(FIXTURES / "cave.tmx", solid="ground").layers


@pytest.mark.parametrize("name", ["cave.tmx", "cave.tmj"])
@pytest.mark.parametrize(
    ("encoding", "change"),
    [
        *(
            (encoding, lambda text: text.replace("UTF-8", "UTF-16"))
            for encoding in ("utf-16", "utf-16-le", "utf-16-be")
        ),
        ("utf-8-sig", str),
        ("utf-8", lambda text: text.replace("\n", "\r\n")),
        ("utf-8", lambda text: text.replace("\n", "\r")),
        ("utf-8", lambda text: f"\n \n{text}\n\x1a"),
        ("utf-8", lambda text: text.replace('"parts/', '"parts\\').replace("parts\\/", "parts\\\\")),
        ("utf-8", lambda text: text.replace("parts", "./Parts").replace("stone.", "STONE.").replace(".tx", ".TX")),
        ("utf-8", lambda text: text.replace("parts", "gone/../parts")),
        ("utf-8", lambda text: text.replace("<map ", '<!DOCTYPE map SYSTEM "map.dtd"><!-- old --><map ')),
    ],
)
def test_ways_of_saving(folder, name, encoding, change):
    resave(folder, encoding, change)
    assert_is_the_cave(folder / name)


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "windows-1252", "macintosh"])
def test_declared_encodings(folder, encoding):
    resave(folder, encoding, lambda text: text.replace("UTF-8", encoding))
    assert_is_the_cave(folder / "cave.tmx")


@pytest.mark.parametrize("name", ["cave.tmx", "cave.tmj"])
def test_an_undeclared_windows_code_page_is_refused(folder, name):
    resave(folder, "cp1252")
    with pytest.raises(LevelError, match=f"{name}.* is not valid UTF-8; save it as UTF-8"):
        tiled.load(folder / name)


def test_names_of_files(folder):
    (folder / "parts").rename(folder / unicodedata.normalize("NFD", "pièces détachées"))
    resave(folder, "utf-8", lambda text: text.replace("parts", "pièces détachées"))
    assert_is_the_cave((folder / "cave.tmx").rename(folder / "CAVE.TMX"))
    assert_is_the_cave(str((folder / "cave.tmj").rename(folder / "cave.JSON")))


def test_a_path_from_another_computer_is_not_guessed_at(folder):
    path = write_map(folder / "parts", tag("tileset", firstgid=1, source="D:\\game\\stone.tsx"), layer([[3]]))
    with pytest.raises(LevelError, match=r"the tileset 'D:.*stone\.tsx' is missing"):
        tiled.load(path)


def data(text, width=2, height=1, **how):
    return tag("layer", tag("data", text, **how), name="ground", width=width, height=height)


def packed(raw, **sizes):
    return data(base64.b64encode(raw).decode(), encoding="base64", compression="zlib", **sizes)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (tag("tileset", source="lost.tsx"), r"line 2, tileset: the tileset 'lost.tsx' is missing; it should be at"),
        (objects(tag("object", template="lost.tx", id=3)), "object 3: the template 'lost.tx' is missing"),
        (tag("tileset", source="https://example.invalid/a.tsx"), "nothing is fetched"),
        (tag("tileset", source="\\\\example.invalid\\a.tsx"), "nothing is fetched"),
        (tag("tileset", source="."), "this is a folder"),
        (tag("tileset", source="map.tmx"), "this is a map, not a Tiled tileset"),
        (data("1,1,1", encoding="csv"), "layer 'ground': 2 by 1 cells need 2 tiles, but the data holds more"),
        (data("1," * 50, encoding="csv"), "holds more"),
        (data("1", encoding="csv"), "the data holds 1"),
        (data("1,x", encoding="csv"), "cell 1 holds 'x'"),
        (data("1,-1", encoding="csv"), "cell 1 holds '-1'"),
        (data("1,4294967296", encoding="csv"), "not a tile number"),
        (data("1,3", encoding="csv"), "tile 1 is in none of"),
        (data("AAAA!", encoding="base64"), "not valid base64"),
        (data("AAAA", encoding="base64"), "3 bytes long"),
        (data("", encoding="hex"), "encoding must be one of csv, base64, not 'hex'"),
        (data("", encoding="base64", compression="lzma"), "compression must be one of"),
        (packed(b"rubbish"), "compressed tile data is damaged"),
        (packed(zlib.compress(bytes(8))[:-2]), "cut short"),
        (packed(zlib.compress(bytes(10**6))), "holds more"),
        (packed(b"", width=10**5, height=10**5), "limit of 50,000,000 cells"),
        (objects(box("1,5", 0, 1, 1, id=2, name="door")), "object 2 'door': x must be a number.*'1,5'"),
        (objects(box(0, "nan", 1, 1)), "y must be a number"),
        (objects(box(0, 0, 1e30, 1)), "width must be a number within"),
        (objects(tag("object", tag("polygon", points="0,0 1"))), "two numbers such as 3,4, not '1'"),
        (tag("properties", tag("property", name="n", type="int", value="1.5")), "property 'n': value must be a whole"),
        ("<group>" * 200 + "</group>" * 200, "nested past the limit of 100"),
        (tileset(tile(0, box(1e11, 0, 1e11, 1)), firstgid=1) + layer([[1]]), "past the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_the_file_the_place_and_the_cause(tmp_path, content, words):
    path = write_map(tmp_path, tileset(firstgid=3), content)
    with pytest.raises(LevelError, match=words) as caught:
        tiled.load(path)
    assert str(path) in str(caught.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "this is an image"),
        (b"\xff\xd8\xff\xe0", "this is an image"),
        (b"\x1f\x8b\x08", "compressed archive"),
        (b"1,2,3", "neither XML nor"),
        (b"<html/>", "not a Tiled map"),
        (b'{"name": "package"}', "not a Tiled map"),
        (b'{"type": "world", "maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmj"}]}', "lists maps.*'a.tmx', 'b.tmj'"),
        (b'{"patterns": [{"regexp": "cave-.*"}]}', "lists maps.*the files that match 'cave-"),
        (b'{"jsonVersion": "1.5.3", "levels": []}', "carom.ldtk.load"),
        (b"<tileset/>", "this is a tileset"),
        (b"<map/>", "tilewidth is missing"),
        (b'<map orientation="round"/>', "orientation must be one of"),
        (b"\n<map>\n<layer>", "line 3, column 8: this is not valid XML"),
        (b'{"layers":\n[', "line 2, column 2: this is not valid JSON"),
        (b'{"layers":' + b"[" * 10**5, "nested past the limit"),
        (b'{"width":' + b"1" * 5000 + b"}", "too many digits"),
        (b'<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "entities"),
        (b'<!DOCTYPE map [<!ENTITY a SYSTEM "other.txt">]><map>&a;</map>', "entities"),
        (b'<?xml version="1.0" encoding="elvish"?><map/>', "unknown encoding: elvish"),
        (b'<?xml version="1.0" encoding="Shift_JIS"?><map/>', "multi-byte encodings are not supported.*as UTF-8"),
        (b'<?xml version="1.0" encoding="UTF-16"?><map/>', "encoding specified in XML declaration is incorrect"),
        ("<map/>".encode("utf-32"), "not saved as UTF-8"),
        (b'<?xml version="1.0" encoding="zlib"?><map/>', "not a text encoding"),
        (b"<map \x81/>", "line 1: the text at column 6 is not valid UTF-8"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_not_a_map(tmp_path, content, words):
    (tmp_path / "bad.tmx").write_bytes(content)
    with pytest.raises(LevelError, match=f"bad.tmx.*{words}"):
        tiled.load(tmp_path / "bad.tmx")


@pytest.mark.parametrize("name", ["cave.tmx", "cave.tmj", "parts/stone.tsx", "parts/crate.tj"])
def test_truncated_files(folder, name):
    whole = (folder / name).read_bytes().rstrip()
    for length in range(0, len(whole), 37):
        (folder / name).write_bytes(whole[:length])
        with pytest.raises(LevelError, match=name.rpartition("/")[2]):
            tiled.load(folder / ("cave.tmj" if name.endswith("j") else "cave.tmx"))


def test_a_missing_map(tmp_path):
    with pytest.raises(tiled.LevelError, match=r"none\.tmx: cannot read the file"):
        tiled.load(tmp_path / "none.tmx")


@pytest.mark.skipif(sys.platform in ("win32", "emscripten"), reason="needs a named pipe")
def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.tsx")
    with pytest.raises(LevelError, match="not a plain file"):
        tiled.load(write_map(tmp_path, tag("tileset", source="pipe.tsx")))


def test_cycles_and_long_chains_of_templates(tmp_path):
    for k in range(20):
        (tmp_path / f"{k}.tx").write_text(tag("template", tag("object", template=f"{min(k + 1, 19)}.tx")))
    with pytest.raises(LevelError, match=r"cycle: 19\.tx -> 19\.tx"):
        tiled.load(write_map(tmp_path, objects(tag("object", template="15.tx"))))
    with pytest.raises(LevelError, match="past the limit of 16"):
        tiled.load(write_map(tmp_path, objects(tag("object", template="0.tx"))))
    (tmp_path / "a.tsx").write_text(tileset(tile(0, tag("object", template="a.tx"))))
    (tmp_path / "a.tx").write_text(tag("template", tag("tileset", source="a.tsx"), tag("object", gid=1)))
    with pytest.raises(LevelError, match=r"cycle: a\.tsx -> a\.tx -> a\.tsx"):
        tiled.load(write_map(tmp_path, tag("tileset", source="a.tsx")))


@pytest.mark.parametrize("name", ["cave.tmx", "cave.tmj"])
@pytest.mark.parametrize(
    ("limit", "value"),
    [("BYTES", 2500), ("ELEMENTS", 9), ("SHAPES", 3), ("SHAPES", 8), ("CORNERS", 9), ("PROPERTIES", 1)],
)
def test_limits(monkeypatch, name, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(LevelError, match="the limit of"):
        tiled.load(FIXTURES / name)


def test_brackets_in_text_are_not_elements(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ELEMENTS", 9)
    (tmp_path / "a.tmj").write_text('{"tilewidth": 1, "tileheight": 1, "layers": [], "class": "\\"' + "[{" * 50 + '"}')
    assert len(tiled.load(tmp_path / "a.tmj").type) == 101


@pytest.mark.parametrize("limit", [2, 7])
def test_limits_on_mending(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, "CROSSINGS", limit)
    star = polygon((0, 0), (9, 0), (1, 5), (4, -3), (7, 5))
    with pytest.raises(LevelError, match="redraw this one"):
        tiled.load(write_map(tmp_path, objects(star, star)))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"layers": ["Ground"]}, LevelError, "layers names 'Ground'.*did you mean 'ground'.*'triggers'"),
        ({"solid": "triggers"}, LevelError, "no tile layer has that name; the tile layers are 'ground'$"),
        ({"layers": 3}, TypeError, "layers must be"),
        ({"solid": True}, TypeError, "solid must be"),
        ({"merge": "no"}, LevelError, "merge names 'no', but no tile layer"),
        ({"merge": None}, TypeError, "merge must be True, False or the names"),
        ({"merge": [1]}, TypeError, "merge must be"),
        ({"y_up": "yes"}, TypeError, "y_up must be"),
    ],
)
def test_bad_arguments(options, error, words):
    with pytest.raises(error, match=words):
        tiled.load(FIXTURES / "cave.tmx", **options)


def test_zstd_names_its_extra(tmp_path, monkeypatch):
    for module in "zstandard", "compression.zstd":
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(LevelError, match=r'pip install "carom\[zstd\]"'):
        tiled.load(write_map(tmp_path, data("AAAA", encoding="base64", compression="zstd")))
