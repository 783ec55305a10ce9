// Starts Pyodide with carom installed, from the files in this folder alone.

const folder = new URL(".", import.meta.url).href;
const [INTERPRETER, LIBRARY, GAME] = ["pyodide.asm.wasm", "python_stdlib.zip", "game.bin"];
const REPORT_MS = 100;
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));

/**
 * Resolves to a Pyodide in which `import carom` works, or rejects with a message fit to show. The game's own modules
 * and maps are in Python's working folder.
 *
 * build: "compiled", or "python" for the uncompiled wheel.
 * files: addresses of further files. Each is copied to the same relative path in Python's working folder.
 * onProgress: called with the share downloaded so far, from 0 to 1. It is never called after a failure.
 */
export async function loadCarom({ build = "compiled", files = [], onProgress = () => {} } = {}) {
  if (typeof WebAssembly !== "object") throw new Error("This browser has WebAssembly turned off.");
  const manifest = await readManifest();
  if (!Object.hasOwn(manifest.wheels, build)) throw new Error(`build must be "compiled" or "python", not "${build}".`);
  const downloads = new Downloads(manifest, onProgress);
  try {
    return await start(manifest, downloads, build, files);
  } finally {
    downloads.stop();
  }
}

async function start(manifest, downloads, build, files) {
  const bundle = (name) => downloads.get(name, readBundle);
  const [interpreter, standard, carom, game, library, lock, listed, { loadPyodide }, engine] = await Promise.all([
    downloads.get(INTERPRETER, compile),
    bundle("python.bin"),
    build === "compiled" ? bundle("carom.bin") : downloads.get(manifest.wheels[build], readBytes),
    GAME in manifest.sizes ? bundle(GAME) : [],
    manifest.needsLibrary || build !== "compiled" ? downloads.get(LIBRARY, readBytes) : null,
    downloads.get("pyodide-lock.json", (stream) => new Response(stream).text()),
    Promise.all(files.map(async (path) => [path, await readBytes((await request(path, { cache: "no-cache" })).body)])),
    downloads.import("pyodide.mjs"),
    downloads.import("pyodide.asm.mjs"),
  ]);

  const pyodide = await withInterpreter(interpreter, () =>
    loadPyodide({
      indexURL: folder,
      packageBaseUrl: folder,
      lockFileContents: lock,
      createPyodideModule: engine.default,
      env: { PYTHONPATH: "/lib/python" },
      async fsInit(FS) {
        writeFiles(FS, "", build === "compiled" ? [...standard, ...carom] : standard);
        writeFiles(FS, `${FS.cwd()}/`, [...game, ...listed]);
      },
    }),
  );

  let unpacked = false;
  function provideLibrary(path) {
    try {
      if (!unpacked) pyodide.FS.writeFile(path, library ?? downloads.getAtOnce(LIBRARY));
      unpacked = true;
    } catch (error) {
      return error.message;
    }
  }
  const startup = pyodide.pyimport("sitecustomize"); // startup.py
  startup.finish(manifest.deferred.join(" "), provideLibrary);
  startup.destroy();
  if (build !== "compiled") {
    pyodide.unpackArchive(carom, "zip", { extractDir: pyodide.runPython("__import__('site').getsitepackages()[0]") });
    pyodide.runPython("__import__('importlib').invalidate_caches()");
  }
  return pyodide;
}

async function readManifest() {
  const address = `${folder}manifest.json`;
  return (await request(address, { cache: "no-cache" })).json().catch(() => {
    throw new Error(`${shortName(address)} is missing or damaged. Upload the whole folder again.`);
  });
}

/** Fetches the runtime's files. An address holds its file's hash, so a cached copy is good however old it is. */
class Downloads {
  #aborter = new AbortController();
  #received = new Map();
  #share = 0;
  #reportedAt = -Infinity;

  constructor({ sizes, hashes }, onProgress) {
    Object.assign(this, { sizes, hashes, onProgress });
  }

  address(name) {
    return `${folder}${name}?v=${this.hashes[name]}`;
  }

  /** Resolves to `read(stream)`. A failure may be a cached one, so the second try goes to the server. */
  get(name, read) {
    this.#received.set(name, 0);
    return this.#attempt(name, read, "force-cache").catch(() => this.#attempt(name, read, "reload"));
  }

