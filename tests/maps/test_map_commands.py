"""`carom level` and `carom trace`."""

import json
from xml.etree import ElementTree

import pytest
from map_files import FIXTURES, box, objects, polygon, properties, write_map

import carom
from carom._commands import trace
from carom.cli import main

CAVE = FIXTURES / "cave.tmx"


@pytest.fixture
def run(capsys):
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


def test_level_lists_each_layer_and_draws_it(run):
    status, out, _ = run("level", CAVE, "--solid", "ground")
    assert status == 0
    assert "320 by 160 pixels, 17 shapes in 3 layers" in out
    assert "# 'ground' (tiles): 6 AABB, 4 Polygon" in out
    assert "1 with name 'exit', type 'door'" in out
    assert f"|{'#' * 76}|" in out


def test_level_as_json(run):
    (layer,) = json.loads(run("level", CAVE, "--layers", "props", "--json")[1])["layers"]
    boulder = layer["items"][1]
    assert (layer["name"], layer["groups"], boulder["name"]) == ("décor", ["props"], "boulder")
    assert boulder["shape"] == {"kind": "Circle", "center": [220, 116], "radius": 12}
    assert boulder["bounds"] == [208, 104, 232, 128]


@pytest.mark.parametrize("name", ["keep.ldtk", "keep.json"])
def test_level_reads_an_ldtk_project(run, tmp_path, name):
    (tmp_path / name).write_bytes((FIXTURES / "keep.ldtk").read_bytes())
    status, out, _ = run("level", tmp_path / name)
    assert status == 0
    assert "level 'Hall': 64 by 48 pixels, 5 shapes in 3 layers" in out
    assert "1 with type 'ladder', properties {'value': 2}" in out
    assert "pick one with --level: 'Hall', 'Cellar'" in out


def test_level_takes_a_tiled_project(run, tmp_path):
    door = {"type": "class", "name": "door", "members": [{"name": "locked", "type": "bool", "value": True}]}
    (project := tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": [door]}))
    assert "type 'door', properties {'locked': True" in run("level", CAVE, "--project", project)[1]
    assert "this is not one" in run("level", FIXTURES / "keep.ldtk", "--project", project)[2]
    project.write_text('{"name": "package"}')
    assert "not a Tiled project" in run("level", CAVE, "--project", project)[2]


def test_level_picks_an_ldtk_level(run):
    found = json.loads(run("level", FIXTURES / "keep.ldtk", "--level", "Cellar", "--json")[1])
    assert (found["name"], found["levels"]) == ("Cellar", ["Hall", "Cellar"])
    assert (found["id"], found["position"], found["neighbours"]) == ("cellar-iid", [0, 0], {})
    assert found["layers"][1]["items"][0]["bounds"] == [10, 6.5, 16, 9.5]
    assert "did you mean 'Hall'?" in run("level", FIXTURES / "keep.ldtk", "--level", "hall")[2]
    assert "--level picks a level of an LDtk project" in run("level", CAVE, "--level", "Hall")[2]


def test_warnings_stay_out_of_the_json(run, tmp_path):
    bow = polygon((0, 0), (4, 4), (4, 0), (0, 4))
    _, out, err = run("level", write_map(tmp_path, objects(bow, box(0, 0, 1, 1, properties(far=1e999)))), "--json")
    first, second = json.loads(out)["layers"][0]["items"]
    assert (first["shape"]["kind"], second["properties"]) == ("Compound", {"far": "Infinity"})
    assert "warning:" in err and "crosses itself" in err


def test_a_layer_name_stays_text_in_svg(run, tmp_path):
    run("level", write_map(tmp_path, objects(box(0, 0, 9, 9), name="&lt;b&gt;")), "--save", tmp_path / "new" / "a.svg")
    assert [text.text for text in ElementTree.parse(tmp_path / "new" / "a.svg").findall(".//{*}text")] == [
        "<b>: 1 shape"
    ]


@pytest.mark.parametrize("content", [[], [objects(box(5, 5, 0, 0))], [objects(box(0, 0, 1e9, 1))]])
def test_levels_with_odd_extents_are_drawn(run, tmp_path, content):
    path = write_map(tmp_path, *content, width=0, height=0)
    assert run("level", path)[0] == run("level", path, "--save", tmp_path / "a.svg")[0] == 0


def test_a_fault_is_one_line(run):
    status, out, err = run("level", CAVE, "--solid", "grund")
    assert (status, out) == (1, "")
    assert "did you mean 'ground'?" in err.splitlines()[-1]


@pytest.fixture
def sprite(tmp_path):
    pygame = pytest.importorskip("pygame")
    surface = pygame.Surface((8, 6), depth=24)
    surface.fill((255, 0, 255))
    surface.fill((0, 200, 0), (2, 1, 5, 4))
    pygame.image.save(surface, tmp_path / "block.png")
    return tmp_path / "block.png"


def test_trace_prints_python_and_draws_over_the_sprite(run, sprite):
    saved = sprite.with_name("traced.png")
    status, out, _ = run("trace", sprite, "--key", "#FF00FF", "--save", saved)
    assert (status, eval(out, vars(carom).copy())) == (0, carom.Polygon([(-2, -2), (3, -2), (3, 2), (-2, 2)]))
    picture = pytest.importorskip("pygame").image.load(saved)
    assert picture.get_at((360, 280))[:3] == pytest.approx((0, 200, 0), abs=4)
    assert picture.get_at((200, 280))[:3] == pytest.approx((255, 225, 77), abs=30)
    assert "--key" in run("trace", sprite)[2]


def test_trace_prints_a_shape_with_y_up(run, sprite):
    out = run("trace", sprite, "--key", "ff00ff", "--origin", "bottomleft", "--y-up")[1]
    assert eval(out, vars(carom).copy()).bounds == carom.AABB(2, 1, 5, 4)


def test_pillow_and_pygame_read_a_keyed_palette_alike(sprite):
    image = pytest.importorskip("PIL.Image").open(sprite).quantize(2)
    image.save(sprite, transparency=image.getpixel((0, 0)))
    with sprite.open("rb") as one, sprite.open("rb") as other:
        alphas = trace._with_pillow(one).rgba[3::4], trace._with_pygame(other, sprite.name).rgba[3::4]
    assert alphas[0] == alphas[1]
    assert alphas[0].count(255) == 20


def test_trace_refuses_clearly(run, sprite):
    assert "not an image" in run("trace", CAVE)[2]
    assert "none.png: No such file" in run("trace", sprite.with_name("none.png"))[2]
    assert "block.png: image has nothing to outline" in run("trace", sprite, "--threshold", "255")[2]
    before = sprite.read_bytes()
    for words in ("--save", sprite), ("--tolerance", "-1"), ("--key", "pink"):
        with pytest.raises(SystemExit):
            run("trace", sprite, *words)
    assert sprite.read_bytes() == before
