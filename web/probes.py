"""Ways to drive and read the demo page from outside, for the tests and the benchmark."""

import json

from playwright.sync_api import Page

PATIENCE_MS = 120_000


def wait_until_running(page: Page) -> None:
    page.locator("[data-build], [role=alert]").first.wait_for(timeout=PATIENCE_MS)
    if page.locator("[role=alert]").count():
        raise RuntimeError(page.locator("[role=alert]").inner_text())


def python(page: Page, expression: str):
    """The value of a Python expression in the page, by way of JSON."""
    return json.loads(
        page.evaluate("(code) => pyodide.runPython(code)", f"import host, json; json.dumps({expression})")
    )


def status(page: Page) -> dict:
    return json.loads(python(page, "host.status()"))


def run_frames(pages: list[Page], frames: int) -> None:
    """Plays and draws flat out, in all the pages at once. Resetting the canvas spares the browser its pixels."""
    start = """(frames) => {
        globalThis.finished = new Promise((resume) => setTimeout(resume)).then(() => {
            const host = pyodide.pyimport("host");
            const { advance, paint } = host;
            const context = document.querySelector("canvas").getContext("2d");
            for (let frame = 0; frame < frames; frame++) {
                advance(1, '{"held": [], "pressed": [], "pointer": null, "down": false}');
                paint(context);
                context.reset();
            }
            host.destroy();
        });
    }"""
    for page in pages:
        page.evaluate(start, frames)
    for page in pages:
        page.evaluate("finished")


def memory(page: Page) -> dict[str, int]:
    """Bytes in use on each side after a collection, and how many JavaScript objects Python holds."""
    python(page, "__import__('gc').collect()")
    used = page.evaluate(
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
    session.send("HeapProfiler.collectGarbage")
    used["javascript"] = session.send("Runtime.getHeapUsage")["usedSize"]
    session.detach()
    return used
