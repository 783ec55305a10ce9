// Runs Python beside the page, which then only paints. python.js is the other end.

import { loadCarom } from "./runtime/carom.js";

const functions = new Map(); // each lookup on a Python object makes a proxy, so look up once

functions.set("load", async (build, files) => {
  globalThis.pyodide = await loadCarom({ build, files, onProgress: (progress) => postMessage({ progress }) });
  functions.set("run", (code) => pyodide.runPython(code));
});

function find(name) {
  if (!functions.has(name)) {
    const [module, ...path] = name.split(".");
    functions.set(name, path.reduce((owner, part) => owner[part], pyodide.pyimport(module)));
  }
  return functions.get(name);
}

onmessage = async ({ data: { id, name, given } }) => {
  const began = performance.now();
  try {
    const value = await find(name)(...given);
    postMessage({ id, value, ms: performance.now() - began }, value?.[0]?.buffer ? [value[0].buffer] : []);
  } catch (error) {
    postMessage({ id, failure: String(error.message ?? error) });
  }
};
