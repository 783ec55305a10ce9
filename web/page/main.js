import { startDemos } from "./demos.js";
import { element } from "./dom.js";
import { startPlayground } from "./playground.js";
import { Python } from "./python.js";
import { loadPainter } from "./screen.js";

export async function start(onFailure) {
  const python = new Python((share) => {
    element("progress").value = share;
    if (share === 1) element("message").textContent = "Starting Python…";
  });
  await python.call("load", new URLSearchParams(location.search).get("build") ?? "compiled", ["host.py", "playground.py"]);
  globalThis.python = python; // for experiments in the console: await python.call("run", "1 + 1")

  await loadPainter(python);
  await startPlayground(python, onFailure);
  await startDemos(python, onFailure);

  const compiled = await python.call("run", "__import__('carom').compiled");
  element("curtain").hidden = true;
  element("panel").inert = element("playground").inert = false;
  const badge = element("build");
  badge.textContent = compiled ? "WebAssembly" : "Uncompiled";
  badge.dataset.build = compiled ? "compiled" : "python";
  badge.hidden = false;
}
