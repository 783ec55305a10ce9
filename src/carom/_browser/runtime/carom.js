// Starts Pyodide with carom installed, from the files in this folder alone.

const folder = new URL(".", import.meta.url).href;
const [INTERPRETER, LIBRARY, GAME, NUMPY] = ["pyodide.asm.wasm", "python_stdlib.zip", "game.bin", "numpy.bin"];
const MODULES = ["pyodide.mjs", "pyodide.asm.mjs"];
const REPORT_MS = 100;
const STALL_SECONDS = 8;
const EIO = 29; // in Emscripten
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));

/**
 * Resolves to a Pyodide in which `import carom` works, or rejects with a message fit to show. The game's own files
 * are in Python's working folder.
 *
 * build: "compiled", or "python" for the uncompiled wheel.
 * files: addresses of further files. Each is copied to the same relative path in Python's working folder.
 * onProgress: called with the share downloaded so far, from 0 to 1. It is never called after a failure.
 * onStall: called with a message fit to show, when nothing has arrived for some seconds. Loading goes on.
 */
export function loadCarom(options = {}) {
  const loading = load(options);
  return globalThis.caromRefresh?.(loading) ?? loading; // refresh.js
}

async function load({ build = "compiled", files = [], onProgress = () => {}, onStall = console.warn }) {
  if (typeof WebAssembly !== "object") throw new Error("This browser has WebAssembly turned off.");
  const downloads = new Downloads(onProgress, onStall);
  try {
    const manifest = await downloads.readManifest();
    if (!Object.hasOwn(manifest.wheels, build)) throw new Error(`build must be "compiled" or "python", not "${build}".`);
    return await start(manifest, downloads, build, files);
  } finally {
    downloads.stop();
  }
}

async function start(manifest, downloads, build, files) {
  const bundle = (name) => downloads.get(name, readBundle);
  const [interpreter, standard, carom, game, numpy, library, lock, listed, { loadPyodide }, engine] = await Promise.all([
    downloads.get(INTERPRETER, compile),
    bundle("python.bin"),
    build === "compiled" ? bundle("carom.bin") : downloads.get(manifest.wheels[build], readBytes),
    GAME in manifest.sizes ? bundle(GAME) : [],
    NUMPY in manifest.sizes ? bundle(NUMPY) : [],
    manifest.needsLibrary || build !== "compiled" ? downloads.get(LIBRARY, readBytes) : null,
    downloads.get("pyodide-lock.json", (stream) => new Response(stream).text()),
    Promise.all(files.map(async (path) => [path, await downloads.getOwn(path)])),
    ...MODULES.map((name) => downloads.import(name)),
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
        for (const [path, size, checksum] of manifest.unbundled ?? []) addUnbundled(FS, path, size, checksum);
      },
    }),
  ).catch(async (error) => {
    // A module cannot be checked as it is imported, so the cache may hold one from before an upload.
    await Promise.allSettled(MODULES.map(async (name) => (await request(downloads.address(name), { cache: "reload" })).blob()));
    throw error;
  });
  const packages = () => pyodide.runPython("__import__('site').getsitepackages()[0]");

  let unpacked = false;
  function provideLibrary(path) {
    try {
      if (!unpacked) pyodide.FS.writeFile(path, library ?? getLibrary(downloads));
      unpacked = true;
    } catch (error) {
      return error.message;
    }
  }
  const startup = pyodide.pyimport("sitecustomize"); // startup.py
  startup.finish(manifest.deferred.join(" "), provideLibrary);
  startup.destroy();
  if (build !== "compiled") pyodide.unpackArchive(carom, "zip", { extractDir: packages() });
  if (numpy.length) writeFiles(pyodide.FS, `${packages()}/`, numpy);
  if (build !== "compiled" || numpy.length) pyodide.runPython("__import__('importlib').invalidate_caches()");
  return pyodide;
}

function getLibrary(downloads) {
  const bytes = getAtOnce(downloads.address(LIBRARY), downloads.hashes[LIBRARY]);
  if (new Checksum().add(bytes).text !== downloads.hashes[LIBRARY]) throw damaged(folder + LIBRARY);
  return bytes;
}

/** Lists one of the game's files in Python's working folder, and downloads it when Python first opens it. */
function addUnbundled(FS, path, size, checksum) {
  const place = `${FS.cwd()}/${path}`;
  if (FS.analyzePath(place).exists) return;
  writeFiles(FS, "", [[place, new Uint8Array()]]);
  const { node } = FS.lookupPath(place);
  const plain = node.stream_ops;
  function open(stream) {
    try {
      const address = new URL(`../${path.replace(/[%?#]/g, encodeURIComponent)}?v=${checksum}`, folder).href;
      if (node.usedBytes) node.usedBytes = (node.contents = getAtOnce(address, checksum)).length; // unless opened to be replaced
    } catch (error) {
      console.error(error.message); // Python's OSError names only the file
      FS.closeStream(stream.fd);
      throw new FS.ErrnoError(EIO);
    }
    node.stream_ops = stream.stream_ops = plain;
  }
  Object.assign(node, { usedBytes: size, stream_ops: { ...plain, open } });
}

