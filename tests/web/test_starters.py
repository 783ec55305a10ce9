"""The starters, built by the commands in the manual."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from web import ROOT, SITE
from web.browser import served

MANUAL = (ROOT / "docs/browser.md").read_text()


def build_as_the_manual_says(starter, folder):
    for name in ("web", "build"):
        (folder / name).symlink_to(ROOT / name)
    (block,) = [block for block in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if f"starters/{starter}" in block]
    *copying, serving = block.splitlines()
    subprocess.run(["sh", "-e", "-c", "\n".join(copying)], cwd=folder, check=True)
    return folder / re.fullmatch(r"carom serve (\S+)", serving)[1]


def test_the_python_starter_plays_by_keys_and_touch(visit, tmp_path):
    with served(build_as_the_manual_says("python", tmp_path)) as address:
        tab = visit("phone", address)
        # The starter keeps its Pyodide to itself, so the test reads the score as it is drawn.
        tab.page.add_init_script(
            """const { fillText } = CanvasRenderingContext2D.prototype;
            CanvasRenderingContext2D.prototype.fillText = function (...given) {
                globalThis.drawn = given[0];
                fillText.apply(this, given);
            };"""
        )
        tab.page.goto(address)
        expect(tab.page.locator("p")).not_to_contain_text("Loading")

        def until_drawn(text):
            tab.until(lambda drawn: drawn == text, lambda: tab.page.evaluate("globalThis.drawn"))

        until_drawn("9 coins left")
        tab.photograph("python-starter")
        tab.touch("Start", (160 * 360 / 640, 370 + 20 * 360 / 640))  # on the nearest coin
        until_drawn("8 coins left")
        tab.frames(60)
        tab.touch("End")
        tab.page.keyboard.down("ArrowUp")
        until_drawn("7 coins left")


def test_the_javascript_starter_scores(visit, tmp_path):
    with served(build_as_the_manual_says("javascript", tmp_path)) as address:
        tab = visit("desktop", address)
        tab.page.goto(address)
        expect(tab.page.locator("p")).not_to_contain_text("Loading")
        assert re.fullmatch(
            r"Score 0 · \d{2,3} pairs", tab.until(lambda text: "Score" in text, tab.page.locator("p").inner_text)
        )
        tab.page.mouse.move(*tab.place("canvas"))
        tab.until(lambda text: int(text.split()[1]) > 20, tab.page.locator("p").inner_text)
        tab.photograph("javascript-starter")


def test_a_mistake_in_the_game_shows_its_traceback(visit, site):
    tab = visit()
    tab.page.route("**/game.py", lambda route: route.fulfill(body="import carom\ncarom.Circle((0, 0), -1)"))
    tab.page.goto(f"{site}starters/python/")
    expect(tab.page.locator("p")).to_contain_text(re.compile(r'game\.py", line 2.*ShapeError: radius', re.DOTALL))
    tab.until(len, lambda: tab.problems)
    assert "ShapeError" in tab.problems.pop()


@pytest.mark.parametrize("starter", ["python", "javascript"])
def test_the_sites_copy_uses_the_sites_runtime(starter):
    assert any('"../../runtime/carom.js"' in file.read_text() for file in (SITE / "starters" / starter).iterdir())


def test_the_manuals_plain_pyodide_page_draws(visit, site):
    (html,) = re.findall(r"```html\n(.*?)```", MANUAL, re.DOTALL)
    tab = visit()
    tab.page.route("**/plain.html", lambda route: route.fulfill(body=html, content_type="text/html"))
    tab.page.goto(f"{site}plain.html")
    tab.page.wait_for_function(
        "document.querySelector('canvas').getContext('2d').getImageData(0, 0, 300, 150).data.some(Boolean)"
    )
