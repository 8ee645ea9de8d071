// The page's side of the worker: start it, ask it, and tell the page when it is ready or fails.
import { isPacked } from "./packing.js";
import { listedFiles, newWorker } from "./runtime.js";

// A worker that the browser has killed says nothing, so silence has to be noticed.
const PATIENCE = 5000;

export function connectPython() {
  const waiting = new Map();
  const provided = new Set();
  const marks = document.documentElement.dataset;
  const isReady = () => marks.python === "ready";
  /** @type {Worker | null} */
  let worker = null;
  /** @type {(status: string | undefined, reason: string) => void} */
  let watcher = () => {};
  let isEmbedded = false;
  let lastId = 0;
  let reason = "";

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
      worker = newWorker(origin.startsWith("http"));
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

  // At once, so that it is there when the page has been read as far as the runtime.
  spawn();

  return {
    isReady,
    isAnswering: () => marks.answering === "true",
    isEmbedded: () => isEmbedded,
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
      if (worker && (await send({ runtime: { files, cache, entry: "boot" } }))) setStatus("ready");
    },
    /** @param {typeof watcher} listener */
    watch(listener) {
      watcher = listener;
      listener(marks.python, reason);
    },
    /** @type {(request: object) => Promise<Reply | null>} */
    async ask(request) {
      const reply = isReady() ? await send({ request: JSON.stringify(request) }) : null;
      return reply && JSON.parse(reply.result);
    },
    /** @type {(name: string, blob?: Blob) => Promise<void>} With no blob, it is one of the page's later files. */
    async provide(name, blob) {
      if (provided.has(name)) return;
      const bytes = await blob?.arrayBuffer().catch(() => null);
      // Python reports a file that is missing.
      if (bytes === null || !isReady()) return;
      const listed = blob ? null : listedFiles("later-files")[name];
      const reply = await send({ file: { name, bytes, listed } }, bytes && [bytes]);
      if (reply?.result) provided.add(name);
    },
    /** @param {string} name */
    discard: (name) => provided.delete(name) && send({ file: { name } }),
  };
}
