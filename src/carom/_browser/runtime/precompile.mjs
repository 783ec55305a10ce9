// Runs precompile.py in Pyodide, whose bytecode differs from other Pythons': node precompile.mjs PYODIDE WHEEL OUTPUT

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node's own report would quote the whole of Pyodide's minified source.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const [folder, wheel, output] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("/carom.whl", readFileSync(wheel));
pyodide.FS.writeFile("/startup.py", readFileSync(new URL("startup.py", import.meta.url)));
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
writeFileSync(output, pyodide.FS.readFile("/precompiled.zip"));
