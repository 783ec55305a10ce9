"""Prints the browser figures as Markdown."""

import argparse
import gzip
import os
import platform
import shutil
import statistics
import subprocess
import time
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlparse

from playwright.sync_api import Browser, Page

from carom import demos

from .. import NODE_MODULES, SITE, WEB, WORK, probes
from ..browser import chromium, served

STAGE = WORK / "bench"
DEMOS = {name: 1000 if demos._game_class(name).counts else None for name in demos.NAMES}
SCENES = {
    "circles": ["circle"],
    "mixed": ["circle", "box", "capsule", "hexagon"],
    "mixed, boxes for capsules": ["circle", "box", "box", "hexagon"],
}
FIRST_FRAME = """globalThis.firstFrame = new Promise((resolve) => {
    const { save } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.save = function () {
        if (this.canvas.id === "game") resolve(performance.now());
        save.call(this);
    };
});"""
FRAME_STAMPS = """async (seconds) => {
    const context = document.querySelector("canvas").getContext("2d"), stamps = [];
    let painted = false; // only frames in which the game's canvas got a new picture count
    context.save = () => ((painted = true), CanvasRenderingContext2D.prototype.save.call(context));
    while (!(stamps.at(-1) - stamps[0] >= 1000 * seconds)) {
        const now = await new Promise(requestAnimationFrame);
        if (painted) stamps.push(now);
        painted = false;
    }
    delete context.save;
    return stamps;
}"""


def table(title: str, headings: list[str], rows: list[list[str]]) -> None:
    rule = ["---"] + ["---:"] * (len(headings) - 1)
    print(f"\n### {title}\n", *(f"| {' | '.join(row)} |" for row in [headings, rule, *rows]), sep="\n", flush=True)


def open_demo(browser: Browser, address: str, name: str) -> Page:
    page = browser.new_page(viewport={"width": 1316, "height": 800})  # makes the canvas 960 by 600
    page.goto(f"{address}?demo={name}&seed=1")
    probes.wait_until_running(page)
    if DEMOS[name]:
        page.evaluate("(count) => python.call('host.configure', 'count', count)", DEMOS[name])
    return page


def label(name: str) -> str:
    return f"{name}, {DEMOS[name]:,}" if DEMOS[name] else name


def first_frame(browser: Browser, address: str) -> tuple[float, set[str]]:
    """Returns the seconds from a first visit to the game's first frame, and the files that the visit fetched."""
    fetched = set()
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(FIRST_FRAME)
        page.on("request", lambda request: fetched.add(urlparse(request.url).path.lstrip("/") or "index.html"))
        page.goto(address)
        seconds = page.evaluate("firstFrame") / 1000
        probes.wait_until_running(page)
        return seconds, fetched


def start_up(browser: Browser, address: str, against: Path | None) -> None:
    parts = {"Pyodide": [], "carom": [], "The page": []}
    for name in first_frame(browser, address)[1]:
        part = "Pyodide" if name.startswith("runtime/py") else "carom" if name == "runtime/carom.bin" else "The page"
        content = (SITE / name).read_bytes()
        parts[part].append((len(content), len(gzip.compress(content, 6))))
    parts["All"] = [sizes for files in parts.values() for sizes in files]
    rows = [
        [part, *(f"{sum(column) / 1e6:.2f}" for column in zip(*files, strict=True))] for part, files in parts.items()
    ]
    table("Download", ["Part", "MB", "MB with gzip"], rows)

    with served(against) if against else nullcontext() as other:
        sites = {"This site": address} | ({str(against): other} if other else {})
        turns = [[first_frame(browser, site)[0] for site in sites.values()] for _ in range(7)]
    rows = [
        [name, *(f"{pick(times):.2f}" for pick in (statistics.median, min, max))]
        for name, times in zip(sites, zip(*turns, strict=True), strict=True)
    ]
    table("Seconds to the first frame, with an empty cache", ["Site", "Median", "Least", "Most"], rows)


def frame_rate(browser: Browser, address: str) -> None:
    rows = []
    for name, count in DEMOS.items():
        page = open_demo(browser, address, name)
        page.evaluate(FRAME_STAMPS, 8 if count else 1)  # the browser optimises hot WebAssembly in the meantime
        stamps = page.evaluate(FRAME_STAMPS, 20 if count else 5)
        pace = yardstick(page)
        gaps = [after - before for before, after in pairwise(stamps)]
        started = time.perf_counter()
        probes.run_frames([page], 100)
        script_ms = (time.perf_counter() - started) * 1000 / 100
        late = sum(gap > 25 for gap in gaps)
        rate = 1000 / statistics.mean(gaps)
        rows.append([label(name), f"{rate:.1f}", f"{late} of {len(gaps)}", f"{script_ms:.1f}", f"{pace:.0f}"])
        page.close()
    headings = ["Demo", "Frames a second", "Late frames", "Both threads' script, ms a frame", "Yardstick, ms"]
    table("Frame rate, with drawing", headings, rows)


