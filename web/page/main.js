import { startDemos } from "./demos.js";
import { element } from "./dom.js";
import { startPlayground } from "./playground.js";
import { loadCarom } from "./runtime/carom.js";

export async function start(onFailure) {
  const pyodide = await loadCarom({
    build: new URLSearchParams(location.search).get("build") ?? "compiled",
    files: ["host.py", "playground.py"],
    onProgress(share) {
      element("progress").value = share;
      if (share === 1) element("message").textContent = "Starting Python…";
    },
  });
  globalThis.pyodide = pyodide; // for experiments in the console

  startDemos(pyodide.pyimport("host"), onFailure);
  startPlayground(pyodide.pyimport("playground"));

  const compiled = pyodide.pyimport("carom").compiled;
  element("curtain").hidden = true;
  element("panel").inert = element("playground").inert = false;
  const badge = element("build");
  badge.textContent = compiled ? "WebAssembly" : "Uncompiled";
  badge.dataset.build = compiled ? "compiled" : "python";
  badge.hidden = false;
}
