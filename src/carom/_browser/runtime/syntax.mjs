// node syntax.mjs RUNTIME < SOURCE: prints the line and the message of a syntax error in the page's Python, or null.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const source = new Uint8Array(readFileSync(0));
const { loadPyodide } = await import(pathToFileURL(join(process.argv[2], "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.globals.set("source", source);
const fault = pyodide.runPython(`
import json
try:
    compile(source.to_bytes(), "source", "exec")
    fault = None
except SyntaxError as error:
    fault = error.lineno, error.msg
json.dumps(fault)
`);
console.log(fault);
