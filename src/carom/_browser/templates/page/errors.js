// Starts the game, and shows the first error over it, with its file and line.
// This script is not a module, so it runs even when modules cannot.

function showError(text) {
  if (document.getElementById("error")) return;
  const box = Object.assign(document.createElement("pre"), { id: "error", tabIndex: 0, textContent: text });
  box.setAttribute("role", "alert");
  box.style.cssText = `position: fixed; inset: 0; z-index: 9; margin: 0; padding: 1em; overflow: auto; background: #1c1014;
    color: #ffd9dc; font: 14px/1.4 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; overflow-wrap: anywhere`;
  document.body.append(box);
  box.scrollTop = box.scrollHeight; // a traceback ends with the cause
  box.focus();
}

function fileName(address) {
  return decodeURI(address.replace(new URL(".", location).href, "").split("?")[0]);
}

function explain(error, file = "", line = 0) {
  const text = String(error?.message ?? error).trim();
  if (error?.name === "PythonError") return text; // it is a traceback
  if (!file) [, file = "", line] = /(https?:[^\s()]+):(\d+):\d+/.exec(error?.stack) ?? [];
  const kind = error?.name && error.name !== "Error" ? `${error.name}: ` : "";
  return !file || file.includes("/runtime/") ? text : `${fileName(file)}, line ${line}\n${kind}${text}`;
}

/** A browser names only the first script when one of its imports is missing, so each is asked for again. */
async function explainMissing(script) {
  if (location.protocol === "file:") return "This game needs a web server. Run “carom serve” in its folder.";
  const addresses = new Set([script]);
  for (const address of addresses) {
    const response = await fetch(address).catch(() => null);
    if (!response) return `Could not download ${fileName(address)}. Check the connection.`;
    if (!response.ok) {
      const fix = address.includes("/runtime/") ? "\nPlay the game with “carom serve”, or upload all that “carom build” writes." : "";
      return `Could not download ${fileName(address)}: the server answered ${response.status}.${fix}`;
    }
    for (const [, path] of (await response.text()).matchAll(/\b(?:from|import)\s*["'](\.[^"']+)["']/g)) {
      addresses.add(new URL(path, address).href);
    }
  }
  return `Could not run ${fileName(script)}. The host must serve it, and the files that it imports, as JavaScript.`;
}

addEventListener("unhandledrejection", ({ reason }) => showError(explain(reason)));
addEventListener("error", ({ error, message, filename, lineno }) => showError(explain(error ?? message, filename, lineno)));

/** Runs the game's module. Only `import` reports every failure, but only a script tag gives a syntax error's line. */
function runGame(path) {
  import(path).catch((error) => {
    console.error(error);
    const script = Object.assign(document.createElement("script"), { type: "module", src: path });
    script.onload = () => showError(explain(error));
    script.onerror = async () => showError(await explainMissing(script.src));
    document.body.append(script);
  });
}
