// Starts Pyodide from the runtime's compressed files, then passes requests to pycore.
const realFetch = fetch.bind(self);
let answer;
let disk;
let loadFile;

// Fetching the address would take four times as long.
function embeddedBytes(address) {
  const text = atob(address.slice(address.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

// An address is a hosted file, or in the single file the bytes themselves.
async function download(name, address, cache) {
  if (address.startsWith("data:")) return embeddedBytes(address);
  // Not every browser sends this worker's requests through the service worker.
  const stored = await (async () => caches.match(address))().catch(() => null);
  const response = stored || await realFetch(address, { cache }).catch(() => null);
  if (!response?.ok) {
    const cause = response ? `the server answered ${response.status}` : "no connection";
    throw new Error(`Its file ${name} could not be loaded (${cause})`);
  }
  return new Uint8Array(await response.arrayBuffer().catch(() => 0));
}

// Importing would need an address for the source, and a worker opened from a file has only slow ones.
function evaluate(bytes, exported) {
  const source = new TextDecoder().decode(bytes).replaceAll("import.meta.url", '"embedded://runtime/"');
  return new Function(`"use strict";${source.slice(0, source.search(/\bexport ?(\{|default )/))};return ${exported(source)}`)();
}
const named = (name) => (source) => source.match(new RegExp(`export ?\\{[^}]*?(?:(\\w+) as )?${name}\\b`))[1] ?? name;

async function start({ addresses, sizes, cache }) {
  // Checked here, because Pyodide would only log a damaged file and carry on.
  function whole(name, bytes) {
    if (bytes.length !== sizes[name]) throw new Error(`Its file ${name} is damaged or incomplete`);
    return bytes;
  }
  const decoding = download("zstddec.mjs", addresses["zstddec.mjs"], cache).then(async (bytes) => {
    const decoder = new (evaluate(whole("zstddec.mjs", bytes), named("ZSTDDecoder")))();
    await decoder.init();
    return decoder;
  });
  loadFile = async (name, address = addresses[name], after) => {
    const [decoder, bytes] = await Promise.all([decoding, download(name, address, cache), after]);
    // A wrong checksum gives no bytes.
    return whole(name, decoder.decode(bytes, sizes[name]));
  };
  const cannotRun = ({ message }) => Promise.reject(new Error(`This browser cannot run it (${message})`));
  const scripts = Promise.all([
    loadFile("pyodide.asm.mjs").then((bytes) => evaluate(bytes, () => "_createPyodideModule")),
    loadFile("pyodide.mjs").then((bytes) => evaluate(bytes, named("loadPyodide"))),
    loadFile("pyodide-lock.json"),
  ]);
  // The scripts are unpacked first, which warms the decoder up.
  const binary = loadFile("pyodide.asm.wasm", undefined, scripts);
  // On a slow link, the library comes in while the binary is being set up.
  const library = binary.then(() => loadFile("library.zip"));
  // Each failure is reported where it is awaited.
  for (const later of [scripts, library]) later.catch(() => {});
  const wasm = await WebAssembly.compile(await binary).catch(cannotRun);
  const [createPyodideModule, loadPyodide, lock] = await scripts;
  // From here on, the library is all that Pyodide's fetch returns.
  self.fetch = async () => new Response(await library);
  const pyodide = await new Promise((resolve, reject) => {
    library.catch(reject);
    // Pyodide never settles its promise when instantiation fails.
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(wasm, imports).then((instance) => ({ instance, module: wasm }), reject);
    const lockFileContents = JSON.parse(new TextDecoder().decode(lock));
    loadPyodide({ indexURL: "embedded://runtime/", createPyodideModule, lockFileContents }).then(resolve, reject);
  });
  answer = pyodide.pyimport("pycore.browser").answer;
  disk = pyodide.FS;
  disk.mkdir("/files");
}

// The disk is the worker's own memory. A file comes as bytes or as one of the runtime's. With neither, it is removed.
async function store({ name, bytes, address }) {
  if (!bytes && !address) return disk.unlink(`/files/${name}`);
  const content = bytes ? new Uint8Array(bytes) : await loadFile(name, address).catch(() => null);
  if (content) disk.writeFile(`/files/${name}`, content, { canOwn: true });
  return Boolean(content);
}

self.onmessage = async ({ data: { id, runtime, file, request } }) => {
  try {
    postMessage({ id, result: runtime ? await start(runtime) : file ? await store(file) : answer(request) });
  } catch (error) {
    console.error(error);
    // A Python error's message is a traceback, which is for the console alone.
    postMessage({ error: error.type ? `The lesson’s code met an unexpected ${error.type}` : error.message || String(error) });
  }
};