  async #attempt(name, read, cache) {
    const [shown, expected] = [shortName(folder + name), this.sizes[name]];
    const reader = (await request(this.address(name), { cache, signal: this.#aborter.signal })).body.getReader();
    let size = 0;
    let fault = null; // readers replace a stream's error by one of their own
    const pull = async (controller) => {
      const { done, value } = await reader.read().catch(() => {
        throw (fault = new Error(`The download of ${shown} broke off. Check the connection.`));
      });
      if (done && size !== expected) throw (fault = new Error(`${shown} has ${size} bytes, not ${expected}. Upload it again.`));
      if (done) return controller.close();
      this.#report(name, (size += value.length));
      controller.enqueue(value);
    };
    try {
      return await read(new ReadableStream({ pull }));
    } catch (cause) {
      throw fault ?? new Error(`${shown} is damaged, or this browser is too old to run Python.`, { cause });
    }
  }

  #report(name, size) {
    if (this.#aborter.signal.aborted) return;
    this.#received.set(name, Math.max(size, this.#received.get(name)));
    let [received, total] = [0, 0];
    for (const [each, bytes] of this.#received) [received, total] = [received + bytes, total + this.sizes[each]];
    const share = Math.min(1, received / total);
    // Each call makes the page lay itself out and paint, which slows the start.
    if (share === this.#share || (share < 1 && performance.now() < this.#reportedAt + REPORT_MS)) return;
    [this.#share, this.#reportedAt] = [share, performance.now()];
    this.onProgress(share);
  }

  import(name) {
    return import(this.address(name)).catch(async (cause) => {
      await request(this.address(name), { cache: "reload" });
      throw new Error(`Could not run ${shortName(folder + name)}. The host must serve it as JavaScript.`, { cause });
    });
  }

  /** Blocks until the file has come, because Python's `import` cannot wait for a promise. */
  getAtOnce(name) {
    const transfer = new XMLHttpRequest();
    transfer.open("GET", this.address(name), false);
    transfer.overrideMimeType("text/plain; charset=x-user-defined"); // a blocking request can only return text
    try {
      transfer.send();
    } catch {
      throw unreachable(folder + name);
    }
    const text = transfer.responseText;
    if (transfer.status !== 200) throw refused(folder + name, transfer.status);
    if (text.length !== this.sizes[name]) throw new Error(`${shortName(folder + name)} is damaged. Upload it again.`);
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  }

  stop() {
    this.#aborter.abort();
  }
}

async function request(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw unreachable(address);
  });
  if (!response.ok) throw refused(address, response.status);
  return response;
}

function unreachable(address) {
  return new Error(`Could not download ${shortName(address)}. Check the connection.`);
}

function refused(address, status) {
  return new Error(`Could not download ${shortName(address)}: the server answered ${status}.`);
}

/** A file of the runtime as "runtime/NAME", and any other as the game gave it. */
function shortName(address) {
  return address.startsWith(folder) ? address.slice(new URL("..", folder).href.length).split("?")[0] : address;
}

function compile(stream) {
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

async function readBytes(stream) {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Returns each path with its content. `archives.py` describes the format. */
async function readBundle(stream) {
  const bytes = await readBytes(stream.pipeThrough(new DecompressionStream("gzip")));
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

function writeFiles(FS, root, files) {
  for (const [path, content] of files) {
    const place = root + path;
    FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
    FS.writeFile(place, content, { canOwn: true });
  }
}

/**
 * Runs `action`, and gives Pyodide the compiled interpreter when it goes to download its own. Pyodide has no option for
 * that. It would only log a failed download, and then wait for ever.
 */
async function withInterpreter(module, action) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  const answers = { [folder + INTERPRETER]: Promise.resolve(), [folder + LIBRARY]: Promise.resolve(new Response(EMPTY_ZIP)) };
  let fail;
  const failure = new Promise((_, reject) => (fail = reject));
  globalThis.fetch = (address, options) => (Object.hasOwn(answers, address) ? answers[address] : fetch(address, options));
  WebAssembly.instantiateStreaming = (source, imports, ...rest) =>
    source === answers[folder + INTERPRETER]
      ? WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), fail)
      : instantiateStreaming(source, imports, ...rest);
  try {
    return await Promise.race([action(), failure]);
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
