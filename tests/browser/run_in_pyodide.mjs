// Runs a file's test functions on a given standard library, and prints the name of each that passes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, tests] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL, stdLibURL });
pyodide.runPython(readFileSync(tests, "utf8"));
for (const name of pyodide
  .runPython("dir()")
  .toJs()
  .filter((name) => name.startsWith("test_"))) {
  pyodide.globals.get(name)();
  console.log(name);
}
