"""What all the games promise to a host."""

import ast
import json
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from support.effort import scaled
from support.playing import hold, masher, press, run

from carom import demos
from carom.debug import to_svg
from carom.demos import Input

COUNTS = {"swarm": 60, "pinball": 20, "survivors": 30}
every_game = pytest.mark.parametrize("name", demos.NAMES)


def small(name, **options):
    return demos.create(name, count=COUNTS.get(name), **options)


def poses(game):
    return [(collider.x, collider.y, collider.angle) for collider in game.world]


@every_game
def test_the_seed_decides_the_game_and_the_index_does_not(name):
    endings = []
    for index in demos.INDEXES:
        game = small(name, seed=5, index=index)
        for _ in range(scaled(300, 6)):
            game.update()
        endings.append((game.score, poses(game)))
    assert all(ending == endings[0] for ending in endings)


def test_another_seed_is_another_game():
    assert poses(small("swarm", seed=1)) != poses(small("swarm", seed=2))


@every_game
@pytest.mark.parametrize("first", [press("left"), press("z"), press("enter"), Input(pointer=(9, 9), pointer_down=True)])
def test_it_plays_itself_until_someone_plays(name, first):
    game = small(name)
    for keys in (Input(), Input(pointer=(100, 100)), press("o"), press("left alt"), press("tab")):
        game.update(keys)
    assert game.self_playing
    game.score = 12345
    game.update(first)
    assert not game.self_playing
    assert game.best == game.score < 12345


@every_game
def test_a_seed_repeats_a_persons_games_whenever_they_take_over(name):
    endings = []
    for waited in (0, scaled(203, 7)):
        game, keys = small(name, seed=5), masher(3, ("left", "right", "up", "down", "space"))
        run(game, waited)
        for first in ("z", "r"):
            game.update(press(first))
            for _ in range(scaled(150, 15)):
                game.update(next(keys))
            endings.append((game.score, poses(game)))
    assert endings[:2] == endings[2:]


@every_game
def test_any_keys_leave_a_game_that_draws_and_reports(name):
    game = small(name)
    keys = masher(1, sorted(game.keys - {"+", "=", "m"}), change=0.1)
    for frame in range(scaled(600, 20)):
        game.update(next(keys))
        if frame % 60 == 0:
            assert len(ET.fromstring(to_svg(game.draw())).findall(".//{*}text")) >= 2
    assert json.loads(json.dumps(game.status())) == game.status()
    assert game.status()["frame"] == scaled(600, 20)


@every_game
@pytest.mark.parametrize(("key", "setting"), [("o", "overlay"), ("b", "show_bounds"), ("g", "show_cells")])
def test_an_overlay_key_toggles_its_overlay(name, key, setting):
    game = small(name)
    game.update(press(key))
    game.update(hold(key))
    assert getattr(game, setting)
    with_it = len(game.draw())
    setattr(game, setting, False)
    assert len(game.draw()) < with_it


def test_keys_change_the_count_the_index_and_the_schedule():
    game = demos.create("swarm", count=150)
    for key, count in (("=", 300), ("-", 100), ("-", 100)):
        game.update(press(key))
        assert (game.count, len(game.world)) == (count, count + 2)
    for index in ("grid", "quadtree", "brute"):
        game.update(press("i"))
        assert game.world.stats.index == index
    game.update(press("t"))
    assert game.world.schedule is not None


@pytest.mark.parametrize(("setting", "value"), [("count", 30), ("index", "brute"), ("schedule", True)])
def test_the_monitor_starts_afresh_when_a_setting_changes(setting, value):
    game = small("swarm")
    for frames in (2, 4):  # the second time, the value is no change
        game.update()
        setattr(game, setting, value)
        game.update()
        assert len(game.monitor) == frames - 1


@every_game
def test_on_a_phone_the_text_is_large_and_asks_for_no_key(name):
    game = small(name)
    game.touch_screen, game.smallest_text = True, 30
    game.update()
    texts = ET.fromstring(to_svg(game.draw())).findall(".//{*}text")
    assert min(float(text.get("font-size")) for text in texts) >= 30
    assert "Touch to play" in [text.text for text in texts]
    assert not any("key" in text.text for text in texts)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("tetris", {}, f"one of {', '.join(demos.NAMES)}, not 'tetris'"),
        ("swarm", {"index": "tree"}, "one of auto, grid, quadtree, brute, not 'tree'"),
        ("swarm", {"count": 0}, "from 1 to 100,000, not 0"),
        ("pinball", {"count": 2.5}, "whole number"),
        ("platformer", {"count": 3}, "platformer has no count"),
    ],
)
def test_bad_settings_are_explained(name, options, message):
    with pytest.raises(ValueError, match=message):
        demos.create(name, **options)


OTHERS = ("_replace", "__module__")  # Python's own names


def test_the_games_use_only_the_public_interface():
    for path in Path(demos.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level != 1 and node.module != "__future__":
                assert not any(part.startswith("_") for part in node.module.split(".")), path
            elif isinstance(node, ast.Attribute) and node.attr.startswith("_") and node.attr not in OTHERS:
                assert ast.unparse(node.value) in ("self", "super()"), (path, node.lineno)
