// Starts Pyodide from the runtime's compressed files, then passes requests to pycore.
const realFetch = fetch.bind(self);
/** @type {(request: string) => string} */
let answer;
/** @type {any} */
let disk;
/** @type {(name: string, address?: string, after?: unknown) => Promise<Uint8Array<ArrayBuffer>>} */
let loadFile;

/** @param {string} address Fetching it would take four times as long. */
function embeddedBytes(address) {
  const text = atob(address.slice(address.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

// An address is a hosted file, or in the single file the bytes themselves.
/** @type {(name: string, address: string, cache: RequestCache) => Promise<Uint8Array<ArrayBuffer>>} */
async function download(name, address, cache) {
  if (address.startsWith("data:")) return embeddedBytes(address);
  // Not every browser sends this worker's requests through the service worker.
  const stored = await (async () => caches.match(address))().catch(() => null);
  const response = stored || (await realFetch(address, { cache }).catch(() => null));
  if (!response?.ok) {
    const cause = response ? `the server answered ${response.status}` : "no connection";
    throw new Error(`Its file ${name} could not be loaded (${cause})`);
  }
  return new Uint8Array(await response.arrayBuffer().catch(() => new ArrayBuffer(0)));
}

// Importing would need an address for the source, and a worker opened from a file has only slow ones.
/** @type {(bytes: Uint8Array, exported: (source: string) => string) => any} */
function evaluate(bytes, exported) {
  const source = new TextDecoder().decode(bytes).replaceAll("import.meta.url", '"embedded://runtime/"');
  return new Function(
    `"use strict";${source.slice(0, source.search(/\bexport ?(\{|default )/))};return ${exported(source)}`,
  )();
}
/** @type {(name: string) => (source: string) => string} */
const named = (name) => (source) => source.match(new RegExp(`export ?\\{[^}]*?(?:(\\w+) as )?${name}\\b`))?.[1] ?? name;

/** @param {{ addresses: Record<string, string>, sizes: Record<string, number>, cache: RequestCache }} runtime */
async function start({ addresses, sizes, cache }) {
  // Checked here, because Pyodide would only log a damaged file and carry on.
  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => typeof bytes} */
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
  const cannotRun = (/** @type {Error} */ { message }) =>
    Promise.reject(new Error(`This browser cannot run it (${message})`));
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
      WebAssembly.instantiate(wasm, imports).then(
        (instance) => ({ instance, module: wasm }),
        /** @type {() => never} */ (reject),
      );
    const lockFileContents = JSON.parse(new TextDecoder().decode(lock));
    loadPyodide({ indexURL: "embedded://runtime/", createPyodideModule, lockFileContents }).then(resolve, reject);
  });
  answer = pyodide.pyimport("boot").answer;
  disk = pyodide.FS;
  disk.mkdir("/files");
}

// The disk is the worker's own memory. A file comes as bytes or as one of the runtime's. With neither, it is removed.
/** @param {{ name: string, bytes?: ArrayBuffer, address?: string }} file */
async function store({ name, bytes, address }) {
  if (!bytes && !address) return disk.unlink(`/files/${name}`);
  const content = bytes ? new Uint8Array(bytes) : await loadFile(name, address).catch(() => null);
  if (content) disk.writeFile(`/files/${name}`, content, { canOwn: true });
  return Boolean(content);
}

self.onmessage = async ({ data: { id, runtime, file, request } }) => {
  try {
    postMessage({ id, result: runtime ? await start(runtime) : file ? await store(file) : answer(request) });
  } catch (/** @type {any} */ error) {
    // A request that fails is answered all the same, or it would be sent again. Python outlives its own errors.
    const reply = request && { id, result: JSON.stringify({ fault: String(error) }) };
    postMessage({ ...reply, failure: reply && error.type ? "" : (error.type ?? error.message) || String(error) });
  }
};
