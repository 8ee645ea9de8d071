// The page's side of the worker: start it, ask it, and say why when it fails.
function connectPython(onReady) {
  const banner = document.getElementById("failure");
  let worker;
  let waiting = [];

  function setStatus(status, reason = "") {
    document.documentElement.dataset.python = status;
    document.getElementById("failure-reason").textContent = reason.replace(/\.?$/, ".");
    banner.hidden = status !== "failed";
  }

  function fail(reason) {
    worker?.terminate();
    setStatus("failed", reason);
    for (const { reject } of waiting.splice(0)) reject(new Error(reason));
  }

  function send(message, transfer) {
    return new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.postMessage(message, transfer);
    });
  }

  // The address is a hosted file, or in the single file the bytes themselves.
  async function load({ dataset: { runtime: name }, textContent: address }, cache) {
    try {
      const response = await fetch(address, { cache });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return [name, await response.arrayBuffer()];
    } catch (error) {
      const hosted = location.protocol === "file:" && !address.startsWith("data:");
      throw new Error(hosted
        ? "This copy needs a web server. Without one, open accuracy-lesson.html from the same folder"
        : `Its file ${name} could not be loaded (${error.message})`);
    }
  }

  async function start(cache) {
    setStatus("loading");
    try {
      if (!window.WebAssembly || !window.DecompressionStream) {
        throw new Error("This browser is too old, or has WebAssembly switched off");
      }
      const parts = [...document.querySelectorAll("[data-runtime]")];
      const loading = Promise.all(parts.map((part) => load(part, cache)));
      // Chromium refuses a blob: worker in a page opened from a file.
      const source = encodeURIComponent(document.getElementById("worker-source").textContent);
      worker = new Worker(`data:text/javascript;charset=utf-8,${source}`, { type: "module" });
      const broken = new Promise((_, reject) => {
        worker.onerror = ({ message }) => {
          const reason = message || "The browser would not start a background worker";
          reject(new Error(reason));
          fail(reason);
        };
      });
      worker.onmessage = ({ data }) => data.error ? fail(data.error) : waiting.shift().resolve(data.result);
      const files = Object.fromEntries(await Promise.race([loading, broken]));
      await send({ files }, Object.values(files));
      setStatus("ready");
      onReady();
    } catch (error) {
      fail(error.message);
    }
  }

  // A retry passes the browser's cache by, in case the bad copy is the cached one.
  document.getElementById("retry").addEventListener("click", () => start("reload"));
  document.addEventListener("DOMContentLoaded", () => start("default"));
  return {
    isReady: () => document.documentElement.dataset.python === "ready",
    ask: async (request) => JSON.parse(await send({ request: JSON.stringify(request) })),
  };
}
