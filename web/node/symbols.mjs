// Checks a wheel against a Pyodide: node symbols.mjs WHEEL [NPM_PACKAGE]
// A module that imports a function which Pyodide lacks still loads, and kills the interpreter when it makes the call.

import { readFileSync } from "node:fs";

const [wheel, runtime = "pyodide"] = process.argv.slice(2);
const pyodide = await (await import(runtime)).loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir: "/wheel" });
const paths = pyodide.runPython("import glob; glob.glob('/wheel/**/*.so', recursive=True)").toJs();

// The dynamic linker makes these itself.
const LINKER = ["memory", "__indirect_function_table", "__memory_base", "__table_base"];
const provided = pyodide._module.LDSO.loadedLibsByName.__main__.exports;
let checked = 0;
const missing = [];
for (const path of paths) {
  const module = await WebAssembly.compile(pyodide.FS.readFile(path));
  const own = WebAssembly.Module.exports(module).map(({ name }) => name);
  for (const { name } of WebAssembly.Module.imports(module)) {
    if (LINKER.includes(name) || own.includes(name)) continue;
    checked += 1;
    if (provided[name] === undefined || provided[name].stub) missing.push(`${path.slice("/wheel/".length)}: ${name}`);
  }
}
console.log(JSON.stringify({ pyodide: pyodide.version, checked, missing }));
process.exitCode = missing.length ? 1 : 0;
