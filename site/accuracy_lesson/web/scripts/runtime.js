// The runtime's files, as the page lists them. A source is an address, or in the single file the bytes themselves.
import { all, byId } from "./dom.js";
import { isPacked, unpack } from "./packing.js";

/** @param {"runtime" | "later-files"} id */
export function listedFiles(id) {
  const files = all("script", /** @type {any} */ (byId(id)).content).map(({ textContent, dataset }) => {
    const source = isPacked(textContent) ? textContent : new URL(textContent, location.href).href;
    return /** @type {const} */ ([dataset.name ?? "", { source, size: Number(dataset.size) }]);
  });
  return Object.fromEntries(files);
}

/** @param {string} source */
export async function bytesOf(source) {
  if (isPacked(source)) return unpack(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`The server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

// Every browser on an iPhone or iPad is WebKit, where the WebAssembly GC in Pyodide can crash the page.
// An iPad calls itself a Mac, and only a page can see its touch screen.
export const avoidsWasmGc =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);

/**
 * @param {"worker-source" | "painter-source"} id
 * @param {boolean} sharesOrigin Without it, a worker cannot reach the site's storage, or fetch its files.
 */
export function newWorker(id, sharesOrigin) {
  const source = byId(id).textContent;
  const address = sharesOrigin
    ? URL.createObjectURL(new Blob([source], { type: "text/javascript" }))
    : `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
  return new Worker(address, { type: "module" });
}
