// Starts Pyodide with carom installed, from the files in this folder alone.

const folder = new URL(".", import.meta.url).href;

/**
 * Resolves to a Pyodide in which `import carom` works, or rejects with a message fit to show.
 *
 * build: "compiled", or "python" for the uncompiled wheel.
 * files: addresses of your own files. Each is copied to the same relative path in Python's working folder.
 * onProgress: called with the share downloaded so far, from 0 to 1.
 */
export async function loadCarom({ build = "compiled", files = [], onProgress = () => {} } = {}) {
  if (typeof WebAssembly !== "object") throw new Error("This browser has WebAssembly turned off.");
  const { wheels, sizes } = await (await request(`${folder}manifest.json`)).json();
  if (!Object.hasOwn(wheels, build)) throw new Error(`build must be "compiled" or "python", not "${build}".`);

  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json", wheels[build]];
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let received = 0;
  const count = (bytes) => onProgress(Math.min(1, (received += bytes) / total));
  const [[interpreter, library, lock, wheel], own, { loadPyodide }, engine] = await Promise.all([
    Promise.all(names.map((name) => download(folder + name, count, sizes[name]))),
    Promise.all(files.map((path) => download(path))),
    import(`${folder}pyodide.mjs`),
    import(`${folder}pyodide.asm.mjs`),
  ]);

  // Pyodide only logs a failed download or a binary that it cannot run, and then waits for ever.
  // So it is handed what has already arrived and been checked.
  if (!WebAssembly.validate(await interpreter.arrayBuffer())) {
    throw new Error("This browser is too old to run Pyodide, or pyodide.asm.wasm is damaged.");
  }
  const arrived = { [folder + names[0]]: interpreter.slice(0, undefined, "application/wasm"), [folder + names[1]]: library };
  const lockFileContents = await lock.text();
  const pyodide = await answeringFrom(arrived, () =>
    loadPyodide({ indexURL: folder, packageBaseUrl: folder, lockFileContents, createPyodideModule: engine.default }),
  );

  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  pyodide.unpackArchive(await wheel.arrayBuffer(), "zip", { extractDir });
  for (const [i, path] of files.entries()) {
    const place = `${pyodide.FS.cwd()}/${path}`;
    pyodide.FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
    pyodide.FS.writeFile(place, new Uint8Array(await own[i].arrayBuffer()));
  }
  pyodide.runPython("__import__('importlib').invalidate_caches()");
  return pyodide;
}

async function request(address) {
  const response = await fetch(address).catch(() => {
    throw new Error(`Could not download ${fileName(address)}. Check the connection.`);
  });
  if (!response.ok) throw new Error(`Could not download ${fileName(address)}: the server answered ${response.status}.`);
  return response;
}

async function download(address, count = () => {}, expectedSize = undefined) {
  const reader = (await request(address)).body.getReader();
  const chunks = [];
  try {
    for (let part; !(part = await reader.read()).done; ) {
      chunks.push(part.value);
      count(part.value.length);
    }
  } catch {
    throw new Error(`The download of ${fileName(address)} broke off. Check the connection.`);
  }
  const blob = new Blob(chunks);
  if (expectedSize !== undefined && blob.size !== expectedSize) {
    throw new Error(`${fileName(address)} has ${blob.size} bytes, not ${expectedSize}. Reload without the cache.`);
  }
  return blob;
}

/** Runs `action` while `fetch` answers the given addresses from memory: Pyodide has no option for its own binary. */
async function answeringFrom(blobs, action) {
  const original = globalThis.fetch;
  globalThis.fetch = async (address, options) =>
    Object.hasOwn(blobs, address) ? new Response(blobs[address]) : original(address, options);
  try {
    return await action();
  } finally {
    globalThis.fetch = original;
  }
}

function fileName(address) {
  return address.split("/").pop();
}