/** Fetches the runtime's files. An address holds its file's checksum, so a copy that matches is good however old. */
class Downloads {
  #aborter = new AbortController();
  #received = new Map();
  #share = 0;
  #reportedAt = -Infinity;
  #awaited = new Set(); // addresses
  #quietSeconds = 0; // counted in ticks, so that time in which the page is busy is no stall
  #clock = setInterval(() => this.#tick(), 1000);

  constructor(onProgress, onStall) {
    Object.assign(this, { onProgress, onStall });
  }

  async readManifest() {
    const address = `${folder}manifest.json`;
    const text = new TextDecoder().decode(await this.getOwn(address));
    try {
      const manifest = JSON.parse(text);
      Object.assign(this, { sizes: manifest.sizes, hashes: manifest.hashes });
      return manifest;
    } catch {
      throw new Error(`${shortName(address)} is missing or damaged. Upload the whole folder again.`);
    }
  }

  address(name) {
    return `${folder}${name}?v=${this.hashes[name]}`;
  }

  /** Resolves to the bytes of a file that has no checksum. */
  getOwn(address) {
    return this.#attempt(address, "no-cache", readBytes);
  }

  /** Resolves to `read(stream)`. A failure may be a cached one, so the second try goes to the server. */
  get(name, read) {
    this.#received.set(name, 0);
    const attempt = (cache) => this.#attempt(this.address(name), cache, read, name);
    return attempt("force-cache").catch(() => attempt("reload"));
  }

  async #attempt(address, cache, read, name = null) {
    const response = await this.#watch(address, request(address, { cache, signal: this.#aborter.signal }));
    const [reader, checksum] = [response.body.getReader(), new Checksum()];
    let fault = null; // readers replace a stream's error by one of their own
    const pull = async (controller) => {
      const { done, value } = await this.#watch(address, reader.read()).catch(() => {
        throw (fault = new Error(`The download of ${shortName(address)} broke off. Check the connection.`));
      });
      if (done && name && checksum.text !== this.hashes[name]) throw (fault = damaged(address));
      if (done) return controller.close();
      if (name) this.#report(name, checksum.add(value).size);
      controller.enqueue(value);
    };
    try {
      return await read(new ReadableStream({ pull }));
    } catch (cause) {
      throw fault ?? new Error(`${shortName(address)} is damaged, or this browser is too old to run Python.`, { cause });
    }
  }

  #watch(address, arrival) {
    this.#awaited.add(address);
    return arrival.finally(() => {
      this.#awaited.delete(address);
      this.#quietSeconds = 0;
    });
  }

  #tick() {
    const [address] = this.#awaited;
    if (!address || ++this.#quietSeconds !== STALL_SECONDS) return;
    this.onStall(`Still waiting for ${shortName(address)}. Check the connection, or reload the page.`);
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
    return this.#watch(this.address(name), import(this.address(name))).catch(async (cause) => {
      await request(this.address(name), { cache: "reload" });
      throw new Error(`Could not run ${shortName(folder + name)}. The host must serve it as JavaScript.`, { cause });
    });
  }

  stop() {
    clearInterval(this.#clock);
    this.#aborter.abort();
  }
}

/**
 * Blocks until a file has come, because Python's `import` and `open` cannot wait for a promise. A copy that does not match
 * is asked for again. The second one is returned as it is, since some hosts recompress pictures.
 */
function getAtOnce(address, checksum, cached = true) {
  const transfer = new XMLHttpRequest();
  transfer.open("GET", address, false);
  if (!cached) transfer.setRequestHeader("Cache-Control", "no-cache");
  transfer.overrideMimeType("text/plain; charset=x-user-defined"); // a blocking request can only return text
  try {
    transfer.send();
  } catch {
    throw unreachable(address);
  }
  const text = transfer.responseText;
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  if (cached && new Checksum().add(bytes).text !== checksum) return getAtOnce(address, checksum, false);
  if (transfer.status !== 200) throw refused(address, transfer.status);
  return bytes;
}

async function request(address, options) {
  await globalThis.caromRefresh?.reloading; // a reload breaks downloads off, and a second try would drop a good copy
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

function damaged(address) {
  return new Error(`${shortName(address)} is damaged, or a new version is being uploaded. Try again in a minute.`);
}

/** A file of the site by its path there, and any other as the game gave it. */
function shortName(address) {
  const site = new URL("..", folder).href;
  return address.startsWith(site) ? decodeURI(address.slice(site.length).split("?")[0]) : address;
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
