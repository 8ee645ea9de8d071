// Starts Pyodide from the runtime's compressed files, then passes requests to one Python module.
import { gunzipped, isPacked, unpack } from "./packing.js";
import { findSnapshot, takeSnapshot } from "./snapshot.js";

/** @typedef {{ source: string | Uint8Array<ArrayBuffer>, size: number }} Listed */
const realFetch = fetch.bind(self);
/** @type {(request: string) => string} */
let answer;
/** @type {any} */
let disk;
/** @type {(name: string, listed?: Listed) => Promise<Uint8Array<ArrayBuffer>>} */
let loadFile;
// Opening the offline copy takes time, so a first visit does not start by looking there.
let mayBeStored = false;
/** @type {(() => Promise<unknown>) | undefined} It comes once the page has been told, but before any request. */
let afterStart;
/** @type {(() => Promise<void>) | undefined} */
let storeSnapshot;

/** @type {(name: string, source: Listed["source"], cache: RequestCache) => Promise<Uint8Array<ArrayBuffer>>} */
async function download(name, source, cache) {
  if (typeof source !== "string") return source;
  if (isPacked(source)) return unpack(source);
  // Not every browser sends this worker's requests through the service worker.
  const stored = mayBeStored && (await (async () => caches.match(source))().catch(() => null));
  const response = stored || (await realFetch(source, { cache }).catch(() => null));
  if (!response?.ok) {
    const cause = response ? `the server answered ${response.status}` : "no connection";
    throw new Error(`Its file ${name} could not be loaded (${cause})`);
  }
  return new Uint8Array(await response.arrayBuffer().catch(() => new ArrayBuffer(0)));
}

/** @param {string} text */
function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

// Importing would need an address for the source, and a worker opened from a file has only slow ones.
/** @type {(text: string, exported: (source: string) => string) => any} */
function evaluate(text, exported) {
  const source = text.replaceAll("import.meta.url", '"embedded://runtime/"');
  return new Function(
    `"use strict";${source.slice(0, source.search(/\bexport ?(\{|default )/))};return ${exported(source)}`,
  )();
}
/** @type {(name: string) => (source: string) => string} */
const named = (name) => (source) => source.match(new RegExp(`export ?\\{[^}]*?(?:(\\w+) as )?${name}\\b`))?.[1] ?? name;

/** @param {string} source Pyodide calls through JavaScript wherever this module cannot be had. */
const withoutWasmGc = (source) => source.replace("function getWasmTrampolineModule(){", "$&throw 0;");

/**
 * @typedef {object} Runtime
 * @property {Record<string, Listed>} files
 * @property {RequestCache} cache
 * @property {string} entry
 * @property {boolean} avoidsWasmGc
 * @property {boolean} [isStored] The site has an offline copy.
 * @property {boolean} [usesSnapshot]
 */

