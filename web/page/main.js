import { startDemos } from "./demos.js";
import { element } from "./dom.js";
import { write } from "./panel.js";
import { startPlayground } from "./playground.js";
import { Python } from "./python.js";
import { loadPainter } from "./screen.js";

export async function start(worker, earlyEvents, onFailure) {
  const python = new Python(worker, earlyEvents, ({ share, stall }) => {
    const message = element("message");
    if (!stall) element("progress").value = share;
    if (message.getAttribute("role") !== "alert") write(message, stall ?? `${share < 1 ? "Downloading" : "Starting"} Python…`);
  });
  globalThis.python = python; // for experiments in the console: await python.call("run", "1 + 1")

  await loadPainter(python);
  await startDemos(python, onFailure);
  element("panel").inert = false;

  await startPlayground(python);
  element("playground").inert = false;
  const compiled = await python.call("run", "__import__('carom').compiled");
  const badge = element("build");
  badge.textContent = compiled ? "WebAssembly" : "Uncompiled";
  badge.dataset.build = compiled ? "compiled" : "python";
  badge.hidden = false;
}
