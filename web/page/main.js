import { startDemos } from "./demos.js";
import { element } from "./dom.js";
import { startPlayground } from "./playground.js";
import { Python } from "./python.js";
import { loadPainter } from "./screen.js";

export async function start(worker, earlyEvents, onFailure) {
  const python = new Python(worker, earlyEvents, (share) => {
    const message = element("message");
    element("progress").value = share;
    if (share === 1 && message.getAttribute("role") !== "alert") message.textContent = "Starting Python…";
  });
  globalThis.python = python; // for experiments in the console: await python.call("run", "1 + 1")

  await loadPainter(python);
  await startDemos(python, onFailure);
  element("curtain").hidden = true;
  element("panel").inert = false;

  await startPlayground(python, onFailure);
  element("playground").inert = false;
  const compiled = await python.call("run", "__import__('carom').compiled");
  const badge = element("build");
  badge.textContent = compiled ? "WebAssembly" : "Uncompiled";
  badge.dataset.build = compiled ? "compiled" : "python";
  badge.hidden = false;
}
