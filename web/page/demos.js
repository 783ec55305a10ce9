// The menu, the game's canvas and the panel beside it.

import { element, make } from "./dom.js";
import { Input } from "./input.js";
import { Loop } from "./loop.js";
import { Pipeline } from "./pipeline.js";
import { Screen } from "./screen.js";

const REPORT_MS = 500; // laying out the panel's text takes a good part of a frame
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const PRECISE = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const SWITCHES = ["overlay", "show_bounds", "show_cells"];

export async function startDemos(python, onFailure) {
  const canvas = element("game");
  const screen = new Screen(canvas);
  const links = [...document.querySelectorAll("[data-demo]")];
  const settings = element("settings");
  let current = null;
  let complaint = "";
  let reported = 0;
  let changes = 0; // of the game or its settings, from this side

  const input = new Input(canvas, () => loop?.onScreen);
  let loop = null;
  const fail = (error) => (loop ? loop.fail(error) : onFailure(error));
  const makeFrame = (steps) => python.timed("host.frame", steps, JSON.stringify(input.take()), ...screen.wanted());
  const pipeline = new Pipeline(makeFrame, fail);

  function frame(steps) {
    const packed = pipeline.next(steps);
    if (!packed) return false;
    screen.show(packed);
    if (performance.now() - reported > REPORT_MS) report(loop.takeRate()).catch(fail);
    return true;
  }

  async function report(fps) {
    reported = performance.now();
    const asked = changes;
    const now = { ...JSON.parse(await python.call("host.status")), fps };
    if (asked !== changes) return; // it would put a control back as it was
    for (const cell of document.querySelectorAll("[data-show]")) {
      const value = now[cell.dataset.show] ?? null;
      write(cell, value === null ? "–" : (cell.dataset.show.endsWith("_ms") ? PRECISE : WHOLE).format(value));
    }
    write(element("notice"), complaint + (now.self_playing ? "Playing itself until you take over." : ""));
    // Keys change the settings too.
    for (const name of SWITCHES) settings.elements[name].checked = now[name];
    choose(settings.elements.index, now.index);
    if (now.count !== null) choose(settings.elements.count, now.count);
  }

  async function openFromAddress() {
    const address = new URLSearchParams(location.search);
    const wanted = address.get("demo") ?? links[0].dataset.demo;
    const link = links.find((candidate) => candidate.dataset.demo === wanted) ?? links[0];
    complaint = link.dataset.demo === wanted ? "" : `There is no demo “${wanted}”, so this is the swarm. `;
    if (link === current) return;
    current?.removeAttribute("aria-current");
    (current = link).setAttribute("aria-current", "page");

    const seed = /^\d{1,15}$/.test(address.get("seed")) ? Number(address.get("seed")) : Date.now();
    changes += 1;
    input.release();
    const game = JSON.parse(await python.call("host.start", link.dataset.demo, seed));
    input.keys = new Set(game.keys);
    describe(game, input);
    await report(null);
  }

  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const address = new URL(location);
      address.searchParams.set("demo", link.dataset.demo);
      address.hash = "";
      history.pushState(null, "", address);
      openFromAddress().catch(fail);
      canvas.focus({ preventScroll: true });
    });
  }
  addEventListener("popstate", () => openFromAddress().catch(fail));

  // After a click on a control, the keys should go to the game again. Someone who tabs through keeps their place.
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true));
  addEventListener("keydown", () => (byPointer = false));
  const refocus = () => byPointer && canvas.focus({ preventScroll: true });
  element("keys").addEventListener("click", refocus);
  settings.addEventListener("input", ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : target.name === "count" ? Number(target.value) : target.value;
    changes += 1;
    python.call("host.configure", target.name, value).catch(fail);
  });
  settings.addEventListener("change", refocus);

  await openFromAddress();
  loop = new Loop(canvas, frame, onFailure);
}

function describe(game, input) {
  document.title = `${game.title} · carom`;
  element("game").setAttribute("aria-label", `${game.title}. ${game.blurb}`);
  element("blurb").textContent = game.blurb;
  element("count-field").hidden = game.counts.length === 0;
  const { count, index } = element("settings").elements;
  count.replaceChildren(...game.counts.map(option));
  index.replaceChildren(...game.indexes.map(option));

  element("pad").replaceChildren();
  element("keys").replaceChildren();
  for (const { key, label, symbol, touch } of game.controls) {
    const legend = [make("kbd", {}, key === "space" ? "Space" : symbol), label];
    if (touch) {
      const button = make("button", { type: "button", name: key }, symbol, make("small", {}, label));
      input.bind(button, key);
      element("pad").append(button);
      element("keys").append(make("span", {}, ...legend));
    } else {
      element("keys").append(make("button", { type: "button", name: key, onclick: () => input.press(key) }, ...legend));
    }
  }
}

function write(cell, text) {
  if (cell.textContent !== text) cell.textContent = text;
}

function option(value) {
  return new Option(value.toLocaleString("en"), value);
}

/** Shows `value`, and writes nothing if it is shown already: a write would disturb an open list. */
function choose(select, value) {
  if (select.value === String(value)) return;
  if (![...select.options].some((known) => known.value === String(value))) select.append(option(value));
  select.value = value;
}
