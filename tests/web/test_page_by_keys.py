"""The page on a laptop: keyboard, mouse, menu and settings."""

import gzip

import pytest
import screens
from selenium.webdriver.common.keys import Keys

from carom import demos


def test_a_first_visit_downloads_at_most_6_mb_and_no_demo_needs_more(tab):
    for demo in demos.NAMES:
        tab.choose(demo)
    assert {"runtime/pyodide.asm.wasm", "runtime/carom.bin"} <= set(tab.site.sent)
    assert "runtime/python_stdlib.zip" not in tab.site.sent
    assert sum(len(gzip.compress(content, 6)) for content in tab.site.sent.values()) <= 6_000_000


def test_the_rest_of_the_standard_library_comes_at_its_first_import(tab):
    assert tab.python("__import__('asyncio').__file__").endswith(".pyc")
    assert tab.python("__import__('statistics').median([1, 5, 2])") == 2
    assert tab.python("'€'.encode('cp1252')[0]") == 128  # its package is there from the start
    assert tab.python("__import__('xml.dom.minidom').dom.minidom.parseString('<a/>').firstChild.tagName") == "a"
    assert "runtime/python_stdlib.zip" in tab.site.sent
    names = "__import__('zipfile').ZipFile('/lib/python_stdlib.zip').namelist()"
    modules = [name[:-3].removesuffix("/__init__") for name in tab.python(names) if name.endswith(".py")]
    top_level = [name for name in modules if "/" not in name]
    assert len(top_level) > 150
    assert tab.python(f"[n for n in {top_level} if not __import__('importlib.util').util.find_spec(n)]") == []


def test_it_runs_compiled_and_without_numpy(tab):
    assert tab.js("$('[data-build]').dataset.build") == "compiled"
    assert tab.python("__import__('importlib.util').util.find_spec('numpy')") is None
    assert tab.python("__import__('gc').isenabled()")


def test_the_menu_lists_every_demo_and_every_link_leads_somewhere(tab):
    listed = tab.js("[...$('#menu').children].map((link) => [link.dataset.demo, link.textContent])")
    assert listed == [[name, demos._game_class(name).title] for name in demos.NAMES]
    for demo in demos.NAMES:
        tab.choose(demo)
        assert f'"{demo}"' in tab.js("(await fetch($('#demo-source').href)).text()")
    assert tab.js("Promise.all([...document.links].map(async (link) => (await fetch(link.href)).ok))").count(False) == 0
    assert "carom new my-game" in tab.text("footer")


@pytest.mark.parametrize("demo", demos.NAMES)
def test_a_demo_fits_and_plays_itself_until_a_key_is_pressed(tab, demo):
    assert "Press a key to play" in screens.check_game(tab, demo)
    assert f"demo={demo}" in tab.js("location.search")
    first = tab.js("$('#game').toDataURL()")
    tab.until(lambda picture: picture != first, lambda: tab.js("$('#game').toDataURL()"))
    assert tab.status()["self_playing"]
    tab.press("down")
    tab.until(lambda now: not now["self_playing"])
    assert tab.js("scrollY") == 0


@pytest.mark.parametrize("key", ["x", "7", "/", Keys.ENTER], ids=["letter", "digit", "sign", "enter"])
def test_any_key_starts_play(tab, key):
    tab.choose("platformer")
    tab.click("h1")
    tab.press("shift")
    tab.frames(5)
    assert tab.status()["self_playing"]
    tab.press(key)
    tab.until(lambda now: not now["self_playing"])


def test_the_seed_repeats_a_persons_game_whenever_they_take_over(tab):
    stars = []
    for waited in (2, 40):
        tab.choose("swarm")
        tab.until(lambda now, waited=waited: now["frame"] > waited)
        tab.press("x")
        tab.until(lambda now: not now["self_playing"])
        stars.append(tab.python("[host.game.star.position, list(host.game.spins)]"))
    assert stars[0] == stars[1]


@pytest.mark.parametrize("size", [(1366, 400), (920, 300), (667, 375), (568, 320), (480, 320), (320, 480)], ids=str)
def test_a_small_window_shows_every_demo_and_the_notice_of_a_bad_name(tab, size):
    if tab.name == "webkit" and size[0] < 600:
        pytest.skip("its window cannot be so narrow")
    tab.resize(*size)
    tab.choose("pinball")
    tab.js("history.pushState(null, '', '?seed=1&demo=tetris'), dispatchEvent(new Event('popstate'))")
    tab.until(lambda now: now["name"] == demos.NAMES[0] and now["frame"] > 3)
    tab.photograph("bad-name")
    assert "no demo “tetris”" in tab.text("#complaint")
    assert tab.in_view("#complaint")
    for name in demos.NAMES:
        place = tab.place(f"[data-demo={name}]", across=0.9)
        assert tab.js("document.elementFromPoint(...given)?.dataset.demo", *place) == name


