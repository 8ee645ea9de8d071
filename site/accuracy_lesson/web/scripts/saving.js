// Saving files. For "Save a copy", Python writes the page afresh, so that nothing of this visit is in it.
// Only the scripts, styles and runtime are taken from the open page.
import { byId } from "./dom.js";
import { pack } from "./packing.js";

const PART = /<!--part:([\w-]+)-->/g;
const ASSET = /\bassets\/[\w.-]+\.[0-9a-f]{12}\.\w+/g;

/** @param {SavedFile} file */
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

/** @param {SavedFile} page */
export function saveCopy({ name, text }) {
  // Splitting leaves the parts' names at the odd places.
  Promise.all(text.split(PART).map((piece, index) => (index % 2 ? part(piece) : piece))).then(
    (pieces) => saveFile({ name, text: pieces.join("") }),
    () => byId("not-saved").showModal(),
  );
}
