// Runs pytest inside Pyodide: node pytest.mjs NPM_PACKAGE WHEEL TOOLS_FOLDER [PYTEST ARGUMENTS]

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

// Node's own report would quote the whole of Pyodide's minified source.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(2);
});

const [runtime, wheel, tools, ...args] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const pyodide = await (await import(runtime)).loadPyodide({
  env: { CAROM_EXPECT: "compiled", HYPOTHESIS_STORAGE_DIRECTORY: "/tmp/hypothesis", COLUMNS: "120" },
});

const mount = (place, folder) => pyodide.mountNodeFS(place, realpathSync(folder));
mount("/tools", tools);
mount("/project/carom", root);
if (existsSync(`${root}/../shared`)) mount("/project/shared", `${root}/../shared`); // optional test data
pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir: "/wheel" });
pyodide.globals.set("arguments", pyodide.toPy(args));
process.exitCode = pyodide.runPython(`
import os, sys
sys.path[:0] = ["/wheel", "/tools"]
sys.dont_write_bytecode, sys.pycache_prefix = False, "/tools/bytecode"
os.chdir("/project/carom")

import carom, pytest
assert carom.compiled, "the wheel's WebAssembly modules were not imported"
# Hypothesis works without its plugin, for which pytest would spend many seconds rewriting the whole package.
plugins = ["-pno:cacheprovider", "-pno:faulthandler", "-pno:hypothesispytest"]
int(pytest.main([*plugins, "--capture=sys", *arguments]))
`);
