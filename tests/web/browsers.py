"""Chromium, Firefox and WebKit behind one interface, through WebDriver."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.command import Command

from web import ROOT, WORK
from web.browser import FLAGS, chromium_path

NAMES = os.environ.get("BROWSERS", "chromium firefox webkit").split()
TOUCH_NAMES = [name for name in NAMES if name != "webkit"]  # WebKitGTK cannot act as a phone
UPRIGHT, SIDEWAYS, LAPTOP = (390, 844), (844, 390), (1366, 650)
PATIENCE = 120  # seconds
KEYS = {"left": Keys.LEFT, "right": Keys.RIGHT, "up": Keys.UP, "down": Keys.DOWN, "shift": Keys.SHIFT, "tab": Keys.TAB}


def program(name):
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], str(ROOT / ".venv-geckodriver/bin")]))
    return path or pytest.fail(f"{name} is not on the PATH; install it, or leave its browser out of BROWSERS")


def chromium(touch, _):
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = chromium_path(), True
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in ["--headless", "--no-first-run", "--hide-scrollbars", *FLAGS, *(["--no-sandbox"] if as_root else [])]:
        options.add_argument(flag)
    driver = webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))
    driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch, "maxTouchPoints": 5})
    return driver


def firefox(touch, _):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = shutil.which("firefox") or program("firefox-esr"), True
    options.add_argument("--headless")
    coarse, fine_with_hover = 1, 6
    for name in ("ui.primaryPointerCapabilities", "ui.allPointerCapabilities"):
        options.set_preference(name, coarse if touch else fine_with_hover)
    options.set_preference("dom.w3c_touch_events.enabled", int(touch))
    options.set_preference("ui.useOverlayScrollbars", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(_, stack):
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    server = stack.enter_context(subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
    stack.callback(server.terminate)
    variables = {"DISPLAY": f":{server.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | variables)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def launched(name, touch=False):
    with ExitStack() as stack:
        driver = {"chromium": chromium, "firefox": firefox, "webkit": webkit}[name](touch, stack)
        stack.callback(driver.quit)
        yield Tab(name, driver, touch)


class Tab:
    """A browser's one tab. `problems` collects the errors in its console, except in WebKit, which reports none."""

    def __init__(self, name, driver, touch):
        self.name, self.driver, self.density, self.problems, self.fingers = name, driver, 2 if touch else 1, [], 0
        driver.set_script_timeout(PATIENCE)
        driver.set_page_load_timeout(PATIENCE)
        if name != "webkit":
            driver.script.add_javascript_error_handler(lambda error: self.problems.append(error.text))
            driver.script.add_console_message_handler(lambda it: it.level == "error" and self.problems.append(it.text))
        self.resize(*(UPRIGHT if touch else LAPTOP))

    def resize(self, width, height):
        self.size = width, height
        if self.name == "webkit":
            margins = self.js("[outerWidth - innerWidth, outerHeight - innerHeight]")
            self.driver.set_window_size(width + margins[0], height + margins[1])
        else:
            self.driver.browsing_context.set_viewport(
                context=self.driver.current_window_handle,
                viewport={"width": width, "height": height},
                device_pixel_ratio=self.density,
            )

    def js(self, expression, *given):
        """Returns the value of an expression, which may await. It finds the other arguments in `given`."""
        script = f"""const given = arguments, $ = (selector) => document.querySelector(selector);
            return (async () => ({expression}))();"""
        return self.driver.execute_script(script, *given)

    def visit(self, address):
        self.driver.get(address)
        return self

    def wait(self, expression, *given):
        """Waits for something that loading brings about, and returns it."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.js(expression, *given)):
            assert time.monotonic() < deadline, f"{expression}: {self.js('document.body.innerText')} {self.problems}"
            time.sleep(0.1)
        return value

    def frames(self, count):
        self.js("(async (count) => { while (count--) await new Promise(requestAnimationFrame); })(given[0])", count)

    def until(self, condition, read=None):
        """Waits in frames, not seconds, so a slow machine gets as many steps of the game as a fast one."""
        for _ in range(300):
            seen = (read or self.status)()
            if condition(seen):
                return seen
            self.frames(2)
        pytest.fail(f"the page never answered: {seen}; {self.problems}")

    def text(self, selector):
        return self.js("$(given[0])?.textContent", selector)

    def until_text(self, selector, condition):
        return self.until(condition, lambda: self.text(selector))

    def alert(self):
        return self.wait("$('[role=alert]')?.textContent")

    def box(self, selector):
        return self.js("$(given[0]).getBoundingClientRect().toJSON()", selector)

    def place(self, selector, across=0.5, down=0.5):
        box = self.box(selector)
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def in_view(self, selector):
        box, (width, height) = self.box(selector), self.js("[innerWidth, innerHeight]")
        inside = box["left"] > -1 and box["top"] > -1 and box["right"] < width + 1 and box["bottom"] < height + 1
        return inside and box["width"] > 0

    def scroll_to(self, selector, block="start"):
        self.js("$(given[0]).scrollIntoView({ block: given[1] })", selector, block)
        self.frames(3)

    def act(self, *sources):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": list(sources)})

    def keys(self, *steps):
        """Each step is "+key" to press it or "-key" to let it go."""
        kinds = {"+": "keyDown", "-": "keyUp"}
        actions = [{"type": kinds[step[0]], "value": KEYS.get(step[1:], step[1:])} for step in steps]
        self.act({"type": "key", "id": "keyboard", "actions": actions})

    def press(self, key):
        self.keys(f"+{key}", f"-{key}")

    def mouse(self, *steps):
        """Each step is a place to move to, "down" or "up"."""
        self.act(pointer("mouse", "mouse", steps))

    def click(self, selector):
        self.scroll_to(selector, "nearest")
        self.mouse(self.place(selector), "down", "up")

    def select(self, name, value):
        """Chooses from a menu as the mouse would: the menu keeps the focus."""
        self.js(
            """(menu => { menu.focus({ preventScroll: true }); menu.value = given[1];
                menu.dispatchEvent(new Event("input", { bubbles: true })); })($(`[name=${given[0]}]`))""",
            name,
            str(value),
        )

    def touch(self, *places):
        """Moves the fingers that are down to these places, and puts down any more. With no place, lifts them all."""
        if self.name == "chromium":  # its driver lifts every finger at the end of a call
            kind = "End" if not places else "Start" if len(places) > self.fingers else "Move"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        else:
            steps = [[place] if k < self.fingers else [place, "down"] for k, place in enumerate(places)]
            for k, each in enumerate(steps or [["up"]] * self.fingers):  # it loses one of two that act at once
                self.act(pointer(f"finger {k}", "touch", each))
        self.fingers = len(places)

    def let_go(self):
        if self.fingers:
            self.touch()
        self.driver.execute(Command.W3C_CLEAR_ACTIONS)

    def photograph(self, name):
        (WORK / "screenshots").mkdir(exist_ok=True)
        self.driver.save_screenshot(WORK / "screenshots" / f"{name}-{self.size[0]}x{self.size[1]}-{self.name}.png")

    def check(self):
        problems, self.problems[:] = list(self.problems), []
        assert problems == []

    # The rest is for the demo page.

    def wait_until_running(self):
        self.wait("!!$('[data-build], [role=alert]')")
        assert self.text("[role=alert]") is None
        return self

    def python(self, expression):
        return json.loads(self.js("python.call('run', given[0])", f"import host, json; json.dumps({expression})"))

    def status(self):
        return json.loads(self.js("python.call('host.status')"))

    def choose(self, demo):
        """Starts a demo afresh from the menu."""
        for name in ("pinball" if demo == "swarm" else "swarm", demo)[self.status()["name"] != demo :]:
            self.js("$(`[data-demo=${given[0]}]`).click()", name)
        self.until(lambda now: now["name"] == demo)


def pointer(name, kind, steps):
    buttons = {"down": {"type": "pointerDown", "button": 0}, "up": {"type": "pointerUp", "button": 0}}
    actions = [
        buttons[step] if isinstance(step, str) else {"type": "pointerMove", "x": step[0], "y": step[1], "duration": 0}
        for step in steps
    ]
    return {"type": "pointer", "id": name, "parameters": {"pointerType": kind}, "actions": actions}
