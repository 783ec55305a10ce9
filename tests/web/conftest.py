"""These tests need the site in build/web, and each browser in BROWSERS with its driver. Run `make test-web`."""

import pytest
from browsers import NAMES, TOUCH_NAMES, launched
from hosting import Host

from web import SITE


@pytest.fixture(scope="session")
def host():
    with Host() as started:
        yield started
        started.shutdown()


def pytest_generate_tests(metafunc):
    if "browser" in metafunc.fixturenames:
        names = TOUCH_NAMES if getattr(metafunc.module, "TOUCH", False) else NAMES
        metafunc.parametrize("browser", names, indirect=True, scope="module")


@pytest.fixture(scope="module")
def browser(request):
    """Each browser in turn. It acts as a phone if the test's file sets TOUCH."""
    with launched(request.param, getattr(request.module, "TOUCH", False)) as tab:
        yield tab


@pytest.fixture
def blank(browser):
    """A tab for a test that loads pages of its own."""
    browser.problems.clear()
    yield browser
    browser.let_go()
    browser.visit("about:blank")


@pytest.fixture(scope="module")
def running(browser, host):
    browser.site = host.publish(SITE)
    return browser.visit(f"{browser.site.address}?seed=1&demo=platformer").wait_until_running()


@pytest.fixture
def tab(running):
    """The demo page, loaded once for the whole file, because starting Python takes seconds."""
    size = running.size
    running.js("scrollTo(0, 0)")
    running.frames(3)
    yield running
    running.let_go()
    if running.size != size:
        running.resize(*size)
    running.check()
