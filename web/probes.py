"""Ways to drive and read the demo page from outside, for the tests and the benchmark."""

import json
from collections.abc import Callable

from playwright.sync_api import CDPSession, Page

PATIENCE_MS = 120_000


def wait_until_running(page: Page) -> None:
    page.locator("[data-build], [role=alert]").first.wait_for(timeout=PATIENCE_MS)
    if page.locator("[role=alert]").count():
        raise RuntimeError(page.locator("[role=alert]").inner_text())


def python(page: Page, expression: str):
    """The value of a Python expression in the page, by way of JSON."""
    return json.loads(
        page.evaluate("(code) => python.call('run', code)", f"import host, json; json.dumps({expression})")
    )


def status(page: Page) -> dict:
    return json.loads(python(page, "host.status()"))


def set_hidden(page: Page, hidden: bool) -> None:
    """A headless browser never hides a page, so the page is told that it is hidden."""
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def run_frames(pages: list[Page], frames: int) -> None:
    """Plays and draws flat out, in all the pages at once. Resetting the canvas spares the browser its pixels."""
    start = """(frames) => {
        globalThis.finished = import("./screen.js").then(async ({ Screen }) => {
            const screen = new Screen(document.querySelector("canvas"));
            const input = '{"held": [], "pressed": [], "pointer": null, "down": false, "touch": false}';
            for (let frame = 0; frame < frames; frame++) {
                screen.show(await python.call("host.frame", 1, input, ...screen.wanted()));
                screen.context.reset();
            }
        });
    }"""
    for page in pages:
        set_hidden(page, True)
        page.evaluate(start, frames)
    for page in pages:
        page.evaluate("finished")
        set_hidden(page, False)


def memory(page: Page) -> dict[str, int]:
    """Bytes in use on each side after a collection, and how many JavaScript objects Python holds."""
    python(page, "__import__('gc').collect()")
    used = page.workers[0].evaluate(
        """() => {
            const module = pyodide._module;
            const info = module._malloc(40);
            module._mallinfo(info);
            const allocated = module.HEAPU32[info / 4 + 7]; // mallinfo.uordblks
            module._free(info);
            return { python: allocated, reserved: module.HEAPU8.length, references: module._hiwire_num_refs() };
        }"""
    )
    session = page.context.new_cdp_session(page)
    used["javascript"] = 0
    for send in session.send, _sender_to_worker(page, session):
        send("HeapProfiler.collectGarbage")
        used["javascript"] += send("Runtime.getHeapUsage")["usedSize"]
    session.detach()
    return used


def _sender_to_worker(page: Page, session: CDPSession) -> Callable[[str], dict]:
    """Playwright opens no session on a worker, so commands go by way of the page's."""
    attached, answers = [], []
    session.on("Target.attachedToTarget", lambda event: attached.append(event["sessionId"]))
    session.on("Target.receivedMessageFromTarget", lambda event: answers.append(json.loads(event["message"])))
    session.send("Target.setAutoAttach", {"autoAttach": True, "waitForDebuggerOnStart": False, "flatten": False})

    def taken(events: list):
        for _ in range(PATIENCE_MS // 20):
            if events:
                return events.pop(0)
            page.wait_for_timeout(20)
        raise TimeoutError("the page's worker did not answer")

    worker = taken(attached)

    def send(method: str) -> dict:
        message = json.dumps({"id": 1, "method": method})
        session.send("Target.sendMessageToTarget", {"sessionId": worker, "message": message})
        while "id" not in (answer := taken(answers)):  # the others are events
            pass
        return answer["result"]

    return send