/** @param {Runtime} runtime */
async function start({ files, cache, entry, avoidsWasmGc, isStored = false, usesSnapshot = false }) {
  mayBeStored = isStored;
  const libraryAddress = usesSnapshot ? String(files["library.zip"].source) : "";
  // A retry starts afresh, and replaces it.
  const restoring = usesSnapshot && isStored && cache === "default" && findSnapshot(libraryAddress).catch(() => null);
  // Checked here, because Pyodide would only log a damaged file and carry on.
  /** @type {(name: string, size: number, bytes: Uint8Array<ArrayBuffer>) => typeof bytes} */
  function whole(name, size, bytes) {
    if (bytes.length !== size) throw new Error(`Its file ${name} is damaged or incomplete`);
    return bytes;
  }
  const script = files["zstddec.mjs"];
  const decoding = download("zstddec.mjs", script.source, cache).then(async (bytes) => {
    const text = await gunzipped(whole("zstddec.mjs", script.size, bytes)).catch(() => {
      throw new Error("Its file zstddec.mjs is damaged");
    });
    const decoder = new (evaluate(text, named("ZSTDDecoder")))();
    // It fetches its own code from a data: address, which would go by way of another process.
    self.fetch = async (address) =>
      /** @type {any} */ ({ arrayBuffer: () => fromBase64(String(address).split(",")[1]) });
    await decoder.init();
    return decoder;
  });
  /** @type {(name: string, coming: Promise<Uint8Array>, size?: number) => Promise<Uint8Array<ArrayBuffer>>} */
  async function unpacked(name, coming, size = files[name].size) {
    const [decoder, bytes] = await Promise.all([decoding, coming]);
    // A wrong checksum gives no bytes.
    return whole(name, size, decoder.decode(bytes, size));
  }
  loadFile = (name, { source, size } = files[name]) => unpacked(name, download(name, source, cache), size);
  const cannotRun = (/** @type {Error} */ { message }) =>
    Promise.reject(new Error(`This browser cannot run it (${message})`));
  // They are unpacked first, which warms the decoder up.
  const scripts = Promise.all(["pyodide.asm.mjs", "pyodide.mjs", "pyodide-lock.json"].map((name) => loadFile(name)));
  const binary = download("pyodide.asm.wasm", files["pyodide.asm.wasm"].source, cache);
  // On a slow link, the library comes in while the binary is being set up.
  const packedLibrary = binary.then(() => download("library.zip", files["library.zip"].source, cache));
  // Each failure is reported where it is awaited.
  for (const later of [binary, packedLibrary]) later.catch(() => {});
  const [moduleSource, loaderSource, lock] = (await scripts).map((bytes) => new TextDecoder().decode(bytes));
  // The browser checks the binary on other threads, while this one reads the scripts and the library.
  const compiling = WebAssembly.compile(await unpacked("pyodide.asm.wasm", binary)).catch(cannotRun);
  const library = unpacked("library.zip", packedLibrary);
  library.catch(() => {});
  const createPyodideModule = evaluate(
    (avoidsWasmGc ? withoutWasmGc : String)(moduleSource),
    () => "_createPyodideModule",
  );
  const loadPyodide = evaluate(loaderSource, named("loadPyodide"));
  const [wasm, snapshot] = await Promise.all([compiling, restoring]);
  const needsSnapshot = usesSnapshot && !snapshot;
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
    const lockFileContents = JSON.parse(lock);
    const stdout = (/** @type {string} */ printed) => postMessage({ printed });
    const settings = { indexURL: "embedded://runtime/", createPyodideModule, lockFileContents, stdout };
    loadPyodide({ ...settings, _loadSnapshot: snapshot, _makeSnapshot: needsSnapshot }).then(resolve, reject);
  });
  answer = pyodide.pyimport(entry).answer;
  disk = pyodide.FS;
  disk.mkdir("/files");
  mayBeStored = true;
  if (needsSnapshot) afterStart = async () => (storeSnapshot = takeSnapshot(pyodide, libraryAddress));
}

// The disk is the worker's own memory. A file comes as bytes or as one of the runtime's. With neither, it is removed.
/** @param {{ name: string, bytes?: ArrayBuffer, listed?: Listed, isWanted?: boolean }} file */
async function store({ name, bytes, listed, isWanted }) {
  if (!bytes && !listed) {
    const removed = isWanted && disk.readFile(`/files/${name}`);
    disk.unlink(`/files/${name}`);
    return removed;
  }
  const content = bytes ? new Uint8Array(bytes) : await loadFile(name, listed).catch(() => null);
  if (content) disk.writeFile(`/files/${name}`, content, { canOwn: true });
  return Boolean(content);
}

// Where a snapshot cannot be taken or stored, the next visit just starts as this one did.
self.onmessage = async ({ data: { id, runtime, file, request, keepsSnapshot } }) => {
  if (keepsSnapshot) {
    storeSnapshot?.().catch(() => {});
    storeSnapshot = undefined;
    return;
  }
  try {
    postMessage({ id, result: runtime ? await start(runtime) : file ? await store(file) : answer(request) });
    if (runtime) afterStart?.().catch(() => {});
  } catch (/** @type {any} */ error) {
    // A request that fails is answered all the same, or it would be sent again. Python outlives its own errors.
    const reply = request && { id, result: JSON.stringify({ fault: String(error) }) };
    postMessage({ ...reply, failure: reply && error.type ? "" : (error.type ?? error.message) || String(error) });
  }
};
