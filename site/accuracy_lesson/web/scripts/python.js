// The page's side of the worker: start it, ask it, and tell the page when it is ready or fails.
import { byId } from "./dom.js";

// A worker that the browser has killed says nothing, so silence has to be noticed.
const PATIENCE = 5000;

export function connectPython() {
  const waiting = new Map();
  const provided = new Set();
  const marks = document.documentElement.dataset;
  const isReady = () => marks.python === "ready";
  /** @param {string} address */
  const absolute = (address) => (isEmbedded ? address : new URL(address, location.href).href);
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
    const source = byId("worker-source").textContent;
    // Chromium refuses a blob: worker in a page opened from a file or sandboxed; a data: one cannot fetch from a host.
    const address = origin.startsWith("http")
      ? URL.createObjectURL(new Blob([source], { type: "text/javascript" }))
      : `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
    try {
      worker = new Worker(address, { type: "module" });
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
      const runtime = JSON.parse(byId("runtime").textContent);
      const parts = Object.entries(runtime.addresses);
      isEmbedded = parts[0][1].startsWith("data:");
      if (!isEmbedded && location.protocol === "file:") {
        return stop("This copy needs a web server. Without one, open accuracy-lesson.html from the same folder");
      }
      if (!worker) spawn();
      const addresses = Object.fromEntries(parts.map(([name, address]) => [name, absolute(address)]));
      if (worker && (await send({ runtime: { ...runtime, addresses, cache } }))) setStatus("ready");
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
    /** @type {(name: string, source: Blob | string) => Promise<void>} Python reports a file that is missing. */
    async provide(name, source) {
      if (provided.has(name)) return;
      const isBlob = source instanceof Blob;
      const bytes = isBlob ? await source.arrayBuffer().catch(() => null) : undefined;
      if (bytes === null || !isReady()) return;
      const reply = await send({ file: { name, bytes, address: isBlob ? "" : absolute(source) } }, bytes && [bytes]);
      if (reply?.result) provided.add(name);
    },
    /** @param {string} name */
    discard: (name) => provided.delete(name) && send({ file: { name } }),
  };
}
