// The page's side of the worker: start it, ask it, and tell the page when it is ready or fails.
const python = (() => {
  // A worker that the browser has killed says nothing, so silence has to be noticed.
  const PATIENCE = 5000;
  const waiting = new Map();
  const provided = new Set();
  const marks = document.documentElement.dataset;
  const isReady = () => marks.python === "ready";
  const absolute = (address) => (isEmbedded ? address : new URL(address, location).href);
  let worker;
  let isEmbedded;
  let lastId = 0;
  let watcher = () => {};
  let reason = "";

  function setStatus(status, why = "") {
    marks.python = status;
    marks.answering = status === "ready" && !why;
    reason = why;
    watcher(status, reason);
  }

  function stop() {
    worker?.terminate();
    worker = null;
    provided.clear();
    for (const resolve of waiting.values()) resolve(null);
    waiting.clear();
  }

  function fail(why) {
    stop();
    setStatus("failed", why);
  }

  // Resolves with the worker's reply, or with null once it has failed.
  async function send(message, transfer) {
    worker.postMessage({ id: ++lastId, ...message }, transfer);
    const timer = isReady() && setTimeout(setStatus, PATIENCE, "ready", "It is very busy, or has stopped");
    const reply = await new Promise((resolve) => waiting.set(lastId, resolve));
    clearTimeout(timer);
    if (reply && reason) setStatus("ready");
    return reply;
  }

  function spawn() {
    const source = document.getElementById("worker-source").textContent;
    // Chromium refuses a blob: worker in a page opened from a file or sandboxed; a data: one cannot fetch from a host.
    const address = origin.startsWith("http")
      ? URL.createObjectURL(new Blob([source], { type: "text/javascript" }))
      : `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
    try {
      worker = new Worker(address, { type: "module" });
    } catch (error) {
      return fail(error.message);
    }
    worker.onerror = ({ message }) => fail(message || "The browser would not start a background worker");
    worker.onmessage = ({ data }) => {
      if ("error" in data) return fail(data.error);
      waiting.get(data.id)(data);
      waiting.delete(data.id);
    };
  }

  async function start(cache) {
    if (lastId) stop(); // The first start finds a worker that is still unused.
    setStatus("loading");
    const runtime = JSON.parse(document.getElementById("runtime").text);
    const parts = Object.entries(runtime.addresses);
    isEmbedded = parts[0][1].startsWith("data:");
    if (!isEmbedded && location.protocol === "file:") {
      return fail("This copy needs a web server. Without one, open accuracy-lesson.html from the same folder");
    }
    if (!worker) spawn();
    const addresses = Object.fromEntries(parts.map(([name, address]) => [name, absolute(address)]));
    if (worker && await send({ runtime: { ...runtime, addresses, cache } })) setStatus("ready");
  }

  // At once, so that it is there when the page has been read as far as the runtime.
  if (canRun) spawn();

  return {
    start,
    isReady,
    isAnswering: () => marks.answering === "true",
    isEmbedded: () => isEmbedded,
    watch(listener) {
      watcher = listener;
      listener(marks.python, reason);
    },
    async ask(request) {
      const reply = isReady() && await send({ request: JSON.stringify(request) });
      return reply && JSON.parse(reply.result);
    },
    // If the bytes cannot be had, Python finds the file missing and says so.
    async provide(name, source) {
      if (provided.has(name)) return;
      const bytes = source instanceof Blob && await source.arrayBuffer().catch(() => null);
      if (bytes === null || !isReady()) return;
      const reply = await (bytes ? send({ file: { name, bytes } }, [bytes]) : send({ file: { name, address: absolute(source) } }));
      if (reply?.result) provided.add(name);
    },
    discard: (name) => provided.delete(name) && send({ file: { name } }),
  };
})();
