// Runs pack.py in Pyodide, since bytecode is valid only for the Python that made it.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});
const [indexURL] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL, stdLibURL: resolve("stdlib.zip"), env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/build", process.cwd());
pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
