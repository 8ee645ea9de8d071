// The page's side of the worker: start it, ask it, and tell the page when it is ready or fails.
import { isPacked } from "./packing.js";
import { avoidsWasmGc, listedFiles, newWorker } from "./runtime.js";

// A worker that the browser has killed says nothing, so silence has to be noticed.
const PATIENCE = 5000;
export const LATER_LIBRARY = "file-library.zip";

export function connectPython() {
  const waiting = new Map();
  /** @type {Map<string, Promise<boolean>>} */
  const provided = new Map();
  const marks = document.documentElement.dataset;
  const isReady = () => marks.python === "ready";
  /** @type {Worker | null} */
  let worker = null;
  /** @type {(status: string | undefined, reason: string) => void} */
  let watcher = () => {};
  let isEmbedded = false;
  let lastId = 0;
  let reason = "";
  const canBeStored = () => !isEmbedded && origin.startsWith("http") && "serviceWorker" in navigator;

  /** @param {string} status */
  function setStatus(status, why = "") {
    marks.python = status;
    marks.answering = String(status === "ready" && !why);
    reason = why;
    watcher(status, reason);
  }

  function stop(why = "") {
    worker?.terminate();
    worker = null;
    provided.clear();
    for (const resolve of waiting.values()) resolve(null);
    waiting.clear();
    if (why) setStatus("failed", why);
  }

  /** @type {(message: object, transfer?: ArrayBuffer[]) => Promise<{ result: any } | null>} Null once it fails. */
  async function send(message, transfer = []) {
    worker?.postMessage({ id: ++lastId, ...message }, transfer);
    const timer = isReady() ? setTimeout(setStatus, PATIENCE, "ready", "It is very busy, or has stopped") : 0;
    const reply = await new Promise((resolve) => waiting.set(lastId, resolve));
    clearTimeout(timer);
    if (reply && reason && worker) setStatus("ready");
    return reply;
  }

  function spawn() {
    try {
      // Chromium refuses a worker of the page's own origin, if the page is opened from a file or sandboxed.
      worker = newWorker("worker-source", origin.startsWith("http"));
    } catch (error) {
      return stop(/** @type {Error} */ (error).message);
    }
    worker.onerror = ({ message }) => stop(message || "The browser would not start a background worker");
    worker.onmessage = ({ data }) => {
      waiting.get(data.id)?.(data);
      waiting.delete(data.id);
      if (data.failure) stop(data.failure);
    };
  }

  /** @type {(name: string, blob?: Blob) => Promise<boolean>} */
  async function store(name, blob) {
    const bytes = await blob?.arrayBuffer().catch(() => null);
    // Python reports a file that is missing.
    if (bytes === null || !isReady()) return false;
    const listed = blob ? null : listedFiles("later-files")[name];
    return Boolean((await send({ file: { name, bytes, listed } }, bytes && [bytes]))?.result);
  }

  /** @type {(name: string, blob?: Blob) => Promise<boolean>} With no blob, it is one of the page's later files. */
  async function provide(name, blob) {
    const storing = provided.get(name) ?? store(name, blob);
    provided.set(name, storing);
    if (!(await storing) && provided.get(name) === storing) provided.delete(name);
    return storing;
  }

  // At once, so that it is there when the page has been read as far as the runtime.
  spawn();

  return {
    isReady,
    isAnswering: () => marks.answering === "true",
    canBeStored,
    keepSnapshot: () => worker?.postMessage({ keepsSnapshot: true }),
    /** @param {RequestCache} cache */
    async start(cache) {
      if (lastId) stop(); // The first start finds a worker that is still unused.
      setStatus("loading");
      const files = listedFiles("runtime");
      isEmbedded = isPacked(Object.values(files)[0].source);
      if (!isEmbedded && location.protocol === "file:") {
        return stop("This copy needs a web server. Without one, open accuracy-lesson.html from the same folder");
      }
      if (!worker) spawn();
      const isStored = canBeStored() && Boolean(navigator.serviceWorker.controller);
      // It needs as much memory again for a moment, which an iPhone may not have.
      const usesSnapshot = canBeStored() && !avoidsWasmGc;
      const runtime = { files, cache, entry: "boot", avoidsWasmGc, isStored, usesSnapshot };
      if (worker && (await send({ runtime }))) setStatus("ready");
    },
    /** @param {typeof watcher} listener */
    watch(listener) {
      watcher = listener;
      listener(marks.python, reason);
    },
    /** @type {(request: object, needsLater?: unknown) => Promise<any>} Null if Python is not there to answer. */
    async ask(request, needsLater) {
      const asked = worker;
      if (needsLater && isReady() && !(await provide(LATER_LIBRARY)) && worker === asked) {
        stop(`Its file ${LATER_LIBRARY} could not be loaded (no connection, or a damaged copy)`);
      }
      if (worker !== asked) return null;
      const reply = isReady() ? await send({ request: JSON.stringify(request) }) : null;
      return reply && JSON.parse(reply.result);
    },
    provide,
    /** @type {(name: string, isWanted?: boolean) => Promise<Uint8Array<ArrayBuffer> | undefined>} */
    discard: async (name, isWanted) =>
      provided.delete(name) ? (await send({ file: { name, isWanted } }))?.result : null,
  };
}