def test_the_playground_fits(tab):
    screens.check_playground(tab)
    assert tab.in_view("#board-keys")


@pytest.mark.parametrize(
    ("demo", "key", "answered"),
    [
        ("swarm", "left", lambda before, now: now["probe_x"] < before["probe_x"] - 20),
        ("space-defense", " ", lambda before, now: now["shots"] >= before["shots"] + 3),
        ("pinball", "left", lambda _, now: now["left_flipper"] > 0.9 and now["right_flipper"] < 0.1),
        ("platformer", "d", lambda before, now: now["x"] > before["x"] + 20),
        ("survivors", "d", lambda before, now: now["x"] > before["x"] + 20),
    ],
    ids=["swarm", "space-defense", "pinball", "platformer", "survivors"],
)
def test_keys_play(tab, demo, key, answered):
    tab.choose(demo)
    tab.keys(f"+{key}")
    before = tab.until(lambda now: not now["self_playing"])
    tab.until(lambda now: answered(before, now))


def test_the_mouse_steers(tab):
    tab.choose("swarm")
    tab.mouse(tab.place("#game", 0.25, 0.75), "down")
    tab.until(lambda now: (now["probe_x"], now["probe_y"]) == pytest.approx((240, 450), abs=5))
    tab.mouse("up", (1, 1))


def test_keys_are_let_go_when_the_window_loses_focus(tab):
    tab.choose("pinball")
    tab.keys("+right")
    tab.until(lambda now: now["right_flipper"] > 0.9 and not now["self_playing"])
    tab.js("dispatchEvent(new Event('blur'))")
    blurred = tab.status()["frame"]
    assert tab.until(lambda now: now["right_flipper"] == 0)["frame"] < blurred + 200


def test_settings_and_monitor_follow_the_game_both_ways(tab):
    tab.choose("swarm")
    tab.select("count", 100)
    tab.select("index", "quadtree")
    for name in ("overlay", "show_bounds", "show_cells"):
        tab.click(f"[name={name}]")
    now = tab.until(lambda now: now["colliders"] < 1000 and now["show_cells"])
    assert (now["count"], now["index"], now["overlay"], now["show_bounds"]) == (100, "quadtree", True, True)
    tab.until_text("[data-show=colliders]", lambda text: text == f"{now['colliders']:,}")
    tab.until_text("[data-show=fps]", str.isdecimal)
    tab.photograph("overlays")

    tab.press("o")
    tab.until(lambda checked: not checked, lambda: tab.js("$('[name=overlay]').checked"))
    tab.click("#keys [name=i]")
    tab.until(lambda index: index == "brute", lambda: tab.js("$('[name=index]').value"))


def test_the_monitor_is_cleared_as_a_setting_changes(tab):
    tab.choose("swarm")
    tab.until_text("[data-show=mean_ms]", lambda text: text != "–")
    change = "$('[name=index]').value = 'brute', $('[name=index]').dispatchEvent(new Event('input', { bubbles: true }))"
    assert tab.js(f"({change}, $('[data-show=mean_ms]').textContent)") == "–"


@pytest.mark.parametrize("menu", ["count", "kind_a"])
def test_after_a_menu_was_used_the_arrows_play_the_game(tab, menu):
    tab.choose("swarm")
    tab.click("h1")
    tab.select(menu, value := {"count": "100", "kind_a": "Capsule"}[menu])
    tab.keys("+down")
    tab.until(lambda now: not now["self_playing"] and now["probe_y"] > 320)
    assert tab.js("$(`[name=${given[0]}]`).value", menu) == value


def test_a_menu_reached_with_tab_keeps_its_keys(tab):
    tab.choose("swarm")
    tab.select("count", 100)
    tab.press("tab")
    tab.press("down")
    assert tab.until(lambda now: now["index"] == "grid")["self_playing"]


def test_only_another_demo_adds_to_the_history(tab):
    tab.choose("platformer")
    tab.click("[data-demo=pinball]")
    tab.click("[data-demo=pinball]")
    tab.until(lambda now: now["name"] == "pinball")
    tab.js("history.back()")
    tab.until(lambda now: now["name"] == "platformer")


def test_it_pauses_while_hidden(tab):
    def set_hidden(hidden):  # a browser under test never hides a page, so the page is told that it is hidden
        tab.js("void Object.defineProperty(document, 'hidden', { value: given[0], configurable: true })", hidden)
        tab.js("document.dispatchEvent(new Event('visibilitychange'))")

    set_hidden(True)
    paused = tab.status()["frame"]
    tab.frames(20)
    assert tab.status()["frame"] == paused
    set_hidden(False)
    tab.until(lambda now: now["frame"] > paused)
