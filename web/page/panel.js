// The monitor, the settings and the list of keys, beside the game.

import { element, make } from "./dom.js";

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const PRECISE = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const SWITCHES = ["overlay", "show_bounds", "show_cells"];

/** Sets the panel up for a new game. A click on a key in the list calls `press(key)`. */
export function describe(game, press) {
  element("count-field").hidden = game.counts.length === 0;
  const { count, index } = element("settings").elements;
  count.replaceChildren(...game.counts.map(option));
  index.replaceChildren(...game.indexes.map(option));

  const entry = ({ key, label, symbol, touch }) => {
    const legend = [make("kbd", {}, key === "space" ? "Space" : symbol), label];
    return touch ? make("span", {}, ...legend) : make("button", { type: "button", name: key, onclick: () => press(key) }, ...legend);
  };
  element("keys").replaceChildren(...game.controls.map(entry));
}

/** Shows a dash for each figure that is missing. */
export function showFigures(figures) {
  for (const cell of document.querySelectorAll("[data-show]")) {
    const value = figures[cell.dataset.show] ?? null;
    write(cell, value === null ? "–" : (cell.dataset.show.endsWith("_ms") ? PRECISE : WHOLE).format(value));
  }
}

export function showSettings(status) {
  const fields = element("settings").elements;
  for (const name of SWITCHES) fields[name].checked = status[name];
  choose(fields.index, status.index);
  if (status.count !== null) choose(fields.count, status.count);
}

export function write(cell, text) {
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
