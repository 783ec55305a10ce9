"""The page on a desktop: keyboard, mouse, menu and settings."""

import pytest
from playwright.sync_api import expect

from web import probes

DEVICE = "desktop"


def test_pyodide_starts_from_bytecode_and_has_the_rest_of_its_library(tab):
    assert probes.python(tab.page, "__import__('asyncio').__file__").endswith(".pyc")
    assert probes.python(tab.page, "__import__('colorsys').__file__").endswith(".py")


def test_it_runs_compiled_and_without_numpy(tab):
    assert tab.page.locator("[data-build]").get_attribute("data-build") == "compiled"
    assert probes.python(tab.page, "__import__('importlib.util').util.find_spec('numpy')") is None
    assert tab.page.locator("canvas").first.get_attribute("id") == "game"


@pytest.mark.parametrize(
    ("demo", "key", "answered"),
    [
        ("swarm", "ArrowLeft", lambda before, now: now["probe_x"] < before["probe_x"] - 20),
        ("space-defense", "Space", lambda before, now: now["shots"] >= before["shots"] + 3),
        ("pinball", "ArrowLeft", lambda _, now: now["left_flipper"] > 0.9 and now["right_flipper"] < 0.1),
        ("platformer", "d", lambda before, now: now["x"] > before["x"] + 20),
    ],
)
def test_a_demo_plays_itself_and_then_answers_keys(tab, demo, key, answered):
    tab.choose(demo)
    assert f"demo={demo}" in tab.page.url
    first = tab.picture()
    assert tab.until(lambda now: now["frame"] > 30)["self_playing"]
    assert tab.picture() != first
    tab.photograph(demo)

    tab.page.keyboard.down(key)
    before = tab.until(lambda now: not now["self_playing"])
    tab.until(lambda now: answered(before, now))
    tab.page.keyboard.up(key)
    assert tab.page.evaluate("scrollY") == 0


def test_the_mouse_steers(tab):
    tab.choose("swarm")
    tab.page.mouse.move(*tab.place("#game", 0.25, 0.75))
    tab.page.mouse.down()
    tab.until(lambda now: (now["probe_x"], now["probe_y"]) == pytest.approx((240, 450), abs=5))
    tab.page.mouse.up()
    tab.page.mouse.move(0, 0)


def test_keys_are_let_go_when_the_window_loses_focus(tab):
    tab.choose("pinball")
    tab.page.keyboard.down("ArrowRight")
    tab.until(lambda now: now["right_flipper"] > 0.9 and not now["self_playing"])
    tab.page.evaluate("dispatchEvent(new Event('blur'))")
    tab.until(lambda now: now["right_flipper"] == 0)
    tab.page.keyboard.up("ArrowRight")


def test_settings_and_monitor_follow_the_game_both_ways(tab):
    tab.choose("swarm")
    count = tab.page.locator("[name=count] option").first.get_attribute("value")
    tab.page.select_option("[name=count]", count)
    tab.page.select_option("[name=index]", "quadtree")
    for name in ("overlay", "show_bounds", "show_cells"):
        tab.page.check(f"[name={name}]")
    now = tab.until(lambda now: now["count"] == int(count) and now["colliders"] < 1000)
    assert (now["index"], now["overlay"], now["show_bounds"], now["show_cells"]) == ("quadtree", True, True, True)
    expect(tab.page.locator("[data-show=colliders]")).to_have_text(f"{now['colliders']:,}")
    expect(tab.page.locator("[data-show=fps]")).not_to_have_text("–")
    tab.photograph("overlays")

    tab.page.keyboard.press("o")
    expect(tab.page.locator("[name=overlay]")).not_to_be_checked()
    tab.page.click("#keys [name=i]")
    expect(tab.page.locator("[name=index]")).not_to_have_value("quadtree")


def test_back_returns_to_the_last_demo(tab):
    tab.choose("platformer")
    tab.choose("pinball")
    tab.page.go_back()
    tab.until(lambda now: now["name"] == "platformer")


def test_it_pauses_while_hidden(tab):
    probes.set_hidden(tab.page, True)
    paused = tab.status()["frame"]
    tab.frames(20)
    assert tab.status()["frame"] == paused
    probes.set_hidden(tab.page, False)
    tab.until(lambda now: now["frame"] > paused)


def test_frames_leave_no_memory_or_proxies_behind(tab):
    tab.choose("swarm")
    tab.page.select_option("[name=count]", index=0)
    tab.page.check("[name=overlay]")
    probes.run_frames([tab.page], 200)
    before = probes.memory(tab.page)
    probes.run_frames([tab.page], 600)
    after = probes.memory(tab.page)
    assert after["references"] <= before["references"]
    assert after["python"] - before["python"] < 100_000
    assert after["javascript"] - before["javascript"] < 1_000_000
