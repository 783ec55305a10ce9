"""The page on a phone, upright and on its side."""

import pytest
import screens
from browsers import SIDEWAYS, UPRIGHT

from carom import demos

TOUCH = True
either_way = pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])


def button(tab, key):
    return tab.place(f".pad [name={key}]")


@either_way
@pytest.mark.parametrize("demo", demos.NAMES)
def test_a_demo_fits_with_a_button_for_each_key(tab, demo, size):
    tab.resize(*size)
    assert "Touch to play" in screens.check_game(tab, demo)
    left, right = demos.create(demo)._thumbs()
    assert sorted(left + right) == sorted(control.key for control in demos._game_class(demo).controls if control.touch)
    for key in left + right:
        box = tab.box(f".pad [name={key}]")
        assert tab.in_view(f".pad [name={key}]")
        assert min(box["width"], box["height"]) >= 44
        assert (box["right"] < size[0] / 2) == (key in left)
    assert all(tab.in_view(f"[data-demo={name}]") for name in demos.NAMES)
    tab.touch(button(tab, left[0]))
    tab.until(lambda now: not now["self_playing"])


@either_way
def test_the_playground_fits_and_nothing_traps_scrolling(tab, size):
    tab.resize(*size)
    tab.choose("space-defense")
    screens.check_playground(tab)
    screens.check_scrolling(tab)


@either_way
def test_the_score_and_the_overlay_leave_the_game_in_view(tab, size):
    tab.resize(*size)
    tab.choose("survivors")
    tab.js("$('[name=overlay]').click()")
    started = tab.until(lambda now: now["overlay"])["frame"]
    tab.until(lambda now: now["frame"] > started + 4)
    tab.photograph("survivors-overlay")
    height = tab.js("$('#game').height")
    assert all(text["box"][3] < height / 7 for text in tab.js(screens.RECORD_TEXT, "#game"))
    tab.js("$('[name=overlay]').click()")  # the setting outlasts the demo
    tab.until(lambda now: not now["overlay"])


def test_one_thumb_moves_while_the_other_acts(tab):
    tab.choose("space-defense")
    tab.touch(button(tab, "right"), button(tab, "space"))
    before = tab.until(lambda now: not now["self_playing"])
    tab.until(lambda now: now["shots"] >= before["shots"] + 3 and now["aim"] > before["aim"] + 0.5)


@either_way
def test_each_thumb_works_its_own_flipper(tab, size):
    tab.resize(*size)
    tab.choose("pinball")
    assert button(tab, "left")[0] < button(tab, "space")[0] + 1 <= button(tab, "right")[0] + 1
    for left, right in [
        (button(tab, "left"), button(tab, "right")),
        (tab.place("#game", 0.2), tab.place("#game", 0.8)),
    ]:
        tab.touch(right)
        tab.until(lambda now: (now["left_flipper"], now["right_flipper"], now["self_playing"]) == (0, 1, False))
        tab.touch(right, left)
        raised = tab.until(lambda now: (now["left_flipper"], now["right_flipper"]) == (1, 1))
        tab.touch()
        assert tab.until(lambda now: now["left_flipper"] == now["right_flipper"] == 0)["frame"] < raised["frame"] + 400


def test_a_thumb_that_slides_from_right_onto_left_turns_the_player(tab):
    tab.choose("platformer")
    tab.touch(button(tab, "right"))
    tab.until(lambda now: not now["self_playing"] and now["x"] > 130)
    tab.touch(button(tab, "left"))
    turned = tab.status()
    tab.until(lambda now: now["x"] < turned["x"] - 20)
    assert tab.js("[...document.querySelectorAll('.held')].map((held) => held.name)") == ["left"]


def test_a_corner_of_the_cross_holds_two_directions(tab):
    tab.choose("swarm")
    tab.touch(tab.place(".cross", 0.85, 0.15))
    tab.until(lambda now: not now["self_playing"] and now["probe_x"] > 520 and now["probe_y"] < 260)


def test_a_finger_drags_the_probe_and_not_the_page(tab):
    tab.choose("swarm")
    tab.touch(tab.place("#game", 0.5, 0.9))
    tab.touch(tab.place("#game", 0.75, 0.25))
    tab.until(lambda now: (now["probe_x"], now["probe_y"]) == pytest.approx((720, 150), abs=8))
    assert tab.js("scrollY") == 0


def test_settings_and_monitor_are_right_while_the_game_is_out_of_view(tab):
    tab.resize(*SIDEWAYS)
    tab.choose("swarm")
    tab.scroll_to("#monitor")
    tab.select("count", 300)
    tab.until_text("[data-show=colliders]", lambda text: text == "302")  # it plays on, for the monitor's sake

    tab.js("scrollTo(0, 0)")
    tab.frames(3)
    tab.touch(button(tab, "left"))
    tab.touch()
    tab.until_text("#notice", lambda text: not text)
    tab.scroll_to("#monitor")
    tab.until(bool, lambda: tab.js("!$('#paused').hidden"))
    paused = tab.status()["frame"]
    tab.select("count", 100)
    tab.js("$('#keys [name=i]').click()")
    now = tab.until(lambda now: (now["colliders"], now["index"]) == (102, "grid"))
    tab.frames(10)
    assert tab.status()["frame"] == now["frame"] <= paused + 2
    assert tab.js("[...document.querySelectorAll('[data-show]')].every((cell) => cell.textContent === '–')")
    tab.photograph("paused")


def test_a_long_unknown_demo_is_explained_as_text_and_does_not_widen_the_page(tab):
    tab.js("history.pushState(null, '', given[0]), dispatchEvent(new Event('popstate'))", "?demo=<b>" + "W" * 500)
    tab.until_text("#complaint", lambda text: "no demo “<b>WWW" in text)
    assert tab.status()["name"] == demos.NAMES[0]
    assert tab.js("document.documentElement.scrollWidth") <= UPRIGHT[0]


def test_a_finger_drags_a_shape_in_the_playground(tab):
    tab.scroll_to("#board")
    tab.touch(tab.place("#board", 130 / 640, 270 / 440))
    tab.touch(tab.place("#board", 460 / 640, 190 / 440))
    tab.until_text("#answers", lambda answers: "# True" in answers)
