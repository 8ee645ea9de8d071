// Saving files. For "Save a copy", Python writes the page afresh, so that nothing of this visit is in it.
// Only the scripts, styles and runtime are taken from the open page.
import { byId } from "./dom.js";
import { gunzipped, pack } from "./packing.js";

const PART = /<!--part:([\w-]+)-->/g;
const ASSET = /\bassets\/[\w.-]+\.[0-9a-f]{12}\.\w+/g;

const notSaved = () => byId("not-saved").showModal();

/** @param {{ name: string, text: BlobPart }} file */
export function saveFile({ name, text }) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

/** @param {string} address */
async function embedded(address) {
  // A sign-in page or a cut download would make a copy that fails in class.
  const integrity = JSON.parse(byId("hashes").textContent)[address];
  const blob = await (await fetch(address, { integrity })).blob();
  if (address.endsWith(".bin")) return pack(new Uint8Array(await blob.arrayBuffer()));
  const reader = new FileReader();
  reader.readAsDataURL(blob.slice(0, blob.size, "application/octet-stream"));
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result;
}

/** @param {string} id */
async function part(id) {
  const markup = byId(id).outerHTML;
  const addresses = await Promise.all((markup.match(ASSET) ?? []).map(embedded));
  return markup.replace(ASSET, () => String(addresses.shift()));
}

/** @param {string} page Splitting it leaves the parts' names at the odd places. */
const whole = async (page) =>
  new Blob(await Promise.all(page.split(PART).map((piece, index) => (index % 2 ? part(piece) : piece))));

/** @param {SavedFile} page */
export const saveCopy = ({ name, text }) => whole(text).then((page) => saveFile({ name, text: page }), notSaved);

/** @type {(page: SavedFile, edits: string) => Promise<void>} */
export async function savePackage({ name, text }, edits) {
  const id = `package ${Math.random()}`;
  const page = await whole(text).catch(() => null);
  const reply =
    page && (await python.provide(id, page)) && (await python.ask({ edits, package: `/files/${id}` }, true));
  const bytes = await python.discard(id, true);
  if (reply?.size && bytes) saveFile({ name, text: bytes });
  else notSaved();
}

/** @param {HTMLAnchorElement} link A download that fails says nothing, and passes the offline copy by. */
export async function download({ href, download: name }) {
  const isGzip = name.endsWith(".gz");
  try {
    const response = await fetch(href, { method: isGzip ? "GET" : "HEAD", cache: "no-store" });
    if (!response.ok) return notSaved();
    if (!isGzip) return Object.assign(document.createElement("a"), { href, download: name }).click();
    saveFile({ name: name.slice(0, -3), text: await gunzipped(new Uint8Array(await response.arrayBuffer())) });
  } catch {
    notSaved();
  }
}
