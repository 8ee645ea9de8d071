// Starts Pyodide from the bytes that the page hands over, then passes requests to pycore.
const ROOT = "embedded://runtime/";
let answer;

function unpack(bytes, type) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function importPacked(name, bytes) {
  // A worker opened from a file may import data: addresses only.
  const source = `${await unpack(bytes, "text/javascript").text()}\n//# sourceURL=${name}`;
  return import(`data:text/javascript;charset=utf-8,${source.replace(/[%#\n\r\t]/g, encodeURIComponent)}`);
}

async function start(files) {
  // Unpacked in full first, because Pyodide would only log a damaged file and carry on.
  const [wasm, library, lockFileContents, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    WebAssembly.compileStreaming(unpack(files["pyodide.asm.wasm"], "application/wasm")),
    unpack(files["library.zip"], "application/zip").arrayBuffer(),
    unpack(files["pyodide-lock.json"], "application/json").json(),
    importPacked("pyodide.mjs", files["pyodide.mjs"]),
    importPacked("pyodide.asm.mjs", files["pyodide.asm.mjs"]),
  ]).catch((error) => {
    const cause = error instanceof WebAssembly.CompileError || error instanceof SyntaxError
      ? "This browser cannot run its files, or they are damaged"
      : "One of its files is damaged or incomplete";
    throw new Error(`${cause} (${error.message})`);
  });
  // Nothing here can reach a network: the library is all that fetch ever returns.
  self.fetch = async () => new Response(library);
  const pyodide = await new Promise((resolve, reject) => {
    // Pyodide never settles its promise when instantiation fails.
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(wasm, imports).then((instance) => ({ instance, module: wasm }), reject);
    loadPyodide({ indexURL: ROOT, createPyodideModule, lockFileContents }).then(resolve, reject);
  });
  answer = pyodide.pyimport("pycore.browser").answer;
}

self.onmessage = async ({ data: { files, request } }) => {
  try {
    postMessage({ result: files ? await start(files) : answer(request) });
  } catch (error) {
    console.error(error);
    // A Python error's message is a traceback, which is for the console alone.
    postMessage({ error: error.type ? `The lesson’s code met an unexpected ${error.type}` : error.message });
  }
};
