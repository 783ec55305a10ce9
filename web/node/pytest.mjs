// Runs pytest inside Pyodide: node pytest.mjs NPM_PACKAGE WHEEL TOOLS_FOLDER [PYTEST ARGUMENTS]

import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const [runtime, wheel, tools, ...args] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const pyodide = await (await import(runtime)).loadPyodide({
  env: { CAROM_EXPECT: "compiled", HYPOTHESIS_STORAGE_DIRECTORY: "/tmp/hypothesis", COLUMNS: "120" },
});

pyodide.mountNodeFS("/tools", tools);
pyodide.mountNodeFS("/project/carom", root);
if (existsSync(`${root}/../shared`)) pyodide.mountNodeFS("/project/shared", `${root}/../shared`);
pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir: "/wheel" });
pyodide.globals.set("arguments", pyodide.toPy(args));
process.exitCode = pyodide.runPython(`
import os, sys
sys.path[:0] = ["/wheel", "/tools"]
sys.dont_write_bytecode = True
os.chdir("/project/carom")

import carom, pytest
assert carom.compiled, "the wheel's WebAssembly modules were not imported"
int(pytest.main(["-p", "no:cacheprovider", "-p", "no:faulthandler", "--capture=sys", *arguments]))
`);
