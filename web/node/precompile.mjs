// Copies Pyodide's standard library with bytecode in place of the modules that it imports as it starts, because
// compiling those takes most of its start-up: node precompile.mjs OUTPUT

import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.runPython(`
import sys
started_with = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

import importlib.util, marshal, zipfile
library = next(path for path in sys.path if path.endswith(".zip"))
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # the header of PEP 552
with zipfile.ZipFile(library) as source, zipfile.ZipFile("/precompiled.zip", "w") as target:
    for entry in source.infolist():
        content, path = source.read(entry), f"{library}/{entry.filename}"
        if path in started_with:
            content = UNCHECKED + marshal.dumps(compile(content, path, "exec", dont_inherit=True))
            entry = zipfile.ZipInfo(entry.filename + "c", entry.date_time)
        target.writestr(entry, content, zipfile.ZIP_DEFLATED, 9)
`);
writeFileSync(process.argv[2], pyodide.FS.readFile("/precompiled.zip"));
