// The menu and the game's canvas.

import { element, make, watch } from "./dom.js";
import { Input } from "./input.js";
import { Loop } from "./loop.js";
import { Pad } from "./pad.js";
import { describe, showFigures, showSettings, write } from "./panel.js";
import { Pipeline } from "./pipeline.js";
import { Screen } from "./screen.js";

const REPORT_MS = 500; // laying out the panel's text takes a good part of a frame
const LONGEST_QUOTE = 30; // characters of an unknown demo's name

/** Resolves once the first frame, or a fault, is shown. A demo's fault stays until a demo is chosen. */
export async function startDemos(python, onFailure) {
  const canvas = element("game");
  const screen = new Screen(canvas);
  const titles = JSON.parse(await python.call("host.menu"));
  const seen = { game: true, monitor: false };
  let current = null;
  let selfPlaying = true;
  let reported = 0;
  let changes = 0; // made from this side, to the game or its settings

  const input = new Input(canvas, () => seen.game);
  const pads = ["left-thumb", "right-thumb"].map((id) => new Pad(element(id), input));
  const loop = new Loop(frame, onFailure);
  const fail = (error) => loop.fail(error);
  const makeFrame = (steps) => python.timed("host.frame", steps, JSON.stringify(input.take()), ...screen.wanted());
  let pipeline = null; // while a demo is starting

  function frame(steps) {
    const packed = pipeline?.next(steps);
    if (!packed) return false;
    screen.show(packed);
    if (performance.now() - reported > REPORT_MS) report(loop.takeRate()).catch(fail);
    return true;
  }

  async function report(fps) {
    reported = performance.now();
    const asked = changes;
    const status = JSON.parse(await python.call("host.status"));
    if (asked !== changes) return; // it would put a control back as it was
    if (selfPlaying && !status.self_playing) write(element("complaint"), "");
    selfPlaying = status.self_playing;
    pauseOrResume();
    showFigures(loop.paused ? {} : { ...status, fps });
    showSettings(status); // keys change them too
    write(element("notice"), selfPlaying ? "Playing itself until you take over." : "");
  }

  /** A demo that plays itself goes on for the monitor's sake. A player's own game waits until it can be seen. */
  function pauseOrResume() {
    loop.paused = !(seen.game || (seen.monitor && selfPlaying));
    element("paused").hidden = !loop.paused;
    if (loop.paused) showFigures({});
  }

  /** Clears the figures of the old settings. A paused game takes one step, so that the change takes effect. */
  async function changed() {
    changes += 1;
    showFigures({});
    loop.takeRate();
    if (!pipeline || loop.paused) screen.show((await makeFrame(1)).value);
    await report(null);
  }

  async function openFromAddress() {
    const address = new URLSearchParams(location.search);
    const [first] = Object.keys(titles);
    const wanted = address.get("demo") ?? first;
    const name = Object.hasOwn(titles, wanted) ? wanted : first;
    const quote = wanted.length > LONGEST_QUOTE ? `${wanted.slice(0, LONGEST_QUOTE)}…` : wanted;
    write(element("complaint"), name === wanted ? "" : `There is no demo “${quote}”, so this is the ${first}.`);
    if (name === current && !loop.failed) return;
    [current, pipeline] = [name, null];
    for (const link of element("menu").children) link.ariaCurrent = link.dataset.demo === name ? "page" : null;

    const seed = /^\d{1,15}$/.test(address.get("seed")) ? Number(address.get("seed")) : Date.now();
    changes += 1;
    input.release();
    const game = JSON.parse(await python.call("host.start", name, seed));
    Object.assign(input, { keys: new Set(game.keys), halves: game.halves });
    game.thumbs.forEach((keys, side) => pads[side].show(keys.map((key) => game.controls.find((it) => it.key === key))));
    document.title = `${game.title} · carom`;
    canvas.setAttribute("aria-label", `${game.title}. ${game.blurb}`);
    element("blurb").textContent = game.blurb;
    element("demo-source").href = `source/demos/${name}.py.txt`;
    describe(game, (key) => {
      input.press(key);
      changed().catch(fail);
    });
    await changed();
    pipeline = new Pipeline(makeFrame, fail);
    element("curtain").hidden = true;
    element("message").setAttribute("role", "status");
    loop.recover();
  }

  for (const [name, title] of Object.entries(titles)) {
    const link = make("a", { href: `?demo=${name}` }, title);
    link.dataset.demo = name;
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const address = new URL(location);
      address.searchParams.set("demo", name);
      address.hash = "";
      history[name === current ? "replaceState" : "pushState"](null, "", address);
      openFromAddress().catch(fail);
      canvas.focus({ preventScroll: true });
    });
    element("menu").append(link);
  }
  addEventListener("popstate", () => openFromAddress().catch(fail));

  element("settings").addEventListener("input", ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : target.name === "count" ? Number(target.value) : target.value;
    Promise.all([python.call("host.configure", target.name, value), changed()]).catch(fail);
  });

  await openFromAddress().catch(fail);
  for (const part of Object.keys(seen)) {
    watch(element(part), (visible) => {
      seen[part] = visible;
      pauseOrResume();
    });
  }
}