def yardstick(page: Page) -> float:
    """Times a million turns of a Python loop in the page, which shows how fast a shared machine is just now."""
    return 1000 * probes.python(page, "__import__('timeit').timeit('x = (x + 1) & 3', 'x = 0', number=1_000_000)")


def collisions(browser: Browser, address: str) -> None:
    page = browser.new_page()
    page.goto(f"{address}bench.html")
    page.evaluate(
        """async () => {
            const { loadCarom } = await import("./runtime/carom.js");
            globalThis.python = (await loadCarom({ files: ["contestant.py"] })).pyimport("contestant");
            globalThis.race = (await import("./race.js")).race;
        }"""
    )
    for turn, title in [(1, "taking turns frame by frame"), (20, "taking turns of 20 frames")]:
        table(f"Collisions, ms a frame, {title}", ["Scene", "carom", "check2d", "Rapier"], race(page, turn))
    page.close()


def race(page: Page, turn: int) -> list[list[str]]:
    rows = []
    for scene, kinds in SCENES.items():
        for count, frames in [(1000, 200), (10_000, 25)]:
            results = page.evaluate("(given) => race(python, ...given)", [kinds, count, frames, turn])
            for name, result in results.items():
                # Rapier works in 32-bit floats, so it may see a grazing pair otherwise.
                if not result["differing"] <= result["pairs"] / 1000 > 0:
                    raise SystemExit(f"{scene}: {name} and carom differ on {result['differing']} of {result['pairs']}")
            # The page's clock ticks every 0.1 ms, which would show in a median.
            times = {name: middle_mean(result["times"]) for name, result in results.items()}
            cells = [
                f"{times[name]:.2f}" if name in times else "no capsules" for name in ("carom", "check2d", "rapier")
            ]
            rows.append([f"{scene}, {count:,}", *cells])
    return rows


def middle_mean(values: list[float]) -> float:
    tenth = len(values) // 10
    return statistics.mean(sorted(values)[tenth : len(values) - tenth])


def memory(browser: Browser, address: str, frames: int) -> None:
    pages = {name: open_demo(browser, address, name) for name in ("swarm", "pinball")}
    rows = []
    half = frames // 2
    for more, so_far in [(300, 0), (half, half), (half, 2 * half)]:
        probes.run_frames(list(pages.values()), more)
        for name, page in pages.items():
            used = probes.memory(page)
            sizes = [f"{used[kind] / 1e6:.2f}" for kind in ("python", "reserved", "javascript")]
            rows.append([label(name), f"{so_far:,}", *sizes, str(used["references"])])
    for page in pages.values():
        page.close()
    rows.sort(key=lambda row: row[0], reverse=True)
    headings = ["Demo", "Frames", "Python heap, MB", "Reserved, MB", "JavaScript heap, MB", "Proxies"]
    table("Memory, after 300 frames of warming up", headings, rows)


def stage() -> Path:
    """The site, with the race beside it."""
    shutil.rmtree(STAGE, ignore_errors=True)
    shutil.copytree(SITE, STAGE)
    shutil.copy(WEB / "bench/contestant.py", STAGE)
    (STAGE / "bench.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    bundle = [NODE_MODULES / ".bin/esbuild", WEB / "bench/race.js", "--bundle", "--format=esm", "--log-level=warning"]
    subprocess.run([*bundle, f"--outdir={STAGE}"], check=True)
    return STAGE


def main() -> None:
    parts = {part.__name__.replace("_", "-"): part for part in (start_up, frame_rate, collisions, memory)}
    parser = argparse.ArgumentParser(prog="python -m web.bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--frames", type=int, default=10_000, help="the length of the memory run, the slowest part")
    parser.add_argument("--against", type=Path, metavar="SITE", help="another build/web, whose start is timed by turns")
    args = parser.parse_args()
    parts["start-up"] = partial(start_up, against=args.against)
    parts["memory"] = partial(memory, frames=args.frames)
    with served(stage()) as address, chromium() as browser:
        print(f"## In a browser\n\nHeadless Chromium {browser.version}, {os.cpu_count()} {platform.machine()} cores.")
        for name in args.only:
            parts[name](browser, address)


if __name__ == "__main__":
    main()
