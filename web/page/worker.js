// Runs Python beside the page, which then only paints. python.js is the other end.

const functions = new Map(); // each lookup on a Python object makes a proxy, so look up once
const loading = load();
loading.catch(() => {}); // each call reports it

async function load() {
  const { loadCarom } = await import("./runtime/carom.js").catch(() => {
    throw new Error("Could not download runtime/carom.js.");
  });
  const build = new URLSearchParams(location.search).get("build") ?? "compiled";
  globalThis.pyodide = await loadCarom({
    build,
    onProgress: (share) => postMessage({ progress: { share } }),
    onStall: (stall) => postMessage({ progress: { stall } }),
  });
  // Collecting while the modules load would find nothing, and take a good part of the time.
  pyodide.runPython("import gc; gc.disable(); import host; gc.enable()");
  functions.set("run", (code) => pyodide.runPython(code));
}

function find(name) {
  if (!functions.has(name)) {
    const [module, ...path] = name.split(".");
    functions.set(name, path.reduce((owner, part) => owner[part], pyodide.pyimport(module)));
  }
  return functions.get(name);
}

onmessage = async ({ data: { id, name, given } }) => {
  try {
    await loading;
    const began = performance.now();
    const value = await find(name)(...given);
    postMessage({ id, value, ms: performance.now() - began }, value?.[0]?.buffer ? [value[0].buffer] : []);
  } catch (error) {
    postMessage({ id, failure: String(error.message ?? error) });
  }
};
