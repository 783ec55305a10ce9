"""Addresses, progress, and what a visitor sees when loading fails."""

import pytest
from playwright.sync_api import expect

from web import SITE, probes


def test_the_address_chooses_the_demo_and_the_pure_wheel_plays_it(visit):
    tab = visit().open("?demo=platformer&build=python")
    assert tab.page.locator("[data-build]").get_attribute("data-build") == "python"
    tab.page.keyboard.down("ArrowRight")
    before = tab.until(lambda now: not now["self_playing"])
    tab.until(lambda now: now["x"] > before["x"] + 20)


def test_progress_shows_and_an_unknown_demo_is_explained_as_text(visit):
    tab, held = visit(), []
    tab.page.route("**/*.whl", lambda route: held.append(route))  # noqa: PLW0108 (Playwright cannot take a builtin)
    tab.page.goto(tab.home + "?demo=<b>chess</b>")
    tab.until(lambda share: held and 0.8 < share < 1, lambda: tab.page.evaluate("progress.value"))
    assert tab.page.locator("[data-build]").count() == 0
    tab.photograph("loading")
    held[0].continue_()
    probes.wait_until_running(tab.page)
    assert tab.status()["name"] == "swarm"
    expect(tab.page.locator("#notice")).to_contain_text("no demo “<b>chess</b>”")


def damaged(route):
    route.fulfill(body=bytes((SITE / "runtime/pyodide.asm.wasm").stat().st_size))


@pytest.mark.parametrize(
    ("file", "fault", "message"),
    [
        ("*.whl", lambda route: route.fulfill(status=404), "wasm32.whl: the server answered 404"),
        ("python_stdlib.zip", lambda route: route.abort(), "Could not download python_stdlib.zip"),
        ("python_stdlib.zip", lambda route: route.fulfill(body="<html>"), "python_stdlib.zip has 6 bytes"),
        ("pyodide.asm.wasm", damaged, "pyodide.asm.wasm is damaged"),
        ("demos.js", lambda route: route.abort(), "could not run"),
        ("worker.js", lambda route: route.abort(), "Could not download the page's scripts"),
        ("host.py", lambda route: route.fulfill(body="1 / 0"), "ZeroDivisionError"),
    ],
)
def test_a_failure_is_explained(visit, file, fault, message):
    tab = visit("phone")
    tab.page.route(f"**/{file}", fault)
    tab.page.goto(tab.home)
    expect(tab.page.get_by_role("alert")).to_contain_text(message)
    expect(tab.page.get_by_role("button", name="Try again")).to_be_visible()
    assert tab.page.locator("[data-build]").count() == 0
    tab.photograph("failure")
    tab.context.close()
    tab.problems = [problem for problem in tab.problems if problem.startswith("outside")]
