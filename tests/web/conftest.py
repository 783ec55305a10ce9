"""These tests need the site in build/web and a Chromium: `make test-web` provides both."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from web import SITE, WORK, probes
from web.browser import chromium, served

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {
        "viewport": {"width": 360, "height": 740},
        "device_scale_factor": 2,
        "has_touch": True,
        "is_mobile": True,
    },
}
expect.set_options(timeout=probes.PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site's address. It is under a sub-path, so an absolute link would fail."""
    root = tmp_path_factory.mktemp("host")
    shutil.copytree(SITE, root / "games" / "my carom")
    with served(root) as address:
        yield f"{address}games/my%20carom/"


class Visit:
    """A page in a fresh profile, with every error and every request outside `home` written down."""

    def __init__(self, browser, home, device="desktop"):
        self.home, self.device, self.problems = home, device, []
        self.context = browser.new_context(**DEVICES[device])
        self.context.set_default_timeout(probes.PATIENCE_MS)
        self.context.route(re.compile(f"^(?!{re.escape(home)})"), self.refuse)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.problems.append(line.text))
        self.devtools = self.context.new_cdp_session(self.page)

    def refuse(self, route):
        self.problems.append(f"outside request: {route.request.url}")
        route.abort()

    def open(self, query=""):
        self.page.goto(self.home + query)
        probes.wait_until_running(self.page)
        return self

    def choose(self, demo):
        """Starts a demo afresh from the menu."""
        for name in ("pinball" if demo == "platformer" else "platformer", demo):
            self.page.click(f"[data-demo={name}]")
        assert self.status()["name"] == demo

    def picture(self):
        return self.page.evaluate("document.querySelector('canvas').toDataURL()")

    def place(self, selector, across=0.5, down=0.5):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def touch(self, kind, *places):
        """Sends "Start", "Move" or "End", with the places of all the fingers that are down after it."""
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def frames(self, count):
        self.page.evaluate("async (count) => { while (count--) await new Promise(requestAnimationFrame); }", count)

    def status(self):
        return probes.status(self.page)

    def until(self, condition, read=None):
        """Waits in frames, not seconds, so a slow machine gets as many steps of the game as a fast one."""
        for _ in range(300):
            seen = (read or self.status)()
            if condition(seen):
                return seen
            self.frames(2)
        pytest.fail(f"the page never answered: {seen}; {self.problems}")

    def photograph(self, name):
        self.page.screenshot(path=WORK / "screenshots" / f"{name}-{self.device}.png")

    def check(self):
        problems, self.problems = self.problems, []
        assert problems == []


@pytest.fixture
def visit(browser, site):
    """Makes visits that end with the test, and fails it if one still has a problem written down."""
    visits = []

    def make(device="desktop", home=site):
        visits.append(Visit(browser, home, device))
        return visits[-1]

    yield make
    for made in visits:
        made.context.close()
    for made in visits:
        made.check()


@pytest.fixture(scope="module")
def running(request, browser, site):
    made = Visit(browser, site, request.module.DEVICE).open("?seed=1&demo=platformer")
    yield made
    made.context.close()


@pytest.fixture
def tab(running):
    """The page, loaded once for the whole file on its DEVICE, because starting Python takes seconds."""
    running.page.evaluate("scrollTo(0, 0)")
    yield running
    running.check()
