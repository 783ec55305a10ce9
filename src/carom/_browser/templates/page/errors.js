// Starts the game. Shows the first error over it, with its file and line, and names each file that does not come.
// This script is not a module, so it runs even when modules cannot. It comes first, so that it sees every file load.

const STALL_MS = 8000;
const shownNotes = new Set();

/** Adds a box with a button that closes it. */
function addBox(id, style) {
  const holder = document.createElement("div");
  const box = Object.assign(document.createElement("pre"), { id, tabIndex: 0 });
  const close = Object.assign(document.createElement("button"), { textContent: "Close", onclick: () => holder.remove() });
  holder.style.cssText = `position: fixed; z-index: 9; display: flex; align-items: start; background: #1c1014; ${style}`;
  box.style.cssText = `flex: 1; box-sizing: border-box; height: 100%; margin: 0; padding: 1em; overflow: auto; background: #1c1014;
    color: #ffd9dc; font: 14px/1.4 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; overflow-wrap: anywhere`;
  close.style.cssText = "margin: 0.5em; padding: 0.5em 1em";
  box.setAttribute("role", "alert");
  holder.append(box, close);
  document.documentElement.append(holder);
  return box;
}

/** Covers the game, for a fault that may have stopped it. */
function showError(text) {
  if (document.getElementById("error")) return;
  const box = Object.assign(addBox("error", "inset: 0"), { textContent: text });
  box.scrollTop = box.scrollHeight; // a traceback ends with the cause
  box.focus();
}

/** Adds a line along the bottom, once, and leaves the game in view. Returns a function that takes the line away. */
function showNote(text) {
  if (shownNotes.has(text)) return () => {};
  shownNotes.add(text);
  const box = document.getElementById("notes") ?? addBox("notes", "inset: auto 0 0; z-index: 10; max-height: 30vh; overflow: auto");
  const line = box.appendChild(Object.assign(document.createElement("div"), { textContent: text }));
  return () => (box.children.length > 1 ? line : box.parentNode).remove();
}

function fileName(address) {
  const path = address.replace(new URL(".", location).href, "").split("?")[0];
  return path.replace(/(%[\da-f]{2})+/gi, decodeURIComponent).slice(0, 300);
}

function explain(error, file = "", line = 0) {
  const text = String(error?.message ?? error).trim();
  if (error?.name === "PythonError") return text; // it is a traceback
  if (!file) [, file = "", line] = /(https?:[^\s()]+):(\d+):\d+/.exec(error?.stack) ?? [];
  const kind = error?.name && error.name !== "Error" ? `${error.name}: ` : "";
  return !file || file.includes("/runtime/") ? text : `${fileName(file)}, line ${line}\n${kind}${text}`;
}

/** Asks for a file again, since a browser does not say why it failed. Resolves to its `text`, or to the `fault`. */
async function askAgain(address) {
  const response = await fetch(address).catch(() => null);
  if (response?.ok) return { text: await response.text() };
  const why = response ? `: the server answered ${response.status}.` : ". Check the connection.";
  return { fault: `Could not download ${fileName(address)}${why}` };
}

/** A browser names only the first script when one of its imports is missing, so each is asked for again. */
async function explainMissing(script) {
  if (location.protocol === "file:") return "This game needs a web server. Run “carom serve” in its folder.";
  const addresses = new Set([script]);
  for (const address of addresses) {
    const { text, fault } = await askAgain(address);
    const fix = "\nPlay the game with “carom serve”, or upload all that “carom build” writes.";
    if (fault) return address.includes("/runtime/") ? fault + fix : fault;
    for (const [, path] of text.matchAll(/\b(?:from|import)\s*["'](\.[^"']+)["']/g)) addresses.add(new URL(path, address).href);
  }
  return `Could not run ${fileName(script)}. The host must serve it, and the files that it imports, as JavaScript.`;
}

async function noteMissing(address) {
  if (!/^https?:/.test(address) || address === location.href) return;
  const { fault } = await askAgain(address);
  showNote(fault ?? `${fileName(address)} is damaged, or this browser cannot use that kind of file.`);
}

function onLoadError({ target }) {
  if (!target.dataset.explained) noteMissing(target.src || target.href);
}

/** A picture or a sound that is not in the document reports a failure to no one else. */
function watchLoading(element) {
  element.addEventListener("error", onLoadError);
  if (element instanceof HTMLImageElement && element.loading !== "lazy") {
    setTimeout(() => {
      if (element.complete) return;
      const takeAway = showNote(`Still waiting for ${fileName(element.src)}.`);
      for (const type of ["load", "error"]) element.addEventListener(type, takeAway, { once: true });
    }, STALL_MS);
  }
  return element;
}

for (const { prototype } of [HTMLImageElement, HTMLMediaElement]) {
  const { set } = Object.getOwnPropertyDescriptor(prototype, "src");
  Object.defineProperty(prototype, "src", { set(address) { set.call(watchLoading(this), address); } });
}
Audio = new Proxy(Audio, { construct: (...given) => watchLoading(Reflect.construct(...given)) });

// A stylesheet's pictures and fonts fire no event.
new PerformanceObserver((loads) => {
  for (const load of loads.getEntries()) if (load.initiatorType === "css" && load.responseStatus >= 400) noteMissing(load.name);
}).observe({ type: "resource", buffered: true });

addEventListener("error", (event) => {
  if (event.target instanceof Element) onLoadError(event);
  else showError(explain(event.error ?? event.message, event.filename, event.lineno));
}, true);

addEventListener("unhandledrejection", ({ reason }) => {
  // A browser refuses sound or full screen before the first click, and breaks off a sound that is paused. Play goes on.
  const refused = reason instanceof DOMException && /^(NotAllowed|Abort|NotSupported)Error$/.test(reason.name);
  if (!refused) showError(explain(reason));
});

/** Runs the game's module. Only `import` reports every failure, but only a script tag gives a syntax error's line. */
function runGame(path) {
  const status = document.querySelector("[role=status]");
  const untouched = status?.firstChild;
  setTimeout(() => {
    if (!untouched?.isConnected || status.hidden || document.getElementById("error")) return;
    untouched.textContent = `Still waiting for ${path.replace("./", "")}, or a file that it loads. Check the connection.`;
  }, STALL_MS + 2000); // the loader has the first word, since it can name the file

  import(path).catch((error) => {
    console.error(error);
    const script = Object.assign(document.createElement("script"), { type: "module", src: path });
    script.dataset.explained = "true";
    script.onload = () => showError(explain(error));
    script.onerror = async () => showError(await explainMissing(script.src));
    document.body.append(script);
  });
}
